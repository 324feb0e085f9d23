"""Swift statements: the scopes that they open, and the variables that their conditions and patterns declare."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.scopes import BLOCK
from graphkeep.languages.swift.expressions import visit_as
from graphkeep.languages.syntax import Handlers, block, child_of_type, parts

HANDLERS = Handlers()
HANDLERS.on("statements")(block)


def body_value(b: Builder, statements: Node | None) -> int:
    """Visit a body, and return what it returns. A single expression needs no `return`."""
    listed = parts(statements)
    if len(listed) == 1 and not listed[0].type.endswith(("_statement", "_declaration")):
        return visit_as(b, listed[0], b.frame.expected_return)
    b.visit(statements)
    return b.either(b.frame.returns)


@HANDLERS.on("control_transfer_statement")
def _return(b: Builder, node: Node) -> int:
    is_return = node.children[0].type == "return"
    for part in parts(node):
        value = visit_as(b, part, b.frame.expected_return if is_return else UNKNOWN)
        if is_return:
            b.frame.returns.append(value)
    return UNKNOWN


def bind_pattern(b: Builder, pieces: list[Node], value: int, *, binds: bool) -> None:
    """`binds` says whether a bare name declares a variable, as after `let`."""
    binds = binds or any(piece.type == "value_binding_pattern" for piece in pieces)
    pieces = [piece for piece in pieces if piece.type not in ("value_binding_pattern", "case", "?", "comment")]
    kinds = [piece.type for piece in pieces]
    if "as" in kinds or "type_annotation" in kinds:
        value, pieces = b.visit(pieces[-1]), pieces[: kinds.index("as") if "as" in kinds else -1]
    if "." in kinds[: len(pieces) - 1]:
        _bind_enum_case(b, pieces, kinds.index("."), value, binds=binds)
    elif kinds[:1] == ["("]:
        _bind_tuple(b, [piece for piece in pieces if piece.type == "pattern"], value, binds=binds)
    else:
        for piece in pieces:
            _bind_piece(b, piece, value, binds=binds)


def _bind_enum_case(b: Builder, pieces: list[Node], dot: int, value: int, *, binds: bool) -> None:
    """`.case(a, b)` or `Type.case(a, b)`."""
    owner = b.visit(pieces[0]) if dot else value
    patterns = [piece for piece in pieces[dot + 2 :] if piece.type == "pattern"]
    given = (UNKNOWN,) * len(patterns) or None
    case = places.use(b, pieces[dot + 1], f.REFERENCES, f.VALUES | f.TYPES, owner=owner, arguments=given)
    for index, inner in enumerate(patterns):
        bind_pattern(b, inner.children, case and b.add(f.ParameterOf(case, index)), binds=binds)


def _bind_tuple(b: Builder, patterns: list[Node], value: int, *, binds: bool) -> None:
    for index, inner in enumerate(patterns):
        bind_pattern(b, inner.children, b.position(value, index) if len(patterns) > 1 else value, binds=binds)


def _bind_piece(b: Builder, piece: Node, value: int, *, binds: bool) -> None:
    if piece.type == "pattern":
        bind_pattern(b, piece.children, value, binds=binds)
    elif piece.type == "simple_identifier" and binds:
        b.bind(b.text(piece).strip("`"), value, variable=True)
    elif piece.is_named:
        visit_as(b, piece, value)


def _conditions(b: Builder, node: Node) -> list[Node]:
    """Visit the clauses, which the grammar leaves as one flat list, and return what follows them."""
    clauses: list[list[Node]] = [[]]
    depth, children = 0, node.children[1:]
    end = next((i for i, child in enumerate(children) if child.type in ("{", "else")), len(children))
    for child in children[:end]:
        depth += {"(": 1, ")": -1}.get(child.type, 0)
        if child.type == "," and not depth:
            clauses.append([])
        elif not child.is_extra:
            clauses[-1].append(child)
    for clause in filter(None, clauses):
        kinds = [piece.type for piece in clause]
        if "=" in kinds:
            split = kinds.index("=")
            values = [b.visit(piece) for piece in clause[split + 1 :] if piece.is_named]
            bind_pattern(b, clause[:split], next(iter(values), UNKNOWN), binds=False)
        else:
            # `if let x` declares what `x` already is.
            for piece in clause:
                b.visit(piece)
    return [child for child in children[end:] if child.is_named]


@HANDLERS.on("if_statement", "while_statement")
def _if(b: Builder, node: Node) -> int:
    with b.within(b.frame, BLOCK):
        rest = _conditions(b, node)
        while rest and rest[0].type != "else":
            b.visit(rest.pop(0))
    for otherwise in rest:
        b.visit(otherwise)
    return UNKNOWN


@HANDLERS.on("guard_statement")
def _guard(b: Builder, node: Node) -> int:
    b.visit(child_of_type(node, "statements"))
    _conditions(b, node)
    return UNKNOWN


@HANDLERS.on("for_statement")
def _for(b: Builder, node: Node) -> int:
    item, items = node.child_by_field_name("item"), node.child_by_field_name("collection")
    element = b.member(b.visit(items), f.ELEMENT)
    with b.within(b.frame, BLOCK):
        if item is not None:
            typed = child_of_type(node, "type_annotation")
            is_case = item.children[0].type == "case"
            bind_pattern(b, item.children, b.visit(typed) if typed else element, binds=not is_case)
        b.visit(child_of_type(node, "where_clause"))
        b.visit(child_of_type(node, "statements"))
    return UNKNOWN


@HANDLERS.on("switch_statement")
def _switch(b: Builder, node: Node) -> int:
    subject = b.visit_field(node, "expr")
    for entry in parts(node):
        if entry.type in ("switch_entry", "ERROR"):
            with b.within(b.frame, BLOCK):
                for part in parts(entry):
                    if part.type == "switch_pattern":
                        bind_pattern(b, part.children, subject, binds=False)
                    else:
                        b.visit(part)
    return UNKNOWN


@HANDLERS.on("catch_block")
def _catch(b: Builder, node: Node) -> int:
    with b.within(b.frame, BLOCK):
        b.bind("error", UNKNOWN, variable=True)
        for part in parts(node):
            if part.type == "pattern":
                bind_pattern(b, part.children, UNKNOWN, binds=False)
            else:
                b.visit(part)
    return UNKNOWN
