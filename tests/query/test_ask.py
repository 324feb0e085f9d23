"""What `ask` and the prompt hook make of a question."""

import pytest

from graphkeep.context.prompt import context_for
from graphkeep.index.refresh import query
from graphkeep.workspace.workspace import open_workspace

BILLING = {
    "billing/ledger.py": """
        class Ledger:
            def remove_entry(self, entry):
                if entry.locked:
                    raise ValueError(f"entry {entry.id} belongs to a closed period and cannot be taken out")

        class AuditedLedger(Ledger):
            def remove_entry(self, entry): ...

        def undo(ledger: Ledger, entry):
            ledger.remove_entry(entry)
    """,
    "billing/retry.py": "def retry_payment(order): ...\n",
    "billing/points.py": "def grant(member):\n    # 적립금은 매달 말일에 지급한다\n    return member\n",
    "billing/cfg.py": "def read_cfg(): ...\n",
}


def first(repo, question):
    return repo.json("ask", "-", stdin=question)["results"][0]["id"].partition("::")[2]


@pytest.mark.parametrize(
    ("question", "best"),
    [
        ("where are entries deleted?", "Ledger.remove_entry"),
        ("where is the configuration loaded?", "read_cfg"),
        ("결제 재시도는 어디서 하나요?", "retry_payment"),
        ("支付失败后在哪里重试？", "retry_payment"),
        ("決済のリトライはどこですか", "retry_payment"),
        ("read_cfg가 뭐 하는 함수예요?", "read_cfg"),
        ("적립금 지급은 언제 하나요?", "grant"),
        ("ValueError: entry 17 belongs to a closed period and cannot be taken out", "Ledger.remove_entry"),
    ],
)
@pytest.mark.slow
def test_other_words_and_other_scripts_find_the_code(shop, question, best):
    assert first(shop.write(BILLING), question) == best


def test_the_codes_own_word_outranks_its_synonym(repo):
    repo.write({"a.py": "def delete_user(): ...\n", "b.py": "def remove_user(): ...\n"})
    assert [first(repo, f"{verb} the user") for verb in ("delete", "remove")] == ["delete_user", "remove_user"]


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("who calls Cart.total?", "shop/checkout.py:5  pay  return"),
        ("Where is `vat_rate()` used?", "1 call site:"),
        ("vat_rate를 호출하는 곳은 어디인가요?", "1 call site:"),
        ("谁调用了vat_rate？", "1 call site:"),
        ("what does pay call?", "2 calls into the project:"),
        ("which classes extend Ledger", "billing/ledger.py:6-7  class AuditedLedger"),
        ("what breaks if I change the signature of vat_rate?", "Tests to run, 1 file:"),
        ("how does pay reach vat_rate.", "pay reaches vat_rate in 2 steps:"),
    ],
)
@pytest.mark.slow
def test_a_relation_question_follows_edges(shop, question, line):
    assert line in shop.write(BILLING).hook("prompt", prompt=question)


def test_the_answer_to_a_relation_leads_the_results(shop):
    assert first(shop, "who calls vat_rate?") == "Cart.total"


@pytest.mark.parametrize(
    "question", ["what uses the total of a customer's prices?", "who calls no_such_thing to sum prices?"]
)
def test_words_that_name_no_symbol_are_searched_for(shop, question):
    assert "net = sum(self.items)" in shop.out("ask", question)


def test_the_calls_that_connect_the_hits_come_first(shop):
    lines = shop.out("ask", "how does paying add the tax to the price?").split("\n")
    assert lines[1:4] == [
        "  pay (shop/checkout.py:4)",
        "  -> Cart.total (shop/cart.py:10)",
        "  -> vat_rate (shop/tax.py:1)",
    ]
    guessed = shop.out("ask", "how does the preview total a basket?")
    assert "  preview (shop/checkout.py:8)\n  ?> Cart.total" in guessed


TRACES = {
    "python": """Traceback (most recent call last):
  File "/srv/app/shop/checkout.py", line 5, in pay
  File "/srv/app/shop/cart.py", line 90, in total
  File "/usr/lib/python3.11/site-packages/other/tax.py", line 3, in add
TypeError: bad operand""",
    "node": "TypeError: boom\n    at total (C:\\srv\\shop\\cart.py:13:9)\n    at pay (C:\\srv\\shop\\checkout.py:5:3)",
    "go": "panic: boom\nshop.(*Cart).total(0x0)\n\t/src/shop/cart.py:99 +0x1d\nshop.pay()\n\t/src/shop/checkout.py:5",
}


@pytest.mark.parametrize("trace", TRACES.values(), ids=TRACES)
def test_a_trace_from_another_machine_leads_to_its_innermost_own_frame(shop, trace):
    _, inner, outer, _, source, *_ = shop.out("ask", "-", stdin=trace).split("\n")
    assert (inner.split()[-1], outer) == ("Cart.total", "  shop/checkout.py:5  pay")
    assert source == "shop/cart.py:10-14  method Cart.total"


def test_the_line_of_a_frame_is_shown_from_a_long_function(repo):
    repo.write({"long.py": "def work():\n" + "".join(f"    step_{n} = {n}\n" for n in range(400))})
    assert "301\t    step_299" in repo.out("ask", "--budget", "900", 'File "long.py", line 301, in work')


@pytest.mark.slow
@pytest.mark.parametrize("budget", [120, 400, 900])
@pytest.mark.parametrize("question", ["how is the tax added to the price?", "who calls total?"])
def test_the_budget_holds(shop, question, budget):
    assert 0 < len(shop.out("ask", question, "--budget", str(budget)).rstrip("\n")) <= budget


@pytest.mark.parametrize(
    "prompt",
    [
        "thanks, that total looks good, commit it",
        "draft a message to the team about the tax on prices",
        "<local-command-stdout>Cart.total</local-command-stdout>",
        "This session is being continued from a previous conversation. Cart.total was changed.",
    ],
)
@pytest.mark.slow
def test_talk_and_machine_made_prompts_get_nothing(shop, prompt):
    assert shop.hook("prompt", prompt=prompt) == ""


@pytest.mark.slow
def test_a_method_that_came_with_its_class_is_only_pointed_to(shop):
    assert "net = sum" in shop.hook("prompt", prompt="explain `Cart`, what a customer is about to buy")
    assert "net = sum" not in shop.hook("prompt", prompt="explain Cart.total")
    assert "sent earlier" not in shop.hook("prompt", prompt="who calls Cart.total?")
    assert "sent earlier" in shop.hook("prompt", prompt="callers of Cart.total")


def answers(repo, *prompts):
    """What the prompt hook makes of each, in one process."""
    workspace = open_workspace(repo.root)
    return query(workspace, lambda graph: [context_for(graph, prompt, 8000, set()).text for prompt in prompts])


def test_a_relation_is_known_in_many_wordings_and_its_look_alikes_get_source(shop):
    shop.write(BILLING)
    wanted = {
        "1 call site:": [
            "what functions call vat_rate?",
            "is `vat_rate` still used?",
            "show all the places where vat_rate is called",
            "vat_rate 사용처 알려줘",
            "vat_rate被谁调用",
            "vat_rateを呼び出す関数は？",
        ],
        "2 calls into the project:": ["pay는 어떤 함수를 호출해?", "pay调用了哪些函数", "payは何を呼んでいますか"],
        "1 direct dependent:": ["can I safely delete vat_rate?", "what is affected by changes to vat_rate"],
        "1 symbol that extend": ["what classes inherit from Ledger", "哪些类继承自Ledger"],
        "return 0.2": [
            "write a helper which calls vat_rate",
            "why does Cart.total call vat_rate?",
            "the users of vat_rate complain",
            "vat_rate를 사용하는 방법 알려줘",
            "vat_rateを使っているのにエラーになる",
            "explain shop/tax.py. Make it short",
            "make sure I understand shop/tax.py",
            "shop/tax.py 里的税是在哪里添加的？",
            "<ide_opened_file>The user opened shop/cart.py.</ide_opened_file>\nexplain vat_rate",
            "<price-tag> shows the wrong vat_rate",
        ],
    }
    for line, prompts in wanted.items():
        for prompt, text in zip(prompts, answers(shop, *prompts), strict=True):
            assert [other for other in wanted if other in text] == [line], prompt


def test_a_question_that_asks_for_more_than_a_relation_gets_source_too(shop):
    both, wrong_way = answers(shop, "who calls vat_rate, and why is France special?", "how does vat_rate reach pay?")
    assert both.index("1 call site:") < both.index("return 0.2")
    assert wrong_way.index("does not reach") < wrong_way.index("return 0.2")


def test_a_trace_names_only_frames_of_this_repository_innermost_first(repo):
    repo.write(
        {
            "context.go": "package app\nfunc Value() {}\nfunc Run() { Value() }\n",
            "lib/utils.js": "function next() {}\n",
            "src/kit/core.py": "def inner(): ...\ndef outer(): inner()\n",
            "app/(shop)/[id]/page.tsx": "function Item() {}\nfunction Page() {}\n",
            "app/page.tsx": "function Item() {}\nfunction Page() {}\n",
            "a.php": "<?php\nfunction inner() {}\nfunction outer() { inner(); }\nfunction top() { outer(); }\n",
        }
    )
    wanted = {
        "context.Value()\n\t/usr/local/go/src/context/context.go:2\napp.Run()\n\t/go/src/app/context.go:3\n"
        "at next (/srv/node_modules/other/lib/utils.js:1:1)\n"
        "at Page (http://localhost:5173/app/(shop)/[id]/page.tsx?t=17:2:1)": [
            "context.go:3  Run",
            "app/(shop)/[id]/page.tsx:2  Page",
        ],
        "venv/site-packages/kit/core.py:2: \n_ _ _\nvenv/site-packages/kit/core.py:1: ValueError": [
            "src/kit/core.py:1  inner",
            "src/kit/core.py:2  outer",
        ],
        "#0 /srv/a.php(3): inner()\n#1 /srv/a.php(4): outer()\n#2 /srv/index.php(1): top()": [
            "a.php:3  outer",
            "a.php:4  top",
        ],
    }
    for text, frames in zip(answers(repo, *wanted), wanted.values(), strict=True):
        assert text.partition("\n\n")[0].split("\n  ")[1:] == frames


def test_code_that_lost_lines_is_sent_again_and_any_member_of_a_sent_class_is_not(repo):
    source = "class Box:\n    @guarded\n    def open_lid(self):\n        a()\n\n        b()\n\n        c()\n"
    source += "\n    def shut(self): ...\n"

    def context(code, prompt, sent):
        workspace = open_workspace(repo.write({"box.py": code}).root)
        return query(workspace, lambda graph: context_for(graph, prompt, 8000, sent))

    sent = context(source, "explain `Box`", set()).shown
    assert "open_lid (sent earlier" in context(source, "explain open_lid", sent).text
    for lost in ("    @guarded\n", "        b()\n\n"):
        assert "c()" in context(source.replace(lost, ""), "explain open_lid", sent).text


def test_a_long_report_gets_code_and_a_long_note_does_not(shop):
    report = """Totals are wrong for French customers since the upgrade. When someone fills a basket and proceeds
        through the storefront, the prices are summed correctly, yet the tax added on top looks doubled on printed
        invoices. Accountants noticed during their quarterly audit, comparing exported spreadsheets against bank
        statements from several regional warehouses. Thanks in advance."""
    note = """Thanks, that sounds good to me. Sorry I was late, the team meeting about prices ran until lunch and my
        manager wants the tax summary tomorrow morning, so please draft a reply saying we add the total on Friday,
        remind everybody about the customer review, and then commit, push and tell me when you are done."""
    assert "net = sum" in shop.hook("prompt", prompt=report)
    assert shop.hook("prompt", prompt=note, session_id="two") == ""
