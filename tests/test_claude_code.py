"""The real Claude Code CLI, wired by `init`, talking to a scripted model."""

import json
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

CLAUDE = os.environ.get("GRAPHKEEP_TEST_CLAUDE")
pytestmark = pytest.mark.skipif(
    not CLAUDE, reason="GRAPHKEEP_TEST_CLAUDE names no Claude Code CLI; .ci/run installs one"
)

QUESTION = "how are the prices summed?"
ANSWER = "12\t        net = sum(self.items)"
MAP = "graphkeep's map of this repository"
OFFLINE = (
    "DISABLE_AUTOUPDATER",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
    "DISABLE_TELEMETRY",
    "DISABLE_ERROR_REPORTING",
)


@cache
def loopback_only():
    """A prefix that takes a command off the network, where the system allows it."""
    unshare, ip = shutil.which("unshare"), shutil.which("ip")
    prefix = [unshare, "-rn", "sh", "-c", f'{ip} link set lo up && exec "$@"', "sh"]
    return prefix if unshare and ip and subprocess.run([*prefix, "true"], capture_output=True).returncode == 0 else []


def texts_in(value):
    if isinstance(value, dict | list):
        return "\n".join(map(texts_in, value.values() if isinstance(value, dict) else value))
    return str(value)


def converse(repo, prompt, turns=(), cwd=".", path=None):
    """The text of each request that the model received."""
    log = repo.home / "requests.json"
    stand_in = [sys.executable, str(Path(__file__).with_name("model_stand_in.py")), json.dumps(turns), str(log)]
    env = repo.env | dict.fromkeys(OFFLINE, "1") | {"ANTHROPIC_API_KEY": "dummy", "TMPDIR": str(repo.home)}
    done = subprocess.run(
        [*loopback_only(), *stand_in, CLAUDE, "-p", prompt, "--permission-mode", "acceptEdits"],
        cwd=repo.root / cwd,
        env=env | {"PATH": path or env["PATH"]},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, done.stdout.strip()) == (0, "done"), done.stderr
    return [texts_in(messages) for messages in json.loads(log.read_text("utf-8"))]


@pytest.mark.parametrize("cwd", [".", "tests"])
def test_the_code_that_answers_is_in_the_first_request(shop, cwd):
    shop.run("init")
    (request,) = converse(shop, QUESTION, cwd=cwd, path=os.defpath)
    assert ANSWER in request
    assert "shop/cart.py:10-14" in request
    assert MAP in request
    assert "Find code and its callers in one step" in request


def test_an_edit_brings_its_dependents_and_every_hook_has_run(shop):
    shop.run("init", "--shared")
    file = str(shop.root / "shop/tax.py")
    edit = {"file_path": file, "old_string": "vat_rate(country)", "new_string": "vat_rate(country, day)"}
    *_, last = converse(
        shop, "go on", [{"name": "Read", "input": {"file_path": file}}, {"name": "Edit", "input": edit}]
    )
    assert "is now `def vat_rate(country, day)`. Check its uses:\n  shop/cart.py:14 Cart.total" in last
    runs = shop.json("status")["claude"]["last_runs"]
    assert {event: run["error"] for event, run in runs.items()} == dict.fromkeys(
        ["session-start", "prompt", "post-tool", "stop"], ""
    )


def test_settings_saved_on_windows_still_load(shop):
    shop.write({".claude/settings.local.json": b'\xef\xbb\xbf{\r\n  "env": {}\r\n}\r\n'}).run("init")
    assert ANSWER in converse(shop, QUESTION)[0]


def test_personal_and_shared_hooks_together_send_once(shop):
    shop.run("init", "--shared")
    shop.run("init")
    (request,) = converse(shop, QUESTION)
    assert (request.count(ANSWER), request.count(MAP), request.count("graphkeep found")) == (1, 1, 1)


def test_a_teammate_without_graphkeep_notices_nothing(shop):
    shop.run("init", "--shared")
    (request,) = converse(shop, QUESTION, path=os.defpath)
    assert QUESTION in request
    assert ANSWER not in request
    assert "not found" not in request
