"""Rules made of patterns in the syntax of .gitignore.

Neither case nor the composition of accents counts, as on the file systems where they would let a file through.
"""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from graphkeep.agents.denied import Rule, file_text
from graphkeep.agents.table import home
from graphkeep.core.files import real_path

FILESYSTEM = Path("/")
WILDCARD = r"[*?\[\]\\]"


def pattern_rule(root: Path, base: Path, patterns: Iterable[str]) -> Rule | None:
    """The patterns start at `base`, which may lie above the root or below it."""
    top, start = _folded(f"{_as_rules_spell(root)}/"), _folded(f"{_as_rules_spell(base)}/")
    lines = list(patterns)
    if not lines or not (top.startswith(start) or start.startswith(top)):
        return None
    # Few paths hold the plain text of any pattern, and for the others the matcher need not even be loaded.
    may_match = re.compile("|".join(re.escape(_plain_text(_folded(line))) for line in lines)).search
    matcher = cache(lambda: _matcher(lines))

    def denies(path: str) -> bool:
        whole = top + _folded(path)
        return whole.startswith(start) and bool(may_match(whole, len(start))) and matcher()(whole[len(start) :])

    return denies


def _plain_text(pattern: str) -> str:
    """A run of characters that is in every path which the pattern matches."""
    before_escapes = re.split(r"[\[\\]", pattern)[0]
    return max(re.split(r"[*?/\s]", before_escapes), key=len)


def ignore_file_rule(root: Path, base: Path, file: Path) -> Rule | None:
    return pattern_rule(root, base, filter(None, map(str.strip, file_text(file).splitlines())))


def path_rule(root: Path, patterns: Iterable[str], base: Path) -> Rule | None:
    """A pattern starts at the filesystem's root with `/`, at home with `~/`, at `base` with `./`, else below it."""
    globs: list[str] = []
    for pattern in patterns:
        anchored = re.match(r"([.~]?)/(.*)", pattern)
        start = {"": FILESYSTEM, ".": base, "~": real_path(home())}[anchored[1]] if anchored else base
        rest = anchored[2] if anchored else f"**/{pattern}"
        globs += [_from_top(start, rest), *behind_links(start, rest)]
    return pattern_rule(root, FILESYSTEM, globs)


def behind_links(base: Path, pattern: str) -> Iterator[str]:
    """Where the pattern's first folders lead through a link, the same pattern from the filesystem's root."""
    parts = pattern.strip("/").split("/")
    plain = next((index for index, part in enumerate(parts) if re.search(WILDCARD, part)), len(parts))
    named = base.joinpath(*parts[:plain])
    with suppress(OSError, ValueError):
        if (target := real_path(named)) != Path(os.path.abspath(named)):
            yield _from_top(target, "/".join(parts[plain:])).rstrip("/")


def _from_top(folder: Path, pattern: str) -> str:
    return re.sub(WILDCARD, r"\\\g<0>", _as_rules_spell(folder)) + f"/{pattern}"


def _matcher(lines: list[str]) -> Rule:
    from graphkeep.worktree.ignore_spec import ignore_spec

    spec = ignore_spec(map(_folded, lines))
    if not any(line.startswith("!") for line in lines):
        return spec.match_file
    # No exception brings back a file whose folder is left out.
    return lambda path: any(spec.match_file(path[: step.end()]) for step in re.finditer(r"/|$", path))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).lower()


def _as_rules_spell(folder: Path) -> str:
    """`C:\\code` is `/c/code` in a rule."""
    return re.sub(r"^(\w):", r"/\1", folder.as_posix()).rstrip("/")
