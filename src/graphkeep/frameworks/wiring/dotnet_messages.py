"""Messages that go by their type in .NET: MediatR's, MassTransit's, and those of an event bus."""

from graphkeep.frameworks.routing.declared import TYPE_ARGUMENT
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.wiring.mocks import message
from graphkeep.frameworks.wiring.rules import Handles, Sends, type_of

# An entity keeps its events until it is saved, and they are published then.
ADDS_EVENT = "AddDomainEvent RegisterDomainEvent RaiseDomainEvent QueueDomainEvent Raise"


def _contract(call: Term) -> Term:
    """`Publish<Paid>(new { Id = 1 })` names the type itself."""
    return message(call) and (call.get(TYPE_ARGUMENT) or message(call))


RULES = (
    Sends("MediatR request", "Send CreateStream", "MediatR request", (type_of(message),)),
    Handles("IRequestHandler IStreamRequestHandler ICommandHandler IQueryHandler", "MediatR request", "Handle"),
    Sends("MediatR notification", "Publish", "MediatR notification", (type_of(message),)),
    Sends("domain event", ADDS_EVENT, "MediatR notification", (type_of(message),)),
    Handles("INotificationHandler IDomainEventHandler", "MediatR notification", "Handle"),
    Sends("MassTransit", "Publish Send", "MassTransit", (type_of(_contract),)),
    Handles("IConsumer", "MassTransit", "Consume"),
    Sends("event bus", "Publish PublishAsync", "integration event", (type_of(message),)),
    Handles("IIntegrationEventHandler", "integration event", "Handle"),
)
