"""The constants and variables of a Go package that may be dead."""

import re
from collections.abc import Mapping

from tree_sitter import Node

from graphkeep.core.model import Symbol
from graphkeep.languages.contracts import note_table
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.scan.record import Scope
from graphkeep.languages.syntax import parts

INERT_CALLS = re.compile(
    r"errors\.(?:New|Errorf)|fmt\.(?:Errorf|Sprint\w*)|regexp\.MustCompile|(?:strings|filepath|math|big|reflect)\.\w+"
    r"|time\.(?:Duration|Date|Now|Unix)|os\.Getenv|make|new|len|append|string|byte|rune|u?int\d*|float\d+|\[\]\w+"
)
CONVERSION = re.compile(r"^(\w+)\(")


def declare_values(file: Parsed, statement: Node, symbols: Mapping[str, Symbol]) -> None:
    specs = [spec for part in parts(statement) for spec in (parts(part) if part.type == "var_spec_list" else [part])]
    is_constant = statement.type == "const_declaration"
    if is_constant and _is_enumeration(file, specs):
        return
    if is_constant:
        note_table(file.scan, [file.field(spec, "name") for spec in specs])
    for spec in specs:
        names = spec.children_by_field_name("name")
        symbol = symbols.get(file.text(names[0])) if len(names) == 1 else None
        if symbol and (is_constant or _is_inert(file, spec)):
            # The linker sets a variable that a build script names.
            is_linked = not is_constant and (file.field(spec, "type") == "string" or '= "' in symbol.signature)
            file.declare(symbol, Scope.PROJECT if is_linked else Scope.MODULE, is_private=not symbol.name[0].isupper())
            file.inert.add(symbol.name)


def _is_enumeration(file: Parsed, specs: list[Node]) -> bool:
    """Its members hold each other's places, or are the values of a type, which stored data may have."""
    values = [file.field(spec, "value") for spec in specs]
    types = [file.field(spec, "type") or "".join(CONVERSION.findall(file.field(spec, "value"))) for spec in specs]
    named = [name for name in types if name and not INERT_CALLS.fullmatch(name)]
    return any("iota" in value or not value for value in values) or len(named) > len(set(named))


def _is_inert(file: Parsed, spec: Node) -> bool:
    waiting = [spec]
    while waiting:
        node = waiting.pop()
        if node.type == "call_expression" and not INERT_CALLS.fullmatch(file.field(node, "function")):
            return False
        if node.type != "func_literal":
            waiting += node.named_children
    return True
