"""Apply a framework's rules to one file: its listeners are shared, and its senders become sites."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import product

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.urls import HOLE
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.code import code_of
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.rules import FUNCTION, About, Handles, Listens, Rule, Runs, Sends
from graphkeep.languages import facts as f


class Wiring:
    """A reader that the rules cannot express may state the same things through it."""

    def __init__(self, file: TracedFile) -> None:
        self.file, self.code = file, code_of(file)

    def apply(self, rules: Iterable[Rule]) -> None:
        for rule in rules:
            if isinstance(rule, Handles):
                self._handles(rule)
            elif isinstance(rule, Sends | Listens | Runs):
                for call in self.code.calls(*rule.calls.split()):
                    if not rule.library or self.code.is_library(call, rule.library):
                        self._at_call(rule, call)

    def carry(self, carrier: str, at: Term, target: int, action: int = f.CARRIES, source: Term = t.ABSENT) -> None:
        """The edge starts at the symbol around `source`, or else around `at`."""
        if target != f.UNKNOWN:
            around = self.file.symbol_around((source or at).node)
            self.file.facts.sites.append(f.Site(action, target, around, at.line, 0, carrier))

    def give(self, function: Term, parameter: int | str, value: int) -> None:
        """Say what the framework passes for a parameter without a type, by its position or its name."""
        if function.kind == t.NAME:
            named = [own for own in self.code.top.items if own.kind == t.FUNCTION and own.name == function.name]
            function = named[-1] if named else t.ABSENT
        nodes, definition = self.file.nodes, self.code.definition(function)
        for index, node in self._parameters.get(definition.key, ()) if definition and value != f.UNKNOWN else ():
            if parameter in (node.position, node.name):
                if type(earlier := nodes[index]) is not f.Either:
                    earlier = f.Either(())
                # What the project's own calls pass comes second.
                nodes.append(node)
                nodes[index] = f.Either((*earlier.options, self.file.add(f.Fallback(value, len(nodes) - 1))))

    @cached_property
    def _parameters(self) -> dict[str, list[tuple[int, f.Parameter]]]:
        found = defaultdict(list)
        for index, node in enumerate(self.file.nodes):
            if type(node) is f.Parameter:
                found[node.function].append((index, node))
        return found

    def send(self, carrier: str, at: Term, channel: str, subjects: tuple[int, ...], action: int = f.CARRIES) -> None:
        if subjects[0] != f.UNKNOWN:
            self.carry(carrier, at, self.file.add(f.Message(channel, subjects)), action)

    def listen(self, channel: str, subjects: tuple[int, ...], handler: int) -> None:
        first = self.file.nodes[subjects[0]]
        if type(first) is f.Subject and handler != f.UNKNOWN:
            for name in filter(None, dict.fromkeys([first.text, self._name_of(first.node)])):
                self.file.share(channel, name, self.file.add(f.Listener(subjects, handler)))

    def subject(self, part: Term | str, how: int = f.BY_NAME) -> int:
        """UNKNOWN if the part is left out."""
        if not part:
            return f.UNKNOWN
        if isinstance(part, str):
            return self.file.add(f.Subject(f.UNKNOWN, how, part))
        literal = self.code.literal(part)
        joined = self.code.string(literal) if literal.kind in (t.TEXT, t.SUM) else HOLE
        text = "" if HOLE in joined else joined
        node = f.UNKNOWN if part.kind == t.TEXT else self._node(part)
        return self.file.add(f.Subject(node, how, text))

    def target(self, part: Term, method: str = "") -> int:
        """An inline function is the symbol around it, and `f.bind(this)` is `f`."""
        part = part.receiver if part.kind == t.CALL and part.name == "bind" else part
        if part.kind == t.FUNCTION and not self.code.definition(part):
            return self.file.add(f.Defined(self._around(part)))
        if method == FUNCTION:
            return self.function(self.code.node(part))
        return self.code.member(part, method) if method else self.code.node(part)

    def function(self, node: int) -> int:
        """A `Fallback` reads its node, so a variable or a field stands for what it holds, and is itself no target."""
        return node and self.file.add(f.Fallback(node, f.UNKNOWN))

    def _around(self, part: Term) -> str:
        """The key of a definition with the id of the symbol around a term, which may be the file."""
        name = self.file.symbol_around(part.node)
        return name if name in self.file.facts.definitions else self.file.twin(name, SymbolKind.FUNCTION).key

    def _at_call(self, rule: Sends | Listens | Runs, call: Term) -> None:
        if isinstance(rule, Runs):
            for part in self.code.elements(rule.target(call)):
                self.carry(rule.carrier, call, self.target(part, rule.method))
            return
        for subjects in product(*(self._subjects(about, call) for about in rule.about)):
            if isinstance(rule, Sends):
                self.send(rule.carrier, call, rule.channel, subjects)
            else:
                for part in self.code.elements(rule.handler(call)):
                    self.listen(rule.channel, subjects, self.target(part, rule.method))

    def _subjects(self, about: About, call: Term) -> list[int]:
        part = about.part(call)
        listed: list[Term | str] = [*self.code.elements(part)] if isinstance(part, Term) else [part]
        return [self.subject(each, about.how) for each in listed] or [f.UNKNOWN]

    def _handles(self, rule: Handles) -> None:
        for definition in [own for own in self.file.facts.definitions.values() if rule.method in own.members]:
            for base in [self.file.nodes[node] for node in definition.bases]:
                if type(base) is f.InstanceOf and base.arguments and self._name_of(base.named) in rule.bases.split():
                    subject = self.file.add(f.Subject(base.arguments[0], f.BY_TYPE))
                    self.listen(rule.channel, (subject,), definition.members[rule.method])

    def _node(self, part: Term) -> int:
        """A parameter is its declared type."""
        function = self.code.definition(part.parent) if part.kind == t.PARAMETER else None
        signature = self.file.nodes[function.signatures[0]] if function and function.signatures else None
        if type(signature) is f.Signature:
            return (*signature.parameters, f.UNKNOWN)[
                min(part.parent.parameters.index(part), len(signature.parameters))
            ]
        return self.code.node(part)

    def _name_of(self, index: int) -> str:
        """The name that the definition behind a node has, whatever an import calls it."""
        match self.file.nodes[f.alternatives(self.file.nodes, index)[0]]:
            case (
                f.Imported(name=name)
                | f.Member(name=name)
                | f.Free(name=name)
                | f.Lookup(name=name)
                | f.Item(name=name)
            ):
                return name
            case f.Defined(key=key):
                return f.plain_key(key)
            case f.InstanceOf(named=inner) | f.ClassOf(instance=inner) | f.Evaluated(named=inner):
                return self._name_of(inner)
        return ""
