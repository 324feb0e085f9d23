"""The Model Context Protocol over stdio: one JSON-RPC message a line. It ends when its input does.

Invariant: listing the tools imports nothing that reads the graph, since an agent waits for that list at start-up.
"""

import json
from importlib import import_module
from typing import IO, Any

from graphkeep import __version__
from graphkeep.agents.tools import INSTRUCTIONS, TOOLS, Tool

VERSIONS = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")
PARSE_ERROR, INVALID_REQUEST, NO_METHOD, INVALID_PARAMS = -32700, -32600, -32601, -32602
MAX_MESSAGE_BYTES = 4_000_000

Message = dict[str, Any]


class _RefusalError(Exception):
    def __init__(self, code: int, message: str) -> None:
        self.body = {"code": code, "message": message}


class _Session:
    def __init__(self, root: str | None) -> None:
        self.root, self.client = root, ""


def serve(root: str | None, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
    session = _Session(root)
    while line := incoming.readline(MAX_MESSAGE_BYTES + 1):
        if len(line) > MAX_MESSAGE_BYTES:
            while line and not line.endswith(b"\n"):
                line = incoming.readline(MAX_MESSAGE_BYTES)
            reply: object = _error(None, _RefusalError(INVALID_REQUEST, f"Over {MAX_MESSAGE_BYTES:,} bytes."))
        else:
            reply = _reply_to_line(session, line) if line.strip() else None
        if reply:
            outgoing.write(json.dumps(reply).encode() + b"\n")
            outgoing.flush()


def _reply_to_line(session: _Session, line: bytes) -> Message | list[Message] | None:
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        return _error(None, _RefusalError(PARSE_ERROR, "Not JSON."))
    if isinstance(message, list) and message:
        return [reply for one in message if (reply := _reply(session, one))]
    return _reply(session, message)


def _reply(session: _Session, message: object) -> Message | None:
    if not isinstance(message, dict):
        return _error(None, _RefusalError(INVALID_REQUEST, "Expected an object."))
    if "id" not in message or "result" in message or "error" in message:
        return None
    key, params = message["id"] if type(message["id"]) in (str, int) else None, message.get("params") or {}
    if key is None or not isinstance(message.get("method"), str) or not isinstance(params, dict):
        return _error(key, _RefusalError(INVALID_REQUEST, "Not a request."))
    try:
        return {"jsonrpc": "2.0", "id": key, "result": _result(session, message["method"], params)}
    except _RefusalError as refusal:
        return _error(key, refusal)


def _error(key: str | int | None, refusal: _RefusalError) -> Message:
    return {"jsonrpc": "2.0", "id": key, "error": refusal.body}


def _result(session: _Session, method: str, params: Message) -> Message:
    if method == "initialize":
        wanted, client = params.get("protocolVersion"), params.get("clientInfo")
        session.client = str(client.get("name")) if isinstance(client, dict) else ""
        return {
            "protocolVersion": wanted if wanted in VERSIONS else VERSIONS[0],
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "graphkeep", "version": __version__},
            "instructions": INSTRUCTIONS,
        }
    if method == "ping":
        return {}
    if method == "tools/list":
        return {"tools": [_described(name, tool) for name, tool in TOOLS.items()]}
    if method != "tools/call":
        raise _RefusalError(NO_METHOD, "No such method.")
    name, arguments = params.get("name"), params.get("arguments") or {}
    if not isinstance(name, str) or name not in TOOLS or not isinstance(arguments, dict):
        raise _RefusalError(
            INVALID_PARAMS, f"Expected one of the tools {', '.join(TOOLS)}, and an object of arguments."
        )
    text, is_error = import_module("graphkeep.mcp.calls").call(session.root, session.client, name, arguments)
    return {"content": [{"type": "text", "text": text}], "isError": is_error}


def _described(name: str, tool: Tool) -> Message:
    properties = {key: {"type": "string", "description": text} for key, text in tool.arguments.items()}
    return {
        "name": name,
        "description": tool.description,
        "inputSchema": {"type": "object", "properties": properties, "required": list(tool.required)},
        "annotations": {"readOnlyHint": True, "openWorldHint": False},
        # Claude Code otherwise shows the model only the tool's name, and the model goes on searching.
        "_meta": {"anthropic/alwaysLoad": tool.is_main},
    }
