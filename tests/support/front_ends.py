"""Going through each front end once, for the tests of what must hold whatever is wrong."""

import json
import signal
import sqlite3
import subprocess
from contextlib import closing

from agent_payloads import payload
from conftest import PROGRAM

CALLER = "shop/cart.py:14  Cart.total"
GATED_FLOW = "nodes:\n  agree: {human: Go on, opens: [edits], next: end}\n"


def hook(repo, event, agent="claude", **fields):
    done = repo.run("hook", event, "--agent", agent, stdin=json.dumps(payload(agent, event, repo.root, **fields)))
    assert done.stderr == ""
    return done.stdout


def tool_calls(repo, *calls):
    """The text of each, from one server."""
    params = ({"name": name, "arguments": arguments} for name, arguments in calls)
    lines = (json.dumps({"id": 1, "method": "tools/call", "params": one}) for one in params)
    replies = repo.out("mcp", stdin="\n".join(lines)).splitlines()
    return [json.loads(reply)["result"]["content"][0]["text"] for reply in replies]


def command(repo, *words):
    done = repo.run(*words, status=None)
    assert done.returncode in (0, 2), done.stderr
    return done.stdout + done.stderr


def watch_once(repo):
    words, said = [*repo.prefix, PROGRAM, "watch", "--no-ui"], ""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(words, cwd=repo.root, env=repo.env, **streams) as watcher:
        for line in watcher.stdout:
            said += line
            if " Watching " in line:
                watcher.send_signal(signal.SIGINT)
    assert watcher.returncode in (0, 2) and "Traceback" not in said, said
    return said


def every_front_end(repo):
    """What each says, when asked who calls `vat_rate`."""
    said = {
        "watch": watch_once(repo),
        "hook": hook(repo, "prompt", prompt="who calls vat_rate?"),
        "mcp": tool_calls(repo, ("symbol", {"name": "vat_rate"}))[0],
        "command": command(repo, "callers", "vat_rate"),
    }
    assert "Error" not in "".join(said.values()), said
    return said


def assert_every_front_end_answers(repo):
    said = every_front_end(repo)
    assert "Watching" in said["watch"] and "Cannot" not in said["watch"]
    assert [front_end for front_end, text in said.items() if CALLER not in text] == ["watch"], said


def state_rows(file):
    with closing(sqlite3.connect(file)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return list(db.iterdump())
