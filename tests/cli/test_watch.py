import os
import shutil
import signal
import sys
from pathlib import Path

import pytest
from debt_helpers import APP, append, unused
from watcher import watching

NO_EVENTS = """
import sys, watchfiles
from graphkeep.cli import main

def refuse(*paths, **options):
    raise OSError("OS file watch limit reached")

watchfiles.watch = refuse
sys.exit(main())
"""


def watched_inodes(process):
    rows = (row for file in Path(f"/proc/{process.pid}/fdinfo").iterdir() for row in file.read_text().splitlines())
    return {int(row.split(" ino:")[1].split()[0], 16) for row in rows if row.startswith("inotify")}


@pytest.mark.slow
def test_it_catches_up_then_follows_edits_new_folders_and_a_config_that_breaks(shop):
    shop.write({".gitignore": "out/\n", ".graphkeep.yml": "exclude: [old]\n"})
    shop.write({"out/deep/a.py": "", "node_modules/b/b.js": "", "old/c.py": "", "empty/.keep": ""})
    with watching(shop) as (process, says):
        says("Read 8 files")
        says("Watching")
        folders = [".", "shop", "tests", "empty"]
        assert watched_inodes(process) == {os.stat(shop.root / folder).st_ino for folder in folders}
        assert f"already running here, as process {process.pid}" in shop.fails("watch")
        assert shop.json("status")["watched"]
        shop.write({"new/deep/a.py": "def first(): ...\n"})
        says("Read 1 file")
        shop.replace("new/deep/a.py", "first", "second")
        says("Read 1 file")
        shop.write({".graphkeep.yml": "exclud: [old]\n"})
        says("Cannot catch up: .graphkeep.yml:1:")
        shutil.rmtree(shop.root / "new")
        shop.write({".graphkeep.yml": "exclude: [old]\n"})
        says("removed 1")
        shutil.rmtree(shop.root / ".graphkeep")
        shop.replace("shop/tax.py", "0.19", "0.2")
        says("Read 8 files")
        assert "`graphkeep watch` is running" in shop.out("uninstall")
        assert shop.out("statusline") == "graphkeep: fresh\n"
    assert not shop.json("status")["watched"]


@pytest.mark.slow
def test_it_polls_where_events_cannot_be_had_and_keeps_the_cards_and_the_findings_block(repo):
    repo.write(APP | {".graphkeep.yml": "cards: true\nfindings_block: true\n", "AGENTS.md": "Ours.\n"})
    with watching(repo, [sys.executable, "-c", NO_EVENTS], signal.SIGTERM) as (_, says):
        says("watch limit reached), so it polls")
        says("Watching")
        append(repo, "reports/refunds.py", unused("forgotten"))
        says("Updated the findings block")
    assert "forgotten" in repo.read("AGENTS.md")
    assert "forgotten" in repo.read(".graphkeep/cards/reports/refunds.py.md")
    repo.run("uninstall")
    assert repo.read("AGENTS.md") == "Ours.\n"


def test_a_burst_is_answered_once_after_the_debounce(shop, monkeypatch):
    from graphkeep.index import watching as events

    clock, file = [100.0], str(shop.root / "shop/tax.py")

    def scripted(*folders, **options):
        for second in range(30):
            clock[0] = 100.0 + second
            yield {(None, file)} if second in (2, 3, 4) or second > 10 else {(None, f"{file}.png")}

    monkeypatch.setattr(events.watchfiles, "watch", scripted)
    monkeypatch.setattr(events.time, "monotonic", lambda: clock[0])
    moments = events.moments(shop.root, 2, print, poll=False)
    assert [next(moments) or clock[0] - 100 for _ in range(3)] == [0, 6, 21]


@pytest.mark.parametrize("value", ["99", "60001", "2s"])
def test_a_debounce_out_of_range_is_refused(shop, value):
    assert "from 100 to 60000" in shop.fails("watch", env={"GRAPHKEEP_WATCH_DEBOUNCE_MS": value})
