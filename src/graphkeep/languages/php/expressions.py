"""PHP's variables, operators and literals. A variable's name and a property's keep their `$`."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.doc_types import sequence_of
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN
from graphkeep.languages.includes import DYNAMIC, ROOT, folder_of
from graphkeep.languages.php.fields import CONSTANT, PROPERTY, Declaration, declare_member, use_field
from graphkeep.languages.php.names import NAMES, class_named, use_class
from graphkeep.languages.syntax import Handlers, element_of, first_part, inner_value, parts

HANDLERS = Handlers()
HANDLERS.constant(PRIMITIVE, "string", "nowdoc", "integer", "float")
HANDLERS.constant(NOTHING, "null", "boolean")
HANDLERS.constant(UNKNOWN, "text", "goto_statement", "named_label_statement", "declare_directive")
HANDLERS.on("parenthesized_expression", "clone_expression", "error_suppression_expression", "match_expression")(
    inner_value
)

MEMBER_READS = ("member_access_expression", "nullsafe_member_access_expression")


def string_in(b: Builder, node: Node | None) -> str:
    pieces = parts(node) if node is not None and node.type in ("string", "encapsed_string") else []
    return b.text(pieces[0]) if len(pieces) == 1 and pieces[0].type == "string_content" else ""


@HANDLERS.on("variable_name")
def variable(b: Builder, node: Node) -> int:
    name = b.text(node)
    if name == "$this":
        return b.frame.receiver
    return b.lookup(name) if b.scope.bound_so_far(name, False) else UNKNOWN


def class_in(b: Builder, node: Node | None) -> int:
    """What stands before `::`."""
    return use_class(b, node) if node is not None and node.type in NAMES else b.visit(node)


@HANDLERS.on(*MEMBER_READS)
def _property(b: Builder, node: Node, action: int = f.REFERENCES) -> int:
    owner, name = b.visit_field(node, "object"), node.child_by_field_name("name")
    if name is None or name.type != "name":
        b.visit(name)
        return UNKNOWN
    value = use_field(b, owner, PROPERTY, name, action)
    # A tested property is bound under its whole expression.
    return b.lookup(whole) if b.scope.bound_so_far(whole := b.text(node), False) else value


@HANDLERS.on("scoped_property_access_expression")
def _static_property(b: Builder, node: Node, action: int = f.REFERENCES) -> int:
    owner, name = class_in(b, node.child_by_field_name("scope")), first_part(node.child_by_field_name("name"))
    return use_field(b, owner, PROPERTY, name, action) if name is not None and name.type == "name" else UNKNOWN


@HANDLERS.on("class_constant_access_expression")
def _class_constant(b: Builder, node: Node) -> int:
    owner, name = class_in(b, first_part(node)), node.children[-1]
    if b.text(name).lower() == "class":
        return owner
    return use_field(b, owner, CONSTANT, name) if b.text(name).isidentifier() else b.visit_children(name)


@HANDLERS.on("subscript_expression")
def _subscript(b: Builder, node: Node) -> int:
    values = [b.visit(part) for part in parts(node)]
    return b.member(values[0], f.ITEM) if values else UNKNOWN


@HANDLERS.on("array_creation_expression")
def _array(b: Builder, node: Node) -> int:
    items = parts(node)
    values = [inner_value(b, item) for item in items]
    # `[$this, "save"]` and `[Report::class, "run"]` are how a method is passed around.
    if len(items) == 2 and items[1].named_child_count == 1 and (name := string_in(b, first_part(items[1]))):
        b.site(f.REFERENCES, b.member(values[0], name), items[1])
    return sequence_of(b, element_of(b, values)) if values else UNKNOWN


@HANDLERS.on("assignment_expression", "reference_assignment_expression", "augmented_assignment_expression")
def _assignment(b: Builder, node: Node) -> int:
    value, left = b.visit_field(node, "right"), node.child_by_field_name("left")
    operator = b.text(node.child_by_field_name("operator"))
    if operator == "??=":
        with b.branch():
            before = assign(b, left, value)
        return b.either([before, value])
    assign(b, left, UNKNOWN if operator not in ("", "=") else value)
    return value


def assign(b: Builder, target: Node | None, value: int) -> int:
    """Returns what the target held before."""
    if target is None:
        return UNKNOWN
    if target.type == "variable_name":
        before = variable(b, target)
        b.bind(b.text(target), value, variable=True)
        return before
    if target.type in ("list_literal", "by_ref"):
        for part in parts(target):
            assign(b, part, value if target.type == "by_ref" else UNKNOWN)
        return UNKNOWN
    _store(b, target, value)
    return _change(b, target)


def _store(b: Builder, target: Node, value: int) -> None:
    owner, at = b.frame.owner, target.child_by_field_name("name")
    holder = b.text(target.child_by_field_name("object") or target.child_by_field_name("scope"))
    if owner is None or at is None or holder not in ("$this", "self", "static"):
        return
    if at.type != ("name" if holder == "$this" else "variable_name"):
        return
    name = PROPERTY + b.text(at).lstrip("$")
    if name not in owner.members:
        # A property that the class does not declare is most likely a base's, which knows its type better.
        if owner.bases:
            return
        declare_member(b, owner, name, Declaration(target.parent or target, target, name=at))
    b.add_member(owner, name, value)


def _change(b: Builder, target: Node) -> int:
    """Setting an item of an array sets the property that holds it, since an array is a value."""
    if target.type in MEMBER_READS:
        return _property(b, target, f.WRITES)
    if target.type == "scoped_property_access_expression":
        return _static_property(b, target, f.WRITES)
    if target.type != "subscript_expression" or not (pieces := parts(target)):
        return b.visit(target)
    for index in pieces[1:]:
        b.visit(index)
    return b.member(_change(b, pieces[0]), f.ITEM)


@HANDLERS.on("update_expression", "unset_statement")
def _update(b: Builder, node: Node) -> int:
    for target in parts(node):
        _change(b, target)
    return UNKNOWN


def narrow(b: Builder, test: Node | None, holds: bool) -> None:
    """Give variables the classes that they must have where a test holds, or where it does not."""
    if test is None:
        return
    operator, left = b.text(test.child_by_field_name("operator")).lower(), test.child_by_field_name("left")
    right = test.child_by_field_name("right")
    if test.type in ("parenthesized_expression", "argument") or operator == "!":
        narrow(b, first_part(test), holds != (operator == "!"))
    elif operator in (("&&", "and") if holds else ("||", "or")):
        narrow(b, left, holds)
        narrow(b, right, holds)
    elif operator == "instanceof" and holds and left is not None and left.type in ("variable_name", *MEMBER_READS):
        tested = class_named(b, b.text(right)) if right is not None and right.type in NAMES else UNKNOWN
        b.narrow(b.text(left), b.fallback(b.add(f.InstanceOf(tested)), variable(b, left)))


def visit_where(b: Builder, node: Node | None, test: Node | None, holds: bool) -> int:
    with b.branch():
        narrow(b, test, holds)
        return b.visit(node)


@HANDLERS.on("binary_expression")
def _binary(b: Builder, node: Node) -> int:
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    operator, value = b.text(node.child_by_field_name("operator")).lower(), b.visit(left)
    if operator == "??":
        return b.either([value, b.visit(right)])
    if operator in ("&&", "and", "||", "or"):
        visit_where(b, right, left, operator in ("&&", "and"))
    elif operator == "instanceof":
        class_in(b, right)
    else:
        b.visit(right)
    return UNKNOWN if operator == "|>" else PRIMITIVE


@HANDLERS.on("conditional_expression")
def _conditional(b: Builder, node: Node) -> int:
    test, body = node.child_by_field_name("condition"), node.child_by_field_name("body")
    tested = b.visit(test)
    chosen = tested if body is None else visit_where(b, body, test, True)
    return b.either([chosen, visit_where(b, node.child_by_field_name("alternative"), test, False)])


@HANDLERS.on("match_block")
def _match(b: Builder, node: Node) -> int:
    results = []
    for arm in parts(node):
        tests = arm.child_by_field_name("conditional_expressions")
        b.visit(tests)
        only_test = first_part(tests) if len(parts(tests)) == 1 else None
        results.append(visit_where(b, arm.child_by_field_name("return_expression"), only_test, True))
    return b.either(results)


@HANDLERS.on("throw_expression")
def _throw(b: Builder, node: Node) -> int:
    b.visit_children(node)
    return NOTHING


@HANDLERS.on("require_expression", "require_once_expression", "include_expression", "include_once_expression")
def _include(b: Builder, node: Node) -> int:
    b.site(f.IMPORTS, b.add(f.Imported(_path_in(b, first_part(node)).replace("//", "/"))), node)
    return b.visit_children(node)


def _path_in(b: Builder, node: Node | None) -> str:
    """A constant or a call that is not known is taken for a folder."""
    if node is None:
        return DYNAMIC
    text, arguments = b.text(node), parts(node.child_by_field_name("arguments"))
    if node.type in ("string", "encapsed_string", "parenthesized_expression", "argument", "binary_expression"):
        return "".join([_path_in(b, part) for part in parts(node)])
    if node.type == "string_content":
        return text
    if text == "__FILE__":
        return f"{ROOT}/{b.path}"
    if text == "__DIR__":
        return f"{ROOT}/{b.path}/.."
    if b.text(node.child_by_field_name("function")).lstrip("\\") == "dirname" and arguments:
        levels = b.text(arguments[1]) if len(arguments) > 1 else "1"
        return (
            folder_of(_path_in(b, arguments[0])) + "/.." * (int(levels) - 1)
            if len(levels) == 1 and levels.isdecimal()
            else DYNAMIC
        )
    return DYNAMIC if node.type == "variable_name" else DYNAMIC + "/"
