"""SQLAlchemy's events."""

from typing import TYPE_CHECKING

from graphkeep.frameworks.wiring.rules import FUNCTION, Hooks, Listens, argument, decorated, named, type_of

if TYPE_CHECKING:
    from graphkeep.frameworks.routing.terms import Term

CARRIER, CHANNEL = "SQLAlchemy event", "sqlalchemy"
OF_FLUSH = "before_flush after_flush after_flush_postexec"
OF_MODELS = "before_insert after_insert before_update after_update before_delete after_delete init load refresh"

EVENT = named(argument(1, "identifier"))


def _model(call: "Term") -> "Term":
    """A session's events are for any session."""
    return call.item(0, "target") if call.item(1, "identifier").name in OF_MODELS.split() else call.get()


RULES = (
    Listens("listens_for", CHANNEL, (EVENT, type_of(_model)), decorated),
    Listens("listen", CHANNEL, (EVENT, type_of(_model)), argument(2, "fn"), FUNCTION),
    # Which objects a flush writes is known only when it runs, so these edges start at the model.
    Hooks(CARRIER, "DeclarativeBase", sends=OF_MODELS, channel=CHANNEL),
    Hooks(CARRIER, "Session", when="commit", sends=f"before_commit after_commit {OF_FLUSH}", channel=CHANNEL),
    Hooks(CARRIER, "Session", when="flush", sends=OF_FLUSH, channel=CHANNEL),
    Hooks(CARRIER, "Session", when="rollback", sends="after_rollback after_soft_rollback", channel=CHANNEL),
    Hooks("SQLAlchemy", r"\w+\.TypeDecorator", "process_(bind_param|result_value|literal_param)|load_dialect_impl"),
)
