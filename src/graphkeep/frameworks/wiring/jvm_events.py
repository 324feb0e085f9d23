"""Events that go by their type in Java and Kotlin: Spring's, CDI's, and those of Guava's and greenrobot's buses."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.declared import injection_point
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.mocks import message
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.frameworks.wiring.rules import Handles, Listens, Sends, decorated, first_parameter, type_of
from graphkeep.languages import facts as f

SPRING_LISTENERS = "EventListener TransactionalEventListener ApplicationModuleListener"
OBSERVES = {"Observes": "fire", "ObservesAsync": "fireAsync"}
NOT_QUALIFIERS = frozenset({*OBSERVES, "Inject", "Any", "Priority", "NotNull", "Nonnull"})


def _event_classes(mark: Term) -> Term:
    return mark.item(0, "value", "classes") or first_parameter(mark)


RULES = (
    Sends("Spring event", "publishEvent registerEvent andEvent", "Spring event", (type_of(message),)),
    Listens(SPRING_LISTENERS, "Spring event", (type_of(_event_classes),), decorated),
    Handles("ApplicationListener", "Spring event", "onApplicationEvent"),
    Sends("event bus", "post postSticky", "event bus", (type_of(message),)),
    Listens("Subscribe", "event bus", (type_of(first_parameter),), decorated),
)


def read(file: TracedFile) -> None:
    """An observer of CDI's that has a qualifier gets only the events that have it."""
    w = Wiring(file)
    for mark in w.code.calls(*OBSERVES):
        event, qualifier = mark.decorated, next(iter(_qualifiers(mark.decorated)), "")
        subjects = w.subject(event, f.BY_TYPE), w.subject(qualifier)
        w.listen(f"CDI {OBSERVES[mark.name]}", subjects, w.target(event.parent))
    for call in w.code.calls(*OBSERVES.values()):
        source = injection_point(w.code, call.receiver)
        for qualifier in (_qualifiers(source) or ["Default"]) if source else [""]:
            w.send("CDI event", call, f"CDI {call.name}", (w.subject(message(call), f.BY_TYPE), w.subject(qualifier)))


def _qualifiers(declaration: Term) -> list[str]:
    annotations = [mark.name for mark in declaration.marks if mark.kind == t.CALL and mark.name[:1].isupper()]
    return [name for name in annotations if name not in NOT_QUALIFIERS]
