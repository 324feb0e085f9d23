"""The edges of a call."""

from graphkeep.core.carriers import CALLBACK, DECORATOR, FUNCTION_TABLE
from graphkeep.core.kinds import CALLABLE_KINDS, CLASS_KINDS, TYPE_KINDS, EdgeKind, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.link.callers import deferred_callee
from graphkeep.link.deferred import named_by
from graphkeep.link.edges.implicit import held_callables, wrappers_on_the_way
from graphkeep.link.edges.outcome import DEFINITIONS, Outcome
from graphkeep.link.edges.references import read_or_write, spelled_members
from graphkeep.link.engine.values import (
    MAY_BE_HIDDEN,
    NOTHING,
    UNDECLARED,
    UNKNOWN,
    Bound,
    ClassValue,
    Def,
    Deferred,
    External,
    Function,
    Given,
    Instance,
    Module,
    TypeVar,
    Union,
    Value,
    definitions_in,
    id_of,
    options,
)
from graphkeep.link.fields import runs_when_named
from graphkeep.link.members import READ_KINDS, direct_bases, member, own_member, read, value_of
from graphkeep.link.modules.interfaces import unknown_bases

CALL_TARGET_KINDS = CALLABLE_KINDS | CLASS_KINDS
UNCALLABLE_KINDS = TYPE_KINDS - CLASS_KINDS
KNOWN_CALLEES = DEFINITIONS | {External}


def call(outcome: Outcome, callee: Value) -> None:
    if type(callee) is Union or type(callee) is Module:
        _call_any_of(outcome, outcome.named(callee))
    elif type(callee) is Def and callee.kind in UNCALLABLE_KINDS:
        _call_any_of(outcome, [callee])
    elif callee is UNKNOWN or not _call_option(outcome, callee) or _has_unseen_implementers(outcome):
        outcome.keep_unresolved()
    elif type(callee) is External and callee.name == UNDECLARED:
        _keep_for_heirs(outcome)


def use(outcome: Outcome, value: Value) -> None:
    """Each thing that the name may be is called if it is a method, and else referred to."""
    u = outcome.unit
    if value is UNKNOWN or runs_when_named(u, value):
        call(outcome, value)
    elif type(value) is not Union or u.language.has_overloads:
        read_or_write(outcome, value)
    else:
        for option in value.options:
            if not runs_when_named(u, option):
                outcome.refer_to([option])
            if option is UNKNOWN or (runs_when_named(u, option) and not _call_option(outcome, option)):
                outcome.keep_unresolved()


def call_base(outcome: Outcome) -> None:
    u, node = outcome.unit, outcome.node
    owner = u.facts.nodes[node.owner] if isinstance(node, f.Member) else None
    bases = direct_bases(u, owner.key)[:1] if isinstance(owner, f.Super) else ()
    for base in [found for made in bases if type(made) is Instance for found in definitions_in(made.definition)]:
        if base.kind != SymbolKind.INTERFACE and u.ask(base.path, own_member, base.key, f.CONSTRUCT) is None:
            outcome.add(EdgeKind.CALLS, base)
            return
    call(outcome, u.denote(outcome.site.node))


def _call_any_of(outcome: Outcome, named: list[Value]) -> None:
    # An interface and a variable may share a name, and then the variable is what is called.
    values = [each for each in named if not (type(each) is Def and each.kind in UNCALLABLE_KINDS)]
    if not values:
        outcome.refer_to(named)
    settled = [_call_option(outcome, option) for option in values]
    if not all(settled) or _has_unseen_implementers(outcome):
        outcome.keep_unresolved()
    elif any(type(each) is External and each.name == UNDECLARED for each in values):
        _keep_for_heirs(outcome)


def _keep_for_heirs(outcome: Outcome) -> None:
    """A method that a type with a library's base does not declare is that base's, or one of an heir."""
    if owner := outcome.receiver():
        outcome.keep_unresolved(id_of(owner))


def _has_unseen_implementers(outcome: Outcome) -> bool:
    """Whether the receiver may be an interface whose methods are, in part, a library's."""
    u, node = outcome.unit, outcome.node
    if type(node) is not f.Member or not u.language.structural:
        return False
    owner = value_of(u, node.owner)
    if type(owner) is Instance and owner.definition.kind == SymbolKind.INTERFACE:
        return bool(unknown_bases(u, owner.definition))
    return type(owner) is External and owner.may_be_interface


def _call_option(outcome: Outcome, callee: Value) -> bool:
    """Returns whether it is known where the call goes."""
    if type(callee) is External:
        return True
    if type(callee) is Bound and MAY_BE_HIDDEN in callee.substitution:
        return False
    holder = callee.definition if type(callee) is Bound else callee
    if type(holder) is not Def or holder.kind not in READ_KINDS:
        return _call_value(outcome, callee, is_direct=True)
    return _call_held(outcome, holder, callee)


def _call_held(outcome: Outcome, holder: Def, callee: Value) -> bool:
    """The same, for a call of what a variable or a property holds."""
    held = [option for option in options(read(outcome.unit, callee)) if option is not NOTHING]
    is_variable = holder.kind == SymbolKind.VARIABLE
    # A variable that holds what a factory made is the only name that its callers know.
    aliased = [option for option in held if not (is_variable and _is_nested_function(option))]
    settled = [_call_value(outcome, option, is_direct=False) for option in aliased]
    for made in [made for option in held if option not in aliased for made in definitions_in(option)]:
        outcome.carry(DECORATOR, made)
    is_alias = aliased == held and all(definitions_in(option) or isinstance(option, ClassValue) for option in held)
    for target in definitions_in(holder):
        outcome.add(EdgeKind.CALLS if is_variable and not is_alias else EdgeKind.REFERENCES, target)
    return is_variable or all(settled)


def _call_value(outcome: Outcome, callee: Value, *, is_direct: bool) -> bool:
    if (later := deferred_callee(callee)) is not None:
        outcome.deferred.append((later, True))
        return False
    if type(callee) is ClassValue:
        made = callee.instance.bound if isinstance(callee.instance, TypeVar) else callee.instance
        callee, is_direct = made.definition if isinstance(made, Instance) else UNKNOWN, False
    elif type(callee) is Instance:
        callee, is_direct = member(outcome.unit, callee, f.CALL) or UNKNOWN, False
    for target in definitions_in(callee):
        kind = EdgeKind.CALLS if target.kind in CALL_TARGET_KINDS else EdgeKind.REFERENCES
        outcome.add(kind, target, is_direct=is_direct)
        _call_wrappers(outcome, target)
    if type(callee) is Function and outcome.unit.language.has_overloads:
        return not outcome.unit.language.has_function_tables
    return KNOWN_CALLEES.issuperset(map(type, options(callee)))


def _call_wrappers(outcome: Outcome, target: Def, origin: Value = UNKNOWN) -> None:
    for wrapper in wrappers_on_the_way(outcome.unit, target, origin) if target.is_decorated else ():
        outcome.carry(DECORATOR, wrapper)


def call_deferred(outcome: Outcome, callee: Deferred) -> None:
    if not named_by(outcome.unit, callee):
        return
    spelled = [target for each in spelled_members(outcome, callee) for target in definitions_in(each)]
    for target in spelled:
        kind = EdgeKind.CALLS if target.kind in CALL_TARGET_KINDS else EdgeKind.REFERENCES
        outcome.add(kind, target, is_direct=False)
    carrier = CALLBACK if type(callee.origin) is Given else FUNCTION_TABLE
    for target in held_callables(outcome.unit, callee):
        if target not in spelled:
            outcome.carry(carrier, target)
        _call_wrappers(outcome, target, callee.origin)


def _is_nested_function(value: Value) -> bool:
    return isinstance(value, Def) and value.kind == SymbolKind.FUNCTION and "." in value.key
