"""An answer that a denied file has cut short gives no all-clear."""

import pytest
from denied_cases import SHARED, deny

AGENT = {"CLAUDECODE": "1"}
FILES = {
    SHARED: deny("./vault/**"),
    "rates.py": """
        class Rate:
            def convert(self): ...
            def unused(self): ...

        class Fee:
            def __init__(self): ...
            def charge(self): ...

        class LateFee(Fee):
            def charge(self): ...

        def base_rate(): ...

        def day_rate():
            return base_rate()
    """,
    "app.py": "from vault.pay import pay\n\ndef run():\n    pay(None)\n\ndef idle(): ...\ndef rest(): ...\n",
    "vault/pay.py": """
        from rates import Fee, Rate, day_rate

        class Bonus(Rate): ...

        def pay(rate):
            return rate.convert(), day_rate()

        def bill(fee: Fee):
            return Fee(), fee.charge()
    """,
}


@pytest.mark.parametrize(
    ("words", "all_clear"),
    [
        (["path", "run", "base_rate"], "No calls lead"),
        (["path", "base_rate", "run"], "No calls lead"),
        (["ask", "what extends `Rate`?"], "Nothing says"),
        (["callers", "Rate.convert"], "No callers"),
        (["callers", "Fee.__init__"], "No callers"),
        (["impact", "LateFee.charge"], "No other production code"),
        (["impact", "Rate.convert"], "No other production code"),
        (["impact", "base_rate"], "No other production code"),
    ],
)
def test_it_counts_what_is_not_shown(repo, words, all_clear):
    answer = repo.write(FILES).out(*words, env=AGENT)
    assert "Not shown: 1 use" in answer
    assert (all_clear in answer, "vault" in answer) == (False, False)


@pytest.mark.slow
def test_an_all_clear_that_no_denied_file_bears_on_stays(repo):
    assert "No calls lead" in repo.write(FILES).out("path", "idle", "rest", env=AGENT)
    assert "No callers" in repo.out("callers", "Rate.unused", env=AGENT)
    assert not repo.json("path", "run", "base_rate", env=AGENT)["complete"]
    assert not repo.json("impact", "base_rate", env=AGENT)["complete"]
    assert [row["uses"] for row in repo.json("callers", "Rate.convert", env=AGENT)["not_shown"]] == [1]
    assert "not_shown" not in repo.json("callers", "Rate.unused", env=AGENT)
