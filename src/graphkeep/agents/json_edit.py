"""Change one value in a JSON text and leave every other byte of it as it was."""

import json
import re
from collections.abc import Sequence

Place = Sequence[str | int]

SPACE = re.compile(r"[ \t\r\n]*")
SEPARATOR = re.compile(r"[ \t\r\n]*[,:]?[ \t\r\n]*")
INDENT = re.compile(r"^[ \t]+(?=\S)", re.MULTILINE)

_decode = json.JSONDecoder().raw_decode


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _children(text: str, start: int) -> dict[str | int, int]:
    """Where each value of the object or array at `start` begins. Of two equal keys the later one counts."""
    children: dict[str | int, int] = {}
    position = _skip(SPACE, text, start + 1)
    while text[position] not in "]}":
        key: str | int = len(children)
        if text[start] == "{":
            key, position = _decode(text, position)
            position = _skip(SEPARATOR, text, position)
        children[key] = position
        position = _skip(SEPARATOR, text, _decode(text, position)[1])
    return children


def _span(text: str, place: Place) -> tuple[int, int]:
    start = _skip(SPACE, text, int(text.startswith("\ufeff")))
    for key in place:
        start = _children(text, start)[key]
    return start, _decode(text, start)[1]


def replace(text: str, place: Place, value: object) -> str:
    start, end = _span(text, place)
    return text[:start] + json.dumps(value, ensure_ascii=False) + text[end:]


def append(text: str, place: Place, value: object, key: str | None = None) -> str:
    """Add a last item to an array, or with `key` to an object, in the style of the text around it."""
    start, end = _span(text, place)
    last = len(text[: end - 1].rstrip(" \t\r\n"))
    is_empty = last == start + 1
    label = "" if key is None else f"{json.dumps(key)}: "
    if not is_empty and "\n" not in text[start:end]:
        return f"{text[:last]}, {label}{json.dumps(value, ensure_ascii=False)}{text[last:]}"
    newline = "\r\n" if "\r\n" in text else "\n"
    step = first[0] if (first := INDENT.search(text)) else "  "
    line_start = text.rfind("\n", 0, start) + 1
    outer = text[line_start : _skip(SPACE, text, line_start)]
    item = f"\n{label}{json.dumps(value, indent=step, ensure_ascii=False)}".replace("\n", newline + outer + step)
    if is_empty:
        return text[:last] + item + newline + outer + text[end - 1 :]
    return f"{text[:last]},{item}{text[last:]}"
