"""Python functions, classes and type aliases."""

import inspect

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.passings import note_passing
from graphkeep.languages.python.annotations import (
    annotation,
    bind_type_parameters,
    is_callable_type,
    last_name,
    subscripted,
)
from graphkeep.languages.python.expressions import use
from graphkeep.languages.python.models import use_validated
from graphkeep.languages.python.parameters import enter_function
from graphkeep.languages.scopes import BLOCK, CLASS
from graphkeep.languages.syntax import Handlers, child_of_type, comment_above, first_part, parts

HANDLERS = Handlers()

ACCESSORS = frozenset({"setter", "deleter", "getter"})
KEEPING_FUNCTION = frozenset({"staticmethod", "classmethod", "property", "abstractmethod", "overload"})
IMPLICIT_CLASS_METHODS = frozenset({"__new__", "__init_subclass__", "__class_getitem__"})
# These add no members that a project would call, so they must not make a missing member look like a library's.
MARKER_BASES = frozenset({"object", "Generic", "Protocol", "ABC"})
ENUM_ENDINGS = ("Enum", "Flag", "Choices")
RESERVED_METHODS = {"__init__": f.CONSTRUCT, "__call__": f.CALL, "__getattr__": f.ON_MISSING, "__setattr__": f.ON_WRITE}
OPERATOR_RESULTS = {
    "__getitem__": f.ITEM,
    "__get__": f.DESCRIBED,
    "__enter__": f.ENTERED,
    "__aenter__": f.ENTERED,
    "__next__": f.ELEMENT,
    "__anext__": f.ELEMENT,
}


@HANDLERS.on("decorated_definition")
def _decorated(b: Builder, node: Node) -> int:
    inner = node.child_by_field_name("definition")
    if inner is None:
        return b.visit_children(node)
    decorators = [value for part in parts(node) if part.type == "decorator" and (value := first_part(part))]
    return (_class if inner.type == "class_definition" else _function)(b, inner, node, decorators)


@HANDLERS.on("function_definition", "class_definition")
def _plain(b: Builder, node: Node) -> int:
    return (_class if node.type == "class_definition" else _function)(b, node, node, [])


def _define(b: Builder, name: str, node: Node, outer: Node, body: Node | None, kind: SymbolKind) -> Definition:
    first, comment = comment_above(b, outer)
    doc = _docstring(b, body) or comment
    return b.define(name, kind, node, body=child_of_type(node, ":") or body, first=first, doc=doc)


def _docstring(b: Builder, body: Node | None) -> str:
    statement = first_part(body)
    string = statement.child(0) if statement is not None and statement.type == "expression_statement" else None
    if string is None or string.type != "string":
        return ""
    return inspect.cleandoc(b.text(child_of_type(string, "string_content")))


def _decorate(b: Builder, definition: Definition, decorators: list[Node]) -> None:
    """Decorators run in the scope around a definition, but it is the definition that uses them."""
    if not decorators:
        return
    with b.within(b.frame_of(definition, local=False)):
        for decorator in decorators:
            if last_name(b, decorator) in ACCESSORS:
                continue
            if decorator.type == "call" and (factory := decorator.child(0)) is not None:
                made = b.add(f.Call(use(b, factory, f.CALLS)))
                b.visit_field(decorator, "arguments")
                use_validated(b, last_name(b, factory), decorator)
                b.visit(factory)
            else:
                made = b.visit(decorator)
            if definition.kind != SymbolKind.CLASS and last_name(b, decorator) not in KEEPING_FUNCTION:
                definition.decorators += (made,)
                note_passing(b, made, (b.defined(definition),))


def _function(b: Builder, node: Node, outer: Node, decorators: list[Node]) -> int:
    marks = {last_name(b, part.child(0) if part.type == "call" else part) for part in decorators}
    owner = b.frame.owner if b.scope.kind == CLASS else None
    name, body = b.text(node.child_by_field_name("name")), node.child_by_field_name("body")
    if name in IMPLICIT_CLASS_METHODS:
        marks.add("classmethod")
    kind = _function_kind(name, marks) if owner else SymbolKind.FUNCTION
    previous = b.overloads_of(name)
    definition = _define(b, name, node, outer, body, kind)
    if previous:
        definition = b.join_overload(previous, definition)
    definition.takes_instance = owner is not None and "staticmethod" not in marks and "classmethod" not in marks
    _decorate(b, definition, decorators)
    signature = _walk_function(b, node, body, definition, None if "staticmethod" in marks else owner, marks)
    if "overload" in marks or not previous:
        definition.signatures.append(b.add(signature))
    definition.value = signature.returns if kind == SymbolKind.PROPERTY else UNKNOWN
    b.open_overloads = definition if "overload" in marks else None
    if not previous and not (marks & ACCESSORS and name in b.scope.bindings):
        b.bind(name, b.defined(definition), variable=False)
    return UNKNOWN


def _walk_function(
    b: Builder, node: Node, body: Node | None, definition: Definition, owner: Definition | None, marks: set[str]
) -> f.Signature:
    """`owner` is the class of a method that has a receiver, and `marks` are the names of the decorators."""
    frame, typed = b.frame_of(definition, local=True), node.child_by_field_name("return_type")
    is_generic, listed = node.child_by_field_name("type_parameters"), parts(node.child_by_field_name("parameters"))
    with b.within(frame, BLOCK if is_generic else None):
        defaults = [b.visit_field(part, "value") for part in listed]
        definition.type_parameters = bind_type_parameters(b, node) if is_generic else ()
        receiver = None
        if owner:
            frame.receiver = receiver = b.add(f.Receiver(owner.key))
            if "classmethod" in marks:
                frame.receiver = receiver = b.add(f.ClassOf(receiver))
        declared = annotation(b, typed)
        if owner and declared != UNKNOWN and _returns_own_type(b, node):
            declared = b.add(f.Receiver(owner.key))
        frame.expected_return = declared
        parameters, variadic = enter_function(b, listed, receiver, defaults, definition)
        if definition.kind == SymbolKind.CONSTRUCTOR:
            definition.labels = tuple(b.scope.bindings)
        b.visit(body)
    if typed is not None and not (is_callable_type(b, typed, declared) and _returns_functions(b, frame.returns)):
        returns = declared
    else:
        returns = b.builtin("list", b.either(frame.yields)) if frame.yields else b.either(frame.returns)
    if "contextmanager" in marks or "asynccontextmanager" in marks:
        returns = b.builtin("ContextManager", b.member(returns, f.ELEMENT))
    return f.Signature(parameters, returns, variadic)


def _returns_functions(b: Builder, returned: list[int]) -> bool:
    return bool(returned) and all(b.definition_at(value, SymbolKind.FUNCTION) for value in returned)


def _returns_own_type(b: Builder, method: Node) -> bool:
    """Whether `(self: T) -> T` or `(cls: type[T]) -> T` says what `Self` does."""
    receiver = first_part(method.child_by_field_name("parameters"))
    typed = b.text(receiver.child_by_field_name("type")) if receiver is not None else ""
    returned = b.text(method.child_by_field_name("return_type"))
    return typed == returned or typed.endswith((f"type[{returned}]", f"Type[{returned}]"))


def _function_kind(name: str, marks: set[str]) -> SymbolKind:
    if marks and any(mark in ACCESSORS or mark.lower().endswith("property") for mark in marks):
        return SymbolKind.PROPERTY
    return SymbolKind.CONSTRUCTOR if name == "__init__" else SymbolKind.METHOD


@HANDLERS.on("lambda")
def _lambda(b: Builder, node: Node) -> int:
    listed = parts(node.child_by_field_name("parameters"))
    defaults = [b.visit_field(part, "value") for part in listed]
    with b.within(b.frame_of(Definition("", SymbolKind.FUNCTION), local=True)):
        parameters, variadic = enter_function(b, listed, None, defaults)
        return b.add(f.Signature(parameters, b.visit_field(node, "body"), variadic))


def _class(b: Builder, node: Node, outer: Node, decorators: list[Node]) -> int:
    name, block = b.text(node.child_by_field_name("name")), node.child_by_field_name("body")
    definition = _define(b, name, node, outer, block, SymbolKind.CLASS)
    _decorate(b, definition, decorators)
    frame = b.frame_of(definition, local=False)
    is_generic = node.child_by_field_name("type_parameters")
    with b.within(frame, BLOCK if is_generic else None):
        definition.type_parameters = bind_type_parameters(b, node) if is_generic else ()
        base_names = _bases(b, definition, node)
        frame.owner, frame.receiver = definition, UNKNOWN
        body = b.push_scope(CLASS)
        b.visit(block)
    is_enum = any(base.endswith(ENUM_ENDINGS) for base in base_names)
    for member, value in b.names_of(body).items():
        if is_enum and not member.startswith("_") and body.reaching(member)[0].is_variable:
            value = b.add(f.InstanceOf(b.defined(definition)))
        elif member in body.declared:
            value = b.member(value, f.DESCRIBED) if value > f.PRIMITIVE else value
        b.add_member(definition, member, value, declared=member in body.declared)
    if "NamedTuple" in base_names:
        definition.members[f.FIELDS] = b.add(f.TupleOf(tuple(body.declared.values())))
    if "TypedDict" in base_names:
        definition.members[f.KEYED] = f.PRIMITIVE
    _add_operators(b, definition)
    b.bind(name, b.defined(definition), variable=False)
    return UNKNOWN


def _bases(b: Builder, definition: Definition, node: Node) -> list[str]:
    names: list[str] = []
    mentioned: list[str] = []
    for base in parts(node.child_by_field_name("superclasses")):
        head, arguments = subscripted(base)
        if head is None or base.type == "keyword_argument":
            b.visit(base)
            continue
        names.append(last_name(b, head))
        variables = [b.text(argument) for argument in arguments if argument.type == "identifier"]
        if names[-1] in MARKER_BASES:
            mentioned = variables + mentioned
        else:
            mentioned += variables
            values = tuple([annotation(b, argument) for argument in arguments])
            definition.bases.append(b.add(f.InstanceOf(use(b, head, f.EXTENDS), values)))
    definition.type_parameters = definition.type_parameters or tuple(dict.fromkeys(mentioned))
    return names


def _add_operators(b: Builder, definition: Definition) -> None:
    members = definition.members
    for method, reserved in RESERVED_METHODS.items():
        if method in members:
            members[reserved] = members[method]
    for method in ("__iter__", "__aiter__"):
        if method in members:
            members[f.ELEMENT] = b.member(b.add(f.Call(members[method])), f.ELEMENT)
    for method, reserved in OPERATOR_RESULTS.items():
        if method in members:
            members[reserved] = b.add(f.Call(members[method]))
    if "__getattr__" in members:
        members[f.ANY_MEMBER] = UNKNOWN


@HANDLERS.on("type_alias_statement")
def _alias(b: Builder, node: Node) -> int:
    left = first_part(node.child_by_field_name("left"))
    head = subscripted(left)[0] if left is not None else None
    if left is None or head is None or head.type != "identifier":
        # The grammar also reads `type(x).y = z` as an alias.
        return b.visit_children(node)
    first, doc = comment_above(b, node)
    definition = b.define(b.text(head), SymbolKind.TYPE, node, body=None, first=first, doc=doc)
    with b.within(b.frame_of(definition, local=False), BLOCK):
        definition.type_parameters = bind_type_parameters(b, left)
        definition.is_alias, definition.value = True, annotation(b, node.child_by_field_name("right"))
    b.bind(b.text(head), b.defined(definition), variable=False)
    return UNKNOWN
