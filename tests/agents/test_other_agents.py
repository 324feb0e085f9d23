"""The real CLIs of Codex, Gemini, Copilot, OpenCode and Hermes, wired by `init`, talking to a scripted model."""

import json
import os
import shlex
import shutil
import socket
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pytest
from debt_helpers import APP
from real_agents import against_stand_in, needs_agents, program

pytestmark = needs_agents

QUESTION = "how are the prices summed?"
ANSWER = "net = sum(self.items)"
MAP = "graphkeep's map of this repository"
ADVICE = "This repository has a code graph"
BREAK = "is now `def vat_rate(country, day)`"
OLD, NEW = "def vat_rate(country):", "def vat_rate(country, day):"


class Client(NamedTuple):
    settings: Callable  # the user's own, for a root: the stand-in as the model, and trust in that root
    env: dict
    ask: list  # the arguments before the prompt
    edit: Callable  # the tool calls that change a line of a file
    tool: dict  # graphkeep's `symbol`, as the model names it
    cwd: str = "tests"


def call(name, /, **given):
    return {"name": name, "input": given}


CODEX_CONFIG = """
model_provider = "s"
check_for_update_on_startup = false
analytics.enabled = false
model_providers.s = {{ name = "s", wire_api = "responses" }}
[projects."{}"]
trust_level = "trusted"
"""
GEMINI_SETTINGS = {
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "privacy": {"usageStatisticsEnabled": False},
    "general": {"enableAutoUpdate": False},
}
OPENCODE_CONFIG = {
    "model": "anthropic/claude-sonnet-4-5",
    "provider": {"anthropic": {"options": {"baseURL": "{env:ANTHROPIC_BASE_URL}/v1", "apiKey": "dummy"}}},
}
HERMES_CONFIG = """
model:
  provider: custom
  default: claude-sonnet-4-5
  base_url: ${ANTHROPIC_BASE_URL}
  api_key: dummy
  api_mode: anthropic_messages
  context_length: 200000
hooks: {}
"""
CLIENTS = {
    "codex": Client(
        lambda root: {".codex/config.toml": CODEX_CONFIG.format(root)},
        {},
        # A person trusts each hook on a review screen, which `exec` does not have.
        [
            *("-c", 'model_providers.s.base_url="{url}/v1"', "exec", "--dangerously-bypass-hook-trust"),
            *("-m", "gpt-5.5", "-s", "danger-full-access"),
        ],
        lambda file, old, new: [
            {
                "name": "apply_patch",
                "input": f"*** Begin Patch\n*** Update File: {file}\n@@\n-{old}\n+{new}\n*** End Patch\n",
            }
        ],
        {"name": "symbol", "namespace": "mcp__graphkeep"},
    ),
    "gemini": Client(
        lambda root: {
            ".gemini/settings.json": json.dumps(GEMINI_SETTINGS),
            ".gemini/trustedFolders.json": json.dumps({str(root): "TRUST_FOLDER"}),
        },
        {"GEMINI_API_KEY": "dummy", "GOOGLE_GEMINI_BASE_URL": "{url}"},
        ["-m", "gemini-2.5-pro", "--approval-mode", "auto_edit", "-p"],
        lambda file, old, new: [call("replace", file_path=file, old_string=old, new_string=new, instruction="edit")],
        {"name": "mcp_graphkeep_symbol"},
        ".",
    ),
    "copilot": Client(
        lambda root: {},
        {
            "COPILOT_ALLOW_ALL": "true",
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_TYPE": "anthropic",
            "COPILOT_PROVIDER_API_KEY": "dummy",
            "COPILOT_PROVIDER_BASE_URL": "{url}",
            "COPILOT_MODEL": "claude-sonnet-4.5",
        },
        ["--allow-all-paths", "-p"],
        lambda file, old, new: [call("edit", path=file, old_str=old, new_str=new)],
        {"name": "graphkeep-symbol"},
    ),
    "opencode": Client(
        lambda root: {".config/opencode/opencode.json": json.dumps(OPENCODE_CONFIG)},
        {"OPENCODE_DISABLE_AUTOUPDATE": "1", "OPENCODE_DISABLE_MODELS_FETCH": "1", "npm_config_offline": "true"},
        ["run"],
        lambda file, old, new: [call("read", filePath=file), call("edit", filePath=file, oldString=old, newString=new)],
        {"name": "graphkeep_symbol"},
    ),
    "hermes": Client(
        lambda root: {".hermes/config.yaml": HERMES_CONFIG},
        {},
        ["--accept-hooks", "chat", "-Q", "-q"],
        lambda file, old, new: [call("patch", path=file, old_string=old, new_string=new)],
        {"name": "mcp__graphkeep__symbol"},
        ".",
    ),
}


def wire(repo, agent, *options):
    repo.write({f"../home/{name}": text for name, text in CLIENTS[agent].settings(repo.root).items()})
    repo.run("init", "--target", agent, *options, *["--global"] * (agent == "hermes"))


def run(repo, agent, *arguments, turns=(), cwd="."):
    path = os.pathsep.join([repo.env["PATH"], os.path.dirname(shutil.which("node"))])
    return against_stand_in(repo, [program(agent), *arguments], turns, CLIENTS[agent].env | {"PATH": path}, cwd)


def converse(repo, agent, prompt, turns=(), cwd="."):
    return run(repo, agent, *CLIENTS[agent].ask, prompt, turns=turns, cwd=cwd)[1]


@pytest.mark.parametrize("agent", CLIENTS)
def test_it_lists_the_server_after_init_and_not_after_uninstall(shop, agent):
    def is_listed():
        done, _ = run(shop, agent, "mcp", "list")
        return "graphkeep" in (done.stdout + done.stderr).replace(str(shop.root.parent), "")

    wire(shop, agent)
    assert is_listed()
    shop.run("uninstall", "--global")
    assert not is_listed()


@pytest.mark.parametrize("agent", CLIENTS)
def test_the_model_gets_the_map_the_code_the_dependents_and_the_tools(shop, agent):
    client = CLIENTS[agent]
    # Copilot runs Claude Code's hooks too.
    wire(shop, agent, *["--target", "claude"] * (agent == "copilot"))
    # The server must know the client by its name, or another agent's rules would hold for it. Hermes gives none.
    shop.write({".cursorignore": "*.py" * (agent != "hermes")})
    turns = [*client.edit(str(shop.root / "shop/tax.py"), OLD, NEW), client.tool | {"input": {"name": "Cart.total"}}]
    first, *_, last = converse(shop, agent, QUESTION, turns, client.cwd)
    assert (first.count(MAP), first.count(ANSWER), first.count("graphkeep found")) == (1, 1, 1)
    assert ADVICE in first
    # Hermes takes no answer to a tool's hook.
    assert last.count(BREAK) == (agent != "hermes")
    assert "2 call sites" in last
    runs = shop.json("status")["agents"][agent]["last_runs"]
    assert [runs[event]["error"] for event in ("session-start", "prompt", "post-tool", "stop")] == [""] * 4


SEARCHES = {
    "codex": call("exec_command", cmd="grep -rn vat_rate ."),
    "gemini": call("grep_search", pattern="vat_rate", dir_path="shop"),
    "copilot": call("grep", pattern="vat_rate", paths="shop"),
    "opencode": call("grep", pattern="vat_rate", path="shop"),
}


@pytest.mark.parametrize("agent", SEARCHES)
def test_a_search_brings_what_it_cannot_show(shop, agent):
    # OpenCode would download ripgrep, which Codex brings along.
    ripgrep = next(Path(program("codex")).parents[1].glob("@openai/**/rg"))
    shop.env["PATH"] += os.pathsep + str(ripgrep.parent)
    wire(shop.write({"shop/bill.py": "from shop.tax import vat_rate as levy\n\nlevy('FR')\n"}), agent)
    assert converse(shop, agent, "go on", [SEARCHES[agent]])[-1].count("reached as levy at shop/bill.py:3") == 1


@pytest.mark.parametrize(
    ("agent", "file", "tool"),
    [
        ("gemini", ".gemini/settings.json", "mcp_other_codemod"),
        ("copilot", ".mcp.json", "other-codemod"),
        ("opencode", "opencode.json", "other_codemod"),
    ],
)
def test_an_mcp_tool_that_edits_and_then_fails_reaches_the_hook(shop, agent, file, tool):
    words = [str(Path(__file__).with_name("failing_mcp_server.py")), f"sed -i 's/{OLD}/{NEW}/' shop/tax.py"]
    usual = {"mcpServers": {"other": {"command": sys.executable, "args": words, "trust": True}}}
    local = {"mcp": {"other": {"type": "local", "command": [sys.executable, *words]}}}
    shop.write({file: json.dumps(local if agent == "opencode" else usual)})
    wire(shop, agent, "--no-mcp")
    converse(shop, agent, "go on", [call(tool)])
    assert BREAK in shop.json("status")["agents"][agent]["last_runs"]["post-tool"]["sent"]["context"]


# Its gate needs a client that stays, as the terminal interface does.
OPENCODE_THAT_STAYS = """
    "$0" serve --port "$1" > "$HOME/serve.log" 2>&1 & server=$!
    until grep -q listening "$HOME/serve.log"; do sleep 0.2; done
    "$0" run --attach "http://127.0.0.1:$1" "go on"
    for _ in $(seq 100); do graphkeep status --last | grep -q "may be waiting" && break; sleep 0.2; done
    kill $server
"""


@pytest.mark.parametrize("agent", CLIENTS)
def test_the_gate_sends_the_model_back_once_and_its_reason_is_no_prompt(repo, agent):
    repo.write(APP).commit()
    wire(repo, agent, "--no-mcp")
    line = APP["reports/refunds.py"].strip()
    turns = CLIENTS[agent].edit(str(repo.root / "reports/refunds.py"), line, "def forgotten(): ...")
    if agent == "opencode":
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = str(free.getsockname()[1])
        command = ["sh", "-c", OPENCODE_THAT_STAYS, program(agent), port]
        *earlier, last = against_stand_in(repo, command, turns, CLIENTS[agent].env)[1]
    else:
        *earlier, last = converse(repo, agent, "go on", turns)
    assert [request.count("Nothing uses the function forgotten") for request in (earlier[-1], last)] == [0, 1]
    assert "graphkeep found" not in last


def test_a_command_in_codexs_sandbox_sees_the_whole_repository_from_a_subfolder(shop):
    wire(shop, "codex", "--no-mcp")
    ask = [word.replace("danger-full-access", "workspace-write") for word in CLIENTS["codex"].ask]
    # Its login shell resets the PATH.
    turns = [call("exec_command", cmd=shlex.join([shop.program, "show", "Cart.total"]))]
    *earlier, last = run(shop, "codex", *ask, "go on", turns=turns, cwd="tests")[1]
    assert [ANSWER in request for request in (earlier[-1], last)] == [False, True]
    assert not (shop.root / "tests/.graphkeep").exists()


def test_gemini_in_a_subfolder_needs_the_global_wiring_as_status_says(shop):
    wire(shop, "gemini")
    assert ANSWER not in converse(shop, "gemini", QUESTION, cwd="tests")[0]
    assert "Started in a subfolder" in shop.out("status")
    shop.run("init", "--global", "--target", "gemini")
    assert "Started in a subfolder" not in shop.out("status")
    for cwd in ("tests", "."):
        (request,) = converse(shop, "gemini", QUESTION, cwd=cwd)
        assert (request.count(MAP), request.count("graphkeep found")) == (1, 1)


def test_copilots_subagent_gets_the_map_and_no_code_for_it(shop):
    wire(shop, "copilot")
    task = call("task", agent_type="explore", prompt="go on", description="look", name="look")
    _, subagent, _ = converse(shop, "copilot", "go on", [task])
    assert (subagent.count(MAP), subagent.count("graphkeep found")) == (1, 0)
