"""Django's signals and blinker's, which are sent and connected to in the same way."""

from graphkeep.core.text import word_set
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.django import SIGNAL
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.frameworks.wiring.rules import FUNCTION
from graphkeep.languages import facts as f
from graphkeep.languages.python.orms.relations import model_named

OF_MODELS = word_set("pre_save post_save pre_delete post_delete")


def read(file: TracedFile) -> None:
    wiring = Wiring(file)
    code = wiring.code
    for call in code.calls("send", "send_robust", "asend", "asend_robust", "send_async"):
        # blinker takes the sender by position alone.
        carrier = "Django signal" if call.get("sender") or file.mentions(b"django") else "signal"
        wiring.send(carrier, call, SIGNAL, _subjects(wiring, call.receiver, call.item(0, "sender")))
    for call in code.calls("receiver"):
        for signal in code.elements(call.item(0, "signal")):
            _listen(wiring, signal, call.get("sender"), call.decorated)
    for call in code.calls("connect"):
        is_mark = call in call.parent.marks
        _listen(wiring, call.receiver, call.item(1, "sender"), call.parent if is_mark else call.item(0, "receiver"))
    for call in code.calls("connect_via"):
        _listen(wiring, call.receiver, call.item(0, "sender"), call.decorated)


def _listen(wiring: Wiring, signal: Term, sender: Term, handler: Term) -> None:
    wiring.listen(SIGNAL, _subjects(wiring, signal, sender), wiring.target(handler, FUNCTION))
    if signal.name in OF_MODELS and sender:
        wiring.give(handler, "instance", wiring.file.add(f.InstanceOf(_model(wiring, sender))))


def _model(wiring: Wiring, sender: Term) -> int:
    return model_named(wiring.file, sender.node, wiring.code.node(sender)) if sender.node else f.UNKNOWN


def _subjects(wiring: Wiring, signal: Term, sender: Term) -> tuple[int, int]:
    """Only a sender that is spelled as a class tells listeners apart."""
    file = wiring.file
    if signal.kind == t.CALL and signal.name == "signal":
        signal = signal.item(0)
    named = wiring.subject(signal.name if signal.name in OF_MODELS else signal)
    is_class = sender.name.rpartition(".")[2][:1].isupper()
    if not sender or not (is_class or (signal.name in OF_MODELS and sender.name != "None")):
        return named, f.UNKNOWN
    return named, file.add(f.Subject(_model(wiring, sender), f.BY_TYPE))
