"""Add or remove one value in a JSON text, and leave every other byte of it as it was, comments included."""

import json
import re
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, NoReturn

from graphkeep.agents.install.syntax import Place, Span, Syntax, Unusable, line_at, newline_of
from graphkeep.core.jsonc import STRING, STRING_OR_COMMENT, as_strict_json, without_comments

BLANK = " \t\r\n"
SPACE = re.compile(r"[ \t\r\n]*")
SEPARATOR = re.compile(r"[ \t\r\n]*[,:]?[ \t\r\n]*")
INDENT = re.compile(r'^[ \t]+(?=")', re.MULTILINE)

_decode = json.JSONDecoder().raw_decode


class _Child(NamedTuple):
    start: int  # of its key, if it has one
    value: int
    end: int


def json_syntax(*, comments: bool = False, trailing_commas: bool = False, byte_order_mark: bool = False) -> Syntax:
    """JSON with the liberties that one agent allows in one file."""
    parse = partial(_parse, comments=comments, trailing_commas=trailing_commas, byte_order_mark=byte_order_mark)
    return Syntax(parse, _span, _add, _remove, _has_comments, "{}")


def _parse(text: str, *, comments: bool, trailing_commas: bool, byte_order_mark: bool) -> Any:
    with suppress(ValueError, RecursionError):
        # NaN fails here, and is named below.
        return json.loads(text, parse_constant=int)
    plain, strict = without_comments(text), as_strict_json(text)
    marked = text.startswith("\ufeff")
    if marked and not byte_order_mark:
        raise Unusable(1, "a byte order mark (BOM), over which the agent rejects the file")
    for is_allowed, written, read, what in (
        (comments, f" {text[1:]}" if marked else text, plain, "a comment"),
        (trailing_commas, plain, strict, "a trailing comma"),
    ):
        if not is_allowed and written != read:
            position = next(at for at, (one, other) in enumerate(zip(written, read, strict=True)) if one != other)
            raise Unusable(line_at(text, position), f"{what}, over which the agent rejects the file")

    def refuse(constant: str) -> NoReturn:
        position = re.sub(STRING, lambda string: " " * len(string[0]), strict).find(constant)
        raise Unusable(line_at(text, position), f"{constant} is no JSON value")

    if lone := re.search(r"[\[{,]\s*,", re.sub(STRING, lambda string: "s" * len(string[0]), plain)):
        raise Unusable(line_at(text, lone.end()), "a comma with no value before it")
    try:
        return json.loads(strict, parse_constant=refuse) if strict.strip(BLANK) else None
    except json.JSONDecodeError as error:
        raise Unusable(error.lineno, f"not valid JSON ({error.msg})") from None
    except (RecursionError, ValueError):
        raise Unusable(1, "too deep or too large to read") from None


def _has_comments(text: str) -> bool:
    return without_comments(text)[1:] != text[1:]


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _children(strict: str, start: int) -> dict[str | int, _Child]:
    """Of two equal keys the later one counts."""
    children: dict[str | int, _Child] = {}
    position = _skip(SPACE, strict, start + 1)
    while strict[position] not in "]}":
        key: str | int = len(children)
        value = position
        if strict[start] == "{":
            key, value = _decode(strict, position)
            value = _skip(SEPARATOR, strict, value)
        children[key] = _Child(position, value, _decode(strict, value)[1])
        position = _skip(SEPARATOR, strict, children[key].end)
    return children


def _child(text: str, place: Place) -> _Child:
    strict = as_strict_json(text)
    start = _skip(SPACE, strict, 0)
    child = _Child(start, start, len(strict.rstrip(BLANK)))
    for key in place:
        child = _children(strict, child.value)[key]
    return child


def _span(text: str, place: Place) -> Span:
    return _child(text, place)[1:]


def _indent_at(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip(" \t"))]


def _add(text: str, place: Place, key: str | None, value: object) -> str:
    """As the last item, after any comments, in the style of the text around it."""
    start, end = _span(text, place)
    plain, close = without_comments(text), end - 1
    last_token = len(plain[:close].rstrip(BLANK))
    # The spaces that end a line stay on it.
    at = len(text[:close].rstrip(BLANK))
    at += len(trailing[0]) if (trailing := re.match(r"[ \t]+(?=\r?\n)", text[at:close])) else 0
    siblings = _children(as_strict_json(text), start).values()
    has_trailing_comma, is_empty = plain[last_token - 1] == ",", not text[start + 1 : close].strip(BLANK)
    label = "" if key is None else f"{json.dumps(key)}: "
    newline, outer = newline_of(text), _indent_at(text, start)
    if "\n" not in (text.strip(BLANK) if is_empty else text[start:end]) and (place or not is_empty):
        space = "" if is_empty else " "
        item, closing = space + label + json.dumps(value, ensure_ascii=False), ""
    else:
        step = first[0] if (first := INDENT.search(plain)) else "  "
        indent = _indent_at(text, max(child.start for child in siblings)) if siblings else outer
        rows = f"\n{label}{json.dumps(value, indent=step, ensure_ascii=False)}"
        item, closing = rows.replace("\n", newline + (outer + step if indent == outer else indent)), newline + outer
    if is_empty:
        return text[: start + 1] + item + closing + text[close:]
    if has_trailing_comma:
        return f"{text[:at]}{item},{text[at:]}"
    comma = "," if siblings else ""
    return text[:last_token] + comma + text[last_token:at] + item + text[at:]


def _remove(text: str, place: Place) -> str:
    child, plain = _child(text, place), without_comments(text)
    following, preceding = _skip(SPACE, plain, child.end), len(plain[: child.start].rstrip(BLANK)) - 1
    comma = next((at for at in (following, preceding) if plain[at] == ","), None)
    before, after = text[: child.start], text[child.end :]
    if comma == following:
        after = text[child.end : following] + text[following + 1 :]
    elif comma == preceding:
        before = text[:preceding] + text[preceding + 1 : child.start]
    if comments := list(filter(None, re.findall(STRING_OR_COMMENT, text[child.start : child.end]))):
        # They are the user's, so they take the item's place.
        line_break = newline_of(text) + _indent_at(text, child.start)
        ending = line_break if after.partition("\n")[0].strip(BLANK) else ""
        return before + line_break.join(comments) + ending + after
    kept = before.rstrip(" \t")
    kept = kept[:-1].removesuffix("\r") if kept.endswith("\n") else kept
    space, rest_of_line = before[len(kept) :], after.partition("\n")[0].strip(BLANK)
    # What shares the item's line keeps that line, or it could end up inside the comment above.
    follows_comment = "\n" in space and not without_comments(kept + "0").endswith("0")
    if rest_of_line and (follows_comment or rest_of_line[0] not in "]}") and ("\n" in space or not space):
        return before + after.lstrip(" \t")
    return kept + after


STRICT_JSON = json_syntax()
LENIENT_JSON = json_syntax(comments=True, trailing_commas=True, byte_order_mark=True)
