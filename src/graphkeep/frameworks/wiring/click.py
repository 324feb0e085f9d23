"""The groups and commands of Click, Typer and Flask's command line."""

import re

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.command_lines import CALLBACK, CHILD, FLASK, NAME, NAMED_CHILD, ONLY_COMMAND
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.languages import facts as f

CLICK = r"(?:\w*click|cloup)\..*"
DROPPED_ENDING = re.compile(r"-(?:command|cmd|group|grp)$")  # since Click 8.2


def read(file: TracedFile) -> None:
    reader = _Reader(file)
    for call in reader.code.calls("command", "group"):
        reader.command(call)
    for call in reader.code.calls("add_command", "add_typer"):
        reader.add(call.receiver, call.item(0, "cmd", "typer_instance"), call.item(1, "name"))
    for call in reader.code.calls("callback", "result_callback"):
        reader.relate(CALLBACK, reader.group(call.receiver), reader.code.literal(call.decorated))
    for call in reader.code.calls("Typer", "Group", "AppGroup", "Blueprint"):
        reader.made_group(call)


class _Reader(Wiring):
    def command(self, call: Term) -> None:
        command, given = call.decorated, call.item(0, "name")
        is_free = not call.receiver or self.code.is_library(call, CLICK)
        if not command:
            return
        names = [self.code.string(given)] if given else _names_of(command.name)
        for name in names:
            self.relate(NAME, self.subject(command), command, name)
        if not is_free:
            for name in names:
                self.relate(NAMED_CHILD, self.group(call.receiver), command, name)
            if self._is_whole_program(call.receiver):
                self.relate(ONLY_COMMAND, self.group(call.receiver), command)

    def _is_whole_program(self, app: Term) -> bool:
        """Typer runs an application's one command without its name, unless there is a callback."""
        made = self.code.literal(app)
        uses = self.code.calls("command", "callback", "add_typer")
        is_plain = made.kind == t.CALL and made.name == "Typer" and not made.get("callback")
        return is_plain and sum(self.code.literal(use.receiver) is made for use in uses) == 1

    def add(self, group: Term, command: Term, name: Term) -> None:
        if name:
            self.relate(NAMED_CHILD, self.group(group), command, self.code.string(name))
        else:
            self.relate(CHILD, self.group(group), command)

    def made_group(self, call: Term) -> None:
        variable = self.file.declared_by(call.parent.node) if call.parent.node is not None else None
        if variable is None or call.parent.kind != t.ASSIGN:
            return
        group = self.file.defined(variable)
        subject = self.file.add(f.Subject(group, f.BY_NAME))
        name = call.get("cli_group") or call.item(0, "name")
        if name and name.name != "None":
            self.listen(NAME, (subject, self.subject(self.code.string(name))), group)
        if call.name == "Blueprint":
            self.listen(CHILD, (self.subject(FLASK),), group)
        self.relate(CALLBACK, subject, call.get("callback"))
        for command in self.code.elements(call.get("commands")):
            self.relate(CHILD, subject, command)

    def group(self, term: Term) -> int:
        """`app.cli` is the `flask` program itself, and a blueprint stands for its `cli`."""
        if term.kind != t.MEMBER or term.name != "cli":
            return self.subject(term)
        owner = term.head
        made = self.code.literal(owner)
        if made.name == "Flask" or owner.name.lower().endswith(("app", "application")):
            return self.subject(FLASK)
        is_blueprint = made.name == "Blueprint" or owner.name.lower().endswith(("bp", "blueprint"))
        return self.subject(owner if is_blueprint else term)

    def relate(self, channel: str, subject: int, command: Term, word: str = "") -> None:
        if command:
            self.listen(channel, (subject, self.subject(word)), self.code.node(command))


def _names_of(function: str) -> list[str]:
    name = function.lower().replace("_", "-")
    return list(dict.fromkeys([name, DROPPED_ENDING.sub("", name)]))
