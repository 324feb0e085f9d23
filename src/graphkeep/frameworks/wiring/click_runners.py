"""The calls that run a command line of Click or Typer: a runner's `invoke`, and whatever wraps one."""

import re

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.routing.variables import MAX_ALIASES
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.command_lines import FLASK, WRAPPED
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.languages import facts as f

CARRIER = "command-line runner"
RUNS_A_PROGRAM = re.compile(r"invoke|run|cli|main|command|cmd")
CONTEXT = re.compile(r"(?:ctx|context)$")


def read(file: TracedFile) -> None:
    reader = _Reader(file)
    for call in reader.code.all(t.CALL):
        if call.name in ("invoke", "forward") and CONTEXT.search(call.receiver.name):
            reader.carry(CARRIER, call, reader.code.node(call.item(0)))
        elif call.name == "partial" and call.item(0).name == "invoke":
            reader.partial(call)
        elif RUNS_A_PROGRAM.search(call.name):
            reader.run(call, reader.code.node(call.head), [*call.items, call.get("args")])
            if call.name == "invoke" and call.receiver:
                reader.invoke(call)


class _Reader(Wiring):
    def invoke(self, call: Term) -> None:
        program, arguments = call.item(0, "cli", "app"), call.item(1, "args")
        if program and program.name != "None":
            self.run(call, self.code.node(program), [arguments], is_runner=True)
        elif arguments:
            self.run(call, self.subject(FLASK), [arguments], is_runner=True)

    def run(self, call: Term, program: int, arguments: list[Term], *, is_runner: bool = False) -> None:
        words = tuple(word for argument in arguments for word in self._words(argument))
        if program == f.UNKNOWN or not (words or is_runner):
            return
        self.carry(CARRIER, call, self.file.add(f.Invoked(program, words)))
        wrapper = call.enclosing(t.FUNCTION)
        if is_runner and self.code.definition(wrapper) and any(self._passes_on(wrapper, a) for a in arguments):
            self.listen(WRAPPED, (self.subject(wrapper),), self.file.add(f.Invoked(program, words, gives_last=True)))

    def partial(self, call: Term) -> None:
        """`partial(runner.invoke, cli)` is called as the program itself would be."""
        made, program = self.code.node(call), self.code.node(call.item(1))
        if type(self.file.nodes[made]) is f.Call and program != f.UNKNOWN:
            self.file.nodes[made] = f.Either((program,))

    def _passes_on(self, wrapper: Term, arguments: Term) -> bool:
        """Whether the function hands its own arguments to the runner. A test's are fixtures."""
        names = {parameter.name for parameter in wrapper.parameters}
        spelled = {term.name for term in self.code.literal(arguments).walk() if term.kind == t.NAME}
        return not wrapper.name.startswith("test") and not names.isdisjoint(spelled)

    def _words(self, arguments: Term, depth: int = 0) -> list[str]:
        """A string is split as by a shell, and an item of a list is one word."""
        value = self.code.literal(arguments)
        if depth > MAX_ALIASES:
            return []
        if value.kind == t.CALL and value.name == "split":
            return self._words(value.item(0) if value.receiver.name in ("shlex", "") else value.receiver, depth + 1)
        if value.kind == t.SUM:
            return [word for item in value.items for word in self._words(item, depth + 1)]
        if value.kind == t.TEXT:
            words = value.name.split()
        else:
            words = [item.name for item in map(self.code.literal, self.code.elements(value)) if item.kind == t.TEXT]
        return [word for word in words if not word.startswith("-")]
