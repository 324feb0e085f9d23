"""cobra's commands, and the calls that give one its arguments. A command is known by its variable or its factory."""

import re
from collections.abc import Sequence

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.command_lines import ACTION, CALLBACK, CHILD, NAME
from graphkeep.frameworks.wiring.command_reader import CommandReader
from graphkeep.frameworks.wiring.command_words import possible_words
from graphkeep.languages import facts as f

HOOKS = {
    ACTION: ("Run", "RunE", "PreRun", "PreRunE", "PostRun", "PostRunE"),
    CALLBACK: ("PersistentPreRun", "PersistentPreRunE", "PersistentPostRun", "PersistentPostRunE"),
}
HELPER = re.compile(r"(?i)(?:execute|run)\w*(?:command|cmd)")


def read(file: TracedFile) -> None:
    reader = _Reader(file)
    for literal in reader.code.all(t.MAP):
        if (literal.head.head.name, literal.head.name) == ("cobra", "Command"):
            reader.declare(literal)
    for call in reader.code.all(t.CALL):
        if call.name == "AddCommand":
            for child in call.items:
                reader.relate(CHILD, reader.command(call.receiver), reader.command(child))
        elif call.name == "SetArgs":
            reader.run(call, call.receiver, call.items)
        elif HELPER.match(call.name):
            reader.run(call, call.item(0), call.items[1:])


class _Reader(CommandReader):
    def declare(self, literal: Term) -> None:
        command = self.command(literal)
        for name in [*self.code.string(literal.get("Use")).split()[:1], *self.code.words(literal.get("Aliases"))]:
            self.relate(NAME, command, command, name)
        for channel, keys in HOOKS.items():
            for key in keys:
                function = literal.get(key)
                self.relate(channel, command, command if function.kind == t.FUNCTION else self.code.node(function))

    def command(self, term: Term) -> int:
        """Of several literals in one function, only the one that it returns is known."""
        value = self.code.literal(term)
        if value.kind == t.CALL:
            return self.code.node(value.head)
        if value.kind != t.MAP:
            return self.code.node(term)
        function = value.enclosing(t.FUNCTION)
        if function and not any(self.code.literal(end.item(0)) is value for end in self.code.all(t.RETURN)):
            return f.UNKNOWN
        around = self.file.facts.definitions.get(self.file.symbol_around(value.node))
        return self.file.defined(around) if around else f.UNKNOWN

    def run(self, call: Term, program: Term, arguments: Sequence[Term]) -> None:
        if (command := self.command(program)) != f.UNKNOWN:
            for words in possible_words(self.code, arguments):
                self.invoke(call, command, words)
