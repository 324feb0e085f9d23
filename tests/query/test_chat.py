"""A word is talk by how it is used, even in an application whose code is full of such words."""

from graphkeep.context.prompt import context_for
from graphkeep.index.refresh import query
from graphkeep.workspace.workspace import open_workspace

OFFICE = {
    "worker/pool.go": """
        package worker

        type Pool struct{ queue chan int }

        // Push sends jobs to the workers.
        func (p *Pool) Push(jobs []int) {
        \tfor _, job := range jobs {
        \t\tp.queue <- job
        \t}
        }

        // Shutdown stops the workers.
        func (p *Pool) Shutdown() { close(p.queue) }
    """,
    "files/uploads.py": "def upload_chunk(file, offset): ...",
    "files/export.py": "def export_all(folder): ...",
    "files/disk.py": '''
        def guard(cat_name):
            """Mind the difference between a process and a thread: kill neither when memory is out."""
    ''',
    "office/teams.py": '''
        def remove_team_member(team, member): ...

        def send_team_message(team, message):
            """Write a short message to the team when a meeting is moved to tomorrow."""

        def keep_audit(event):
            """감사 기록을 남긴다"""

        def merge_tags(first, second): ...

        def commit_draft(session, draft):
            """Commit the session and push the draft to its reviewer."""
    ''',
}
WORK = {
    "fix(worker): prevent panic when jobs are pushed during graceful shutdown": "pool.go",
    "prevent panic when jobs are pushed during graceful shutdown": "pool.go",
    "push jobs in batches": "pool.go",
    "team members can’t be removed": "remove_team_member",
    "thanks, commit it. Now add a limit to the team message": "send_team_message",
    "write a message to the team when a meeting is moved": "send_team_message",
    "merge two tags": "merge_tags",
    "where is a draft committed?": "commit_draft",
    "감사 기록은 어디에 남기나요?": "keep_audit",
    "메시지 전송은 어디서 하나요?": "send_team_message",
    "fix the shutdown": "pool.go",
    "what happens when I remove a member?": "remove_team_member",
    "where do we merge tags?": "merge_tags",
    "how do I merge tags?": "merge_tags",
    "do we keep an audit?": "keep_audit",
    "we need throttling for uploads": "uploads.py",
    "I see duplicate jobs in the queue": "pool.go",
    "we lose jobs on shutdown": "pool.go",
    "the queue stays open when I quit the pool": "pool.go",
    "uploads stop halfway": "uploads.py",
    "export to PDF": "export.py",
    "add Zulip to the uploads like Matrix": "uploads.py",
    "Kill process on out of memory": "disk.py",
    "fix: don't lock a nonexistent or inaccessible folder on export": "export.py",
    "what is a pool?": "pool.go",
    "what's the difference between an upload and an export?": "files/",
}
CHAT = [
    "thanks, commit it and push",
    "write a short message to the team saying that the meeting is moved to tomorrow",
    "tell the team that the jobs are done",
    "commit the worker changes",
    "merge it when the checks are green",
    "tag this as the release and push the tag",
    "update the PR title and description",
    "open a pull request and add Sam as a reviewer",
    "sorry for the late message, I was in a team meeting",
    "why did you do that?",
    "can you rebase onto the workers branch?",
    "that is not true",
    "고마워요, 계속 진행해 주세요",
]
# These are searched for, and the code has their words.
NOT_ABOUT_THIS_CODE = [
    "what's a good name for a cat?",
    "can you explain the difference between a process and a thread",
    "what is a thread?",
    "I lost my memory",
    "we exported it yesterday",
    "how should I word the offset?",
    "I want a coffee",
]


def test_words_of_git_and_the_office_are_work_where_they_are_used_of_the_code(repo):
    def answers(graph):
        return {prompt: context_for(graph, prompt, 8000, set()).text for prompt in [*WORK, *CHAT, *NOT_ABOUT_THIS_CODE]}

    said = query(open_workspace(repo.write(OFFICE).root), answers)
    assert [prompt for prompt, wanted in WORK.items() if wanted not in said[prompt]] == []
    assert [prompt for prompt in CHAT + NOT_ABOUT_THIS_CODE if said[prompt]] == []


def test_plain_chat_is_told_without_a_graph():
    assert [prompt for prompt in CHAT if context_for(None, prompt, 8000, set()).text] == []
