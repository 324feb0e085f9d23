"""The edges of a site that reads, writes or passes on what it names."""

from graphkeep.core.ids import plain_name
from graphkeep.core.kinds import CALLABLE_KINDS, Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import PASSED, READ, WRITTEN
from graphkeep.languages import facts as f
from graphkeep.link.deferred import named_by
from graphkeep.link.edges.confidence import is_proven
from graphkeep.link.edges.implicit import member_hooks
from graphkeep.link.edges.outcome import DEFINITIONS, Outcome
from graphkeep.link.engine.values import (
    MAY_BE_HIDDEN,
    UNDECLARED,
    Bound,
    Def,
    Deferred,
    External,
    Module,
    Union,
    Value,
    definitions_in,
    id_of,
    may_be_unknown,
    options,
)
from graphkeep.link.fields import accessors, fields_behind_literal, is_in_literal

UNDECLARED_MEMBER = External(UNDECLARED, 0)


def read_or_write(outcome: Outcome, value: Value) -> None:
    """A member of a value whose type is unknown is kept by its name, since it may be any field of that name."""
    _reference(outcome, value)
    writes = outcome.site.action == f.WRITES
    if outcome.unit.facts.is_untyped and type(outcome.node) is f.Member and (writes or not outcome.places):
        outcome.operate(member_hooks(outcome.unit, outcome.node, writes=writes))
    if type(value) in DEFINITIONS:
        return
    is_member = type(outcome.node) is f.Member or outcome.site.name.startswith(".")
    if is_member and _may_be_any_field(outcome, value):
        outcome.keep_unresolved(WRITTEN if outcome.site.action == f.WRITES else READ)


def hand_over(outcome: Outcome, value: Value) -> None:
    """A callable in an argument is only referred to, but the site is kept as one that may lead to a call."""
    _reference(outcome, value)
    action, named = outcome.site.action, options(value)
    if may_be_unknown(value):
        outcome.keep_unresolved(PASSED if action == f.PASSES else "")
    elif action == f.PASSES and _may_be_any_field(outcome, value):
        outcome.keep_unresolved(READ)
    elif action == f.WRAPS:
        wrapped = [found for option in named for found in definitions_in(option) if found.kind in CALLABLE_KINDS]
        if wrapped:
            name = plain_name(f.qualified_name(wrapped[0].key))
            outcome.unresolved = (name, True, id_of(wrapped[0]) if len(wrapped) == 1 else "")


def _may_be_any_field(outcome: Outcome, value: Value) -> bool:
    """What a type with a library's base does not declare may be a field of one of its heirs."""
    if may_be_unknown(value):
        return not is_in_literal(outcome.unit, outcome.node)
    return UNDECLARED_MEMBER in options(value) and outcome.receiver() is not None


def _reference(outcome: Outcome, value: Value) -> None:
    if type(value) in DEFINITIONS:
        refer_by_name(outcome, value)
    elif type(value) in (Union, Module, Deferred):
        for option in outcome.named(value):
            if type(option) is Deferred:
                outcome.deferred.append((option, False))
            else:
                refer_by_name(outcome, option)
    if not outcome.places and type(outcome.node) is f.Member:
        for field in fields_behind_literal(outcome.unit, outcome.node):
            outcome.add(EdgeKind.REFERENCES, field)


def spelled_members(outcome: Outcome, value: Deferred) -> list[Value]:
    """What the site's own name stands for, on the receivers that other code gives it."""
    if not isinstance(outcome.node, f.Member | f.Lookup) or value.steps[-1:] != (outcome.node.name,):
        return []
    found = named_by(outcome.unit, value)
    return [each for each in found if not (type(each) is Bound and MAY_BE_HIDDEN in each.substitution)]


def refer_by_name(outcome: Outcome, value: Value) -> None:
    node = outcome.node
    for target in definitions_in(value):
        if type(node) is not f.Member or target.key.endswith(node.name) or _is_spelled(outcome, node, target):
            outcome.add(EdgeKind.REFERENCES, target)
            if target.kind == SymbolKind.PROPERTY:
                _refer_to_accessors(outcome, target)


def _is_spelled(outcome: Outcome, node: f.Member, target: Def) -> bool:
    """A member that happens to hold a function is not that function's name."""
    return plain_name(f.qualified_name(target.key)).endswith(node.name) or is_proven(outcome.unit, outcome.site.node)


def _refer_to_accessors(outcome: Outcome, target: Def) -> None:
    for accessor in accessors(outcome.unit, target, writes=outcome.site.action == f.WRITES):
        outcome.lead_to((EdgeKind.REFERENCES, id_of(accessor), Confidence.INFERRED, ""))
