"""BullMQ and Bull, with NestJS or without: adding a job to a queue runs the workers of the queue's name."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.frameworks.wiring.rules import Listens, argument, decorated
from graphkeep.frameworks.wiring.script import event, injections
from graphkeep.languages import facts as f
from graphkeep.languages.typescript.library_calls.parts import new_object

# The channels, which are also the members of a queue that have its listeners.
FUNCTIONS, CLASSES = "<workers>", "<processors>"
# The channel of a processor's methods, and its member that has them all.
JOBS = "<jobs>"
QUEUE = event(lambda call: call.item(0).get("name") or call.item(0))

RULES = (Listens("Worker", FUNCTIONS, (QUEUE,), argument(1)), Listens("Processor", CLASSES, (QUEUE,), decorated))


def read(file: TracedFile) -> None:
    wiring = Wiring(file)
    code = wiring.code
    made = code.library_calls(r"bullmq\.Queue")
    held = [(call, file.declared_by(call.parent.node)) for call in made if call.parent.node]
    for call, holder in [*held, *injections(file, "InjectQueue")]:
        if holder:
            holder.value = _queue(wiring, call, holder.value)
    for call in code.calls("Process"):
        if processor := code.definition(call.enclosing(t.CLASS)):
            processor.members[_job(wiring, call.item(0).get("name") or call.item(0))] = wiring.target(call.decorated)
            own = (wiring.subject(call.enclosing(t.CLASS), f.BY_TYPE),)
            wiring.listen(JOBS, own, wiring.target(call.decorated))
            processor.members[JOBS] = file.add(f.Message(JOBS, own))
    for call in [call for call in code.calls("add", "addBulk") if call.receiver]:
        local = code.literal(call.receiver)
        queue = _queue(wiring, local, f.UNKNOWN) if local in made else code.node(call.receiver)
        wiring.carry("BullMQ", call, file.member(queue, FUNCTIONS))
        for method in ("process", _job(wiring, call.item(0))):
            wiring.carry("BullMQ", call, file.member(file.member(queue, CLASSES), method))
        if call.name == "addBulk" or (len(call.items) > 1 and _is_computed(code.literal(call.item(0)))):
            wiring.carry("BullMQ", call, file.member(file.member(queue, CLASSES), JOBS), f.MAY_CARRY)


def _is_computed(name: Term) -> bool:
    return name.kind not in (t.TEXT, t.MAP) and not name.name[:1].isupper()


def _queue(wiring: Wiring, call: Term, declared: int) -> int:
    name = wiring.subject(QUEUE.part(call))
    listeners = {channel: wiring.file.add(f.Message(channel, (name,))) for channel in (FUNCTIONS, CLASSES)}
    return new_object(wiring.file, listeners, [declared])[1]


def _job(wiring: Wiring, name: Term) -> str:
    """The member of a processor for jobs of a name. Bull takes the data first where a job has none."""
    spelled = wiring.code.literal(name)
    is_named = spelled.kind == t.TEXT or spelled.name[:1].isupper()
    return f"<job {spelled.name if is_named else ''}>"
