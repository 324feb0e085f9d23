"""Make symbols of the parts that a reader found."""

import re
from typing import NamedTuple

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.text import clipped
from graphkeep.documents.readers.parts import Page, Part
from graphkeep.languages.builder import MAX_DOC_CHARS, MAX_SIGNATURE_CHARS
from graphkeep.masking import MASK

# Of a file that has more, the outermost are kept.
MAX_PARTS = 2000
MAX_NAME_CHARS = 100
MAX_COMMENT_LINES = 30

DOTTED_KEY = re.compile(r"[\w*@$-]*+(?>\.[\w\[\]*@$-]++)++")
# Such a comment is a setting that is turned off, and says nothing of the next.
DISABLED_SETTING = re.compile(r"#+ ?(?:export )?[\w.-]+=")
COMMENT_MARKS = re.compile(r'^(?><!--|#[.:,] |[\s#*/;!="-])++|(?:-->|\*/|""")$')


class Comments(NamedTuple):
    starts: tuple[str, ...] = ()  # of one that ends with its line
    block: tuple[str, str] | None = None


def symbols_of(page: Page, parts: list[Part], comments: Comments) -> list[Symbol]:
    parts = [part for part in dict.fromkeys(parts) if part.steps[-1].strip() and MASK not in "".join(part.steps)]
    if len(parts) > MAX_PARTS:
        parts = sorted(parts, key=lambda part: (len(part.steps), part.line))[:MAX_PARTS]
    lines, symbols, previous = page.lines, [], 0
    for part in sorted(parts, key=lambda part: (part.line, -part.end_line, len(part.steps))):
        if part.line > len(lines) or not lines[part.line - 1]:
            continue
        steps = [clipped(" ".join(step.split()), MAX_NAME_CHARS) for step in part.steps]
        end = min(part.end_line, len(lines))
        while end > part.line and not lines[end - 1].strip():
            end -= 1
        # A comment is about the outermost part on the line below it.
        first = _comment_start(lines, part.line, previous, comments) if part.line > previous else part.line
        signature = clipped(lines[part.line - 1][: 2 * MAX_SIGNATURE_CHARS].strip(), MAX_SIGNATURE_CHARS)
        doc = _doc(lines[first - 1 : part.line - 1]) if first < part.line else ""
        first = part.first_line or first
        name = _name(steps[-1], part.kind)
        symbols.append(
            Symbol(page.path, ".".join(steps), name, part.kind, part.line, end, first, signature, doc, False)
        )
        previous = part.line
    return symbols


def _name(step: str, kind: SymbolKind) -> str:
    if kind is SymbolKind.RULE:
        return step.removeprefix(".") or step
    is_path = kind is SymbolKind.KEY and "." in step and DOTTED_KEY.fullmatch(step)
    return step.rpartition(".")[2] if is_path else step


def _comment_start(lines: list[str], line: int, previous: int, comments: Comments) -> int:
    """The first line of the comment that stands right above a line, or else that line."""
    first, limit = line, max(line - MAX_COMMENT_LINES, previous + 1)
    if comments.block and first > limit and lines[first - 2].rstrip().endswith(comments.block[1]):
        opening, closing = comments.block
        for number in range(first - 1, limit - 1, -1):
            text = lines[number - 1].strip()
            if opening in (text.removesuffix(closing) if number == first - 1 else text):
                return number if text.startswith(opening) else line
        return line
    while first > limit and lines[first - 2].lstrip().startswith(comments.starts):
        if DISABLED_SETTING.match(lines[first - 2]):
            break
        first -= 1
    return first


def _doc(comment: list[str]) -> str:
    lines = (line[:MAX_DOC_CHARS].strip() for line in comment)
    texts = (COMMENT_MARKS.sub("", line.rstrip('"') if line.startswith('"') else line) for line in lines)
    return clipped(" ".join(" ".join(texts).split()).rstrip(" *#=-"), MAX_DOC_CHARS)
