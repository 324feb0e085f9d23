"""Running an agent's real CLI with a scratch home, a dummy key and a scripted model on loopback."""

import json
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

PROGRAMS = os.environ.get("GRAPHKEEP_TEST_AGENTS", "")
needs_agents = [
    pytest.mark.real_agent,
    pytest.mark.skipif(not PROGRAMS, reason="`make test-agents` installs the agents' CLIs and runs these"),
]


def program(name):
    return os.path.join(PROGRAMS, name)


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


def against_stand_in(repo, command, turns=(), env=None, cwd="."):
    """The finished process, and the text of each request that the model received."""
    log = repo.home / "requests.json"
    stand_in = [sys.executable, str(Path(__file__).with_name("model_stand_in.py")), json.dumps(turns), str(log)]
    done = subprocess.run(
        [*loopback_only(), *stand_in, *command],
        cwd=repo.root / cwd,
        env=repo.env | {"TMPDIR": str(repo.home)} | (env or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=180,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done, [texts_in(messages) for messages in json.loads(log.read_text("utf-8"))]
