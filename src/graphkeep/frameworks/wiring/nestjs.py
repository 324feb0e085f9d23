"""What NestJS carries: events, commands, messages, what stands before a handler, and the life cycle."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.frameworks.wiring.rules import Listens, Sends, decorated, type_of
from graphkeep.frameworks.wiring.script import each_argument, event, on

RULES = (
    Sends("NestJS event", "emit emitAsync", "nest event", (event(on("(?i:emitter2?|events)$")),)),
    Listens("OnEvent", "nest event", (event(),), decorated),
    Sends("NestJS CQRS", "execute", "nest request", (type_of(on("[bB]us$")),)),
    Listens("CommandHandler QueryHandler", "nest request", (type_of(each_argument),), decorated, "execute"),
    Sends("NestJS CQRS", "publish publishAll apply", "nest cqrs event", (type_of(on("[bB]us$|^$")),)),
    Listens("EventsHandler", "nest cqrs event", (type_of(each_argument),), decorated, "handle"),
    Sends("NestJS message", "send emit", "nest message", (event(on("(?i:client|proxy|service)$")),)),
    Listens("MessagePattern EventPattern", "nest message", (event(),), decorated),
)
# By decorator: the carrier, and the method that runs.
ENHANCERS = {
    "UseGuards": ("NestJS guard", "canActivate"),
    "UsePipes": ("NestJS pipe", "transform"),
    "UseInterceptors": ("NestJS interceptor", "intercept"),
    "UseFilters": ("NestJS filter", "catch"),
}
LIFE_CYCLE = "onModuleInit onApplicationBootstrap onModuleDestroy beforeApplicationShutdown onApplicationShutdown"


def read(file: TracedFile) -> None:
    wiring = Wiring(file)
    for call in wiring.code.calls(*ENHANCERS):
        carrier, method = ENHANCERS[call.name]
        # In `applyDecorators` it decorates nothing yet, and the function around it stands for what that will.
        for handler in _handlers(call.decorated or call):
            for enhancer in wiring.code.elements(*call.items):
                wiring.carry(carrier, handler, wiring.target(enhancer, method))
    for provider in [own for own in wiring.code.all(t.CLASS) if own.marks]:
        for hook in [method for method in provider.items if method.name in LIFE_CYCLE.split()]:
            wiring.carry("NestJS life cycle", provider, wiring.target(hook))


def _handlers(marked: Term) -> list[Term]:
    """On a class, it stands before each of its decorated methods."""
    return [own for own in marked.items if own.kind == t.FUNCTION and own.marks] if marked.kind == t.CLASS else [marked]
