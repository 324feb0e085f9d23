"""The values that a condition chooses between."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.code import Code
from graphkeep.frameworks.routing.terms import Term

MAX_DEPTH = 4


def branches(code: Code, term: Term, depth: int = 0) -> list[Term]:
    """Any other term is its own one branch."""
    value = code.literal(term)
    if value.kind in (t.LIST, t.EITHER) and depth < MAX_DEPTH:
        return [branch for item in value.items for branch in branches(code, item, depth + 1)]
    return [term] if term else []
