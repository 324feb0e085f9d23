"""What users stored with a release opens whole in this one."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from case_files import read_case
from debt_helpers import found
from releases import RELEASES, STATE, move_state


def row_counts(file):
    with closing(sqlite3.connect(file)) as db:
        tables = db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        return {name: db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for (name,) in tables}


@pytest.mark.slow
@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def test_history_flow_notes_summaries_and_settings_are_all_there(repo, release):
    repo.write(read_case(release / "project.txt")[1]).commit()
    (repo.root / STATE).parent.mkdir()
    move_state(shutil.copy(release / "state.db", repo.root / STATE), repo.root)
    before = row_counts(repo.root / STATE)

    assert "load_rows: Zeilen für später – not cached." in repo.out("show", "load_rows")
    assert "Summaries: 5, 0 stale. Notes: 1, 0 orphaned." in repo.out("status")
    assert "unused-export" in repo.out("history", "--format", "json")
    assert all(text in repo.out("flow", "status") for text in ("add refunds", "Is this the right plan?", "42"))
    assert {("layer-violation", "reports/sales.py"), ("long-function", "reports/sales.py::summarise")} < {*found(repo)}
    after = row_counts(repo.root / STATE)
    # Only the text of code stays there.
    del before["contents"]
    assert {table: count for table, count in before.items() if after.get(table, 0) < count} == {}
