"""A fault of the disk, the files or the pipes gives no traceback and no hang, and costs nothing in `state.db`."""

import os
import re
import shlex
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest
from conftest import PROGRAM, children_of, wait_until
from front_ends import CALLER, GATED_FLOW, assert_every_front_end_answers, command, every_front_end, hook, state_rows

from graphkeep.index import refresh, update
from graphkeep.store.state import open_state
from graphkeep.store.state_location import state_path
from graphkeep.workspace.workspace import open_workspace

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's mounts, signals and /proc")

FILL = "head -c 4M /dev/zero > .git/filler 2>/dev/null || true"


@pytest.fixture
def mounts(shop):
    """Gives the repository mounts of its own, and returns a function that runs a script among them."""
    own = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*own, "mount", "-t", "tmpfs", "none", shop.home]).returncode:
        pytest.skip("this system allows no mount namespace")
    with subprocess.Popen([*own, "sh", "-c", "echo; cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        enter = ["nsenter", f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials"]
        shop.prefix = [*enter, "env", "-C", str(shop.root)]
        yield lambda script: subprocess.check_output([*shop.prefix, "sh", "-ec", script], env=shop.env, text=True)


def with_a_run(repo):
    repo.write({"graphkeep-flow.yml": GATED_FLOW}).commit()
    repo.run("flow", "start", "lower the tax")
    return state_path(repo.root)


def on_a_small_disk(mounts):
    mounts('cp -a . ../copy; mount -t tmpfs -o size=4m none "$PWD"; cp -a ../copy/. "$PWD"')


@pytest.mark.slow
def test_a_full_disk_is_named_and_loses_nothing(shop, mounts):
    settings = '{"permissions": {"allow": ["Bash(ls)"]}}'
    before = state_rows(with_a_run(shop.write({".claude/settings.local.json": settings, "page.html": "earlier"})))
    on_a_small_disk(mounts)
    shop.run("build")
    mounts(f"echo 'def rebate(): ...' >> shop/tax.py; {FILL}")
    said = every_front_end(shop)
    assert said.pop("hook") == ""
    said |= {
        words: shop.fails(*words.split()) for words in ("flow next", "init", "export --format html --out page.html")
    }
    assert [front_end for front_end, text in said.items() if "free s" not in text.lower()] == [], said
    assert mounts("cat .claude/settings.local.json page.html") == settings + "earlier"
    mounts("rm .git/filler; cp -a .git/graphkeep ../kept")
    assert state_rows(shop.root / "../kept/state.db") == before
    assert "shop/tax.py::rebate" in shop.symbols()


@pytest.mark.slow
def test_a_first_build_on_a_full_disk_leaves_nothing_in_the_way(shop, mounts):
    shop.commit()
    on_a_small_disk(mounts)
    mounts(FILL)
    assert "The disk is full." in shop.fails("build")
    assert mounts("git --no-optional-locks status --porcelain --ignored; truncate -s -40K .git/filler") == ""
    assert "The disk is full." in shop.fails("build")
    assert mounts("find .graphkeep -name 'draft*'; rm .git/filler") == ""
    assert shop.json("status")["store"] == str(shop.root / ".graphkeep")


@pytest.mark.slow
def test_a_read_only_checkout_gets_answers(shop, mounts):
    before = state_rows(state := with_a_run(shop))
    mounts('mount --bind -o ro "$PWD" "$PWD"')
    assert_every_front_end_answers(shop)
    assert shop.out("check", "--since", "HEAD") == "No findings.\n"
    assert "state.db cannot be written" in shop.fails("flow", "next")
    notice = hook(shop, "stop")
    assert "can be written" in notice and "Error" not in notice and "block" not in notice
    assert state_rows(state) == before


REFUSING_FLOW = """
    human_only: git push
    nodes:
      agree: {human: Go on, opens: edits, next: work}
      work: {step: Work., opens: git commit, next: end}
"""


def refused(repo):
    """Of a push, a commit, an edit and a harmless command, each refusal."""
    tools = {words: ("Bash", {"command": words}) for words in ("git push", "git commit", "make")}
    tools["edit"] = ("Write", {"file_path": "shop/tax.py", "content": ""})
    return {name: said for name, tool in tools.items() if '"deny"' in (said := hook(repo, "pre-tool", tool=tool))}


def with_edits_open(repo):
    repo.write({"graphkeep-flow.yml": REFUSING_FLOW}).commit()
    repo.run("flow", "start", "lower the tax")
    repo.on_a_terminal("flow", "approve", typed="y\n")
    return state_path(repo.root)


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["full", "read-only"])
@pytest.mark.parametrize("stage", ["no state", "at the gate", "edits open", "edits open in the log"])
def test_a_flow_refuses_where_nothing_can_be_written(shop, mounts, fault, stage):
    shop.write({"graphkeep-flow.yml": REFUSING_FLOW}).commit()
    if stage != "no state":
        shop.run("flow", "start", "lower the tax")
    if stage.endswith("log"):
        # While it is open, no other connection moves the log into the file. Killed, it leaves the log behind.
        script = (
            "import sqlite3, sys; print(db := sqlite3.connect(sys.argv[1]).execute('SELECT * FROM notes')); input()"
        )
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        reader = subprocess.Popen([sys.executable, "-uc", script, state_path(shop.root)], **pipes)
        reader.stdout.readline()
    if "open" in stage:
        shop.on_a_terminal("flow", "approve", typed="y\n")
    if stage.endswith("log"):
        reader.kill()
        reader.communicate()
    if fault == "full":
        on_a_small_disk(mounts)
        mounts(FILL)
    else:
        mounts("mount --bind -o ro .git .git")
    expected = {"no state": ["git push", "edit"], "at the gate": ["git push", "git commit", "edit"]}
    assert list(refused(shop)) == expected.get(stage, ["git push", "git commit"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("statements", "cause", "is_readable"),
    [
        ("BEGIN IMMEDIATE", "locked", True),
        ("PRAGMA locking_mode = EXCLUSIVE; DELETE FROM flow_log", "locked", False),
        ("PRAGMA user_version = 1000", "Upgrade graphkeep", True),
        ("PRAGMA user_version = 1000; DROP TABLE flow_runs", "Upgrade graphkeep", False),
        ("PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = 'damage'", "is damaged", False),
    ],
)
def test_a_flow_refuses_with_a_state_that_it_cannot_use(shop, statements, cause, is_readable):
    with closing(sqlite3.connect(with_edits_open(shop), isolation_level=None)) as db:
        db.executescript(statements)
        said = refused(shop)
    assert list(said) == ["git push", "git commit"] + ([] if is_readable else ["edit"])
    assert all(cause in text for text in said.values()), said


def loop(path):
    path.symlink_to(path.name)


@pytest.mark.slow
@pytest.mark.parametrize("make", [loop, os.mkfifo])
def test_a_loop_of_links_or_a_fifo_where_a_file_is_looked_for(shop, make):
    tracked = ["odd.py", "package.json", "pyproject.toml", "graphkeep-rules/odd.cypher"]
    shop.write(dict.fromkeys(tracked, "") | {".graphkeep/.gitignore": "*"}).commit()
    others = ["inner", "graphkeep-flow.yml", ".claude", ".cursorignore", ".mcp.json"]
    for name in (*tracked, *others, ".graphkeep/config.json", ".graphkeep/background.log"):
        (shop.root / name).unlink(missing_ok=True)
        make(shop.root / name)
    assert_every_front_end_answers(shop)
    hook(shop, "post-tool", tool=("Edit", {"file_path": "odd.py"}))
    assert "odd.cypher" in shop.fails("check")
    assert "settings.local.json cannot be written" in shop.fails("init", "--target", "claude")
    assert "RuntimeError" not in shop.out("status")
    make(shop.root / ".graphkeep.yml")
    assert ".graphkeep.yml" in shop.fails("build")
    assert "is not a folder" in shop.fails("build", "--root", "inner")


def test_files_that_vanish_during_a_build_are_read_when_they_are_back(shop, monkeypatch):
    folder, away, parsing = shop.root / "shop", shop.home / "away", update.parsing

    def vanishing(*arguments):
        folder.rename(away)
        return parsing(*arguments)

    monkeypatch.setattr("os.environ", shop.env)
    monkeypatch.setattr(update, "parsing", vanishing)
    # A stamp that is younger than a tick of the clock would not be kept anyway.
    time.sleep(0.1)
    refresh.build(open_workspace(shop.root))
    away.rename(folder)
    assert CALLER in shop.out("callers", "vat_rate")


@pytest.mark.slow
def test_a_state_from_a_newer_version_is_left_as_it_is(shop):
    state = with_a_run(shop)
    with closing(sqlite3.connect(state)) as db:
        db.execute("PRAGMA user_version = 1000")
    before = state.read_bytes()
    assert_every_front_end_answers(shop)
    told = [hook(shop, "stop"), *(command(shop, *words.split()) for words in ("status", "history", "flow status"))]
    assert all("Upgrade graphkeep." in text for text in told), told
    assert state.read_bytes() == before


def test_damage_to_the_graph_is_not_blamed_on_the_state(shop):
    shop.write({"graph.db": "no database, " * 100})
    with pytest.raises(sqlite3.DatabaseError), open_state(shop.root):
        sqlite3.connect(shop.root / "graph.db").execute("PRAGMA user_version")
    state_path(shop.root).write_text("no database, " * 100)
    assert "state.db is damaged" in shop.fails("history")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "status", "complaint"),
    [
        ("export >&{pipe}", 141, ""),
        ("--help >&{pipe}", 0, ""),
        ("mcp >&{pipe} <<< '{{}} x'", 141, ""),
        ("watch --no-ui >&{pipe}", 141, ""),
        ("""hook prompt >&{pipe} <<< '{{"prompt": "who calls vat_rate?"}}'""", 0, ""),
        ("show nothing 2>&{pipe}", 1, ""),
        ("build <&- >&- 2>&-", 0, ""),
        ("build > /dev/full", 2, "graphkeep: The disk is full. Free some space, and try again.\n"),
    ],
)
def test_output_that_has_nowhere_to_go(shop, line, status, complaint):
    ours, pipe = os.pipe()
    os.close(ours)
    words = ["bash", "-c", f"{shlex.quote(PROGRAM)} {line.format(pipe=pipe)}"]
    done = subprocess.run(
        words, cwd=shop.root, env=shop.env, pass_fds=[pipe], capture_output=True, text=True, timeout=60
    )
    os.close(pipe)
    assert (done.returncode, done.stderr) == (status, complaint)


def command_line(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/cmdline").read_text()
    return ""


def started_by(pid, module):
    """Once Python in it has taken over Ctrl-C. Before that, the signal would end it silently in any case."""
    for child in children_of(pid):
        with suppress(OSError):
            masks = re.findall(r"Sig(?:Cgt|Ign):\s*(\w+)", Path(f"/proc/{child}/status").read_text())
            if module in command_line(child) and any(int(mask, 16) >> signal.SIGINT - 1 & 1 for mask in masks):
                return child
    return None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "module", "status"),
    [
        ("build", "index.worker", 130),
        ("build", "index.link_shares", 130),
        ("check", "cypher.engine", 130),
        ("watch --port 0", "web.server", 0),
    ],
)
def test_ctrl_c_while_another_process_starts_is_quiet_and_ends_that_too(shop, words, module, status):
    before = state_rows(state := with_a_run(shop))
    if module == "index.link_shares":
        if len(os.sched_getaffinity(0)) < 2:
            pytest.skip("one core links in one process")
        shop.write({f"many/m{number}.py": "" for number in range(400)})
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    # A shell starts a background job, such as this test run may be, with Ctrl-C ignored.
    started = ["env", "--default-signal=INT", PROGRAM, *words.split()]
    with subprocess.Popen(started, cwd=shop.root, env=shop.env, start_new_session=True, **streams) as process:
        child = wait_until(lambda: started_by(process.pid, module))
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == ("", status)
    wait_until(lambda: not command_line(child))
    assert state_rows(state) == before
    assert CALLER in shop.out("callers", "vat_rate")
