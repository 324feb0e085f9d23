"""Socket.IO: an event reaches the listeners of the other side. A file whose side is not clear has no part in it."""

import re

from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.frameworks.wiring.rules import Listens, Sends, argument, decorated
from graphkeep.frameworks.wiring.script import apply_events, event, on

CLIENT, SERVER = "client", "server"
IMPORTS = {
    CLIENT: re.compile(rb"""socket\.io-client["']|ngx-socket-io["']"""),
    SERVER: re.compile(rb"""socket\.io["']|@nestjs/websockets["']"""),
}
PATHS = {
    CLIENT: re.compile(r"\.(?:vue|svelte|[jt]sx)$|/(?:client|front-?end|public|static|web|components)/"),
    SERVER: re.compile(r"/(?:server|back-?end)[/.]"),
}
SOCKET_NAMES = r"(?i:socket)|(?:^|\.)\$?io(?:\.|$)"


def sockets_in(file: TracedFile) -> str:
    """A pattern for the names of the receivers that are sockets."""
    is_imported = any(pattern.search(file.source) for pattern in IMPORTS.values())
    return SOCKET_NAMES + r"|(?i:client|server|conn\w*|nsp|namespace)(?:\.|$)" if is_imported else SOCKET_NAMES


def read(file: TracedFile) -> None:
    sides = [side for side, pattern in IMPORTS.items() if pattern.search(file.source)]
    sides = sides or [side for side, pattern in PATHS.items() if pattern.search("/" + file.path)]
    if len(sides) == 1:
        here, there = sides[0], SERVER if sides == [CLIENT] else CLIENT
        about = (event(on(sockets_in(file))),)
        rules = (
            Sends("Socket.IO", "emit emitWithAck", f"socket {there}", about),
            Listens("on once", f"socket {here}", about, argument(1)),
            Listens("SubscribeMessage", f"socket {SERVER}", (event(),), decorated),
        )
        apply_events(Wiring(file), *rules)
