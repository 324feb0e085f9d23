"""pytest's fixtures: which functions are such, and which names each test and fixture asks for.

Only the heads of definitions are made into terms, since nearly every test file is read.
"""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.frameworks.dialects.python import DIALECT, decorators
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.dialect import as_mark
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.suites import CONFTEST, FIXTURE, FIXTURES, PLUGINS
from graphkeep.languages import facts as f
from graphkeep.languages.syntax import first_part, parts
from graphkeep.worktree.sources import is_test

GIVEN = "<given>"  # the member of a fixture for what its users get
FIXTURE_MARKS = ("fixture", "yield_fixture", "async_fixture")
FUNCTION_KINDS = (SymbolKind.FUNCTION, SymbolKind.METHOD)
ASKED_AT_RUN_TIME = re.compile(rb"""(?:getfixturevalue|lazy_fixture|\blf)\(\s*["'](\w+)["']""")


def read(file: TracedFile) -> None:
    _Reader(file).read()


class _Reader:
    def __init__(self, file: TracedFile) -> None:
        self.file = file
        self.untyped = {(node.function, node.name): i for i, node in enumerate(file.nodes) if type(node) is f.Parameter}
        self.asks_at_run_time = file.mentions(b"getfixturevalue") or file.mentions(b"lazy_fixture")
        self.marks_inside = {"": self._pytestmark(file.top_level)}  # by the key of a class, or empty for the module

    def read(self) -> None:
        file = self.file
        file.facts.shared[FIXTURES] = []
        if ("/" + file.path).endswith("/conftest.py"):
            file.facts.groups.append(CONFTEST)
        if plugins := _strings(*self._assigned("pytest_plugins", file.top_level)):
            file.facts.shared[PLUGINS] = [file.add(f.Imported(plugin)) for plugin in plugins]
        for key, node in file.syntax.items():
            owner, _, name = f.qualified_name(key).rpartition(".")
            if key in file.facts.definitions and owner in self.marks_inside:
                self._definition(file.facts.definitions[key], name, node, self.marks_inside[owner])

    def _definition(self, definition: f.Definition, name: str, node: Node, around: list[Term]) -> None:
        if definition.kind == SymbolKind.CLASS:
            body = parts(node.child_by_field_name("body"))
            self.marks_inside[definition.key] = [*around, *self._marks(node), *self._pytestmark(body)]
        elif definition.kind in FUNCTION_KINDS:
            marks = self._marks(node)
            if mark := next((mark for mark in marks if mark.name in FIXTURE_MARKS), None):
                self._fixture(definition, name, node, mark, marks)
            elif name.startswith("test") and is_test(self.file.path):
                self._test(definition, node, [*around, *marks])

    def _fixture(self, definition: f.Definition, name: str, node: Node, mark: Term, marks: list[Term]) -> None:
        file, needs = self.file, self._asked(definition, node, marks, ())
        fixture = f.Fixture(
            definition.key, (*_strings(mark.get("name")), name)[0], needs, _is_true(mark.get("autouse"))
        )
        file.facts.shared[FIXTURES].append(file.add(fixture))
        definition.members[GIVEN] = self._given(definition)
        self._inject(definition, f.Requested(definition.key, needs))

    def _given(self, fixture: f.Definition) -> int:
        file = self.file
        body, signature = file.bodies[fixture.key], file.nodes[fixture.signatures[0]]
        declared = signature.returns if type(signature) is f.Signature else f.UNKNOWN
        if body.yields:
            return self._best(file.member(declared, f.ELEMENT), file.either(body.yields))
        return self._best(declared, file.either(body.returns))

    def _best(self, declared: int, actual: int) -> int:
        """`Callable[...]` does not say which function it is."""
        if type(self.file.nodes[declared]) is f.Signature:
            return self.file.fallback(actual, declared)
        return declared if declared == actual else self.file.fallback(declared, actual)

    def _test(self, definition: f.Definition, node: Node, marks: list[Term]) -> None:
        hidden = tuple(name for mark in marks for name in _parametrised(mark))
        used = [name for mark in marks if mark.name == "usefixtures" for name in _strings(*mark.items)]
        asked = self._asked(definition, node, marks, hidden)
        self._inject(definition, f.Requested(definition.key, (*asked, *used), hidden))

    def _asked(self, function: f.Definition, node: Node, marks: list[Term], hidden: tuple[str, ...]) -> tuple[str, ...]:
        """Each parameter among them is made to hold what its fixture gives."""
        file, names = self.file, list(_required_parameters(node))
        has_receiver = function.kind == SymbolKind.METHOD and not any(mark.name == "staticmethod" for mark in marks)
        names = names[has_receiver + sum(map(_passes_a_mock, marks)) :]
        for mark in [mark for mark in marks if mark.name == "given"]:
            names = [name for name in names[: len(names) - len(mark.items)] if name not in mark.named]
        names = [name for name in names if name not in hidden]
        for name in names:
            self._hold(function.key, name)
        if self.asks_at_run_time:
            found = ASKED_AT_RUN_TIME.findall(file.source, _with_decorators(node).start_byte, node.end_byte)
            names += [name.decode() for name in found]
        return tuple(names)

    def _hold(self, function: str, name: str) -> None:
        file = self.file
        given = file.member(file.add(f.Requested(function, (name,))), GIVEN)
        if index := self.untyped.get((function, name)):
            file.nodes[index] = f.Either((given,))
        elif (index := file.typed_parameters.get((function, name))) and type(typed := file.nodes[index]) is f.Either:
            file.nodes[index] = f.Either((self._best(typed.options[0], given),))

    def _inject(self, asker: f.Definition, node: f.Requested) -> None:
        site = f.Site(f.INJECTS, self.file.add(node), f.qualified_name(asker.key), asker.line, 0, FIXTURE)
        self.file.facts.sites.append(site)

    def _marks(self, node: Node) -> list[Term]:
        return [self._meant(as_mark(mark)) for mark in decorators(DIALECT, _with_decorators(node))]

    def _meant(self, mark: Term) -> Term:
        """A mark that several tests share is kept in a variable."""
        variable = self.file.syntax.get(mark.name) if mark.head.kind == t.NAME and not mark.items else None
        value = DIALECT.field(variable, "right") if variable is not None else t.ABSENT
        return value if value.kind == t.CALL else mark

    def _pytestmark(self, statements: list[Node]) -> list[Term]:
        values = self._assigned("pytestmark", statements)
        return [self._meant(as_mark(mark)) for value in values for mark in _listed(value)]

    def _assigned(self, name: str, statements: list[Node]) -> list[Term]:
        source, spelled = self.file.source, name.encode()
        terms = [
            DIALECT.term(statement) for statement in statements if source.startswith(spelled, statement.start_byte)
        ]
        return [term.item(0) for term in terms if term.kind in t.BINDINGS and term.head.name == name]


def _with_decorators(node: Node) -> Node:
    return outer if (outer := node.parent) is not None and outer.type == "decorated_definition" else node


def _required_parameters(function: Node) -> Iterator[str]:
    for parameter in parts(function.child_by_field_name("parameters")):
        name = first_part(parameter) if parameter.type == "typed_parameter" else parameter
        if name is not None and name.type == "identifier":
            yield (name.text or b"").decode()


def _passes_a_mock(mark: Term) -> bool:
    """`patch` and `patch.object` pass their mock first, unless they are given the replacement."""
    if mark.name == "object" and mark.receiver.name == "patch":
        return not mark.item(2, "new")
    return mark.name == "patch" and not mark.item(1, "new")


def _parametrised(mark: Term) -> list[str]:
    """The names that get the mark's values themselves, and not through a fixture."""
    if mark.name != "parametrize" or _is_true(indirect := mark.item(2, "indirect")):
        return []
    names = [name.strip() for listed in _strings(mark.item(0, "argnames")) for name in listed.split(",")]
    return [name for name in names if name not in _strings(indirect)]


def _is_true(term: Term) -> bool:
    return term.name == "True"


def _listed(term: Term) -> Sequence[Term]:
    return term.items if term.kind == t.LIST else [term]


def _strings(*terms: Term) -> list[str]:
    return [item.name for term in terms for item in _listed(term) if item.kind == t.TEXT]
