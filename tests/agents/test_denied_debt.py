"""`history`, the page's counts and the exit status of `check` tell nothing of a denied file."""

import json

import pytest
from conftest import Repo
from debt_helpers import APP, Agent, append, unused

from graphkeep.debt.board import board
from graphkeep.workspace.workspace import open_workspace

DENYING = {".claude/settings.json": json.dumps({"permissions": {"deny": ["Read(./vault/**)"]}})}
AGENT = {"CLAUDECODE": "1"}


def test_check_does_not_fail_an_agent_on_what_it_cannot_see(repo):
    repo.write(APP | DENYING | {"vault/__init__.py": "", "vault/keys.py": unused("master")})
    repo.write({"vault/package.json": "{broken"})
    done = repo.run("check", "--fail-on", "info", env=AGENT)
    assert (done.stdout, done.stderr) == ("No findings.\n", "")
    assert "vault/keys.py" in repo.out("check", "--fail-on", "info", status=1)


@pytest.mark.slow
def test_history_leaves_out_denied_files_with_their_imports_and_findings(repo):
    repo.write(APP).commit()
    repo.git("worktree", "add", "--quiet", "../other")
    other = Repo(repo.root.with_name("other"), repo.home)
    for session, files in {"one": ["vault/keys.py"], "two": ["vault/more.py", "storage/disk.py"]}.items():
        agent = Agent(other, session).begin()
        other.write({"vault/__init__.py": "", files[0]: "import hvac\nimport storage.disk\n" + unused(session)})
        if session == "two":
            append(other, "storage/disk.py", "import json\nimport vault.keys\n" + unused("mine"))
        agent.ran("python generate.py")
        agent.stop()
    assert "dependency vault → ext:hvac" in other.out("history")
    for denying in (other, repo):
        denying.write(DENYING)
        shown = repo.out("history", env=AGENT)
        assert ("vault" in shown, "hvac" in shown, "session one" in shown) == (False, False, False)
        assert "dependency storage → ext:json" in shown
        assert "vault" not in repo.out("history", "--format", "json", env=AGENT)
        (denying.root / ".claude/settings.json").unlink()
    (counts,) = board(open_workspace(other.root), lambda path: path.startswith("vault/")).sessions
    assert counts.files == {"added": 0, "changed": 1, "removed": 0}
