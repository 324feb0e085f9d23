"""The steps of a script in any shell's language, and what they add up to."""

import re
from collections.abc import Collection
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from graphkeep.core.searches import Search
from graphkeep.core.structs import Struct, empty

GIT_ACTIONS = GIT_ADD, GIT_COMMIT, GIT_PUSH = ("git add", "git commit", "git push")


class Command(NamedTuple):
    words: list[str]
    is_conditional: bool = False  # under an `if`, in a function, or after `||`
    is_piped: bool = False  # it reads the output of another


class Redirect(NamedTuple):
    target: str


class Input(NamedTuple):
    """A text that a shell in the same script may be given on stdin."""

    text: str


class Background(NamedTuple):
    """The command before it is left running."""


class Subshell(Enum):
    BEGIN = auto()
    END = auto()


ScriptStep = Command | Redirect | Input | Background | Subshell


class Cause(NamedTuple):
    """The command that does a git action."""

    command: str
    instead: str = ""  # the form of it that does not


class Effects(Struct):
    git: dict[str, Cause] = empty(dict)  # by GIT_ACTIONS
    own: set[str] = empty(set)  # graphkeep's commands, such as "flow approve"
    written: set[Path] = empty(set)  # each file that it names, unless it only reads them
    targets: set[Path] = empty(set)  # of those, the ones that it is sure to write
    searches: list[Search] = empty(list)
    may_write: bool = False
    may_edit_unnamed: bool = False  # it does more than run checks and write its targets
    goes_on: bool = False  # it leaves a command running in the background
    sweeps_untracked: bool = False
    edits_symbols: bool = False
    is_unread: bool = False  # too long or too deeply nested, so that it may do anything


def program_name(word: str) -> str:
    return re.sub(r"\.(?:exe|cmd|bat)$", "", re.split(r"[/\\]", word)[-1].lower())


def split_options(words: list[str], with_values: Collection[str]) -> tuple[list[str], list[str]]:
    """The options and the operands. Each of `with_values` is joined to its value, as in `--file=x`."""
    options: list[str] = []
    operands: list[str] = []
    rest = iter(words)
    for word in rest:
        if word == "--":
            operands.extend(rest)
        elif word in with_values:
            options.append(f"{word}={next(rest, '')}")
        elif word.startswith("-"):
            options.append(word)
        else:
            operands.append(word)
    return options, operands


def option_value(options: list[str], *names: str) -> str:
    return next((value for name, _, value in (option.partition("=") for option in options) if name in names), "")
