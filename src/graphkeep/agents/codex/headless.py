"""`codex exec` in a trial. No flag keeps it from the user's own instructions, so it gets a config folder of its own."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from graphkeep.agents import program
from graphkeep.agents.codex import own_folder
from graphkeep.agents.codex.permissions import denied_paths
from graphkeep.agents.denied import file_text
from graphkeep.agents.headless import Headless, Launch, Outcome, Stage, Tokens, calls_graphkeep, number
from graphkeep.agents.install.syntax import Unusable
from graphkeep.agents.install.toml_edit import parse_toml
from graphkeep.agents.payloads import field, text
from graphkeep.agents.table import home
from graphkeep.core.errors import ConfigError, GraphkeepError

# The settings that decide how the user logs in, which model answers, and what must not leave the machine.
CARRIED = (
    *("model", "model_provider", "model_providers", "model_catalog_json", "model_context_window", "model_verbosity"),
    *("model_reasoning_effort", "model_reasoning_summary", "service_tier", "openai_base_url", "chatgpt_base_url"),
    *("forced_login_method", "forced_chatgpt_workspace_id", "analytics", "web_search", "windows"),
    "shell_environment_policy",
)
LOGIN_FILE = "auth.json"
LOGIN_VARIABLES = ("CODEX_API_KEY", "CODEX_ACCESS_TOKEN")
IN_KEYRING = (
    "Codex keeps your login in the system's keyring, where a trial's own config folder cannot reach it. "
    "Run `codex login -c cli_auth_credentials_store=file` once, or set CODEX_API_KEY."
)


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(inner)}" for key, inner in value.items()) + "}"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value, ensure_ascii=False)


def _config(stage: Stage) -> dict[str, Any]:
    file = own_folder() / "config.toml"
    try:
        own = parse_toml(file_text(file))
    except Unusable as error:
        raise ConfigError(f"{file}:{error.line}: {error}.") from None
    has_login = (own_folder() / LOGIN_FILE).exists() or any(map(os.environ.get, LOGIN_VARIABLES))
    is_own_provider = own.get("model_provider", "openai") != "openai"
    if own.get("cli_auth_credentials_store") in ("keyring", "auto") and not has_login and not is_own_provider:
        raise GraphkeepError(IN_KEYRING)
    denied = {path: "deny" for path in denied_paths(file_text(file)) if path.startswith("~") or os.path.isabs(path)}
    skills = (home() / ".agents/skills").glob("*/SKILL.md")
    # It would otherwise go on without a server that is slow or fails, and not say so.
    server = {"command": program.full_path(), "args": ["mcp"], "required": True}
    return {key: own[key] for key in CARRIED if key in own} | {
        "approval_policy": "never",
        "default_permissions": "trial" if stage.is_sandboxed else ":danger-full-access",
        "permissions": {"trial": {"extends": ":workspace", "filesystem": {":slash_tmp": "read", **denied}}},
        "projects": {str(stage.copy): {"trust_level": "trusted"}},
        "mcp_servers": {program.NAME: server} if stage.has_server else {},
        "check_for_update_on_startup": False,
        # The user's shell profile may put graphkeep back on the PATH.
        "allow_login_shell": False,
        # Apps and plugins bring MCP servers.
        "features": {"shell_snapshot": False, "apps": False, "plugins": False},
        "skills": {"config": [{"path": str(skill), "enabled": False} for skill in sorted(skills)]},
    }


@contextmanager
def _launch(stage: Stage) -> Iterator[Launch]:
    def rollouts() -> list[Path]:
        return sorted(folder.glob("sessions/**/*.jsonl"))

    config = "".join(f"{key} = {_toml(value)}\n" for key, value in _config(stage).items())
    # Under the system's temporary folder, Codex would do without its helper programs.
    folder = own_folder() / "tmp" / f"trial-{stage.copy.parent.name}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        (folder / "config.toml").write_text(config, "utf-8")
        # A refresh token works once, so a copy that was refreshed would log the user out.
        if (login := own_folder() / LOGIN_FILE).exists():
            (os.link if os.name == "nt" else os.symlink)(login, folder / LOGIN_FILE)
        if (variables := own_folder() / ".env").is_file():
            shutil.copy(variables, folder)
        # The only hooks in the copy are graphkeep's.
        trust = ["--dangerously-bypass-hook-trust"] if (stage.copy / ".codex/hooks.json").exists() else []
        model = ["--model", stage.model] if stage.model else []
        yield Launch(["exec", "--json", *trust, *model, "-"], {"CODEX_HOME": str(folder)}, rollouts)
    finally:
        # What `exec` prints has no usage for a run that fails, and leaves out subagents and some tools.
        with stage.transcript.open("ab") as transcript:
            for rollout in rollouts():
                transcript.write(b"\n" + rollout.read_bytes())
        shutil.rmtree(folder, ignore_errors=True)


def _tokens(usage: object) -> Tokens:
    cached = number(usage, "cached_input_tokens")
    return Tokens(number(usage, "input_tokens") - cached, cached, number(usage, "output_tokens"))


def _is_graphkeep_call(call: object) -> bool:
    return calls_graphkeep(text(call, "namespace") or text(call, "name"), text(call, "arguments"))


def _outcome(events: Iterable[dict[str, Any]]) -> Outcome:
    outcome = Outcome()
    calls: dict[str, bool] = {}
    replies: dict[str, Tokens] = {}
    for event in events:
        kind, payload = event.get("type"), event.get("payload")
        if kind == "item.completed" and text(event, "item", "type") == "agent_message":
            outcome.answer = text(event, "item", "text")
        elif kind == "turn.completed":
            outcome.is_finished, outcome.tokens = True, _tokens(event.get("usage"))
        elif kind == "turn.failed":
            outcome.is_finished, outcome.error = True, text(event, "error", "message") or "it failed"
        elif kind == "turn_context":
            outcome.model = outcome.model or text(payload, "model")
        elif kind == "token_usage_record":
            replies[text(payload, "response_id")] = _tokens(field(payload, "usage"))
        elif kind == "response_item" and text(payload, "type").endswith("_call"):
            # A web search may have no id.
            calls[text(payload, "call_id") or text(payload, "id") or str(len(calls))] = _is_graphkeep_call(payload)
    outcome.tool_calls, outcome.graphkeep_calls = len(calls), sum(calls.values())
    if replies:
        outcome.tokens = sum(replies.values(), Tokens())
    return outcome


HEADLESS = Headless(_launch, _outcome, states_cost=False)
