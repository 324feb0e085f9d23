"""Calls and `new`."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.names import Family
from graphkeep.languages.passings import file_passings, note_passing
from graphkeep.languages.php.described import export_prelude, in_prelude
from graphkeep.languages.php.expressions import class_in, narrow, string_in
from graphkeep.languages.php.fields import PROMOTED, use_field
from graphkeep.languages.php.names import NAMES, global_named, use_class
from graphkeep.languages.php.results import GIVEN_TO_CLOSURE, carry_scopes, told_result
from graphkeep.languages.php.views import Compacted, argument_values, names_in
from graphkeep.languages.syntax import Handlers, child_of_type, first_part, parts

HANDLERS = Handlers()

CONSTRUCTOR = "__construct"
# Where each takes a function's name as a string. The last three are WordPress's.
CALLBACK_POSITIONS = {"array_map": 0, "call_user_func": 0, "call_user_func_array": 0, "set_error_handler": 0}
CALLBACK_POSITIONS |= {"spl_autoload_register": 0, "register_shutdown_function": 0}
CALLBACK_POSITIONS |= dict.fromkeys(["array_filter", "array_walk", "array_reduce", "usort", "uasort", "uksort"], 1)
CALLBACK_POSITIONS |= dict.fromkeys(["add_action", "add_filter", "add_shortcode"], 1)


def _action_of(call: Node) -> int:
    """`save(...)` makes a closure and calls nothing."""
    first = first_part(call.child_by_field_name("arguments"))
    return f.REFERENCES if first is not None and first.type == "variadic_placeholder" else f.CALLS


def _result(b: Builder, call: Node, callee: int, name: str, given: int = UNKNOWN) -> int:
    """`given` is what a closure among the arguments gets."""
    if _action_of(call) == f.REFERENCES:
        return callee
    arguments = parts(call.child_by_field_name("arguments"))
    if name == "compact":
        _note_compacted(b, call)
    values = [visit_argument(b, argument, given) for argument in arguments]
    _note_arguments(b, callee, arguments, values)
    result = UNKNOWN if callee == UNKNOWN else b.add(f.Call(callee))
    return told_result(b, call, name, arguments, values, result)


def _note_arguments(b: Builder, callee: int, arguments: list[Node], values: list[int]) -> None:
    """Named arguments come last."""
    if max(values, default=UNKNOWN) > f.PRIMITIVE and not any(
        b.source.startswith(b"...", a.start_byte) for a in arguments
    ):
        labels = [b.text(label) for argument in arguments if (label := argument.child_by_field_name("name"))]
        note_passing(b, callee, tuple(values), tuple(labels))


def finish(b: Builder) -> None:
    b.finish()
    file_passings(b, Family.PHP, CONSTRUCTOR)
    if in_prelude(b):
        export_prelude(b)


def _note_compacted(b: Builder, call: Node) -> None:
    names = ["$" + name for argument in argument_values(call) for _, name in names_in(b, argument)]
    b.state(Compacted)[call.id] = {
        name: b.lookup(name) if b.scope.bound_so_far(name, False) else UNKNOWN for name in names
    }


@HANDLERS.on("argument")
def visit_argument(b: Builder, node: Node, given: int = UNKNOWN) -> int:
    """A name before the value is the parameter's."""
    return b.visit_expecting(node.named_child(node.named_child_count - 1), given) if node.named_child_count else UNKNOWN


@HANDLERS.on("function_call_expression")
def _function_call(b: Builder, node: Node) -> int:
    function, arguments = node.child_by_field_name("function"), parts(node.child_by_field_name("arguments"))
    if function is None or function.type not in NAMES:
        callee = b.visit(function)
        if function is not None and callee != UNKNOWN:
            b.site(f.CALLS_VARIABLE, callee, function)
        return _result(b, node, callee, "")
    callee, name = global_named(b, b.text(function), f.FUNCTIONS), b.text(function).rpartition("\\")[2]
    b.site(_action_of(node), callee, function, name)
    position = CALLBACK_POSITIONS.get(name, len(arguments))
    if position < len(arguments) and (callback := string_in(b, first_part(arguments[position]))):
        b.site(f.REFERENCES, global_named(b, "\\" + callback, f.FUNCTIONS), arguments[position])
    result = _result(b, node, callee, name)
    if name == "assert" and arguments:
        narrow(b, arguments[0], True)
    return result


@HANDLERS.on("member_call_expression", "nullsafe_member_call_expression", "scoped_call_expression")
def _method_call(b: Builder, node: Node) -> int:
    scope, name = node.child_by_field_name("scope"), node.child_by_field_name("name")
    owner = b.visit_field(node, "object") if scope is None else class_in(b, scope)
    if name is None or name.type != "name":
        b.visit(name)
        return _result(b, node, UNKNOWN, "")
    if b.text(name) == CONSTRUCTOR:
        _set_promoted(b, owner, node.child_by_field_name("arguments"))
    called, callee = b.text(name), b.use_member(owner, name, _action_of(node))
    if owner != UNKNOWN:
        carry_scopes(b, node, owner, name)
    given = b.member(owner, GIVEN_TO_CLOSURE[called]) if called in GIVEN_TO_CLOSURE else UNKNOWN
    return _result(b, node, callee, called, given)


@HANDLERS.on("object_creation_expression")
def _new(b: Builder, node: Node) -> int:
    made = first_part(node)
    if made is None or made.type == "anonymous_class":
        return b.visit(made)
    if made.type in NAMES:
        callee = use_class(b, made, f.CALLS)
    elif (callee := b.visit(made)) != UNKNOWN:
        b.site(f.CALLS_VARIABLE, callee, made)
    made_object = b.add(f.InstanceOf(callee))
    _set_promoted(b, made_object, arguments := child_of_type(node, "arguments"))
    listed = parts(arguments)
    values = [b.visit(argument) for argument in listed]
    _note_arguments(b, b.member(made_object, CONSTRUCTOR) if values else UNKNOWN, listed, values)
    return made_object


def _set_promoted(b: Builder, made: int, arguments: Node | None) -> None:
    for argument in parts(arguments):
        if (label := argument.child_by_field_name("name")) is not None:
            use_field(b, made, PROMOTED, label, f.WRITES)


@HANDLERS.on("attribute")
def _attribute(b: Builder, node: Node) -> int:
    _set_promoted(b, b.add(f.InstanceOf(class_in(b, first_part(node)))), node.child_by_field_name("parameters"))
    return b.visit_field(node, "parameters")
