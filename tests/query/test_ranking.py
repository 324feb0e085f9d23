"""Which files and lines a request gets, and how much of the budget."""

import re

import pytest
from test_ask import answers

import graphkeep
from graphkeep.context.prompt import context_for
from graphkeep.index.refresh import query
from graphkeep.workspace.workspace import open_workspace

pytestmark = pytest.mark.usefixtures("in_process")


def function(name, steps):
    return f"def {name}(order):\n" + "".join(f"    order = step_{n}(order, 'plain value number {n}')\n" for n in steps)


def best(repo, question):
    return graphkeep.open(repo.root).ask(question, budget=0).results[0].id


def numbers_in(text):
    return [int(number) for number in re.findall(r"(?m)^(\d+)\t", text)]


def test_names_keywords_folders_and_bundles_count_as_a_reader_would_count_them(repo):
    heir = "import {{ Filter }} from './Filter.js';\n/** A filter: the {0} filter. */\n"
    heir += "export class {0}Filter extends Filter {{\n  accepts(item) {{ return new Filter().accepts(item); }}\n}}\n"
    source = {
        "lib/Filter.js": "export class Filter { accepts(item) { return Boolean(item); } }\n",
        **{f"lib/{kind}Filter.js": heir.format(kind) for kind in ("Date", "Size")},
    }
    throttle = "def wait(client):\n    return client.pause()\n"
    repo.write(
        source
        | {
            "dist/bundle.js": re.sub(r"(?m)^import.*", "", "".join(source.values())),
            "books.py": "import os\n\ndef export_invoices(rows): ...\n\ndef import_invoices(rows): ...\n",
            "net/throttle.py": throttle,
            "net/http.py": "def send(client):\n    # See the throttle.\n    return client\n",
            "packages/net/examples/throttle.py": throttle,
        }
    )
    wanted = {
        "Filter": "lib/Filter.js::Filter",
        "how does export work?": "books.py::export_invoices",
        "where is the import?": "books.py::import_invoices",
        "throttle the client": "net/throttle.py::wait",
    }
    assert {question: best(repo, question) for question in wanted} == wanted


def test_a_file_is_found_by_the_words_of_its_commits_as_soon_as_they_are_made(repo):
    handler = "def handle(request):\n    return request.{}\n"
    for name in ("alpha", "beta", "gamma"):
        repo.write({f"{name}.py": handler.format("header")}).commit(f"Start {name}")
    question = "handle the header of a preflight request"
    for name in ("beta", "alpha"):
        repo.git("reset", "-q", "--hard", "HEAD~2" if name == "alpha" else "HEAD")
        repo.write({f"{name}.py": handler.format("header or None")}).commit("Answer a preflight")
        repo.write({"gamma.py": handler.format("header or ''")}).commit("Tidy")
        assert best(repo, question) == f"{name}.py::handle"


def test_the_template_and_environment_of_an_issue_do_not_push_out_its_title(repo):
    noise = [start + end for start in "zor qua vex mip dul".split() for end in "an el ix om ul ar eb in".split()]
    repo.write(
        {
            "cart.py": "def empty_cart(cart):\n    cart.items = []\n",
            "browser.py": f"def describe_browser_version(operating_system):\n    return '{' '.join(noise)}'\n",
            "steps.py": "def reproduce_expected_behavior(steps):\n    return 'describe the bug'\n",
        }
    )
    issue = f"""Cart is not emptied
        <!-- Describe the bug, the steps to reproduce it, and your browser version. -->
        **Describe the bug**
        It stays full.
        ### Steps to reproduce
        Pay.
        ### Expected behavior
        It is gone.
        ### Environment
        {" ".join(noise)}
        - Browser version: Firefox 77
    """
    results = graphkeep.open(repo.root).ask(issue, budget=0).results
    assert {result.path for result in results} == {"cart.py"}


def test_the_passage_that_matches_is_shown_from_a_long_function_with_only_its_first_line(repo):
    fault = "\n    if order.coupon.has_expired():\n        order.discount = 0\n        notify(order)\n\n"
    body = function("settle", range(150)) + fault + function("x", range(150, 300)).partition("\n")[2]
    [text] = answers(repo.write({"orders.py": body}), "an expired coupon still gives a discount")
    assert text.startswith("orders.py:1-306  function settle\n1\tdef settle(order):\n…\n")
    assert {153, 154, 155} <= set(numbers_in(text)) and 2 not in numbers_in(text)
    assert len(text) < 4000


def test_no_line_is_shown_twice_and_a_method_comes_without_the_rest_of_its_class(repo):
    others = "".join(f"    def other_{n}(self):\n        return self.value_number_{n} + {n}\n\n" for n in range(60))
    method = "    def refund_deposit(self):\n        return self.deposit.refund()\n"
    [text] = answers(repo.write({"tenancy.py": f"class Tenancy:\n{others}{method}"}), "the deposit is refunded twice")
    shown = numbers_in(text)
    assert {182, 183} <= set(shown) and len(shown) == len(set(shown)) and len(shown) < 30
    assert "class Tenancy" not in text


def test_a_weak_match_gets_a_few_pointers_and_a_question_gets_its_code(repo):
    repo.write({f"job{n}.py": function(f"queue_worker_{n}", range(8)) for n in range(12)})
    prompt = "fix the queue worker so that it negotiates lunar telemetry"
    [text] = answers(repo, prompt)
    assert text.startswith("Perhaps relevant:\njob") and text.count("\n") <= 4
    assert "def queue_worker" in graphkeep.open(repo.root).ask(prompt).text


def test_a_heading_names_only_what_is_under_it_and_only_the_lines_that_were_sent_are_called_so(repo):
    fault = "\n    if order.coupon.has_expired():\n        order.discount = 0\n        notify(order)\n"
    later = "\n\ndef renew_expired_coupon(coupon):\n    return coupon.renewed()\n"
    others = {f"{name}.py": f"def {name}(): ...\n" for name in ("mail", "stock")}
    body = "".join(function(name, range(60)) + fault + "\n\n" for name in ("settle", "refund", "cancel"))
    workspace = open_workspace(repo.write(others | {"orders.py": body + later}).root)

    def twice(graph):
        first = context_for(graph, "an expired coupon still gives a discount", 8000, set())
        return first.text, context_for(graph, "an expired coupon still gives a discount", 8000, first.shown).text

    text, again = query(workspace, twice)
    for block in text.split("\n\n"):
        if named := re.match(r"orders.py:(\d+)-(\d+)  function", block):
            assert all(int(named[1]) <= number <= int(named[2]) for number in numbers_in(block))
    spans = re.findall(r"(\d+)(?:-(\d+))?", re.match(r"orders.py:(\S+) .*sent earlier", again)[1])
    said = {number for first, last in spans for number in range(int(first), int(last or first) + 1)}
    blank = {number for number, line in enumerate((body + later).split("\n"), 1) if not line}
    assert said - blank == set(numbers_in(text)) - blank
    assert re.search(r"function \w+\n…", text) and not numbers_in(again)
