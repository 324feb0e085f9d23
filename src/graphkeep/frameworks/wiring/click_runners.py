"""The calls that run a command line of Click or Typer: a runner's `invoke`, and whatever wraps one."""

import re

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.command_lines import FLASK, RUNNER, WRAPPED
from graphkeep.frameworks.wiring.command_reader import CommandReader
from graphkeep.frameworks.wiring.command_words import possible_words
from graphkeep.languages import facts as f

RUNS_A_PROGRAM = re.compile(r"invoke|run|cli|main|command|cmd")
CONTEXT = re.compile(r"(?:ctx|context)$")


def read(file: TracedFile) -> None:
    reader = _Reader(file)
    for call in reader.code.all(t.CALL):
        if call.name in ("invoke", "forward") and CONTEXT.search(call.receiver.name):
            reader.carry(RUNNER, call, reader.code.node(call.item(0)))
        elif call.name == "partial" and call.item(0).name == "invoke":
            reader.partial(call)
        elif RUNS_A_PROGRAM.search(call.name):
            reader.run(call, reader.code.node(call.head), [*call.items, call.get("args")])
            if call.name == "invoke" and call.receiver:
                reader.runner(call)


class _Reader(CommandReader):
    def runner(self, call: Term) -> None:
        program, arguments = call.item(0, "cli", "app"), call.item(1, "args")
        if program and program.name != "None":
            self.run(call, self.code.node(program), [arguments], is_runner=True)
        elif arguments:
            self.run(call, self.subject(FLASK), [arguments], is_runner=True)

    def run(self, call: Term, program: int, arguments: list[Term], *, is_runner: bool = False) -> None:
        if program == f.UNKNOWN:
            return
        wrapper = call.enclosing(t.FUNCTION)
        is_wrapped = is_runner and self.code.definition(wrapper) and self._passes_on(wrapper, arguments[0])
        for words in possible_words(self.code, arguments):
            if words or is_runner:
                self.invoke(call, program, words)
            if is_wrapped:
                last = self.file.add(f.Invoked(program, words, gives_last=True))
                self.relate(WRAPPED, self.code.node(wrapper), last)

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
