"""The MCP server as a table of a TOML file. Every other byte of the file stays as it was."""

import json
import re
import tomllib
from dataclasses import dataclass
from typing import Any

from graphkeep.agents import program
from graphkeep.agents.install import lines
from graphkeep.agents.install.pieces import Piece, State, is_graphkeep
from graphkeep.agents.install.record import FileRecord
from graphkeep.agents.install.syntax import Unusable, line_at
from graphkeep.agents.payloads import field

SERVERS = "mcp_servers"
HEADER = rf"""(?:^|(?<=\ufeff))[ \t]*\[[ \t]*["']?{SERVERS}["']?[ \t]*\.[ \t]*["']?{program.NAME}["']?[ \t]*[.\]]"""
# From the header to the table's last line that is no comment.
TABLE = re.compile(rf"{HEADER}[^\r\n]*(?:(?:\r?\n[ \t]*(?:#[^\r\n]*)?)*\r?\n[ \t]*[^\s#\[][^\r\n]*)*", re.MULTILINE)
INLINE_SERVERS = re.compile(rf"^\ufeff?[ \t]*{SERVERS}[ \t]*=[ \t]*\{{", re.MULTILINE)
INLINE_ENTRY = re.compile(rf"{program.NAME} = \{{[^{{}}]*\}}(?:, )?")
COMMENT_LINE = re.compile(r"^[ \t]*#[^\r\n]*", re.MULTILINE)


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        cause = str(error).partition(" (at ")[0]
        raise Unusable(
            int(line[1]) if line else line_at(text, len(text.rstrip())), f"not valid TOML ({cause})"
        ) from None


@dataclass(frozen=True)
class TomlServer(Piece):
    value: dict[str, Any]

    def state(self, text: str) -> State:
        found = field(parse_toml(text), SERVERS, program.NAME)
        is_ours = is_graphkeep(field(found, "command")) and field(found, "args") == self.value["args"]
        return State.ABSENT if found is None else State.OURS if is_ours else State.THEIRS

    def added(self, text: str, record: FileRecord) -> str:
        rows = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in self.value.items()]
        inline = INLINE_SERVERS.search(text)
        if inline:
            entry = f"{program.NAME} = {{ {', '.join(rows)} }}" + ", " * bool(parse_toml(text).get(SERVERS))
            return _checked(text, text[: inline.end()] + entry + text[inline.end() :], self.value)
        return _checked(
            text, lines.appended(text, "\n".join([f"[{SERVERS}.{program.NAME}]", *rows]), gap=True), self.value
        )

    def removed(self, text: str, record: FileRecord | None) -> str:
        after = INLINE_ENTRY.sub("", text, count=1) if INLINE_SERVERS.search(text) else text
        while table := TABLE.search(after):
            if comments := "".join(row for row in table[0].splitlines(keepends=True) if COMMENT_LINE.match(row)):
                after = after[: table.start()] + comments.rstrip("\r\n") + after[table.end() :]
            else:
                after = lines.removed(after, table.start(), table.end(), gap=True)
        return _checked(text, after, None)

    def updated(self, text: str) -> str:
        current, wanted = (json.dumps(name, ensure_ascii=False) for name in (self.program(text), self.value["command"]))
        entry = TABLE.search(text) or INLINE_ENTRY.search(text)
        return (
            text
            if entry is None
            else text[: entry.start()] + entry[0].replace(current, wanted, 1) + text[entry.end() :]
        )

    def program(self, text: str) -> str:
        return str(field(parse_toml(text), SERVERS, program.NAME, "command"))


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
