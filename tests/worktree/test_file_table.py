"""One table tells the graph, debt, the gate and a flow what each file holds."""

import time

import pytest
from debt_helpers import APP, append, unused

from graphkeep.debt.check import findings
from graphkeep.debt.gate.sessions import start_session
from graphkeep.index.refresh import build
from graphkeep.workspace.workspace import file_table, open_workspace
from graphkeep.worktree import contents
from graphkeep.worktree.sources import MAX_FILE_BYTES, TOO_LARGE

DISK = "storage/disk.py"
TABLE = ".graphkeep/files.json"


def settled(repo):
    """A stamp that is younger than a tick of the clock is not kept."""
    time.sleep(0.06)
    return open_workspace(repo.root)


@pytest.fixture
def reads(monkeypatch):
    """The paths whose content has been hashed."""
    paths, digest_of = [], contents.digest_of
    monkeypatch.setattr(contents, "digest_of", lambda path, content: paths.append(path) or digest_of(path, content))
    return paths


@pytest.mark.slow
def test_a_change_is_hashed_once_for_all_readers(team, reads):
    repo = team.repo.write(APP)
    team.use("nodes: {work: {step: Work., next: end}}")

    def everyone_looks():
        build(workspace := settled(repo))
        subjects = [finding.subject for finding in findings(workspace)]
        start_session(workspace, "one", lambda path: False)
        team.hook("prompt", prompt="go on")
        return subjects

    everyone_looks()
    reads.clear()
    append(repo, DISK, unused("forgotten"))
    assert f"{DISK}::forgotten" in everyone_looks()
    assert reads == [DISK]


def test_a_first_build_leaves_the_reading_to_its_parsers(repo, in_process, reads):
    build(settled(repo.write(APP)))
    assert build(settled(repo)).parsed == 0
    assert reads == []


@pytest.mark.parametrize("damage", [b"", b"[1, 2]", b'{"a": 1}', b"\xff\x00"])
def test_a_damaged_table_costs_only_a_reading(repo, in_process, damage):
    workspace = settled(repo.write(APP))
    build(workspace)
    before = file_table(workspace).contents(workspace.paths)
    (repo.root / TABLE).write_bytes(damage)
    assert file_table(workspace).contents(workspace.paths) == before
    assert build(workspace).parsed == 0


def test_other_line_endings_are_a_change_to_the_graph_and_none_to_the_history(repo, in_process):
    build(workspace := settled(repo.write(APP)))
    before = file_table(workspace).contents([DISK])
    repo.write({DISK: APP[DISK].replace("\n", "\r\n").encode()})
    assert file_table(settled(repo)).contents([DISK]) == before
    assert build(workspace).parsed == 1


def test_a_file_keeps_the_id_that_git_gave_it_when_its_digest_is_asked_for(repo, in_process, monkeypatch):
    monkeypatch.setattr(contents, "FEW_FILES", 0)
    repo.write(APP | {"table.py": "#" * (MAX_FILE_BYTES + 1)}).commit()
    table = file_table(settled(repo))
    before = table.contents(["table.py"])
    assert table.digests(["table.py"]) == {"table.py": TOO_LARGE}
    assert table.contents(["table.py"]) == before
