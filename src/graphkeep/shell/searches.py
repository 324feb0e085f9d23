"""The search that a command such as `grep` makes in files. One that filters another command's output is none."""

import os
import re
from collections.abc import Callable, Iterator
from itertools import takewhile
from pathlib import Path

from graphkeep.core.searches import Search, types_of
from graphkeep.shell.model import program_name, split_options

GREPS = ("grep", "egrep", "fgrep")
GIT_GREP = "git grep"
# The letters of each program's short options that take a value.
VALUE_LETTERS = dict.fromkeys(GREPS, "efmABCdD") | {
    GIT_GREP: "efmABC",
    "rg": "efgmjrtTABCdEM",
    "ag": "gGmpABC",
    "ack": "gmtTABC",
}
VALUE_OPTIONS = frozenset(
    f"--{name}"
    for name in """
    after-context before-context context encoding exclude exclude-dir file glob iglob ignore ignore-dir ignore-file
    include max-columns max-count max-depth max-filesize regexp replace sort sortr threads type type-add type-not
    """.split()
)
# With one of these, it shows no line or file that has the pattern.
SHOWING_NO_HITS = frozenset(
    ("-v", "--invert-match", "-q", "--quiet", "--files-without-match", "--files", "-f", "--file", "--help")
)
RECURSIVE = frozenset(("-r", "-R", "--recursive", "--dereference-recursive"))


def searches_by(
    program: str, arguments: list[str], path_of: Callable[[str], Path], given: list[Path], *, is_piped: bool
) -> Iterator[Search]:
    """`given` has the places whose files `xargs` or `find` adds to the arguments."""
    if program not in VALUE_LETTERS:
        return
    letters = VALUE_LETTERS[program]
    options, operands = split_options(_unbundled(arguments, letters), VALUE_OPTIONS | {f"-{x}" for x in letters})
    flags = {option.partition("=")[0] for option in options}
    if flags & SHOWING_NO_HITS or ("-L" in flags and program != "rg"):
        return
    patterns = _values(options, "-e", "--regexp")
    if not patterns:
        patterns, operands = operands[:1], operands[1:]
    globs = _values(options, "--include", "--glob", "--iglob", "-g")
    if program == GIT_GREP:
        # Its wildcards match in every folder, and a word that names no file is a revision or an exclusion.
        globs = [word for word in operands if "*" in word and not word.startswith(":")]
        operands = [word for word in operands if word in globs or os.path.exists(path_of(word))]
    places = given or [path_of(word) for word in operands if word != "-"]
    reads_folder = bool(flags & RECURSIVE) if program in GREPS else program == GIT_GREP or not is_piped
    if not places and reads_folder and not operands:
        places = [path_of(".")]
    # Nothing tells where a variable or a command's output leads.
    known = tuple(place for place in places if not re.search("[$`]", str(place)))
    types = types_of(globs, _values(options, "-t", "--type"))
    ignores_case, is_whole_word = bool(flags & {"-i", "--ignore-case"}), bool(flags & {"-w", "--word-regexp"})
    yield from (Search(pattern, known, types, ignores_case, is_whole_word) for pattern in patterns if known)


def starts_of_find(words: list[str]) -> list[str]:
    """The folders whose files a `find` lists."""
    return list(takewhile(lambda word: not word.startswith(("-", "(", "!")), words[1:])) or ["."]


def run_by_find(words: list[str]) -> list[str]:
    """The command after `-exec`, if there is one."""
    if program_name(words[0]) != "find" or "-exec" not in words:
        return []
    return list(takewhile(lambda word: word != "{}", words[words.index("-exec") + 1 :]))


def _values(options: list[str], *names: str) -> list[str]:
    return [value for name, _, value in (option.partition("=") for option in options) if name in names]


def _unbundled(arguments: list[str], letters: str) -> list[str]:
    """`-rnA3` becomes `-r -n -A 3`."""
    words: list[str] = []
    for word in arguments:
        is_value = bool(words) and re.fullmatch(f"-[{letters}]", words[-1])
        bundle = None if is_value else re.fullmatch(rf"(?s)-(?!-)([^\W{letters}]*)(?:([{letters}])(.*))?", word)
        if bundle is None or word == "-":
            words.append(word)
        else:
            words += [f"-{letter}" for letter in bundle[1] + (bundle[2] or "")]
            words += filter(None, [bundle[3]])
    return words
