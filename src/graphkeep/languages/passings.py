"""File a file's calls under the names that they call, so that a function finds the arguments that it is given."""

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.names import Family


class _Passings(list[f.Passing]):
    pass


def note_passing(b: Builder, callee: int, arguments: tuple[int, ...], keywords: tuple[str, ...] = ()) -> None:
    if callee != f.UNKNOWN and arguments and max(arguments) > f.PRIMITIVE:
        b.state(_Passings).append(f.Passing(callee, arguments, keywords))


def file_passings(b: Builder, family: Family, constructor: str = f.CONSTRUCT) -> None:
    """Once the file's names are settled. `constructor` is the member that makes an object."""
    facts, names = b.facts, _Names(b.facts, constructor)
    facts.is_untyped = True
    for passing in dict.fromkeys(b.state(_Passings)):
        for name in names[passing.callee]:
            facts.passings.setdefault(name, []).append(passing)
    bases = {name for own in facts.definitions.values() for base in own.bases for name in names[base]}
    facts.groups += [f.callers_group(family, name) for name in facts.passings if name]
    facts.groups += [f.heirs_group(family, name) for name in sorted(bases) if name]


class _Names(dict[int, list[str]]):
    """By a node, the names under which what it stands for may be declared."""

    def __init__(self, facts: f.FileFacts, constructor: str) -> None:
        self._facts, self._constructor = facts, constructor

    def __missing__(self, index: int) -> list[str]:
        nodes = self._facts.nodes
        # A variable may hold the result of calling itself.
        self[index] = []
        names = [name for option in f.alternatives(nodes, index) for name in self._of(nodes[option])]
        self[index] = list(dict.fromkeys(names))
        return self[index]

    def _of(self, node: f.AnyNode) -> list[str]:
        match node:
            case f.Member() | f.Lookup() if node.name == self._constructor and node.owner:
                return self._of_class(node.owner)
            case f.Member() | f.Lookup() if node.name not in f.RESERVED_MEMBERS:
                return [node.name]
            case f.Imported():
                return [node.name if node.name not in ("", "default") else f.file_name(node.specifier)]
            case f.Defined():
                return [f.plain_key(node.key)]
            case f.Free():
                # Without a wildcard import, it is one of the language's own.
                return [node.name] if self._facts.opened or self._facts.sees_globals else []
            case f.InstanceOf():
                return self[node.named]
            case f.Fallback():
                return self[node.first]
            case f.Call():
                # A function that another one returns is found under the outer name.
                return [f.NAMELESS, *self[node.callee]]
        return [f.NAMELESS]

    def _of_class(self, owner: int) -> list[str]:
        node = self._facts.nodes[owner]
        named = self._facts.definitions[node.key].bases if type(node) is f.Super else [owner]
        return [name for each in named for name in self[each]]
