"""The picking and judging of benchmarks/context, on a history whose figures can be worked out by hand."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from context.clones import check_out, find_clones, git, make_work_tree
from context.imports import LineKind, line_kinds
from context.judging import Mark, figures, judge
from context.pick import pick
from context.tasks import read_task

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"
TAX = """
    from money import round_to_cents


    REDUCED_GOODS = ("books", "bread")
    LUXURY_GOODS = ("yachts", "furs")


    def vat_rate(country):
        if country is None:
            return 0
        return 0.2 if country == "FR" else 0.19


    def is_exempt(country):
        if country is None:
            return False
        return country in ("MC", "AD")
"""
MESSAGE = "Take `vat_rate` from the table (#12)\n\nSee https://example.invalid/a\nSigned-off-by: test\n\nMore words."


def commit(repo, message, files):
    repo.write(files).git("add", "--all")
    repo.git("commit", "--quiet", "--message", message)
    return repo.git("rev-parse", "HEAD").strip()


@pytest.fixture
def change(repo):
    """It edits an import and a function of tax.py, a line of cart.py, and a test."""
    files = {"tax.py": TAX, "cart.py": "LARGEST_BASKET = 10\n", "tests/test_tax.py": "EXPECTED_RATE = 0.2\n"}
    commit(repo, "Start the shop with its taxes", files)
    repo.replace("tax.py", "round_to_cents", "RATES, round_to_cents")
    repo.replace("tax.py", '0.2 if country == "FR" else 0.19', "RATES[country]")
    return commit(repo, MESSAGE, {"cart.py": "LARGEST_BASKET = 20\n", "tests/test_tax.py": "", "new.py": "A = 1\n"})


def test_a_place_is_shown_by_its_path_and_a_line_that_only_it_has(repo, change):
    task = read_task(repo.root, change)
    assert (task.prompt, task.files) == ("Take `vat_rate` from the table See", ["cart.py", "tax.py"])
    code = 'return 0.2 if country == "FR" else 0.19'
    assert judge(task, f"tax.py\n11\t{code}") == Mark(1, 1, places=1 / 3, files=0.5, chars=49, wasted=0)
    assert judge(task, code) == Mark(0, 0, places=0, files=0, chars=39, wasted=39)
    only_import = judge(task, "tax.py from money import round_to_cents")
    assert (only_import.hit, only_import.strict_hit) == (1, 0)
    repeated, short, too_far = "if country is None:", "return 0", "def vat_rate(country):"
    assert not judge(task, f"tax.py {repeated} {short} {too_far} tests/test_tax.py EXPECTED_RATE = 0.2").hit


@pytest.mark.parametrize(
    ("added", "is_import"), [("\n", True), ("import csv\n\n", True), ("import csv\nLIMIT = 1\n", False)]
)
def test_what_is_added_between_imports_may_be_more_than_an_import(repo, added, is_import):
    first, second = "from money import Cents\n", "from tax import vat_rate\n"
    commit(repo, "Start", {"cart.py": first + second})
    [place] = read_task(repo.root, commit(repo, "Add", {"cart.py": first + added + second})).places
    assert place.is_import == is_import


def test_the_figures_are_means_with_an_interval():
    marks = [Mark(1, 0, 0.5, 1, 300, 0)] * 8 + [Mark(0, 0, 0, 0, 100, 100)] * 2
    expected = "n=10 hit=0.800 interval=0.49-0.94 strict_hit=0.000 places=0.400 files=0.800 chars=260 wasted=20"
    assert figures(marks) == expected


@pytest.mark.parametrize(
    ("imports", "look_alike"),
    [
        ("from a.b import (\n    c,\n)\nimport os", "important = load()"),
        ('import (\n\t"fmt"\n\n\tlog "a/b"\n)', "imports.Add(name)"),
        ("import A, {\n  b,\n} from 'c'\nconst { d } = require('d')", "const page = await import('./page')"),
        ("use App\\Models\\User;\n  use crate::{\n    db::{Conn},\n};", "    use SoftDeletes;"),
        ('require "json"\n  alias Shop.{\n    Cart\n  }', "  alias total sum"),
    ],
)
def test_imports_are_told_from_code(imports, look_alike):
    *kinds, last = line_kinds(f"{imports}\n{look_alike}").values()
    assert (set(kinds), last) == ({LineKind.IMPORT}, LineKind.OTHER)


def test_only_small_described_changes_to_code_are_picked(repo, change):
    many = [f"part{number}.py" for number in range(7)]
    commit(repo, "Add files and modify none of them", dict.fromkeys([*many, "go.mod"], "a line that is long enough"))
    for number, (subject, paths) in enumerate(
        [
            ("Allow larger baskets now (#3)", ["cart.py"]),
            ("chore: allow larger baskets for all", ["cart.py"]),
            ("Use the newer library for money", ["go.mod"]),
            ("Change every part of the shop", many),
        ]
    ):
        commit(repo, subject, dict.fromkeys(paths, f"LARGEST_BASKET = {number}\n"))
    commit(repo, "Change a line that is too short", {"new.py": "A = 2\n"})
    last = commit(repo, "Change most parts of the shop", dict.fromkeys(many[1:], ""))
    assert (pick(repo.root), pick(repo.root, 1)) == ([change, last], [last])


def test_a_work_tree_has_no_later_history_and_leaves_the_clone_alone(repo, change, tmp_path):
    before = repo.snapshot()
    root = make_work_tree(repo.root / ".git", tmp_path / "tree")
    check_out(root, f"{change}^")
    assert git(root, "log", "--all", "--reflog", "--format=%s") == "Start the shop with its taxes\n"
    assert (root / "cart.py").read_text() == "LARGEST_BASKET = 10\n"
    assert repo.snapshot() == before


def test_a_missing_clone_comes_with_the_command_that_gets_it(tmp_path):
    with pytest.raises(SystemExit, match=r"git clone --bare https://github.com/a/shop.git .*a\+shop"):
        find_clones(["a/shop"], tmp_path)


@pytest.mark.slow
def test_the_prompt_hook_is_scored_on_a_picked_set(repo, change, tmp_path):
    def run(module, *arguments):
        command = [sys.executable, "-m", f"context.{module}", *arguments, "--clones", tmp_path]
        return subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(BENCHMARKS)}, text=True)

    chat = commit(repo, "thanks, that looks good to me", {"cart.py": "LARGEST_BASKET = 30\n"})
    repo.git("clone", "--quiet", "--bare", ".", str(tmp_path / "a+shop"))
    listed = tmp_path / "set.json"
    listed.write_text(run("pick", "a/shop"))
    assert json.loads(listed.read_text()) == {"a/shop": [change, chat]}
    total = run("score", listed, "--save", tmp_path / "texts").splitlines()[-1]
    assert total.split()[:4] == ["all", "hook", "n=2", "hit=0.500"]
    assert "else 0.19" in (tmp_path / f"texts/a+shop/{change}.hook.txt").read_text()
