"""`claude -p` in a trial. It keeps the user's config folder, where their login is, but loads no settings from it."""

import json
import shlex
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from graphkeep.agents import program
from graphkeep.agents.claude import own_folder
from graphkeep.agents.claude.wiring import LOCAL_SETTINGS, settings_files
from graphkeep.agents.denied import json_settings
from graphkeep.agents.headless import Headless, Launch, Outcome, Stage, Tokens, calls_graphkeep, number
from graphkeep.agents.payloads import field, text, texts
from graphkeep.worktree.git import is_tracked

# The settings that decide how the user logs in and which model answers.
CARRIED = (
    *("apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh", "forceLoginMethod"),
    *("forceLoginOrgUUID", "model", "modelOverrides", "effortLevel", "alwaysThinkingEnabled"),
)


def _own_settings(root: Path) -> dict[str, Any]:
    """Endpoints and commands are never taken from a file that came with the repository."""
    files = [own_folder() / "settings.json"]
    if not is_tracked(root, LOCAL_SETTINGS):
        files.append(root / LOCAL_SETTINGS)
    found: dict[str, Any] = {}
    variables: dict[str, Any] = {}
    for settings in map(json_settings, files):
        found |= {key: value for key in CARRIED if (value := field(settings, key)) is not None}
        variables |= given if isinstance(given := field(settings, "env"), dict) else {}
    kept = {name: value for name, value in variables.items() if name != "PATH" and not name.startswith("GRAPHKEEP_")}
    return found | {"env": kept}


def _settings(stage: Stage) -> dict[str, Any]:
    rules = [field(json_settings(file), "permissions") for file in settings_files(stage.root)]
    return _own_settings(stage.root) | {
        "permissions": {kind: [rule for given in rules for rule in texts(given, kind)] for kind in ("deny", "ask")},
        "sandbox": {"enabled": stage.is_sandboxed, "autoAllowBashIfSandboxed": True, "allowUnsandboxedCommands": False},
        # One run would otherwise leave notes for the next.
        "autoMemoryEnabled": False,
        # With the temporary folder under the home folder, the user's own rules would load as a parent project's.
        "claudeMdExcludes": [f"{folder.as_posix().rstrip('/')}/.claude/**" for folder in stage.copy.parents],
    }


@contextmanager
def _launch(stage: Stage) -> Iterator[Launch]:
    settings, shell_setup = stage.private / "settings.json", stage.private / "shell.sh"
    settings.write_text(json.dumps(_settings(stage)), "utf-8")
    # It runs after the user's shell profile, which may put graphkeep back on the PATH.
    shell_setup.write_text(f"export PATH={shlex.quote(stage.search_path)}\n", "utf-8")
    servers = {program.NAME: {"command": program.full_path(), "args": ["mcp"]}} if stage.has_server else {}
    allowed = [f"mcp__{program.NAME}", f"Bash({program.NAME} *)" if stage.is_sandboxed else "Bash"]
    arguments = [
        *("-p", "--output-format", "stream-json", "--verbose", "--no-session-persistence"),
        *("--setting-sources", "project,local", "--settings", str(settings)),
        *("--strict-mcp-config", "--mcp-config", json.dumps({"mcpServers": servers})),
        *("--permission-mode", "acceptEdits", "--allowedTools", *allowed),
        *(("--model", stage.model) if stage.model else ()),
        *(("--max-budget-usd", f"{stage.dollars_left:.6f}") if stage.dollars_left is not None else ()),
    ]
    yield Launch(arguments, {"CLAUDE_ENV_FILE": str(shell_setup)})


def _tokens(usage: object, fresh: str, written: str, cached: str, output: str) -> Tokens:
    return Tokens(number(usage, fresh) + number(usage, written), number(usage, cached), number(usage, output))


def _outcome(events: Iterable[dict[str, Any]]) -> Outcome:
    outcome = Outcome()
    calls: dict[str, bool] = {}
    replies: dict[str, Tokens] = {}
    for event in events:
        kind, blocks = event.get("type"), field(event, "message", "content")
        if (kind, event.get("subtype")) == ("system", "init"):
            outcome.model = text(event, "model")
            connected = [server for server in event.get("mcp_servers", ()) if text(server, "status") == "connected"]
            outcome.has_server = any(program.NAME in text(server, "name") for server in connected)
        elif kind == "assistant" and isinstance(blocks, list):
            keys = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens")
            replies[text(event, "message", "id")] = _tokens(field(event, "message", "usage"), *keys)
            for block in (block for block in blocks if text(block, "type") == "tool_use"):
                calls[text(block, "id")] = calls_graphkeep(text(block, "name"), text(block, "input", "command"))
        elif kind == "result":
            _take_result(outcome, event)
            replies.clear()
    outcome.tool_calls, outcome.graphkeep_calls = len(calls), sum(calls.values())
    if replies:
        # It was cut off, and no result has counted these.
        outcome.is_finished, outcome.cost, outcome.tokens = False, None, sum(replies.values(), outcome.tokens)
    return outcome


def _take_result(outcome: Outcome, result: dict[str, Any]) -> None:
    """Each background task that ends adds a result. The last has the totals, those of subagents included."""
    keys = ("inputTokens", "cacheCreationInputTokens", "cacheReadInputTokens", "outputTokens")
    outcome.tokens = sum((_tokens(usage, *keys) for usage in result.get("modelUsage", {}).values()), Tokens())
    outcome.is_finished, outcome.cost = True, result.get("total_cost_usd")
    outcome.is_over_budget = result.get("subtype") == "error_max_budget_usd"
    outcome.refused_calls += len(result.get("permission_denials", ()))
    said = text(result, "result")
    outcome.error = (said or " ".join(texts(result, "errors")) or "it failed") if result.get("is_error") else ""
    if not outcome.error:
        outcome.answer = f"{outcome.answer}\n\n{said}".strip()


HEADLESS = Headless(_launch, _outcome, states_cost=True)
