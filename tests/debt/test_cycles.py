"""Rings of files, tangles of packages, and which change is blamed for them."""

import random
from itertools import permutations

import pytest
from debt_helpers import Agent, append

from graphkeep.debt.analysis.cycles.graphs import feedback_edges, on_cycles, shortest_cycle, successors_of
from graphkeep.debt.board import board
from graphkeep.workspace.workspace import open_workspace

ONLY_CYCLES = "rules: {unreachable-file: off, unused-export: off, duplicate-symbol: off}\n"


def cycles(repo, *arguments):
    return [f for f in repo.json("check", *arguments)["findings"] if f["rule"] == "import-cycle"]


def told(repo, *arguments):
    return [f"{f['path']}:{f['line']} {f['severity']}" for f in cycles(repo, *arguments)]


def module(name, *imported):
    """A script that uses one name of each of these paths, and offers its own."""
    names = [path.rpartition("/")[2] for path in imported]
    lines = [f'import {{ {taken} }} from "{path}";' for taken, path in zip(names, imported, strict=True)]
    return "\n".join([*lines, f"export const {name} = () => [{', '.join(names)}];\n"])


def test_the_cuts_undo_every_cycle_and_are_nearly_always_the_lightest():
    heavier = 0
    for seed in range(200):
        chance = random.Random(seed)
        nodes = "abcde"[: chance.randint(2, 5)]
        weights = {edge: chance.randint(1, 9) for edge in permutations(nodes, 2) if chance.random() < 0.45}
        cuts = feedback_edges(weights)
        assert feedback_edges(dict(reversed(weights.items()))) == cuts, seed
        left = weights.keys() - cuts
        assert not on_cycles(left), seed
        for cut in cuts:
            ring = shortest_cycle(successors_of(left), cut)
            assert on_cycles(ring) == set(ring) <= left | {cut}, seed
        backwards = (sum(w for (a, b), w in weights.items() if o.index(a) > o.index(b)) for o in permutations(nodes))
        heavier += sum(map(weights.get, cuts)) > min(backwards)
    assert heavier <= 6


def test_the_cuts_of_hundreds_of_packages_are_the_few_imports_that_point_up():
    chance, names = random.Random(0), [f"p{number}" for number in range(400)]
    chance.shuffle(names)
    downwards = {(names[a], names[b]): 3 for a in range(400) for b in range(a + 1, min(a + 12, 400))}
    upwards = {(names[a + 40], names[a]): 1 for a in range(0, 360, 30)}
    assert set(feedback_edges(downwards | upwards)) == upwards.keys()
    assert feedback_edges({(f"p{n}", f"p{(n + 1) % 300}"): 1 + (n != 77) for n in range(300)}) == [("p77", "p78")]


@pytest.mark.slow
def test_a_ring_is_printed_as_its_chain_and_placed_at_the_way_back(repo):
    pages = [f"page{number}" for number in range(8)]
    repo.write({"package.json": '{"private": true, "scripts": {"start": "tsx src/main.ts"}}'})
    repo.write({"src/main.ts": module("main", "./app"), "src/app.ts": module("app", *(f"./pages/{p}" for p in pages))})
    repo.write({f"src/pages/{page}.ts": module(page, "../main") for page in pages})
    repo.write({"ui/index.ts": 'export * from "./card";\nexport * from "./icon";', "ui/icon.ts": module("icon")})
    repo.write({"ui/card.ts": 'import { icon } from ".";\nexport const card = () => icon();'})
    assert [(f["path"], f["message"], f["advice"].partition(". ")[0]) for f in cycles(repo)] == [
        (
            "src/pages/page0.ts",
            "Files load each other in a ring: src/pages/page0.ts → src/main.ts → src/app.ts → src/pages/page0.ts.",
            "Remove the import of main from src/main.ts in src/pages/page0.ts, and 7 more imports of src/main.ts",
        ),
        (
            "ui/card.ts",
            "Files load each other in a ring: ui/card.ts → ui/index.ts → ui/card.ts.",
            "Remove the import of icon from ui/index.ts in ui/card.ts",
        ),
    ]


@pytest.mark.slow
def test_a_new_ring_is_blamed_on_the_added_import_and_an_old_one_may_grow(repo):
    pages = {f"pages/{name}.ts": module(name, "../main") for name in ("one", "two", "three")}
    app = ["./pages/one", "./pages/two", "./pages/three"]
    repo.write({"main.ts": module("main", *app), **pages, "tax.ts": module("tax", "./rate")})
    repo.write({"rate.ts": module("rate"), "cart.ts": module("cart", "./rate"), "shop.ts": module("shop", "./cart")})
    repo.commit()
    repo.write({"main.ts": module("main", *app, "./pages/four"), "pages/four.ts": module("four", "../main")})
    repo.write(
        {"pages/one.ts": module("one", "../main", "./two", "./part"), "pages/part.ts": module("part", "../main")}
    )
    assert told(repo, "--since", "HEAD") == []
    # The import that is best to cut is an old one, since `rate` has another user.
    repo.write({"rate.ts": "// Rates.\n" + module("rate", "./shop")})
    repo.write({"pages/two.ts": module("two", "../main", "./row"), "pages/row.ts": module("row", "./two")})
    assert sorted(told(repo, "--since", "HEAD")) == ["pages/row.ts:1 error", "rate.ts:2 error"]
    assert ": rate.ts → shop.ts → cart.ts → rate.ts." in repo.out("check", "--since", "HEAD")
    assert "rate.ts:2 error" not in told(repo)


TANGLE = {
    "web/views.py": "import orders.cart\nimport stock.levels",
    "web/forms.py": "import orders.cart",
    "web/urls.py": "",
    "orders/cart.py": "import stock.levels",
    "orders/refunds.py": "import stock.levels",
    "stock/levels.py": "",
    "stock/alerts.py": "import web.urls",
    "mail/send.py": "",
    "mail/digest.py": "",
}


@pytest.mark.slow
def test_a_tangle_is_one_finding_that_the_config_can_raise(repo):
    repo.write(TANGLE)
    (finding,) = cycles(repo)
    assert (finding["severity"], finding["path"], finding["subject"]) == ("info", "stock/alerts.py", "stock")
    assert finding["message"].startswith("3 packages depend on each other: stock/alerts.py imports web/urls.py, web/")
    assert finding["advice"].startswith("Remove 1 of the 6 imports between them (stock/alerts.py imports web/urls.py).")
    repo.write({"one.py": "import two", "two.py": "import one"})
    for setting, severities in [
        ("{advisory: 0}", ["error", "error"]),
        ("warn", ["warn", "warn"]),
        ("{severity: warn, advisory: 1}", ["warn", "info"]),
    ]:
        repo.write({".graphkeep.yml": f"rules: {{import-cycle: {setting}}}"})
        assert [finding["severity"] for finding in cycles(repo)] == severities


@pytest.mark.slow
def test_a_raised_tangle_blocks_only_a_new_member_or_a_new_way_back(repo):
    repo.write({**TANGLE, ".graphkeep.yml": "rules: {import-cycle: error}"}).commit()
    repo.write({"orders/new.py": "import stock.levels", "stock/news.py": "import web.urls\nimport mail.send"})
    assert told(repo, "--since", "HEAD") == []
    repo.commit()
    repo.write({"stock/audit.py": "import os\nimport orders.refunds"})
    assert told(repo, "--since", "HEAD") == ["stock/audit.py:2 error"]
    repo.commit()
    repo.write({"mail/digest.py": "import web.urls"})
    assert told(repo, "--since", "HEAD") == ["mail/digest.py:1 error"]


@pytest.mark.slow
def test_a_package_and_its_part_are_no_tangle_and_a_mark_takes_an_import_out(repo):
    repo.write({"a/__init__.py": "from a.b import x", "a/base.py": "", "a/b/x.py": "from a import base"})
    repo.write({"c/top.py": "from c.d import y", "c/d/y.py": "from c import top"})
    repo.write({"e/one.py": "import f.two", "f/two.py": "# graphkeep:ignore import-cycle\nimport e.one"})
    assert told(repo) == ["c/d/y.py:1 error"]


@pytest.mark.slow
def test_the_gate_names_the_agents_import_and_lets_a_tangle_pass(repo):
    repo.write({"cart.ts": module("cart", "./rate"), "rate.ts": module("rate"), "shop.ts": module("shop", "./cart")})
    repo.write({**TANGLE, "stock/alerts.py": "", ".graphkeep.yml": ONLY_CYCLES}).commit()
    agent = Agent(repo).begin()
    append(repo, "stock/alerts.py", "import web.urls\n")
    assert agent.finish() == {}
    agent.prompt()
    repo.write({"rate.ts": "// Rates.\n" + module("rate", "./shop")})
    assert "rate.ts:2: error import-cycle: Files load each other in a ring: rate.ts → shop" in agent.finish()["reason"]


@pytest.mark.slow
def test_two_parts_of_a_program_that_come_to_load_each_other_are_new_even_inside_its_old_ring(repo):
    repo.write({"package.json": '{"private": true, "scripts": {"start": "tsx main.ts"}}'})
    repo.write({"main.ts": module("main", "./page"), "page.ts": module("page", "./row")})
    repo.write({"row.ts": module("row", "./main")}).commit()
    repo.write({"tool.ts": module("tool", "./main")})
    assert told(repo, "--since", "HEAD") == []
    (repo.root / "tool.ts").unlink()
    repo.write({"row.ts": module("row", "./main", "./page")})
    assert told(repo, "--since", "HEAD") == ["row.ts:2 error"]


def test_the_page_gets_a_rings_imports_and_those_that_close_a_tangle(repo):
    repo.write({**TANGLE, "one.py": "import two", "two.py": "import one", ".graphkeep.yml": ONLY_CYCLES})
    ring, tangle = board(open_workspace(repo.root), None).findings
    assert (sorted(ring.ring), ring.tangle) == (["one.py", "two.py"], [])
    assert sorted(ring.hops) == [[("one.py", "two.py")], [("two.py", "one.py")]]
    assert (tangle.ring, tangle.tangle) == ([], ["orders", "stock", "web"])
    assert tangle.hops == [[("stock/alerts.py", "web/urls.py")], [("web/views.py", "stock/levels.py")]]
