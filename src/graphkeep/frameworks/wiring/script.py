"""What the files of JavaScript's frameworks share."""

import re
from collections.abc import Callable, Collection, Iterator

from tree_sitter import Node

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.code import code_of
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.frameworks.wiring.rules import About, Listens, Part, Sends, argument, named
from graphkeep.languages import facts as f
from graphkeep.languages.syntax import first_part
from graphkeep.worktree.sources import is_test

FIRST = argument(0)


def receiver_name(call: Term) -> str:
    """`io.to` for `io.to(room).emit()`. A receiver without a name, such as `this`, is empty."""
    names, term = [], call.receiver
    while term:
        names.append(term.name)
        term = term.receiver if term.kind == t.CALL else term.head
    return ".".join(reversed(names))


def on(receivers: str, part: Part = FIRST) -> Part:
    """The part, of those calls in whose receiver's name the pattern is found."""
    return lambda call: part(call) if re.search(receivers, receiver_name(call)) else t.ABSENT


def event(part: Part = FIRST) -> About:
    """A string or a constant. An entry of a table of constants is no symbol, so it goes by its spelling.

    So does a name that a static function returns.
    """

    def name(call: Term) -> Term | str:
        given = part(call)
        entry = given.head if given.kind == t.CALL and not given.items else given
        is_entry = entry.kind == t.MEMBER and entry.head.name[:1].isupper()
        return f"{entry.head.name}.{entry.name}" if is_entry else given

    return named(name)


def each_argument(call: Term) -> Term:
    return Term(t.LIST, call.node, call.items)


def apply_events(wiring: Wiring, *rules: Sends | Listens) -> None:
    """A test may send, but nothing depends on its listeners."""
    wiring.apply(rule for rule in rules if isinstance(rule, Sends) or not is_test(wiring.file.path))


def carry_through(
    file: TracedFile, carrier: str, methods: Collection[str], member: str, action: int = f.CARRIES
) -> None:
    """A call of one of these methods runs what a reader has given its receiver as that member."""
    for site in [site for site in file.facts.sites if site.action == f.CALLS]:
        if type(called := file.nodes[site.node]) is f.Member and called.name in methods:
            file.facts.sites.append(
                f.Site(action, file.member(called.owner, member), site.source, site.line, 0, carrier)
            )


def revalue(file: TracedFile, index: int, value: Callable[[int], int]) -> None:
    """Give a node another value, which may be made from its present one."""
    file.nodes.append(file.nodes[index])
    file.nodes[index] = f.Either((value(len(file.nodes) - 1),))


def injections(file: TracedFile, *names: str) -> Iterator[tuple[Term, f.Definition | None]]:
    """Each decorator of one of these names, with the field that it or its parameter declares."""
    spelled = tuple(f"@{name}(".encode() for name in names)
    decorators: list[Node] = file.nodes_of_type("decorator") if any(file.mentions(name) for name in spelled) else []
    for decorator in decorators:
        if file.source.startswith(spelled, decorator.start_byte) and decorator.parent is not None:
            yield code_of(file).dialect.term(first_part(decorator)), file.declared_by(decorator.parent)
