"""Which symbol serves a route, given the expression that stands for its handler."""

import re
from collections.abc import Iterable

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.code import Code
from graphkeep.frameworks.routing.model import Choice, Handler
from graphkeep.frameworks.routing.terms import Term

# Methods that give back what they are called on, ready to serve.
BINDING_METHODS = frozenset({"bind", "as_view"})
MAKES_HANDLER = re.compile("handle|serve|view|controller", re.IGNORECASE)
MAX_WRAPPERS = 5


def handler_of(code: Code, term: Term, objects: Iterable[int] = (), *, makes: bool = True) -> Handler:
    """What is named, else a function that a wrapper is given, else the function that makes the handler.

    `objects` are the nodes of the method by which it would serve if it is an object. An inline function, or a
    library's, leaves the code around it as the handler.
    """
    makers: list[Term] = []
    named = _named(code, [term, *code.elements(term)][-1], makers, 0)
    # In `logged(handleUsers(newStore()))` only a name tells which call matters. Without one, the outermost does.
    makers = [maker for maker in reversed(makers) if MAKES_HANDLER.search(maker.name)] + makers[:1]
    made = [Choice(code.node(maker.head), must_be_callable=True) for maker in makers if makes]
    # An instance of a class, such as a feed of Django's.
    made += [Choice(code.node(maker.head)) for maker in makers[-1:] if makes and maker.name[:1].isupper()]
    return Handler(tuple(choice for choice in [*named, *map(Choice, objects), *made] if choice.node), code.id_of(term))


def _named(code: Code, term: Term, makers: list[Term], depth: int) -> list[Choice]:
    """What a wrapper is given must be callable, or it is only a setting."""
    if depth > MAX_WRAPPERS:
        return []
    value = code.literal(term)
    own = [Choice(code.node(each), depth > 0) for each in dict.fromkeys((term, value)) if each.kind != t.CALL]
    if value.kind != t.CALL or value.item(-1).kind == t.FUNCTION:
        return own
    if value.name in BINDING_METHODS:
        return [*own, Choice(code.node(value.receiver))]
    if value is term or not depth:
        makers.append(value)
    return [*own, *(choice for item in reversed(value.items) for choice in _named(code, item, makers, depth + 1))]
