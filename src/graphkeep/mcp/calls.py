"""The edge of a tool call: the repository as its client may see it, within its time-out, and errors as text."""

from pathlib import Path
from typing import Any

from graphkeep.agents.fence import fenced_answer, inert
from graphkeep.agents.table import agents_behind
from graphkeep.agents.tools import TOOLS
from graphkeep.api.access import Access
from graphkeep.api.repository import Repository
from graphkeep.core.errors import GraphkeepError, NotReadyError, explained
from graphkeep.core.text import clipped
from graphkeep.mcp.answers import ANSWERERS
from graphkeep.store.database import FAILURES
from graphkeep.worktree.root import find_root, named_root

# Clients give up on a call after a minute or so. Until then, a fresh answer is worth the wait.
FIRST_BUILD_SECONDS = 45
CATCH_UP_SECONDS = 5
# Well under the size at which a client shows the model a file's path in place of the result.
MAX_RESULT_CHARS = 30_000
MAX_ERROR_CHARS = 2000


def call(root: str | None, client: str, name: str, arguments: dict[str, Any]) -> tuple[str, bool]:
    """The text, and whether it tells of a failure."""
    notes: list[str] = []
    text, is_error = _outcome(root, client, name, arguments, notes)
    return "\n\n".join([*map(inert, notes), text]), is_error


def _outcome(root: str | None, client: str, name: str, arguments: dict[str, Any], notes: list[str]) -> tuple[str, bool]:
    try:
        checked, found = _checked(name, arguments), find_root(Path.cwd()) if root is None else named_root(root)
        patience = (CATCH_UP_SECONDS, FIRST_BUILD_SECONDS - CATCH_UP_SECONDS)
        access = Access(found, Path.cwd(), agents_behind(client), patience=patience, notify=notes.append)
        result, text = ANSWERERS[name](Repository(access), **checked)
        text = "\n".join([clipped(text, MAX_RESULT_CHARS), *result.gaps])
        return fenced_answer(found, result.stale, access.folder, text), False
    except NotReadyError as error:
        return f"{error} Call again in a moment.", True
    except FAILURES as error:
        return inert(clipped(explained(error), MAX_ERROR_CHARS)), True
    except Exception as error:
        return f"graphkeep failed: {error!r:.300}. `graphkeep status` may say why.", True


def _checked(name: str, arguments: dict[str, Any]) -> dict[str, str]:
    tool = TOOLS[name]
    given = {key: value for key, value in arguments.items() if value is not None}
    if not all(key in tool.arguments and isinstance(value, str) for key, value in given.items()):
        raise GraphkeepError(f"{name} takes these arguments, each a string: {', '.join(tool.arguments) or 'none'}.")
    if missing := [key for key in tool.required if not given.get(key, "").strip()]:
        raise GraphkeepError(f"{name} needs `{missing[0]}`.")
    return given
