"""Who listens for the events of an Eloquent model. `php_bases.py` says which calls send them."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.php import handler, is_static, listed
from graphkeep.frameworks.wiring.php_bases import BOOTED, MODEL_EVENTS, OBSERVERS
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.languages import facts as f


def read(file: TracedFile) -> None:
    w = Wiring(file)
    for call in filter(is_static, w.code.calls(*MODEL_EVENTS)):
        model = _model(call)
        channel = OBSERVERS if model is call.receiver else BOOTED
        w.listen(channel, (w.subject(call.name), w.subject(model, f.BY_TYPE)), handler(w, call.item(0), "handle"))
    for call in w.code.calls("observe", "ObservedBy"):
        model = call.decorated or _model(call)
        channel = OBSERVERS if model in (call.receiver, call.decorated) else BOOTED
        for observer in listed(call.item(0)) if model else ():
            for event in MODEL_EVENTS:
                w.listen(channel, (w.subject(event), w.subject(model, f.BY_TYPE)), w.code.member(observer, event))


def _model(call: Term) -> Term:
    return call.enclosing(t.CLASS) if call.receiver.name in ("static", "self") else call.receiver
