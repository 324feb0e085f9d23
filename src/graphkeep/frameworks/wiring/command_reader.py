"""What the readers of command-line libraries share: stating how commands relate, and that a call runs some."""

from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.wiring.command_lines import RUNNER, full_name
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.languages import facts as f


class CommandReader(Wiring):
    def relate(self, channel: str, command: int, other: int, word: str = "") -> None:
        """The file's own command is filed under its full name, since many programs may have an `app`."""
        node = self.file.nodes[f.alternatives(self.file.nodes, command)[0]]
        if type(node) is f.Defined:
            subject = self.subject(full_name(self.file.path, node.key))
        else:
            subject = command if type(node) is f.Subject else self.file.add(f.Subject(command, f.BY_NAME))
        self.listen(channel, (subject, self.subject(word)), other)

    def invoke(self, call: Term, program: int, words: tuple[str, ...]) -> None:
        self.carry(RUNNER, call, self.file.add(f.Invoked(program, words)))
