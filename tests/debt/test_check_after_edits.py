"""A `check` that follows edits finds what a first one does."""

import shutil

import pytest
from debt_helpers import APP, SUMMARISE, copy_named, unused

import graphkeep

START = APP | {
    "run.py": APP["run.py"] + '\n        render("page.html")\n',
    "requirements.txt": "rich\n",
    "storage/disk.py": "import rich\n\n" + APP["storage/disk.py"],
    "templates/page.html": '{% include "row.html" %}\n',
    "templates/row.html": "<p>Row</p>\n",
}
RING = "from reports.refunds import TITLE\n\nprint(TITLE)\n\n\ndef load_rows():\n    return []\n"
# Each edit with a finding that it brings, most often in another file.
EDITS = [
    ({"storage/disk.py": APP["storage/disk.py"]}, "unused-dependency requirements.txt::rich"),
    ({"templates/page.html": "<p>Page</p>\n"}, "unreachable-file templates/row.html"),
    ({"reports/refunds.py": 'TITLE = "Refunds"\n' + copy_named("claims")}, "duplicate-code reports/"),
    ({"reports/sales.py": SUMMARISE + unused("forgotten")}, "unused-export reports/sales.py::forgotten"),
    (
        {"storage/disk.py": RING, "reports/refunds.py": "from storage.disk import load_rows\nTITLE = load_rows()\n"},
        "import-cycle",
    ),
    ({"debug_rows.py": 'if __name__ == "__main__":\n    print(1)\n'}, "unreachable-file debug_rows.py"),
    (START | {"README.md": "Run debug_rows.py to see the rows.\n"}, None),
]


@pytest.mark.slow
def test_a_check_after_each_edit_equals_a_first_one(in_process, without_workers, tmp_path):
    root = in_process.write(START).root
    assert graphkeep.open(root).check().findings == ()
    for step, (files, expected) in enumerate(EDITS):
        in_process.write(files)
        fresh = shutil.copytree(root, tmp_path / f"fresh-{step}", ignore=shutil.ignore_patterns(".graphkeep"))
        findings = graphkeep.open(root).check().findings
        assert findings == graphkeep.open(fresh).check().findings
        named = "\n".join(f"{finding.rule} {finding.subject}" for finding in findings)
        assert expected in named if expected else not named
