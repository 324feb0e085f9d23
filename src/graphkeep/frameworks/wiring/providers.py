"""A token is injected as the class that is provided for it, in Angular, NestJS, tsyringe, Inversify and TypeDI."""

from functools import partial

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.frameworks.wiring.rules import Listens, argument, decorated
from graphkeep.frameworks.wiring.script import event, injections, revalue
from graphkeep.languages import facts as f

CHANNEL, TOKEN = "provider", event()

RULES = (
    Listens(
        "bind", CHANNEL, (TOKEN,), lambda call: call.next_call.item(0) if call.next_call.name == "to" else t.ABSENT
    ),
    Listens("register", CHANNEL, (TOKEN,), lambda call: call.item(1).get("useClass")),
    Listens("registerSingleton", CHANNEL, (TOKEN,), argument(1)),
    Listens("Service", CHANNEL, (TOKEN,), decorated),
)


def read(file: TracedFile) -> None:
    wiring, token = Wiring(file), event(lambda provider: provider.get("provide"))
    for provider in wiring.code.all(t.MAP):
        if provided := provider.get("useClass", "useExisting"):
            wiring.listen(CHANNEL, (wiring.subject(token.part(provider)),), wiring.target(provided))
    for call, field in injections(file, "Inject", "inject"):
        provided_class = _injected(wiring, call)
        if field:
            field.value = _with_instance(file, provided_class, field.value)
    for call in wiring.code.library_calls(r"@angular/core\.inject"):
        if call.item(0).kind == t.NAME and (node := wiring.code.node(call)):
            revalue(file, node, partial(_with_instance, file, _injected(wiring, call)))


def _injected(wiring: Wiring, call: Term) -> int:
    provided = wiring.file.add(f.Message(CHANNEL, (wiring.subject(TOKEN.part(call)),)))
    wiring.carry("provider", call, provided, f.INJECTS)
    return provided


def _with_instance(file: TracedFile, provided: int, declared: int) -> int:
    instance = file.fallback(file.add(f.InstanceOf(provided)), declared)
    return file.either([file.fallback(declared, instance), instance])
