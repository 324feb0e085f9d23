"""The value of each kind of node in a file's facts."""

from functools import partial

from msgspec.structs import replace

from graphkeep.core.kinds import TYPE_KINDS
from graphkeep.languages import facts as f
from graphkeep.link.calls import instantiate, parameter_of, result_of, signatures
from graphkeep.link.contexts import context_member
from graphkeep.link.engine.units import Evaluators, Unit
from graphkeep.link.engine.values import (
    NOTHING,
    PRIMITIVE,
    SEALED,
    SELF,
    UNKNOWN,
    ClassValue,
    Def,
    Deferred,
    External,
    Function,
    Given,
    Heirs,
    Instance,
    Module,
    NamePattern,
    Special,
    SuperValue,
    Table,
    Tuple,
    TypeVar,
    Union,
    Value,
    deferred,
    definition_of,
    definitions_in,
    is_prelude,
    is_sealed,
    options,
    substitute,
    tells_of_project,
    trimmed,
    union,
    union_of_found,
)
from graphkeep.link.fields import labelled, runs_when_named
from graphkeep.link.members import READ_KINDS, as_def, followed_value, item_at, member, own_instance, read, value_of
from graphkeep.link.modules.imports import free_name, imported_module, whole_module
from graphkeep.link.namespaces.fit import common_type
from graphkeep.link.namespaces.lookup import look_up, opened_for_project
from graphkeep.link.namespaces.shapes import labelled_parameter, position_of
from graphkeep.link.published import global_name, shared_value
from graphkeep.link.traits.implementations import with_named_arguments
from graphkeep.link.traits.methods import item
from graphkeep.link.wiring.channels import handlers_of
from graphkeep.link.wiring.commands import invoked
from graphkeep.link.wiring.fixtures import requested

EVALUATORS = Evaluators()


def _values(u: Unit, nodes: tuple[int, ...]) -> tuple[Value, ...]:
    return tuple([trimmed(value_of(u, node), 1) for node in nodes])


@EVALUATORS.on(f.Constant)
def _constant(u: Unit, node: f.Constant, index: int) -> Value:
    return (UNKNOWN, NOTHING, PRIMITIVE)[index]


@EVALUATORS.on(f.Free)
def _free(u: Unit, node: f.Free, index: int) -> Value:
    found = free_name(u, node.name)
    return global_name(u, node.name) if found is UNKNOWN and u.facts.sees_globals else found


@EVALUATORS.on(f.Defined)
def _defined(u: Unit, node: f.Defined, index: int) -> Value:
    return as_def(u, u.facts.definitions[node.key])


@EVALUATORS.on(f.Imported)
def _imported(u: Unit, node: f.Imported, index: int) -> Value:
    module = imported_module(u, node.specifier)
    return (member(u, module, node.name) or UNKNOWN) if node.name else module


@EVALUATORS.on(f.Either)
def _either(u: Unit, node: f.Either, index: int) -> Value:
    return u.follow(index)


@EVALUATORS.on(f.Member)
def _member(u: Unit, node: f.Member, index: int) -> Value:
    owner = value_of(u, node.owner)
    if node.name == f.DESCRIBED:
        return union([_described(u, option) for option in options(owner)])
    if node.name == f.AWAITED:
        return union([member(u, option, f.AWAITED) or option for option in options(owner)])
    found = member(u, owner, node.name)
    if (found is None or found is UNKNOWN) and u.facts.is_untyped:
        return _left_to_heirs(owner, node.name, is_missing=found is None)
    return found or UNKNOWN


def _left_to_heirs(owner: Value, name: str, *, is_missing: bool) -> Value:
    """What a mixin uses of `self` or `super` and does not have comes from the classes that it is mixed into."""
    receiver = owner.receiver if type(owner) is SuperValue else owner if is_missing else None
    if type(receiver) is not TypeVar or receiver.name != SELF or type(receiver.bound) is not Instance:
        return UNKNOWN
    return deferred(Heirs(receiver.bound.definition, skips_base=receiver is not owner), name)


def _described(u: Unit, value: Value) -> Value:
    return (member(u, value, f.DESCRIBED) or value) if type(value) is Instance else value


@EVALUATORS.on(f.Call)
def _call(u: Unit, node: f.Call, index: int) -> Value:
    result = result_of(u, value_of(u, node.callee), node, partial(value_of, u)) or UNKNOWN
    # Overloads that could not be told apart may differ in their results.
    return UNKNOWN if type(result) is Union and u.language.has_overloads else result


@EVALUATORS.on(f.Lookup)
def _lookup(u: Unit, node: f.Lookup, index: int) -> Value:
    found = look_up(u, node)
    if node.owner is None or not u.facts.is_untyped:
        return found
    return union(
        [found, *[owner.then(node.name) for owner in options(value_of(u, node.owner)) if type(owner) is Deferred]]
    )


@EVALUATORS.on(f.Common)
def _common(u: Unit, node: f.Common, index: int) -> Value:
    return common_type(u, [value_of(u, option) for option in node.options])


@EVALUATORS.on(f.Item)
def _item(u: Unit, node: f.Item, index: int) -> Value:
    return item(u, node)


@EVALUATORS.on(f.Constrained)
def _constrained(u: Unit, node: f.Constrained, index: int) -> Value:
    return with_named_arguments(u, node)


@EVALUATORS.on(f.OpenedForProject)
def _opened_for_project(u: Unit, node: f.OpenedForProject, index: int) -> Value:
    return opened_for_project(u)


@EVALUATORS.on(f.Implicit)
def _implicit(u: Unit, node: f.Implicit, index: int) -> Value:
    expected = value_of(u, node.function)
    taken = [signature for option in options(expected) for signature in signatures(u, option)]
    given = {s.receiver if node.is_receiver else (*s.parameters, NOTHING)[0] for s in taken}
    if given == {NOTHING} or (not given and node.is_receiver and node.otherwise != f.NOTHING):
        return value_of(u, node.otherwise)
    return given.pop() if len(given) == 1 else UNKNOWN


@EVALUATORS.on(f.Evaluated)
def _evaluated(u: Unit, node: f.Evaluated, index: int) -> Value:
    named, call = u.denote(node.named), f.Call(node.named, (), node.type_arguments)
    if type(named) is Union and not u.language.has_overloads:
        argument = partial(value_of, u)
        return union([result_of(u, o, call, argument) if runs_when_named(u, o) else o for o in named.options])
    is_called = runs_when_named(u, named) or (isinstance(named, External) and node.type_arguments)
    return _call(u, call, index) if is_called else named


@EVALUATORS.on(f.Namespace)
def _namespace(u: Unit, node: f.Namespace, index: int) -> Value:
    return External(node.name.rpartition(".")[2], SEALED, (node.name,))


@EVALUATORS.on(f.InstanceOf)
def _instance_of(u: Unit, node: f.InstanceOf, index: int) -> Value:
    named = [
        whole_module(u, option) if isinstance(option, Module) else option for option in options(u.denote(node.named))
    ]
    # A type and a value may share a name, and then the type is meant.
    types = [option for option in named if isinstance(option, Def) and option.kind in TYPE_KINDS]
    chosen = [*types, *[option for option in named if option is UNKNOWN]] if types else options(read(u, union(named)))
    arguments = _values(u, node.arguments)
    if node.may_be_interface and type(chosen[0]) is External:
        return External(chosen[0].name, 1 if arguments else SEALED, may_be_interface=True)
    return union_of_found([_instance(u, option, arguments) for option in chosen]) or UNKNOWN


def _instance(u: Unit, named: Value, arguments: tuple[Value, ...]) -> Value | None:
    match named:
        case Def() if named.kind not in READ_KINDS:
            return instantiate(u, named, arguments)
        case External():
            is_plain = all(map(is_sealed, arguments)) if u.language.has_generic_libraries else not arguments
            return External(named.name, SEALED if u.language.libraries_are_typed and is_plain else 1)
        case ClassValue():
            return named.instance
        case TypeVar() | Special():
            return None if named is NOTHING else UNKNOWN if type(named) is Deferred else named
        case Function():
            return named.returns
        case Instance():
            return named if member(u, named, f.CALL) is None else UNKNOWN
    return UNKNOWN


@EVALUATORS.on(f.ClassOf)
def _class_of(u: Unit, node: f.ClassOf, index: int) -> Value:
    instances = options(trimmed(value_of(u, node.instance), 1))
    return union([ClassValue(option) if isinstance(option, Instance | TypeVar) else UNKNOWN for option in instances])


@EVALUATORS.on(f.Receiver)
def _receiver(u: Unit, node: f.Receiver, index: int) -> Value:
    return _self_in(u, node.key)


def _self_in(u: Unit, key: str) -> TypeVar:
    return TypeVar(SELF, own_instance(u, u.facts.definitions[key]))


@EVALUATORS.on(f.Super)
def _super(u: Unit, node: f.Super, index: int) -> Value:
    return SuperValue(_self_in(u, node.key))


@EVALUATORS.on(f.TypeParameter)
def _type_parameter(u: Unit, node: f.TypeParameter, index: int) -> Value:
    return TypeVar(node.name, trimmed(value_of(u, node.bound), 2))


@EVALUATORS.on(f.Signature)
def _signature(u: Unit, node: f.Signature, index: int) -> Value:
    returns = followed_value(u, node.returns)
    parameters = [trimmed(followed_value(u, parameter), 1) for parameter in node.parameters]
    receiver = NOTHING if node.receiver == f.NOTHING else trimmed(followed_value(u, node.receiver), 1)
    return Function(tuple(parameters), trimmed(returns, 1), node.variadic, receiver)


@EVALUATORS.on(f.Without)
def _without(u: Unit, node: f.Without, index: int) -> Value:
    value = value_of(u, node.value)
    tested = [option.definition for option in options(value_of(u, node.tested)) if type(option) is Instance]
    # One type of a prelude stands for several of the language's.
    excluded = [definition for definition in tested if not is_prelude(definition.path)]
    rest = [option for option in options(value) if type(option) is not Instance or option.definition not in excluded]
    for definition in excluded:
        rest = [option.then(definition) if type(option) is Deferred else option for option in rest]
    return union(rest) if rest else value


@EVALUATORS.on(f.TupleOf)
def _tuple(u: Unit, node: f.TupleOf, index: int) -> Value:
    return Tuple(_values(u, node.items))


@EVALUATORS.on(f.Position)
def _position(u: Unit, node: f.Position, index: int) -> Value:
    return union_of_found([item_at(u, option, node.index) for option in options(value_of(u, node.owner))]) or UNKNOWN


@EVALUATORS.on(f.ParameterOf)
def _parameter_of(u: Unit, node: f.ParameterOf, index: int) -> Value:
    function = value_of(u, node.function)
    position = node.index if node.labels is None else position_of(u, function, node.labels, node.index)
    expected = labelled_parameter(u, function, node.label) if node.label else parameter_of(u, function, position)
    generic = definition_of(function) if node.type_arguments else None
    given = dict(zip(generic.parameters, _values(u, node.type_arguments), strict=False)) if generic else None
    return substitute(expected, given) if given else expected


@EVALUATORS.on(f.Parameter)
def _parameter(u: Unit, node: f.Parameter, index: int) -> Value:
    given = deferred(Given(u.path, node.function, node.position, node.name, node.required))
    if node.declared == f.UNKNOWN:
        return UNKNOWN if u.is_prelude else given
    declared = value_of(u, node.declared)
    return replace(declared, actual=given) if type(declared) is Function else declared


@EVALUATORS.on(f.Added)
def _added(u: Unit, node: f.Added, index: int) -> Value:
    field = u.facts.nodes[u.facts.definitions[node.owner].members[node.name]]
    return deferred(Given(u.path, field.key, f.BY_KEYWORD, f.ADDED)) if type(field) is f.Defined else UNKNOWN


@EVALUATORS.on(f.Listed)
def _listed(u: Unit, node: f.Listed, index: int) -> Value:
    return deferred(Table(u.path, node.key))


@EVALUATORS.on(f.Matching)
def _matching(u: Unit, node: f.Matching, index: int) -> Value:
    step, owners = NamePattern(node.pattern), options(value_of(u, node.owner))
    return union([owner.then(step) if type(owner) is Deferred else deferred(owner, step) for owner in owners])


@EVALUATORS.on(f.Group)
def _group(u: Unit, node: f.Group, index: int) -> Value:
    return Module("", node.name)


@EVALUATORS.on(f.Named)
def _named(u: Unit, node: f.Named, index: int) -> Value:
    return context_member(u, node, node.member) if node.member else shared_value(u, node)


@EVALUATORS.on(f.Message)
def _message(u: Unit, node: f.Message, index: int) -> Value:
    return handlers_of(u, node)


@EVALUATORS.on(f.Requested)
def _requested(u: Unit, node: f.Requested, index: int) -> Value:
    return requested(u, node)


@EVALUATORS.on(f.Invoked)
def _invoked(u: Unit, node: f.Invoked, index: int) -> Value:
    return invoked(u, node)


@EVALUATORS.on(f.Vouched)
def _vouched(u: Unit, node: f.Vouched, index: int) -> Value:
    listed = u.facts.nodes[node.witnesses]
    found = [bool(definitions_in(u.denote(item))) for item in listed.items] if type(listed) is f.TupleOf else []
    return u.denote(node.value) if 2 * sum(found) >= len(found) else UNKNOWN


@EVALUATORS.on(f.Label)
def _label(u: Unit, node: f.Label, index: int) -> Value:
    return labelled(u, node)


@EVALUATORS.on(f.Through)
def _through(u: Unit, node: f.Through, index: int) -> Value:
    owners = options(value_of(u, node.owner))
    return union([o if type(o) is External and o.reach == SEALED else member(u, o, node.name) or o for o in owners])


@EVALUATORS.on(f.Fallback)
def _fallback(u: Unit, node: f.Fallback, index: int) -> Value:
    first = value_of(u, node.first)
    if tells_of_project(first):
        return first
    second = value_of(u, node.second)
    if tells_of_project(second):
        return second
    says_nothing = all(isinstance(option, Special) for option in options(first))
    return second if says_nothing and (second is not UNKNOWN or first is NOTHING) else first
