"""What docs/python.md promises: its examples, its table, and the types."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import graphkeep

MANUAL = Path(__file__).parents[2] / "docs/python.md"
SCRIPT = """
    from pathlib import Path

    import graphkeep

    repository: graphkeep.Repository = graphkeep.open(Path("."))
    lines: list[int] = [site.line for site in repository.callers("total", limit=3).callers]
    text: str = graphkeep.as_text(repository.check(fail_on="warn"))
    added: str = repository.history().sessions[0].findings.added[0].rule
    files: int = repository.map().parts[0].files
    repository.callers("total").callers[0].lin  # attr-defined
    repository.routes().routes[0].callers[0].name  # attr-defined
    repository.status(last=True).symbols  # attr-defined
    repository.export().edges[0].line = 1  # misc
    repository.check(fail_on="high")  # arg-type
    graphkeep.opened  # attr-defined
"""


def test_the_examples_give_what_they_show(shop, in_process, monkeypatch):
    monkeypatch.chdir(shop.root)
    outcome = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


def test_the_table_has_each_method_with_its_parameters():
    rows = {row[1]: row[0] for row in re.finditer(r"(?m)^\| `(\w+)\(.*", MANUAL.read_text("utf-8"))}
    methods = dict(inspect.getmembers(graphkeep.Repository, inspect.isfunction))
    assert set(rows) == {name for name in methods if not name.startswith("_")}
    for name, row in rows.items():
        assert set(inspect.signature(methods[name]).parameters) - set(re.findall(r"\w+", row)) == {"self"}, name


@pytest.mark.slow
def test_a_type_checker_knows_the_results_all_the_way_down(folder):
    folder.write({"script.py": SCRIPT})
    command = [sys.executable, "-m", "mypy", "--strict", "script.py"]
    said = subprocess.run(command, cwd=folder.root, capture_output=True, text=True).stdout
    lines = enumerate(folder.read("script.py").splitlines(), 1)
    expected = [(str(number), line.partition("# ")[2]) for number, line in lines if "# " in line]
    assert re.findall(r"(?m)^script.py:(\d+): error: .*\[([\w-]+)\]$", said) == expected, said
