"""Which declarations of a PHP file can be dead, and by which words its frameworks use them."""

import re
from collections import defaultdict
from collections.abc import Iterable

from inflection import camelize, pluralize, underscore
from tree_sitter import Node

from graphkeep.core.model import Symbol
from graphkeep.languages.late_binding import TOOLS, base_name, is_called_elsewhere, is_listed, lone_constants, within
from graphkeep.languages.php import hooks
from graphkeep.languages.php.declarations import KINDS
from graphkeep.languages.php.lookups import read_lookups
from graphkeep.languages.php.models import RELATION
from graphkeep.languages.php.names import NAMES, Names, full_name
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.scan.record import Declaration, Scope
from graphkeep.languages.syntax import child_of_type, first_part, parts

INERT_ATTRIBUTES = r"Deprecated Pure Scope AllowDynamicProperties ReturnTypeWillChange Override NoDiscard ArrayShape"
ANNOTATION = re.compile(r"(?m)^\W*@(?:(?!TODO|FIXME|SuppressWarnings|Deprecated)[A-Z]|required\b)")
# Eloquent, Twig, forms and serializers call these by the rest of their names.
ACCESSOR = re.compile(r"(scope|get|set|is|has|can|add|remove)([A-Z]\w*?)(?:Attribute)?")
# Laravel and its packages find such a class by its model's name.
ROLE = re.compile("(?<=.)(?:Policy|Presenter)$")
SEARCHES_SELF = re.compile(
    rb"get_class_methods\(|get(?:Methods|(?:Reflection)?Constants?)\(|constant\(\W*(?:self|static)"
)
CALLS_SELF = re.compile(rb"(?:\$this->|static::|self::)(?:\$\w+|\{\$[^}.]*\})\(|(?:\[|array\()\$this, *\$")
BUILDS_NAME = re.compile(rb"""["']\w+["']\s*\.|\.\s*["']\w+["']|"\w*\{?\$""")
RELATION_TYPE = re.compile(r"\b(?:BelongsTo|HasOne|HasMany|Morph)\w*$")
GUARD = re.compile(r"\(\s*!\s*\\?function_exists")
# A framework reads the constants of such a file.
SETTINGS = re.compile(r"(?i)(?:^|/)config[^/]*(?:/|$)")
HOLDERS = ("namespace_definition", "compound_statement", "if_statement", "colon_block")


def _scan(file: Parsed) -> None:
    file.scan.has_code = any(node.type not in ("comment", "php_tag") for node in file.root.named_children)
    if file.is_test:
        return
    read_lookups(file)
    if file.tokens is not None and not TOOLS.search(file.path):
        _Reader(file).statements(file.root)


class _Reader:
    def __init__(self, file: Parsed) -> None:
        self._file = file
        self._named: dict[str, list[Symbol]] = defaultdict(list)
        for symbol in file.declarable:
            self._named[symbol.name].append(symbol)

    def statements(self, holder: Node) -> None:
        file = self._file
        for node in parts(holder):
            if node.type in KINDS:
                self._type(node)
            elif node.type == "function_definition" and (symbol := self._symbol(node)):
                file.declare(symbol, Scope.PROJECT).is_registered = self._is_annotated(node, symbol)
            elif node.type == "namespace_use_declaration" and " as " not in file.text(node):
                file.listings.append(node)
            elif node.type in HOLDERS:
                self.statements(node)
                self._list_guard(node.child_by_field_name("condition"))
        if not SETTINGS.search(file.path):
            self._constants([node for node in parts(holder) if node.type == "const_declaration"], Scope.PROJECT)

    def _list_guard(self, condition: Node | None) -> None:
        """Outside a file of helpers, `if (!function_exists(...))` stands before a polyfill, which libraries call."""
        if condition and "helper" in self._file.path.lower() and GUARD.match(self._file.text(condition)):
            self._file.listings.append(condition)

    def _symbol(self, node: Node) -> Symbol | None:
        """The one that ends with the node, or whose declaration has it as one of several constants."""
        name = self._file.text(node.child_by_field_name("name") or first_part(node))
        return next(
            (found for found in self._named[name] if found.line <= node.end_point[0] + 1 <= found.end_line), None
        )

    def _type(self, node: Node) -> None:
        file, symbol = self._file, self._symbol(node)
        if symbol is None:
            return
        members = parts(node.child_by_field_name("body"))
        traits = [member for member in members if member.type == "use_declaration"]
        clauses = (child_of_type(node, "base_clause"), child_of_type(node, "class_interface_clause"), *traits)
        owner = file.declare(symbol, Scope.PROJECT)
        owner.bases = self._bases(clauses)
        owner.decorators = [hooks.TRAIT + name for name in self._bases(traits)]
        owner.is_registered = is_called_elsewhere(symbol)
        owner.aliases = self._type_aliases(symbol.name)
        owner.looks_up_members = SEARCHES_SELF.search(file.source, *node.byte_range) is not None
        if self._is_annotated(node, symbol):
            owner.is_registered = True
            owner.decorators.append(hooks.ANNOTATED)
        # A trait and its class see each other's private members.
        private_scope = Scope.PROJECT if traits or node.type == "trait_declaration" else Scope.FILE
        for method in (member for member in members if member.type == "method_declaration"):
            self._method(method, owner, private_scope, is_in_trait=node.type == "trait_declaration")
        self._constants([member for member in members if member.type == "const_declaration"], private_scope)

    def _bases(self, clauses: Iterable[Node | None]) -> list[str]:
        file = self._file
        written = (file.text(name) for clause in clauses for name in parts(clause) if name.type in NAMES)
        return [base_name(full_name(file.walk, name), hooks.BY_BASE) for name in written]

    def _method(self, node: Node, owner: Declaration, private_scope: Scope, *, is_in_trait: bool) -> None:
        file, symbol = self._file, self._symbol(node)
        code = file.source[node.start_byte : node.end_byte]
        if CALLS_SELF.search(code) and not BUILDS_NAME.search(code):
            owner.looks_up_members = True
        if symbol is None:
            return
        is_annotated = self._is_annotated(node, symbol)
        owner.is_registered |= is_annotated
        is_private = self._is_private(node)
        if symbol.name.startswith("__") or (not is_private and is_listed(symbol.name, hooks.OF_ANY_OBJECT)):
            return
        # A relation describes the tables, and is kept for both of its sides.
        if RELATION.search(code) or RELATION_TYPE.search(file.field(node, "return_type")):
            return
        scope = private_scope if is_private else Scope.PROJECT
        method = file.declare(symbol, scope, is_private=is_private and not is_in_trait)
        is_override = f"parent::{symbol.name}(".encode() in code or b"Override]" in code
        method.is_registered = is_annotated or is_override or (not is_private and is_called_elsewhere(symbol))
        method.aliases = _method_aliases(symbol.name, is_private=is_private)

    def _constants(self, declarations: list[Node], private_scope: Scope) -> None:
        found: dict[Symbol, bool] = {}
        for declaration in declarations:
            symbols = (self._symbol(part) for part in parts(declaration) if part.type == "const_element")
            found |= dict.fromkeys(filter(None, symbols), self._is_private(declaration))
        for symbol in lone_constants(list(found)):
            is_private = found[symbol]
            scope = private_scope if is_private else Scope.PROJECT
            self._file.declare(symbol, scope, is_private=is_private)

    def _is_private(self, node: Node) -> bool:
        return self._file.text(child_of_type(node, "visibility_modifier")).lower() == "private"

    def _is_annotated(self, node: Node, symbol: Symbol) -> bool:
        attributes = (
            attribute for group in parts(node.child_by_field_name("attributes")) for attribute in parts(group)
        )
        names = (self._file.text(first_part(attribute)).rpartition("\\")[2] for attribute in attributes)
        return any(not is_listed(name, INERT_ATTRIBUTES) for name in names) or bool(ANNOTATION.search(symbol.doc))

    def _type_aliases(self, name: str) -> list[str]:
        namespace = self._file.walk.state(Names).namespace
        words = {underscore(name), camelize(name, uppercase_first_letter=False), ROLE.sub("", name)}
        return [*sorted(words - {name}), *(within(outer, name) for outer in namespace.split(".") if outer)]


def _method_aliases(name: str, *, is_private: bool) -> list[str]:
    words = {underscore(name)}
    if not is_private and (accessor := ACCESSOR.fullmatch(name)):
        rest = pluralize(accessor[2]) if accessor[1] in ("add", "remove") else accessor[2]
        words |= {camelize(rest, uppercase_first_letter=False), underscore(rest)} | (
            {rest} if accessor[1] == "scope" else set()
        )
    return sorted(words - {name})


SCANNER = _scan
