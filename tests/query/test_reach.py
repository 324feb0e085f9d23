"""`path`, `impact`, `map`, `grep` and the formats of `export`."""

import xml.etree.ElementTree as ElementTree

import pytest

STORES = {
    "store.py": """
        class Store:
            def save(self): ...
        class Disk(Store):
            def save(self):
                flush()
        class Memory(Store):
            def save(self):
                super().save()
        def flush(): ...
    """,
    "app.py": """
        from store import Store
        class Job:
            def __init__(self, store: Store):
                store.save()
        def main(store):
            Job(store)
    """,
}


def steps(repo, *ends):
    return [(step["id"], step["target"]) for step in repo.json("path", *ends)["steps"]]


def test_path_runs_through_a_construction_and_an_override(repo):
    assert repo.write(STORES).out("path", "main", "flush") == (
        "main reaches flush in 3 steps:\n"
        "  app.py:6  main calls Job.__init__ (via Job)\n"
        "  app.py:4  Job.__init__ calls Disk.save (via Store.save)\n"
        "  store.py:5  Disk.save calls flush\n"
    )


def test_path_does_not_dispatch_a_call_of_super(repo):
    assert "No calls lead from" in repo.write(STORES).out("path", "Memory.save", "flush")


def test_path_tells_of_the_way_back_and_marks_a_guess(shop):
    assert "vat_rate does not reach pay, but pay reaches it" in shop.out("path", "vat_rate", "pay")
    assert "preview may call Cart.total" in shop.out("path", "preview", "vat_rate")


def test_path_prefers_sure_calls_to_a_shorter_guess(repo):
    source = "class A:\n    def end(self): ...\ndef mid(): A().end()\ndef start(x):\n    x.end()\n    mid()\n"
    assert steps(repo.write({"a.py": source}), "start", "end") == [
        ("a.py::start", "a.py::mid"),
        ("a.py::mid", "a.py::A.end"),
    ]


def test_impact_lists_dependents_by_distance_and_the_tests(shop):
    assert shop.out("impact", "vat_rate") == (
        "shop/tax.py:1-3  function vat_rate\n"
        "1 direct dependent:\n"
        "  shop/cart.py:14  Cart.total calls vat_rate\n"
        "2 at distance 2:\n"
        "  shop/checkout.py:5  pay calls Cart.total\n"
        "  shop/checkout.py:9  preview may call Cart.total\n"
        "Tests to run, 1 file:\n"
        "  tests/test_cart.py  test_total\n"
    )


def test_impact_follows_overrides_constructions_and_variables(repo):
    repo.write(STORES | {"boot.py": "from app import main\nresult = main(None)\ndef report(): return result\n"})
    distances = {row["id"]: row["distance"] for row in repo.json("impact", "flush")["dependents"]}
    assert list(distances) == [
        "store.py::Disk.save",
        "app.py::Job.__init__",
        "app.py::main",
        "boot.py::result",
        "boot.py::report",
    ]
    assert list(distances.values()) == [1, 2, 3, 4, 5]
    assert "Disk.save overrides Store.save" in repo.out("impact", "Store.save")


def test_impact_of_a_type_takes_in_methods_from_its_other_files(repo):
    files = {
        "t.go": "type T struct{}",
        "m.go": "func (T) Run() {}",
        "u.go": "func use() { make_().Run() }",
        "n.go": "func make_() (t T) { return }",
    }
    repo.write({name: f"package p\n{text}\n" for name, text in files.items()})
    assert {"id": "u.go::use", "distance": 1}.items() <= repo.json("impact", "T")["dependents"][1].items()


@pytest.mark.slow
def test_impact_of_a_diff_sees_bodies_signatures_removals_and_new_files(shop):
    shop.commit()
    assert shop.out("impact", "--diff") == "No indexed code has changed.\n"
    shop.replace("shop/tax.py", "def vat_rate", "\n\ndef levy")
    shop.replace("shop/checkout.py", "def pay(items, country)", "def pay(items)")
    shop.replace("shop/checkout.py", '"FR"', '"DE"')
    found = shop.write({"new.py": "x = 1"}).json("impact", "--diff")
    assert {symbol["name"]: symbol["how"] for symbol in found["changed"]} == {
        "vat_rate": "removed", "levy": "added", "pay": "signature", "preview": "body", "new.py": "added", "x": "added",
    }  # fmt: skip
    assert "shop/cart.py::Cart.total" in [row["id"] for row in found["dependents"]]
    assert [row["id"] for row in found["tests"]] == ["tests/test_cart.py::test_total"]


def test_impact_of_a_branch_leaves_out_what_main_gained_since(shop):
    shop.commit()
    shop.git("branch", "work")
    shop.replace("shop/checkout.py", '"FR"', '"DE"')
    shop.commit()
    shop.git("checkout", "--quiet", "work")
    shop.replace("shop/tax.py", "0.19", "0.21")
    shop.commit()
    text = shop.out("impact", "--diff", "main", "--format", "markdown")
    assert "**1 changed symbol:**\n\n- `shop/tax.py:1`  `vat_rate` (body)" in text
    assert "- `tests/test_cart.py`  `test_total`" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--diff", "nowhere"], "no commit 'nowhere'"), (["--diff=--output=x"], "no commit"), ([], "Name a symbol")],
)
def test_impact_refuses_what_it_cannot_compare(shop, arguments, message):
    shop.commit()
    assert message in shop.fails("impact", *arguments)


def test_map_shows_parts_with_hubs_and_imports_within_its_budget(shop):
    shop.write({f"web{n}/view.py": "from shop.cart import Cart\ndef show(): Cart([])\n" for n in range(30)})
    assert "web0/ (1 file) -> shop/" in shop.out("map")
    assert "Cart  shop/cart.py:4 (31 files)" in shop.out("map")
    assert 300 < len(shop.out("map", "--budget", "500")) <= 501
    assert "web0" not in shop.out("map", "shop")


def test_grep_groups_by_symbol_with_production_first(shop):
    assert shop.out("grep", "--fixed", "--ignore-case", '"fr"') == (
        "shop/checkout.py:8-9  function preview\n"
        '  9\treturn basket.total("FR")\n'
        "shop/tax.py:1-3  function vat_rate\n"
        '  3\treturn 0.2 if country == "FR" else 0.19\n'
        "tests/test_cart.py:4-5  function test_total\n"
        '  5\tassert Cart([10]).total("FR") == 12\n'
    )
    assert "--fixed" in shop.fails("grep", "total(")


def test_diagrams_keep_odd_names_as_text(shop):
    shop.write({'<a & "b">/x.py': "from shop.tax import vat_rate\nvat_rate(1)\n"})
    graph = ElementTree.fromstring(shop.out("export", "--format", "graphml"))
    nodes = {node.get("id") for node in graph.iterfind(".//{*}node")}
    edges = {(edge.get("source"), edge.get("target")) for edge in graph.iterfind(".//{*}edge")}
    assert ('<a & "b">/x.py', "shop/tax.py::vat_rate") in edges
    assert {end for edge in edges for end in edge} <= nodes
    mermaid = shop.out("export", "--format", "mermaid")
    assert 'p0["#60;a #38; #34;b#34;#62;/"]' in mermaid
    assert "p0 -->|1| p" in mermaid


def cards(folder):
    return {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*.md")}


def test_kept_cards_equal_cards_written_anew(shop):
    kept, fresh = shop.root / ".graphkeep/cards", shop.root / ".graphkeep/fresh"
    shop.write({".graphkeep.yml": "cards: true"}).run("build")
    assert "- Used by: [`Cart.total`](cart.py.md#Cart.total)" in cards(kept)["shop/tax.py.md"]
    assert "[line 10](../../../shop/cart.py#L10)" in cards(kept)["shop/cart.py.md"]
    shop.replace("shop/cart.py", "vat_rate(country)", "1")
    shop.write({"more.py": "from shop.checkout import pay\npay(1, 2)\n"})
    (shop.root / "tests/test_cart.py").unlink()
    shop.run("export", "--format", "cards", "--out", str(fresh))
    assert cards(kept) == cards(fresh)
    assert "Used by" not in cards(kept)["shop/tax.py.md"]


def test_kept_cards_leave_out_what_an_agent_may_not_read(shop):
    shop.write({".graphkeep.yml": "cards: true"}).run("build")
    shop.write({".claude/settings.json": '{"permissions": {"deny": ["Read(shop/tax.py)"]}}'}).run("build")
    assert "shop/tax.py.md" not in cards(shop.root / ".graphkeep/cards")


def test_cards_never_replace_the_users_files(shop):
    shop.write({"notes/shop/tax.py.md": "mine"})
    assert "left alone" in shop.fails("export", "--format", "cards", "--out", "notes")
    assert shop.read("notes/shop/tax.py.md") == "mine"


def test_impact_of_a_diff_finds_what_still_names_deleted_files_and_their_values(repo):
    kept = {
        "app/core.py": "from app.limits import LIMIT\n\ndef cap():\n    return LIMIT\n",
        "app/boot.py": "import app.side\n",
        "app/other.py": "def own(LIMIT, side):\n    return LIMIT\n",
        "go.mod": "module example.com/m\n",
        "pkg/user.go": "package pkg\nfunc Most() int { return Max }\n",
        "main.go": 'package main\nimport "example.com/m/pkg"\nfunc main() { println(pkg.Max) }\n',
    }
    deleted = {"app/limits.py": "LIMIT = 1\n", "app/side.py": "print()\n", "pkg/max.go": "package pkg\nconst Max = 1\n"}
    repo.write(kept | deleted).commit()
    repo.git("rm", "--quiet", *deleted)
    found = {row["id"] for row in repo.json("impact", "--diff")["dependents"]}
    assert found == {"app/boot.py", "app/core.py", "app/core.py::cap", "main.go::main", "pkg/user.go::Most"}


@pytest.mark.slow
def test_no_answer_names_denied_code_or_claims_that_it_is_not_there(repo):
    repo.write(
        {
            ".claude/settings.json": '{"permissions": {"deny": ["Read(./secret/**)"]}}',
            "secret/vault.py": "from core import lonely\nclass SecretBase:\n    def save(self): ...\n"
            "def secret_step(): lonely()\n",
            "barrel.py": "from secret.vault import SecretBase as Base, secret_step as step\n",
            "core.py": "from barrel import Base, step\nclass Store(Base):\n    def save(self): step()\n"
            "def go(base: Base): base.save()\ndef lonely(): ...\n",
        }
    )
    commands = ["callers Store.save", "callees Store.save", "callers lonely", "impact lonely", "export"]
    answers = [repo.out(*command.split(), env={"CLAUDECODE": "1"}) for command in commands]
    repo.run("export", "--format", "cards")
    cards = [card.read_text() for card in (repo.root / ".graphkeep/cards").rglob("*.md")]
    assert len(cards) == 2
    # The rule itself, with its folder, is in a document that the agent may read.
    assert not [text for text in answers + cards if any(name in text for name in ("vault", "Secret", "secret_step"))]
    assert "core.py:4  go" in answers[0]
    assert all("Not shown: 1" in text and "No call" not in text and "No other" not in text for text in answers[1:4])
