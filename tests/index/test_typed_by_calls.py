"""What a parameter learns from its callers stays fresh, and an edit to a caller relinks little."""

import random
import shutil

import pytest
from case_files import CASES, read_case
from conftest import Repo
from test_refresh import mutate

pytestmark = pytest.mark.slow

TYPED_BY_CALLS = ("parameters-from-calls", "callables-in-values", "special-methods")
STEPS = 8
EDITS_PER_STEP = 3

CHAIN = {
    "models.py": "class A:\n    def go(self): ...\nclass B:\n    def go(self): ...\n",
    "last.py": "def finish(thing):\n    thing.go()\n",
    "middle.py": "from last import finish\ndef forward(thing):\n    finish(thing)\n",
    "first.py": "from middle import forward\nfrom models import A, B\ndef start():\n    forward(A())\n",
}


def targets(repo, source):
    edges = repo.json("export")["edges"]
    return [edge["target"] for edge in edges if edge["source"] == source and edge["confidence"] != "guess"]


def test_a_new_argument_relinks_the_files_on_its_way_and_no_others(repo):
    repo.write(CHAIN).run("build")
    assert targets(repo, "last.py::finish") == ["models.py::A.go"]
    repo.replace("first.py", "    forward(A())", "    print('starting')\n    forward(A())")
    assert repo.json("build")["linked"] == 1
    repo.replace("first.py", "forward(A())", "forward(B())")
    assert repo.json("build")["linked"] == 3
    assert targets(repo, "last.py::finish") == ["models.py::B.go"]


def test_a_new_test_relinks_no_production_code(repo):
    repo.write(CHAIN).run("build")
    repo.write({"test_last.py": "from last import finish\nfrom models import B\ndef test_it():\n    finish(B())\n"})
    assert repo.json("build")["linked"] == 1


def test_a_rename_does_not_rest_on_the_known_callers_alone(repo):
    repo.write(CHAIN)
    planned = repo.json("rename", "A.go", "leave")
    assert "thing.leave()" not in planned["diff"]
    assert [(left["path"], left["line"]) for left in planned["left"] if left["blocks"]] == [("last.py", 2)]


@pytest.mark.parametrize("seed", range(2))
def test_refresh_equals_rebuild(folder, tmp_path, seed):
    chance = random.Random(seed)
    cases = [case for case in CASES if case.stem.endswith(TYPED_BY_CALLS)]
    originals = {f"{case.stem}/{name}": text for case in cases for name, text in read_case(case)[1].items()}
    folder.write(originals).run("build")
    for step in range(STEPS):
        for _ in range(EDITS_PER_STEP):
            mutate(folder, originals, chance)
        copy = shutil.copytree(folder.root, tmp_path / f"copy{step}", ignore=shutil.ignore_patterns(".graphkeep"))
        assert folder.json("export") == Repo(copy, folder.home).json("export"), f"step {step}"
