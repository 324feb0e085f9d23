"""The methods that a library's base class calls on an heir in the project."""

import re
from collections import defaultdict
from functools import cache
from importlib import import_module

from graphkeep.frameworks import TABLE
from graphkeep.frameworks.wiring.rules import Hooks
from graphkeep.languages.names import Family
from graphkeep.link.channels import handlers, type_keys, type_named
from graphkeep.link.members import all_method_names, lineage, member
from graphkeep.link.units import Unit
from graphkeep.link.values import Def, Instance, SuperValue, Value, definitions_in, library_name, options

ANY_USE = ""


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


def hooked(u: Unit, rule: Hooks, receiver: Value) -> list[tuple[Def, Def]]:
    """Each class of the project that the rule holds for, with each thing that runs."""
    found = []
    for option in options(receiver):
        owner = option.receiver if type(option) is SuperValue else option
        if _descends(u, type_named(owner), rule.base):
            concerned = member(u, owner, rule.through) if rule.through else owner
            heirs = [heir for each in options(concerned or owner) for heir in definitions_in(type_named(each))]
            found += [(heir, target) for heir in heirs for target in _run(u, rule, heir)]
    return found


def _descends(u: Unit, named: Value, base: str) -> bool:
    ancestors = lineage(u, named.key, named.path) if type(named) is Def else ()
    return any(re.fullmatch(base, name) for name in map(library_name, ancestors) if name)


def _run(u: Unit, rule: Hooks, heir: Def) -> list[Def]:
    names = [name for name in all_method_names(u, heir) if re.fullmatch(rule.runs, name)] if rule.runs else []
    methods = [method for name in names for method in definitions_in(member(u, Instance(heir), name))]
    sent = type_keys(u, heir, with_ancestors=True) if rule.sends else []
    return methods + [handler for channel in rule.sends.split() for handler in handlers(u, channel, [sent])]
