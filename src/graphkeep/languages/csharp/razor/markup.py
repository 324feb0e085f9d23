"""Walk Razor's markup, in the scope of the code around it. What a tag means differs for components and views."""

from abc import ABC, abstractmethod
from typing import ClassVar

from tree_sitter import Language

from graphkeep.languages.builder import Builder
from graphkeep.languages.csharp.razor.code import CodeReader
from graphkeep.languages.csharp.razor.tree import Child, Element, Expression, Statements
from graphkeep.languages.facts import UNKNOWN, Definition


class Markup(ABC):
    BASE: ClassVar[str]  # the framework's class that such a file extends

    def __init__(self, b: Builder, grammar: Language) -> None:
        self.b = b
        self.code = CodeReader(b, grammar, self.walk)

    @abstractmethod
    def start(self, owner: Definition, model: int) -> None:
        """Runs before any of the file's code is walked."""

    @abstractmethod
    def element(self, element: Element) -> None: ...

    def walk(self, children: list[Child], expected: int = UNKNOWN) -> int:
        """Gives the value of the last expression."""
        value = UNKNOWN
        for child in children:
            if isinstance(child, Element):
                self.element(child)
            elif isinstance(child, Expression):
                value = self.code.value(child.code, expected)
            elif isinstance(child, Statements):
                self._statements(child)
        return value

    def _statements(self, statements: Statements) -> None:
        """The variables of `@{ … }` outlive its braces."""
        b = self.b
        parsed = self.code.parsed(statements.code, b"", b"")
        (b.visit_children if parsed.type == "block" else b.visit)(parsed)
