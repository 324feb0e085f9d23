"""Numbers, lists and other people's text, as every layer words them."""

import json
import re
from collections.abc import Sequence

CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else re.sub(r'(?<=[^aeou])y$', 'ie', noun) + 's'}"


def some_of(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=\.) (?=[A-Z])", text)


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…" if limit > 0 else ""


def last_line(output: bytes) -> str:
    """Where a process that failed gives the cause."""
    return output.decode(errors="replace").strip().rpartition("\n")[2]


def harmless(text: str) -> str:
    """Without the characters by which a repository's text could steer a terminal."""
    return CONTROL_CHARACTERS.sub("\ufffd", text)


def code_span(text: str) -> str:
    """Markdown that shows the text as it is."""
    ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{ticks} {text} {ticks}" if "`" in text or not text else f"`{text}`"


def json_or(text: str | bytes, otherwise: object) -> object:
    """The value of strict JSON, or `otherwise` for any other text."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return otherwise
