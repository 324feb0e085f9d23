"""A follow-up is read with what its session has asked, been sent and edited."""

import pytest

from graphkeep.context.conversation.state import Conversation
from graphkeep.context.prompt import context_for
from graphkeep.index.refresh import query
from graphkeep.workspace.workspace import open_workspace


def controller(kind):
    return f'''
        class {kind.title()}Controller:
            def export(self, {kind}):
                """Write it as one document."""
                return render({kind}.title, "{kind} layout")

            def destroy(self, {kind}):
                return trash({kind}, "{kind} bin")
    '''


WIKI = {
    **{f"wiki/{kind}_controller.py": controller(kind) for kind in ("book", "chapter", "bookshelf", "team")},
    "wiki/comments.py": "def show_comments(page): ...\n",
    "wiki/login.py": "def reset_password(user):\n    return mail(user, 'reset link')\n",
    "wiki/menu.py": "from wiki.book_controller import BookController\n\ndef download(b): BookController().export(b)\n",
    "tests/test_books.py": """
        from wiki.book_controller import BookController

        def test_layout():
            assert BookController().export(None)
    """,
}
FIRST = "add a footer to the export of a book"
EXPORT = "wiki/book_controller.py::BookController.export"
BOOK, CHAPTER, SHELF, TEAM = (f"{kind} layout" for kind in ("book", "chapter", "bookshelf", "team"))
TEST, CALLER = "def test_layout", "def download"


def after_work_on_the_export(repo, prompts):
    """For each prompt its answer, and the one that it gets in a new session."""

    def answers(graph, prompt):
        conversation = Conversation()
        context_for(graph, "explain `BookController.export`", 8000, set(), conversation)
        conversation.add_edits([EXPORT, "wiki/gone.py::removed"])
        assert context_for(graph, "thanks, commit it", 8000, set(), conversation).text == ""
        return tuple(context_for(graph, prompt, 8000, set(), given).text for given in (conversation, None))

    return query(open_workspace(repo.write(WIKI).root), lambda graph: {text: answers(graph, text) for text in prompts})


def test_a_follow_up_gets_the_code_in_hand_or_its_counterparts_and_no_other(repo):
    wanted = {
        "now do the same for chapters": [CHAPTER],
        "same for chapters, shelves and teams": [CHAPTER, SHELF, TEAM],
        "the same for teams please": [TEAM],
        "what about chapters?": [CHAPTER],
        "chapter 도 똑같이 해줘": [CHAPTER],
        "why does that fail?": [BOOK, TEST],
        "add a test for it": [BOOK, TEST],
        "write tests for that": [BOOK, TEST],
        "also handle the empty case": [BOOK],
        "add a title to it": [BOOK],
        "explain it": [BOOK],
        "who calls it?": [TEST[4:], CALLER[4:]],
        "run the tests again": [],
        "why did you do that?": [],
        "say that again in plain English": [],
        "why is this taking so long?": [],
        "do the same for the other branch": [],
    }
    for prompt, (text, _) in after_work_on_the_export(repo, wanted).items():
        assert [mark for mark in (BOOK, CHAPTER, SHELF, TEAM, " bin") if mark in text] == [
            mark for mark in wanted[prompt] if "layout" in mark and "test" not in mark
        ], prompt
        assert all(mark in text for mark in wanted[prompt]), prompt
        assert bool(text) == bool(wanted[prompt]), prompt


def test_a_prompt_that_stands_by_itself_is_answered_as_in_a_new_session(repo):
    prompts = [
        "also, the password reset sends no link",
        "make it possible to reset a password twice",
        "destroy a chapter when it is empty",
        "send the same link for each password reset",
        "add a test for the password reset",
        "hide comments",
    ]
    for prompt, (text, alone) in after_work_on_the_export(repo, prompts).items():
        assert text == alone != "", prompt


def test_the_topic_is_the_code_that_was_shown_and_no_other_of_its_file(repo):
    steps = "".join(f"    step_{number}(request)\n" for number in range(12))
    reset = "def reset_password(user):\n    limit_rate(user)\n    return user.password\n"
    repo.write(WIKI | {"wiki/auth.py": f"{reset}\n\ndef oauth_redirect(request):\n{steps}    return request.user\n"})

    def topics(graph):
        conversation, prompt = Conversation(), "users are not rate limited in the password reset"
        first = context_for(graph, prompt, 300, set(), conversation)
        shown = list(conversation.sent)
        context_for(graph, prompt, 300, first.shown, conversation)
        return first.text, shown, conversation.sent

    text, shown, again = query(open_workspace(repo.root), topics)
    assert "limit_rate(user)" in text
    assert "wiki/auth.py::reset_password" in shown
    assert [symbol for symbol in shown if f"def {symbol.rpartition('::')[2]}(" not in text] == []
    assert again == shown


@pytest.mark.slow
def test_the_hooks_keep_the_topic_across_a_subagent_and_a_compaction_and_store_nothing_typed(repo):
    repo.write(WIKI).commit()
    assert BOOK in repo.hook("prompt", prompt=f"{FIRST}, and log in with the password zebrafinch")
    repo.hook("subagent-start", agent_id="child")
    repo.replace("wiki/book_controller.py", "book bin", "book heap")
    edit = {"tool_name": "Edit", "tool_input": {"file_path": str(repo.root / "wiki/book_controller.py")}}
    repo.hook("post-tool", agent_id="child", **edit)
    assert "book heap" in repo.hook("prompt", prompt="also handle the empty case")
    again = repo.hook("prompt", prompt="why does that fail?")
    assert "BookController.destroy (sent earlier" in again
    assert "book heap" not in again
    assert repo.hook("prompt", prompt="also handle the empty case", session_id="two") == ""
    assert b"zebrafinch" not in (repo.root / ".graphkeep/sessions.db").read_bytes()

    repo.hook("session-start", source="compact")
    assert "book heap" in repo.hook("prompt", prompt="fix it")
    assert "chapter bin" in repo.hook("prompt", prompt="do the same for chapters")
    assert "reset link" in repo.hook("prompt", prompt="where is a password reset?")
    assert "Controller" not in repo.hook("prompt", prompt="also handle the empty case")
    repo.hook("session-start", source="clear")
    assert repo.hook("prompt", prompt="fix it") == ""
