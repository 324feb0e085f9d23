"""The things that `init` adds to a file. Each can find itself in a text, add itself and take itself out."""

import json
import re
import shlex
import zlib
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import Enum
from functools import cache
from pathlib import Path, PureWindowsPath

from graphkeep.agents import program
from graphkeep.agents.install import lines
from graphkeep.agents.install.record import FileRecord
from graphkeep.agents.install.syntax import newline_of

FEATURES = HOOKS, MCP, INSTRUCTIONS, STATUS_LINE = ("hooks", "MCP server", "instructions", "status line")
HIDING = "keeps your own wiring out of git"


class State(Enum):
    ABSENT = 0
    OURS = 1  # as some installation of graphkeep writes it
    THEIRS = 2  # in the user's own words, so neither updated nor removed


@dataclass(frozen=True)
class Piece(ABC):
    feature: str
    file: Path
    # Where it goes instead if one of these exists: the first that does.
    preferred: tuple[Path, ...] = field(default=(), kw_only=True)
    # Why it must not be added, and what the user can do instead.
    obstacle: str = field(default="", kw_only=True)

    @property
    def name(self) -> str:
        """Tells it from the file's other pieces. It is stored, so it must stay the same in later releases."""
        return self.feature

    @property
    def title(self) -> str:
        return self.feature

    @abstractmethod
    def state(self, text: str) -> State: ...

    @abstractmethod
    def added(self, text: str, record: FileRecord) -> str: ...

    @abstractmethod
    def removed(self, text: str, record: FileRecord | None) -> str: ...

    def updated(self, text: str) -> str:
        return text

    def has_additions(self, text: str) -> bool:
        """Whether the user has put values into it that they may have nowhere else."""
        return False

    def off_switch(self, text: str) -> str:
        """The key with which the user or the agent has turned it off."""
        return ""

    def program(self, text: str) -> str:
        """What it starts, as the text has it now."""
        return ""


def off_switch_of(server: dict[str, object]) -> str:
    return "enabled" if server.get("enabled") is False else "disabled" if server.get("disabled") is True else ""


def is_graphkeep(command: object) -> bool:
    return isinstance(command, str) and PureWindowsPath(command).name in (program.NAME, f"{program.NAME}.exe")


@cache
def words_of(command: str) -> list[str]:
    try:
        return shlex.split(command) or [""]
    except ValueError:
        return [command]


def _wording(text: str) -> str:
    """Without what a formatter of Markdown changes: spaces, line breaks and the style of bullets."""
    return re.sub(r"(?m)^[ \t]*[-*+] |[\s\ufeff]", "", text)


def _checksum(body: str) -> str:
    return f"{zlib.crc32(_wording(body).encode('utf-8', 'surrogateescape')):08x}"


@dataclass(frozen=True)
class OwnFile(Piece):
    """A whole file. Its last line tells whether the user has edited it."""

    body: str
    comment: str = "<!-- {} -->"
    program_pattern: str = ""  # captures a JSON string

    def _marked(self, body: str) -> str:
        return (
            f"{body}\n{self.comment.format(f'graphkeep init updates this file until you edit it. {_checksum(body)}')}\n"
        )

    def state(self, text: str) -> State:
        is_intact = _wording(text) == _wording(self._marked(text.rstrip().rpartition("\n")[0]))
        return State.ABSENT if not text else State.OURS if is_intact else State.THEIRS

    def added(self, text: str, record: FileRecord) -> str:
        return self._marked(self.body)

    def removed(self, text: str, record: FileRecord | None) -> str:
        return ""

    def updated(self, text: str) -> str:
        marked = self._marked(self.body)
        return text if _wording(text) == _wording(marked) else marked.replace("\n", newline_of(text))

    def program(self, text: str) -> str:
        match = re.search(self.program_pattern, text) if self.program_pattern else None
        return str(json.loads(match[1])) if match else ""


BLOCK_START = "<!-- graphkeep:instructions {} -->"
BLOCK_END = "<!-- /graphkeep:instructions -->"
BLOCK = re.compile(rf"(?:^|(?<=\ufeff)){BLOCK_START.format('([0-9a-f]{8})')}\r?\n(.*?){BLOCK_END}", re.M | re.S)


@dataclass(frozen=True)
class Block(Piece):
    """Marked lines at the end of a Markdown file of the user's."""

    body: str

    def _marked(self) -> str:
        return f"{BLOCK_START.format(_checksum(self.body))}\n{self.body}{BLOCK_END}"

    def state(self, text: str) -> State:
        if BLOCK.search(text):
            return State.OURS
        return State.THEIRS if re.search(r"(?m)^<!-- /?graphkeep:instructions", text) else State.ABSENT

    def added(self, text: str, record: FileRecord) -> str:
        return lines.appended(text, self._marked(), gap=True)

    def removed(self, text: str, record: FileRecord | None) -> str:
        ours = set(map(_wording, self.body.splitlines())) - {""}
        # A merge may have doubled it.
        while block := BLOCK.search(text):
            rows = [] if _is_intact(block) else block[2].splitlines(keepends=True)
            if theirs := "".join(row for row in rows if _wording(row) not in ours).strip("\r\n"):
                text = text[: block.start()] + theirs + text[block.end() :]
            else:
                text = lines.removed(text, block.start(), block.end(), gap=True)
        return text

    def updated(self, text: str) -> str:
        marked = self._marked().replace("\n", newline_of(text))
        current = _checksum(self.body)
        return BLOCK.sub(lambda block: marked if _is_intact(block) and block[1] != current else block[0], text, count=1)


def _is_intact(block: re.Match[str]) -> bool:
    return block[1] == _checksum(block[2])


@dataclass(frozen=True)
class Exclusion(Piece):
    """A rule in git's `info/exclude`, which keeps a file that is one user's out of `git status`."""

    path: str  # from the top of the work tree

    @property
    def name(self) -> str:
        return self.path

    def _rows(self) -> str:
        return "# graphkeep\n/" + re.sub(r"[*?\[\\]", r"\\\g<0>", self.path)

    def _found(self, text: str) -> re.Match[str] | None:
        rows = r"\r?\n".join(map(re.escape, self._rows().split("\n")))
        return re.search(rf"(?m)^{rows}(?=\r?$)", text)

    def state(self, text: str) -> State:
        return State.OURS if self._found(text) else State.ABSENT

    def added(self, text: str, record: FileRecord) -> str:
        return lines.appended(text, self._rows(), gap=False)

    def removed(self, text: str, record: FileRecord | None) -> str:
        found = self._found(text)
        assert found is not None
        return lines.removed(text, found.start(), found.end(), gap=False)
