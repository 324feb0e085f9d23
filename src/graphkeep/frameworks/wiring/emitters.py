"""Node's EventEmitter, mitt, Vue's buses and their like: an event reaches the listeners on the same object."""

import re

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.frameworks.wiring.rules import About, Listens, Sends, argument
from graphkeep.frameworks.wiring.script import apply_events, event, receiver_name
from graphkeep.frameworks.wiring.socket_io import sockets_in
from graphkeep.languages import facts as f

SENDING, LISTENING = "emit emitAsync $emit", "on once addListener prependListener $on $once"


def read(file: TracedFile) -> None:
    wiring, sockets = Wiring(file), sockets_in(file)

    def name(call: Term) -> Term:
        return call.item(0) if call.receiver and not re.search(sockets, receiver_name(call)) else t.ABSENT

    def emitter(call: Term) -> Term | str:
        """A plugin's member such as `this.$bus` is one in all components. A local one goes by its place."""
        held = call.receiver
        while held.kind == t.CALL and held.name in LISTENING.split():
            held = held.receiver
        if held.kind == t.MEMBER and held.name.startswith("$") and held.name != "$parent":
            return held.name
        made = wiring.code.literal(held)
        is_local = made.kind == t.CALL and made.name in ("EventEmitter", "mitt") and made.enclosing(t.FUNCTION)
        return f"{file.path} {made.name} {wiring.code.id_of(made)} {held.name}" if is_local else held

    about = (event(name), About(emitter, f.BY_OBJECT))
    apply_events(wiring, Sends("event", SENDING, "emitter", about), Listens(LISTENING, "emitter", about, argument(1)))
