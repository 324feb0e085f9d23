"""What a pasted compiler error or failing test gets. The pastes are in the tools' own layouts."""

import random
import re

import pytest
from conftest import Repo

from graphkeep.context.prompt import context_for
from graphkeep.index.refresh import query
from graphkeep.workspace.workspace import open_workspace

FILES = {
    "web/cart.ts": """
        export interface Cart { items: number[] }
        export function total(cart: Cart, tax: number) { return tax }
        export function load(): Cart { return { items: [] } }
    """,
    "web/legacy/cart.ts": "export interface Cart { rows: number[] }\nexport interface Response { ok: true }\n",
    "web/(shop)/pay.ts": """
        import { load, total } from "../cart"
        export function pay() {
          const cart = load()
          return total(cart.itms)
        }
    """,
    "web/cart.test.ts": """
        import { load, total } from "./cart"
        describe("an empty cart", () => {
          it("has no items", () => {
            expect(load().items).toEqual([])
          })
          it("is free of charge", () => {
            expect(total(null, 0)).toBe(0)
          })
        })
        describe("a gift", () => {
          it("is free of charge", () => {
            expect(load()).toBe(0)
          })
        })
    """,
    "go.mod": "module example.com/shop\n",
    "model/order.go": "package model\n\ntype Order struct {\n\tTotal int\n}\n",
    "model/pay.go": "package model\n\nfunc (o *Order) Settle() {}\n",
    "api/run.go": """
        package api

        import "example.com/shop/model"

        func Run(o *model.Order) {
            o.Setle()
        }
    """,
    "api/run_test.go": 'package api\n\nimport "testing"\n\nfunc TestRun(t *testing.T) {\n\tRun(nil)\n\tt.Fail()\n}\n',
    "jobs/run.go": "package jobs\n\ntype Order struct{}\n\nfunc Run() {\n\tprintln()\n}\n",
    "jobs/run_test.go": 'package jobs\n\nimport "testing"\n\nfunc TestRun(t *testing.T) {\n\tRun()\n\tt.Fail()\n}\n',
    "src/main/java/shop/Stock.java": "package shop;\npublic class Stock {\n  public int count() { return 1; }\n}\n",
    "src/main/java/shop/Shelf.java": """
        package shop;
        class Shelf {
          int size(Stock stock) {
            return stock.amount();
          }
        }
    """,
    "src/test/java/shop/StockTest.java": """
        package shop;
        class StockTest {
          @Test void countsAll() {
            assertEquals(2, new Stock().count());
          }
        }
    """,
    "Cargo.toml": '[package]\nname = "shop"\n',
    "src/lib.rs": """
        pub struct Price { cents: u32 }
        pub fn double(price: &Price) -> u32 {
            price.euros * 2
        }
        #[cfg(test)]
        mod tests {
            use super::*;
            #[test]
            fn doubles_a_price() {
                assert_eq!(double(&Price { cents: 1 }), 3);
            }
        }
    """,
    "app/users.py": """
        from flask import Flask

        app = Flask(__name__)

        class User:
            name = ""

        @app.post("/users")
        def create_user():
            return User().nmae

        @app.get("/health")
        def health():
            return "ok"
    """,
    "app/report.py": "def report():\n    return User()\n" + "".join(f"LIMIT_{n} = bad_{n}\n" for n in range(80)),
    "tests/test_users.py": """
        from app.users import app

        def test_create_user():
            client = app.test_client()
            client.get("/health")
            response = client.post("/users")
            assert response.status_code == 201
            client.get("/health")

        def test_create_user_twice():
            assert "create user"
    """,
    "lib/coupon.rb": "class Coupon\n  def expired?\n    true\n  end\n\n  def code\n  end\nend\n",
    "spec/coupon_spec.rb": """
        describe Coupon do
          it "ends after a week" do
            expect(create(:coupon).expired?).to be false
          end
        end
    """,
}

PAY, CART, TOTAL = "web/(shop)/pay.ts:2", "web/cart.ts:1", "web/cart.ts:2"
NO_ITEMS = "Property 'itms' does not exist on type 'Cart'."
SHELF, STOCK, COUNT = (f"src/main/java/shop/{place}" for place in ("Shelf.java:3", "Stock.java:2", "Stock.java:3"))
CREATES = ["tests/test_users.py:3", "app/users.py:9"]
# Each paste, with the start of every piece of code that it gets, in order.
ERRORS = {
    f"web/(shop)/pay.ts(4,21): error TS2339: {NO_ITEMS}": [PAY, CART],
    f"\x1b[96mC:\\My Work\\web\\(shop)\\pay.ts\x1b[0m:\x1b[93m4\x1b[0m:21 - \x1b[91merror\x1b[0m {NO_ITEMS}\r\n": [
        PAY,
        CART,
    ],
    f"Failed to compile.\n\n./web/(shop)/pay.ts:4:21\nType error: {NO_ITEMS}": [PAY, CART],
    "fix web/(shop)/pay.ts\npay.ts:4:10 - error TS2554: Expected 2 arguments, but got 1.": [PAY, TOTAL],
    "pay.ts:4:3 - error TS2322: Type 'number' is not assignable to type 'Response'.": [PAY],
    "/home/a/web/(shop)/pay.ts\n  4:10  error  'total' is deprecated  no-deprecated\n\n✖ 1 problem": [PAY, TOTAL],
    f'[{{\n\t"resource": "/c:/web/(shop)/pay.ts",\n\t"severity": 8,\n\t"message": "{NO_ITEMS}",\n'
    '\t"startLineNumber": 4,\n\t"startColumn": 21\n}]': [PAY, CART],
    "2027-01-02T09:14:05.76Z ##[error]./run.go:6:4: "
    "o.Setle undefined (type *model.Order has no field or method Setle)": [
        "api/run.go:5",
        "model/order.go:3",
        "model/pay.go:3",
    ],
    "/w/src/main/java/shop/Shelf.java:1: error: cannot find symbol\n    return stock.amount();\n                ^\n"
    "  symbol:   method amount()\n  location: variable stock of type Stock": [SHELF, STOCK],
    "[ERROR] /w/src/main/java/shop/Shelf.java:[4,17] cannot find symbol\n  symbol: method amount()": [SHELF, STOCK],
    "Shelf.java:4: error: incompatible types: int cannot be converted to org.other.Stock": [SHELF],
    "error[E0609]: no field `euros` on type `&Price`\n --> src/lib.rs:3:11\n  |\n3 |     price.euros * 2\n": [
        "src/lib.rs:2",
        "src/lib.rs:1",
    ],
    "app/report.py:2:12: F821 Undefined name `User`": ["app/report.py:1", "app/users.py:5"],
    "app/report.py:2:12: F821 Undefined name `User`\nand see if create_user has the same fault": [
        "app/report.py:1",
        "app/users.py:5",
        "app/users.py:9",
    ],
    " Line   app/report.py\n ------ ------\n  2      Call to an undefined function User().": [
        "app/report.py:1",
        "app/users.py:5",
    ],
}
FAILURES = {
    ">       assert response.status_code == 201\nE       assert 500 == 201\n\n"
    "tests/test_users.py:7: AssertionError": CREATES,
    "FAILED tests/test_users.py::test_create_user[a] - assert 500 == 201\n"
    "tests/test_users.py::test_create_user_twice PASSED\ntests/test_users.py:7: AssertionError": CREATES,
    'ERROR: test_create_user (tests.test_users)\nTraceback (most recent call last):\n  File "/ci/tests/test_users.py", '
    'line 6, in test_create_user\n  File "/usr/lib/python3/site-packages/werkzeug/report.py", line 2, in open\n'
    "  File \"/ci/app/users.py\", line 10, in create_user\nAttributeError: 'User' object has no attribute 'nmae'": [
        *CREATES,
        "app/users.py:5",
    ],
    "--- FAIL: TestRun (0.00s)\n    run_test.go:7: no\nFAIL\texample.com/shop/jobs\t0.1s": [
        "jobs/run_test.go:5",
        "jobs/run.go:5",
    ],
    "  ● an empty cart › is free of charge\n\n    Expected: 0": ["web/cart.test.ts:6", TOTAL],
    " FAIL  web/cart.test.ts > a gift > is free of charge": ["web/cart.test.ts:11", "web/cart.ts:3"],
    "AssertionError: no\n    at TestContext.<anonymous> (/ci/web/cart.test.ts:4:5)": [
        "web/cart.test.ts:3",
        "web/cart.ts:3",
    ],
    'why does the "has no items" test fail?': ["web/cart.test.ts:3", "web/cart.ts:3"],
    "StockTest > countsAll() FAILED\n\tat org.other.Shelf.size(Shelf.java:4)": [
        "src/test/java/shop/StockTest.java:3",
        COUNT,
    ],
    "test tests::doubles_a_price ... FAILED": ["src/lib.rs:9", "src/lib.rs:2"],
    "rspec ./spec/coupon_spec.rb:2 # Coupon ends after a week": ["spec/coupon_spec.rb:2", "lib/coupon.rb:2"],
}
PROSE = "When a customer signs up from the mobile page we see that nothing is saved and no mail is sent out.\n" * 4
LOOK_ALIKES = [
    "web/cart.ts:2:export function total(cart: Cart, tax: number) {\nweb/cart.ts:3:export function load(): Cart {",
    "add an assertion at tests/test_users.py:7",
    "make the test of users fail when the name is missing",
    "1) a customer is free of charge on the first day of every month\n2) fix the error in the footer",
    "--- FAIL: TestRun (0.00s)",
    "/ci/node_modules/other/web/cart.ts:1:1 - error TS2300: Duplicate identifier 'Cart'.",
    "web/cart.ts:900:1 - error TS2300: Duplicate identifier 'Cart'.",
    f"{PROSE}app/report.py:2:12: F821 Undefined name `User`",
]
TITLE = re.compile(r"\d+ (?:reported line|failing test)")


@pytest.fixture(scope="module")
def answer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pasted").resolve()
    workspace = open_workspace(Repo(folder / "shop", folder / "home").write(FILES).root)
    return lambda *texts, budget=8000: query(
        workspace, lambda graph: [context_for(graph, text, budget, set()).text for text in texts]
    )


def pieces(text):
    return re.findall(r"(?m)^(\S+:\d+)(?:-\d+)?(?:  .*)?\n\d+\t", text)


@pytest.mark.parametrize("wanted", [ERRORS, FAILURES], ids=["errors", "tests"])
def test_a_paste_gets_the_code_that_it_is_about_and_no_other(answer, wanted):
    assert dict(zip(wanted, map(pieces, answer(*wanted)), strict=True)) == wanted


def test_a_type_that_lacks_a_member_comes_with_those_of_all_its_files(answer):
    [text] = answer("api/run.go:6:4: o.Setle undefined (type *model.Order has no field or method Setle)")
    assert "Order has, nearest first: Settle, Total\n" in text


def test_many_errors_get_a_line_each_and_the_first_few_their_code(answer):
    def errors(numbers):
        return "\n".join(f'app/report.py:{n + 3}: error: Name "bad_{n}" is not defined' for n in numbers)

    some, most = answer("app/users.py:10: warning: slow\n" + errors(range(10, 70, 10)), errors(range(80)))
    assert pieces(some) == ["app/report.py:9", "app/report.py:19", "app/report.py:29"]
    assert "  app/report.py:63  LIMIT_60  LIMIT_60 = bad_60\n  app/users.py:10  create_user  return User().nmae" in some
    assert "The rest of the paste was not looked up." in most


def test_an_exception_gets_the_type_that_it_names(answer):
    [text] = answer(
        "File \"/srv/app/users.py\", line 10, in create_user\nAttributeError: 'User' has no attribute 'nmae'"
    )
    assert pieces(text)[:2] == ["app/users.py:9", "app/users.py:5"]


def test_what_only_looks_like_a_failure_is_answered_as_any_prompt(answer):
    assert [prompt for prompt, text in zip(LOOK_ALIKES, answer(*LOOK_ALIKES), strict=True) if TITLE.match(text)] == []


def test_pieces_of_pastes_in_any_order_stay_within_the_budget(answer):
    chance = random.Random(1)
    lines = [line for paste in (*ERRORS, *FAILURES) for line in paste.split("\n")]
    mixed = ["\n".join(line[chance.randrange(3) :] for line in chance.sample(lines, 6)) for _ in range(60)]
    texts = answer(*mixed, budget=300)
    assert max(map(len, texts)) <= 300
    assert sum(bool(TITLE.match(text)) for text in texts) > 30
