"""One occurrence of a name, and what stands around it."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from graphkeep.core.document_kinds import Format
from graphkeep.core.model import Symbol
from graphkeep.query.names.texts import Region, Text

# How much is looked at on each side, and how far back a call may start.
REACH, CALL_REACH = 120, 800
MAX_ON_LINE = 8
# What may stand in one literal with the name, as in `"app.mail.retries"`, `"-created"` and `"shop:order"`.
TOKEN_START, TOKEN_END = re.compile(r"[\w.:/@#~-]*+\Z"), re.compile(r"[\w.:/@#-]*+")
QUOTES = ('"', "'", "`")
SYMBOL_START = re.compile(r"(?:^|[\s(\[,{&]):\Z")
BRACKET = re.compile(r"[()\[\]{}]")
CALLEE = re.compile(r"(?<![\w$@.:>])(?>[\w$@.:!?]|->|\(\))++(?=(?:<[\w<>, ?.]*>)?\s?\Z)")
ARGUMENT = r"""(?::\w++|"[^"\n]*+"|'[^'\n]*+')"""
# As in `t "login.title"` and `add_column :stories, :score`.
BARE_CALL = re.compile(rf"(?<![\w$.])([\w$.]++[!?]?) ++((?>{ARGUMENT}, *+)*+)(?:\w++(?:: |=))?\Z")
NO_CALLEES = frozenset("return in is not and or if elif else case when then while echo yield as of".split())
KEYWORD = re.compile(r"""(?<![\w$-])([\w$-]++)["']?\s*+(?:=>|:=|[:=])\s*+\Z""")
LATER_ARGUMENTS = re.compile(rf"(?>\s*+,\s*+{ARGUMENT})*+")
# A document's comment that is open. Further along a line, only `#` after a space can start one, in some formats.
OPEN_COMMENT = re.compile(r"^\s*(?:#|;|//|/\*|--\s)|<!--(?!.*-->)|\{#(?!.*#\})|\{\{--(?!.*--\}\})|<%#(?!.*%>)")
LATE_HASH_COMMENT = re.compile(r"""^(?:[^"'#]|"[^"]*+"|'[^']*+')*?\s#""")
HASH_FORMATS = frozenset({Format.YAML, Format.TOML, Format.ENV, Format.MAKEFILE, Format.HCL})
STYLE_FORMATS = frozenset({Format.CSS, Format.SCSS, Format.LESS})
# An example of the environment lists its optional variables in comments.
ENV_EXAMPLE = re.compile(r"(?:^|[/.])env(?:\.[\w.-]+)?$|\.(?:example|sample|dist)$")
TAG_START = re.compile(r"(?:\{\{|\{%|\{!!|<%|[$#*]\{|\$\()(?>(?!%>)[^}])*+\Z")


class Hit:
    def __init__(self, text: Text, name: str, start: int, line: int) -> None:
        self.text, self.name, self.start, self.line = text, name, start, line
        self.end = start + len(name)
        # The ends of its own line.
        self.head = text.content[max(start - REACH, 0) : start].rpartition("\n")[2]
        self.tail = text.content[self.end : self.end + REACH].partition("\n")[0]

    @property
    def path(self) -> str:
        return self.text.path

    @property
    def place(self) -> tuple[str, int]:
        return self.path, self.line

    @cached_property
    def symbol(self) -> Symbol:
        return self.text.symbol_at(self.line)

    @cached_property
    def declared(self) -> Symbol | None:
        """The symbol or part of that name that its line declares."""
        return self.text.declares(self.name, self.line)

    @cached_property
    def region(self) -> Region | None:
        return self.text.region_at(self.start)

    @cached_property
    def is_comment(self) -> bool:
        if self.text.is_code:
            return self.region is not None and self.region.is_comment
        text = self.text
        if text.is_prose or self.is_in_env_example or (text.file.format in STYLE_FORMATS and "/" not in self.head):
            return False
        if self.is_sql:
            return "--" in self.head
        has_late_comments = text.file.format in HASH_FORMATS or bool(text.file.language)
        return bool(OPEN_COMMENT.search(self.head) or (has_late_comments and LATE_HASH_COMMENT.match(self.head)))

    @property
    def is_in_env_example(self) -> bool:
        """As the name of one of its entries."""
        is_entry = self.tail.lstrip().startswith("=") and self.head.strip("# \t") in ("", "export")
        return is_entry and self.name.isupper() and ENV_EXAMPLE.search(self.path) is not None

    @property
    def is_sql(self) -> bool:
        return self.region is not None and self.region.is_sql

    @property
    def is_in_tag(self) -> bool:
        """As in `{{ total }}` and `${total}`."""
        return TAG_START.search(self.head) is not None

    @cached_property
    def token(self) -> tuple[str, str]:
        """What is joined to the name before it and after it."""
        before, after = TOKEN_START.search(self.head), TOKEN_END.match(self.tail)
        return before[0] if before else "", after[0] if after else ""

    @property
    def is_whole(self) -> bool:
        """Whether it is no mere step of a longer key or path. A namespace may stand before it, as in `shop:order`."""
        before, after = self.token
        is_of_template = (self.text.is_template or self.name.isupper()) and not self.literal
        if self.is_sql or (self.text.is_code and not self.region) or (self.is_in_tag and is_of_template):
            return True
        return not re.search(r"\w[./]\Z", before) and not re.match(r"[./]\w", after)

    @cached_property
    def literal(self) -> tuple[int, int] | None:
        """Where the string or atom starts and ends, if it holds nothing but the token."""
        before, after = self.token
        start, end = self.start - len(before), self.end + len(after)
        quote = self.text.content[start - 1 : start]
        if quote in QUOTES and self.text.content.startswith(quote, end):
            return start - 1, end + 1
        is_atom = self.text.is_code and not self.region and SYMBOL_START.search(self.head)
        return (self.start - 1, self.end) if is_atom else None

    @cached_property
    def lead(self) -> str:
        """The text before the literal, or else before the name, over the ends of lines."""
        start = self.literal[0] if self.literal else self.start
        return self.text.content[max(start - CALL_REACH, 0) : start]

    @cached_property
    def trail(self) -> str:
        end = self.literal[1] if self.literal else self.end
        return self.text.content[end : end + REACH]

    @cached_property
    def bracket(self) -> int | None:
        """The place in `lead` of the innermost one that is open."""
        depth = 0
        for found in reversed(list(BRACKET.finditer(self.lead))):
            depth += 1 if found[0] in ")]}" else -1
            if depth < 0:
                return found.start()
        return None

    @property
    def opener(self) -> str:
        return "" if self.bracket is None else self.lead[self.bracket]

    @cached_property
    def callee(self) -> str:
        """What stands before that bracket, with its receivers."""
        found = self.bracket and CALLEE.search(self.lead[: self.bracket][-REACH:])
        is_list = self.opener == "[" and self.lead[: self.bracket].endswith(" ")
        return found[0] if found and not is_list else ""

    @cached_property
    def call(self) -> str:
        """How a literal is passed, with `_` for it and a comma for each other argument.

        `os.getenv("X")` gives `os.getenv(_`, `rename_column :t, :x, :y` gives `rename_column(,_,`, and
        `path("", view, name="x")` gives `path(,,name=_`.
        """
        near = self.lead[-REACH:]
        keyword, later = KEYWORD.search(near), LATER_ARGUMENTS.match(self.trail)
        own = (f"{keyword[1]}=_" if keyword else "_") + "," * (later[0].count(",") if later else 0)
        bare = BARE_CALL.search(near.rpartition("\n")[2])
        if bare and bare[1] not in NO_CALLEES:
            return f"{bare[1]}({',' * bare[2].count(',')}{own}"
        if self.bracket is None or self.opener == "{":
            return own
        return f"{self.callee}{self.opener}{',' * self.lead.count(',', self.bracket)}{own}"


def hits_in(text: Text, names: list[str]) -> list[Hit]:
    """In the order of the text. Of names that start at one place, the longest counts."""
    hits, line, counted = list[Hit](), 1, 0
    found = dict(chain.from_iterable(occurrences(text.content, name) for name in sorted(names, key=len)))
    for start, name in sorted(found.items()):
        line, counted = line + text.content.count("\n", counted, start), start
        if len(hits) < MAX_ON_LINE or hits[-MAX_ON_LINE].line != line:
            hits.append(Hit(text, name, start, line))
    return hits


def occurrences(content: str, name: str) -> Iterator[tuple[int, str]]:
    """Two underscores end a name, as in `title__icontains`. A dash goes on only with plain words."""
    is_code = not name.isupper() and ("_" in name or (name.isalnum() and not name[1:].islower()))
    start = content.find(name)
    while start >= 0:
        end = start + len(name)
        sides = (name[0], content[max(start - 3, 0) : start][::-1]), (name[-1], content[end : end + 3])
        if not any(_joins(edge, beyond) and not (is_code and beyond[0] == "-") for edge, beyond in sides):
            yield start, name
        start = content.find(name, end)


def _joins(edge: str, beyond: str) -> bool:
    """Whether the text that leads away from a name's first or last character goes on with the name."""
    if not (edge.isalnum() or edge == "_"):
        return False
    if beyond.startswith("__"):
        return not beyond[2:].isalnum()
    if beyond.startswith("-"):
        return beyond[1:2].isalnum() and not edge.isupper()
    return beyond[:1].isalnum() or beyond.startswith("_")
