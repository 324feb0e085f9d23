"""Messages that go by a name in Java and Kotlin: Kafka, RabbitMQ, JMS and MicroProfile's channels."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.declared import injection_point, is_a, methods_of
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.mocks import is_expectation
from graphkeep.frameworks.wiring.reader import Wiring

KAFKA, RABBIT, JMS, CHANNEL = "Kafka", "RabbitMQ", "JMS", "reactive messaging"
EXCHANGE = "RabbitMQ exchange"
# The annotation of each broker's listeners, and its argument that has the names.
LISTENERS = {
    "KafkaListener": (KAFKA, "topics"),
    "RabbitListener": (RABBIT, "queues"),
    "JmsListener": (JMS, "destination"),
    "Incoming": (CHANNEL, "value"),
}
# The types of each broker's senders, and what their variables are called.
SENDERS = {
    KAFKA: (r"\w*KafkaTemplate|KafkaOperations", "kafka"),
    RABBIT: ("RabbitTemplate|AmqpTemplate|RabbitOperations", "rabbit|amqp"),
    JMS: (r"Jms\w*Template|JmsOperations", "jms"),
}


def read(file: TracedFile) -> None:
    w = Wiring(file)
    for mark in w.code.calls(*LISTENERS):
        _listener(w, mark)
    for call in w.code.calls("send", "convertAndSend", "convertSendAndReceive", "sendAndAwait", "sendAndForget"):
        if not is_expectation(call):
            _sender(w, call)
    for call in w.code.calls("ProducerRecord"):
        w.send(KAFKA, call, KAFKA, (_name(w, call.item(0)),))
    for mark in w.code.calls("Outgoing"):
        w.send(CHANNEL, mark, CHANNEL, (_name(w, mark.item(0, "value")),))


def _name(w: Wiring, given: Term) -> int:
    """A field with `@Value("${topic}")` has the name that a listener for `"${topic}"` has."""
    return w.subject(injection_point(w.code, given).mark("Value").item(0, "value") or given)


def _listener(w: Wiring, mark: Term) -> None:
    (broker, argument), listener = LISTENERS[mark.name], mark.decorated
    handlers = [listener]
    if listener.kind == t.CLASS:
        handlers = [method for method in methods_of(listener) if method.mark("KafkaHandler", "RabbitHandler")]
    for handler in map(w.target, handlers):
        for name in w.code.elements(mark.item(0, argument)):
            w.listen(broker, (_name(w, name),), handler)
        for binding in w.code.elements(mark.get("bindings")):
            exchange = _name(w, binding.get("exchange").item(0, "value", "name"))
            for key in w.code.elements(binding.get("key")) or [t.ABSENT]:
                w.listen(EXCHANGE, (exchange, _name(w, key)), handler)


def _sender(w: Wiring, call: Term) -> None:
    if channel := injection_point(w.code, call.receiver).mark("Channel"):
        w.send(CHANNEL, call, CHANNEL, (_name(w, channel.item(0, "value")),))
    for broker, (types, names) in SENDERS.items():
        if len(call.items) > 1 and is_a(w.code, call.receiver, types, names):
            # With two names before the message, they are an exchange and a routing key.
            if broker == RABBIT and len([item for item in call.items if item.kind != t.FUNCTION]) > 2:
                w.send(broker, call, EXCHANGE, (_name(w, call.item(0)), _name(w, call.item(1))))
            else:
                w.send(broker, call, broker, (_name(w, call.item(0)),))
