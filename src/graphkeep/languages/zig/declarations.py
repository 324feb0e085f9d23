"""What a Zig file declares. The file is a struct, and so is a function that returns one."""

import posixpath
import re
from itertools import pairwise

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN, Definition
from graphkeep.languages.places import publish
from graphkeep.languages.scopes import FUNCTION
from graphkeep.languages.syntax import Handlers, child_of_type, comment_above, first_part, inner_value, parts
from graphkeep.languages.typed.declarations import has_namesake
from graphkeep.languages.typed.fields import define_field
from graphkeep.languages.zig.expressions import PREFIXES, assign, expecting, file_struct, type_of
from graphkeep.languages.zig.modules import BUILD_SCRIPT, MODULE_MARK, THIS, named_modules

HANDLERS = Handlers()

CONTAINERS = {f"{word}_declaration": SymbolKind.STRUCT for word in ("struct", "union", "opaque")} | {
    "enum_declaration": SymbolKind.ENUM
}
TAGGED = ("enum_declaration", "union_declaration")
PATH = re.compile(r'(?:@import\("[^"]+"\)|@This\(\)|(?!(?:true|false|null|undefined)$)[A-Za-z_]\w*)(?:\.\w+)*')


def _define(b: Builder, name: str, kind: SymbolKind, node: Node, body: Node | None) -> Definition:
    first, doc = comment_above(b, node)
    return b.define(name, kind, node, body=body, first=first, doc=doc)


def _declare(b: Builder, node: Node, name: str, value: int) -> None:
    b.bind(name, value, variable=False)
    if _is_member(node):
        (b.frame.owner or file_struct(b)).members[name] = value


def _is_member(node: Node) -> bool:
    return node.parent is None or node.parent.type in ("source_file", "ERROR", *CONTAINERS)


def _fill(b: Builder, container: Definition, node: Node) -> int:
    frame = b.frame_of(container, local=False)
    frame.owner = container
    with b.within(frame, FUNCTION):
        b.visit_children(node)
    return b.defined(container)


@HANDLERS.on(*CONTAINERS)
def _unnamed_container(b: Builder, node: Node) -> int:
    return _fill(b, b.twin(f"{f.KEY_SEPARATOR}{b.frame.prefix}.", CONTAINERS[node.type]), node)


@HANDLERS.on("container_field")
def _field(b: Builder, node: Node) -> int:
    owner, typed = b.frame.owner or file_struct(b), node.child_by_field_name("type")
    name, default = b.text(node.child_by_field_name("name")), _after(node, "=")
    with b.within(b.under(name)):
        value = type_of(b, typed) if typed is not None else b.add(f.InstanceOf(b.defined(owner)))
    # In a struct, what has no type is the type of a tuple's item.
    has_name = typed is not None or (node.parent is not None and node.parent.type in TAGGED)
    # Old code may give a function the name of a field, and the function is then what the name means.
    if has_name and name not in ("", "_") and not has_namesake(b, node.parent, name):
        rest = child_of_type(typed, "{") if typed is not None else None
        owner.members[name] = b.defined(define_field(b, name, node, value, rest or default))
    else:
        owner.members[name] = value
    expecting(b, default, value)
    return NOTHING


@HANDLERS.on("using_namespace_declaration")
def _mixin(b: Builder, node: Node) -> int:
    (b.frame.owner or file_struct(b)).bases.append(b.add(f.InstanceOf(inner_value(b, node))))
    return NOTHING


def _after(node: Node, mark: str) -> Node | None:
    found = child_of_type(node, mark)
    return next((part for part in parts(node) if found is not None and part.start_byte > found.start_byte), None)


@HANDLERS.on("variable_declaration")
def _variable(b: Builder, node: Node) -> int:
    names = [b.text(name) for word, name in pairwise(node.children) if word.type in ("const", "var")]
    typed, value = node.child_by_field_name("type"), _after(node, "=")
    if not names:
        # The grammar reads an assignment as a declaration too.
        return assign(b, node)
    name = names[0]
    if value is not None and value.type in CONTAINERS:
        definition = _define(b, name, CONTAINERS[value.type], node, child_of_type(value, "{"))
        _declare(b, node, name, b.defined(definition))
        _fill(b, definition, value)
    elif not _is_member(node):
        given = _value(b, typed, value)
        is_import = b.text(value).startswith("@import")
        for name in names:
            b.bind(name, given if len(names) == 1 else UNKNOWN, variable=not is_import)
    elif typed is None and child_of_type(node, "const") is not None and PATH.fullmatch(b.text(value)):
        _declare(b, node, name, _alias(b, value))
    else:
        definition = _define(
            b, name, SymbolKind.VARIABLE, node, value if node.end_point[0] > node.start_point[0] else None
        )
        _declare(b, node, name, b.defined(definition))
        with b.within(b.frame_of(definition, local=False)):
            definition.value = _value(b, typed, value)
    return NOTHING


def _alias(b: Builder, path: Node | None) -> int:
    """`const Mutex = lib.Mutex;` is how Zig imports a name."""
    known = len(b.facts.sites)
    value = b.visit(path)
    for site in b.facts.sites[known:]:
        site.action = f.BINDS if site.action == f.REFERENCES else site.action
    return value


def _value(b: Builder, typed: Node | None, value: Node | None) -> int:
    if (
        typed is None
        and value is not None
        and b.text(value)[:1] == "["
        and value.type in (*PREFIXES, "field_expression")
    ):
        return type_of(b, value)
    declared = type_of(b, typed)
    given = expecting(b, value, declared)
    return given if typed is None else declared


@HANDLERS.on("function_declaration")
def _function(b: Builder, node: Node) -> int:
    name, body, result = (node.child_by_field_name(field) for field in ("name", "body", "type"))
    listed = parts(child_of_type(node, "parameters"))
    makes_type = b.text(result) == "type"
    definition = _define(
        b, b.text(name), SymbolKind.METHOD if b.frame.owner and not makes_type else SymbolKind.FUNCTION, node, body
    )
    _declare(b, node, b.text(name), b.defined(definition))
    with b.within(b.frame_of(definition, local=not makes_type), FUNCTION) as frame:
        inputs = [_parameter(b, definition, part, makes_type) for part in listed]
        frame.expected_return = type_of(b, result)
        takes_self = bool(listed) and _is_receiver(b, listed[0])
        definition.signatures.append(b.add(f.Signature(tuple(inputs[takes_self:]), frame.expected_return)))
        if makes_type:
            _type_body(b, definition, body)
        else:
            b.visit(body)
    return NOTHING


def _parameter(b: Builder, function: Definition, node: Node, makes_type: bool) -> int:
    """A parameter of the type `type` is a type parameter. All of a type's parameters count, to keep their order."""
    name, typed = b.text(node.child_by_field_name("name")), node.child_by_field_name("type")
    value, unique = type_of(b, typed), f"{name}{f.KEY_SEPARATOR}{function.key}"
    if b.text(typed) == "type":
        value = b.add(f.TypeParameter(unique))
    if makes_type or b.text(typed) == "type":
        function.type_parameters += (unique,)
    b.bind(name, value, variable=True)
    return value


def _is_receiver(b: Builder, parameter: Node) -> bool:
    owner = f.qualified_name(b.frame.owner.key) if b.frame.owner else posixpath.basename(b.path).removesuffix(".zig")
    typed = re.split(r"[*\s]", b.text(parameter.child_by_field_name("type")))[-1]
    is_own_type = typed in ("Self", "@This()", owner.rpartition(".")[2])
    return is_own_type or b.text(parameter.child_by_field_name("name")) == "self"


def _type_body(b: Builder, definition: Definition, body: Node | None) -> None:
    definition.kind = SymbolKind.STRUCT
    for statement in parts(body):
        jump = first_part(statement)
        made = first_part(jump) if jump is not None and jump.type == "return_expression" else None
        if made is not None and made.type in CONTAINERS:
            _fill(b, definition, made)
        else:
            b.visit(statement)
    definition.bases += [b.add(f.InstanceOf(other)) for other in b.frame.returns[-1:]]


@HANDLERS.on("function_signature")
def _function_type(b: Builder, node: Node) -> int:
    inputs = [type_of(b, part.child_by_field_name("type")) for part in parts(child_of_type(node, "parameters"))]
    return b.add(f.Signature(tuple(inputs), type_of(b, node.child_by_field_name("type"))))


@HANDLERS.on("test_declaration")
def _test(b: Builder, node: Node) -> int:
    titles, body = parts(node)[:-1], child_of_type(node, "block")
    words = re.findall(r"\w+", " ".join(map(b.text, titles)))
    definition = _define(b, "_".join(["test", *words]), SymbolKind.FUNCTION, node, body)
    b.facts.test_lines.append((node.start_point[0] + 1, node.end_point[0] + 1))
    with b.within(b.frame_of(definition, local=True), FUNCTION):
        b.visit_children(node)
    return NOTHING


def finish(b: Builder) -> None:
    struct = file_struct(b)
    b.facts.exports = {**struct.members, THIS: b.defined(struct)}
    if posixpath.basename(b.path) == BUILD_SCRIPT:
        for name, path in dict(named_modules(b.source.decode())).items():
            module = b.twin(f"{f.KEY_SEPARATOR}{MODULE_MARK}{name}", SymbolKind.VARIABLE)
            module.value = b.add(f.Imported(path, THIS)) if path else PRIMITIVE
            publish(b, MODULE_MARK + name, module)
    b.finish()
