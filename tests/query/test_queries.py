import subprocess

import pytest
from conftest import PROGRAM

ANIMALS = """
    class Animal:
        def __init__(self): ...
        def speak(self): ...

    class Dog(Animal):
        def speak(self):
            super().speak()

    class Cat(Animal):
        def __init__(self): ...

    def any_animal(animal: Animal):
        animal.speak()

    def only_cat(cat: Cat):
        cat.speak()

    def adopt():
        return Dog(), Cat()
"""


def test_export_describes_a_symbol(shop):
    total = next(symbol for symbol in shop.json("export")["symbols"] if symbol["name"] == "total")
    assert total == {
        "id": "shop/cart.py::Cart.total",
        "path": "shop/cart.py",
        "name": "total",
        "kind": "method",
        "line": 10,
        "end_line": 14,
        "signature": "def total(self, country)",
        "doc": "Sum the prices and add the tax.",
    }


@pytest.mark.parametrize(
    ("name", "source", "signature"),
    [
        (
            "a.ts",
            "// far\n\n/** Adds one. */\nexport const next = (n: number): number => n + 1;\n",
            "next = (n: number): number",
        ),
        ("a.js", "'use strict';\n/** Adds one. */\n\nfunction next(n) {}\n", "function next(n)"),
        ("a.go", "package a\n\n// Adds one.\nfunc next(n int) int { return n + 1 }\n", "func next(n int) int"),
    ],
)
def test_the_comment_above_is_the_doc(repo, name, source, signature):
    (symbol,) = repo.write({name: source}).json("show", "next")["symbols"]
    assert (symbol["signature"], symbol["doc"], symbol["line"]) == (signature, "Adds one.", 4)


def test_callers_lists_production_first_and_guesses_apart(shop):
    assert shop.out("callers", "Cart.total").splitlines() == [
        "shop/cart.py:10-14  method Cart.total",
        "2 call sites:",
        "  shop/checkout.py:5  pay  return Cart(items).total(country)",
        '  tests/test_cart.py:5  test_total  assert Cart([10]).total("FR") == 12',
        "1 possible, where only the name matches:",
        '  shop/checkout.py:9  preview  return basket.total("FR")',
    ]
    rows = shop.json("callers", "Cart.total")["callers"]
    assert [(row["id"], row["path"], row["line"], row["confidence"]) for row in rows] == [
        ("shop/checkout.py::pay", "shop/checkout.py", 5, "inferred"),
        ("tests/test_cart.py::test_total", "tests/test_cart.py", 5, "inferred"),
        ("shop/checkout.py::preview", "shop/checkout.py", 9, "guess"),
    ]


def test_no_callers_says_how_many_calls_stayed_unresolved(repo):
    repo.write({"a.py": "class A:\n    def go(self): ...\n\ndef run(x):\n    x.go()\n"})
    assert "No callers. 1 call site of that name stayed unresolved." in repo.out("callers", "go")


def test_callers_follows_overrides_but_not_super_or_siblings(repo):
    rows = repo.write({"zoo.py": ANIMALS}).json("callers", "Dog.speak")["callers"]
    assert [(row["id"], row["via"]) for row in rows] == [("zoo.py::any_animal", "zoo.py::Animal.speak")]


def test_a_constructor_is_called_by_the_constructions_that_run_it(repo):
    rows = repo.write({"zoo.py": ANIMALS}).json("callers", "Animal.__init__")["callers"]
    assert [(row["id"], row["via"]) for row in rows] == [("zoo.py::adopt", "zoo.py::Dog")]


@pytest.mark.parametrize(
    ("symbol", "via"), [("save", "a.ts::quick"), ("Memory.find", "a.ts::Store.find")], ids=["wrapper", "same shape"]
)
def test_calls_of_what_may_stand_for_a_symbol_are_possible(repo, symbol, via):
    source = """
        import { debounce } from "lodash";
        interface Store { find(): void }
        class Memory { find() {} }
        function save() {}
        const quick = debounce(save);
        function run(store: Store) { quick(); store.find(); }
    """
    rows = repo.write({"a.ts": source}).json("callers", symbol)["callers"]
    assert [(row["id"], row["confidence"], row["via"]) for row in rows] == [("a.ts::run", "guess", via)]


def test_a_special_method_is_not_just_called_unused(repo):
    assert "without spelling it" in repo.write({"a.py": "class A:\n    def __enter__(self): ...\n"}).out(
        "callers", "__enter__"
    )


def test_callers_of_a_file_are_its_importers(shop):
    assert [row["path"] for row in shop.json("callers", "shop/tax.py")["references"]] == ["shop/cart.py"]


def test_callees_names_what_stayed_unresolved(shop):
    assert "line 14  vat_rate  shop/tax.py:1" in shop.out("callees", "Cart.total")
    assert "1 unresolved call: total" in shop.out("callees", "preview")


@pytest.mark.parametrize(
    "spelling",
    [
        "total",
        "total()",
        "Cart.total",
        "shop/cart.py::Cart.total",
        "cart.py::total",
        "cart.py:12",
        "shop.cart.Cart.total",
    ],
)
@pytest.mark.slow
def test_ways_to_name_a_symbol_from_a_subfolder(shop, spelling):
    assert [symbol["id"] for symbol in shop.json("show", spelling, cwd="tests")["symbols"]] == [
        "shop/cart.py::Cart.total"
    ]


def test_an_inherited_member_is_found_through_the_heir(repo):
    assert repo.write({"zoo.py": ANIMALS}).out("show", "Cat.speak").startswith("zoo.py:3  method Animal.speak")


def test_namesakes_are_each_answered(repo):
    headings = [
        line for line in repo.write({"zoo.py": ANIMALS}).out("callers", "speak").splitlines() if " method " in line
    ]
    assert headings == ["zoo.py:3  method Animal.speak", "zoo.py:6-7  method Dog.speak"]


def test_an_unknown_symbol_exits_1_with_near_names(shop):
    assert "shop/tax.py::vat_rate" in shop.fails("callers", "vat_rat", status=1)


def test_show_gives_source_for_a_symbol_and_an_outline_for_a_file(shop):
    assert shop.out("show", "pay") == (
        "shop/checkout.py:4-5  function pay\n4\tdef pay(items, country):\n5\t    return Cart(items).total(country)\n"
    )
    assert shop.out("show", "shop/cart.py").splitlines() == [
        "shop/cart.py (14 lines)",
        "       4-14  class Cart  # What a customer is about to buy.",
        "        7-8    def __init__(self, items)",
        "      10-14    def total(self, country)  # Sum the prices and add the tax.",
    ]


@pytest.mark.parametrize(
    ("question", "best"),
    [
        ("how are the prices summed?", "shop/cart.py::Cart.total"),
        ("why is `vat_rate` wrong for the total of a cart?", "shop/tax.py::vat_rate"),
        ("vat_rate는 어디에 있나요?", "shop/tax.py::vat_rate"),
        ('"NEAR( * OR preview', "shop/checkout.py::preview"),
    ],
)
def test_ask_ranks_the_answer_first(shop, question, best):
    assert shop.json("ask", "-", stdin=question)["results"][0]["id"] == best


def test_ask_shows_numbered_source_with_its_blank_lines(shop):
    assert "12\t        net = sum(self.items)\n13\t\n14\t" in shop.out("ask", "how are the prices summed?")


def test_ask_shows_the_telling_lines_of_a_function_that_outgrows_the_budget(repo):
    filler = "".join(f"    step_{number} = {number}\n" for number in range(400))
    repo.write({"long.py": f"def process():\n{filler}    refund = payment.reverse()\n{filler}"})
    answer = repo.out("ask", "where is a payment refunded?", "--budget", "1500")
    assert answer.startswith("long.py:1-802  function process\n")
    assert "402\t    refund = payment.reverse()" in answer
    assert len(answer) <= 1501


def test_ask_says_when_it_has_nothing(shop):
    assert shop.out("ask", "zebra") == "No code has the words of that question.\n"
    assert "empty" in shop.fails("ask", "-", stdin=" \n")


def test_source_cannot_steer_the_terminal(repo):
    assert "\x1b" not in repo.write({"a.py": 'def paint():\n    return "\x1b[2J"\n'}).out("show", "paint")


def test_a_closed_pipe_is_quiet(shop):
    process = subprocess.Popen(
        [PROGRAM, "export"], cwd=shop.root, env=shop.env, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    process.stdout.close()
    assert process.stderr.read() == b""
    assert process.wait() == 141


def test_a_root_that_is_itself_a_package_keeps_its_own_imports_possible(repo):
    repo.write({"__init__.py": "", "core.py": "def go(): ...", "main.py": "from shop.core import go\ngo()\n"})
    assert [(row["path"], row["confidence"]) for row in repo.json("callers", "go")["callers"]] == [("main.py", "guess")]


def test_overrides_that_share_their_callers_list_them_once(repo):
    kinds = "".join(f"class {name}(Shape):\n    def area(self): ...\n" for name in ("Disc", "Square"))
    repo.write({"a.py": f"class Shape:\n    def area(self): ...\n{kinds}def use(s: Shape):\n    s.area()\n"})
    text = repo.out("callers", "area")
    assert text.count("use (via Shape.area)") == 1
    assert "method Square.area\nThe same as for Disc.area above." in text
