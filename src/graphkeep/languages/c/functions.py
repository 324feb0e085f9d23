"""Function definitions, in or away from their class."""

import re

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder, Frame
from graphkeep.languages.c.names import Name, publish, scopes_of, split_name, takes_anything
from graphkeep.languages.c.preprocess import CPP
from graphkeep.languages.c.types import (
    Declarator,
    declarator_of,
    declared_type,
    parameter_name,
    parameters,
    template_parameters,
    visit_type,
)
from graphkeep.languages.facts import PRIMITIVE, UNKNOWN, Definition
from graphkeep.languages.native import define, new_part, own_type
from graphkeep.languages.scopes import BLOCK, FUNCTION
from graphkeep.languages.syntax import Handlers, child_of_type, first_part, parts

HANDLERS = Handlers()

OPERATORS = {"operator()": f.CALL, "operator[]": f.ITEM, "operator->": f.POINTEE, "operator*": f.POINTEE}
DEDUCED_TYPES = ("auto", "__auto_type", "decltype(auto)")
FIXTURE_MACROS = ("_F", "_P", "TYPED_TEST", "_METHOD")


def has_word(b: Builder, node: Node, *words: str) -> bool:
    return any(b.text(c) in words for c in node.children if c.type in ("storage_class_specifier", "virtual", *words))


def in_type(b: Builder) -> Definition | None:
    """The type whose body the walk is directly in."""
    return b.frame.owner if b.scope.function_scope().kind != FUNCTION else None


@HANDLERS.on("template_declaration")
def _template(b: Builder, node: Node) -> int:
    with b.within(b.frame, BLOCK):
        for part in parts(node.child_by_field_name("parameters")):
            b.bind(name := parameter_name(b, part), b.add(f.TypeParameter(name)), variable=True)
        b.visit(parts(node)[-1])
    return UNKNOWN


@HANDLERS.on("function_definition")
def _function(b: Builder, node: Node) -> int:
    declarator = declarator_of(node.child_by_field_name("declarator"))
    body = child_of_type(node, "compound_statement") or child_of_type(node, "try_statement")
    is_nested = b.scope.function_scope().kind == FUNCTION
    if is_nested and node.start_point[1] == 0:
        # A brace above is not closed yet.
        with b.within(Frame()):
            b.scope = b.module
            return _function(b, node)
    is_cast = declarator.name is not None and split_name(declarator.name).last.type == "operator_cast"
    if declarator.name is None or is_nested or not (declarator.function or is_cast):
        return b.visit(body)
    if re.match(rb"\w{3,}", b.source[node.start_byte : declarator.name.end_byte]) and node.start_byte + 2 == (
        declarator.name.start_byte
    ):
        return _opened_by_macro(b, node, body)
    if body is not None or child_of_type(node, "pure_virtual_clause"):
        define_function(b, node, declarator, body)
    return UNKNOWN


def _opened_by_macro(b: Builder, node: Node, body: Node | None) -> int:
    """`TEST(Suite, Case) {` is named by its arguments. A fixture's members are in scope."""
    macro, _, rest = b.source[node.start_byte : (body or node).start_byte].decode().partition("(")
    words = [word.strip() for word in rest.rpartition(")")[0].split(",")]
    name = ".".join(words) if all(word.isidentifier() for word in words) else ""
    definition = define(b, name, SymbolKind.FUNCTION, node, body) if name else Definition("", SymbolKind.FUNCTION)
    frame = b.frame_of(definition, local=True)
    suite = b.add(f.InstanceOf(places.look_up(b, words[0], f.TYPES)))
    fixtures = [suite] if macro.endswith(FIXTURE_MACROS) else []
    frame.receiver = next(iter(fixtures), UNKNOWN)
    with b.within(frame, FUNCTION), places.level(b, *fixtures):
        return b.visit(body)


def _spelling(b: Builder, name: Node) -> str:
    text = b.text(name).partition("(")[0] if name.type == "operator_cast" else b.text(name)
    return re.sub(r"\s+(?=\W)|(?<=\W)\s+", "", " ".join(text.split()))


def type_names(b: Builder, name: Name) -> list[str]:
    """The qualifiers that are types. One file cannot know, so this decides a symbol's name but none of its edges."""
    words = [b.text(split_name(qualifier).last) for qualifier in name.qualifiers]
    for index, (word, qualifier) in enumerate(zip(words, name.qualifiers, strict=True)):
        spelled = re.escape(word.encode())
        if qualifier.type == "template_type":
            return words[index:]
        if re.search(rb"namespace [\w:]*\b%b\b" % spelled, b.source):
            continue
        signs = rb"%b(?:::~?%b\b|::\w+\([^()]*\) const| ?[&*]| [a-z]\w*[;(]| ?[{:] )" % (spelled, spelled)
        is_last = index == len(words) - 1
        if word[0].isupper() or (is_last and (places.current_namespace(b) or re.search(signs, b.source))):
            return words[index:]
    return []


def define_function(b: Builder, node: Node, declarator: Declarator, body: Node | None) -> None:
    assert declarator.name is not None
    name, owner = split_name(declarator.name), in_type(b)
    word, scopes = _spelling(b, name.last), scopes_of(b, name, is_use=False)
    definition = _define_symbol(b, node, name, word, body)
    frame = b.frame_of(definition, local=True)
    qualifiers = [b.text(split_name(qualifier).last) for qualifier in name.qualifiers]
    inner = []
    if qualifiers:
        owner, frame.receiver = new_part(b, qualifiers[-1], scopes[-1]), own_type(b, b.add(f.InstanceOf(scopes[-1])))
        inner = [frame.receiver, *reversed(scopes)]
        if name.qualifiers[-1].type == "template_type":
            owner.type_parameters, definition.type_parameters = definition.type_parameters, ()
    if owner is not None:
        b.add_member(owner, f.CONSTRUCT if definition.kind == SymbolKind.CONSTRUCTOR else word, b.defined(definition))
        mark_if_virtual(b, node, declarator, owner)
    if qualifiers or owner is None:
        is_private = has_word(b, node, "static") or b.facts.is_header
        publish(b, word, definition, is_private=is_private, within=".".join(qualifiers))
    with b.within(frame, FUNCTION), places.level(b, *inner):
        _signature_and_body(b, node, declarator, definition, body)
    if owner is not None and word in OPERATORS:
        _add_operator(b, owner, word, definition)


def _define_symbol(b: Builder, node: Node, name: Name, word: str, body: Node | None) -> Definition:
    types, owner = type_names(b, name), in_type(b)
    if types:
        kind = _method_kind(word, types[-1])
    else:
        kind = _method_kind(word, f.plain_key(owner.key)) if owner else SymbolKind.FUNCTION
    start = node.parent if node.parent is not None and node.parent.type == "template_declaration" else None
    after_head = child_of_type(node, "field_initializer_list") or body
    definition = define(b, ".".join([*types, word]), kind, node, after_head, start)
    definition.type_parameters = template_parameters(b, node)
    return definition


def _method_kind(word: str, owner: str) -> SymbolKind:
    return SymbolKind.CONSTRUCTOR if word == owner else SymbolKind.METHOD


def _add_operator(b: Builder, owner: Definition, word: str, method: Definition) -> None:
    """With a parameter, `operator*` multiplies and leads to no pointee."""
    typed = b.nodes[method.signatures[0]]
    if isinstance(typed, f.Signature) and (word != "operator*" or not typed.parameters):
        b.add_member(owner, OPERATORS[word], b.defined(method) if word == "operator()" else typed.returns)


def _signature_and_body(
    b: Builder, node: Node, declarator: Declarator, function: Definition, body: Node | None
) -> None:
    head, typed = declarator.function, node.child_by_field_name("type")
    declared = parameters(b, head)
    for name, value in declared:
        b.bind(name, value, variable=True)
    trailing = first_part(head and child_of_type(head, "trailing_return_type"))
    returns = declared_type(b, visit_type(b, trailing or typed), declarator.layers[:-1])
    b.frame.expected_return = returns
    for initializer in parts(child_of_type(node, "field_initializer_list")):
        _initializer(b, initializer)
    b.visit(body)
    if trailing is None and b.text(typed) in DEDUCED_TYPES:
        returns = b.either(b.frame.returns)
    listed = b.text(head and head.child_by_field_name("parameters"))
    is_variadic = "..." in listed
    values = tuple([value for _, value in declared])
    if listed.rstrip(") ").endswith("..."):
        values += (UNKNOWN,)
    function.signatures.append(
        b.add(f.Signature(values, returns, is_variadic)) if b.dialect == CPP else takes_anything(b, returns)
    )
    # Defaults stand in the prototype, which is elsewhere.
    is_whole = b.dialect != CPP or _in_class_body(node)
    fixed = len(values) - 1 if is_variadic else len(values)
    function.optional = listed.count("=") if is_whole else fixed


def _in_class_body(node: Node) -> bool:
    around = node.parent.parent if node.parent and node.parent.type == "template_declaration" else node.parent
    return around is not None and around.type == "field_declaration_list"


def _initializer(b: Builder, node: Node) -> None:
    """A base's or another constructor's call, or else a field's value."""
    if len(pieces := parts(node)) > 1:
        b.visit(pieces[-1])
        name = split_name(pieces[0]).last
        if b.text(name)[:1].isupper():
            places.use(b, name, f.CALLS, f.TYPES)
            b.site(f.WRITES, places.look_up(b, b.text(name), f.VALUES, owner=b.frame.receiver), name)
        else:
            places.use(b, name, f.WRITES, f.VALUES, owner=b.frame.receiver)


def mark_if_virtual(b: Builder, node: Node, declarator: Declarator, owner: Definition) -> None:
    says_so = declarator.function is not None and child_of_type(declarator.function, "virtual_specifier")
    if declarator.name is not None and (says_so or has_word(b, node, "virtual")):
        owner.members[f.virtual_mark(_spelling(b, declarator.name))] = PRIMITIVE
