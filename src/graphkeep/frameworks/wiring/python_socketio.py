"""python-socketio and Flask-SocketIO. The other side is often JavaScript, so they share its channels."""

import re

from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.frameworks.wiring.rules import FUNCTION, Listens, Sends, argument, decorated, named
from graphkeep.frameworks.wiring.script import event
from graphkeep.frameworks.wiring.socket_io import CLIENT, SERVER

MAKES_CLIENT = re.compile(rb"socketio\.(?:\w*Client|test_client)\(")
EVENT = (event(argument(0, "event", "message")),)


def read(file: TracedFile) -> None:
    here, there = (CLIENT, SERVER) if MAKES_CLIENT.search(file.source) else (SERVER, CLIENT)
    rules = (
        Sends("Socket.IO", "emit call", f"socket {there}", EVENT),
        Listens("on", f"socket {here}", EVENT, decorated),
        Listens("on on_event", f"socket {here}", EVENT, argument(1, "handler"), FUNCTION),
        Listens("event", f"socket {here}", (named(lambda call: call.decorated.name),), decorated),
    )
    Wiring(file).apply(rules)
