"""Objective-C's classes, protocols and messages.

A class is its `@interface`; its implementation, extensions and categories are parts of it. A method is named by its
selector's first word, and the other words are the labels of its arguments.
"""

import re
from itertools import pairwise

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder, Frame
from graphkeep.languages.c.types import declarator_of, declared_type, protocol, visit_type
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN, UNLABELLED, Definition
from graphkeep.languages.native import (
    OBJC_NAMESPACE,
    PROTOCOLS,
    define,
    members_of,
    new_part,
    own_type,
    publish_on_library_type,
    standard,
)
from graphkeep.languages.scopes import CLASS, FUNCTION
from graphkeep.languages.syntax import Handlers, child_of_type, first_part, parts
from graphkeep.languages.typed.fields import define_field

HANDLERS = Handlers()
HANDLERS.constant(UNKNOWN, "class_declaration", "protocol_forward_declaration", "module_import")

MAKERS = frozenset({"alloc", "allocWithZone", "new"})
MEMBER_HEAD = re.compile(r"^(?:@property|[-+] ?\()[^\n:{]*", re.MULTILINE)
SETTER = re.compile(r"set([A-Z])(\w*)")
RETURNS_RECEIVER = re.compile(r"init(?![a-z])|(?:copy|mutableCopy|retain|autorelease|self|class|appearance)$")


def _head(node: Node) -> list[Node]:
    return [part for part in parts(node) if part.type == "identifier"]


def _protocols(node: Node) -> list[Node]:
    """The grammar reads them as type arguments, which are pointers or stand before the superclass."""
    superclass = node.child_by_field_name("superclass")
    lists = [p for p in parts(node) if p.type in ("parameterized_arguments", "protocol_reference_list")]
    listed = [n for found in lists if not superclass or found.start_byte > superclass.start_byte for n in parts(found)]
    return [name for name in listed if name.named_child_count < 2]


def _visit_members(b: Builder, node: Node, owner: Definition, frame: Frame, receiver: int) -> None:
    frame.owner, frame.receiver = owner, receiver
    with b.within(frame, CLASS):
        for part in parts(node):
            if part.type not in ("identifier", "parameterized_arguments", "protocol_reference_list"):
                b.visit(part)


@HANDLERS.on("class_interface", "protocol_declaration")
def _interface(b: Builder, node: Node) -> int:
    is_protocol, superclass = node.type == "protocol_declaration", node.child_by_field_name("superclass")
    if not _head(node) or child_of_type(node, "("):
        return _part(b, node)
    name = b.text(_head(node)[0])
    if name.isupper() and child_of_type(node, "generic_arguments"):
        # A macro that stands for the whole head.
        return UNKNOWN
    body = next((child for child in node.children if child.start_point[0] > _head(node)[0].start_point[0]), None)
    definition = define(b, name, SymbolKind.INTERFACE if is_protocol else SymbolKind.CLASS, node, body)
    definition.is_private = not b.facts.is_header
    places.open_type(b, definition)
    places.publish(b, name, definition, PROTOCOLS if is_protocol else OBJC_NAMESPACE)
    frame = b.frame_of(definition, local=False)
    with b.within(frame):
        if superclass is not None:
            definition.bases.append(b.add(f.InstanceOf(places.use(b, superclass, f.EXTENDS, f.TYPES))))
        definition.bases += [protocol(b, p, f.EXTENDS if is_protocol else f.IMPLEMENTS) for p in _protocols(node)]
    _visit_members(b, node, definition, frame, b.add(f.Receiver(definition.key)))
    return UNKNOWN


@HANDLERS.on("class_implementation")
def _part(b: Builder, node: Node) -> int:
    if not _head(node):
        return b.visit_children(node)
    name = b.text(_head(node)[0])
    whole = places.look_up(b, name, f.TYPES)
    part = new_part(b, name, whole)
    part.bases = [protocol(b, named, f.REFERENCES) for named in _protocols(node)]
    _visit_members(b, node, part, Frame(prefix=name), own_type(b, b.add(f.InstanceOf(whole))))
    if node.child_by_field_name("category") is not None:
        receiver = b.add(f.InstanceOf(whole))
        for word, member in members_of(b, part):
            is_of_class = _class_mark(word) in part.members
            publish_on_library_type(b, word, member, receiver, OBJC_NAMESPACE, name if is_of_class else "")
    return UNKNOWN


def _class_mark(name: str) -> str:
    return f"<class {name}>"


@HANDLERS.on("implementation_definition", "qualified_protocol_interface_declaration")
def _member(b: Builder, node: Node) -> int:
    for part in parts(node):
        is_member = part.type.startswith(("method_", "property_"))
        with b.within(b.frame if is_member else Frame()):
            b.visit(part)
    return UNKNOWN


@HANDLERS.on("method_declaration", "method_definition")
def _method(b: Builder, node: Node) -> int:
    owner, body, words = b.frame.owner, child_of_type(node, "compound_statement"), _head(node)
    if owner is None or not words or (body is None and owner.kind != SymbolKind.INTERFACE):
        return b.visit(body)
    name = b.text(words[0])
    definition = define(b, name, SymbolKind.METHOD, node, body)
    declared = [(before, part) for before, part in pairwise(parts(node)) if part.type == "method_parameter"]
    labels = [b.text(before) if before.type == "identifier" else UNLABELLED for before, _ in declared[1:]]
    definition.selector = (UNLABELLED, *labels) if declared else ()
    b.add_member(owner, name, b.defined(definition))
    owner.members[f.virtual_mark(name)] = PRIMITIVE
    if child_of_type(node, "+"):
        owner.members[_class_mark(name)] = PRIMITIVE
    with b.within(b.frame_of(definition, local=True), FUNCTION):
        returns = b.visit(child_of_type(node, "method_type"))
        b.bind("self", b.frame.receiver, variable=True)
        b.bind("super", b.add(f.Super(owner.key)), variable=True)
        for _, part in declared:
            typed = b.visit(child_of_type(part, "method_type"))
            b.bind(b.text(child_of_type(part, "identifier")), typed, variable=True)
        b.visit(body)
    definition.signatures.append(b.add(f.Signature((UNKNOWN,) * len(declared), returns)))
    return UNKNOWN


def instance_variable(b: Builder, name: Node) -> int | None:
    """What a bare name is if no local variable has it: an instance variable, unless a global one."""
    word = b.text(name)
    if b.frame.receiver == UNKNOWN or b.scope.bound_so_far(word, True):
        return None
    use_variable(b, b.frame.receiver, name)
    return b.member(b.frame.receiver, _variable_mark(word))


def use_variable(b: Builder, owner: int, name: Node) -> None:
    if owner != UNKNOWN and (word := b.text(name)):
        b.site(f.REFERENCES, places.look_up(b, _variable_mark(word), f.VALUES, owner=owner), name)


def _variable_mark(name: str) -> str:
    return name if name[0] == "_" else f"<variable {name}>"


def _fields(b: Builder, node: Node) -> list[tuple[Node, int]]:
    pieces = [part for part in parts(child_of_type(node, "struct_declaration")) if part.type != "type_qualifier"]
    base = visit_type(b, next(iter(pieces), None))
    declarators = [declarator_of(part) for part in pieces if part.type == "struct_declarator"]
    return [(found.name, declared_type(b, base, found.layers)) for found in declarators if found.name is not None]


class _Accessors(list[set[str]]):
    """Once they are needed, the words in the heads of the file's properties and methods."""


def _has_accessor(b: Builder, name: str) -> bool:
    known = b.state(_Accessors)
    if not known:
        known.append({word for head in MEMBER_HEAD.findall(b.source.decode()) for word in re.findall(r"\w+", head)})
    return name in known[0]


@HANDLERS.on("instance_variable")
def _instance_variable(b: Builder, node: Node) -> int:
    for at, value in _fields(b, node):
        if b.frame.owner is not None and (name := b.text(at)):
            field = define_field(b, name, node, value, has_namesake=_has_accessor(b, name))
            b.add_member(b.frame.owner, _variable_mark(name), b.defined(field), declared=True)
    return UNKNOWN


@HANDLERS.on("property_declaration")
def _property(b: Builder, node: Node) -> int:
    owner = b.frame.owner
    for at, value in _fields(b, node):
        if owner is not None and (name := b.text(at)):
            definition = define(b, name, SymbolKind.PROPERTY, node, None)
            definition.value, definition.is_private = value, owner.extends != NOTHING and not b.facts.is_header
            attributes = b.text(child_of_type(node, "property_attributes_declaration"))
            for spelled in dict.fromkeys([name, *re.findall(r"getter\s*=\s*(\w+)", attributes)]):
                b.add_member(owner, spelled, b.defined(definition))
            owner.members.setdefault("_" + name, b.defined(definition))
            if re.search(r"\bclass\b", attributes):
                owner.members[_class_mark(name)] = PRIMITIVE
    return UNKNOWN


@HANDLERS.on("property_implementation")
def _synthesized(b: Builder, node: Node) -> int:
    for name, variable in re.findall(r"(\w+)(?:\s*=\s*(\w+))?\s*[,;]", b.text(node)):
        if b.frame.owner is not None and variable != "_" + name:
            b.add_member(b.frame.owner, _variable_mark(variable or name), b.member(b.frame.receiver, "_" + name))
    return UNKNOWN


def _receiver(b: Builder, node: Node | None, action: int = f.REFERENCES) -> int:
    if node is None or node.type != "identifier" or not b.text(node)[:1].isupper():
        return b.visit(node)
    if b.scope.bound_so_far(b.text(node), True):
        return b.visit(node)
    named = places.use(b, node, action, f.TYPES)
    return named if action == f.CALLS else b.fallback(named, places.look_up(b, b.text(node), f.VALUES))


def _send(b: Builder, owner: int, name: str, labels: tuple[str, ...]) -> tuple[int, int]:
    """The method and its result. A library's method may return any object, the project's too."""
    arguments = (UNKNOWN,) * len(labels)
    method = places.look_up(b, name, f.FUNCTIONS, owner=owner, arguments=arguments, labels=labels)
    return method, UNKNOWN if method == UNKNOWN else b.add(f.Call(method, arguments, (b.add(f.TypeParameter("id")),)))


@HANDLERS.on("message_expression")
def _message(b: Builder, node: Node) -> int:
    receiver, words = node.child_by_field_name("receiver"), node.children_by_field_name("method")
    if not words:
        return b.visit_children(node)
    name = b.text(words[0])
    owner = _receiver(b, receiver, f.CALLS if name in MAKERS else f.REFERENCES)
    for part in parts(node):
        if part != receiver and part not in words:
            b.visit(part)
    labels = _labels_of(b, node, words)
    method, result = _send(b, owner, name, labels)
    is_super = b.text(receiver) == "super"
    if name not in MAKERS or is_super:
        b.site(f.CALLS, method, words[0], "." + name)
    if len(labels) == 1 and (setter := SETTER.fullmatch(name)):
        word = setter[1].lower() + setter[2]
        b.site(f.WRITES, places.look_up(b, word, f.VALUES, owner=owner), words[0], "." + word)
    if name in MAKERS or RETURNS_RECEIVER.match(name):
        return b.frame.receiver if is_super else _as_instance(b, receiver, owner)
    if labels or owner == UNKNOWN:
        return result
    # A message without arguments may read a property.
    return b.fallback(result, places.use(b, words[0], f.REFERENCES, f.VALUES, owner=owner))


def _labels_of(b: Builder, message: Node, words: list[Node]) -> tuple[str, ...]:
    colons = [before for before, child in pairwise(message.children) if child.type == ":"]
    return (UNLABELLED, *[b.text(w) if w in words else UNLABELLED for w in colons[1:]]) if colons else ()


def _as_instance(b: Builder, receiver: Node | None, value: int) -> int:
    is_type = receiver is not None and receiver.type == "identifier" and b.text(receiver)[0].isupper()
    return b.add(f.InstanceOf(value)) if is_type else value


def read_property(b: Builder, access: Node, name: Node) -> int:
    """`a.b` is a field, a property, or a method without arguments."""
    owner = _receiver(b, access.child_by_field_name("argument"))
    if b.text(name) == "class":
        return owner
    if owner == UNKNOWN:
        return places.use(b, name, f.REFERENCES, f.VALUES, owner=owner)
    if b.text(name) in MAKERS:
        return b.add(f.InstanceOf(owner))
    method, result = _send(b, owner, b.text(name), ())
    b.site(f.REFERENCES, method, name)
    return b.fallback(places.use(b, name, f.REFERENCES, f.VALUES, owner=owner), result)


def write_property(b: Builder, access: Node, name: Node) -> int:
    owner, word = _receiver(b, access.child_by_field_name("argument")), b.text(name)
    if owner != UNKNOWN:
        b.site(f.REFERENCES, _send(b, owner, f"set{word[:1].upper()}{word[1:]}", (UNLABELLED,))[0], name)
    return places.use(b, name, f.WRITES, f.VALUES, owner=owner)


@HANDLERS.on("selector_expression")
def _selector(b: Builder, node: Node) -> int:
    """Most selectors are for the object that names them, as an action's is."""
    name, *words = b.text(node).partition("(")[2].rstrip(") ").replace(" ", "").split(":")
    labels = (UNLABELLED, *words[:-1]) if words else ()
    b.site(f.REFERENCES, _send(b, b.frame.receiver, name, labels)[0], node)
    return UNKNOWN


@HANDLERS.on("array_literal")
def _array(b: Builder, node: Node) -> int:
    b.visit_children(node)
    return standard(b, "NSArray")


@HANDLERS.on("protocol_expression")
def _protocol_object(b: Builder, node: Node) -> int:
    if (name := first_part(node)) is not None:
        protocol(b, name, f.REFERENCES)
    return UNKNOWN
