"""The generic reader: cut a text into statements and blocks, and name those that a grammar's rules match."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from graphkeep.core.kinds import SymbolKind
from graphkeep.documents.readers.parts import MAX_DEPTH, Page, Part, without_comments

TOP, ANYWHERE = "", "*"
# A rule sees this much of a statement.
HEAD_CHARS = 600
NOT_SPACE = re.compile(r"\S")


class Rule(NamedTuple):
    """Each group of the pattern that matched is a step of the name. With none, the statement is no part."""

    pattern: str
    kind: SymbolKind = SymbolKind.KEY
    within: str = TOP  # the scope in which it holds
    scope: str = "other"  # that of the statements in its block
    prefix: tuple[str, ...] = ()
    needs_block: bool = False
    is_section: bool = False  # it runs up to the next such statement
    is_owned: bool = True  # its name follows that of the part around it
    is_list: bool = False  # its name is several, with spaces between them
    each: str = ""  # a pattern for several names in the rest of the statement


class Grammar(NamedTuple):
    rules: tuple[Rule, ...]
    comments: str
    strings: str = ""  # and whatever else is skipped whole
    end: str = r"\n"
    brackets: str = ""  # pairs within which no statement ends
    has_blocks: bool = False


@dataclass(slots=True)
class Statement:
    start: int
    head_end: int
    end: int
    block: list["Statement"] | None = None


def read_statements(page: Page, grammar: Grammar) -> list[Part]:
    code = without_comments(page.text, grammar.comments, grammar.strings)
    return list(_Namer(page, code, grammar).parts(_statements(code, grammar), TOP, ()))


def _statements(code: str, grammar: Grammar) -> list[Statement]:
    blocks: list[list[Statement]] = [[]]
    start = 0
    for mark, place, after in _marks(code, grammar):
        first = NOT_SPACE.search(code, start, place)
        if first or mark == "{":
            begin = first.start() if first else place
            end = begin + len(code[begin:place].rstrip())
            blocks[-1].append(Statement(begin, end, after if mark == ";" else end))
        if mark == "{":
            if len(blocks) > MAX_DEPTH:
                break
            opened = blocks[-1][-1]
            opened.end, opened.block = len(code), []
            blocks.append(opened.block)
        elif mark == "}" and len(blocks) > 1:
            blocks.pop()
            blocks[-1][-1].end = after
        start = after
    return blocks[0]


def _marks(code: str, grammar: Grammar) -> Iterator[tuple[str, int, int]]:
    """What ends a statement or bounds a block, with where it starts and ends."""
    marks = re.escape(grammar.brackets + ("{}" if grammar.has_blocks else ""))
    patterns = (grammar.strings, f"(?P<end>{grammar.end})", f"(?P<mark>[{marks}])" if marks else "")
    depth = 0
    for token in re.finditer("|".join(filter(None, patterns)), code):
        mark = token[0]
        if token.lastgroup == "mark" and mark in grammar.brackets:
            depth = max(depth + (1 if mark in grammar.brackets[::2] else -1), 0)
        elif token.lastgroup in ("end", "mark") and not depth:
            yield mark, *token.span()
    yield "", len(code), len(code)


def _plain(name: str) -> str:
    """Without its quotes. A long string may be written as one on each line."""
    name = name.strip().replace('"\n"', "")
    return name[1:-1] if len(name) > 1 and name[0] == name[-1] and name[0] in "\"'" else name


class _Namer:
    def __init__(self, page: Page, code: str, grammar: Grammar) -> None:
        self._page, self._code = page, code
        self._rules = [(rule, re.compile(rule.pattern)) for rule in grammar.rules]

    def parts(self, statements: list[Statement], scope: str, owner: tuple[str, ...]) -> Iterator[Part]:
        matches = [self._match(statement, scope) for statement in statements]
        starts = [index for index, match in enumerate(matches) if match and match[0].is_section]
        section_ends = {a: statements[b - 1].end for a, b in zip(starts, [*starts[1:], len(statements)], strict=False)}
        for index, (statement, match) in enumerate(zip(statements, matches, strict=True)):
            if match is None:
                yield from self.parts(statement.block, "other", owner) if statement.block else ()
                continue
            rule, found = match
            above = owner if rule.is_owned and not rule.is_section else ()
            names = [_plain(name) for name in found.groups() if name]
            steps = (*above, *rule.prefix, *names) if names else owner
            span = (statement.start, section_ends.get(index, statement.end))
            if rule.is_list:
                yield from (self._page.part((name,), rule.kind, *span) for name in found[1].split())
            elif names:
                yield self._page.part(steps, rule.kind, *span)
            if rule.each:
                yield from self._each(rule, found.end(), statement.head_end)
            if rule.is_section:
                owner = steps
            if statement.block:
                yield from self.parts(statement.block, rule.scope, steps)

    def _match(self, statement: Statement, scope: str) -> tuple[Rule, re.Match[str]] | None:
        end = min(statement.head_end, statement.start + HEAD_CHARS)
        for rule, pattern in self._rules:
            holds = rule.within in (scope, ANYWHERE) and (statement.block is not None or not rule.needs_block)
            if holds and (found := pattern.match(self._code, statement.start, end)):
                return rule, found
        return None

    def _each(self, rule: Rule, start: int, end: int) -> Iterator[Part]:
        for found in re.compile(rule.each).finditer(self._code, start, end):
            if found[1]:
                yield self._page.part((found[1],), rule.kind, *found.span())
