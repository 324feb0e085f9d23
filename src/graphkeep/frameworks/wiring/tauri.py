"""Tauri: `invoke` runs the Rust function that is registered under the name, and events go both ways."""

import re

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.dialect import spelled
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.frameworks.wiring.rules import Listens, Sends, argument, named
from graphkeep.frameworks.wiring.script import apply_events, event, on, receiver_name
from graphkeep.languages import facts as f

COMMAND, EVENT = "Tauri command", "Tauri event"
API = r"@tauri-apps/api\b.*"
REGISTERS = ("generate_handler", "collect_commands")
WINDOW = r"(?i)(?:window|webview)\w*$|__TAURI__\.event$"
# Projects wrap it as `invokeCommand` or `safeInvoke`.
INVOKES = re.compile("invoke", re.IGNORECASE)

IN_RUST = (
    Sends(EVENT, "emit emit_all emit_filter emit_str trigger trigger_global", EVENT, (named(argument(0)),)),
    Sends(EVENT, "emit_to emit_str_to", EVENT, (named(argument(1)),)),
    Listens("listen listen_any listen_global once once_any once_global", EVENT, (named(argument(0)),), argument(1)),
)
IN_PAGE = (
    Sends(EVENT, "emit", EVENT, (event(),), API),
    Sends(EVENT, "emitTo", EVENT, (event(argument(1)),), API),
    Listens("listen once", EVENT, (event(),), argument(1), library=API),
    Sends(EVENT, "emit", EVENT, (event(on(WINDOW)),)),
    Sends(EVENT, "emitTo", EVENT, (event(on(WINDOW, argument(1))),)),
    Listens("listen once", EVENT, (event(on(WINDOW)),), argument(1)),
)


def read(file: TracedFile) -> None:
    w = Wiring(file)
    if file.path.endswith(".rs"):
        apply_events(w, *IN_RUST)
        _register(w)
        return
    apply_events(w, *IN_PAGE)
    for call in w.code.all(t.CALL):
        if call.items and _invokes(w, call):
            for name in map(w.code.literal, w.code.elements(call.item(0))):
                if name.kind == t.TEXT:
                    w.carry(COMMAND, call, file.add(f.Named(COMMAND, name.name)))


def _invokes(w: Wiring, call: Term) -> bool:
    if INVOKES.search(call.name) and (not call.receiver or "tauri" in receiver_name(call).lower()):
        return True
    return w.code.is_library(call, rf"{API}\.invoke")


def _register(w: Wiring) -> None:
    for mark in w.code.calls("command"):
        if renamed := mark.get("rename").name:
            w.file.share(COMMAND, renamed, w.target(mark.decorated))
    for listed in w.code.all(t.LIST):
        if listed.node and spelled(listed.node.child_by_field_name("macro")).endswith(REGISTERS):
            plugin = _plugin(w, listed.parent)
            for command in listed.items:
                name = f"plugin:{plugin}|{command.name}" if plugin else command.name
                w.file.share(COMMAND, name, w.code.node(command))


def _plugin(w: Wiring, call: Term) -> str:
    """The name that the builder is given. The application's own takes none."""
    names = [each.item(0) for each in call.chain() if each.name in ("new", "plugin_name") and each.items]
    return w.code.string(names[0]) if names and call.kind == t.CALL else ""
