"""What a Swift file declares. An extension is a part of its type, and has no symbol."""

import re
from functools import partial

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder, Frame
from graphkeep.languages.facts import NOTHING, OPTIONAL_MARK, UNKNOWN, UNLABELLED, VARIADIC_MARK, Definition
from graphkeep.languages.native import (
    SWIFT_NAMESPACE,
    all_of,
    define,
    members_of,
    new_part,
    own_type,
    publish_on_library_type,
    standard,
)
from graphkeep.languages.scopes import BLOCK, CLASS, FUNCTION
from graphkeep.languages.swift.expressions import visit_as
from graphkeep.languages.swift.statements import bind_pattern, body_value
from graphkeep.languages.swift.types import (
    INITIALISERS,
    bind_type_parameters,
    named,
    named_type,
    type_in,
    types_in,
)
from graphkeep.languages.syntax import Handlers, child_of_type, nodes_around, parts
from graphkeep.languages.typed.fields import define_field, stands_for

HANDLERS = Handlers()

KINDS = {
    "class": SymbolKind.CLASS,
    "actor": SymbolKind.CLASS,
    "struct": SymbolKind.STRUCT,
    "enum": SymbolKind.ENUM,
    "protocol": SymbolKind.INTERFACE,
}
FIXED_NAMES = {"init_declaration": "init", "deinit_declaration": "deinit", "subscript_declaration": "subscript"}
SEQUENCES = frozenset({"Array", "Set", "Sequence", "Collection"})
RESERVED_NAMES = {"init": f.CONSTRUCT, "subscript": f.ITEM, "callAsFunction": f.CALL}
MODULE_FOLDER = re.compile(r"(?:^|/)Sources/([^/]+)/")
INJECTED = re.compile(r"@(?:Environment|Dependency|Injected)\((\w+)\.self\)")
NAMED_MEMBERS = ("function_declaration", "property_declaration")
ACCESSOR_VALUES = ("newValue", "oldValue")


def modifiers_of(b: Builder, node: Node | None) -> list[str]:
    return [b.text(part) for part in parts(node and child_of_type(node, "modifiers"))]


def _is_private(b: Builder, node: Node) -> bool:
    around = node.parent and node.parent.parent
    words = modifiers_of(b, node) + (modifiers_of(b, around) if around and _is_extension(b, around) else [])
    return "private" in words or "fileprivate" in words


def _is_extension(b: Builder, node: Node) -> bool:
    return b.text(node.child_by_field_name("declaration_kind")) == "extension"


def _is_local(b: Builder) -> bool:
    return b.scope.kind != CLASS and b.scope is not b.module


def _declare(b: Builder, name: str, definition: Definition, node: Node) -> None:
    definition.is_private = _is_private(b, node)
    if _is_local(b):
        b.bind(name, b.defined(definition), variable=False)
    elif b.frame.owner is not None:
        b.add_member(b.frame.owner, name, b.defined(definition))
    else:
        places.publish(b, name, definition)
        if module := MODULE_FOLDER.search(b.path):
            places.publish(b, name, definition, f"{SWIFT_NAMESPACE}.{module[1]}")


@HANDLERS.on("import_declaration")
def _import(b: Builder, node: Node) -> int:
    if module := b.text(child_of_type(node, "identifier")).partition(".")[0]:
        b.site(f.IMPORTS, b.add(f.Imported(module)), node)
    return UNKNOWN


def _bases(b: Builder, node: Node, action: int) -> list[int]:
    listed = [typed for part in parts(node) if part.type == "inheritance_specifier" for typed in types_in(part)]
    bases = [base for typed in listed for base in (types_in(typed) if "composition" in typed.type else [typed])]
    return [named_type(b, base, action) for base in bases if base.type == "user_type" and b.text(base) != "AnyObject"]


@HANDLERS.on("class_declaration", "protocol_declaration")
def _type(b: Builder, node: Node) -> int:
    spelled, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    if spelled is None or body is None:
        return UNKNOWN
    if _is_extension(b, node):
        return _extension(b, node, spelled, body)
    name, kind = (
        b.text(spelled).strip("`"),
        KINDS.get(b.text(node.child_by_field_name("declaration_kind")), SymbolKind.CLASS),
    )
    definition = define(b, name, kind, node, body)
    places.open_type(b, definition)
    _declare(b, name, definition, node)
    with b.within(b.frame_of(definition, local=False), CLASS) as frame:
        b.visit(child_of_type(node, "modifiers"))
        definition.type_parameters = bind_type_parameters(b, node)
        for parameter in definition.type_parameters:
            _stand_for(b, definition, parameter, b.lookup(parameter))
        definition.bases = _bases(b, node, f.EXTENDS if kind == SymbolKind.INTERFACE else f.INHERITS)
        frame.owner, frame.receiver = definition, b.add(f.Receiver(definition.key))
        with places.level(b, frame.receiver):
            b.visit_children(body)
        if kind == SymbolKind.STRUCT and "init" not in definition.members:
            _memberwise_initialiser(b, definition)
    return UNKNOWN


def _stand_for(b: Builder, owner: Definition, name: str, value: int) -> None:
    """Make a type parameter or an associated type a member, since extensions name it without declaring it."""
    alias = b.anonymous(SymbolKind.TYPE)
    alias.is_alias, alias.value = True, value
    b.add_member(owner, name, b.defined(alias))


def _memberwise_initialiser(b: Builder, owner: Definition) -> None:
    """It has no symbol, but it types the arguments."""
    fields = [(name, member) for name, member in members_of(b, owner) if member.kind == SymbolKind.PROPERTY]
    made = b.anonymous(SymbolKind.CONSTRUCTOR)
    made.selector, made.optional = tuple([name + OPTIONAL_MARK for name, _ in fields]), len(fields)
    made.signatures.append(b.add(f.Signature(tuple([field.value for _, field in fields]), NOTHING)))
    stands_for(made, [(name, b.defined(field)) for name, field in fields])
    owner.members["init"] = owner.members[f.CONSTRUCT] = b.defined(made)


def _extension(b: Builder, node: Node, spelled: Node, body: Node) -> int:
    words = [b.text(part) for part in parts(spelled) if part.type == "type_identifier"] or ["Array"]
    whole = named(b, spelled, None)[0] if spelled.type == "user_type" else b.visit(spelled)
    instance, part = b.add(f.InstanceOf(whole)), new_part(b, words[-1], whole)
    outer = [b.add(f.InstanceOf(places.look_up(b, word, f.TYPES))) for word in words[:-1][:1]]
    with b.within(Frame(prefix=".".join(words), owner=part), CLASS) as frame, places.level(b, *outer):
        part.bases = _bases(b, node, f.REFERENCES)
        bind_type_parameters(b, node)
        limits = {name: b.nodes[node] for name, node in b.names_of(b.scope).items()}
        bounds = {name: node.bound for name, node in limits.items() if isinstance(node, f.TypeParameter)}
        if words[0] in SEQUENCES:
            element = b.add(f.TypeParameter("Element", bounds.get("Element", UNKNOWN)))
            b.bind("Element", element, variable=True)
            instance = b.add(f.InstanceOf(whole, (element,)))
        frame.receiver = own_type(b, all_of(b, [instance, *filter(None, [bounds.get("Self")])]))
        with places.level(b, frame.receiver):
            b.visit_children(body)
    for name, member in members_of(b, part):
        if member.kind == SymbolKind.CONSTRUCTOR:
            places.publish(b, words[-1], member, INITIALISERS)
        publish_on_library_type(b, name, member, instance, SWIFT_NAMESPACE, ".".join(words) if member.is_static else "")
    return UNKNOWN


@HANDLERS.on("typealias_declaration")
def _alias(b: Builder, node: Node) -> int:
    name = b.text(child_of_type(node, "type_identifier"))
    definition = define(b, name, SymbolKind.TYPE, node, None)
    _declare(b, name, definition, node)
    with b.within(b.frame_of(definition, local=False), BLOCK):
        definition.type_parameters = bind_type_parameters(b, node)
        definition.is_alias, definition.value = True, type_in(b, node)
    return UNKNOWN


@HANDLERS.on("associatedtype_declaration")
def _associated_type(b: Builder, node: Node) -> int:
    if b.frame.owner is not None:
        name = b.text(child_of_type(node, "type_identifier"))
        _stand_for(b, b.frame.owner, name, b.add(f.TypeParameter(name, type_in(b, node))))
    return UNKNOWN


@HANDLERS.on("enum_entry")
def _cases(b: Builder, node: Node) -> int:
    """A case with values holds a function that makes the enum."""
    owner = b.frame.owner
    if owner is None:
        return UNKNOWN
    for at in node.children_by_field_name("name"):
        name, value, held = b.text(at).strip("`"), b.add(f.InstanceOf(b.defined(owner))), at.next_named_sibling
        has_values = held is not None and held.type == "enum_type_parameters"
        if has_values:
            value = b.add(f.Signature(tuple(map(b.visit, types_in(held))), value))
        case = define_field(b, name, node, value, has_namesake=_has_namesake(b, node, name))
        case.is_static = not has_values
        if has_values:
            # Where it is not called, a property of its name is meant.
            b.at_end.append(partial(b.add_member, owner, name, b.defined(case)))
        else:
            b.add_member(owner, name, b.defined(case))
    return UNKNOWN


class _OtherMembers(dict[int, dict[str, set[str]]]):
    """By the id of a list of declarations, the names of the members of each type or extension there."""


def _has_namesake(b: Builder, case: Node, name: str) -> bool:
    """Whether the enum has a function or a property of this name, in its body or in an extension in the file."""
    spellings = (b.frame.prefix, b.frame.prefix.rpartition(".")[2])
    return any(name in _members_in(b, above).get(one, ()) for above in nodes_around(case) for one in spellings)


def _members_in(b: Builder, around: Node) -> dict[str, set[str]]:
    known = b.state(_OtherMembers)
    if around.id not in known:
        by_type = known[around.id] = {}
        for part in [part for part in parts(around) if part.type == "class_declaration"]:
            members = [member for member in parts(part.child_by_field_name("body")) if member.type in NAMED_MEMBERS]
            names = by_type.setdefault(b.text(part.child_by_field_name("name")), set())
            names.update(b.text(member.child_by_field_name("name")).strip("`") for member in members)
    return known[around.id]


@HANDLERS.on("function_declaration", "protocol_function_declaration", *FIXED_NAMES)
def _function(b: Builder, node: Node) -> int:
    name = FIXED_NAMES.get(node.type) or b.text(node.child_by_field_name("name")).strip("`")
    body, owner = node.child_by_field_name("body") or child_of_type(node, "computed_property"), b.frame.owner
    if owner is None or _is_local(b):
        kind = SymbolKind.FUNCTION
    else:
        kind = SymbolKind.CONSTRUCTOR if name == "init" else SymbolKind.METHOD
    definition = define(b, name, kind, node, body)
    _declare(b, name, definition, node)
    definition.is_static = _is_static(b, node)
    with b.within(b.frame_of(definition, local=True), FUNCTION) as frame:
        b.visit(child_of_type(node, "modifiers"))
        definition.type_parameters = bind_type_parameters(b, node)
        takes = _parameters(b, node, definition)
        returns = frame.expected_return = type_in(b, node)
        _body(b, body)
        if kind == SymbolKind.CONSTRUCTOR:
            returns = frame.receiver
    definition.signatures.append(b.add(f.Signature(takes, returns, _is_variadic(definition))))
    if owner is not None and kind != SymbolKind.FUNCTION and name in RESERVED_NAMES:
        b.add_member(owner, RESERVED_NAMES[name], returns if name == "subscript" else b.defined(definition))
    return UNKNOWN


def _is_static(b: Builder, node: Node) -> bool:
    """Of an extension's members, which may be a library type's. Elsewhere even static ones fulfil requirements."""
    is_added = b.frame.owner is not None and b.frame.owner.extends != NOTHING
    return is_added and not {"static", "class"}.isdisjoint(modifiers_of(b, node))


def _is_variadic(function: Definition) -> bool:
    return bool(function.selector and function.selector[-1].endswith(VARIADIC_MARK))


def _parameters(b: Builder, node: Node, function: Definition) -> tuple[int, ...]:
    declared = [_parameter(b, part) for part in parts(node) if part.type == "parameter"]
    function.selector = tuple([label for label, _ in declared])
    function.optional = sum(label.endswith(OPTIONAL_MARK) for label in function.selector)
    return tuple([value for _, value in declared])


def _parameter(b: Builder, node: Node) -> tuple[str, int]:
    """Bind it. Gives its label with any mark, and the type of the argument."""
    words = [b.text(word).strip("`") for word in parts(node) if word.type == "simple_identifier"]
    value, after, mark = type_in(b, node), node.next_sibling, ""
    if after is not None and after.type == "=":
        visit_as(b, after.next_named_sibling, value)
        mark = OPTIONAL_MARK
    is_variadic = child_of_type(node, "...") is not None
    b.bind(words[-1] if words else "", standard(b, "Array", value) if is_variadic else value, variable=True)
    label = (words[0] if words else UNLABELLED) + (VARIADIC_MARK if is_variadic else mark)
    takes = b.nodes[value]
    return label, takes.returns if isinstance(takes, f.Signature) and "@autoclosure" in b.text(node) else value


def _body(b: Builder, body: Node | None) -> None:
    """Of a function, or the accessors of a property or subscript."""
    for part in parts(body):
        if part.type == "statements":
            body_value(b, part)
        elif part.type == "ERROR":
            b.visit(part)
        else:
            with b.within(b.frame, BLOCK):
                for name in (*ACCESSOR_VALUES, b.text(child_of_type(part, "simple_identifier"))):
                    b.bind(name, b.frame.expected_return, variable=True)
                body_value(b, child_of_type(part, "statements"))


@HANDLERS.on("property_declaration", "protocol_property_declaration")
def _variables(b: Builder, node: Node) -> int:
    """`let a = 1, b: B` is one flat list, in which each pattern starts a declaration."""
    declarations: list[list[Node]] = []
    for part in parts(node):
        if part.type == "pattern":
            declarations.append([part])
        elif declarations:
            declarations[-1].append(part)
    for pattern, *rest in declarations:
        _variable(b, node, pattern, rest)
    return UNKNOWN


def _variable(b: Builder, node: Node, pattern: Node, rest: list[Node]) -> None:
    typed = next((part for part in rest if part.type == "type_annotation"), None)
    bodies = [part for part in rest if part.type in ("computed_property", "willset_didset_block")]
    value = next((p for p in rest if p != typed and p not in bodies and "requirements" not in p.type), None)
    name = child_of_type(pattern, "simple_identifier")
    if name is not None and not _is_local(b):
        _property(b, node, b.text(name).strip("`"), typed, value, bodies)
        return
    declared = b.visit(typed)
    given = visit_as(b, value, declared)
    bind_pattern(b, pattern.children, given if typed is None else declared, binds=True)
    for body in bodies:
        _body(b, body)


def _property(b: Builder, node: Node, name: str, typed: Node | None, value: Node | None, bodies: list[Node]) -> None:
    is_long = node.end_point[0] > node.start_point[0]
    end = next(iter(bodies), value if is_long else None)
    definition = define(b, name, SymbolKind.VARIABLE if b.frame.owner is None else SymbolKind.PROPERTY, node, end)
    _declare(b, name, definition, node)
    definition.is_static = _is_static(b, node)
    frame = b.frame_of(definition, local=True)
    is_top_code = b.frame.owner is None and not bodies
    with b.within(b.under(name, holds=True) if is_top_code else frame, FUNCTION):
        b.visit(child_of_type(node, "modifiers"))
        declared = b.visit(typed)
        given = visit_as(b, value, declared) if value is not None else _wrapped_type(b, node)
        definition.value = frame.expected_return = given if typed is None else declared
        for body in bodies:
            _body(b, body)


def _wrapped_type(b: Builder, node: Node) -> int:
    """`@Environment(Store.self) var store` is a store."""
    named = next(filter(None, map(INJECTED.fullmatch, modifiers_of(b, node))), None)
    return b.add(f.InstanceOf(places.look_up(b, named[1], f.TYPES))) if named else UNKNOWN
