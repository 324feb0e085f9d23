"""What people and agents read, word for word. `pytest tests/test_snapshots.py --update-snapshots` takes it anew."""

import json
import shlex
from pathlib import Path

import pytest
from case_files import DEBT_CASES, read_case
from debt_helpers import Agent, append, unused
from front_ends import tool_calls

SNAPSHOTS = Path(__file__).with_name("snapshots")
RULES = Path(__file__).parents[1].glob("src/graphkeep/debt/rules/*.cypher")

COMMANDS = {
    "ask": ['ask "what does a member owe for a late book?"', 'ask "who calls late_fee"', 'ask "POST /api/loans"'],
    "show": ["show Loan", "show library/loans.py", "show fine", "show lat_fee"],
    "relations": ["callers Loan.fine", "callers library/fees.py", "callees lend", "path onClick Loan"],
    "impact": ["impact late_fee", "impact Counter.lend --format markdown"],
    "browse": ["map", "routes", "grep --ignore-case fee", "grep KEY", "export --format mermaid"],
    "edits": ["rename late_fee overdue_fee", "rename Loan.fine penalty"],
    "json": [f"{words} --format json" for words in ("callers late_fee", "impact lend", "show borrow", "routes")],
}


@pytest.fixture
def snapshot(request):
    def compare(name, sections):
        file, text = SNAPSHOTS / f"{name}.snap", "".join(f"== {title}\n{said.rstrip()}\n\n" for title, said in sections)
        if request.config.getoption("update_snapshots"):
            file.write_bytes(text.encode())
        assert text == file.read_text("utf-8")

    return compare


@pytest.fixture
def application(repo):
    repo.write(read_case(SNAPSHOTS / "application.txt")[1]).commit()
    return repo


def ran(repo, command):
    done = repo.run(*shlex.split(command), status=None)
    return f"graphkeep {command} (exit {done.returncode})", done.stdout + done.stderr


@pytest.mark.parametrize("name", COMMANDS)
def test_commands(application, snapshot, name):
    snapshot(name, [ran(application, command) for command in COMMANDS[name]])


def test_tools(application, snapshot):
    calls = [
        ("explore", {"question": "how is a book lent?"}),
        ("symbol", {"name": "late_fee"}),
        ("impact", {"target": "late_fee"}),
        ("debt", {}),
        ("cypher", {"query": "MATCH (a)-[:EXTENDS]->(b) RETURN a.name, b.name"}),
    ]
    snapshot("tools", zip(map(json.dumps, calls), tool_calls(application, *calls), strict=True))


def test_hooks(application, snapshot):
    agent = Agent(application)
    said = [("session start", agent.start())]
    said.append(("prompt", agent.context("prompt", prompt="cap late_fee at 500 cents for a ChildLoan")))
    application.replace("library/fees.py", "late_fee(days)", "late_fee(days, cap)")
    append(application, "library/fees.py", unused("waive"))
    said.append(("after an edit", agent.wrote("library/fees.py")))
    said.append(("stop", agent.stop()["reason"]))
    snapshot("hooks", [*said, ran(application, "check --since HEAD --format github")])


@pytest.mark.parametrize("rule", sorted(file.stem for file in RULES))
def test_findings(repo, snapshot, rule):
    """A rule keeps the case that its snapshot names, so that a new case changes none."""
    file = SNAPSHOTS / f"finding-{rule}.snap"
    named = file.read_text("utf-8").split()[1] if file.exists() else None
    cases = [case for case in DEBT_CASES if f"\nfinding: {rule} " in case.read_text("utf-8")]
    case = next((case for case in cases if case.name == named), cases[0])
    snapshot(f"finding-{rule}", [(case.name, repo.write(read_case(case)[1]).out("check"))])
