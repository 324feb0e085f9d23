"""Code that only tests use blocks if a change took its last real use, and a heap of new dead code is one finding."""

import pytest
from debt_helpers import Agent, append

pytestmark = pytest.mark.slow

MONEY = "till/money.py"
PROGRAM = 'from till.money import {0}\n{1}\n\nif __name__ == "__main__":\n    print({0})\n'
TILL = {
    "main.py": PROGRAM.format("cents, nickels", "import till.taxes"),
    "till/__init__.py": "",
    "till/taxes.py": "def vat():\n    return 20\n",
    "till/old.py": "def groats():\n    return 4\n",
    MONEY: """
        def cents(amount):
            shillings = amount * 20
            return int(shillings * 5)


        def nickels(amount):
            return round(amount * 20)


        def dimes(amount):
            return [amount, 10]


        def farthings(amount):
            return {amount: 960}
    """,
    "tests/test_money.py": "from till.money import dimes, nickels\nfrom till.taxes import vat\nnickels(dimes(vat()))\n",
}


def new(repo, *arguments):
    return {f["subject"]: f["severity"] for f in repo.json("check", *arguments)["findings"]}


@pytest.fixture
def till(repo):
    repo.write(TILL).commit()
    return repo


def test_what_loses_its_last_real_use_blocks_once(till):
    agent = Agent(till).begin()
    till.write({"main.py": PROGRAM.format("cents", "")})
    assert agent.wrote("main.py") == ""
    till.git("add", ".")
    left = [f"{MONEY}::nickels", "till/taxes.py"]
    assert new(till, "--since", "HEAD") == new(till, "--staged") == dict.fromkeys(left, "warn")
    assert {new(till)[subject] for subject in left} == {"info"}
    reason = agent.stop()["reason"]
    assert "warn unused-export: Only a test uses the function nickels" in reason
    assert "dimes" not in reason
    assert "nickels" in agent.stop()["systemMessage"]


def test_what_had_no_real_use_before_does_not_block(till):
    agent = Agent(till).begin()
    till.replace(MONEY, "dimes", "tenths")
    till.replace("tests/test_money.py", "dimes", "tenths")
    till.replace(MONEY, "    shillings = amount * 20\n    return int(shillings * 5)", "    return int(amount * 100)")
    append(till, MONEY, "\n\ndef shillings(pounds):\n    return divmod(pounds, 0.05)\n")
    imports = "from till.coins import farthings, shillings\nfrom till.old import groats\n"
    append(till, "tests/test_money.py", f"{imports}\ngroats(farthings(shillings(1)))\n")
    (till.root / MONEY).rename(till.root / "till/coins.py")
    for path in ("main.py", "tests/test_money.py"):
        till.write({path: till.read(path).replace("till.money", "till.coins")})
    assert new(till, "--since", "HEAD") == {"till/coins.py::shillings": "info"}
    assert agent.finish() == {}


def test_new_dead_code_is_told_from_what_leads_to_it(till):
    agent = Agent(till).begin()
    helpers = "".join(f"\n\ndef step_{n}():\n    return {n}\n" for n in range(5))
    append(till, MONEY, f"{helpers}\n\ndef settle():\n    return step_0(), step_1(), step_2(), step_3(), step_4()\n")
    till.write(
        {f"till/loans/part_{n}.py": f"def load():\n    import till.loans.part_{(n + 1) % 9}\n" for n in range(9)}
    )
    till.write({"till/loans/view.py": "import till.loans.part_3\n"})
    findings = till.json("check", "--since", "HEAD")["findings"]
    assert {f["subject"]: len(f["related"]) for f in findings} == {f"{MONEY}::settle": 5, "till/loans/view.py": 9}
    reason = agent.finish()["reason"]
    assert reason.count(" warn ") == 2
    assert "Nothing uses the function settle. Unused with it: step_0, step_1, step_2, step_3, step_4." in reason


def test_a_file_whose_earlier_text_was_not_kept_does_not_stop_the_gate(till):
    till.write({"deploy.yml": "run: main.py\n", "draft.yml": "replicas: 2\n"})
    agent = Agent(till).begin()
    (till.root / "draft.yml").unlink()
    till.write({"main.py": PROGRAM.format("cents", "import till.taxes"), "deploy.yml": "a: 1\n", "b.yml": "b: 2\n"})
    assert "Only a test uses the function nickels" in agent.finish()["reason"]


def test_what_only_a_namesake_kept_alive_is_old(repo):
    store = (
        "class Store:\n    def language(self):\n        return 'en'\n\n    def theme(self):\n        return 'dark'\n"
    )
    program = "from store import Store\n{}\nif __name__ == '__main__':\n    print(Store(), {})\n"
    helper = "def language():\n    return 1\n"
    repo.write({"store.py": store, "main.py": program.format(helper, "language(), Store().theme()")}).commit()
    repo.write({"main.py": program.format("", "")})
    assert set(new(repo)) == {"store.py::Store.language", "store.py::Store.theme"}
    assert new(repo, "--since", "HEAD") == {"store.py::Store.theme": "warn"}


def test_a_new_helper_of_old_dead_code_is_old(till):
    till.replace(MONEY, "return {amount: 960}", "return quartered(amount)")
    append(
        till, MONEY, "\n\ndef quartered(amount):\n    return amount * 4\n\n\ndef halved(amount):\n    return -amount\n"
    )
    assert new(till)[f"{MONEY}::quartered"] == "warn"
    assert new(till, "--since", "HEAD") == {f"{MONEY}::halved": "warn"}
