"""Add or remove one value in a YAML text, and leave every other byte of it as it was."""

import json
import re
from contextlib import suppress
from typing import Any

import yaml

from graphkeep.agents.install import lines
from graphkeep.agents.install.syntax import Place, Span, Syntax, Unusable, line_at, newline_of

INDENT = 2
# These make way for a block, which reads better than one long line.
EMPTY_VALUES = (": {}", ": []", ": null")


def _parse(text: str) -> Any:
    try:
        return yaml.safe_load(text)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Unusable(line, f"not valid YAML ({error.problem})") from None
    except yaml.reader.ReaderError as error:
        raise Unusable(line_at(text, error.position), "a character that YAML does not allow") from None
    # The library lets through whatever a value that does not fit its tag raises, as in `!!bool maybe`.
    except (RecursionError, ValueError, LookupError, AttributeError) as error:
        raise Unusable(1, f"not valid YAML ({error})") from None


def _nodes(text: str, place: Place) -> list[tuple[Any, Any]]:
    """The key, or None, and the value at each step from the root."""
    steps: list[tuple[Any, Any]] = [(None, yaml.compose(text, yaml.SafeLoader))]
    for step in place:
        parent = steps[-1][1]
        if isinstance(step, int):
            steps.append((None, parent.value[step]))
            continue
        pairs = [pair for pair in parent.value if pair[0].value == step]
        if not pairs or pairs[-1][1].start_mark.index < pairs[-1][0].end_mark.index:
            raise Unusable(parent.start_mark.line + 1, f"`{step}` comes from an alias, which graphkeep does not edit")
        steps.append(pairs[-1])
    return steps


def _end(node: Any) -> int:
    """A block's own end mark lies past the comments that follow it."""
    if isinstance(node, yaml.ScalarNode) or node.flow_style:
        return int(node.end_mark.index)
    return _end(node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1])


def _span(text: str, place: Place) -> Span:
    node = _nodes(text, place)[-1][1]
    return (node.start_mark.index, _end(node)) if node else (len(text), len(text))


def _line_end(text: str, position: int) -> int:
    return position + len(re.split(r"\r?\n", text[position:], maxsplit=1)[0])


def _add(text: str, place: Place, key: str | None, value: object) -> str:
    """At the end of the document, but first in a nested container, where no other value's end must be found."""
    *above, (name, node) = _nodes(text, place)
    item = [value] if key is None else {key: value}
    start, end = _span(text, place)
    if name and not above[-1][1].flow_style and text[name.end_mark.index : end] in EMPTY_VALUES:
        return _add(text[: start - 1] + text[end:], place, key, value)
    is_null = node is None or isinstance(node, yaml.ScalarNode)
    if is_null and start < end:
        return text[:start] + json.dumps(item, ensure_ascii=False) + text[end:]
    if not is_null and node.flow_style:
        inside = start + len(re.split(r"[\[{]", text[start:end])[0]) + 1
        comma = ", " if node.value else ""
        return text[:inside] + json.dumps(item, ensure_ascii=False)[1:-1] + comma + text[inside:]
    block = yaml.safe_dump(item, sort_keys=False, allow_unicode=True, width=float("inf")).splitlines()
    column = _column_below(name) if is_null else _column_of_entries(text, node)
    rows = [" " * column + row for row in block]
    if name is None:
        return _at_top_level(text, rows, start - column)
    at = _line_end(text, name.end_mark.index)
    newline = "\n" if text.startswith("\n", at) else newline_of(text)
    return text[:at] + "".join(newline + row for row in rows) + text[at:]


def _column_below(name: Any) -> int:
    return int(name.start_mark.column) + INDENT if name else 0


def _column_of_entries(text: str, block: Any) -> int:
    first = block.value[0][0] if isinstance(block, yaml.MappingNode) else block.value[0]
    return len(text[: _entry_start(text, first, block)].removeprefix("\ufeff").rpartition("\n")[2])


def _at_top_level(text: str, rows: list[str], first_line: int) -> str:
    """At the end, unless the document is closed by `...`, or a newline there would change its last value."""
    after = lines.appended(text, "\n".join(rows), gap=False)
    with suppress(Unusable):
        if _parse(after) == (_parse(text) or {}) | _parse("\n".join(rows)):
            return after
    return text[:first_line] + "".join(row + newline_of(text) for row in rows) + text[first_line:]


def _entry_start(text: str, first: Any, parent: Any) -> int:
    """Where the key or the dash of a block's entry stands."""
    start = int(first.start_mark.index)
    if not isinstance(parent, yaml.SequenceNode):
        return start
    return max((dash.end() - 1 for dash in re.finditer(r"[\r\n] *-", text[:start])), default=start)


def _remove(text: str, place: Place) -> str:
    *_, (_, parent), (name, node) = _nodes(text, place)
    first, end = name or node, _end(node)
    if parent.flow_style:
        before, after = text[: first.start_mark.index], text[end:]
        if comma := re.match(r"\s*, ?", after):
            return before + after[comma.end() :]
        return re.sub(r",\s*\Z", "", before) + after
    start = text.rfind("\n", 0, _entry_start(text, first, parent)) + 1
    start, end = max(start, text.startswith("\ufeff")), _line_end(text, end)
    if comments := _comments(text[start:end]):
        return text[:start] + newline_of(text).join(comments) + text[end:]
    return lines.removed(text, start, end, gap=False)


def _comments(entry: str) -> list[str]:
    """The parser drops them, so they are found where no value is."""
    values = [(token.start_mark, token.end_mark) for token in yaml.scan(entry) if isinstance(token, yaml.ScalarToken)]
    covered = {at for start, end in values if start and end for at in range(start.index, end.index)}
    plain = "".join("x" if at in covered and letter == "#" else letter for at, letter in enumerate(entry))
    return re.findall(r"#[^\r\n]*", plain)


YAML = Syntax(_parse, _span, _add, _remove, lambda text: "#" in text, "")
