"""A copy is told from the function that a change wrote, and an edit of old code is no copy."""

import textwrap

import pytest
from debt_helpers import APP, SUMMARISE, Agent, append, copy_named

import graphkeep

pytestmark = pytest.mark.slow

ORIGINAL = "reports/sales.py::summarise"
BODY = SUMMARISE.split("\n", 2)[2]
BEFORE = """
    orders = [row for row in sorted(book.rows(), key=book.order) if not row.get("deleted")]
    minimum = book.settings.lookup("floor", default=book.currency.smallest)
    book.journal.record("export", len(orders), user=book.owner.name, at=book.clock.now())
    if book.is_locked() or book.owner.has_left():
        raise PermissionError(book.title)
"""


def named(name):
    return SUMMARISE.replace("summarise", name)


def rough(name):
    """Like `summarise`, but too little to be its copy."""
    head, _, _ = named(name).partition("    ranked")
    return head.replace(".strip().lower()", "").replace(' or not order.get("region")', "") + "    return totals\n"


def copies(repo, *arguments):
    findings = repo.json("check", *arguments)["findings"]
    return [finding for finding in findings if finding["rule"] == "duplicate-code"]


def told(repo, *arguments):
    return [(finding["subject"], *finding["related"]) for finding in copies(repo, *arguments)]


def test_a_new_member_of_a_large_family_is_told_of_the_closest_that_it_can_call(repo):
    repo.write(APP | {f"far/f{n:02}.py": named(f"old_{n}") for n in range(40)})
    repo.write({"near/a.py": named("_hidden"), "near/b.py": named("close"), "near/deep/c.py": named("deeper")}).commit()
    repo.write({"near/new.py": named("fresh")})
    repo.git("add", ".")
    for option in (["--since", "HEAD"], ["--staged"]):
        (finding,) = copies(repo, *option)
        assert (finding["subject"], finding["related"]) == ("near/new.py::fresh", ["near/b.py::close"])
        assert (finding["severity"], finding["advice"]) == ("warn", "Call close instead.")
    assert [len(family) for family in told(repo)] == [45]


@pytest.mark.parametrize(
    ("old", "advice"),
    [
        (named("_sum"), "Make _sum public, and call it."),
        (
            "class Report:" + textwrap.indent(named("sum").replace("(orders", "(self, orders"), "    "),
            "Move the logic of Report.sum to a shared place, and call it.",
        ),
        ("import new\n" + named("sum"), "Move the logic of sum to a shared place, and call it."),
        (named("fresh"), "Call the original instead."),
        (named("sum").replace(":5", ":9"), "Merge the two into one function that takes what differs."),
    ],
    ids=["private", "method", "importer", "namesake", "different"],
)
def test_the_advice_fits_the_original(repo, old, advice):
    repo.write({"old.py": old, "new.py": ""}).commit()
    repo.write({"new.py": named("fresh")})
    assert [finding["advice"] for finding in copies(repo, "--since", "HEAD")] == [advice]


@pytest.mark.parametrize(
    ("limit", "percent", "advice"),
    [
        ("LIMIT: int = 5", 100, "Call old instead."),
        ("LIMIT = 9", 98, "Merge the two into one function that takes LIMIT."),
    ],
    ids=["same", "other"],
)
def test_a_constant_counts_by_its_value(repo, limit, percent, advice):
    repo.write({"old.py": "LIMIT = 5" + named("old").replace(":5", ":LIMIT")}).commit()
    repo.write({"new.py": limit + named("fresh").replace(":5", ":LIMIT")})
    (finding,) = copies(repo, "--since", "HEAD")
    assert (finding["message"].endswith(f"({percent}% alike)."), finding["advice"]) == (True, advice)


def test_editing_renaming_moving_and_extracting_old_code_is_no_copy(repo):
    old = {f"reports/{name}.py": rough(name) for name in ("edited", "renamed", "split")}
    repo.write(APP | old | {"reports/long.py": f"def export(book):{BEFORE}{BODY}"}).commit()
    repo.write(
        {
            "reports/edited.py": named("edited"),
            "reports/renamed.py": named("better_name"),
            "reports/split.py": "A = 1\n",
            "reports/half.py": named("split"),
            "reports/long.py": f"def export(book):{BEFORE}    return extracted(orders, minimum)\n{named('extracted')}",
        }
    )
    assert [len(family) for family in told(repo)] == [5]
    assert told(repo, "--since", "HEAD") == []
    append(repo, "reports/half.py", named("twin"))
    assert told(repo, "--since", "HEAD") == [("reports/half.py::twin", "reports/half.py::split")]


def test_a_filled_stub_and_a_pasted_body_are_copies(repo):
    stub = 'def later(orders, minimum):\n    """Sum up and rank the regions."""\n    raise NotImplementedError\n'
    host = f"def export(book):{BEFORE}"
    repo.write(APP | {"stub.py": stub, "host.py": host + "    return orders\n"}).commit()
    repo.write({"stub.py": named("later")})
    assert told(repo, "--since", "HEAD") == [("stub.py::later", ORIGINAL)]
    repo.write({"stub.py": stub, "host.py": host + BODY})
    (finding,) = copies(repo, "--since", "HEAD")
    assert finding["message"].startswith(f"host.py::export holds the body of {ORIGINAL}")
    assert finding["advice"] == "Replace those lines by a call of summarise."


def test_a_new_function_of_lines_that_an_old_one_keeps_is_told_from_the_new_one(repo):
    repo.write({"host.py": f"def export(book):{BEFORE}{BODY}"}).commit()
    repo.write({"sums.py": SUMMARISE})
    (finding,) = copies(repo, "--since", "HEAD")
    assert finding["message"].startswith("sums.py::summarise repeats a part of host.py::export")
    assert finding["advice"] == "In host.py::export: Replace those lines by a call of summarise."


def test_the_gate_spares_an_old_function_but_not_one_of_an_earlier_turn(repo):
    repo.write(APP)
    append(repo, "reports/refunds.py", rough("old") + "\nold([], 0)\n")
    repo.commit()
    agent = Agent(repo).begin()
    append(repo, "storage/disk.py", rough("own").replace("+= 1", "+= len(order)") + "\nown([], 0)\n")
    repo.replace("reports/refunds.py", rough("old"), named("old"))
    assert agent.finish() == {}
    append(repo, "run.py", "# the user's remark\n")
    agent.prompt()
    repo.write({"storage/disk.py": APP["storage/disk.py"] + named("own") + "\nown([], 0)\n"})
    assert "storage/disk.py::own is a copy of reports/" in agent.wrote("storage/disk.py")
    assert "storage/disk.py::own is a copy of reports/" in agent.stop()["reason"]


def test_of_two_new_twins_the_later_stays_the_copy(repo):
    repo.write(APP | {"reports/sales.py": "def summarise(*_): ...\n"}).commit()
    agent = Agent(repo).begin()
    append(repo, "storage/disk.py", copy_named("first"))
    assert agent.wrote("storage/disk.py") == ""
    append(repo, "reports/refunds.py", copy_named("second"))
    copy = "reports/refunds.py::second is a copy of storage/disk.py::first"
    assert copy in agent.wrote("reports/refunds.py")
    append(repo, "run.py", "refunds.second([], 1)\n")
    assert agent.wrote("run.py") == ""
    assert copy in agent.stop()["reason"]


def test_a_copy_that_is_not_worth_the_work_does_not_block(repo):
    method = """
class {0}:
    def label(self):
        words = [word.title() for word in self.name.split("_") if word]
        return " ".join(words).strip() or self.key.upper()


print({0}().label())
"""
    repo.write({"orders.py": method.format("Order")}).commit()
    repo.write({"users.py": method.format("User")})
    assert [(f["subject"], f["severity"]) for f in copies(repo, "--since", "HEAD")] == [
        ("users.py::User.label", "info")
    ]


def test_a_very_short_copy_warns_only_while_it_is_new(in_process):
    helper = 'def {}(text):\n    words = text.strip().lower().split()\n    return "-".join(sorted(set(words)))\n'
    program = "import posts, text\nprint(text.slug('a'), posts.key('b'))\n"
    in_process.write({"main.py": program, "text.py": helper.format("slug"), "posts.py": ""}).commit()
    repository = graphkeep.open(in_process.write({"posts.py": helper.format("key")}).root)
    assert [(f.rule, f.severity) for f in repository.check().findings] == [("duplicate-code", "info")]
    assert [(f.subject, f.severity) for f in repository.check(since="HEAD").findings] == [("posts.py::key", "warn")]
