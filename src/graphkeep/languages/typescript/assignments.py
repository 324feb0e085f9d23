"""Declarations and assignments: the ways in which JavaScript gives a function, class or object its name."""

from msgspec.structs import replace
from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.containers import growing
from graphkeep.languages.facts import NOTHING, UNKNOWN, Definition
from graphkeep.languages.fields import declare_field, use_label
from graphkeep.languages.scopes import Scope
from graphkeep.languages.syntax import Handlers, first_part, parts
from graphkeep.languages.typescript import jsdoc
from graphkeep.languages.typescript.classes import named_class
from graphkeep.languages.typescript.expressions import use, write_to
from graphkeep.languages.typescript.functions import named_function, visit_expecting
from graphkeep.languages.typescript.names import (
    FUNCTIONS,
    bind_pattern,
    constant_key,
    declare,
    unwrapped,
    wrapped_by_react,
)
from graphkeep.languages.typescript.signs import is_plain_export, only_listing, takes_only_named_members

HANDLERS = Handlers()

DECLARING_BLOCKS = frozenset({"program", "export_statement", "ambient_declaration"})
EXPORT_OBJECTS = ("module.exports", "exports")


def named_value(b: Builder, name: str, around: Node, value: Node | None, declared: int = UNKNOWN) -> int | None:
    """The symbol for a function or class that is given a name. None for any other value."""
    inner = unwrapped(value)
    if inner is not None and inner.type in FUNCTIONS:
        if value is not None and value.type in ("as_expression", "satisfies_expression") and len(parts(value)) > 1:
            declared = b.visit(parts(value)[1])
        return named_function(b, name, SymbolKind.FUNCTION, around, inner, declared)
    if inner is not None and inner.type == "class":
        return named_class(b, name, around, inner)
    return None


def named_variable(b: Builder, name: str, around: Node, value: Node | None, typed: Node | None = None) -> int:
    """A symbol for a value at the top of a file."""
    # A short value says as much as a signature does.
    body = value if around.end_point[0] > around.start_point[0] else None
    definition = declare(b, name, SymbolKind.VARIABLE, around, body)
    with b.within(b.under(name, holds=True)):
        declared = b.visit(typed)
        given = visit_expecting(b, value, declared, named=True) if value is not None else NOTHING
    is_literal = value is not None and value.type == "object"
    # A literal has its declared type for a base, and its own functions are the ones that run.
    given = _as_named(b, value, given) if typed is None else given
    definition.value = b.fallback(declared, given) if typed is not None and not is_literal else given
    if doc := b.state(jsdoc.Docs).get(definition.key):
        definition.value = b.fallback(jsdoc.stated_types(b, doc).get(jsdoc.VALUE, UNKNOWN), definition.value)
    return b.defined(definition)


def _as_named(b: Builder, value: Node | None, given: int) -> int:
    return growing(b, given) if value is not None and value.type == "array" else given


@HANDLERS.on("lexical_declaration", "variable_declaration")
def declare_variables(b: Builder, node: Node) -> int:
    for declarator in parts(node):
        if declarator.type == "variable_declarator":
            declare_variable(b, declarator, node)
    return UNKNOWN


def declare_variable(b: Builder, node: Node, statement: Node) -> list[str]:
    target, typed, value = (node.child_by_field_name(field) for field in ("name", "type", "value"))
    scope = b.scope.function_scope() if statement.type == "variable_declaration" else b.scope
    is_import = _is_loading(b, value)
    if target is None or target.type != "identifier" or is_import:
        return _declare_pattern(b, node, statement, scope, is_import=is_import)
    name = b.text(target)
    bound = _declare_symbol(b, name, node, statement, value, typed)
    is_symbol = bound is not None
    if bound is None:
        bound = _local_value(b, name, statement, value, typed)
    if typed is not None:
        scope.declared[name] = bound
    b.bind(name, bound, variable=not is_symbol, merges=True, scope=scope)
    return [name]


def _declare_pattern(b: Builder, node: Node, statement: Node, scope: Scope, *, is_import: bool) -> list[str]:
    target, declared = node.child_by_field_name("name"), b.visit_field(node, "type")
    given = b.fallback(declared, visit_expecting(b, node.child_by_field_name("value"), declared))
    if b.reads[-1] == given and takes_only_named_members(target):
        # Each of those is a read of its own.
        b.reads[-1] = UNKNOWN
    names = bind_pattern(b, target, given, scope, variable=not is_import)
    is_exported = statement.parent is not None and statement.parent.type == "export_statement"
    for name in names if is_exported and not is_import else ():
        definition = declare(b, name, SymbolKind.VARIABLE, node, None)
        definition.value = scope.bindings[name].pop().node
        b.bind(name, b.defined(definition), variable=False, merges=True, scope=scope)
    return names


def _declare_symbol(
    b: Builder, name: str, node: Node, statement: Node, value: Node | None, typed: Node | None
) -> int | None:
    """None, with nothing walked, for a local variable that holds no function or class."""
    inner = unwrapped(value)
    callback = wrapped_by_react(b, value, ("useCallback",))
    if callback is not None and callback.type in FUNCTIONS:
        if inner is not None and (hook := inner.child_by_field_name("function")) is not None:
            use(b, hook, f.CALLS)
        bound = named_function(b, name, SymbolKind.FUNCTION, node, callback)
        for dependencies in parts(callback.parent)[1:]:
            b.visit(dependencies)
        return bound
    if inner is not None and (inner.type in FUNCTIONS or inner.type == "class"):
        with b.within(b.frame_of(Definition(b.qualify(name), SymbolKind.FUNCTION), local=False)):
            declared = b.visit(typed)
        return named_value(b, name, node, value, declared) or UNKNOWN
    if not b.frame.local and statement.parent is not None and statement.parent.type in DECLARING_BLOCKS:
        return named_variable(b, name, node, value, typed)
    return None


def _local_value(b: Builder, name: str, statement: Node, value: Node | None, typed: Node | None) -> int:
    declared, inner = b.visit(typed), unwrapped(value)
    with b.within(b.under(name) if inner is not None and inner.type == "object" else b.frame):
        given = visit_expecting(b, value, declared, named=True) if value is not None else NOTHING
    if typed is None:
        return b.fallback(jsdoc.type_before(b, statement), _as_named(b, value, given))
    return UNKNOWN if declared == UNKNOWN else b.fallback(declared, given)


def _is_loading(b: Builder, value: Node | None) -> bool:
    """Whether a value is a loaded module or a part of one, so that its variable is an import."""
    while value is not None and value.type in ("member_expression", "await_expression", "parenthesized_expression"):
        value = first_part(value)
    function = value.child_by_field_name("function") if value is not None and value.type == "call_expression" else None
    return (
        function is not None and function.type in ("import", "identifier") and b.text(function) in ("require", "import")
    )


@HANDLERS.on("assignment_expression", "augmented_assignment_expression")
def _assignment(b: Builder, node: Node) -> int:
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    if left is None:
        return b.visit_children(node)
    if b.text(node.child_by_field_name("operator")) not in ("", "??=", "||=", "&&="):
        write_to(b, left)
        b.visit(right)
        return UNKNOWN
    if left.type == "identifier":
        name = b.text(left)
        holder = b.scope.holder(name)
        value = visit_expecting(b, right, holder.declared.get(name, UNKNOWN) if holder else UNKNOWN)
        b.reassign(name, value)
        return value
    if left.type == "member_expression":
        return _assign_member(b, node, left, right)
    if left.type == "subscript_expression":
        expected = write_to(b, left)
        key = constant_key(b, left.child_by_field_name("index"))
        if key and b.frame.owner is not None and b.text(left.child_by_field_name("object")) == "this":
            return _assign_field(b, b.frame.owner, node, key, UNKNOWN)
        return visit_expecting(b, right, expected)
    _visit_target(b, left, b.visit(right))
    return UNKNOWN


def _visit_target(b: Builder, target: Node | None, value: int = UNKNOWN) -> None:
    """What a pattern reads: its defaults, its computed keys and the owners of its members. A name is only written."""
    if target is None or target.type in ("identifier", "shorthand_property_identifier_pattern"):
        return
    if target.type == "pair_pattern":
        b.visit_field(target, "key")
        _visit_target(b, target.child_by_field_name("value"), value)
    elif target.type in ("assignment_pattern", "object_assignment_pattern"):
        b.visit_field(target, "right")
        _visit_target(b, target.child_by_field_name("left"))
    elif target.type.endswith("_pattern"):
        for part in parts(target):
            key = part.child_by_field_name("key") or part.child_by_field_name("left") or part
            is_keyed = target.type == "object_pattern" and "property_identifier" in key.type
            _visit_target(b, part, b.use_member(value, key) if is_keyed else UNKNOWN)
    else:
        write_to(b, target)


def _assign_member(b: Builder, node: Node, left: Node, right: Node | None) -> int:
    target, at = left.child_by_field_name("object"), left.child_by_field_name("property")
    if target is None or at is None:
        return b.visit_children(node)
    path, name = b.text(target), b.text(at)
    if (path, name) == ("module", "exports"):
        return export_whole(b, f.WHOLE_MODULE, node, right)
    if path in EXPORT_OBJECTS:
        return _assign_export(b, node, name, right)
    if target.type == "this" and b.frame.owner is not None:
        return _assign_field(b, b.frame.owner, node, name, b.use_member(b.frame.receiver, at, f.WRITES))
    holder = _extended_definition(b, path.removesuffix(".prototype"))
    if holder is not None:
        return _attach(b, holder, node, name, right, path)
    expected, function = b.use_member(b.visit(target), at, f.WRITES), unwrapped(right)
    is_named = not b.frame.local and path != "this" and all(part.isidentifier() for part in path.split("."))
    if is_named and function is not None and function.type in FUNCTIONS:
        return named_function(b, f"{path}.{name}", SymbolKind.METHOD, node, function, expected)
    return visit_expecting(b, right, expected)


def _assign_export(b: Builder, node: Node, name: str, right: Node | None) -> int:
    """`exports.name = ...`, which defines a symbol unless it passes on one that exists."""
    inner = unwrapped(right)
    is_new = inner is not None and inner.type in ("object", "call_expression", "new_expression") and not b.frame.source
    value = named_value(b, name, node, right) or (named_variable(b, name, node, right) if is_new else b.visit(right))
    b.facts.exports[name] = b.either([b.facts.exports.get(name, NOTHING), value])
    return value


def _assign_field(b: Builder, owner: Definition, node: Node, name: str, expected: int) -> int:
    """In JavaScript a constructor's assignments declare the fields, so the functions in them are members."""
    right, owner_name = node.child_by_field_name("right"), f.qualified_name(owner.key)
    function, is_typescript = unwrapped(right), "ts" in b.path.rpartition(".")[2]
    is_constructor = bool(owner_name) and b.frame.source in (owner_name, f"{owner_name}.constructor")
    if is_typescript or not is_constructor or function is None or function.type not in (*FUNCTIONS, "object"):
        value = _as_named(b, right, visit_expecting(b, right, expected))
    elif function.type == "object":
        with b.within(replace(b.frame, prefix=f"{owner_name}.{name}")):
            value = visit_expecting(b, right, UNKNOWN, named=True)
    else:
        with b.within(replace(b.frame, prefix=owner_name)):
            value = named_function(b, name, SymbolKind.METHOD, node, function, UNKNOWN, owner, b.frame.receiver)
    if (stated := jsdoc.type_before(b, node.parent)) != UNKNOWN:
        b.add_member(owner, name, b.fallback(stated, value), declared=True)
    # TypeScript declares every field, so there an assignment must not hide the one in a base class.
    if name in owner.members or not is_typescript:
        b.add_member(owner, name, value)
    if not is_typescript and not name.startswith("["):
        declare_field(b, owner, name, node, right, is_assignment=True)
    return value


def _extended_definition(b: Builder, name: str) -> Definition | None:
    """The function, class, object or top-level variable that `name.member = ...` adds to, next to its declaration."""
    holder = b.scope.holder(name)
    if holder is None or name in holder.declared or holder.function_scope() is not b.scope.function_scope():
        return None
    bound = holder.reaching(name)[0].node
    value = b.nodes[bound]
    return (
        b.definition_at(value.named, SymbolKind.OBJECT) if isinstance(value, f.InstanceOf) else b.definition_at(bound)
    )


def _attach(b: Builder, holder: Definition, node: Node, name: str, right: Node | None, spelled: str) -> int:
    owner = holder
    if holder.kind == SymbolKind.VARIABLE:
        current = b.nodes[holder.value]
        known = b.definition_at(current.named, SymbolKind.OBJECT) if isinstance(current, f.InstanceOf) else None
        owner = known or b.anonymous(SymbolKind.OBJECT)
        if known is None:
            owner.bases, holder.value = [holder.value], b.add(f.InstanceOf(b.defined(owner)))
    inner = unwrapped(right)
    with b.within(replace(b.frame, prefix=f.qualified_name(holder.key) or b.qualify(spelled))):
        if name == "prototype":
            value = visit_expecting(b, right, UNKNOWN, named=True)
            owner.bases.append(value)
            return value
        if inner is not None and inner.type in FUNCTIONS:
            value = named_function(
                b, name, SymbolKind.METHOD, node, inner, UNKNOWN, owner, b.add(f.Receiver(owner.key))
            )
        elif inner is not None and inner.type == "object":
            with b.within(b.under(name)):
                value = visit_expecting(b, right, UNKNOWN, named=True)
        else:
            value = _attach_data(b, holder, node, name, right)
            if (
                inner is not None
                and inner.type == "assignment_expression"
                and b.definition_at(value, SymbolKind.METHOD)
            ):
                # `a.set = a.header = function` gives one function two names, and callers use either.
                b.add_member(owner, name, b.defined(declare(b, name, SymbolKind.METHOD, node, inner)))
    b.add_member(owner, name, value)
    return value


def _attach_data(b: Builder, holder: Definition, node: Node, name: str, right: Node | None) -> int:
    """It sets a field if what it is attached to has one, and gives a class one if it has not."""
    left = node.child_by_field_name("left")
    if left is None or (at := left.child_by_field_name("property")) is None:
        return b.visit(right)
    if holder.kind == SymbolKind.VARIABLE:
        # The variable's value as it was declared: what is attached stands before that.
        made = b.nodes[holder.value]
        attached = b.definition_at(made.named) if isinstance(made, f.InstanceOf) else None
        declared = attached.bases[-1] if attached and attached.bases else UNKNOWN
    else:
        declared = b.add(f.InstanceOf(b.defined(holder)))
    if holder.kind == SymbolKind.CLASS:
        declare_field(b, holder, name, node, right, is_assignment=True)
    use_label(b, declared, name, at)
    return b.visit(right)


@HANDLERS.on("expression_statement")
def _statement(b: Builder, node: Node) -> int:
    """`Object.assign(Type.prototype, {...})` adds members as assignments do."""
    if is_plain_export(b, node):
        with only_listing(b, node):
            return b.visit_children(node)
    call = first_part(node)
    if call is None or not b.source.startswith(b"Object.assign(", call.start_byte) or call.type != "call_expression":
        return b.visit_children(node)
    arguments = parts(call.child_by_field_name("arguments"))
    is_plain = len(arguments) > 1 and b.text(call.child_by_field_name("function")) == "Object.assign"
    holder = _extended_definition(b, b.text(arguments[0]).removesuffix(".prototype")) if is_plain else None
    if holder is None:
        return b.visit_children(node)
    for source in arguments[1:]:
        _attach(b, holder, node, "prototype", source, b.text(arguments[0]))
    return UNKNOWN


def export_whole(b: Builder, export: str, around: Node, value: Node | None) -> int:
    """`module.exports = value`, `export = value` or `export default value`."""
    inner = unwrapped(value)
    kind = inner.type if inner is not None else ""
    name = b.text(inner.child_by_field_name("name")) if inner is not None else ""
    if kind == "object" and export == f.WHOLE_MODULE:
        exported = visit_expecting(b, value, UNKNOWN, named=True)
    elif kind in ("object", "call_expression", "new_expression") and not _is_loading(b, inner):
        exported = named_variable(b, "default", around, value)
    else:
        exported = named_value(b, name or "default", around, value) or b.visit(value)
    b.facts.exports[export] = b.either([b.facts.exports.get(export, NOTHING), exported])
    return exported
