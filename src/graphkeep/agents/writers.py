"""Whether a tool that graphkeep does not know, such as an MCP server's, may write files, as its name and input tell."""

import re
from pathlib import Path

from graphkeep.agents.events import Event
from graphkeep.agents.payloads import field, text, texts, with_tool

READING_VERBS = {
    *("get", "list", "search", "read", "find", "fetch", "query", "describe", "show", "view", "lookup", "grep"),
    *("count", "inspect", "explain", "status", "diff", "think", "sequentialthinking", "ask"),
}
WHOLE_FILE_VERBS = {"write", "create", "move"}
EDITING_VERBS = WHOLE_FILE_VERBS | {"edit", "replace", "insert", "append", "update", "patch", "delete", "remove"}
CHANGING_VERBS = EDITING_VERBS | {
    *("rename", "apply", "save", "copy", "download", "generate", "install", "format", "fix", "refactor"),
    *("run", "exec", "execute", "invoke"),
}
FILE_NOUNS = {"file", "files", "symbol", "text", "lines", "regex", "content", "block", "notebook"}
PATH_KEYS = ("path", "file_path", "filePath", "relative_path", "pathInProject", "source", "destination")
# With one of these, the path is one on a server.
REMOTE_KEYS = ("owner", "repo", "repository", "branch", "project_id", "bucket", "url", "host", "sandbox_id")


def _words(name: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)}


def plainly_changes(name: str) -> bool:
    return bool(_words(name) & CHANGING_VERBS)


def _only_reads(words: set[str], given: object) -> bool:
    if "graphkeep" in words or (words & READING_VERBS and not words & CHANGING_VERBS):
        return True
    return field(given, "dryRun") is True or field(given, "dry_run") is True


def _edited_paths(words: set[str], given: object) -> list[str]:
    is_remote = any(field(given, key) for key in REMOTE_KEYS)
    if is_remote or not words & (EDITING_VERBS | {"rename"}) or not words & FILE_NOUNS:
        return []
    return [*filter(None, (text(given, key) for key in PATH_KEYS)), *texts(given, "paths")]


def with_unknown_tool(event: Event, name: str, given: object) -> Event | None:
    """None for one that only reads. `name` may start with its server's."""
    words = _words(name)
    if _only_reads(words, given):
        return None
    paths = _edited_paths(words, given)
    # A server stays in the folder in which the agent started it.
    found = with_tool(event, given, [str((event.launch_folder or event.folder) / path) for path in paths])
    old, new = found.edit_texts
    if old is None and new and not words & WHOLE_FILE_VERBS:
        found = found._replace(edit_texts=("", new))
    names_all = found.edited and "rename" not in words and all(Path(path).is_absolute() for path in paths)
    return found if names_all else found._replace(other_tool=name)
