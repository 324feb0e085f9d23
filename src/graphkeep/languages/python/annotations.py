"""Python annotations as the values that they describe."""

import re

import tree_sitter_python
from tree_sitter import Language, Node, Parser, Range

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN
from graphkeep.languages.syntax import child_of_type, first_part, parts

WRAPPERS = frozenset({"Annotated", "ClassVar", "Final", "Required", "NotRequired", "ReadOnly", "InitVar", "Mapped"})
UNINFORMATIVE = frozenset({"Any", "object", "Callable", "Final", "ClassVar", "TypeAlias", "type"})
QUOTED_TYPE = re.compile(r"[\w.\[\], |]+")
TYPE_COMMENT = re.compile(rb" +# type: (?!ignore\b)([\w.\[\], |'\"]+)")


def last_name(b: Builder, node: Node | None) -> str:
    """`Optional` for both `Optional` and `typing.Optional`."""
    if node is not None and node.type == "attribute":
        node = node.child_by_field_name("attribute")
    return b.text(node) if node is not None and node.type == "identifier" else ""


def subscripted(node: Node) -> tuple[Node | None, list[Node]]:
    """The head and the arguments of `Head[A, B]`, which the grammar spells in two ways."""
    if node.type == "generic_type":
        return first_part(node), parts(child_of_type(node, "type_parameter"))
    if node.type == "subscript":
        return node.child_by_field_name("value"), node.children_by_field_name("subscript")
    return node, []


def annotation(b: Builder, node: Node | None) -> int:
    if node is None:
        return UNKNOWN
    match node.type:
        case "type" | "parenthesized_expression":
            return annotation(b, first_part(node))
        case "none":
            return NOTHING
        case "binary_operator" | "union_type":
            return b.either([annotation(b, part) for part in parts(node)])
        case "string":
            return _quoted(b, node)
        case "generic_type" | "subscript":
            return _generic(b, node)
        case "identifier" | "attribute":
            return _named(b, node)
    b.visit(node)
    return UNKNOWN


def is_callable_type(b: Builder, node: Node, value: int) -> bool:
    """Whether an annotation with this value says no more than that it is some function."""
    return type(b.nodes[value]) is f.Signature or (value == UNKNOWN and b.text(node).endswith("Callable"))


def bind_type_parameters(b: Builder, node: Node) -> tuple[str, ...]:
    """Bind the names in `def f[T: Bound]`, `class C[T]` or `type A[T]`."""
    names = []
    for parameter in parts(node.child_by_field_name("type_parameters") or child_of_type(node, "type_parameter")):
        inner = first_part(parameter) or parameter
        head, *bound = parts(inner) if inner.type == "constrained_type" else [inner]
        name = b.text(head).lstrip("*")
        b.bind(name, UNKNOWN, variable=True)
        b.bind(name, b.add(f.TypeParameter(name, annotation(b, bound[0]) if bound else UNKNOWN)), variable=True)
        names.append(name)
    return tuple(names)


def _named(b: Builder, node: Node) -> int:
    name = last_name(b, node)
    if name == "Self" and b.frame.owner:
        return b.add(f.Receiver(b.frame.owner.key))
    return UNKNOWN if name in UNINFORMATIVE else b.add(f.InstanceOf(b.visit(node)))


def _generic(b: Builder, node: Node) -> int:
    head, arguments = subscripted(node)
    name = last_name(b, head)
    if name == "Literal":
        b.visit_children(node)
        return PRIMITIVE
    if name in WRAPPERS and arguments:
        for extra in arguments[1:]:
            b.visit(extra)
        return annotation(b, arguments[0])
    if name == "Callable" and len(arguments) == 2:
        return _callable(b, *arguments)
    values = tuple([annotation(b, argument) for argument in arguments])
    if name in ("Optional", "Union"):
        return b.either(values)
    if name in ("type", "Type") and values:
        return b.add(f.ClassOf(values[0]))
    if name in ("tuple", "Tuple") and arguments and b.text(arguments[-1]) != "...":
        return b.add(f.TupleOf(values))
    return b.add(f.InstanceOf(b.visit(head), values))


def _callable(b: Builder, takes: Node, returns: Node) -> int:
    listed = first_part(takes) if takes.type == "type" else takes
    parameters = tuple([annotation(b, part) for part in parts(listed)])
    return b.add(f.Signature(parameters, annotation(b, returns)))


def _quoted(b: Builder, node: Node) -> int:
    """A forward reference: its content is parsed where it stands, so that its sites keep their places."""
    b.strings.append(node)
    content = child_of_type(node, "string_content")
    return _parsed_in_place(b, content.range) if content and QUOTED_TYPE.fullmatch(b.text(content)) else UNKNOWN


def declared_type(b: Builder, assignment: Node) -> int:
    """The annotation, or else the `# type:` comment at the end of the line."""
    if (typed := assignment.child_by_field_name("type")) is not None:
        return annotation(b, typed)
    if not (match := TYPE_COMMENT.match(b.source, assignment.end_byte)):
        return UNKNOWN
    (row, column), (start, end) = assignment.end_point, match.span(1)
    offset = column - assignment.end_byte
    return _parsed_in_place(b, Range((row, start + offset), (row, end + offset), start, end))


def _parsed_in_place(b: Builder, place: Range) -> int:
    root = Parser(Language(tree_sitter_python.language()), included_ranges=[place]).parse(b.source).root_node
    return annotation(b, first_part(first_part(root)))
