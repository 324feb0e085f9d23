"""The commands that a command line runs, from the program's top group down."""

from graphkeep.core.kinds import CALLABLE_KINDS
from graphkeep.frameworks.wiring.command_lines import (
    ACTION,
    CALLBACK,
    CHILD,
    HELP,
    NAME,
    NAMED_CHILD,
    ONLY_COMMAND,
    WRAPPED,
    full_name,
)
from graphkeep.languages import facts as f
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import UNKNOWN, Def, Union, Value, definitions_in
from graphkeep.link.members import READ_KINDS
from graphkeep.link.wiring.channels import Key, handlers, type_keys

# A group that has no function, such as the one behind the `flask` program, is known by a name.
Group = Def | str


def invoked(u: Unit, node: f.Invoked) -> Value:
    run: list[Def] = []
    for program in _programs(u, node.program):
        path = _path(u, program, node.words)
        if node.gives_last:
            run += [last for last in path[-1:] if isinstance(last, Def)]
        else:
            run += [function for group in path for function in _functions(u, group)]
            if path and HELP not in node.words:
                run += _related(u, path[-1], ACTION)
    run = list(dict.fromkeys(run))
    return Union(tuple(run)) if len(run) > 1 else next(iter(run), UNKNOWN)


def _programs(u: Unit, index: int) -> list[Group]:
    node = u.facts.nodes[index]
    if type(node) is f.Subject:
        return [node.text]
    found = definitions_in(u.follow(index))
    for each in found:
        if each.kind in READ_KINDS:
            found += [other for other in u.ask(each.path, _aliased_program, each.key) if other not in found]
    own = [each for each in found if any(_related(u, each, channel) for channel in (NAME, CHILD, NAMED_CHILD))]
    return [*own, *(group for each in found for group in _related(u, each, WRAPPED))]


@Question
def _aliased_program(u: Unit, key: str) -> list[Def]:
    """For `app = module.app`. Reading the variable would give the library's object, which has no name."""
    variable = u.facts.definitions.get(key)
    return definitions_in(u.follow(variable.value)) if variable else []


def _path(u: Unit, program: Group, words: tuple[str, ...]) -> list[Group]:
    """A word that names no command of the group so far is an option's value, or an argument."""
    path = _merged(u, program)
    groups = list(path)
    only = [command for group in groups for command in _related(u, group, ONLY_COMMAND)]
    for word in words:
        if word == HELP:
            return path[: -len(groups)]
        if chosen := [child for group in groups for child in _children(u, group, word)]:
            groups = [each for child in chosen for each in _merged(u, child)]
            path += groups
            only = []
    return [*path, *only]


def _merged(u: Unit, group: Group) -> list[Group]:
    """A group that has no name lends its commands to the one above it."""
    groups = [group]
    for each in groups:
        groups += [c for c in _related(u, each, CHILD) if c not in groups and not _related(u, c, NAME)]
    return groups


def _children(u: Unit, group: Group, word: str) -> list[Def]:
    return _related(u, group, NAMED_CHILD, word) + [c for c in _related(u, group, CHILD) if _related(u, c, NAME, word)]


def _functions(u: Unit, group: Group) -> list[Def]:
    own = [group] if isinstance(group, Def) and group.kind in CALLABLE_KINDS else []
    return own + _related(u, group, CALLBACK)


def _related(u: Unit, group: Group, channel: str, word: str | None = None) -> list[Def]:
    if isinstance(group, str):
        keys = [Key(group)]
    else:
        keys = [Key(full_name(group.path, group.key)), *type_keys(u, group, with_ancestors=False)]
    return handlers(u, channel, [keys, None if word is None else [Key(word)]])
