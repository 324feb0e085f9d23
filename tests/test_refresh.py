"""A refresh gives the graph that a build from nothing gives, and does no more than it must."""

import os
import random
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest
from case_files import CASES, read_case
from conftest import PROGRAM, Repo, wait_until

STEPS = 10
EDITS_PER_STEP = 10


def mutate(repo, originals, chance):
    """One edit of the kinds that people make, which need not leave the code valid."""
    name = chance.choice(sorted(originals))
    path = repo.root / name
    lines = path.read_text("utf-8").split("\n") if path.exists() else None
    action = chance.choice(["drop", "drop", "rename", "rename", "rename", "shift", "delete", "move", "restore"])
    if lines is None or action == "restore":
        repo.write({name: originals[name]})
    elif action == "delete":
        path.unlink()
    elif action == "move":
        path.replace(chance.choice([path.with_stem("moved"), path.parent.parent / path.name]))
    else:
        index = chance.randrange(len(lines))
        words = re.findall(r"\w+", lines[index])
        if action == "drop":
            del lines[index]
        elif action == "shift" or not words:
            lines.insert(index, "")
        else:
            lines[index] = lines[index].replace(
                chance.choice(words), chance.choice(re.findall(r"\w+", "\n".join(lines)))
            )
        path.write_text("\n".join(lines), "utf-8")


@pytest.mark.parametrize("seed", range(4))
def test_refresh_equals_rebuild(folder, tmp_path, seed):
    chance = random.Random(seed)
    originals = {f"{case.stem}/{name}": text for case in CASES[seed::4] for name, text in read_case(case)[1].items()}
    folder.write(originals).run("build")
    for step in range(STEPS):
        for _ in range(EDITS_PER_STEP):
            mutate(folder, originals, chance)
        copy = shutil.copytree(folder.root, tmp_path / f"copy{step}", ignore=shutil.ignore_patterns(".graphkeep"))
        assert folder.json("export") == Repo(copy, folder.home).json("export"), f"step {step}"


def test_an_edit_in_a_body_relinks_one_file(shop):
    shop.run("build")
    shop.replace("shop/cart.py", "net = sum", "print('adding')\n        net = sum")
    assert shop.json("build") == {"parsed": 1, "removed": 0, "linked": 1}


def test_a_new_inferred_type_reaches_files_that_never_import_the_edited_one(repo):
    repo.write(
        {
            "make.py": "class A:\n    def go(self): ...\nclass B:\n    def go(self): ...\n"
            "def make():\n    return A()\n",
            "middle.py": "from make import make\ndef get():\n    return make()\n",
            "far.py": "from middle import get\ndef run():\n    get().go()\n",
        }
    )
    assert "A.go" in repo.out("callees", "run")
    repo.replace("make.py", "return A()", "return B()")
    assert "B.go" in repo.out("callees", "run")


def test_a_changed_manifest_relinks_unchanged_files(repo):
    repo.write(
        {
            "main.ts": "import { f } from 'lib';\nf();\n",
            "one.ts": "export function f() {}",
            "two.ts": "export function f() {}",
        }
    )
    for target in ("one", "two"):
        repo.write({"tsconfig.json": f'{{"compilerOptions": {{"paths": {{"lib": ["{target}.ts"]}}}}}}'})
        assert [row["id"] for row in repo.json("callees", "main.ts")["callees"]] == [f"{target}.ts::f"]


def test_an_edit_that_keeps_size_and_mtime_is_seen(shop):
    path = shop.root / "shop/checkout.py"
    os.utime(path, (1_000_000_000, 1_000_000_000))
    shop.run("build")
    shop.run("build")
    shop.replace("shop/checkout.py", "def pay", "def buy")
    os.utime(path, (1_000_000_000, 1_000_000_000))
    assert "shop/checkout.py::buy" in shop.symbols()


def test_checkout_and_stash_are_followed(shop):
    shop.commit()
    on_main = shop.out("export")
    shop.git("checkout", "--quiet", "-b", "next")
    shop.git("mv", "shop/tax.py", "shop/levy.py")
    shop.commit()
    assert "shop/levy.py::vat_rate" in shop.symbols()
    shop.git("checkout", "--quiet", "main")
    shop.replace("shop/cart.py", "total", "amount")
    assert "shop/cart.py::Cart.amount" in shop.symbols()
    shop.git("stash")
    assert shop.out("export") == on_main


@pytest.mark.parametrize("keep", [0, 100, 5000])
def test_a_damaged_graph_is_rebuilt(shop, keep):
    expected = shop.out("export")
    store = shop.root / ".graphkeep/graph.db"
    content = store.read_bytes()
    store.write_bytes(content[:keep] + b"\xff" * (len(content) - keep))
    assert shop.out("export") == expected


def test_another_versions_graph_is_rebuilt(shop):
    expected = shop.out("export")
    with closing(sqlite3.connect(shop.root / ".graphkeep/graph.db")) as db:
        db.executescript("DROP TABLE edges; PRAGMA user_version = 7")
    assert shop.out("export") == expected


def test_a_killed_build_leaves_no_lock_and_no_half_graph(shop):
    shop.run("build")
    shop.write({f"more/m{n}.py": "".join(f"def f{i}(): f0()\n" for i in range(40)) for n in range(150)})
    build = subprocess.Popen([PROGRAM, "build"], cwd=shop.root, env=shop.env)
    wait_until(lambda: is_locked(shop))
    build.kill()
    build.wait()
    refreshed = shop.out("export")
    shop.run("build", "--rebuild")
    assert refreshed == shop.out("export")


def is_locked(repo):
    with closing(sqlite3.connect(repo.root / ".graphkeep/lock", timeout=0)) as lock:
        try:
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


def test_a_query_does_not_wait_for_another_build_and_names_the_stale_files(shop):
    shop.run("build")
    shop.replace("shop/tax.py", "def vat_rate", "\n\n\ndef vat_rate")
    with closing(sqlite3.connect(shop.root / ".graphkeep/lock")) as lock:
        lock.execute("BEGIN IMMEDIATE")
        done = shop.run("show", "vat_rate")
    assert done.stderr == "The graph is still catching up with: shop/tax.py.\n"
    # The lines on disk are no longer the ones that the graph has.
    assert done.stdout == "shop/tax.py:1-3  function vat_rate\ndef vat_rate(country)\n"


def test_queries_that_start_together_all_answer(shop):
    command = [PROGRAM, "callers", "vat_rate"]
    running = [
        subprocess.Popen(command, cwd=shop.root, env=shop.env, stdout=subprocess.PIPE, text=True) for _ in range(6)
    ]
    assert all("Cart.total" in process.communicate()[0] for process in running)
