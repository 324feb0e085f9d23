"""The MCP server as a table of a TOML file. Every other byte of the file stays as it was.

tomlkit does not hold to that: it regroups an array of tables that others interrupt, and a deleted table takes the
comments after it along.
"""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from graphkeep.agents import program
from graphkeep.agents.install import lines
from graphkeep.agents.install.pieces import Piece, State, is_graphkeep, off_switch_of
from graphkeep.agents.install.record import FileRecord
from graphkeep.agents.install.syntax import Unusable, line_at, newline_of
from graphkeep.agents.payloads import field

SERVERS = "mcp_servers"
OURS = (SERVERS, program.NAME)
STRING = "|".join([r'"{3}(?:\\.|[^\\])*?"{3,5}', "'{3}.*?'{3,5}", r'"(?:\\.|[^"\\])*"', "'[^']*'"])
KEY = re.compile(rf"[ \t]*(\[*)((?:{STRING}|[\w \t.-])*)")
STRING_OR_COMMENT = re.compile(rf"{STRING}|(#[^\r\n]*)", re.DOTALL)
INLINE_ENTRY = re.compile(rf"(?<=[{{, ]){program.NAME} = \{{[^{{}}]*\}}(?:, )?")
COMMAND = re.compile(rf"(\bcommand[ \t]*=[ \t]*)(?:{STRING})")
# Any other key in the table was typed at the end of the file, and meant for what stands above.
SERVER_KEY = re.compile(r"command|args|cwd|env\w*|enabled|required|\w+_timeout_\w+|(\w+_)?tools?(_\w+)?")


class _Statement(NamedTuple):
    start: int
    end: int  # before its last newline
    table: tuple[str, ...]
    key: tuple[str, ...]  # none for a table's header

    @property
    def is_ours(self) -> bool:
        is_stray = self.table == OURS and self.key and not SERVER_KEY.fullmatch(self.key[0])
        return (self.table + self.key)[:2] == OURS and not is_stray


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        cause = str(error).partition(" (at ")[0]
        raise Unusable(
            int(line[1]) if line else line_at(text, len(text.rstrip())), f"not valid TOML ({cause})"
        ) from None
    except (RecursionError, ValueError):
        raise Unusable(1, "too deep or too large to read") from None


def _statements(text: str) -> Iterator[_Statement]:
    """Of a valid text. Each ends on the first line at which it parses by itself."""
    start = int(text.startswith("\ufeff"))
    table: tuple[str, ...] = ()
    for ending in re.finditer(r"\r?\n|\Z", text):
        with suppress(tomllib.TOMLDecodeError):
            if tomllib.loads(text[start : ending.start()]) and (head := KEY.match(text, start)):
                names = _names(tomllib.loads(f"{head[2]} = 0"))
                table, key = (names, ()) if head[1] else (table, names)
                yield _Statement(start, ending.start(), table, key)
            start = ending.end()


def _names(nested: object) -> tuple[str, ...]:
    return next((name, *_names(inner)) for name, inner in nested.items()) if isinstance(nested, dict) else ()


def _inline_servers(text: str) -> _Statement | None:
    return next((one for one in _statements(text) if not one.table and one.key == (SERVERS,)), None)


@dataclass(frozen=True)
class TomlServer(Piece):
    value: dict[str, Any]

    def state(self, text: str) -> State:
        found = field(parse_toml(text), *OURS)
        is_ours = is_graphkeep(field(found, "command")) and field(found, "args") == self.value["args"]
        return State.ABSENT if found is None else State.OURS if is_ours else State.THEIRS

    def off_switch(self, text: str) -> str:
        return off_switch_of(parse_toml(text)[SERVERS][program.NAME])

    def has_additions(self, text: str) -> bool:
        return bool(field(parse_toml(text), *OURS, "env"))

    def added(self, text: str, record: FileRecord) -> str:
        rows = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in self.value.items()]
        if inline := _inline_servers(text):
            comma = ", " if parse_toml(text)[SERVERS] else ""
            entry = f"{program.NAME} = {{ {', '.join(rows)} }}{comma}"
            inside = text.find("{", inline.start, inline.end) + 1
            return _checked(text, text[:inside] + entry + text[inside:], self.value)
        return _checked(text, lines.appended(text, "\n".join([f"[{'.'.join(OURS)}]", *rows]), gap=True), self.value)

    def removed(self, text: str, record: FileRecord | None) -> str:
        if inline := _inline_servers(text):
            return _checked(text, text[: inline.start] + INLINE_ENTRY.sub("", text[inline.start :], count=1), None)
        after = text
        for start, end, _, key in reversed([one for one in _statements(text) if one.is_ours]):
            if comments := list(filter(None, STRING_OR_COMMENT.findall(text, start, end))):
                after = after[:start] + newline_of(text).join(comments) + after[end:]
            else:
                after = lines.removed(after, start, min(end, len(after)), gap=not key)
        with suppress(Unusable):
            parse_toml(after)
            return after
        header = next(one for one in _statements(text) if one.is_ours)
        raise Unusable(line_at(text, header.start), "graphkeep's table holds a key of yours that is also set above it")

    def updated(self, text: str) -> str:
        if self.program(text) == self.value["command"]:
            return text
        wanted, inline = json.dumps(self.value["command"], ensure_ascii=False), _inline_servers(text)
        entry = inline and INLINE_ENTRY.search(text, inline.start)
        spans = [entry.span()] if entry else [one[:2] for one in _statements(text) if one.is_ours]
        found = next(filter(None, (COMMAND.search(text, *span) for span in spans)), None)
        return text[: found.end(1)] + wanted + text[found.end() :] if found else text

    def program(self, text: str) -> str:
        return str(field(parse_toml(text), *OURS, "command"))


def _checked(before: str, after: str, server: object) -> str:
    def split(text: str) -> tuple[object, object, object]:
        data = parse_toml(text)
        servers = data.pop(SERVERS, {})
        return servers.pop(program.NAME, None) if isinstance(servers, dict) else None, servers, data

    try:
        if split(after) == (server, *split(before)[1:]):
            return after
    except Unusable:
        pass
    raise Unusable(line_at(before, before.find(SERVERS)), f"`{SERVERS}` is written in a way that graphkeep cannot edit")
