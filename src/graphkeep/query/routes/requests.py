"""The HTTP requests that a question or a pasted log spells out."""

import re
from typing import NamedTuple

from graphkeep.core.urls import METHODS
from graphkeep.languages import entry_for

REQUEST = (
    rf"""(?:\b(?P<method>(?i:{"|".join(METHODS)}))[ \t]+(?:request )?(?:to |on )?[`'"]?|(?<![^\s`'"(]))"""
    r"""(?P<host>https?://[^/\s]+|localhost:\d+)?(?P<path>/[^\s`'"?#,;)]*)"""
)
OWN_HOST = r"(?:https?://)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0)\b"
AGENT_COMMAND = r"/[\w:-]+\s"
MAX_REQUESTS = 20


class Request(NamedTuple):
    method: str  # empty if none is given
    path: str
    is_sure: bool  # its method is in capitals, so it is no verb before a file's path


def requests_in(text: str) -> list[Request]:
    """Without a method in capitals, a path counts only in the first line, and not if it is a file's or a link."""
    if "/" not in text:
        return []
    start = command.end() if (command := re.match(AGENT_COMMAND, text)) else 0
    title_end = len(text.partition("\n")[0])
    found = []
    for match in re.compile(REQUEST).finditer(text, start):
        method, path = match["method"] or "", match["path"].rstrip(".:!")
        is_own = not match["host"] or re.match(OWN_HOST, match["host"])
        if method.isupper() or (is_own and match.start() < title_end and path != "/" and not entry_for(path)):
            found.append(Request(method.upper(), path, method.isupper()))
    return list(dict.fromkeys(found))[:MAX_REQUESTS]
