"""The task queues of Python: Celery, Dramatiq, huey, RQ, django-q, Django's own, and FastAPI's background tasks."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.frameworks.wiring.rules import FUNCTION, Listens, Sends, argument, decorated, named, receiver
from graphkeep.languages import facts as f

TASKS = "task shared_task periodic_task db_task"
CELERY = "delay apply_async apply delay_on_commit apply_async_on_commit s si signature subtask"

RULES = (
    Listens(TASKS, "task", (named(decorated),), decorated),
    Listens(TASKS, "task name", (named(lambda call: call.get("name")),), decorated),
    Sends("Celery", CELERY, "task", (named(receiver),)),
    Sends("Celery", "send_task signature", "task name", (named(argument(0, "name")),)),
    Sends("huey", "schedule", "task", (named(receiver),)),
    Sends("Django task", "enqueue aenqueue", "task", (named(receiver),)),
    Listens("actor", "actor", (named(decorated),), decorated),
    Sends("Dramatiq", "send send_with_options message message_with_options", "actor", (named(receiver),)),
    Listens("job", "job", (named(decorated),), decorated),
    Sends("RQ", "delay enqueue", "job", (named(receiver),)),
)

# The calls that are given a function or its dotted path, with the carrier and the argument.
GIVEN = {
    "send_task": ("Celery", argument(0, "name")),
    "enqueue": ("RQ", argument(0, "f")),
    "enqueue_call": ("RQ", argument(0, "func")),
    "enqueue_in": ("RQ", argument(1, "func")),
    "enqueue_at": ("RQ", argument(1, "f")),
    "async_task": ("django-q", argument(0, "func")),
    "add_task": ("background task", argument(0, "func")),
    "BackgroundTask": ("background task", argument(0, "func")),
}


def read(file: TracedFile) -> None:
    wiring = Wiring(file)
    for call in wiring.code.calls(*GIVEN):
        carrier, part = GIVEN[call.name]
        # A task's own `enqueue` is given the task's arguments.
        if (
            call.name != "enqueue"
            or call.receiver.kind == t.CALL
            or call.receiver.name.lower().endswith(("q", "queue"))
        ):
            wiring.carry(carrier, call, _function(wiring, part(call)))
    for call in wiring.code.library_calls(r"django_q\.tasks\.schedule"):
        wiring.carry("django-q", call, _function(wiring, call.item(0, "func")))


def _function(wiring: Wiring, part: Term) -> int:
    path = wiring.code.literal(part)
    if path.kind != t.TEXT:
        return wiring.target(part, FUNCTION)
    return wiring.function(imported_by_path(wiring.file, path.name))


def imported_by_path(file: TracedFile, path: str) -> int:
    """What `shop.tasks.send_mail` names."""
    module, _, name = path.rpartition(".")
    is_path = module and all(step.isidentifier() for step in path.split("."))
    return file.member(file.add(f.Imported(module)), name) if is_path else f.UNKNOWN
