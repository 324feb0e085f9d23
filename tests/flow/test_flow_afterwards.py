"""What the user is told of edits, commits and pushes that no hook refused, and whose they are said to be."""

import os
import subprocess
import time

import pytest
from conftest import use_newest_git
from flow_helpers import BIG

GATED = """
    trivial: {files_under: 2, lines_under: 4}
    human_only: [git commit, git push]
    nodes:
      plan: {step: Plan., next: agree}
      agree: {human: "May it edit?", opens: edits, next: work}
      work: {step: Work., next: end}
"""
UNSEEN = "a.txt changed during the agent's turn, by something unseen, which may be you."
PRESUMED = "b.txt changed before edits were open, while a tool of the agent's ran."


@pytest.fixture
def at_gate(team):
    team.use(GATED).flow("start the task")
    team.flow("next")
    team.hook("stop")
    team.hook("prompt", prompt="go on")
    return team


def save(team, path, text=BIG):
    """As the user does, more than a tick of the clock before the agent's next tool."""
    team.repo.write({path: text})
    time.sleep(0.05)


def mcp(team, work, name="mcp__ide__apply_refactoring", **fields):
    return team.tool(name, {}, work, **fields)


@pytest.mark.parametrize("front_end", ["notice", "status", "terminal", "dialog"])
@pytest.mark.parametrize("is_cut_short", [False, True])
@pytest.mark.slow
def test_a_change_that_no_hook_tells_of_is_shown_at_the_gate(at_gate, front_end, is_cut_short):
    at_gate.repo.write({"a.txt": BIG})
    if is_cut_short:
        assert "a.txt" not in at_gate.hook("prompt", prompt="wait").context
    shown = {
        "notice": lambda: at_gate.hook("stop").notice,
        "status": lambda: at_gate.cli("flow", "status"),
        "terminal": at_gate.approve,
        "dialog": lambda: at_gate.flow("next"),
    }
    assert UNSEEN in shown[front_end]()
    assert (at_gate.run["changed"], at_gate.run["early_edits"]) == ([], [])


def test_each_change_is_worded_by_what_is_known_of_it(at_gate):
    save(at_gate, "a.txt")
    told = mcp(at_gate, lambda: at_gate.repo.write({"b.txt": BIG})).context
    assert "b.txt changed while your tool ran" in told and "a.txt" not in told and "Undo" not in told
    assert "c.txt changed before agree opened edits. Change no more files. Undo" in at_gate.bash("seq 3 >c.txt").context
    assert at_gate.run["changed"] == ["b.txt", "c.txt"]
    assert f"The agent changed c.txt before edits were open.\n{PRESUMED}\n{UNSEEN}" in at_gate.approve()
    assert (at_gate.run["early_edits"], at_gate.run["unseen_edits"]) == ([], [])


def test_a_change_between_turns_or_one_that_is_undone_is_not_shown(at_gate):
    save(at_gate, "a.txt")
    at_gate.bash("true")
    save(at_gate, "a.txt", "a\n")
    at_gate.hook("stop", permission_mode="plan")
    save(at_gate, "b.txt")
    at_gate.hook("prompt", prompt="go on")
    assert ".txt" not in at_gate.approve()


def test_a_change_behind_the_dialog_is_told_afterwards(at_gate):
    at_gate.tool("Bash", {"command": "graphkeep flow next"}, lambda: save(at_gate, "a.txt"), says_yes=True)
    assert at_gate.step == "work"
    at_gate.flow("next")
    assert "Changed while you were being asked: a.txt" in at_gate.hook("stop").notice


@pytest.mark.parametrize("flow", [GATED, "checks"])
def test_a_users_save_begins_no_run_but_a_tools_edit_does(team, flow):
    team.use(flow)
    save(team, "a.txt")
    assert not any(team.bash("sh -c true"))
    assert not any(team.tool("Bash", {"command": "npm test"}, lambda: save(team, "b.txt")))
    save(team, "c.txt")
    assert (any(team.hook("stop")), team.run) == (False, None)
    team.hook("prompt", prompt="refactor it")
    mcp(team, lambda: team.repo.write({"d.txt": BIG}))
    assert team.run["changed"] == ["d.txt"]


def test_a_save_while_the_user_is_asked_for_permission_is_not_the_tools(team, monkeypatch):
    def after_a_long_wait():
        save(team, "a.txt")
        later = time.time() + 60
        monkeypatch.setattr(time, "time", lambda: later)

    mcp(team.use(GATED), after_a_long_wait, duration_ms=100)
    assert team.run is None


def test_files_that_a_command_moves_with_their_folder_are_the_agents(team):
    save(team, "old/a.txt")
    team.use("checks").bash("mv old new")
    assert team.run["changed"] == ["new/a.txt", "old/a.txt"]


@pytest.mark.slow
def test_a_users_save_stays_out_of_the_diff_while_edits_are_open(at_gate):
    at_gate.approve()
    save(at_gate, "a.txt")
    at_gate.write("b.txt")
    assert (at_gate.run["changed"], at_gate.run["unseen_edits"]) == (["b.txt"], ["a.txt"])


@pytest.mark.slow
@pytest.mark.parametrize("given", [{"command": "./codemod &"}, {"command": "./codemod", "run_in_background": True}])
def test_what_a_command_in_the_background_writes_is_in_the_diff(at_gate, given):
    at_gate.approve()
    at_gate.tool("Bash", given, print)
    at_gate.repo.write({"a.txt": BIG})
    at_gate.bash("ls")
    assert (at_gate.run["changed"], at_gate.run["unseen_edits"]) == (["a.txt"], [])


def test_an_mcp_tool_that_commits_or_pushes_is_refused(team):
    team.use(GATED)
    for name in ("mcp__git__git_commit", "mcp__github__push_files", "mcp__github__merge_pull_request"):
        assert "is the user's here" in mcp(team, print, name).deny
    assert not mcp(team, print, "mcp__github__create_issue").deny


@pytest.fixture
def with_remote(team):
    team.repo.write({"a.txt": ""}).commit()
    for key, value in (("user.name", "A"), ("user.email", "a@example.com")):
        team.repo.git("config", key, value)
    script = """git switch -c side; echo 1 >c.txt; git add c.txt; git commit -m side; git switch main
        git clone --bare . ../remote; git remote add origin ../remote; git fetch; git branch -u origin/main"""
    # Older than any turn.
    env = os.environ | {"GIT_COMMITTER_DATE": "2020-01-01T00:00Z"}
    subprocess.run(["sh", "-ec", script], cwd=team.repo.root, env=env, check=True, capture_output=True)
    return team


def told_after(team, script):
    team.script("hidden", script)
    assert not team.bash("sh ../hidden.sh now").deny
    return "".join(team.hook("stop").notice for _ in range(4))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "made"),
    [
        ("git merge --no-edit side", ["commit"]),
        ("git cherry-pick side", ["commit"]),
        ("git rebase side", ["commit"]),
        ("git reset $(git commit-tree -p HEAD -m x HEAD^{tree})", ["commit"]),
        ("git push", ["push"]),
        ("git commit --allow-empty -m x; git push", ["commit", "push"]),
        ("git -C ../remote branch new side; git fetch; git switch side; git reset --hard HEAD~; git switch main", []),
    ],
)
def test_a_commit_or_push_that_gets_through_is_told(with_remote, script, made):
    told = told_after(with_remote.use(GATED), script)
    assert [kind for kind in ("commit", "push") if f"A {kind} was made during the agent's turn" in told] == made


@pytest.fixture
def newest_git(repo, monkeypatch):
    """It goes before `team`, which clears the variable that names that git."""
    use_newest_git(repo, monkeypatch)


@pytest.mark.slow
def test_they_are_told_under_reftable_too(newest_git, with_remote):
    (with_remote.repo.root / ".git").rename(with_remote.repo.root / "../old")
    with_remote.repo.git("init", "--ref-format=reftable", "--initial-branch=main")
    with_remote.repo.git("remote", "add", "origin", "../remote")
    script = "git -c user.name=A -c user.email=a@example.com commit --allow-empty -m x; git push origin main:new"
    told = told_after(with_remote.use(GATED), script)
    assert "A commit was made" in told and "A push was made" in told


@pytest.mark.slow
def test_a_held_push_is_told_but_not_the_users_or_the_flows_own(with_remote):
    nodes = "{agree: {human: Go, opens: git push, next: up}, up: {command: git push origin main:up, next: end}}"
    team = with_remote.use(f"human_only: git commit\nnodes: {nodes}")
    team.flow("start x")
    assert "pushing is held until agree has passed" in told_after(team, "git push")
    team.repo.git("push", "origin", "main:mine")
    team.hook("prompt", prompt="go on")
    assert "was made" not in told_after(team, "true")
    team.approve()
    assert "was made" not in told_after(team, "true")
    assert "origin/up" in team.repo.git("branch", "--remotes")
