"""Lazy evaluation across files, with a record of what each file asked the others.

A unit is whatever can answer a question: a file, a group of files, or the layout of the repository.
"""

import zlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Protocol, TypeVar, TypeVarTuple

import msgspec

from graphkeep import languages
from graphkeep.languages.facts import Defined, FileFacts, Node, alternatives
from graphkeep.languages.language import Layout, Resolver
from graphkeep.languages.names import Family
from graphkeep.link.engine.questions import QUESTIONS, About, Answer, Answers, Inquiry, Question
from graphkeep.link.engine.values import NOTHING, UNKNOWN, Special, Value, described_by, is_prelude, union

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")
NodeType = TypeVar("NodeType", bound=Node)
# Takes the unit, one of its nodes and that node's index.
Evaluator = Callable[["Unit", NodeType, int], Value]

LAYOUT = "/"
GROUP_MARK = "//"
# Stands for an answer that is part of a cycle between files. It equals no other, so the cycle is relinked whole.
ENTANGLED = -1
_UNANSWERED = object()
_NO_FACTS = FileFacts()

_encode = msgspec.msgpack.Encoder().encode


class Project(Protocol):
    def facts(self, path: str) -> FileFacts | None: ...

    def files_in(self, group: str) -> list[str]: ...

    def layout(self) -> Layout: ...


class CycleError(Exception):
    def __init__(self, unit: "Unit", step: Hashable) -> None:
        self.unit, self.step = unit, step


def _family_by_path(name: str) -> Family:
    """A group's name may end as a path does."""
    return Family.NONE if name.startswith(LAYOUT) else languages.family_of(name)


class Unit:
    def __init__(self, world: "World", name: str, facts: FileFacts) -> None:
        self.world = world
        self.path = name
        self.facts = facts
        self.is_prelude = is_prelude(name)
        self.family = described_by(name)[0] if self.is_prelude else facts.family or _family_by_path(name)
        # A `cached_property` would slow down every other attribute.
        self.language = languages.load(self.family)
        self.platform = languages.platform_of(name) or self.family
        self.answers: dict[Inquiry, Any] = {}
        self.was_asked = False
        self._asked: dict[str, tuple[Unit, set[Inquiry]]] = {}
        self._denoted: list[Value | None] = [None] * len(facts.nodes)
        self._running: set[Hashable] = set()
        self._cut: set[Hashable] = set()

    def denote(self, index: int) -> Value:
        """What a node names. A variable or property stays itself here, so that it can be an edge's target."""
        value = self._denoted[index]
        if value is None:
            node = self.facts.nodes[index]
            try:
                value = self.world.evaluators[type(node)](self, node, index)
            except RecursionError:
                value = UNKNOWN
            self._denoted[index] = value
        return value

    def alternatives(self, index: int) -> list[int]:
        """Each is guarded alone, so a cycle costs only one."""
        return alternatives(self.facts.nodes, index)

    def follow(self, index: int) -> Value:
        """Like `denote`, for a node that is reached by name and so may lead back to itself."""
        if type(self.facts.nodes[index]) is Defined:
            return self.denote(index)
        options = alternatives(self.facts.nodes, index)
        if len(options) == 1:
            return self.guarded(options[0], self.denote, options[0])
        return union([self.guarded(node, self.denote, node) for node in options])

    def guarded(
        self, step: Hashable, evaluate: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result | Special:
        """Run a step that may lead back to itself.

        Every guarded step on a cycle yields NOTHING from then on. Each waits on exactly one other, so the same
        steps are cut wherever the evaluation came in.
        """
        if step in self._cut:
            return NOTHING
        if step in self._running:
            raise CycleError(self, step)
        self._running.add(step)
        try:
            return evaluate(*arguments)
        except CycleError as cycle:
            self._cut.add(step)
            if cycle.unit is not self or cycle.step != step:
                raise
            return NOTHING
        except RecursionError:
            return NOTHING
        finally:
            self._running.discard(step)

    def ask(self, owner: str, question: Question[Answer, *About], *about: *About) -> Answer:
        """Each question is answered once. Every link in a chain of definitions passes here, so it is one frame."""
        inquiry: Inquiry = question.stem + about  # type: ignore[operator]
        unit = self
        if owner != self.path:
            unit, asked = self._asked.get(owner) or self._first_ask(owner)
            asked.add(inquiry)
        found: Answer = unit.answers.get(inquiry, _UNANSWERED)
        if found is _UNANSWERED:
            try:
                found = unit.answers[inquiry] = question.answer(unit, *about)
            except CycleError:
                if unit is not self:
                    self.world.entangled.add((owner, inquiry))
                raise
        return found

    def _first_ask(self, owner: str) -> "tuple[Unit, set[Inquiry]]":
        unit = self.world.unit(owner)
        unit.was_asked = True
        # A prelude never changes, so nothing that it asks or answers is kept.
        asked = set() if unit.is_prelude or self.is_prelude else self.world.asked[self.path][owner]
        self._asked[owner] = unit, asked
        return unit, asked


def files_of(group: Unit) -> list[Unit]:
    """A group reads its files' facts without asking, since it is relinked whenever one of them changes."""
    units = [group.world.unit(path) for path in group.world.project.files_in(group.path.removeprefix(GROUP_MARK))]
    for unit in units:
        unit.was_asked = True
    return units


class World:
    """The units of one run of the linker."""

    def __init__(self, project: Project, evaluators: "Evaluators") -> None:
        self.project = project
        self.evaluators = evaluators
        self.asked: dict[str, dict[str, set[Inquiry]]] = defaultdict(lambda: defaultdict(set))
        self.entangled: set[tuple[str, Inquiry]] = set()
        self._units: dict[str, Unit] = {}
        self._resolvers: dict[str, Resolver] = {}
        self._digests: dict[str, Answers] = defaultdict(dict)

    def unit(self, name: str) -> Unit:
        unit = self._units.get(name)
        if unit is None:
            facts = None if name.startswith(LAYOUT) else self.project.facts(name)
            unit = self._units[name] = Unit(self, name, facts or _NO_FACTS)
        return unit

    def release(self, unit: Unit) -> None:
        """Free a linked file that no other has needed, as most tests are."""
        if not unit.was_asked:
            del self._units[unit.path]

    def family_of(self, path: str) -> Family:
        """Only a script's facts are read to tell."""
        return languages.family_of(path) or self.unit(path).family

    def resolver(self, family: Family) -> Resolver:
        if family not in self._resolvers:
            self._resolvers[family] = languages.load(family).resolver(self.project.layout())
        return self._resolvers[family]

    def digests(self, owner: str, questions: Iterable[Inquiry]) -> Answers:
        unit = self.unit(owner)
        unit.was_asked = True
        known, found = self._digests[owner], {}
        for question in questions:
            if (digest := known.get(question)) is None:
                if (answer := unit.answers.get(question, _UNANSWERED)) is _UNANSWERED:
                    answer = unit.ask(owner, QUESTIONS[question[0]], *question[1:])
                is_entangled = (owner, question) in self.entangled
                digest = known[question] = ENTANGLED if is_entangled else zlib.crc32(_encode(answer))
            found[question] = digest
        return found


class Evaluators(dict[type[Node], Evaluator[Any]]):
    """The function that evaluates each type of node."""

    def on(self, kind: type[NodeType]) -> Callable[[Evaluator[NodeType]], Evaluator[NodeType]]:
        def register(evaluator: Evaluator[NodeType]) -> Evaluator[NodeType]:
            self[kind] = evaluator
            return evaluator

        return register
