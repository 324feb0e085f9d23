"""What git brought and what was committed here, however the repository keeps its refs and their logs."""

import os
import subprocess

import pytest
from conftest import use_newest_git
from debt_helpers import APP, Agent, append, unused

from graphkeep.workspace.workspace import create_store
from graphkeep.worktree.arrivals import arrivals, being_merged, commits_made
from graphkeep.worktree.contents import identify
from graphkeep.worktree.moments import git_mark

KINDS = {
    "files": [],
    "no log": [],
    "sha256": ["--object-format=sha256"],
    "reftable": ["--ref-format=reftable"],
    "reftable, no log": ["--ref-format=reftable"],
}
LONG_AGO = "2020-01-01T12:00:00"


@pytest.fixture(params=KINDS)
def forked(request, folder, monkeypatch):
    """`team` has two commits more than `main`, which is checked out."""
    if "reftable" in request.param:
        use_newest_git(folder, monkeypatch)
    folder.git("init", "--quiet", "--initial-branch", "main", *KINDS[request.param])
    folder.git("config", "user.email", "test@example.invalid")
    folder.git("config", "user.name", "test")
    folder.git("config", "core.logAllRefUpdates", str("no log" not in request.param))
    folder.env |= {"GIT_AUTHOR_DATE": LONG_AGO, "GIT_COMMITTER_DATE": LONG_AGO, "GIT_EDITOR": "true"}
    folder.write(APP).commit()
    folder.git("switch", "--quiet", "--create", "team")
    append(folder, "storage/disk.py", unused("theirs"))
    folder.commit()
    folder.write({"theirs.txt": "1\n"}).commit()
    folder.git("switch", "--quiet", "main")
    del folder.env["GIT_AUTHOR_DATE"], folder.env["GIT_COMMITTER_DATE"]
    create_store(folder.root / ".graphkeep")
    return folder


def after(repo, *commands):
    """The files that arrived, and those of each commit that was made."""
    start = git_mark(repo.root)
    for command in commands:
        repo.git(*command.split())
    end = git_mark(repo.root)
    return set(arrivals(repo.root, start, end)), commits_made(repo.root, start, end)


@pytest.mark.slow
def test_every_commit_is_reported_and_no_other_move(forked):
    disk, text = {"storage/disk.py"}, {"theirs.txt"}
    assert after(forked, "switch team") == (disk | text, [])
    assert after(forked, "switch main", "merge team~") == (text, [])
    assert after(forked.write({"own.txt": ""}), "add own.txt", "commit -m own") == (set(), [{"own.txt"}])
    assert after(forked, "cherry-pick team") == (text, [text])
    assert after(forked, "revert HEAD")[1] == [text]
    assert after(forked, "format-patch -1 team --output=../patch", "am ../patch") == (text, [text])
    assert after(forked, "reset --hard HEAD~") == (text, [])
    assert after(forked, "merge team") == (text, [text])
    assert after(forked, "reset --hard HEAD~", "pack-refs --all") == (text, [])
    assert after(forked, "merge --no-commit team", "merge --continue") == (text, [text])


def test_an_expired_log_loses_no_arrival(forked):
    assert after(forked, "merge team~", "reflog expire --expire=all --all") == ({"storage/disk.py"}, [])
    assert after(forked, "reflog expire --expire=all --all", "merge team") == ({"theirs.txt"}, [])


@pytest.mark.parametrize("command", ["merge team", "cherry-pick team", "rebase team"])
@pytest.mark.slow
def test_a_conflict_names_the_files_of_the_other_side(forked, command):
    forked.write({"theirs.txt": "2\n"}).commit()
    assert being_merged(forked.root) == set()
    assert subprocess.run(["git", *command.split()], cwd=forked.root, env=forked.env, capture_output=True).returncode
    assert being_merged(forked.root) - {"storage/disk.py"} == {"theirs.txt"}


def test_a_mark_needs_no_git_until_something_moves(forked, monkeypatch):
    mark = git_mark(forked.root)
    monkeypatch.setattr(subprocess, "Popen", None)
    assert git_mark(forked.root) == mark
    assert (arrivals(forked.root, mark, mark), commits_made(forked.root, mark, mark)) == ({}, [])


def test_a_mark_that_is_the_size_of_the_log_brings_nothing_old(forked):
    log = forked.root / ".git/logs/HEAD"
    marks = os.path.getsize(log) if log.exists() else 0, git_mark(forked.root)
    assert (arrivals(forked.root, *marks), commits_made(forked.root, *marks)) == ({}, [])


def test_a_content_has_the_name_that_git_gives_it(forked):
    assert identify(forked.root, ["run.py"])["run.py"][1] == forked.git("rev-parse", "HEAD:run.py").strip()


@pytest.mark.slow
def test_the_gate_blames_the_agent_for_its_own_debt_beside_a_merge(forked):
    agent = Agent(forked).begin()
    forked.git("merge", "team")
    append(forked, "reports/refunds.py", unused("mine"))
    agent.ran("./update.sh")
    reason = agent.stop()["reason"]
    assert ("mine" in reason, "theirs" in reason) == (True, False)
