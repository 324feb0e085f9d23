"""The HTTP requests that a question or a pasted log spells out."""

import re
from typing import NamedTuple

from graphkeep.urls import METHODS

REQUEST = re.compile(
    rf"""(?:\b(?P<method>(?i:{"|".join(METHODS)}))[ \t]+(?:request )?(?:to |on )?[`'"]?|(?<![^\s`'"(]))"""
    r"""(?P<host>https?://[^/\s]+|localhost:\d+)?(?P<path>/[^\s`'"?#,;)]*)"""
)
OWN_HOST = re.compile(r"(?:https?://)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0)\b")
AGENT_COMMAND = re.compile(r"/[\w:-]+\s")
MAX_REQUESTS = 20


class Request(NamedTuple):
    method: str  # empty if none is given
    path: str
    is_sure: bool  # its method is in capitals, so it is no verb before a file's path


def requests_in(text: str) -> list[Request]:
    start = command.end() if (command := AGENT_COMMAND.match(text)) else 0
    found = [
        Request(method.upper(), match["path"].rstrip(".:!"), method.isupper())
        for match in (REQUEST.finditer(text, start) if "/" in text else ())
        if (method := match["method"] or "") or not match["host"] or OWN_HOST.match(match["host"])
    ]
    return list(dict.fromkeys(request for request in found if request.is_sure or request.path != "/"))[:MAX_REQUESTS]
