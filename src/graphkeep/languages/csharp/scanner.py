"""What a C# file declares that can be dead code."""

import re

from tree_sitter import Node

from graphkeep.core.kinds import TYPE_KINDS
from graphkeep.core.model import Symbol
from graphkeep.languages.csharp.declarations import VISIBLE
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.syntax import child_of_type, parts
from graphkeep.languages.typed.dead_code import conventions
from graphkeep.languages.typed.dead_code.scanning import Dialect, Head, last_type_name, scan_declarations

ATTRIBUTE = "Attribute"
# The compiler and the editor look for the types in these namespaces, which stand in for those of a newer platform.
POLYFILL = re.compile(rb"namespace (?:System|JetBrains)\b")
# XAML sets an attached property through these, by the rest of their name.
ATTACHED = re.compile(r"[GS]et(\w+)")
# Among the bases of a class whose public methods a framework calls because of its name.
BY_NAME = "<by name>"


def _scan(file: Parsed) -> None:
    if not POLYFILL.search(file.source):
        scan_declarations(file, DIALECT)


def _head(file: Parsed, symbol: Symbol, node: Node, owner: Head | None) -> Head:
    modifiers = {file.text(child) for child in node.children if child.type == "modifier"}
    parameters = parts(child_of_type(node, "parameter_list"))
    if node.type == "interface_declaration":
        modifiers.add("interface")
    if owner is not None and "interface" in owner.modifiers and not modifiers & {"private", "internal"}:
        modifiers.add("public")
    if child_of_type(node, "explicit_interface_specifier") is not None:
        modifiers.add("override")
    if node.type.endswith(("operator_declaration", "destructor_declaration")):
        modifiers.add("operator")
    is_hidden = owner is not None and (owner.is_internal or owner.is_private)
    return Head(
        modifiers,
        [name for part in (node, *parameters) for name in _attributes(file, part)],
        _bases(file, symbol, node, modifiers),
        is_private="file" in modifiers or (owner is not None and not modifiers & VISIBLE),
        is_internal=is_hidden or not modifiers & {"public", "protected"},
        is_constant=node.type == "field_declaration" and ("const" in modifiers or {"static", "readonly"} <= modifiers),
        # A public member implements that of an interface without saying so, even a static one.
        stands_alone="public" not in modifiers,
        is_extension=bool(parameters) and "this" in map(file.text, parameters[0].children),
        aliases=_aliases(file, symbol, modifiers),
    )


def _attributes(file: Parsed, node: Node) -> list[str]:
    listed = [part for child in node.children if child.type == "attribute_list" for part in parts(child)]
    names = [file.field(part, "name") for part in listed if part.type == "attribute"]
    return [last_type_name(name).removesuffix(ATTRIBUTE) for name in names]


def _bases(file: Parsed, symbol: Symbol, node: Node, modifiers: set[str]) -> list[str]:
    if symbol.kind not in TYPE_KINDS or node.type == "enum_declaration":
        return []
    listed = [base for base in parts(child_of_type(node, "base_list")) if base.type != "argument_list"]
    bases = [last_type_name(file.text(base)) for base in listed]
    # The members of an extension block are called without the name of their class.
    body = node.child_by_field_name("body") or node
    has_extensions = "static" in modifiers and child_of_type(body, "extension_declaration") is not None
    return [*bases, BY_NAME] if has_extensions or conventions.DOTNET_TYPES.fullmatch(symbol.name) else bases


def _aliases(file: Parsed, symbol: Symbol, modifiers: set[str]) -> list[str]:
    if symbol.kind in TYPE_KINDS:
        # `[Audit]` and `{Translate}` leave the last word out.
        return re.findall(r"^(\w+)(?:Attribute|Extension)$", symbol.name)
    attached = ATTACHED.fullmatch(symbol.name) if "static" in modifiers else None
    return [f"{attached[1]}Property", attached[1]] if attached and b"Attached" in file.source else []


DIALECT = Dialect(
    _head, conventions.DOTNET_TYPES, conventions.DOTNET_STARTS, conventions.DOTNET_MEMBERS, has_accessors=False
)
SCANNER = _scan
