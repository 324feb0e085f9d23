"""The methods that a library's base class calls on an heir in the project."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import NamedTuple

from graphkeep.frameworks.table import TABLE
from graphkeep.frameworks.wiring.rules import Hooks
from graphkeep.languages import facts as f
from graphkeep.languages.names import Family
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import (
    UNKNOWN,
    Def,
    Instance,
    SuperValue,
    Tuple,
    Value,
    definitions_in,
    library_name,
    options,
)
from graphkeep.link.members import all_method_names, lineage, member, read
from graphkeep.link.wiring.channels import Key, Keys, handlers, type_keys, type_named

ANY_USE = ""


class Hooked(NamedTuple):
    carrier: str
    heir: Def | None  # the class whose method it is
    target: Def


@cache
def hooks_by_trigger(family: Family) -> dict[str, list[Hooks]]:
    """By the library's member that runs them. Those under ANY_USE run for whoever uses the class."""
    modules = dict.fromkeys(entry.module for entry in TABLE if entry.has_hooks and family in entry.families)
    found = defaultdict(list)
    for module in modules:
        for rule in import_module(f"graphkeep.frameworks.{module}").RULES:
            for trigger in (rule.when.split() or [ANY_USE]) if isinstance(rule, Hooks) else ():
                found[trigger].append(rule)
    return dict(found)


def hooked(u: Unit, trigger: str, receiver: Value, overrides: Sequence[Def] = ()) -> list[Hooked]:
    """What runs when a member of the receiver is used. `overrides` are the project's own members of that name.

    An override's `super` call runs the hooks, but sends only for its own class, so an heir's events are sent from here.
    """
    found: list[Hooked] = []
    uses = [(trigger, option, tuple(overrides)) for option in options(receiver)]
    # The list grows while it is walked, by the members that the library goes on to use.
    for name, value, own in uses:
        for rule, held, heir in _applying(u, name, value, own):
            found += _sent(u, rule, heir)
            if rule.runs and not own:
                methods = _methods(u, heir, rule.runs)
                found += [Hooked(rule.carrier, heir, method) for each in methods.values() for method in each]
                further = [(step, held, methods.get(step, ())) for step in _triggers_among(u.family, rule.runs)]
                uses += [use for use in further if use not in uses]
    return found


def _applying(u: Unit, trigger: str, value: Value, overrides: Sequence[Def]) -> Iterator[tuple[Hooks, Value, Def]]:
    """Each rule that holds, with each value that it is about and that value's class."""
    owner = value.receiver if type(value) is SuperValue else value
    if type(named := type_named(owner)) is not Def or any(own.key.startswith(named.key + ".") for own in overrides):
        return
    for rule in _rules_for(u.family, trigger, u.ask(named.path, _library_bases, named.key)):
        for held in _held(u, owner, rule.through) if rule.through else [owner]:
            if type(heir := type_named(held)) is Def:
                yield rule, held, heir


@Question
def _library_bases(u: Unit, key: str) -> tuple[str, ...]:
    return tuple(filter(None, map(library_name, lineage(u, key))))


@cache
def _rules_for(family: Family, trigger: str, bases: tuple[str, ...]) -> list[Hooks]:
    return [rule for rule in hooks_by_trigger(family)[trigger] if any(re.fullmatch(rule.base, base) for base in bases)]


@cache
def _triggers_among(family: Family, runs: str) -> list[str]:
    return [name for name in hooks_by_trigger(family) if name != ANY_USE and re.fullmatch(runs, name)]


def _held(u: Unit, owner: Value, through: str) -> list[Value]:
    """A list stands for each of its items."""
    found: list[Value] = []
    for path in through.split():
        value = owner
        for name in path.split("."):
            value = read(u, member(u, value, name) or UNKNOWN)
        for option in options(value):
            is_listed = type(option) is Tuple or library_name(option) == u.language.sequence_type
            found += options(read(u, member(u, option, f.ELEMENT) or UNKNOWN)) if is_listed else [option]
    return found


def _methods(u: Unit, heir: Def, pattern: str) -> dict[str, tuple[Def, ...]]:
    """Those that the project declares, by name."""
    names = all_method_names(u, heir, pattern)
    return {name: tuple(definitions_in(member(u, Instance(heir), name))) for name in names}


def _sent(u: Unit, rule: Hooks, heir: Def) -> list[Hooked]:
    if not rule.sends:
        return []
    events = [Key(event) for event in rule.sends.split()]
    about: list[Keys] = [events, type_keys(u, heir, with_ancestors=rule.is_inherited)]
    return [Hooked(rule.carrier, None, handler) for handler in handlers(u, rule.channel, about)]
