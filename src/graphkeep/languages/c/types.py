"""Types and declarators as the values that they describe. A pointer or reference is the same as what it points to."""

from typing import NamedTuple

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.c.names import use_name
from graphkeep.languages.c.preprocess import OBJC
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.native import PROTOCOLS, all_of, standard
from graphkeep.languages.syntax import Handlers, child_of_type, inner_value, parts

HANDLERS = Handlers()
HANDLERS.constant(UNKNOWN, "placeholder_type_specifier", "auto", "macro_type_specifier", "attribute_specifier")
HANDLERS.constant(UNKNOWN, "attribute_declaration", "ms_declspec_modifier", "availability_attribute_specifier")
HANDLERS.on("decltype", "dependent_type")(inner_value)

NAMED_TYPES = frozenset({"type_identifier", "qualified_identifier", "template_type"})
NAMES = NAMED_TYPES | {"identifier", "field_identifier", "destructor_name", "operator_name", "template_function"}
NAMES |= {"operator_cast", "structured_binding_declarator", "template_method", "primitive_type"}
PARAMETERS = frozenset({"parameter_declaration", "optional_parameter_declaration", "variadic_parameter_declaration"})

Parameters = list[tuple[str, int]]


class Declarator(NamedTuple):
    name: Node | None
    layers: list[Node]  # the pointers, arrays and parameter lists around the name, outermost first
    value: Node | None

    @property
    def function(self) -> Node | None:
        """The parameter list's holder, if a function is declared and not a pointer to one."""
        return self.layers[-1] if self.layers and self.layers[-1].type.endswith("function_declarator") else None


def declarator_of(node: Node | None) -> Declarator:
    layers, value = [], None
    while node is not None and node.type not in NAMES:
        if node.type == "init_declarator":
            value = node.child_by_field_name("value")
        elif node.type.endswith(("pointer_declarator", "array_declarator", "function_declarator", "ence_declarator")):
            layers.append(node)
        node = node.child_by_field_name("declarator") or next(
            (part for part in parts(node) if part.type in NAMES or part.type.endswith("declarator")), None
        )
    return Declarator(node, layers, value)


def declared_type(b: Builder, base: int, layers: list[Node]) -> int:
    for layer in layers:
        if layer.type.endswith("function_declarator"):
            base = b.add(f.Signature(tuple([value for _, value in parameters(b, layer)]), base))
        elif layer.type.endswith("array_declarator"):
            b.visit_field(layer, "size")
            base = standard(b, "array__", base)
    return base


def parameters(b: Builder, function: Node | None) -> Parameters:
    found = []
    for part in parts(function and child_of_type(function, "parameter_list")):
        if part.type in PARAMETERS and b.text(part) != "void":
            declarator = declarator_of(part.child_by_field_name("declarator"))
            typed = declared_type(b, visit_type(b, part.child_by_field_name("type")), declarator.layers)
            found.append((b.text(declarator.name), typed))
            b.visit_field(part, "default_value")
        elif part.type == "identifier":
            found.append((b.text(part), UNKNOWN))
    return found


@HANDLERS.on("primitive_type", "sized_type_specifier")
def _primitive(b: Builder, node: Node) -> int:
    name = b.text(node).split()[-1]
    return UNKNOWN if name == "void" else standard(b, name)


@HANDLERS.on("type_identifier", "template_type")
def named_type(b: Builder, node: Node, action: int = f.REFERENCES) -> int:
    if b.dialect == OBJC and (name := b.text(node)) in ("instancetype", "auto", "__auto_type", "id"):
        return b.frame.receiver if name == "instancetype" else UNKNOWN
    return b.add(f.InstanceOf(*use_name(b, node, action, f.TYPES)))


def visit_type(b: Builder, node: Node | None, action: int = f.REFERENCES) -> int:
    """A qualified name may be a type or a value, so its handler cannot tell."""
    return named_type(b, node, action) if node is not None and node.type in NAMED_TYPES else b.visit(node)


@HANDLERS.on("type_descriptor", "type_name", "method_type")
def _described(b: Builder, node: Node) -> int:
    pieces = [part for part in parts(node) if part.type not in ("type_qualifier", "protocol_qualifier")]
    layers = declarator_of(pieces[-1]).layers if pieces and pieces[-1].type.endswith("declarator") else []
    return declared_type(b, visit_type(b, next(iter(pieces), None)), layers)


@HANDLERS.on("typeof_specifier")
def _type_of(b: Builder, node: Node) -> int:
    name = b.text(node).partition("(")[2].rstrip(") ").strip()
    return b.lookup(name) if b.scope.bound_so_far(name, True) else UNKNOWN


@HANDLERS.on("generic_specifier")
def _generic(b: Builder, node: Node) -> int:
    head, *arguments = parts(node)
    # A type argument is a pointer, so a bare name is a protocol.
    protocols = [part for part in arguments if b.text(part).isidentifier() and b.text(part) != "id"]
    types = tuple([b.visit(part) for part in arguments if part not in protocols])
    instance = b.add(f.InstanceOf(places.use(b, head, f.REFERENCES, f.TYPES), types))
    return all_of(b, [instance, *[protocol(b, name, f.REFERENCES) for name in protocols]])


@HANDLERS.on("typedefed_specifier")
def _any_object(b: Builder, node: Node) -> int:
    """`id<Protocol>`."""
    named = [protocol(b, name, f.REFERENCES) for name in parts(child_of_type(node, "protocol_reference_list"))]
    return all_of(b, named)


def protocol(b: Builder, name: Node, action: int) -> int:
    return b.add(f.InstanceOf(places.use(b, name, action, f.TYPES, owner=places.namespace(b, PROTOCOLS))))


def template_parameters(b: Builder, declaration: Node) -> tuple[str, ...]:
    around = declaration.parent
    listed = around.child_by_field_name("parameters") if around and around.type == "template_declaration" else None
    return tuple([parameter_name(b, part) for part in parts(listed)])


def parameter_name(b: Builder, part: Node) -> str:
    name = declarator_of(part.child_by_field_name("declarator")).name or part.child_by_field_name("name")
    return b.text(name or child_of_type(part, "type_identifier"))
