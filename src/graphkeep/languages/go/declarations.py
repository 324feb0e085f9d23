"""What a Go file declares, and the package that it belongs to."""

import posixpath

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.go.constraints import variant_of
from graphkeep.languages.go.expressions import function_body
from graphkeep.languages.go.modules import is_standard, namespace_of
from graphkeep.languages.go.statements import values_for
from graphkeep.languages.go.types import StandardPackages, add_members, bind_type_parameters, name_inner_struct
from graphkeep.languages.scopes import BLOCK, FUNCTION
from graphkeep.languages.syntax import Handlers, comment_above, first_part, parts

HANDLERS = Handlers()

TYPE_KINDS = {"struct_type": SymbolKind.STRUCT, "interface_type": SymbolKind.INTERFACE}


@HANDLERS.on("package_clause")
def _package(b: Builder, node: Node) -> int:
    b.facts.package = b.text(first_part(node))
    b.facts.variant = variant_of(b.path, b.source[: node.start_byte].decode())
    return UNKNOWN


@HANDLERS.on("import_spec")
def _import(b: Builder, node: Node) -> int:
    path, alias = b.text(node.child_by_field_name("path"))[1:-1], b.text(node.child_by_field_name("name"))
    module = b.add(f.Imported(path))
    b.site(f.IMPORTS, module, node)
    if is_standard(path):
        b.state(StandardPackages).add(alias or path.removesuffix("/v2").rpartition("/")[2])
    match alias:
        case "":
            b.facts.self_named.append(module)
        case ".":
            b.facts.opened.append(module)
        case name:
            b.bind(name, module, variable=False)
    return UNKNOWN


def _define(b: Builder, name: str, kind: SymbolKind, node: Node, body: Node | None) -> Definition:
    statement = node.parent if node.parent is not None and node.parent.start_point[0] == node.start_point[0] else node
    first, doc = comment_above(b, statement if node.type.endswith(("spec", "alias")) else node)
    return b.define(name, kind, node, body=body, first=first, doc=doc)


def _publish(b: Builder, name: str, definition: Definition) -> None:
    if name not in ("_", "init"):
        b.bind(name, b.defined(definition), variable=False)
        if b.scope is b.module:
            b.facts.exports[name] = b.lookup(name)


@HANDLERS.on("function_declaration")
def _function(b: Builder, node: Node) -> int:
    name = b.text(node.child_by_field_name("name"))
    definition = _define(b, name, SymbolKind.FUNCTION, node, node.child_by_field_name("body"))
    _publish(b, name, definition)
    with b.within(b.frame_of(definition, local=True), FUNCTION):
        definition.type_parameters = bind_type_parameters(b, node)
        definition.signatures.append(function_body(b, node, []))
    return UNKNOWN


@HANDLERS.on("method_declaration")
def _method(b: Builder, node: Node) -> int:
    receiver = first_part(node.child_by_field_name("receiver"))
    typed = receiver.child_by_field_name("type") if receiver is not None else None
    while typed is not None and typed.type in ("pointer_type", "parenthesized_type"):
        typed = first_part(typed)
    if receiver is None or typed is None:
        return b.visit_children(node)
    owner = b.text(typed.child_by_field_name("type") or typed)
    name = f"{owner}.{b.text(node.child_by_field_name('name'))}"
    definition = _define(b, name, SymbolKind.METHOD, node, node.child_by_field_name("body"))
    b.facts.exports[name] = b.defined(definition)
    with b.within(b.frame_of(definition, local=True), FUNCTION):
        definition.type_parameters = tuple(map(b.text, parts(typed.child_by_field_name("type_arguments"))))
        for parameter in definition.type_parameters:
            b.bind(parameter, b.add(f.TypeParameter(parameter)), variable=True)
        instance = b.add(f.InstanceOf(b.lookup(owner), tuple(map(b.lookup, definition.type_parameters))))
        definition.signatures.append(function_body(b, node, [(b.text(receiver.child_by_field_name("name")), instance)]))
    return UNKNOWN


@HANDLERS.on("type_spec", "type_alias")
def _type(b: Builder, node: Node) -> int:
    name, typed = b.text(node.child_by_field_name("name")), node.child_by_field_name("type")
    if typed is None:
        return UNKNOWN
    kind = TYPE_KINDS.get(typed.type, SymbolKind.TYPE)
    definition = _define(b, name, kind, node, typed.child(1) if kind != SymbolKind.TYPE else None)
    _publish(b, name, definition)
    with b.within(b.frame_of(definition, local=False), BLOCK):
        definition.type_parameters = bind_type_parameters(b, node)
        if kind != SymbolKind.TYPE:
            add_members(b, definition, typed)
        elif node.type == "type_alias":
            definition.is_alias, definition.value = True, b.visit(typed)
        elif typed.type == "function_type":
            definition.members[f.CALL] = b.visit(typed)
        else:
            name_inner_struct(b, typed, f.qualified_name(definition.key))
            definition.bases.append(b.visit(typed))
    if kind == SymbolKind.INTERFACE and (definition.members or definition.bases):
        b.facts.groups.append(f.interface_group(min(definition.members, default="")))
    return UNKNOWN


@HANDLERS.on("const_declaration")
def _constants(b: Builder, node: Node) -> int:
    """A constant with no value has the type of the one before it."""
    repeated = UNKNOWN
    for spec in parts(node):
        repeated = _variables(b, spec, repeated)
    return UNKNOWN


@HANDLERS.on("var_spec")
def _variables(b: Builder, node: Node, repeated: int = UNKNOWN) -> int:
    names = [b.text(name) for name in node.children_by_field_name("name") if name.is_named]
    typed, right = node.child_by_field_name("type"), node.child_by_field_name("value")
    symbols = [name for name in names if name != "_" and b.scope is b.module]
    if symbols:
        literal = first_part(right)
        name_inner_struct(b, typed or (literal and literal.child_by_field_name("type")), symbols[0])
    with b.within(b.under(symbols[0], holds=True) if symbols else b.frame):
        declared = b.visit(typed) if typed is not None else repeated
        values = values_for(b, len(names), right)
    if typed is not None or right is None:
        values = [declared] * len(names)
    for name, value in zip(names, values, strict=True):
        if name in symbols:
            definition = _define(
                b, name, SymbolKind.VARIABLE, node, right if node.end_point[0] > node.start_point[0] else None
            )
            definition.value = value
            _publish(b, name, definition)
        else:
            b.bind(name, value, variable=True)
    return values[0] if values else UNKNOWN


def finish(b: Builder) -> None:
    b.finish()
    folder = posixpath.dirname(b.path)
    if b.facts.variant == "ignore":
        b.facts.namespace = namespace_of(b.path)
    else:
        is_outside_test = b.path.endswith("_test.go") and b.facts.package.endswith("_test")
        b.facts.namespace = namespace_of(folder) + (" test" if is_outside_test else "")
