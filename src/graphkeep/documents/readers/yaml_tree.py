"""YAML, from libyaml's events. No alias is expanded, and no value constructed."""

import re
from collections.abc import Iterable
from typing import Any

import yaml

from graphkeep.documents.readers.keys import Node, parts_of
from graphkeep.documents.readers.parts import MAX_DEPTH, Page, Part

# A line that does not parse is left out, and the file read anew, this many times at most.
MAX_REPAIRS = 8
PLACEHOLDER = "TEMPLATED"
_TAG = r"\{\{(?>[^{}\n]|\{[^{}\n]*+\})*+\}\}|\{%[^%\n]*+%\}|<%(?>[^<%\n]|<(?!%)|%(?!>))*+%>"
TEMPLATE_TAG = re.compile(_TAG)
TEMPLATE_LINE = re.compile(rf"(?m)^[ \t]*+(?>(?:{_TAG})[ \t]*+)++$")
TEMPLATE_COMMENT = re.compile(r"\{\{-? ?/\*(?s:.*?)(?:\*/ ?-?\}\}|\Z)")
# libyaml refuses the first of these, and takes the others for the ends of lines.
ODD_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff\u2028\u2029\ufeff]")
INDENTING_TABS = re.compile(r"(?m)^\t+")


def read(page: Page) -> list[Part]:
    lines = _without_templating(ODD_CHARACTERS.sub(" ", page.text)).split("\n")
    for _ in range(MAX_REPAIRS + 1):
        tree = _Tree()
        try:
            tree.grow(yaml.parse("\n".join(lines), yaml.CBaseLoader))
        except yaml.MarkedYAMLError as error:
            lines[_line_at_fault(error, lines)] = ""
        else:
            break
    return [part for part in parts_of(page, tree.documents()) if PLACEHOLDER not in part.steps[-1]]


def _without_templating(text: str) -> str:
    """Helm, Jinja and ERB: a line of tags alone is left out, and any other tag is a word."""
    if "\n\t" in text:
        text = INDENTING_TABS.sub(lambda tabs: "  " * len(tabs[0]), text)
    if "{{" not in text and "{%" not in text and "<%" not in text:
        return text
    text = TEMPLATE_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    return TEMPLATE_TAG.sub(PLACEHOLDER, TEMPLATE_LINE.sub("", text))


def _line_at_fault(error: yaml.MarkedYAMLError, lines: list[str]) -> int:
    """From 0. What is left open is noticed only further down."""
    is_left_open = re.search("flow|quoted|simple key", error.context or "")
    mark = error.context_mark if is_left_open else error.problem_mark
    return min(mark.line, len(lines) - 1) if mark else 0


class _Tree:
    def __init__(self) -> None:
        self._top = Node(None, 1, 1)
        self._open = [(self._top, False)]  # each with whether it is a mapping
        self._keyed: Node | None = None  # a key that waits for its value
        self._last_line = 1

    def grow(self, events: Iterable[Any]) -> None:
        for event in events:
            if isinstance(event, yaml.NodeEvent):
                self._add(event)
                if len(self._open) > MAX_DEPTH:
                    return
            elif isinstance(event, yaml.CollectionEndEvent):
                # The end of a block is noticed at the next key, and has no text of its own.
                self._reach(event)
                self._open.pop()[0].end_line = self._last_line
                self._keyed = None

    def documents(self) -> list[Node]:
        for node, _ in self._open:
            node.end_line = self._last_line
        return self._top.children

    def _add(self, event: Any) -> None:
        parent, is_mapping = self._open[-1]
        line, scalar = event.start_mark.line + 1, getattr(event, "value", "")
        self._reach(event)
        if self._keyed:
            node, self._keyed = self._keyed, None
        else:
            node = Node(scalar if is_mapping else None, line, line)
            parent.children.append(node)
            self._keyed = node if is_mapping else None
        if not isinstance(event, yaml.AliasEvent):
            node.anchor = event.anchor or node.anchor
        if isinstance(event, yaml.CollectionStartEvent):
            self._open.append((node, isinstance(event, yaml.MappingStartEvent)))
            self._keyed = None
        elif not self._keyed:
            node.scalar, node.end_line = scalar, max(self._last_line, node.line)

    def _reach(self, event: Any) -> None:
        end = event.end_mark
        if end.index > event.start_mark.index:
            # A block scalar ends at the start of the line after it.
            self._last_line = end.line + (end.column > 0)
