"""Every tool that can write reaches the hooks, and its event says what the client tells of it."""

import json
import re
from pathlib import Path

import pytest
from agent_payloads import payload

from graphkeep.agents.events import Reply
from graphkeep.agents.install.flow_pieces import ANY_FLOW, pieces_of
from graphkeep.agents.install.wiring import Setup
from graphkeep.agents.table import AGENTS, SHELL_MARKS, calling_agents, shell_mark
from graphkeep.shell import effects_of

A, B = Path("/repo/a.py"), Path("/repo/b.py")
MAKE, WRITE = {"command": "make"}, {"path": str(A), "content": "x"}
RAN, LEFT_RUNNING = {"shell_command": "make"}, {"shell_command": "make", "goes_on": True}
TOOL_FIELDS = {"edited": (), "shell_command": "", "other_tool": "", "tool_seconds": None, "goes_on": False}
CLAUDE_FAILED = {"hook_event_name": "PostToolUseFailure", "error": "Exit code 1"}
VS_CODE = "vscode"


def read(agent, name, given, event="post-tool", **more):
    if agent == VS_CODE:
        agent, more = "copilot", {"hook_event_name": "PostToolUse", "tool_name": name, "tool_input": given}
    return AGENTS[agent].part("protocol").read_event(event, payload(agent, event, "/repo", tool=(name, given), **more))


def told(event):
    return event and {name: value for name, empty in TOOL_FIELDS.items() if (value := getattr(event, name)) != empty}


WRITERS = [
    ("claude", "Bash", MAKE, CLAUDE_FAILED | {"duration_ms": 1500}, RAN | {"tool_seconds": 1.5}),
    ("claude", "Edit", {"file_path": "a.py"}, CLAUDE_FAILED, {}),
    ("claude", "PowerShell", MAKE, {}, RAN),
    ("claude", "Monitor", MAKE, {}, LEFT_RUNNING),
    ("claude", "Bash", MAKE | {"run_in_background": True}, {}, LEFT_RUNNING),
    ("claude", "Bash", MAKE, {"tool_response": {"backgroundTaskId": "b1"}}, LEFT_RUNNING),
    ("claude", "NotebookEdit", {"notebook_path": "a.py"}, {}, {"edited": (A,)}),
    ("claude", "mcp__fs__write_file", WRITE, {}, {"edited": (A,)}),
    ("claude", "mcp__fs__write_file", WRITE, CLAUDE_FAILED, {"other_tool": "mcp__fs__write_file"}),
    ("codex", "mcp__fs__write_file", WRITE, {}, {"edited": (A,)}),
    ("gemini", "mcp_fs_write_file", WRITE, {}, {"edited": (A,)}),
    ("gemini", "replace", {"file_path": "a.py"}, {"tool_response": {"error": {"message": "no match"}}}, {}),
    ("gemini", "run_shell_command", MAKE, {"tool_response": {"llmContent": "\nBackground PIDs: 7"}}, LEFT_RUNNING),
    ("copilot", "fs-codemod", {}, {"error": "failed"}, {"other_tool": "fs-codemod"}),
    ("copilot", "bash", MAKE | {"mode": "async"}, {}, LEFT_RUNNING),
    ("copilot", "write_bash", {"input": "make"}, {}, LEFT_RUNNING),
    (
        VS_CODE,
        "multi_replace_string_in_file",
        {"replacements": [{"filePath": str(f)} for f in (A, B, A)]},
        {},
        {"edited": (A, B)},
    ),
    (VS_CODE, "edit_notebook_file", {"filePath": str(A)}, {}, {"edited": (A,)}),
    (VS_CODE, "run_in_terminal", MAKE | {"isBackground": True}, {}, LEFT_RUNNING),
    (VS_CODE, "create_and_run_task", {"task": {"command": "git", "args": ["push"]}}, {}, {"shell_command": "git push"}),
    *(
        (VS_CODE, name, {}, {}, {"other_tool": name})
        for name in ("run_task", "runTests", "run_notebook_cell", "mcp_a_b")
    ),
    ("cursor", "Shell", MAKE, {"hook_event_name": "postToolUseFailure", "duration": 500}, RAN | {"tool_seconds": 0.5}),
    ("cursor", "MCP:write_file", json.dumps(WRITE), {}, {"edited": (A,)}),
    (
        "opencode",
        "fs_codemod",
        {},
        {"failed": True, "milliseconds": 500},
        {"other_tool": "fs_codemod", "tool_seconds": 0.5},
    ),
    ("kiro", "@fs/write_file", WRITE, {}, {"edited": (A,)}),
    ("kiro", "control_bash_process", MAKE | {"path": "."}, {}, LEFT_RUNNING),
    ("kiro", "semantic_rename", {"path": "a.py"}, {}, {"edited": (A,), "other_tool": "semantic_rename"}),
    ("antigravity", "call_mcp_tool", {"ToolName": "write_file", "Arguments": WRITE}, {}, {"edited": (A,)}),
    ("hermes", "execute_code", {"code": "x"}, {}, {"other_tool": "execute_code"}),
    ("hermes", "terminal", MAKE | {"background": True}, {}, LEFT_RUNNING),
    ("hermes", "mcp__fs__write_file", WRITE, {}, {"edited": (A,)}),
]


@pytest.mark.parametrize(("agent", "tool", "given", "more", "expected"), WRITERS)
def test_a_tool_that_can_write_is_matched_and_read(agent, tool, given, more, expected):
    assert told(read(agent, tool, given, **more)) == expected
    if agent not in (VS_CODE, "opencode"):
        pieces = pieces_of(Setup(agent, Path("/repo"), is_global=True, flow=ANY_FLOW))
        matchers = [piece.value["matcher"] for piece in pieces if getattr(piece, "event", "").endswith("-tool")]
        assert {bool(re.fullmatch(matcher, tool)) for matcher in matchers} == {True}


@pytest.mark.parametrize(
    ("agent", "tool", "given"),
    [
        *(("claude", f"mcp__a__{name}", WRITE) for name in ("read_file", "getIssue", "list-tables", "jira_search")),
        ("claude", "mcp__fs__edit_file", WRITE | {"dryRun": True}),
        ("claude", "mcp__graphkeep__cypher", {}),
        ("claude", "mcp__plugin_graphkeep_graphkeep__debt", {}),
        ("claude", "TodoWrite", {}),
        ("cursor", "MCP:impact", {}),
        ("copilot", "graphkeep-symbol", {}),
        ("copilot", "str_replace_editor", {"command": "view", "path": "a.py"}),
        *((VS_CODE, name, {}) for name in ("runSubagent", "vscode_askQuestions", "manage_todo_list", "memory")),
    ],
)
def test_a_tool_that_only_reads_is_no_event(agent, tool, given):
    assert read(agent, tool, given) is None


@pytest.mark.parametrize(
    ("tool", "given", "edited", "texts"),
    [
        ("edit_file", {"path": "a.py", "edits": [{"oldText": "a", "newText": "b"}]}, (A,), ("a", "b")),
        ("create_text_file", {"relative_path": "a.py", "content": "b"}, (A,), (None, "b")),
        ("replace_symbol_body", {"relative_path": "a.py", "body": "b"}, (A,), ("", "b")),
        ("move_file", {"source": "a.py", "destination": "b.py"}, (A, B), (None, "")),
        ("create_or_update_file", {"owner": "o", "repo": "r", "path": "a.py", "content": "b"}, (), ("", "")),
        ("create_directory", {"path": "a.py"}, (), ("", "")),
        ("search_and_replace", {}, (), ("", "")),
    ],
)
def test_an_mcp_tool_edits_the_local_paths_that_it_names_from_the_launch_folder(
    monkeypatch, tool, given, edited, texts
):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", "/repo")
    event = read("claude", f"mcp__a__{tool}", given, "pre-tool", cwd="/repo/below")
    assert (event.edited, event.edit_texts, event.other_tool) == (edited, texts, f"mcp__a__{tool}")


@pytest.mark.parametrize(
    ("command", "goes_on"),
    [
        *((command, True) for command in ("make &", "(make &) ; ls", "nohup make >log 2>&1 &\nsleep 1")),
        *((command, False) for command in ("a && b 2>&1", "a &> log", "& './a.ps1'", "echo 'a & b' $((1 & 3))")),
    ],
)
def test_a_command_that_the_shell_leaves_running_goes_on(command, goes_on):
    assert effects_of(command, Path("/repo")).goes_on == goes_on


def test_the_answer_to_a_failure_has_that_events_name():
    answer = AGENTS["claude"].part("protocol").answer(read("claude", "Bash", MAKE, **CLAUDE_FAILED), Reply("C"))
    assert answer["hookSpecificOutput"]["hookEventName"] == "PostToolUseFailure"


@pytest.mark.parametrize(
    ("variables", "agents", "mark"),
    [
        ({"COPILOT_AGENT": "1"}, ["copilot"], "COPILOT_AGENT"),
        ({"TERM_PROGRAM": "kiro"}, ["kiro"], "TERM_PROGRAM=kiro"),
        ({"TERM_PROGRAM": "vscode"}, [], ""),
        ({"AI_AGENT": "another"}, [], "AI_AGENT"),
    ],
)
def test_an_agents_shell_is_known_by_its_variables(monkeypatch, variables, agents, mark):
    for known in SHELL_MARKS:
        monkeypatch.delenv(known.partition("=")[0], raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert (calling_agents(), shell_mark()) == (agents, mark)


@pytest.mark.slow
@pytest.mark.parametrize("neighbours", [[], [{"type": "command", "command": "format"}]])
def test_status_names_hooks_that_miss_tools_and_init_brings_them_up_to_date(shop, neighbours):
    def matchers():
        hooks = json.loads(shop.read(".claude/settings.json"))["hooks"]
        groups = [*hooks["PostToolUse"], *hooks.get("PostToolUseFailure", [])]
        return [group["matcher"] for group in groups]

    shop.run("init", "--shared", "--target", "claude")
    current, settings = matchers(), json.loads(shop.read(".claude/settings.json"))
    del settings["hooks"]["PostToolUseFailure"]
    (group,) = settings["hooks"]["PostToolUse"]
    group |= {"matcher": "Edit|Write|Bash", "hooks": group["hooks"] + neighbours}
    shop.write({".claude/settings.json": json.dumps(settings)})
    assert "that write or search. Run `graphkeep init --shared --target claude`" in shop.out("status", status=None)
    shop.run("init", "--shared", "--target", "claude")
    assert matchers() == ["Edit|Write|Bash" for _ in neighbours] + current
    assert shop.json("status")["agents"]["claude"]["problems"] == []
