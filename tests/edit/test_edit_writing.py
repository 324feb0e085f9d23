"""An edit's files are written all or none, whatever ends the process."""

import errno
import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from conftest import PROGRAM, wait_until

from graphkeep.agents.interrupted import recovery_note
from graphkeep.core.errors import GraphkeepError
from graphkeep.edit import transaction
from graphkeep.edit.texts import FileEdit

slow = pytest.mark.slow
forks = pytest.mark.skipif(sys.platform != "linux", reason="forks")
OLD, NEW = dict.fromkeys("abc", b"old"), dict.fromkeys(["moved", "b", "c"], b"new")
WRITES = ("write", "flush", "truncate", "execute")
READS = ("fspath", "stat", "lstat", "_path_normpath", "geteuid", "getuid", "listdir", "access", "fstat")


@pytest.fixture
def planned(folder, monkeypatch):
    for name, value in (folder.env | {"XDG_DATA_HOME": str(folder.home / "data"), "TMPDIR": str(folder.home)}).items():
        monkeypatch.setenv(name, value)
        folder.env[name] = value
    folder.write({"a": "old", "b": "old", "c": "old"})
    return [FileEdit("a", b"old", b"new", "moved"), *(FileEdit(path, b"old", b"new", path) for path in "bc")]


@pytest.mark.parametrize(("call", "count"), [("fsync", 5), ("fsync", 7), ("rename", 1), ("replace", 4)])
def test_a_failing_disk_leaves_every_file_as_it_was(folder, planned, monkeypatch, call, count):
    before, real, calls = folder.snapshot(), getattr(os, call), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == count:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(os, call, failing)
    with pytest.raises(GraphkeepError, match=r"[abc] cannot be written: No space left on device\. No file was changed"):
        transaction.write_all(folder.root, planned, "The edit")
    assert folder.snapshot() == before


def test_a_read_only_file_or_one_that_changes_meanwhile_stops_the_whole_edit(folder, planned, monkeypatch):
    (folder.root / "c").chmod(0o444)
    with pytest.raises(GraphkeepError, match="c is read-only"):
        transaction.write_all(folder.root, planned, "The edit")
    (folder.root / "c").chmod(0o644)
    real = os.replace
    monkeypatch.setattr(os, "replace", lambda *paths: (real(*paths), folder.write({"c": "theirs"})))
    with pytest.raises(GraphkeepError, match="c changed meanwhile"):
        transaction.write_all(folder.root, planned, "The edit")
    assert folder.snapshot() == {"a": b"old", "b": b"old", "c": b"theirs"}


def test_a_file_that_windows_has_open_for_a_moment_is_waited_for(folder, planned, monkeypatch):
    real, refusals = os.replace, [PermissionError(errno.EACCES, "Access is denied")]

    def once_refused(*paths):
        if refusals:
            raise refusals.pop()
        real(*paths)

    monkeypatch.setattr(os, "replace", once_refused)
    monkeypatch.setattr("graphkeep.core.files.sys", SimpleNamespace(platform="win32"))
    transaction.write_all(folder.root, planned, "The edit")
    assert folder.snapshot() == {"moved": b"new", "b": b"new", "c": b"new"}


def test_ctrl_c_does_not_stop_a_write_half_way(folder, planned, monkeypatch):
    real = os.replace
    monkeypatch.setattr(os, "replace", lambda *paths: (real(*paths), signal.raise_signal(signal.SIGINT)))
    transaction.write_all(folder.root, planned, "The edit")
    assert folder.snapshot() == {"moved": b"new", "b": b"new", "c": b"new"}


def killed_at(step, work):
    """Runs `work` in a process that gets SIGKILL before its `step`th call to the system, if it makes so many."""
    if not (pid := os.fork()):
        calls = itertools.count(1)

        def watch(frame, event, function):
            is_system = event == "c_call" and (function.__module__ == "posix" or function.__name__ in WRITES)
            if is_system and function.__name__ not in READS and next(calls) == step:
                sys.setprofile(None)
                os.kill(os.getpid(), signal.SIGKILL)

        try:
            sys.setprofile(watch)
            work()
            sys.setprofile(None)
            os._exit(0)
        finally:
            os._exit(1)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return status != 0


def journals(folder):
    return [path for path in folder.home.rglob("graphkeep-edits*/**/*") if path.is_file() and path.stat().st_size]


@forks
@slow
@pytest.mark.parametrize("is_linked", [False, True])
def test_a_kill_at_any_step_leaves_all_or_none(folder, planned, is_linked):
    planned[1] = planned[1]._replace(after=b"n")
    new, outcomes = NEW | {"b": b"n"}, set()
    if is_linked:
        os.link(folder.root / "b", folder.home / "link")
    for step in itertools.count(1):
        if not killed_at(step, lambda: transaction.write_all(folder.root, planned, "The edit")):
            break
        killed = folder.snapshot()
        assert len(killed) <= len(OLD) + 1
        note = recovery_note(folder.root, [])
        assert folder.snapshot() in (OLD, new)
        assert "was interrupted" in note or killed in (OLD, new)
        assert (journals(folder), recovery_note(folder.root, [])) == ([], "")
        outcomes.add(note.removeprefix("The edit was interrupted. ")[:9])
        (folder.root / "moved").unlink(missing_ok=True)
        folder.write(OLD)
    assert outcomes == {"", "There was", "It is now", "It stands"}
    assert folder.snapshot() == new
    assert not is_linked or (folder.home / "link").read_bytes() == b"n"


@forks
@slow
def test_a_recovery_that_is_killed_at_any_step_is_taken_up_again(folder, planned, monkeypatch):
    for step in itertools.count(1):
        die_before(folder, planned, monkeypatch, "c")
        was_killed = killed_at(step, lambda: recovery_note(folder.root, []))
        recovery_note(folder.root, [])
        assert (folder.snapshot(), journals(folder)) == (OLD, [])
        if not was_killed:
            break


def die_before(folder, planned, monkeypatch, path):
    """Leaves what a kill would, just as `path` is about to be replaced."""
    real = os.replace

    def replace(source, target):
        if Path(target).name == path:
            os.kill(os.getpid(), signal.SIGKILL)
        real(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", replace)
        assert killed_at(0, lambda: transaction.write_all(folder.root, planned, "The edit"))


@forks
@pytest.mark.parametrize(
    ("since", "after", "named"),
    [
        ({"b": b"mine"}, OLD | {"b": b"mine"}, ": b."),
        ({"moved": b"mine"}, {"moved": b"mine", "b": b"old", "c": b"old"}, ": moved."),
        ({"c": b"mine"}, NEW | {"c": b"mine"}, ": c."),
        ({"a": b"mine"}, OLD | {"a": b"mine"}, "again."),
        (OLD, OLD, "again."),
    ],
)
def test_what_the_user_saved_after_the_kill_stays(folder, planned, monkeypatch, since, after, named):
    die_before(folder, planned, monkeypatch, "c")
    assert {path.stat().st_mode & 0o077 for path in (folder.home / "data").rglob("*")} == {0}
    assert recovery_note(folder.write(since).root, []).endswith(named)
    assert (folder.snapshot(), os.listdir(folder.home / "data")) == (after, [])


@forks
def test_a_journal_is_found_from_around_its_root_and_after_a_move_but_not_from_elsewhere(folder, planned, monkeypatch):
    die_before(folder, planned, monkeypatch, "c")
    (other := folder.root.with_name("other")).mkdir()
    assert recovery_note(other, []) == ""
    folder.root = folder.root.rename(other / "renamed")
    assert "undone in 2 files" in recovery_note(folder.root, [])
    die_before(folder, planned, monkeypatch, "c")
    assert "undone in 2 files" in recovery_note(other, [])
    assert folder.snapshot() == OLD


@forks
def test_a_sandbox_keeps_the_journal_among_the_temporary_files_where_no_copy_of_one_counts(
    folder, planned, monkeypatch
):
    folder.write({"../home/data": "no folder can be made here"})
    die_before(folder, planned, monkeypatch, "c")
    assert "undone in 2 files" in recovery_note(folder.root, [])
    die_before(folder, planned, monkeypatch, "c")
    [home], half = folder.home.glob("graphkeep-edits-*"), folder.snapshot()
    shutil.copytree(home.rename(folder.home / "archive"), home)
    assert (recovery_note(folder.root, []), folder.snapshot()) == ("", half)


@forks
def test_a_journal_inside_the_tree_is_not_believed(folder, planned, monkeypatch):
    die_before(folder, planned, monkeypatch, "c")
    monkeypatch.setenv("XDG_DATA_HOME", str((folder.home / "data").rename(folder.root / "data")))
    assert (recovery_note(folder.root, []), folder.read("b")) == ("", "new")


@forks
def test_the_journal_is_on_the_disk_before_any_change_and_until_all_are(folder, planned, monkeypatch):
    steps = []

    def noting(call, path_of):
        real = getattr(os, call)
        monkeypatch.setattr(
            os, call, lambda *given, **more: (steps.append((call, path_of(*given))), real(*given, **more))
        )

    noting("fsync", lambda descriptor: Path(os.readlink(f"/proc/self/fd/{descriptor}")))
    noting("replace", lambda source, target: Path(target))
    noting("unlink", Path)
    transaction.write_all(folder.root, planned, "The edit")
    journal = steps[1][1]
    spare = ("fsync", folder.root / f".{journal.parent.name}.tmp")
    assert [step for step in steps if step[0] != "unlink" or step[1] == journal] == [
        ("fsync", journal.with_name("draft")),
        ("replace", journal),
        *(("fsync", parent) for parent in journal.parents[:3]),
        *(step for name in "abc" for step in (spare, ("replace", folder.root / name))),
        ("fsync", folder.root),
        ("unlink", journal),
        ("fsync", journal.parent),
    ]


@forks
@slow
@pytest.mark.parametrize("through", ["command", "mcp", "hook"])
def test_whatever_runs_next_undoes_a_killed_rename_but_not_a_live_one(repo, through):
    users = {f"m{number:03}.py": "from tax import rate\nrate()\n" for number in range(300)}
    repo.write({"tax.py": "def rate(): ...\n", **users}).commit()
    with subprocess.Popen([PROGRAM, "rename", "rate", "vat", "--write"], cwd=repo.root, env=repo.env) as rename:
        while "vat" not in repo.read("m000.py"):
            assert rename.poll() is None
        rename.send_signal(signal.SIGSTOP)
        wait_until(lambda: ") T " in Path(f"/proc/{rename.pid}/stat").read_text())
        half = repo.git("status", "--short")
        try:
            if "tax.py" in half:
                pytest.skip("the rename was quicker than the signal")
            assert (repo.run("status").stderr, repo.git("status", "--short")) == ("", half)
        finally:
            rename.kill()
    shutil.rmtree(repo.root / ".graphkeep")
    told = "The rename of `rate` to `vat` was interrupted. It is now undone"
    if through == "command":
        done = repo.run("show", "rate")
        assert (told in done.stderr, "def rate" in done.stdout) == (True, True)
    elif through == "mcp":
        call = {"id": 1, "method": "tools/call", "params": {"name": "cypher", "arguments": {"query": "RETURN nothing"}}}
        assert told in repo.out("mcp", stdin=json.dumps(call))
    else:
        payload = {"hook_event_name": "SessionStart", "session_id": "one", "cwd": str(repo.root)}
        assert told in json.loads(repo.out("hook", "session-start", stdin=json.dumps(payload)))["systemMessage"]
        assert told in repo.run("status").stderr
    assert (repo.git("status", "--short"), repo.run("status").stderr, journals(repo)) == ("", "", [])


@slow
def test_a_rename_keeps_hard_links(repo):
    repo.write({"tax.py": "def rate(): ...\n", "a.py": "from tax import rate\n"})
    os.link(repo.root / "a.py", repo.root / "b.py")
    os.link(repo.root / "tax.py", repo.root / "copy.py")
    assert "copy.py is a hard link to tax.py" in repo.fails("rename", "tax.py::rate", "vat", "--write")
    outside = (repo.root / "copy.py").rename(repo.home / "copy.py")
    repo.run("rename", "rate", "vat", "--write")
    assert (outside.read_text(), repo.read("b.py")) == ("def vat(): ...\n", "from tax import vat\n")
    assert (repo.root / "a.py").samefile(repo.root / "b.py")
