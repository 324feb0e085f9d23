"""`history`, the page's counts and the exit status of `check` tell nothing of a denied file."""

import json

import pytest
from conftest import Repo
from debt_helpers import APP, SUMMARISE, Agent, append, unused

from graphkeep.debt.board import board
from graphkeep.workspace.workspace import open_workspace

DENYING = {".claude/settings.json": json.dumps({"permissions": {"deny": ["Read(./vault/**)"]}})}
AGENT = {"CLAUDECODE": "1"}


def test_check_does_not_fail_an_agent_on_what_it_cannot_see(repo):
    repo.write(APP | DENYING | {"vault/__init__.py": "", "vault/keys.py": unused("master")})
    repo.write({"vault/package.json": "{broken"})
    done = repo.run("check", "--fail-on", "info", env=AGENT)
    assert (done.stdout, done.stderr) == ("No findings.\n", "")
    assert "vault/keys.py" in repo.out("check", "--fail-on", "info", status=1)


QUOTING = """// message: It calls {{quoted}}.
MATCH (caller:Symbol)-[:CALLS]->(callee:Symbol)
RETURN caller.id AS subject, {value} AS quoted
"""
CALLERS = {
    "vault/keys.py": "def unlock(master_phrase):\n    return master_phrase\n",
    "shop/sums.py": "def total(prices):\n    return sum(prices)\n",
    "main.py": """
from shop.sums import total
from vault.keys import unlock as enter

def start():
    return enter(1)

def bill():
    return total([])
""",
}


@pytest.mark.parametrize("value", ["callee.signature", "collect(callee.name)", "'the function ' + callee.name"])
@pytest.mark.slow
def test_a_rule_of_ones_own_quotes_nothing_from_a_denied_file(repo, value):
    repo.write(CALLERS | DENYING | {"graphkeep-rules/calls.cypher": QUOTING.format(value=value)})
    for form in ("text", "json"):
        shown = repo.out("check", "--format", form, env=AGENT)
        assert ("total" in shown, "unlock" in shown, "vault" in shown) == (True, False, False)
    assert "unlock" in repo.out("check")


@pytest.mark.slow
def test_history_leaves_out_denied_files_with_their_imports_and_findings(repo):
    repo.write(APP).commit()
    repo.git("worktree", "add", "--quiet", "../other")
    other = Repo(repo.root.with_name("other"), repo.home)
    for session, files in {"one": ["vault/keys.py"], "two": ["vault/more.py", "storage/disk.py"]}.items():
        agent = Agent(other, session).begin()
        other.write({"vault/__init__.py": "", files[0]: "import hvac\nimport storage.disk\n" + unused(session)})
        if session == "two":
            append(other, "storage/disk.py", "import json\nimport vault.keys\n" + unused("mine"))
        agent.ran("python generate.py")
        agent.stop()
    assert "dependency vault → ext:hvac" in other.out("history")
    for denying in (other, repo):
        denying.write(DENYING)
        shown = repo.out("history", env=AGENT)
        assert ("vault" in shown, "hvac" in shown, "session one" in shown) == (False, False, False)
        assert "dependency storage → ext:json" in shown
        assert "vault" not in repo.out("history", "--format", "json", env=AGENT)
        (denying.root / ".claude/settings.json").unlink()
    (counts,) = board(open_workspace(other.root), lambda path: path.startswith("vault/")).sessions
    assert counts.files == {"added": 0, "changed": 1, "removed": 0}


TOTALS = "\n\nprint(summarise([], 0))\n"
TELLING = {
    "main.py": "import shop.cart, shop.sums, shop.takings, vault.sums, till.drawer\n",
    # A family of copies, a ring of files, a tangle of packages, a dependency and a backup.
    **{f"{folder}/sums.py": SUMMARISE + TOTALS for folder in ("shop", "vault")},
    "shop/takings.py": SUMMARISE + TOTALS,
    "shop/cart.py": "from vault.keys import MASTER\n\nCART = MASTER\n" + unused("mine"),
    "vault/keys.py": "from shop.cart import CART\n\nMASTER = CART\n",
    "till/drawer.py": "from vault.safe import SAFE\n\nprint(SAFE)\n",
    "vault/safe.py": "from till.coins import COINS\n\nSAFE = COINS\n",
    "till/coins.py": "COINS = 1\n",
    "vault/requirements.txt": "rich\n",
    "vault/keys.py.bak": "MASTER = 1\n",
}


@pytest.mark.slow
def test_no_built_in_rule_tells_of_a_denied_file(repo):
    repo.write({"main.py": ""} | DENYING).commit()
    repo.write(TELLING)
    told = {finding["rule"] for finding in repo.json("check")["findings"] if "vault" in json.dumps(finding)}
    assert told >= {"duplicate-code", "import-cycle", "unused-dependency", "unreachable-file"}
    for options in ((), ("--format", "json"), ("--since", "HEAD")):
        shown = repo.out("check", *options, env=AGENT)
        assert ("mine" in shown, "vault" in shown, "MASTER" in shown) == (True, False, False)
    for label in ("Cycle", "Dependency", "Leftover"):
        query = f"MATCH (n:{label}) RETURN n"
        assert ("vault" in repo.out("cypher", query), "vault" in repo.out("cypher", query, env=AGENT)) == (True, False)
