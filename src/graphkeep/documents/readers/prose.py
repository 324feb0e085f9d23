"""The sections of Markdown, reStructuredText and AsciiDoc.

Each pattern starts with a line break, which lets `re` skip the text between two of them.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from graphkeep.core.document_kinds import Format
from graphkeep.core.kinds import SymbolKind
from graphkeep.documents.readers.parts import Page, Part

MAX_TITLE_CHARS = 300
FRONT_MATTER = re.compile(r"\n(---|\+\+\+)\n(?s:.*?)\n\1(?=\n)")
FRONT_TITLE = re.compile(r"""\ntitle ?[:=] *+["']?(.*)""")
MARKDOWN = re.compile(
    r"\n(?:[ \t]*+(?:[-*] |\d+\. )?(?P<fence>`{3,}+(?!.*`)|~{3,}+)(?s:.*?)(?:\n[ \t]*+(?P=fence)[`~]*+(?=\n)|\Z)"
    r"|<!--(?s:.*?)(?:-->|\Z)| {0,3}(?P<marks>#{1,6})[ \t]++(?P<title>.*)|(?P<underline>={2,}+|-{2,}+)(?=\n))"
)
ASCIIDOC = re.compile(
    r"\n(?:(?P<fence>-{4,}+|\.{4,}+|/{4,}+|\+{4,}+|```)\w*+\n(?s:.*?)(?:(?<=\n)(?P=fence)(?=\n)|\Z)"
    r"|(?P<marks>={1,6})[ \t]++(?P<title>.*))"
)
UNDERLINE = re.compile(r"""\n([=~^"'`*+#._:-])\1++(?=\n)""")
NO_PARAGRAPH = re.compile(r"\s|[-*+>|<#]|\d+\. |```|$")
# An anchor, an image, a tag, a link's target, a role of Sphinx, and the marks of code and emphasis.
MARKUP = re.compile(
    r"\{ ?[#:][^{}]*+\}|!\[[^\[\]]*+\]\([^()]*+\)|</?\w+(?: [^<>]*+)?>(?![^`]*`)"
    r"|\]\([^()]*+\)|:[\w:]+:(?=`)|[`\[\]]|\*\*"
)


class Heading(NamedTuple):
    title: str
    level: int
    line: int
    first_line: int  # takes in an overline and a label


def read(page: Page) -> list[Part]:
    # With the line break put before it, a match starts at the offset that its line has in the page.
    text = f"\n{page.text}\n"
    return _sections(page, list(_underlined(page, text) if page.format is Format.RST else _marked(page, text)))


def _marked(page: Page, text: str) -> Iterator[Heading]:
    front = FRONT_MATTER.match(text)
    if front and (title := FRONT_TITLE.search(front[0])):
        line = page.line_at(title.start())
        yield Heading(title[1].rstrip("\"' "), 1, line, line)
    for found in (MARKDOWN if page.format is Format.MARKDOWN else ASCIIDOC).finditer(text, front.end() if front else 0):
        line = page.line_at(found.start())
        if found.lastgroup == "title":
            title_text = found["title"]
            bare = title_text.rstrip(found["marks"][0])
            yield Heading(bare if bare.endswith(" ") else title_text, len(found["marks"]), line, line)
        elif found.lastgroup == "underline" and _follows_title(page.lines, line):
            yield Heading(page.lines[line - 2], 1 if found["underline"][0] == "=" else 2, line - 1, line - 1)


def _follows_title(lines: list[str], line: int) -> bool:
    """Under anything but a paragraph of one line, dashes are meant as a rule."""
    above = lines[line - 3].strip() if line > 2 else ""
    return line > 1 and not NO_PARAGRAPH.match(lines[line - 2]) and (not above or above.startswith(("---", "#", "<")))


def _underlined(page: Page, text: str) -> Iterator[Heading]:
    """A style of underline has the level at which it is first seen."""
    styles: dict[tuple[str, bool], int] = {}
    lines = page.lines
    for found in UNDERLINE.finditer(text):
        line, underline = page.line_at(found.start()) - 1, found[0].strip()
        title = lines[line - 1] if line else ""
        above = lines[line - 2].strip() if line > 1 else ""
        has_overline = above == underline
        is_alone = has_overline or (not title[:1].isspace() and (not above or above.startswith("..")))
        if is_alone and title.strip(f"{found[1]} ") and len(underline) >= min(len(title), 4):
            level = styles.setdefault((found[1], has_overline), len(styles))
            yield Heading(title, level, line, _with_label(lines, line - has_overline))


def _with_label(lines: list[str], line: int) -> int:
    is_labelled = line > 2 and lines[line - 3].startswith(".. _") and lines[line - 3].endswith(":")
    return line - 2 if is_labelled else line


def _sections(page: Page, headings: list[Heading]) -> list[Part]:
    """A section is named by its title. Where a title is repeated, that of the section around it comes first."""
    titles = [MARKUP.sub("", heading.title[:MAX_TITLE_CHARS]).strip() for heading in headings]
    counts = Counter(titles)
    parts: list[Part] = []
    around: list[int] = []
    for heading, title in zip(headings, titles, strict=True):
        while around and headings[around[-1]].level >= heading.level:
            ended = around.pop()
            parts[ended] = parts[ended]._replace(end_line=max(heading.first_line - 1, parts[ended].line))
        owner = parts[around[-1]].steps if around and counts[title] > 1 and titles[around[-1]] else ()
        around.append(len(parts))
        parts.append(Part((*owner, title), SymbolKind.SECTION, heading.line, len(page.lines), heading.first_line))
    return parts
