"""Artisan's and Symfony's console commands, which are run by name."""

import re

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.dialect import spelled
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring import php
from graphkeep.frameworks.wiring.reader import Wiring

COMMAND = "console command"
RUNS = ("handle", "execute", "__invoke")
# What each call must be made on to run a command.
RUNNERS = {
    **dict.fromkeys(["artisan", "callSilent", "callSilently"], r"\$this|"),
    "call": r"[\w\\]*Artisan|\$this",
    "queue": r"[\w\\]*Artisan",
    "command": r"\$schedule|[\w\\]*Schedule",
    "find": r"\$application|\$this->getApplication\(\)",
}


def read(file: TracedFile) -> None:
    w = Wiring(file)
    named = [*php.properties(w, "$signature", "$name", "$defaultName")]
    named += [mark.item(0, "name") for mark in w.code.calls("AsCommand", "Signature")]
    named += [call.item(0) for call in w.code.calls("setName") if call.enclosing(t.FUNCTION).name == "configure"]
    for name in named:
        w.listen(COMMAND, (_name(w, name),), php.method_of(w, w.code.node(name.enclosing(t.CLASS)), *RUNS))
    for call in w.code.calls(*RUNNERS):
        if call.name == "command" and php.facade(call) == "Artisan":
            w.listen(COMMAND, (_name(w, call.item(0)),), php.handler(w, call.item(1)))
        elif re.fullmatch(RUNNERS[call.name], spelled(call.receiver.node)):
            if call.item(0).name == "class":
                w.carry(COMMAND, call, php.method_of(w, w.code.node(call.item(0)), *RUNS))
            else:
                w.send(COMMAND, call, COMMAND, (_name(w, call.item(0)),))


def _name(w: Wiring, line: Term) -> int:
    """The first word of a signature or a command line."""
    first = re.match(r"\s*([\w:.-]+)(?:[\s{|]|$)", w.code.string(line)) if line else None
    return w.subject(first[1] if first else "")
