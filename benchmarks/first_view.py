"""Time the page's first view of Django, from opening its address to the drawn picture. Needs git and Chromium."""

import argparse
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright
from speed import GRAPHKEEP, ROUNDS, checkout, fetch_django

DRAWN = """() => new Promise((done) => {
    const look = () => document.querySelector('.card[data-id="django/db/"]') && document.querySelector('.arrow')
        ? requestAnimationFrame(() => done(performance.now()))
        : requestAnimationFrame(look);
    look();
})"""
SETTLING_SECONDS = 2


def first_view(root: Path) -> float:
    """With a new server and a new browser, so that neither has anything in memory."""
    command = [GRAPHKEEP, "watch", "--port", "0"]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as watch, sync_playwright() as driver:
        try:
            url = watch.stdout.readline().split()[-1]
            next(line for line in watch.stdout if "Watching" in line)
            page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            time.sleep(SETTLING_SECONDS)
            page.goto(url, wait_until="commit")
            return page.evaluate(DRAWN) / 1000
        finally:
            watch.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, default=Path(".tools/benchmarks"), help="where downloads are kept")
    parser.add_argument("--root", type=Path, help="a checkout of Django to use, in place of a download")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        options.cache.mkdir(parents=True, exist_ok=True)
        root = options.root or checkout(fetch_django(options.cache.resolve()), Path(scratch, "django"))
        seconds = [first_view(root) for _ in range(ROUNDS)]
    print(f"First view: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s, of {ROUNDS} runs.")


if __name__ == "__main__":
    main()
