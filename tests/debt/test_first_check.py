"""A first `check` of a repository with much old debt."""

import pytest

import graphkeep

pytestmark = pytest.mark.slow


def leftover(name, lines):
    return f"\n\ndef {name}():\n" + "".join(f"    print({name!r}, {line})\n" for line in range(lines - 1))


@pytest.fixture
def old(in_process):
    small = "".join(leftover(f"small_{number}", 2) for number in range(30))
    files = {
        "main.py": "from shop import busy, quiet\n\nprint(busy.VERSION, quiet.VERSION)\n",
        "shop/__init__.py": "",
        "shop/quiet.py": "VERSION = 1\n" + small + leftover("large", 9) + leftover("huge", 60),
    }
    in_process.write(files)
    for version in range(3):
        in_process.write({"shop/busy.py": f"VERSION = {version}\n" + leftover("in_the_way", 6)}).commit()
    return in_process


def test_it_leads_with_counts_and_the_ten_most_worth_fixing(old):
    priorities = graphkeep.open(old.root).check().priorities
    assert [(item.finding.subject, item.lines, item.commits) for item in priorities[:3]] == [
        ("shop/quiet.py::huge", 60, 1),
        ("shop/busy.py::in_the_way", 6, 3),
        ("shop/quiet.py::large", 9, 1),
    ]
    short = old.out("check")
    assert short.startswith("33 findings:\n  33 warn  unused-export\n")
    assert short.count("warn unused-export:") == 10
    assert "in_the_way. [6 lines, changed in 3 commits]" in short
    assert "--all lists the other 23" in short
    assert old.out("check", "--all").count("warn unused-export:") == 33
    assert old.out("check", "--fail-on", "warn", status=1).count("warn unused-export:") == 33
