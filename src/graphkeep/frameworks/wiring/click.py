"""The groups and commands of Click, Typer and Flask's command line."""

import re

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.command_lines import CALLBACK, CHILD, FLASK, NAME, NAMED_CHILD, ONLY_COMMAND
from graphkeep.frameworks.wiring.command_reader import CommandReader

CLICK = r"(?:\w*click|cloup)\..*"
DROPPED_ENDING = re.compile(r"-(?:command|cmd|group|grp)$")  # since Click 8.2


def read(file: TracedFile) -> None:
    reader = _Reader(file)
    code = reader.code
    for call in code.calls("command", "group"):
        if call.decorated:
            reader.command(call)
    for call in code.calls("add_command", "add_typer"):
        command, name = code.node(call.item(0, "cmd", "typer_instance")), code.string(call.item(1, "name"))
        reader.relate(NAMED_CHILD if name else CHILD, reader.group(call.receiver), command, name)
    for call in code.calls("callback", "result_callback"):
        reader.relate(CALLBACK, reader.group(call.receiver), code.node(call.decorated))
    for call in code.calls("Typer", "Group", "AppGroup", "Blueprint"):
        reader.made_group(call)


class _Reader(CommandReader):
    def command(self, call: Term) -> None:
        command, given = self.code.node(call.decorated), call.item(0, "name")
        has_group = call.receiver and not self.code.is_library(call, CLICK)
        for name in [self.code.string(given)] if given else _names_of(call.decorated.name):
            if call.decorated.kind == t.FUNCTION:
                self.relate(NAME, command, command, name)
            if has_group:
                self.relate(NAMED_CHILD, self.group(call.receiver), command, name)
        if self._is_whole_program(call.receiver):
            self.relate(ONLY_COMMAND, self.group(call.receiver), command)

    def _is_whole_program(self, app: Term) -> bool:
        """Typer runs an application's one command without its name, unless there is a callback."""
        made = self.code.literal(app)
        uses = self.code.calls("command", "callback", "add_typer")
        is_plain = made.kind == t.CALL and made.name == "Typer" and not made.get("callback")
        return is_plain and sum(self.code.literal(use.receiver) is made for use in uses) == 1

    def made_group(self, call: Term) -> None:
        variable = self.file.declared_by(call.parent.node) if call.parent.node is not None else None
        if variable is None or call.parent.kind != t.ASSIGN:
            return
        group, name = self.file.defined(variable), call.get("cli_group") or call.item(0, "name")
        if name and name.name != "None":
            self.relate(NAME, group, group, self.code.string(name))
        if call.name == "Blueprint":
            self.relate(CHILD, self.subject(FLASK), group)
        self.relate(CALLBACK, group, self.code.node(call.get("callback")))
        for command in self.code.elements(call.get("commands")):
            self.relate(CHILD, group, self.code.node(command))

    def group(self, term: Term) -> int:
        """`app.cli` is the `flask` program itself, and a blueprint stands for its `cli`."""
        if term.kind != t.MEMBER or term.name != "cli":
            return self.code.node(term)
        owner = term.head
        made = self.code.literal(owner)
        if made.name == "Flask" or owner.name.lower().endswith(("app", "application")):
            return self.subject(FLASK)
        is_blueprint = made.name == "Blueprint" or owner.name.lower().endswith(("bp", "blueprint"))
        return self.code.node(owner if is_blueprint else term)


def _names_of(function: str) -> list[str]:
    name = function.lower().replace("_", "-")
    return list(dict.fromkeys([name, DROPPED_ENDING.sub("", name)]))
