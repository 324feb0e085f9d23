"""The real clients refuse exactly the files that `denied_cases.py` says, and graphkeep shows them none of those."""

import json
import shlex

import pytest
import test_claude_code
from denied_cases import CASES, lay_out, marker
from real_agents import needs_agents
from test_other_agents import CLIENTS, call, run

pytestmark = needs_agents


def last_request(repo, case, turns):
    if case.agent == "claude":
        options = ["--allowedTools", "Read,Bash"]
        return test_claude_code.converse(repo, "go on", turns, case.launch, options=options)[-1]
    client = CLIENTS[case.agent]
    repo.write({f"../home/{name}": text for name, text in client.settings(repo.root).items()})
    repo.write({"../home/.gemini/trustedFolders.json": json.dumps({str(repo.root.parent): "TRUST_FOLDER"})})
    # Codex enforces its profile by its sandbox.
    arguments = [word for word in client.ask if word not in ("-s", "danger-full-access")]
    return run(repo, case.agent, *arguments, "go on", turns=turns, cwd=case.launch)[1][-1]


def reading(agent, paths):
    if agent == "codex":
        # Of a command that fails on a refusal, Codex may drop the last output.
        return call("exec_command", cmd=shlex.join(["cat", *paths]) + " || true")
    tool, key = {"claude": ("Read", "file_path"), "gemini": ("read_file", "file_path")}.get(agent, ("read", "filePath"))
    return {"calls": [call(tool, **{key: path}) for path in paths]}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_the_client_refuses_what_the_table_says(repo, case):
    root = lay_out(repo, case)
    moves = [call("Bash", command=f"cd {case.shell}")] if case.shell else []
    seen = last_request(repo, case, [*moves, reading(case.agent, [str(root / file) for file in case.files])])
    assert [file for file in case.files if marker(file) not in seen] == case.refused


@pytest.mark.parametrize("name", ["claude-personal-from-below", "claude-above", "claude-worktree"])
def test_a_command_that_claude_code_runs_from_elsewhere_heeds_the_rules_of_its_launch_folder(repo, name):
    case = CASES[name]
    export = shlex.join(["graphkeep", "export", "--format", "json", "--root", str(lay_out(repo, case))])
    last_request(repo, case, [call("Bash", command=f"cd /; cd /; {export} > ~/export.json")])
    shown = {found["path"] for found in json.loads((repo.home / "export.json").read_text("utf-8"))["symbols"]}
    assert shown - {*case.spare, ".claude/settings.local.json"} == set(case.allowed)
