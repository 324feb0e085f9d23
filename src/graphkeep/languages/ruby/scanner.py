"""Which declarations of a Ruby file can be dead."""

import re
from collections import defaultdict
from typing import NamedTuple

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.name_words import folded
from graphkeep.languages.late_binding import TOOLS, is_called_elsewhere, is_listed, lone_constants, within
from graphkeep.languages.ruby import conventions, hooks
from graphkeep.languages.ruby.conventions import FOUND_BY_NAME, MAINTENANCE, base_of
from graphkeep.languages.ruby.lookups import read_lookups, read_searches
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.scan.record import Declaration, Scope
from graphkeep.languages.syntax import first_part, parts

VISIBILITIES = ("private", "protected", "public", "module_function")
# These name a method or a constant without using it.
LISTINGS = (*VISIBILITIES, "private_class_method", "private_constant", "memoize")
# The methods in the block of one of these are those of the class or module around it.
OWN_BLOCKS = ("included", "class_methods", "concerning", "helpers")
BRANCHES = ("if", "unless", "then", "else", "elsif", "begin")
METHODS, TYPES = ("method", "singleton_method"), ("class", "module")
PASSES_ON = re.compile(rb"\bsuper\b|@\w+&?\.(\w+[?!]?)")
# A call by which a class puts itself into some registry.
ENROLS = re.compile(rb"(?:add|register\w*)\b|(?!extend\b)[^\n]*[( ]self *(?:[,)]|$)")
# A script, or a folder of them, that Rails offers to the browser.
PIN = re.compile(r"""(?m)^\s*pin(_all_from)?[ (][\w.( ]*["']([\w/.-]+)["']""")


class Place(NamedTuple):
    nesting: tuple[str, ...] = ()  # outermost first
    owner: Declaration | None = None
    is_own: bool = True  # the class is the project's, and no library's that it opens again
    hides: bool = False  # `private` keeps a library's users from a method here, as it does not in a mixin
    is_class_level: bool = False


def _scan(file: Parsed) -> None:
    file.scan.has_code = any(not node.is_extra for node in file.root.named_children)
    if not file.is_test:
        read_lookups(file)
    if file.tokens is not None:
        _Reader(file).body(file.root, Place())
    if "importmap" in file.path:
        for kind, name in PIN.findall(file.text(file.root)):
            file.mentions.patterns.append(f"**/{name}/**" if kind else f"**/{name}.js")


class _Reader:
    def __init__(self, file: Parsed) -> None:
        self._file = file
        self._is_judged = not (conventions.NOT_JUDGED.search(file.path) or TOOLS.search(file.path))
        self._on_line: dict[int, list[Symbol]] = defaultdict(list)
        for symbol in file.declarable:
            self._on_line[symbol.line].append(symbol)

    def body(self, body: Node | None, place: Place) -> None:
        file, visibility, statements = self._file, "public", parts(body)
        for node in statements:
            if node.type in METHODS:
                self._method(node, place, visibility if node.type == "method" else "public")
            elif node.type in TYPES:
                self._type(node, place)
            elif node.type == "singleton_class" and file.field(node, "value") == "self":
                self.body(node.child_by_field_name("body"), place._replace(is_class_level=True))
            elif node.type == "identifier" and file.text(node) in VISIBILITIES:
                visibility = file.text(node)
            elif node.type == "call":
                self._macro(node, place)
            elif node.type in BRANCHES:
                self.body(node, place)
        if place.is_own and self._is_judged:
            self._constants([node for node in statements if node.type == "assignment"], place)

    def _symbol(self, node: Node, name: str) -> Symbol | None:
        return next((symbol for symbol in self._on_line[node.start_point[0] + 1] if symbol.name == name), None)

    def _constants(self, assignments: list[Node], place: Place) -> None:
        symbols = (self._symbol(node, self._file.field(node, "left")) for node in assignments)
        for symbol in lone_constants([symbol for symbol in symbols if symbol and symbol.kind == SymbolKind.VARIABLE]):
            if not is_listed(symbol.name, FOUND_BY_NAME):
                aliases = [within(outer, symbol.name) for outer in place.nesting]
                self._file.declare(symbol, Scope.PROJECT).aliases = aliases

    def _method(self, node: Node, place: Place, visibility: str) -> None:
        file, is_private = self._file, visibility.startswith("private")
        code, symbol = file.source[node.start_byte : node.end_byte], self._symbol(node, file.field(node, "name"))
        if place.owner:
            read_searches(file, code, place.nesting, place.owner)
        if not (symbol and place.is_own and self._is_judged) or file.field(node, "object") not in ("", "self"):
            return
        if is_listed(symbol.name.rstrip("?!=") or symbol.name, hooks.OF_ANY_OBJECT):
            return
        method = file.declare(symbol, Scope.PROJECT, is_private=place.hides)
        method.is_private &= is_private
        method.is_registered |= is_called_elsewhere(symbol) or _stands_in(symbol.name, code)
        if node.type == "singleton_method" or place.is_class_level or visibility == "module_function":
            method.decorators = [hooks.HAS_HOST]
            method.is_registered |= not is_private and is_listed(symbol.name, MAINTENANCE)

    def _macro(self, call: Node, place: Place) -> None:
        file, owner = self._file, place.owner
        name, arguments = file.field(call, "method"), parts(call.child_by_field_name("arguments"))
        if owner and ENROLS.match(file.source, *call.byte_range):
            owner.is_registered = True
        if call.child_by_field_name("receiver"):
            return
        if name in LISTINGS:
            file.listings += (node for node in arguments if node.type == "simple_symbol")
            for method in (node for node in arguments if node.type in METHODS):
                self._method(method, place, name)
        elif name in OWN_BLOCKS and (block := call.child_by_field_name("block")):
            self.body(block.child_by_field_name("body"), place)
        elif owner and name == "devise":
            owner.bases.append(hooks.DEVISE)
        elif owner and name in ("include", "extend", "prepend"):
            owner.bases += (base_of(file.text(node)) for node in arguments if node.type != "self")
            owner.decorators += (hooks.HAS_HOST for node in arguments if node.type == "self")

    def _type(self, node: Node, around: Place) -> None:
        file = self._file
        written = file.field(node, "name")
        *outer, name = written.removeprefix("::").split("::")
        around = Place() if written.startswith("::") else around
        nesting, parent = (*around.nesting, *outer, name), first_part(node.child_by_field_name("superclass"))
        if not around.nesting:
            file.scan.signs.append(hooks.ROOT + folded(nesting[0]))
        # A qualified name may lead out of the namespace around it.
        is_inner = around.is_own and around.owner and not outer
        is_own = bool(parent or is_inner) or conventions.is_autoloaded(file.path, (*outer, name) if outer else nesting)
        place = Place(nesting, None, is_own, hides=node.type == "class")
        if symbol := self._symbol(node, name):
            owner = file.declare(symbol, Scope.PROJECT)
            owner.aliases = conventions.aliases_of(nesting)
            owner.is_registered |= self._is_used_unnamed(node, symbol) or not (is_own and self._is_judged)
            is_helper = node.type == "module" and "/app/helpers/" in f"/{file.path}"
            if parent or is_helper or not is_own:
                owner.bases.append(base_of(file.text(parent)) or (hooks.VIEW if is_own else hooks.REOPENED))
            if is_helper or node.type == "class":
                owner.decorators.append(hooks.HAS_HOST)
            place = place._replace(owner=owner)
        self.body(node.child_by_field_name("body"), place)

    def _is_used_unnamed(self, node: Node, symbol: Symbol) -> bool:
        """Code inside a namespace uses what that holds without naming it."""
        inner = {part.type for part in parts(node.child_by_field_name("body"))}
        if node.type == "class":
            is_namespace = not inner.isdisjoint(TYPES) and inner.isdisjoint(METHODS)
        else:
            is_namespace = not inner.isdisjoint(TYPES) and "/concerns/" not in self._file.path
        return is_namespace or is_listed(symbol.name, FOUND_BY_NAME + MAINTENANCE) or is_called_elsewhere(symbol)


def _stands_in(name: str, code: bytes) -> bool:
    """An override, or a method of a wrapper that a library takes for the object inside."""
    return any(called in (b"", name.encode()) for called in PASSES_ON.findall(code))


SCANNER = _scan
