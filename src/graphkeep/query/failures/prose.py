"""What a person has written around a tool's output."""

import re
from typing import NamedTuple

from graphkeep.query.search.traces import PLACE, plain_lines

MAX_CHARS = 200_000
MIN_SENTENCE_WORDS = 5
# Up to this many words are a remark on the paste. More may ask for something else.
REMARK_WORDS = 30
# The same for a sentence that only names a test.
SENTENCE_WORDS = 12
# More than this many make an issue that only contains a paste, unless they are a small share of a log.
ISSUE_WORDS, LOG_SHARE = 60, 0.1
SENTENCE = re.compile(r"(?:[-*#>]+ )?[^\W\d_]")
LABELLED = re.compile(r"E  |[\w.\[\]]+: |[A-Z]{4,} |rspec |not ok ")


class Paste(NamedTuple):
    lines: list[str]
    prose: str
    is_alone: bool  # with no more than a remark


def paste_in(text: str) -> Paste | None:
    """None if the text is mostly prose."""
    if len(text) > MAX_CHARS:
        text = f"{text[: MAX_CHARS // 2]}\n{text[-MAX_CHARS // 2 :]}"
    lines = plain_lines(text)
    prose = "\n".join(filter(_is_prose, lines))
    words = len(prose.split())
    if words > max(ISSUE_WORDS, LOG_SHARE * sum(len(line.split()) for line in lines)):
        return None
    has_output = any(line and not _is_prose(line) for line in lines)
    return Paste(lines, prose, words <= (REMARK_WORDS if has_output else SENTENCE_WORDS))


def _is_prose(line: str) -> bool:
    """Tools indent their sentences, or put a place or a label before them."""
    words = line.split()
    if len(words) < MIN_SENTENCE_WORDS or not SENTENCE.match(line) or LABELLED.match(line) or re.match(PLACE, line):
        return False
    return 2 * sum(word.strip(".,?!:").isalpha() for word in words) > len(words)
