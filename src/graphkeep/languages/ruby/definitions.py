"""Classes, modules, methods and constants. Any class may be opened again, so each declaration is one part of it."""

import re
from collections.abc import Callable

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN, Definition
from graphkeep.languages.names import Family
from graphkeep.languages.passings import file_passings
from graphkeep.languages.ruby.constants import CONSTANT_PATH, stated_parameters, stated_return, use_constant
from graphkeep.languages.ruby.context import (
    CLASS_METHODS,
    CONSTANTS,
    Context,
    File,
    context,
    entering,
    main_object,
    object_of,
    self_in,
    singleton_of,
)
from graphkeep.languages.ruby.expressions import LISTS, assign, literal_name
from graphkeep.languages.ruby.fields import define_record_member, define_variables
from graphkeep.languages.ruby.views import describe_model
from graphkeep.languages.scopes import FUNCTION
from graphkeep.languages.syntax import Handlers, comment_above, first_part, parts

HANDLERS = Handlers()

CONSTRUCTOR = "initialize"

RECORD_MAKERS = ("Struct.new", "Data.define")
CLASS_MAKERS = ("Class.new", "Module.new", *RECORD_MAKERS)
# What a module may do and still be only a namespace.
HOUSEKEEPING = ("autoload", "require", "require_relative", "private_constant")
TEMPLATE = re.compile(r"^@template (.+)", re.MULTILINE)


def declare(b: Builder, name: str, kind: SymbolKind, node: Node, body: Node | None) -> tuple[Definition, str]:
    """The comment is returned too. That of a body's first statement lies outside the body."""
    outer = node
    while outer.prev_named_sibling is None and (parent := outer.parent) is not None:
        if parent.type not in ("body_statement", "argument_list"):
            break
        outer = (parent.parent or parent) if parent.type == "argument_list" else parent
    first, doc = comment_above(b, outer)
    definition = b.define(name, kind, node, body=body, first=first, doc=doc)
    b.symbols[-1] = b.symbols[-1]._replace(signature=b.symbols[-1].signature.partition(" #")[0])
    return definition, doc


def _full_name(b: Builder, written: str) -> str:
    """`class Shop::Cart` inside `module Shop` starts at that module."""
    dotted, nesting = written.removeprefix("::").replace("::", "."), context(b).nesting
    outer = [] if written.startswith("::") or not nesting else nesting[0].split(".")
    head = dotted.partition(".")[0]
    return ".".join([*(outer[: outer.index(head)] if "." in dotted and head in outer else outer), dotted])


def _maker_in(b: Builder, assignment: Node) -> str:
    """The call with which an assignment makes a class, if it does."""
    call = assignment.child_by_field_name("right") or assignment
    maker = ".".join(b.text(call.child_by_field_name(field)).lstrip(":") for field in ("receiver", "method"))
    return maker if maker in CLASS_MAKERS else ""


def _is_namespace(b: Builder, statements: list[Node]) -> bool:
    others = [
        statement
        for statement in statements
        if statement.type not in ("class", "module") and not _maker_in(b, statement)
    ]
    return len(others) < len(statements) and all(
        other.type == "assignment" or b.text(other.child_by_field_name("method")) in HOUSEKEEPING for other in others
    )


@HANDLERS.on("class", "module")
def _class(b: Builder, node: Node) -> int:
    written, body = b.text(node.child_by_field_name("name")), node.child_by_field_name("body")
    if node.type == "module" and _is_namespace(b, parts(body)):
        with entering(b, Context((_full_name(b, written), *context(b).nesting))), b.within(b.frame, FUNCTION):
            b.visit(body)
    else:
        _open_class(b, node, written, SymbolKind(node.type), first_part(node.child_by_field_name("superclass")), body)
    return UNKNOWN


def _open_class(
    b: Builder, node: Node, written: str, kind: SymbolKind, parent: Node | None, body: Node | None
) -> Definition:
    full, around = _full_name(b, written), context(b)
    namespace, _, name = full.rpartition(".")
    definition, doc = declare(b, name, kind, node, body)
    definition.type_parameters = tuple(", ".join(TEMPLATE.findall(doc)).replace(",", " ").split())
    places.publish(b, name, definition, namespace)
    definition.open_as = full
    singleton = singleton_of(b, definition)
    singleton.open_as = f"{full} singleton"
    for part in (definition, singleton):
        places.publish(b, f.PART + name, part, part.open_as)
    if name == "ClassMethods" and around.owner:
        around.owner.members[CLASS_METHODS] = object_of(b, definition)
    with b.within(b.frame_of(definition, local=False), FUNCTION):
        if parent is not None:
            open_types = tuple([b.add(f.TypeParameter(name)) for name in definition.type_parameters])
            definition.bases.append(b.add(f.InstanceOf(use_constant(b, parent, f.EXTENDS, but=full), open_types)))
            singleton.bases.append(b.member(definition.bases[0], f.COMPANION))
        selves = (self_in(b, definition, True),)
        with entering(b, Context((full, *around.nesting), definition, definition, selves, is_class_level=True)):
            b.visit(body)
    _add_record_members(b, definition, parent or node)
    if kind == SymbolKind.CLASS and "/app/models/" in f"/{b.path}":
        describe_model(b, definition)
    inherited = [b.member(base, CONSTANTS) for base in definition.bases]
    definition.members[CONSTANTS] = b.either([places.namespace(b, full), *inherited])
    return definition


def _add_record_members(b: Builder, owner: Definition, node: Node) -> None:
    """`node` is the assignment that makes the class, or its superclass."""
    call = node.child_by_field_name("right") or node
    for at in parts(call.child_by_field_name("arguments")) if _maker_in(b, node) in RECORD_MAKERS else ():
        if at.type == "simple_symbol":
            define_record_member(b, owner, literal_name(b, at), at)


@HANDLERS.on("singleton_class")
def _singleton_class(b: Builder, node: Node) -> int:
    around = context(b)
    is_own = around.owner and b.text(node.child_by_field_name("value")) == "self"
    stranger = b.anonymous(SymbolKind.CLASS)
    inner = around._replace(target=singleton_of(b, around.owner)) if is_own and around.owner else None
    with entering(b, inner or around._replace(owner=stranger, target=stranger, selves=())):
        b.visit_field(node, "body")
    return UNKNOWN


def add_method(b: Builder, name: str, definition: Definition, target: Definition | None = None) -> None:
    around = context(b)
    target = target or around.target or main_object(b)
    target.members[name] = b.defined(definition)
    if around.owner and around.owner.key in b.state(File).module_functions:
        singleton_of(b, around.owner).members[name] = b.defined(definition)


def method_context(b: Builder, name: str, target: Definition | None) -> Context:
    around = context(b)
    if around.owner is None:
        return around._replace(method=name)
    is_class_level = target is not around.owner
    selves = (self_in(b, around.owner, is_class_level),)
    return around._replace(target=target, selves=selves, method=name, is_class_level=is_class_level)


@HANDLERS.on("method", "singleton_method")
def _method(b: Builder, node: Node) -> int:
    around, name = context(b), b.text(node.child_by_field_name("name"))
    holder, body = b.text(node.child_by_field_name("object")), node.child_by_field_name("body")
    target, shown = around.target, name
    if holder and around.owner and holder in ("self", around.owner.open_as.rpartition(".")[2]):
        target = singleton_of(b, around.owner)
    elif holder:
        target = b.anonymous(SymbolKind.CLASS)
        shown = name if holder == "self" else f"{holder.rpartition(':')[2]}.{name}"
        around = around._replace(owner=target)
    if target is None:
        kind = SymbolKind.FUNCTION
    else:
        kind = SymbolKind.CONSTRUCTOR if name == CONSTRUCTOR else SymbolKind.METHOD
    definition, doc = declare(b, shown, kind, node, body)
    add_method(b, name, definition, target)
    with entering(b, around), entering(b, method_context(b, name, target)):
        method_body(b, definition, node, doc)
    return UNKNOWN


def method_body(b: Builder, definition: Definition, node: Node, doc: str, scope: int = FUNCTION) -> None:
    """The signature has one parameter: the block, as a function of what the method yields."""
    with b.within(b.frame_of(definition, local=True), scope) as frame:
        stated = stated_parameters(b, doc)
        bind_parameters(b, node, lambda index, name: stated.get(name) or _passed(b, definition, node, index, name))
        body = node.child_by_field_name("body")
        frame.returns.append(NOTHING if body is None else b.visit(body))
        returns = b.fallback(b.either(frame.returns), stated_return(b, doc))
    definition.signatures.append(b.add(f.Signature((b.either(frame.yields or [UNKNOWN]),), returns)))


def _passed(b: Builder, method: Definition, node: Node, index: int, name: str) -> int:
    """Only a position before any rest or keyword parameter is certain. Other callers may exist too."""
    listed = parts(node.child_by_field_name("parameters"))[: index + 1]
    is_placed = all(parameter.type in ("identifier", "optional_parameter") for parameter in listed)
    return b.either([b.add(f.Parameter(method.key, index if is_placed else f.BY_KEYWORD, name)), UNKNOWN])


def bind_parameters(b: Builder, node: Node, value_of: Callable[[int, str], int]) -> None:
    for index, parameter in enumerate(parts(node.child_by_field_name("parameters"))):
        if parameter.type in LISTS:
            for name in re.findall(r"\w+", b.text(parameter)):
                b.bind(name, UNKNOWN, variable=True)
            continue
        name = b.text(parameter.child_by_field_name("name") or parameter)
        value = UNKNOWN if "splat" in parameter.type else value_of(index, name)
        default = parameter.child_by_field_name("value")
        b.bind(name, b.either([value, NOTHING if default is None else b.visit(default)]), variable=True)


@HANDLERS.on("alias")
def _alias(b: Builder, node: Node) -> int:
    new, old = (literal_name(b, part) or b.text(part) for part in map(node.child_by_field_name, ("name", "alias")))
    add_alias(b, new, old)
    return UNKNOWN


def add_alias(b: Builder, new: str, old: str) -> None:
    target = context(b).target or main_object(b)
    if old in target.members:
        target.members[new] = target.members[old]


@HANDLERS.on("assignment")
def _assignment(b: Builder, node: Node) -> int:
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    if right is None or not CONSTANT_PATH.fullmatch(written := b.text(left)):
        assign(b, left, value := b.visit(right))
        return value
    if maker := _maker_in(b, node):
        arguments, block = parts(right.child_by_field_name("arguments")), right.child_by_field_name("block")
        parent = arguments[0] if maker == "Class.new" and arguments else None
        body = block.child_by_field_name("body") if block is not None else None
        made = _open_class(
            b, node, written, SymbolKind.MODULE if maker == "Module.new" else SymbolKind.CLASS, parent, body
        )
        return b.defined(made)
    namespace, _, name = _full_name(b, written).rpartition(".")
    definition, _ = declare(
        b, name, SymbolKind.VARIABLE, node, right if node.end_point[0] > node.start_point[0] else None
    )
    places.publish(b, name, definition, namespace)
    with b.within(b.under(name, holds=True)):
        definition.value = b.visit(right)
    return definition.value


def finish(b: Builder) -> None:
    """A file that requires this one can call its top-level methods. The prelude's classes are reached the same way."""
    define_variables(b)
    b.finish()
    file_passings(b, Family.RUBY, CONSTRUCTOR)
    b.facts.exports = dict(main_object(b).members)
    if b.path == "prelude.rb" and "ActiveRecordRelation" in b.facts.definitions:
        b.facts.exports |= {key: b.add(f.Defined(key)) for key in b.facts.published if key in b.facts.definitions}
        # A relation passes what it lacks, such as a scope, on to the class of its records.
        b.facts.definitions["ActiveRecordRelation"].members[f.POINTEE] = b.add(f.ClassOf(b.add(f.TypeParameter("T"))))
