"""A commit as a task: its message is the prompt, and what it edits is the answer."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from context.clones import git
from context.imports import LineKind, line_kinds

# Tests, docs, translations, lock files and images are no part of a change.
IGNORED_PATH = re.compile(
    r"(^|/)(tests?(_\w+)?|specs?|__tests__|e2e|cypress|testdata|fixtures|docs?|locales?|lang|i18n|translations|\.github)/"
    r"|(_test|_spec|\.test|\.spec)\.\w+$|(^|/)test_|\.(md|rst|txt|po|lock|sum|snap|svg|png|jpg|ico)$|-lock\.|\.min\.",
    re.IGNORECASE,
)
ISSUE_NUMBER = r"\(?#\d+\)?"
HUNK_HEAD = re.compile(r"(?m)^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?")
PROMPT_LENGTH = 600
NEAR_LINES = 2
# A shorter line, or one that its file repeats, does not prove that this place was shown.
TELLING_LENGTH = 15


class Place(NamedTuple):
    """A hunk of the change. Any of `lines`, which are from the file before the change, shows it."""

    path: str
    lines: list[str]
    is_import: bool


class Task(NamedTuple):
    commit: str
    prompt: str
    files: list[str]
    places: list[Place]


def read_task(clone: Path, commit: str) -> Task:
    files = edited_files(clone, commit)
    places = [place for path in files for place in edited_places(clone, commit, path)]
    return Task(commit, prompt_of(git(clone, "log", "-1", "--format=%B", commit)), files, places)


def prompt_of(message: str) -> str:
    """The subject and the first paragraph, without addresses, trailers and issue numbers."""
    text = " ".join(message.split("\n\n")[:2])
    text = re.sub(rf"(?m)\b[\w-]+-by:.*$|https?://\S+|{ISSUE_NUMBER}", "", text)
    return " ".join(text.split())[:PROMPT_LENGTH]


def edited_files(clone: Path, commit: str) -> list[str]:
    names = git(clone, "diff", "--name-only", "-z", "--no-renames", "--diff-filter=M", f"{commit}^", commit)
    return [path for path in names.split("\0") if path and not IGNORED_PATH.search(path)]


def edited_places(clone: Path, commit: str, path: str) -> Iterator[Place]:
    old, new = (git(clone, "show", f"{revision}:{path}") for revision in (f"{commit}^", commit))
    lines = {number: line.strip() for number, line in enumerate(old.split("\n"), 1)}
    counts = Counter(lines.values())
    old_kinds, new_kinds = line_kinds(old), line_kinds(new)
    for head in HUNK_HEAD.findall(git(clone, "diff", "-U0", f"{commit}^", commit, "--", path)):
        removed, added = hunk_lines(*head[:2]), hunk_lines(*head[2:])
        # A hunk that only adds is placed at the line before it.
        near = range(max(removed.start - NEAR_LINES, 1), removed.start + max(len(removed), 1) + NEAR_LINES)
        texts = [lines[number] for number in near if number in lines]
        if telling := [text for text in texts if len(text) >= TELLING_LENGTH and counts[text] == 1]:
            changed = kinds_among(old_kinds, removed) | kinds_among(new_kinds, added)
            # A change to blank lines is of the kind of those around it.
            yield Place(path, telling, is_import=(changed or kinds_among(old_kinds, near)) == {LineKind.IMPORT})


def kinds_among(kinds: dict[int, LineKind], numbers: range) -> set[LineKind]:
    return {kinds[number] for number in numbers if number in kinds}


def hunk_lines(first: str, length: str) -> range:
    return range(int(first), int(first) + int(length or 1))
