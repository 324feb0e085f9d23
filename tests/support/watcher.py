"""A running `watch`."""

import signal
import subprocess
from contextlib import contextmanager

from conftest import PROGRAM, wait_until

QUICK = {"GRAPHKEEP_WATCH_DEBOUNCE_MS": "100"}


@contextmanager
def watching(repo, command=(PROGRAM,), ending=signal.SIGINT, options=()):
    """Yields the process, and a function that waits for its next line with some words in it."""
    log, seen = repo.home / "watch.log", 0

    def says(words):
        nonlocal seen
        wait_until(lambda: words in log.read_text()[seen:] or process.poll() is not None)
        seen = log.read_text().index(words, seen) + len(words)

    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, "watch", "--no-ui", *options], cwd=repo.root, env=repo.env | QUICK, stdout=output, stderr=output
        )
    try:
        yield process, says
        process.send_signal(ending)
        assert process.wait(60) == 0
        assert log.read_text().endswith(" Stopped.\n")
        assert "http" not in log.read_text()
    finally:
        process.kill()
        process.wait()
