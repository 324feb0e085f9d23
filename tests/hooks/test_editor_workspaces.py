"""What the editors send: several roots, none at all, and Windows' spellings."""

import json
from pathlib import PureWindowsPath

import pytest
from agent_payloads import payload
from conftest import SHOP, Repo
from debt_helpers import APP

from graphkeep.agents.table import AGENTS

QUESTION = "how are the prices summed?"
ANSWER = "net = sum(self.items)"
FLOW = "version: 1\nhuman_only: [git push]\nnodes:\n  work: {step: Make the change., next: end}\n"


def beside(repo, name, files):
    other = Repo(repo.root.parent / name, repo.home).write(files)
    other.git("init", "--quiet")
    other.commit()
    return other


def hook(repo, agent, event, roots, *options, **fields):
    named = {"workspace_roots" if agent == "cursor" else "workspacePaths": [str(root.root) for root in roots]}
    sent = payload(agent, event, repo.root, **fields) | named
    return repo.out("hook", event, "--agent", agent, *options, stdin=json.dumps(sent))


@pytest.mark.slow
@pytest.mark.parametrize("agent", ["cursor", "antigravity"])
def test_each_wired_root_gives_code_and_holds_the_gate_and_no_other_is_indexed(repo, agent):
    roots = unwired, shop, app = [beside(repo, name, files) for name, files in (("a", SHOP), ("b", SHOP), ("c", APP))]
    for wired in (shop, app):
        wired.run("init", "--target", agent)
    context = hook(shop, agent, "prompt", roots, prompt=QUESTION)
    assert (context.count(ANSWER), f"Paths start at {shop.root}" in context) == (1, True)
    app.write({"reports/refunds.py": app.read("reports/refunds.py") + "\n\ndef forgotten(): ...\n"})
    file = str(app.root / "reports/refunds.py")
    edit = ("Write", {"file_path": file}) if agent == "cursor" else ("write_to_file", {"TargetFile": file})
    hook(shop, agent, "post-tool", roots, tool=edit)
    assert "Nothing uses the function forgotten" in hook(shop, agent, "stop", roots)
    assert not (unwired.root / ".graphkeep").exists()
    hook(shop, agent, "session-start", roots, "--projects-only")
    assert (unwired.root / ".graphkeep").exists()


@pytest.mark.slow
def test_a_flow_refuses_commands_in_its_own_root_alone(repo):
    roots = free, held = beside(repo, "free", SHOP), beside(repo, "held", SHOP | {"graphkeep-flow.yml": FLOW})
    held.run("init", "--target", "cursor")

    def is_refused(command, folder):
        return "deny" in hook(held, "cursor", "pre-tool", roots, tool=("Shell", {"command": command}), cwd=str(folder))

    assert is_refused("git push", held.root)
    assert is_refused("cd ../held && git push", free.root)
    assert not is_refused("git push", free.root)


def test_cursor_on_windows_is_understood(shop):
    sent = json.dumps(payload("cursor", "prompt", shop.root, QUESTION))
    answer = json.loads(shop.out("hook", "prompt", "--agent", "cursor", stdin=f"\ufeff\ufeff{sent}\r\n"))
    assert (answer["continue"], ANSWER in answer["additional_context"]) == (True, True)
    event = AGENTS["cursor"].part("protocol").read_event("stop", payload("cursor", "stop", "/c:/code"))
    assert PureWindowsPath(str(event.launch_folder)) == PureWindowsPath("C:\\code")


def test_vs_code_gets_code_with_the_prompt(shop):
    sent = json.dumps(payload("claude", "prompt", shop.root, QUESTION))
    answer = json.loads(shop.out("hook", "prompt", "--agent", "copilot", stdin=sent))["hookSpecificOutput"]
    assert (answer["hookEventName"], ANSWER in answer["additionalContext"]) == ("UserPromptSubmit", True)


@pytest.mark.parametrize(("place", "is_answered"), [(".agents", True), ("../home", False)])
def test_with_no_workspace_named_antigravitys_hook_serves_the_project_that_lists_it(shop, place, is_answered):
    (shop.root / ".agents").mkdir()
    sent = json.dumps(payload("antigravity", "prompt", shop.root, QUESTION, workspacePaths=[]))
    assert (ANSWER in shop.out("hook", "prompt", "--agent", "antigravity", stdin=sent, cwd=place)) == is_answered
