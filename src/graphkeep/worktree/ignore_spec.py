"""Patterns in the syntax of .gitignore."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from pathspec import GitIgnoreSpec


def ignore_spec(lines: Iterable[str]) -> GitIgnoreSpec:
    """One bad pattern does not void the others."""
    patterns: list[Any] = []
    for line in lines:
        with suppress(ValueError, re.error):
            patterns += GitIgnoreSpec.from_lines([line]).patterns
    return GitIgnoreSpec(patterns)
