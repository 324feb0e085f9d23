"""What a Java file declares that can be dead code."""

from tree_sitter import Node

from graphkeep.core.kinds import TYPE_KINDS
from graphkeep.core.model import Symbol
from graphkeep.languages.java.declarations import BASE_ACTIONS
from graphkeep.languages.java.types import names_in
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.syntax import child_of_type, parts
from graphkeep.languages.typed.dead_code import conventions
from graphkeep.languages.typed.dead_code.jvm_scanning import modifiers_of, scan_jvm_file
from graphkeep.languages.typed.dead_code.scanning import Dialect, Head, last_type_name

INTERFACES = ("interface_declaration", "annotation_type_declaration")


def _scan(file: Parsed) -> None:
    for node in file.root.named_children:
        # The names before the last are types whose members the file uses.
        if node.type == "import_declaration" and child_of_type(node, "asterisk") is None:
            file.listings += names_in(node)[-1:]
    scan_jvm_file(file, DIALECT)


def _head(file: Parsed, symbol: Symbol, node: Node, owner: Head | None) -> Head:
    modifiers, annotations = modifiers_of(file, node, node.child_by_field_name("parameters"))
    if node.type in INTERFACES:
        modifiers.add("interface")
    if "Override" in annotations:
        modifiers.add("override")
    # A record's component and an annotation's element.
    if node.type.endswith(("_parameter", "_element_declaration")):
        modifiers.add("component")
    clauses = [part for part in node.children if part.type in BASE_ACTIONS] if symbol.kind in TYPE_KINDS else []
    bases = [base for clause in clauses for base in parts(child_of_type(clause, "type_list") or clause)]
    is_visible = bool(modifiers & {"public", "protected"}) or (owner is not None and "interface" in owner.modifiers)
    return Head(
        modifiers,
        annotations,
        [last_type_name(file.text(base)) for base in bases],
        is_private="private" in modifiers,
        is_internal=not is_visible,
        is_constant=node.type == "constant_declaration" or {"static", "final"} <= modifiers,
        stands_alone="static" in modifiers or "private" in modifiers,
    )


DIALECT = Dialect(_head, conventions.JVM_TYPES, conventions.JVM_STARTS, conventions.JVM_MEMBERS)
SCANNER = _scan
