"""What a Kotlin file declares that can be dead code."""

import re

from tree_sitter import Node

from graphkeep.core.kinds import TYPE_KINDS
from graphkeep.core.model import Symbol
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.syntax import child_of_type, parts
from graphkeep.languages.typed.dead_code import conventions
from graphkeep.languages.typed.dead_code.jvm_scanning import modifiers_of, scan_jvm_file
from graphkeep.languages.typed.dead_code.scanning import Dialect, Head, last_type_name

EXCUSED_FILE = re.compile(rb'@file:\s*Suppress\([^)]*"(?i:unused)"')
INJECTED = re.compile(r"\s*@(?:Inject|AssistedInject|Autowired)\b")


def _scan(file: Parsed) -> None:
    # A script's declarations may be for those that load it.
    if file.path.endswith(".kts") or EXCUSED_FILE.search(file.source):
        return
    for node in file.root.named_children:
        # The names before the last are types whose members the file uses. An alias or a `*` would follow them.
        if node.type == "import" and child_of_type(node, "as") is None and child_of_type(node, "*") is None:
            file.listings += parts(child_of_type(node, "qualified_identifier"))[-1:]
    scan_jvm_file(file, DIALECT)


def _head(file: Parsed, symbol: Symbol, node: Node, owner: Head | None) -> Head:
    is_type = symbol.kind in TYPE_KINDS
    parameters = child_of_type(node, "primary_constructor" if is_type else "function_value_parameters")
    # The annotations of an injected constructor say nothing of who calls the type's methods.
    is_injected = is_type and INJECTED.match(file.text(parameters)) is not None
    modifiers, annotations = modifiers_of(file, node, None if is_injected else parameters)
    if is_injected:
        annotations.append("Inject")
    is_property = node.type == "property_declaration"
    if is_property:
        accessors = [part for part in node.children if part.type in ("getter", "setter")]
        annotations += [name for accessor in accessors for name in modifiers_of(file, accessor, None)[1]]
    bases = parts(child_of_type(node, "delegation_specifiers")) if is_type else []
    word = symbol.name.removeprefix("is")
    return Head(
        modifiers,
        annotations,
        [last_type_name(file.text(base)) for base in bases],
        is_private="private" in modifiers,
        is_internal="internal" in modifiers or (owner is not None and (owner.is_internal or owner.is_private)),
        is_constant=is_property and (owner is None or "const" in modifiers),
        stands_alone=True,
        # As Java spells it.
        aliases=[verb + word[:1].upper() + word[1:] for verb in ("get", "set")] if is_property else [],
    )


DIALECT = Dialect(_head, conventions.JVM_TYPES, conventions.JVM_STARTS, conventions.JVM_MEMBERS)
SCANNER = _scan
