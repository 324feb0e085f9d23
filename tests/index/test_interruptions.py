"""Processes that are killed, stopped or starved, and what they leave behind."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from conftest import PROGRAM, children_of, wait_until
from test_faults import command_line

from graphkeep.core.errors import GraphkeepError
from graphkeep.index.pool import index_files

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds processes through /proc")
slow = pytest.mark.slow

# A worker whose fate for a file is that file's next line. It may spend a tenth of a second on each.
FATED_WORKER = """
    import os, signal, time
    from graphkeep.index import worker

    def read(root, path, text):
        fate, _, rest = text.partition("\\n")
        (root / path).write_text(rest)
        exec(fate)
        return b"read"

    worker.MAX_PARSE_SECONDS = 0.1
    worker.serve_facts(read)
"""
SCRATCH_HOLDER = """
from graphkeep.store.scratch import scratch_folder
with scratch_folder() as folder:
    (folder / "held").touch()
    input()
"""
KILL, CRASH = "os.kill(os.getpid(), signal.SIGKILL)\n", "os.kill(os.getpid(), signal.SIGSEGV)\n"
SPIN, NO_MEMORY = "while True: pass\n", "raise MemoryError\n"
SLOW_QUERY = "WITH range(1, 9000) AS l RETURN reduce(x = 0, a IN l | x + reduce(y = 0, b IN l | y + a % b))"


@pytest.fixture
def skipped(folder, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(folder.write({"../home/fated.py": FATED_WORKER}).home))

    def parse(files):
        return {one.path: one.skipped for one in index_files(folder.write(files).root, sorted(files), "fated")}

    return parse


@slow
def test_a_file_is_blamed_only_for_what_it_does_to_two_workers(skipped):
    sound = {"a.py": KILL * 2, "b.py": CRASH, "c.py": "time.sleep(0.3)\n" * 2, "d.py": NO_MEMORY + KILL + SPIN}
    assert skipped(sound | {"e.py": CRASH * 2, "f.py": SPIN * 2, "g.py": NO_MEMORY * 2, "h.py": ""}) == {
        **dict.fromkeys([*sound, "h.py"], ""),
        "e.py": "it crashed the parser",
        "f.py": "parsing took over 30 s",
        "g.py": "it needs more memory than there is",
    }


@slow
def test_workers_that_are_killed_every_time_give_an_error_and_no_record(skipped):
    with pytest.raises(GraphkeepError, match=r"The parser of a\.py was ended from outside again and again"):
        skipped({"a.py": KILL * 9})


@pytest.fixture
def temporary(shop, tmp_path):
    (made := tmp_path / "temporary").mkdir()
    shop.env["TMPDIR"] = str(made)
    return made


@contextmanager
def running(repo, *words, **streams):
    """With the signals as a terminal's foreground job has them."""
    command = ["env", "--default-signal", *words]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | streams
    with subprocess.Popen(command, cwd=repo.root, env=repo.env, **streams) as process:
        try:
            yield process
        finally:
            process.kill()


def child(process, module):
    return wait_until(lambda: next((pid for pid in children_of(process.pid) if module in command_line(pid)), None))


@slow
@pytest.mark.parametrize(
    ("words", "module"),
    [
        ("build", "index.worker"),
        ("build", "index.link_shares"),
        ("check", "index.worker"),
        ("check", "cypher.engine"),
        ("rename vat_rate vat", "edit.worker"),
    ],
)
def test_a_worker_that_is_killed_changes_no_answer(shop, words, module):
    if module == "index.link_shares":
        if len(os.sched_getaffinity(0)) < 2:
            pytest.skip("one core links in one process")
        shop.write({f"many/m{number}.py": "from shop.tax import vat_rate\nvat_rate(1)" for number in range(400)})

    def answers():
        return shop.json("export"), words == "build" or shop.out(*words.split())

    with running(shop, PROGRAM, *words.split()) as process:
        os.kill(child(process, module), signal.SIGKILL)
        assert (process.communicate()[1], process.returncode) == ("", 0)
    disturbed = answers()
    subprocess.run(["rm", "-r", shop.root / ".graphkeep"], check=True)
    assert answers() == disturbed


def is_querying(engine):
    """Its timer waits in a thread that blocks all signals."""
    masks = (
        re.search(r"SigBlk:\s*(\w+)", task.read_text())[1] for task in Path(f"/proc/{engine}/task").glob("*/status")
    )
    return any(int(mask, 16) for mask in masks)


@slow
def test_a_query_is_not_called_slow_because_its_process_stood_still(shop):
    query = "UNWIND range(1, 500) AS a RETURN sum(reduce(n = 0, b IN range(1, 10000) | n + 1)) AS n"
    with running(shop, PROGRAM, "cypher", query, "--timeout", "3") as process:
        engine = child(process, "cypher.engine")
        wait_until(lambda: is_querying(engine))
        os.kill(engine, signal.SIGSTOP)
        time.sleep(3.5)
        os.kill(engine, signal.SIGCONT)
        assert "5000000" in process.communicate()[0]


@slow
@pytest.mark.parametrize(
    ("entry", "number"), [("cli", "SIGTERM"), ("cli", "SIGHUP"), ("mcp", "SIGTERM"), ("page", "SIGTERM")]
)
def test_a_process_that_is_asked_to_end_clears_up_and_dies_of_that_signal(shop, temporary, entry, number):
    call = '{"id": 1, "method": "tools/call", "params": {"name": "cypher", "arguments": {"query": "%s"}}}\n'
    words, given = {
        "cli": ([PROGRAM, "cypher", SLOW_QUERY], ""),
        "mcp": ([PROGRAM, "mcp"], call % SLOW_QUERY),
        "page": (
            [sys.executable, "-m", "graphkeep.web.jobs"],
            json.dumps(["cypher", str(shop.root), SLOW_QUERY]) + "\n",
        ),
    }[entry]
    (shop.home / "input").write_text(given)
    with (shop.home / "input").open() as stdin, running(shop, *words, stdin=stdin) as process:
        engine = child(process, "cypher.engine")
        wait_until(lambda: is_querying(engine))
        process.send_signal(signal.Signals[number])
        assert (process.communicate()[1], process.returncode) == ("", -signal.Signals[number])
    assert (list(temporary.iterdir()), command_line(engine)) == ([], "")


@slow
def test_a_hangup_is_ignored_under_nohup(shop):
    with running(shop, "nohup", PROGRAM, "cypher", SLOW_QUERY, "--timeout", "1", stdin=subprocess.DEVNULL) as process:
        child(process, "cypher.engine")
        process.send_signal(signal.SIGHUP)
        assert "ran longer than 1 s" in process.communicate()[1]


@slow
def test_scratch_folders_are_private_and_only_a_dead_process_loses_its_own(shop, temporary):
    (mine := temporary / "graphkeep-0123456789abcdef").mkdir()
    with running(shop, sys.executable, "-c", SCRATCH_HOLDER, stdin=subprocess.PIPE):
        [held] = wait_until(lambda: list(temporary.glob("*/held")))
        assert {entry.stat().st_mode & 0o077 for entry in temporary.iterdir() if entry != mine} == {0}
        shop.run("build")
        assert held.exists()
    shop.run("build")
    assert list(temporary.iterdir()) == [mine]
