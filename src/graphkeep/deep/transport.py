"""One POST of JSON, tried again by the rules that Anthropic's and OpenAI's own clients follow."""

import json
import random
import time
from contextlib import suppress
from email.message import Message
from email.utils import parsedate_to_datetime
from http.client import HTTPException
from ipaddress import ip_address
from threading import Event
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

from graphkeep import __version__
from graphkeep.core.text import clipped, json_or
from graphkeep.deep.failures import Refused, TooLarge, Unusable

TIMEOUT_SECONDS = 600
RETRIES = 5
# Where nothing listens, a server was most likely not started.
CONNECTION_RETRIES = 2
FIRST_DELAY_SECONDS = 0.5
MAX_DELAY_SECONDS = 8
# Sooner than wait longer, the run ends. The next goes on from there.
MAX_WAIT_SECONDS = 300
MAX_REPLY_BYTES = 4_000_000
MESSAGE_CHARS = 300

RETRIED = (408, 409, 429)
OF_THIS_REQUEST = (400, 413, 422)
# These come as a 429 or a 400, and waiting does not mend them.
OUT_OF_MONEY = ("insufficient_quota", "credit_balance", "credit balance", "spend_limit", "usage_limit", "usage limits")
TOO_LONG = ("context_length", "context length", "context size", "context window", "too long", "too large")


class _NoRedirects(HTTPRedirectHandler):
    """The code and the key go only where the user was told."""

    def redirect_request(self, *_: object) -> None:
        return None


def is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def post(url: str, headers: dict[str, str], body: dict[str, Any], key: str, stop: Event) -> object:
    """The `key` is in the headers, and is kept out of errors."""
    opener = build_opener(_NoRedirects, ProxyHandler({} if is_local(url) else None))
    headers = headers | {"Content-Type": "application/json", "User-Agent": f"graphkeep/{__version__}"}
    request, attempt = Request(url, json.dumps(body).encode(), headers), 0
    while True:
        try:
            with opener.open(request, timeout=TIMEOUT_SECONDS) as response:
                return json_or(response.read(MAX_REPLY_BYTES), None)
        except HTTPError as error:
            problem, asked, retries = _passing_problem(error, key), _asked_wait(error.headers), RETRIES
        except (OSError, HTTPException) as error:
            problem, asked, retries = f"no answer: {getattr(error, 'reason', error)}", 0, CONNECTION_RETRIES
        if asked > MAX_WAIT_SECONDS:
            raise Unusable(f"{problem} (it asks to wait {asked:.0f} s)")
        backoff = min(FIRST_DELAY_SECONDS * 2**attempt, MAX_DELAY_SECONDS) * random.uniform(0.75, 1)
        if attempt >= retries or stop.wait(asked or backoff):
            raise Unusable(f"{problem} (tried {attempt + 1} times)")
        attempt += 1


def _passing_problem(error: HTTPError, key: str) -> str:
    """Any other is raised."""
    content = b""
    with error, suppress(OSError, HTTPException):
        content = error.read(MAX_REPLY_BYTES)
    found, text = json_or(content, None), content.decode(errors="replace")
    detail = found.get("error", found) if isinstance(found, dict) else text
    message = detail.get("message", text) if isinstance(detail, dict) else detail
    message = " ".join(str(message).split()) or error.reason
    # Some servers repeat a key that they reject.
    problem = f"HTTP {error.code}: {clipped(message.replace(key, '[key]') if key else message, MESSAGE_CHARS)}"
    if any(sign in text.lower() for sign in OUT_OF_MONEY):
        raise Unusable(problem)
    verdict = error.headers.get("x-should-retry")
    if verdict == "true" or (verdict != "false" and (error.code in RETRIED or error.code >= 500)):
        return problem
    if error.code not in OF_THIS_REQUEST:
        raise Unusable(problem)
    raise (TooLarge if error.code == 413 or any(sign in text.lower() for sign in TOO_LONG) else Refused)(problem)


def _asked_wait(headers: Message) -> float:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(ValueError):
            return max(0, float(headers.get(name, "")) * unit)
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time())
    return 0
