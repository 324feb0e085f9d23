"""Python statements: which bindings reach where."""

import re

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.containers import grow, growing
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.fields import use_label
from graphkeep.languages.python import special_methods as special
from graphkeep.languages.python.annotations import annotation, declared_type, last_name, subscripted
from graphkeep.languages.python.attributes import define_property
from graphkeep.languages.python.imports import list_public
from graphkeep.languages.python.orms.relations import class_attribute
from graphkeep.languages.python.targets import SEQUENCE_PATTERNS, assign, instance_of_name, narrow_by, write_to
from graphkeep.languages.scopes import CLASS
from graphkeep.languages.syntax import Handlers, child_of_type, comment_above, first_part, parts

HANDLERS = Handlers()

EXITS = frozenset({"return_statement", "raise_statement", "continue_statement", "break_statement"})
LITERALS = frozenset({"list", "set", "dictionary", "list_comprehension", "dictionary_comprehension"})
EMPTY_LISTS = frozenset({"[]", "list()", "set()", "deque()"})
EMPTY_DICTS = frozenset({"{}", "dict()", "OrderedDict()"})
LONGEST_EMPTY = len("collections.OrderedDict()")
TYPE_NAME = re.compile(r"_*[A-Z]\w*[a-z]\w*|list|dict|set|tuple|type")


@HANDLERS.on("assignment")
def _assignment(b: Builder, node: Node) -> int:
    left, right = node.child(0), node.child_by_field_name("right")
    if b.scope is b.module and left is not None and left.type == "identifier":
        return _module_variable(b, node, b.text(left), right)
    kind = right.type if right is not None else ""
    if b.scope.kind == CLASS and left is not None and right is not None and _makes_property(b, left, right):
        define_property(b, b.text(left), node, right)
        return UNKNOWN
    declared = declared_type(b, node)
    value = b.visit_expecting(right, declared)
    if kind == "attribute" and value == UNKNOWN and right is not None:
        # A call of the variable then keeps the member's name.
        value = b.add(f.Member(UNKNOWN, last_name(b, right)))
    elif declared == UNKNOWN and (empty := _empty_container(b, right)) != UNKNOWN:
        value = growing(b, empty)
        _open_to_others(b, left, value)
    elif kind == "call" and right is not None and b.scope.kind == CLASS:
        value = class_attribute(b, right, value)
    elif kind in LITERALS and declared == UNKNOWN:
        value = growing(b, value)
    assign(b, left, value, declared, node)
    return value


def _empty_container(b: Builder, value: Node | None) -> int:
    """`[]`, `{}`, `set()` and their kin, or else UNKNOWN."""
    if value is None or value.end_byte - value.start_byte > LONGEST_EMPTY:
        return UNKNOWN
    spelled = b.text(value).removeprefix("collections.")
    if spelled in EMPTY_LISTS:
        return b.builtin("list", UNKNOWN)
    return b.builtin("dict", UNKNOWN, UNKNOWN) if spelled in EMPTY_DICTS else UNKNOWN


def _open_to_others(b: Builder, target: Node | None, container: int) -> None:
    """A field that starts as an empty container may be filled from outside its class."""
    if b.frame.owner and target and target.type == "attribute":
        receiver = target.child(0)
        if receiver and receiver.type == "identifier" and b.lookup(b.text(receiver)) == b.frame.receiver != UNKNOWN:
            grow(b, container, b.add(f.Added(b.frame.owner.key, last_name(b, target))))


def _makes_property(b: Builder, left: Node, right: Node) -> bool:
    is_call = right.type == "call" and left.type == "identifier"
    return is_call and last_name(b, right.child(0)) in ("property", "cached_property")


def _module_variable(b: Builder, node: Node, name: str, right: Node | None) -> int:
    if name == "__all__":
        list_public(b, right, extends=False)
        if b.facts.public is None:
            b.visit(right)
        return UNKNOWN
    typed = node.child_by_field_name("type")
    is_alias = b.text(typed).endswith("TypeAlias") or (typed is None and _spells_a_type(b, name, right))
    with b.within(b.under(name, holds=True)):
        declared = declared_type(b, node)
        value = annotation(b, right) if is_alias else b.visit_expecting(right, declared)
    if (empty := _empty_container(b, right)) != UNKNOWN or (right is not None and right.type in LITERALS):
        value = growing(b, empty or value)
    first, doc = comment_above(b, node.parent or node)
    # A short value says as much as a signature does.
    body = right if node.end_point[0] > node.start_point[0] else None
    definition = b.define(
        name, SymbolKind.TYPE if is_alias else SymbolKind.VARIABLE, node, body=body, first=first, doc=doc
    )
    definition.is_alias, definition.value = is_alias, b.fallback(declared, value)
    if declared != UNKNOWN:
        b.scope.declared[name] = declared
    b.bind(name, b.defined(definition), variable=False)
    return value


def _spells_a_type(b: Builder, name: str, value: Node | None) -> bool:
    """Whether `Name = Union[A, B]` or `Name = A | B` is an alias that goes without saying so."""
    if value is None or value.type not in ("subscript", "binary_operator") or not TYPE_NAME.fullmatch(name):
        return False
    if value.type == "binary_operator":
        return b.text(value.child_by_field_name("operator")) == "|"
    return TYPE_NAME.fullmatch(last_name(b, subscripted(value)[0])) is not None


@HANDLERS.on("augmented_assignment")
def _augmented(b: Builder, node: Node) -> int:
    if b.scope is b.module and b.text(node.child(0)) == "__all__":
        list_public(b, node.child_by_field_name("right"), extends=True)
    container, added = write_to(b, node.child_by_field_name("left")), b.visit_field(node, "right")
    if name := special.ARITHMETIC.get(b.text(node.child_by_field_name("operator")).removesuffix("=")):
        special.operate(b, container, f"__i{name}__ __{name}__", node)
    if container != UNKNOWN and added != f.PRIMITIVE:
        grow(b, container, b.member(added, f.ELEMENT))
    return UNKNOWN


@HANDLERS.on("delete_statement")
def _delete(b: Builder, node: Node) -> int:
    for deleted in parts(node):
        for target in parts(deleted) if deleted.type in SEQUENCE_PATTERNS else [deleted]:
            write_to(b, target)
            special.change_item(b, target, special.DELETING_ITEM)
    return UNKNOWN


@HANDLERS.on("return_statement")
def _return(b: Builder, node: Node) -> int:
    value = first_part(node)
    b.frame.returns.append(NOTHING if value is None else b.visit_expecting(value, b.frame.expected_return))
    return NOTHING


@HANDLERS.on("global_statement", "nonlocal_statement")
def _outer_names(b: Builder, node: Node) -> int:
    if b.scope is not b.module:
        b.scope.outer_names.update(b.text(name) for name in parts(node))
    return UNKNOWN


@HANDLERS.on("assert_statement")
def _assert(b: Builder, node: Node) -> int:
    b.visit_children(node)
    narrow_by(b, first_part(node), holds=True)
    return UNKNOWN


@HANDLERS.on("if_statement", "elif_clause", "while_statement")
def _if(b: Builder, node: Node) -> int:
    condition = node.child_by_field_name("condition")
    body = node.child_by_field_name("consequence") or node.child_by_field_name("body")
    b.visit(condition)
    with b.branch():
        narrow_by(b, condition, holds=True)
        b.visit(body)
    failed = [condition]
    for alternative in node.children_by_field_name("alternative"):
        with b.branch():
            for earlier in failed:
                narrow_by(b, earlier, holds=False)
            b.visit(alternative)
        failed.append(alternative.child_by_field_name("condition"))
    statements = parts(body)
    if node.type == "if_statement" and statements and statements[-1].type in EXITS:
        narrow_by(b, condition, holds=False)
    return UNKNOWN


@HANDLERS.on("for_statement")
def _for(b: Builder, node: Node) -> int:
    element = special.iterate(b, b.visit_field(node, "right"), node)
    with b.branch():
        assign(b, node.child_by_field_name("left"), element)
        b.visit_field(node, "body")
    with b.branch():
        b.visit_field(node, "alternative")
    return UNKNOWN


@HANDLERS.on("try_statement")
def _try(b: Builder, node: Node) -> int:
    for clause in parts(node):
        with b.branch():
            b.visit(clause)
    return UNKNOWN


@HANDLERS.on("with_item")
def _with(b: Builder, node: Node) -> int:
    manager, statement = b.visit_field(node, "value"), node.parent and node.parent.parent
    is_async = statement is not None and b.source.startswith(b"async", statement.start_byte)
    for method in ("__aenter__", "__aexit__") if is_async else ("__enter__", "__exit__"):
        special.operate(b, manager, method, node)
    return UNKNOWN


@HANDLERS.on("as_pattern")
def _as(b: Builder, node: Node) -> int:
    """`with value as name` and `except Class as name`. Gives what stands before the `as`."""
    subject = first_part(node)
    value = before = b.visit(subject)
    if subject is not None and (parent := node.parent) is not None and parent.type.startswith("except"):
        value = b.either(
            [instance_of_name(b, part) for part in (parts(subject) if subject.type == "tuple" else [subject])]
        )
    else:
        value = b.member(value, f.ENTERED)
    assign(b, node.child_by_field_name("alias"), value)
    return before


@HANDLERS.on("match_statement")
def _match(b: Builder, node: Node) -> int:
    subjects = node.children_by_field_name("subject")
    for subject in subjects:
        b.visit(subject)
    for clause in parts(node.child_by_field_name("body")):
        with b.branch():
            for part in parts(clause):
                matched = _pattern(b, part) if part.type == "case_pattern" else b.visit(part)
                if part.type == "case_pattern" and matched != UNKNOWN and [s.type for s in subjects] == ["identifier"]:
                    b.narrow(b.text(subjects[0]), matched)
    return UNKNOWN


def _pattern(b: Builder, node: Node) -> int:
    """Bind a pattern's captures, and return the type that it tests for."""
    pieces = parts(node)
    if node.type == "class_pattern" and (name := child_of_type(node, "dotted_name")) is not None:
        tested = b.add(f.InstanceOf(_dotted(b, name)))
        for piece in pieces[1:]:
            _field_pattern(b, tested, piece)
        return tested
    if node.type == "dotted_name" and len(pieces) > 1:
        _dotted(b, node)
    elif node.type == "string":
        b.visit(node)
    elif node.type == "identifier":
        b.bind(b.text(node), UNKNOWN, variable=True)
    elif node.type == "as_pattern" and len(pieces) == 2:
        tested = _pattern(b, pieces[0])
        b.bind(b.text(pieces[1]), tested, variable=True)
        return tested
    else:
        inner = pieces[1:] if node.type == "keyword_pattern" else pieces
        tests = [_pattern(b, piece) for piece in inner]
        if tests and node.type in ("case_pattern", "union_pattern"):
            return b.either(tests)
    return UNKNOWN


def _field_pattern(b: Builder, tested: int, node: Node) -> None:
    """`name=pattern` in a class pattern reads the field, and a bare name there captures it."""
    keyword = first_part(node)
    if keyword is not None and keyword.type == "as_pattern":
        keyword = first_part(first_part(keyword))
    name = first_part(keyword) if keyword is not None and keyword.type == "keyword_pattern" else None
    field = UNKNOWN if name is None else use_label(b, tested, b.text(name), name, f.REFERENCES)
    _pattern(b, node)
    captured = parts(keyword)[-1] if name is not None else None
    if captured is not None and captured.type == "dotted_name" and captured.named_child_count == 1:
        b.narrow(b.text(captured), field)


def _dotted(b: Builder, node: Node) -> int:
    first, *rest = parts(node)
    value = b.use_name(first)
    for name in rest:
        value = b.use_member(value, name)
    return value
