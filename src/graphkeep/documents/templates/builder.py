"""Collects one template's facts and symbols while an engine reads its text. Places are offsets in that text."""

import posixpath
import re
from bisect import bisect_right
from collections import ChainMap
from functools import cached_property

from msgspec.structs import replace

from graphkeep.core.document_kinds import Format
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.documents.templates import Template, names
from graphkeep.languages import facts as f
from graphkeep.languages.builder import MAX_SIGNATURE_CHARS, Builder
from graphkeep.languages.facts import PRIMITIVE, UNKNOWN, Definition
from graphkeep.languages.names import Family

# Anything nested deeper is read as if it were not.
MAX_DEPTH = 50


def between(opener: str, closer: str, other_openers: str = "") -> str:
    """A pattern whose one group is the inside of a tag. It gives up at the next opener, so a search stays linear."""
    stops = "|".join(filter(None, (opener, closer, other_openers)))
    return rf"(?:{opener})((?>(?!{stops})(?s:.))*+)(?:{closer})"


def blanked(pattern: str, text: str) -> str:
    """The text without what matches, and with all else in its place."""
    return re.sub(pattern, lambda match: " " * len(match[0]), text)


class TemplateBuilder(Builder):
    def __init__(self, path: str, text: str, family: Family = Family.NONE) -> None:
        super().__init__(path, b"", {}, declares_in_order=True)
        self.whole = text
        self.facts.family = family
        self.file = self.twin("", SymbolKind.CLASS)
        self.context = self.named(names.CONTEXT, names.stem_of(path))
        self.variables: ChainMap[str, int] = ChainMap()
        self._last_place = (0, 0)  # an offset, and its column
        for space, found in ((names.ROOTED, names.rooted_names(path)), (names.TAIL, names.tail_names(path))):
            for name in dict.fromkeys(found):
                self.share(space, name, self.defined(self.file))

    def template(self, text_format: Format) -> Template:
        return Template(text_format, self.symbols, self.facts)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.whole))]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def site_at(self, offset: int, action: int, node: int, name: str = "") -> None:
        line = self.line_at(offset)
        start, column = self._last_place
        # Columns count bytes. Going on from the last one keeps a page of one long line cheap.
        if not self._line_starts[line - 1] <= start <= offset:
            start, column = self._line_starts[line - 1], 0
        column += len(self.whole[start:offset].encode())
        self._last_place = offset, column
        self.facts.sites.append(f.Site(action, node, self.frame.source, line, column, name))

    def open_part(self, name: str, kind: SymbolKind, offset: int, signature: str) -> tuple[Definition, int]:
        """A block, macro or fragment, and the index of its symbol. The signature has names alone, and so no secret."""
        definition, line = self.twin(name, kind), self.line_at(offset)
        signature = signature[:MAX_SIGNATURE_CHARS]
        self.symbols.append(Symbol(self.path, name, name, SymbolKind.BLOCK, line, line, line, signature, "", False))
        self.file.members.setdefault(name, self.defined(definition))
        return definition, len(self.symbols) - 1

    def close_part(self, index: int, offset: int) -> None:
        self.symbols[index] = self.symbols[index]._replace(end_line=self.line_at(offset))

    def given(self, context: int, name: str) -> int:
        """A variable, as those who render this template give it."""
        named = self.nodes[context]
        return self.add(replace(named, member=name)) if isinstance(named, f.Named) else UNKNOWN

    def named(self, space: str, name: str) -> int:
        return self.add(f.Named(space, name))

    def render(self, offset: int, name: str, *spaces: str) -> int:
        """Include or extend the template of that name. Returns its node."""
        if name.startswith(("./", "../")):
            name, spaces = posixpath.join(posixpath.dirname(self.path), name), (names.TAIL,)
        template = names.template_named(self, name, *spaces)
        if template != UNKNOWN:
            self.site_at(offset, f.CALLS, template)
        return template

    def use_member_at(self, offset: int, owner: int, name: str, *, is_called: bool = False) -> int:
        """A method is called even without parentheses. Returns the value, or else what is then called."""
        if owner == PRIMITIVE:
            return PRIMITIVE
        node = self.member(owner, name)
        self.site_at(offset, f.CALLS if is_called else f.USES, node, "." + name)
        return node if is_called or node == UNKNOWN else self.add(f.Evaluated(node))

    def may_use(self, offset: int, name: str, *getter_prefixes: str) -> None:
        """Name a member of an unknown value, and the getters that the engine would try for it."""
        for spelled in (name, *(prefix + name[0].upper() + name[1:] for prefix in getter_prefixes)):
            self.site_at(offset, f.PASSES, UNKNOWN, "." + spelled)

    def result_of(self, callee: int) -> int:
        return callee if callee in (UNKNOWN, PRIMITIVE) else self.add(f.Call(callee))
