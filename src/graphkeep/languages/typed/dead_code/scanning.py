"""Which declarations of a file can be judged dead, and which of those a framework or the language uses.

Data is left alone: fields, properties, accessors and an enum's members are read by serializers and templates.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from graphkeep.core.ids import NAMESAKE_MARK
from graphkeep.core.kinds import TYPE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.scan.record import Declaration, Scope
from graphkeep.languages.typed.dead_code import conventions
from graphkeep.languages.typed.dead_code.reflection import read_reflection
from graphkeep.languages.typed.fields import DeclaringNodes

# Among a member's decorators: it is known to override nothing.
STANDS_ALONE = "<stands alone>"
# Among a type's decorators: its author has silenced the warning about unused code.
EXCUSED = "<excused>"
# Among the bases of a partial type.
OTHER_PARTS = "<other parts>"

FUNCTION_KINDS = frozenset({SymbolKind.METHOD, SymbolKind.FUNCTION})
# With one of these the language calls a member, or its other half lies elsewhere.
BOUND = frozenset("actual expect extern external native operator override partial".split())
SILENCING_COMMENT = re.compile(
    rb"ReSharper disable (?:once )?Unused(?:Member|Type)|disable IDE0051|noinspection unused"
)
# MyBatis Generator writes no header, and a dozen methods for each column.
GENERATED_CLASS = b" class GeneratedCriteria"
# So many constants in one type are a table, which its readers want complete.
TABLE_ROWS = 4
# People give every class one of these, whether or not it logs.
BOILERPLATE = frozenset({"log", "logger", "tag"})
WORD_END = re.compile(r"_|(?<=[a-z])(?=[A-Z])")
STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
CALLED = re.compile(r"(\w+)\s*(?:<[^(){}]*>\s*)?[({]")
# Any other call in a constant's value may be what the constant is there for, as one that registers it is.
PURE_CALLS = re.compile(
    r"(?:Array|Hash|Linked|Tree|ConcurrentHash)?(?:List|Map|Set)|Dictionary|Regex|Color|asList|compile|lazy|nameof|get"
    r"|getLogger|logger|toRegex|(?:list|map|set|array)Of|of(?:Pattern|Millis|Seconds|Minutes|Hours|Days)"
    r"|From(?:Milliseconds|Seconds|Minutes|Hours|Days)"
)


class Head(NamedTuple):
    """What a declaration says before its body, in the same words for each language."""

    modifiers: Collection[str]
    annotations: Sequence[str]  # the last name of each, also of those on its parameters
    bases: Sequence[str] = ()
    is_private: bool = False  # only its type or its file sees it
    is_internal: bool = False  # only its package or its module does
    is_constant: bool = False
    stands_alone: bool = False  # it cannot override anything unless it says so
    is_extension: bool = False  # it is called without the name of its type
    aliases: Sequence[str] = ()


class Dialect(NamedTuple):
    head: Callable[[Parsed, Symbol, Node, Head | None], Head]  # the last is that of the type around it
    types: re.Pattern[str]  # those that are found by their name alone
    starts: re.Pattern[str]  # functions that are called, and their types found, though nothing names either
    members: re.Pattern[str]  # those that are called wherever their type is used
    has_accessors: bool = True


def scan_declarations(file: Parsed, dialect: Dialect) -> None:
    file.scan.has_code = not file.is_test
    if file.tokens is not None and GENERATED_CLASS not in file.source and not SILENCING_COMMENT.search(file.source):
        _Reader(file, dialect).read()
    read_reflection(file)


class _Reader:
    def __init__(self, file: Parsed, dialect: Dialect) -> None:
        self._file, self._dialect = file, dialect
        self._types: dict[str, Head] = {}
        self._constants: dict[str, list[Symbol]] = defaultdict(list)  # by their type
        # Native code calls back by name, whatever is private.
        self._is_open = b" native " in file.source or b"external fun" in file.source

    def read(self) -> None:
        for symbol, node in self._file.walk.state(DeclaringNodes):
            owner = symbol.qualified_name.rpartition(".")[0]
            if not (symbol.local or symbol.in_test) and (not owner or owner in self._types):
                self._read(symbol, node, owner)
        for constants in self._constants.values():
            self._mark_minor(constants)

    def _mark_minor(self, constants: list[Symbol]) -> None:
        """Constants are a table where their names start alike, or where a type offers several."""
        starts = [WORD_END.split(symbol.name.lstrip("_"))[0] for symbol in constants]
        counts = Counter(starts)
        for symbol, start in zip(constants, starts, strict=True):
            if declaration := self._file.declared.get(symbol.qualified_name):
                is_offered = declaration.scope != Scope.FILE and len(constants) >= TABLE_ROWS
                declaration.is_minor = is_offered or counts[start] > 1 or start.lower() in BOILERPLATE

    def _read(self, symbol: Symbol, node: Node, owner: str) -> None:
        head = self._dialect.head(self._file, symbol, node, self._types.get(owner))
        is_found = not conventions.INERT_ANNOTATIONS.issuperset(head.annotations)
        if symbol.kind in TYPE_KINDS:
            is_found = self._declare_type(symbol, head, owner) or is_found
        elif symbol.kind in FUNCTION_KINDS:
            is_found = is_found or self._dialect.starts.fullmatch(symbol.name) is not None
            self._declare_function(symbol, head, owner)
            if is_found and "override" in head.modifiers:
                # A framework calls it through the interface that declares it.
                self._file.also_spelled.append(symbol.name.encode())
        elif head.is_constant:
            self._declare_constant(symbol, node, head, owner)
        if symbol.kind not in TYPE_KINDS:
            is_found = is_found or not conventions.WRITES_CALLERS.isdisjoint(head.annotations)
        if is_found:
            for declaration in self._outwards(symbol.qualified_name):
                declaration.is_registered = True

    def _outwards(self, name: str) -> Iterator[Declaration]:
        while name:
            if name in self._file.declared:
                yield self._file.declared[name]
            name = name.rpartition(".")[0]

    def _declare(self, symbol: Symbol, head: Head, owner: str) -> Declaration:
        """Of overloads, the one that is most in doubt decides."""
        is_local = head.is_private and not self._is_open and not self._is_partial(owner)
        is_hidden = head.is_private or head.is_internal
        declaration = self._file.declare(symbol, Scope.FILE, is_private=is_hidden)
        declaration.scope = declaration.scope if is_local else Scope.PROJECT
        declaration.is_private &= is_hidden
        declaration.is_registered |= not BOUND.isdisjoint(head.modifiers)
        declaration.aliases += head.aliases
        return declaration

    def _is_partial(self, owner: str) -> bool:
        return bool(owner) and "partial" in self._types[owner].modifiers

    def _declare_type(self, symbol: Symbol, head: Head, owner: str) -> bool:
        """Returns whether a search of the classes may find it."""
        declaration = self._declare(symbol, head, owner)
        self._types[symbol.qualified_name] = head
        declaration.bases += [*head.bases, OTHER_PARTS] if "partial" in head.modifiers else head.bases
        declaration.decorators += [name for name in head.annotations if name not in conventions.INERT_ANNOTATIONS]
        declaration.looks_up_members |= EXCUSED in head.annotations
        if owner and symbol.name.endswith("Builder") and "Builder" in self._types[owner].annotations:
            return True
        if "abstract" in head.modifiers or head.is_private:
            return False
        return not conventions.INERT_BASES.issuperset(head.bases) or bool(self._dialect.types.fullmatch(symbol.name))

    def _declare_function(self, symbol: Symbol, head: Head, owner: str) -> None:
        name = symbol.name
        if not name.isidentifier() or "component" in head.modifiers:
            return
        accessor = conventions.ACCESSOR.fullmatch(name) if self._dialect.has_accessors else None
        if accessor and self._may_be_bean_accessor(symbol, head, owner):
            return
        is_first = symbol.qualified_name not in self._file.declared
        declaration = self._declare_member(symbol, head, owner)
        declaration.decorators = [STANDS_ALONE] if head.stands_alone and (is_first or declaration.decorators) else []
        if accessor:
            declaration.aliases.append(accessor[2][0].lower() + accessor[2][1:])
        if head.is_extension:
            for holder in self._outwards(owner):
                holder.aliases.append(name)

    def _declare_constant(self, symbol: Symbol, node: Node, head: Head, owner: str) -> None:
        self._constants[owner].append(symbol)
        value = STRING.sub("", self._file.text(node)).partition(symbol.name)[2]
        is_computed = symbol.kind == SymbolKind.PROPERTY and not owner
        is_pure = is_computed or all(map(PURE_CALLS.fullmatch, CALLED.findall(value)))
        if is_pure and NAMESAKE_MARK not in symbol.qualified_name:
            self._declare_member(symbol, head, owner).decorators = [STANDS_ALONE]

    def _declare_member(self, symbol: Symbol, head: Head, owner: str) -> Declaration:
        declaration = self._declare(symbol, head, owner)
        declaration.is_registered |= bool(owner and self._dialect.members.fullmatch(symbol.name))
        return declaration

    def _may_be_bean_accessor(self, symbol: Symbol, head: Head, owner: str) -> bool:
        if not owner or "static" in head.modifiers or "override" in head.modifiers:
            return False
        if symbol.name.startswith("set"):
            return "," not in re.sub(r"<.*>", "", symbol.signature)
        is_service = "Service" in self._types[owner].annotations or conventions.SERVICE_TYPES.fullmatch(owner)
        return f"{symbol.name}()" in symbol.signature.replace(" ", "") and not is_service


def last_type_name(written: str) -> str:
    """`Base` of `shop.Base<T>(size)`."""
    return re.split(r"[<(]|\sby\s", written)[0].rpartition(".")[2].strip()
