"""`build --lsp` and `watch --lsp` against a scripted server. tests/test_real_servers.py has the real ones."""

import random
import signal
import subprocess
from pathlib import Path

import pytest
from conftest import PROGRAM, wait_until
from debt_helpers import Agent, append, found
from server_stand_in import is_running, logged, stand_in
from watcher import watching

FILES = {
    "cart.py": "class Cart:\n    def total(self):\n        return 1\n",
    "bill.py": "class Bill:\n    def total(self):\n        return 2\n",
    "make.py": "def make():\n    return globals()['Cart']()\n",
    "till.py": "from make import make\n\n\ndef pay(basket):\n    make()\n    return basket.total()\n",
    "other.py": "def other(): ...\n",
}
CART = {"total": ["cart.py|def "]}
UNCALLED = """
// Nothing calls this method.
MATCH (s:Symbol) WHERE s.kind = 'method' AND NOT EXISTS { MATCH (:Symbol)-[:CALLS]->(s) } RETURN s.id AS subject
"""
SUMS_UP = """
// This calls a total.
MATCH (s:Symbol)-[:CALLS]->(t:Symbol) WHERE t.name = 'total' RETURN s.id AS subject
"""


@pytest.fixture
def till(repo):
    return repo.write(FILES)


def callers(repo, symbol):
    """The sure ones and the possible ones."""
    uses = repo.json("callers", symbol)["callers"]
    return tuple([use["id"] for use in uses if (use["confidence"] == "guess") == is_guess] for is_guess in (0, 1))


def asked(repo, **options):
    (tally,) = repo.json("build", "--lsp", **options)["servers"]
    return tally


def test_an_answer_is_an_exact_edge_and_ends_the_guesses_but_not_those_at_an_override(till):
    till.write({"big.py": "from cart import Cart\n\n\nclass Big(Cart):\n    def total(self): ...\n"})
    log = stand_in(till, CART)
    till.run("build")
    assert not log.exists()
    assert "pyright: of 1 unresolved site, 1 linked and 0 in libraries" in till.out("build", "--lsp")
    assert not any(map(is_running, logged(log, "pid")))
    assert till.json("callers", "Cart.total")["callers"][0]["confidence"] == "exact"
    assert callers(till, "Bill.total") == ([], [])
    assert callers(till, "Big.total") == ([], ["till.py::pay"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edit", "stays"),
    [
        ({"other.py": "def changed(): ...\n", "new.py": "", "bill.py": FILES["bill.py"] + "# a remark\n"}, True),
        ({"cart.py": "\n" + FILES["cart.py"] + "# a remark\n"}, False),
        ({"till.py": FILES["till.py"] + "# a remark\n"}, False),
        ({"make.py": FILES["make.py"].replace("Cart", "Bill")}, False),
        ({"other.py": "class Heir:\n    def total(self): ...\n"}, False),
    ],
)
def test_an_answer_lasts_until_an_end_or_what_it_may_rest_on_changes(till, edit, stays):
    stand_in(till, CART)
    asked(till)
    till.write(edit)
    assert callers(till, "Cart.total") == ((["till.py::pay"], []) if stays else ([], ["till.py::pay"]))


@pytest.mark.slow
def test_beneath_the_answers_a_refresh_equals_a_rebuild(till):
    stand_in(till, CART | {"keys": [f"{random.__file__}|def "]})
    append(till, "other.py", "def listed(table):\n    return table.keys(), table.total()\n")
    original, chance = {path: till.read(path) for path in FILES}, random.Random(1)
    for path in ["cart.py", *chance.sample(sorted(FILES), 2)]:
        assert asked(till)["linked"] == 2
        (till.root / path).unlink()
        assert all(edge["target"].partition("::")[0] != path for edge in till.json("export")["edges"])
        till.write(original)
    append(till, "cart.py", "# a remark\n")
    append(till, "other.py", "# a remark\n")
    refreshed = till.json("export"), till.json("status")
    till.run("build", "--rebuild")
    assert (till.json("export"), till.json("status")) == refreshed


def test_only_one_callable_of_that_name_is_proof(till):
    names = "both parameter variable mixed ignored copied inherited outside good wrapped passed".split()
    methods = "".join(f"    def {name}(self, {name}): ...\n" for name in names)
    calls = "".join(f"    x.{name}()\n" for name in names[:-2]) + "    wrap(x.wrapped)()\n    wrap(x.passed)\n"
    till.write(
        {
            "a.py": f"import lib\nclass Middle(lib.Base): ...\nclass A(Middle):\n{methods}variable = 1\n",
            "use.py": f"def use(x):\n{calls}",
        }
    )
    till.write({"b.py": "def both(): ...\n", ".gitignore": "out\n", "out/b.py": "def ignored(): ...\n"})
    library = "class Base:\n    def inherited(self): ...\nclass Apart:\n    def outside(self): ...\n"
    till.write({"../lib.py": library, "../site-packages/a.py": "def copied(): ...\n"})

    def method(name):
        return "a.py|" + till.read("a.py").partition(f"{name}(self")[0]

    outside = "../lib.py|Apart:\n    def "
    answers = {name: [method(name)] for name in ("good", "wrapped", "passed")} | {
        "both": [method("both"), "b.py|def "],
        "parameter": ["a.py|parameter(self, "],
        "variable": ["a.py|passed): ...\n"],
        "mixed": [method("mixed"), outside],
        "ignored": ["out/b.py|def "],
        "copied": ["../site-packages/a.py|def "],
        "inherited": ["../lib.py|def "],
        "outside": [outside],
    }
    log = stand_in(till, answers)
    asked(till)
    assert set(names) <= set(logged(log, "asked"))
    edges = [e for e in till.json("export")["edges"] if e["source"] == "use.py::use"]
    sure = {(e["kind"], e["target"]) for e in edges if e["confidence"] != "guess"}
    assert sure == {("calls", "a.py::A.good"), ("references", "a.py::A.passed")}
    guessed = {e["target"].rpartition(".")[2] for e in edges if e["confidence"] == "guess" and "A." in e["target"]}
    assert guessed == set(names) - {"good", "passed", "outside"}


def test_a_prototype_stands_for_its_body_and_a_definition_without_proof_for_nothing(repo):
    header = "class Cart {\n public:\n  int total();\n  int size();\n  int (*hook)();\n};\n"
    bodies = "".join(f"int {name}() {{ return 1; }}\n" for name in ("Cart::total", "Cart::size", "hook"))
    use = "template <class T> int pay(T t) { return t.total() + t.size() + t.hook(); }\n"
    repo.write({"cart.hpp": header, "cart.cc": f'#include "cart.hpp"\n{bodies}', "use.cc": use})
    answers = {"total": ["cart.hpp|  int "], "size": ["cart.hpp|();\n  int "], "hook": ["cart.hpp|(*"]}
    stand_in(repo, answers, "clangd", proven=["total", "hook"])
    assert asked(repo)["linked"] == 1
    assert callers(repo, "Cart.total") == (["use.cc::pay"], [])


def test_a_server_that_is_still_loading_is_asked_again_and_at_the_right_column(till):
    text = "\ufeffdef pay(basket): return '\U0001f600é', basket.total()\r\n"
    till.write({"till.py": text.encode(), "make.py": ""})
    log = stand_in(till, CART, loads_late=True)
    assert asked(till)["linked"] == 1
    assert logged(log, "asked") == ["total", "total"]


@pytest.mark.slow
def test_no_server_is_taken_from_the_repository(till):
    assert "`pyright-langserver` is not on the PATH. Get it with" in till.out("build", "--lsp")
    log = stand_in(till, CART, folder=till.root / ".venv/bin")
    (till.home / "pyright-langserver").symlink_to(till.root / ".venv/bin/pyright-langserver")
    till.env["PATH"] += f":.venv/bin:{till.home}"
    assert "only in the repository" in asked(till)["problem"]
    assert not log.exists()
    assert "whole number of seconds" in till.fails("build", "--lsp", env={"GRAPHKEEP_LSP_TIMEOUT": "soon"})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "problem", "linked"),
    [
        ("crashes_at", "pyright ended or broke the protocol (Error: out of memory), at odd.py.", 2),
        ("babbles_at", "pyright ended or broke the protocol, at odd.py.", 2),
        ("hangs_at", "pyright gave no answer in 3 s (GRAPHKEEP_LSP_TIMEOUT sets that limit), at odd.py.", 1),
    ],
)
def test_a_failing_server_costs_only_its_answers(till, fault, problem, linked):
    till.write({"early.py": "def early(x):\n    x.total()\n", "odd.py": "def odd(x):\n    x.poison()\n"})
    log = stand_in(till, CART, **{fault: "poison"})
    tally = asked(till, env={"GRAPHKEEP_LSP_TIMEOUT": "3" if fault == "hangs_at" else ""})
    assert (tally["problem"], tally["linked"]) == (problem, linked)
    assert not any(map(is_running, logged(log, "pid")))
    stand_in(till, CART, crashes_at="total")
    asked(till)
    assert len(callers(till, "Cart.total")[0]) == linked


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_server_outlives_a_build_that_is_ended(till, ending):
    log = stand_in(till, CART, hangs_at="total")
    with subprocess.Popen([PROGRAM, "build", "--lsp"], cwd=till.root, env=till.env) as process:
        wait_until(lambda: "total" in logged(log, "asked"))
        process.send_signal(ending)
    wait_until(lambda: not any(map(is_running, logged(log, "pid"))))


@pytest.mark.slow
@pytest.mark.parametrize("path", ["cart.py", "till.py"])
def test_an_answer_about_a_file_that_changed_meanwhile_is_dropped(till, path):
    log = stand_in(till, CART, hangs_at="total")
    with subprocess.Popen([PROGRAM, "build", "--lsp"], cwd=till.root, env=till.env) as process:
        wait_until(lambda: "total" in logged(log, "asked"))
        append(till, path, "# a remark\n")
        till.run("build")
        Path(f"{log}.go").touch()
    assert process.returncode == 0
    assert callers(till, "Cart.total") == ([], ["till.py::pay"])


@pytest.mark.slow
def test_watch_asks_again_about_what_lapsed_and_is_not_held_up_by_a_server(till):
    till.write({"odd.py": "def odd(x):\n    x.unknown()\n"})
    log = stand_in(till, CART, hangs_at="poison")
    with watching(till, options=["--lsp"]) as (_, says):
        says("1 linked")
        append(till, "cart.py", "# a remark\n")
        says("of 1 unresolved site, 1 linked")
        assert callers(till, "Cart.total") == (["till.py::pay"], [])
        append(till, "odd.py", "    x.poison()\n")
        wait_until(lambda: "poison" in logged(log, "asked"))
        till.write({"new.py": "", "newer.py": ""})
        says("Read 2 files")
    assert not any(map(is_running, logged(log, "pid")))


@pytest.mark.slow
def test_the_answers_reach_a_rename_and_come_with_a_deep_build_too(till):
    stand_in(till, CART)
    model = """echo '{"summary": "Code."}'"""
    assert till.json("build", "--lsp", "--deep", "--yes", "--command", model)["servers"][0]["linked"] == 1
    till.run("rename", "Cart.total", "amount", "--write")
    assert "basket.amount()" in till.read("till.py")


@pytest.mark.slow
def test_a_rename_trusts_no_answer_that_is_older_than_a_change(till):
    stand_in(till, CART)
    asked(till)
    till.write({"other.py": "def changed(): ...\n"})
    assert till.json("rename", "Cart.total", "amount")["undecided"] == 1
    asked(till)
    assert till.json("rename", "Cart.total", "amount")["undecided"] == 0


@pytest.mark.slow
def test_every_front_end_sees_the_answers(till):
    till.write({"graphkeep-rules/sums-up.cypher": SUMS_UP, ".graphkeep.yml": "cards: true\n"})
    stand_in(till, CART)
    assert ("sums-up", "till.py::pay") not in found(till)
    till.run("build")
    asked(till)
    assert ("sums-up", "till.py::pay") in found(till)
    query = "MATCH (a:Symbol)-[c:CALLS]->(b:Symbol {name: 'total'}) RETURN a.id, b.id, c.confidence"
    assert till.json("cypher", query)["rows"] == [["till.py::pay", "cart.py::Cart.total", "exact"]]
    assert "till.py" in till.out("path", "pay", "Cart.total")
    assert "till.py" not in till.out("impact", "Bill.total")
    assert "Cart.total" in till.read(".graphkeep/cards/till.py.md")
    assert "Language servers have settled 1 site." in till.out("status")
    append(till, "cart.py", "# a remark\n")
    till.run("build")
    assert "Cart.total" not in till.read(".graphkeep/cards/till.py.md")
    assert ("sums-up", "till.py::pay") not in found(till)


@pytest.mark.slow
def test_answers_that_come_and_go_blame_no_agent(till):
    till.write({"graphkeep-rules/sums-up.cypher": SUMS_UP, "graphkeep-rules/uncalled.cypher": UNCALLED}).commit()
    stand_in(till, CART)
    agent = Agent(till).begin()
    append(till, "other.py", "# a remark\n")
    agent.wrote("other.py")
    asked(till)
    assert ("uncalled", "cart.py::Cart.total") not in found(till)
    append(till, "other.py", "# another\n")
    assert agent.wrote("other.py") == ""
    assert found(till, "--since", "HEAD") == []
    assert agent.finish() == {}

    agent = Agent(till, "two").begin()
    till.replace("cart.py", "return 1", "return 3")
    assert agent.wrote("cart.py") == ""
    assert ("uncalled", "cart.py::Cart.total") in found(till)
    assert found(till, "--since", "HEAD") == []
    assert agent.finish() == {}


@pytest.mark.slow
def test_an_answer_clears_an_agent_of_a_finding_and_tells_it_what_a_removal_breaks(till):
    till.write({"graphkeep-rules/uncalled.cypher": UNCALLED, "cart.py": ""}).commit()
    stand_in(till, CART)
    agent = Agent(till).begin()
    till.write({"cart.py": FILES["cart.py"]})
    agent.wrote("cart.py")
    assert ("uncalled", "cart.py::Cart.total") in found(till, "--since", "HEAD")
    asked(till)
    assert ("uncalled", "cart.py::Cart.total") not in found(till, "--since", "HEAD")
    append(till, "other.py", "# a remark\n")
    agent.wrote("other.py")
    assert "uncalled" not in agent.finish().get("reason", "")
    till.replace("cart.py", "total", "sum")
    assert "Cart.total (cart.py) is gone, but is still named at:\n  till.py:6 pay" in agent.wrote("cart.py")
