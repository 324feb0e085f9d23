"""Method calls, `super` and blocks."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.passings import note_passing
from graphkeep.languages.ruby.constants import CONSTANT_PATH, constant, use_constant
from graphkeep.languages.ruby.context import Context, context, entering, self_in
from graphkeep.languages.ruby.definitions import CONSTRUCTOR, bind_parameters
from graphkeep.languages.ruby.expressions import literal_name, method_named, own_self, result_of, send
from graphkeep.languages.ruby.factories import MAKERS, made_by_factory
from graphkeep.languages.ruby.fields import write_keywords
from graphkeep.languages.ruby.macros import MACROS, refer_to_callbacks
from graphkeep.languages.ruby.views import helper_named
from graphkeep.languages.scopes import BLOCK
from graphkeep.languages.syntax import Handlers, first_part, parts

HANDLERS = Handlers()

SENDS = ("send", "public_send", "__send__", "try", "try!")
SAME_OBJECT = ("tap", "dup", "clone", "freeze", "itself", "presence")
# Their blocks run with some other `self`.
EVALUATORS = ("instance_eval", "instance_exec", "class_eval", "class_exec", "module_eval")
MEMOIZED = ("let", "let!", "subject", "subject!")


@HANDLERS.on("call")
def _call(b: Builder, node: Node) -> int:
    receiver, at = node.child_by_field_name("receiver"), node.child_by_field_name("method")
    name, arguments = b.text(at) or "call", parts(node.child_by_field_name("arguments"))
    if receiver is None and name in MACROS and MACROS[name](b, node, name, arguments):
        return UNKNOWN
    if receiver is None:
        refer_to_callbacks(b, name, arguments)
    callee, result = _callee_and_result(b, receiver, at or node, name, arguments)
    if name in MAKERS:
        result = b.fallback(result, made_by_factory(b, receiver, name, arguments))
    expected = b.parameter_of(callee, 0)
    if name == "tap":
        expected = b.add(f.Signature((result,), UNKNOWN))
    _visit_arguments(b, _taker(b, name, callee, result), arguments, expected)
    if (block := node.child_by_field_name("block")) is not None:
        inside = _context_of_block(b, receiver, name, block)
        value = _block(b, block, block, expected, inside, _described(b, name, arguments))
        if receiver is None and name in MEMOIZED:
            _bind_memoized(b, name, arguments, value)
    return NOTHING if receiver is None and name in ("raise", "fail") else result


def _taker(b: Builder, name: str, callee: int, result: int) -> int:
    """The method that gets a call's arguments."""
    made = b.nodes[result]
    if name == "new" and type(made) is f.Fallback and type(call := b.nodes[made.first]) is f.Call:
        return b.member(b.add(f.InstanceOf(call.callee)), CONSTRUCTOR)
    return UNKNOWN if name in SENDS else callee


def _visit_arguments(b: Builder, taker: int, arguments: list[Node], expected_block: int) -> None:
    """`&:name` calls that method on what the block would be given."""
    placed: list[int] = []
    by_keyword: dict[str, int] = {}
    for argument in arguments:
        kind = argument.type
        if kind == "block_argument" and (method := literal_name(b, first_part(argument))):
            send(b, method, b.parameter_of(expected_block, 0), argument)
        elif kind == "pair":
            by_keyword[b.text(argument.child_by_field_name("key"))] = b.visit(argument)
        else:
            placed.append(b.visit(argument))
            # No position is known after a splat.
            taker = UNKNOWN if kind == "splat_argument" else taker
    note_passing(b, taker, (*placed, *by_keyword.values()), tuple(by_keyword))


def _bind_memoized(b: Builder, macro: str, arguments: list[Node], value: int) -> None:
    """RSpec's `let(:cart) { ... }` and `subject { ... }`."""
    for name in {literal_name(b, arguments[0]) if arguments else "", "subject" if "subject" in macro else ""}:
        b.bind(name, value, variable=True)


def _callee_and_result(
    b: Builder, receiver: Node | None, at: Node, name: str, arguments: list[Node]
) -> tuple[int, int]:
    if at.type == "super":
        return UNKNOWN, _super(b, at)
    if name == "new" and receiver is not None:
        maker = use_constant(b, receiver, f.CALLS)
        made = b.add(f.Call(maker, constructs=True))
        write_keywords(b, made, arguments)
        # What is no class, such as a relation, may have a `new` of its own.
        return UNKNOWN, b.fallback(made, result_of(b, method_named(b, name, maker)))
    if name == "new" and context(b).is_class_level:
        return UNKNOWN, b.visit(at)
    owner = None if receiver is None else b.visit(receiver)
    if name == "class" and owner is not None:
        return UNKNOWN, b.add(f.ClassOf(owner))
    if receiver is not None and receiver.type == "identifier" and b.text(receiver) == "helpers":
        callee = b.site(f.CALLS, b.fallback(method_named(b, name, owner), helper_named(b, name)), at, "." + name).node
    elif owner is not None and name not in SENDS and (mailer := _mailer(b, receiver)):
        own = method_named(b, name, owner)
        return b.site(f.CALLS, b.fallback(own, method_named(b, name, mailer)), at, "." + name).node, result_of(b, own)
    else:
        callee = _called_method(b, owner, at, name, arguments)
    if name in SAME_OBJECT:
        return callee, own_self(b) if owner is None else owner
    return callee, result_of(b, callee)


def _mailer(b: Builder, receiver: Node | None) -> int:
    """The object whose method `UserMailer.welcome` and `UserMailer.with(user:).welcome` run."""
    if receiver is not None and receiver.type == "call" and b.text(receiver.child_by_field_name("method")) == "with":
        receiver = receiver.child_by_field_name("receiver")
    if receiver is None or receiver.type not in ("constant", "scope_resolution"):
        return UNKNOWN
    written = b.text(receiver)
    is_mailer = written.endswith("Mailer") and CONSTANT_PATH.fullmatch(written)
    return b.add(f.InstanceOf(constant(b, written))) if is_mailer else UNKNOWN


def _called_method(b: Builder, owner: int | None, at: Node, name: str, arguments: list[Node]) -> int:
    """`send(:name)` calls the method that it names, and `method(:name)` refers to it."""
    named = literal_name(b, arguments[0]) if arguments else ""
    if name in SENDS and named:
        return send(b, named, owner, arguments[0])
    if name == "method" and named:
        b.site(f.REFERENCES, method_named(b, named, owner), arguments[0])
    return send(b, name, owner, at)


@HANDLERS.on("super")
def _super(b: Builder, node: Node) -> int:
    around = context(b)
    if around.target is None or not around.method:
        return UNKNOWN
    callee = send(b, around.method, b.add(f.Super(around.target.key)), node)
    return UNKNOWN if around.is_class_level else result_of(b, callee)


def _described(b: Builder, name: str, arguments: list[Node]) -> dict[str, int]:
    """The names that RSpec's `describe Cart` brings."""
    if name != "describe" or not arguments or not CONSTANT_PATH.fullmatch(written := b.text(arguments[0])):
        return {}
    return {"described_class": constant(b, written), "subject": b.add(f.InstanceOf(constant(b, written)))}


def _context_of_block(b: Builder, receiver: Node | None, name: str, block: Node) -> Context:
    around = context(b)
    if around.owner and receiver is None and name == "included":
        return around
    if any(statement.type == "method" for statement in parts(block.child_by_field_name("body"))):
        # The methods go to a class that is made or chosen at run time. An example group also sees those around it.
        holder = b.anonymous(SymbolKind.CLASS)
        outer = around.selves if receiver is None and name not in EVALUATORS else ()
        holder.bases += [own for own in outer if isinstance(b.nodes[own], f.Receiver)]
        return around._replace(owner=holder, target=holder, selves=(self_in(b, holder, False),), is_class_level=False)
    if name in EVALUATORS:
        return around._replace(owner=None, target=None, selves=(), is_class_level=False)
    return _deferred(b) if receiver is None else around


def _deferred(b: Builder) -> Context:
    """A block that a class's body hands to a macro mostly runs later, on one of its objects."""
    around = context(b)
    if around.owner is None or around.method or not around.is_class_level:
        return around
    return around._replace(selves=(self_in(b, around.owner, False), *around.selves), is_class_level=False)


@HANDLERS.on("lambda")
def _lambda(b: Builder, node: Node) -> int:
    _block(b, node, node.child_by_field_name("body") or node, UNKNOWN, _deferred(b), {})
    return UNKNOWN


def _block(b: Builder, head: Node, block: Node, expected: int, inner: Context, given: dict[str, int]) -> int:
    b.push_scope(BLOCK)
    with entering(b, inner):
        if head.child_by_field_name("parameters") is None:
            given |= dict.fromkeys(["_1", "it"], b.parameter_of(expected, 0)) | {"_2": UNKNOWN}
        for name, value in given.items():
            b.bind(name, value, variable=True)
        bind_parameters(b, head, lambda index, _name: b.parameter_of(expected, index))
        result = b.visit_field(block, "body")
    b.pop_scope()
    return result
