"""The model whose objects a query gives, where Python's types do not tell: Django's relations, and SQLAlchemy."""

from graphkeep.core.text import word_set
from graphkeep.documents.templates import names
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.code import Code
from graphkeep.frameworks.routing.terms import Term
from graphkeep.languages import facts as f
from graphkeep.languages.facts import UNKNOWN

MAX_STEPS = 12
GIVING_ONE = word_set(
    "get first last latest earliest one one_or_none scalar scalar_one first_or_404 get_or_404 one_or_404"
)
GIVING_MANY = word_set(
    """all filter filter_by exclude where order_by limit offset join options distinct unique reverse annotate only defer
    select_related prefetch_related scalars execute paginate list sorted reversed"""
)
STARTING = ("select", "query")


def queried(code: Code, term: Term, steps: int = 0) -> int:
    """An object of the model, or a list of them."""
    file = code.file
    if steps > MAX_STEPS:
        return UNKNOWN
    if term.kind == t.NAME:
        values = [binding.item(0) for binding in code.variables.bindings(term)]
        return queried(code, values[-1], steps + 1) if values else UNKNOWN
    if term.kind == t.MEMBER and term.name in ("query", "objects"):
        return _many(code, term.head)
    if term.kind == t.MEMBER and term.name == "items":
        return queried(code, term.head, steps + 1)
    if term.kind != t.CALL:
        return UNKNOWN
    if term.name in STARTING:
        return _many(code, term.item(0)) if len(term.items) == 1 else UNKNOWN
    rows = _rows(code, term, steps + 1) if term.name in GIVING_ONE or term.name in GIVING_MANY else UNKNOWN
    return file.member(rows, f.ELEMENT) if term.name in GIVING_ONE else rows


def _rows(code: Code, call: Term, steps: int) -> int:
    """A session is given the query or the model, and any other method is called on it."""
    receiver = call.receiver
    if not receiver or receiver.name in ("session", "db"):
        return _many(code, call.item(0)) or queried(code, call.item(0), steps)
    rows = queried(code, receiver, steps)
    return rows or (names.related(code.file, receiver.name) if receiver.kind == t.MEMBER else UNKNOWN)


def _many(code: Code, model: Term) -> int:
    is_class = model.kind in (t.NAME, t.MEMBER) and model.name[:1].isupper()
    return code.file.builtin("list", code.file.add(f.InstanceOf(code.node(model)))) if is_class else UNKNOWN
