"""The parts of a Razor file. Positions are bytes from its start."""

from dataclasses import dataclass, field
from typing import NamedTuple

from graphkeep.languages.fragments import Span


class Directive(NamedTuple):
    name: str
    start: int  # of the name
    value: Span


class Hole(NamedTuple):
    """Markup inside code."""

    span: Span
    children: list["Child"]
    is_value: bool = False  # as in `Footer = @<p>…</p>;`, and not a statement


class Code(NamedTuple):
    span: Span
    holes: list[Hole]
    comments: list[Span]  # Razor's own, and each `@` that only repeats that code follows


class Expression(NamedTuple):
    code: Code


class Statements(NamedTuple):
    code: Code


class Members(NamedTuple):
    code: Code  # between the braces


class Attribute(NamedTuple):
    name: str
    start: int
    value: Span | None  # inside the quotes
    children: list["Child"]  # the code in the value


@dataclass
class Element:
    name: str
    start: int
    attributes: dict[str, Attribute] = field(default_factory=dict)
    children: list["Child"] = field(default_factory=list)


Child = Element | Expression | Statements | Members
