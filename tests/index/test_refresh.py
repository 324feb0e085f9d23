"""A refresh gives the graph that a build from nothing gives, and does no more than it must."""

import json
import os
import random
import re
import shutil
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from case_files import CASES, DEBT_CASES, read_case
from conftest import PROGRAM, Repo
from document_samples import SAMPLES

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import WRITTEN
from graphkeep.link.usage.model import decode_usage
from graphkeep.store import database
from graphkeep.store.whole_graph import WholeGraph

STEPS = 6
FILES_PER_EDIT = 6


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


def reconfigure(repo, originals, chance):
    """Change which files count, by the config or by an ignore rule."""
    some = [chance.choice(sorted(originals)) for _ in range(3)]
    kept = sorted({name.partition("/")[0] for name in originals} - {some[0].partition("/")[0]})
    settings = [
        {".graphkeep.yml": f"exclude: {json.dumps(some)}"},
        {".graphkeep.yml": f"scope: {json.dumps(kept)}"},
        {".gitignore": "\n".join(some)},
        {f"{some[0].rpartition('/')[0]}/.gitignore": "*"},
        {".graphkeep.yml": "", ".gitignore": ""},
    ]
    repo.write(chance.choice(settings))


def unexported_rows(repo):
    """What the graph holds for the debt rules, and of files' kinds, writes and possible uses of fields."""
    with closing(WholeGraph(database.open_built(repo.root / ".graphkeep"), repo.root)) as graph:
        usage = {path: decode_usage(row) for path, row in graph.encoded_usage().items()}
        assert any(row.symbols for row in usage.values())
        files = {file.path: (file[2:], graph.stored_text(file)) for file in graph.files.values()}
        sites = {path: graph.unresolved_in(path, 1, 10_000) for path in files}
        edges = graph.all_edges()
        assert any(edge.receiver == WRITTEN for edge in edges)
        assert {SymbolKind.FIELD, SymbolKind.KEY} <= {symbol.kind for symbol in graph.all_symbols()}
        return usage, graph.encoded_scans(), files, sites, edges


@pytest.mark.parametrize(("seed", "shares"), [(5, 32), *(pytest.param(n, 4, marks=pytest.mark.slow) for n in range(4))])
def test_refresh_equals_rebuild(folder, tmp_path, seed, shares):
    chance = random.Random(seed)
    originals = {
        f"{case.stem}/{name}": text
        for case in (CASES + DEBT_CASES)[seed::shares]
        for name, text in read_case(case)[1].items()
    }
    originals |= {f"documents/{name}": text for name, (text, _) in SAMPLES.items()}
    if seed % 2:
        folder.git("init", "--quiet")
    folder.write(originals).run("build")
    for step in range(STEPS):
        for _ in range(len(originals) // FILES_PER_EDIT):
            mutate(folder, originals, chance)
        if step % 2:
            reconfigure(folder, originals, chance)
        copy = shutil.copytree(folder.root, tmp_path / f"copy{step}", ignore=shutil.ignore_patterns(".graphkeep"))
        rebuilt = Repo(copy, folder.home)
        assert folder.json("export") == rebuilt.json("export"), f"step {step}"
        assert unexported_rows(folder) == unexported_rows(rebuilt), f"step {step}"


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


def test_a_new_method_of_an_ancestor_relinks_only_the_heirs_that_override_it(repo):
    repo.write(
        {
            "top.py": "class Top:\n    def start(self): ...\n",
            "middle.py": "from top import Top\nclass Middle(Top): ...\n",
            "one.py": "from middle import Middle\nclass One(Middle):\n    def stop(self): ...\n",
            "two.py": "from middle import Middle\nclass Two(Middle):\n    def pause(self): ...\n",
        }
    ).run("build")
    repo.replace("top.py", "def start", "def begin")
    assert repo.json("build")["linked"] == 1
    repo.replace("top.py", "def begin", "def stop")
    assert repo.json("build")["linked"] == 3
    overrides = [(e["source"], e["target"]) for e in repo.json("export")["edges"] if e["kind"] == "overrides"]
    assert overrides == [("one.py::One.stop", "top.py::Top.stop")]


@pytest.mark.slow
def test_a_new_fixture_relinks_only_the_tests_that_ask_for_it(repo):
    fixture = "@pytest.fixture\ndef {}(): ...\n"
    repo.write(
        {
            "conftest.py": "import pytest\n" + fixture.format("cart"),
            "test_cart.py": "def test_cart(cart): ...\n",
            "test_till.py": "def test_till(till): ...\n",
        }
    ).run("build")
    repo.replace("conftest.py", "import pytest\n", "import pytest\n" + fixture.format("till"))
    assert repo.json("build")["linked"] == 2
    assert "test_till" in repo.out("callers", "conftest.py::till")


@pytest.mark.slow
def test_moved_routes_and_changed_requests_keep_the_callers_of_other_files(repo):
    route = "@app.get('/{0}')\ndef {0}(): ...\n"
    request = "import requests\ndef fetch():\n    requests.get('http://localhost/{}')\n"
    app = "from flask import Flask\napp = Flask(__name__)\n" + route.format("carts") + route.format("tills")
    repo.write({"app.py": app, "one.py": request.format("carts"), "two.py": request.format("tills")}).run("build")

    def requests():
        edges = repo.json("export")["edges"]
        return {(e["source"], e["target"], e["line"]) for e in edges if e["source"].endswith("fetch")}

    repo.write({"app.py": "# moved\n" + app, "one.py": "# moved\n" + request.format("tills")})
    assert requests() == {("one.py::fetch", "app.py::tills", 4), ("two.py::fetch", "app.py::tills", 3)}
    repo.replace("app.py", "'/tills'", "'/desks'")
    assert requests() == set()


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


@pytest.mark.slow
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
@pytest.mark.slow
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


def ring(size, name):
    """Each file's types rest on the file before it, and there are enough files to be linked in several processes."""
    return {
        f"ring/m{n}.py": f"from ring.m{(n - 1) % size} import make as before\n"
        f"class C:\n    def {name}(self): ...\ndef make(): return C()\ndef use(): before().{name}()\n"
        for n in range(size)
    }


@pytest.mark.slow
def test_a_build_in_several_processes_records_what_a_refresh_needs(repo):
    repo.write(ring(450, "go")).run("build")
    assert len([e for e in repo.json("export")["edges"] if e["target"].endswith("C.go")]) == 450
    for number in (31, 63, 449):
        repo.replace(f"ring/m{number}.py", "return C()", "return None")
    assert repo.json("build")["linked"] == 6
    refreshed = repo.out("export")
    repo.run("build", "--rebuild")
    assert refreshed == repo.out("export")


@pytest.mark.slow
def test_kill_9_at_random_moments_leaves_no_lock_and_no_half_graph(repo):
    chance, versions = random.Random(9), [ring(450, "go"), ring(450, "run")]
    started = time.monotonic()
    repo.write(versions[1]).run("build")
    span, last = time.monotonic() - started, repo.out("export")
    expected = [last.replace("run", "go"), last]
    for attempt in range(4):
        repo.write(versions[attempt % 2])
        for command in chance.sample([["build"], ["build", "--rebuild"]], 2)[: 1 + attempt // 2]:
            with subprocess.Popen([PROGRAM, *command], cwd=repo.root, env=repo.env, stdout=subprocess.DEVNULL) as build:
                time.sleep(chance.uniform(0.2, 1) * span)
                build.kill()
        assert repo.out("export") == expected[attempt % 2]


@pytest.mark.slow
def test_eight_processes_get_whole_answers_while_files_change(shop):
    def version(number):
        return f"from shop.tax import vat_rate\ndef a{number}(): vat_rate(1)\ndef b{number}(): vat_rate(2)\n"

    def write(number):
        shop.write({"next.txt": version(number)})
        os.replace(shop.root / "next.txt", shop.root / "busy.py")
        written.append(number)

    def ask():
        for _ in range(3):
            least = written[-1]
            answer = shop.json("callers", "vat_rate")
            one, other = (row["id"].removeprefix("busy.py::") for row in answer["callers"] if row["path"] == "busy.py")
            assert one[1:] == other[1:]
            assert int(one[1:]) >= least or "busy.py" in answer["stale"]

    written = []
    write(0)
    with ThreadPoolExecutor(8) as pool:
        askers = [pool.submit(ask) for _ in range(8)]
        while not all(asker.done() for asker in askers):
            write(len(written))
            time.sleep(0.3)
    for asker in askers:
        asker.result()
    assert f"a{written[-1]} " in shop.out("callers", "vat_rate")


@pytest.mark.slow
def test_a_query_does_not_wait_for_another_build_and_names_the_stale_files(shop):
    shop.run("build")
    shop.replace("shop/tax.py", "def vat_rate", "\n\n\ndef vat_rate")
    with closing(sqlite3.connect(shop.root / ".graphkeep/lock")) as lock:
        lock.execute("BEGIN IMMEDIATE")
        done = shop.run("show", "vat_rate")
    assert done.stderr == "The graph is still catching up with: shop/tax.py.\n"
    # The lines on disk are no longer the ones that the graph has.
    assert done.stdout == "shop/tax.py:1-3  function vat_rate\ndef vat_rate(country)\n"
