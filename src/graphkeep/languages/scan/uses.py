"""What a file's code reads through its imports, from the names that the walk saw read."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from graphkeep.languages import facts as f
from graphkeep.languages.scan.record import ONLY_NAMED

# Variables that are assigned from each other can lead round in a ring.
MAX_MEMBERS = 12

# An import or a name that nothing binds, and the members that are read from it, each after a dot.
Chain = tuple[f.Imported | f.Free, str]


def chains_in(nodes: list[f.AnyNode], reads: Iterable[int], aliases: Mapping[int, f.Imported]) -> set[Chain]:
    """`aliases` are further nodes that stand for a module."""
    found: set[Chain] = set()
    waiting = [(index, "") for index in set(reads)]
    seen: set[tuple[int, str]] = set()
    while waiting:
        step = index, members = waiting.pop()
        node = aliases.get(index) or nodes[index]
        if type(node) is f.Member:
            if node.name not in f.RESERVED_MEMBERS and members.count(".") < MAX_MEMBERS:
                waiting.append((node.owner, f".{node.name}{members}"))
        elif type(node) is f.Imported or type(node) is f.Free:
            found.add((node, members))
        elif type(node) is f.Either and step not in seen:
            seen.add(step)
            waiting += [(option, members) for option in node.options]
    return found


def uses_of(facts: f.FileFacts, chains: set[Chain], is_passed_on: Callable[[f.Imported], bool]) -> set[tuple[str, str]]:
    """An import that is not read is a use too, unless it is passed on."""
    read = [(start, members) for start, members in chains if type(start) is f.Imported]
    unread = {node for node in facts.nodes if type(node) is f.Imported and node.name} - {start for start, _ in read}
    read += [(node, f".{ONLY_NAMED}") for node in unread if not is_passed_on(node)]
    return {(start.specifier, (start.name + members).lstrip(".")) for start, members in read}


def free_names(chains: set[Chain]) -> Iterator[str]:
    return (start.name for start, _ in chains if type(start) is f.Free)
