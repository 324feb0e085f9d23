"""`call_command("name")` runs the class `Command` in an application's `management/commands/name.py`."""

import re

from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.frameworks.wiring.rules import Sends, argument, named
from graphkeep.languages import facts as f

CARRIER = "Django command"
PLACE = re.compile(r"(?:^|/)management/commands/([^_/][^/]*)\.py$")
METHODS = ("__init__", "add_arguments", "execute", "handle", "handle_app_config", "handle_label")

RULES = (Sends(CARRIER, "call_command", CARRIER, (named(argument(0, "command_name")),)),)


def read(file: TracedFile) -> None:
    wiring = Wiring(file)
    if (place := PLACE.search(file.path)) and (command := file.facts.exports.get("Command")):
        for method in METHODS:
            wiring.listen(CARRIER, (wiring.subject(place[1]),), file.member(file.add(f.InstanceOf(command)), method))
    for call in wiring.code.calls("call_command"):
        if (made := wiring.code.literal(call.item(0, "command_name"))).name == "Command":
            for method in METHODS:
                wiring.carry(CARRIER, call, wiring.target(made, method))
