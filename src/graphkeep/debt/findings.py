"""A rule's rows as findings: each with its place, its words, and what makes it the same debt at another time."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from msgspec import Struct

from graphkeep.core.config.model import SEVERITIES
from graphkeep.core.errors import ConfigError
from graphkeep.core.ids import SymbolId, is_file_id, path_of, split_id, symbol_id
from graphkeep.core.model import Finding
from graphkeep.core.text import some_of
from graphkeep.cypher.tables import Result
from graphkeep.debt.analysis.cycles.record import Cycle
from graphkeep.debt.analysis.cycles.tables import cycle_in, retold
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.hidden import Quotations
from graphkeep.debt.analysis.project import package_of
from graphkeep.debt.policy import MEMBERS, Rule

MAX_NAMED = 5
PLACEHOLDER = re.compile(r"\{(\w+)\}")

# A rule's name and some ids.
Key = tuple[str, ...]
# One piece of debt, under each of the keys that it can be known by. A finding is new if one of its pieces is.
Piece = tuple[Key, ...]
# What a rule's query returned, by column.
Row = dict[str, Any]


class Found(Struct, array_like=True):
    finding: Finding
    pieces: list[Piece]
    turned: Finding | None = None  # the same with another member as its subject, in case that one is the newcomer
    if_old: Finding | None = None  # what a minor finding becomes where a change has brought it on an old subject
    is_tolerated: bool = False  # it becomes that on a new subject too
    # A cycle as told from each import that may be the new one. What is related is the same for all, and is left out.
    closings: list[Finding] = []

    def closed_by(self, closing: Finding) -> Finding:
        related = {self.finding.subject, *self.finding.related} - {closing.subject}
        return closing._replace(related=tuple(sorted(related)))


def findings_of(rule: Rule, result: Result, facts: Facts, places: "Places") -> list[Found]:
    if "subject" not in result.columns:
        raise ConfigError(f"{rule.origin} must return a column named subject, as in `RETURN file.id AS subject`.")
    if result.is_cut:
        raise ConfigError(f"{rule.origin} has over {len(result.rows):,} findings. Narrow its MATCH.")
    for name in set(PLACEHOLDER.findall(rule.message + rule.advice)) - {*result.columns, "related"}:
        raise ConfigError(f"{rule.origin}: its message or advice has {{{name}}}, but it returns no such column.")
    rows = (dict(zip(result.columns, row, strict=True)) for row in result.rows)
    return list({found.finding: found for row in rows if (found := _found(rule, row, facts, places))}.values())


def _id(value: Any) -> SymbolId:
    return SymbolId(str(value.get("id", value) if isinstance(value, dict) else value))


def _found(rule: Rule, row: Row, facts: Facts, places: "Places") -> Found | None:
    listed, subject = row.get("related"), _id(row["subject"])
    related = sorted({_id(item) for item in (listed if isinstance(listed, list) else [listed]) if item} - {subject})
    if row.get("advisory") is True:
        rule = rule._replace(severity=SEVERITIES[0])
    if cycle := cycle_in(facts, row):
        return _of_cycle(rule, row, cycle, related, places)
    if rule.identity == MEMBERS:
        return _of_group(rule, row, [subject, *related], places)
    return _of_subject(rule, row, subject, related, places)


def _of_cycle(rule: Rule, row: Row, cycle: Cycle, related: list[SymbolId], places: "Places") -> Found:
    closings = [
        _finding(rule, told, _id(told["subject"]), related, place, places.quotations)
        for told, place in retold(cycle, row)
    ]
    return Found(closings[0], cycle.pieces, closings=[closing._replace(related=()) for closing in closings])


def _of_group(rule: Rule, row: Row, group: list[SymbolId], places: "Places") -> Found | None:
    members = [member for member in group if not places.is_ignored(rule.name, member)]
    if len(members) < min(2, len(group)):
        return None
    first, *rest = (
        _finding(rule, row, one, [other for other in members if other != one], places.of(one), places.quotations)
        for one in members[:2]
    )
    return Found(first, [((rule.name, member),) for member in members], *rest)


def _of_subject(rule: Rule, row: Row, subject: SymbolId, related: list[SymbolId], places: "Places") -> Found | None:
    lines = [line for target in related for line in places.import_lines.get((subject, target), ())]
    open_lines = [line for line in lines if not places.is_import_ignored(rule.name, subject, line)]
    if not open_lines and (lines or places.is_ignored(rule.name, subject)):
        return None
    path, line = places.of(subject)
    line = row["line"] if isinstance(row.get("line"), int) else min(open_lines, default=line)
    pieces: list[Piece] = [((rule.name, subject, other),) for other in related]
    finding = _finding(rule, row, subject, related, (path, line), places.quotations)
    pieces = pieces or [((rule.name, subject),)]
    if (is_tolerated := row.get("tolerated") is True) or row.get("minor") is True:
        return Found(finding._replace(severity=SEVERITIES[0]), pieces, if_old=finding, is_tolerated=is_tolerated)
    return Found(finding, pieces)


def _finding(
    rule: Rule, row: Row, subject: SymbolId, related: list[SymbolId], place: tuple[str, int], quotations: Quotations
) -> Finding:
    values = row | {"subject": subject, "related": related}
    quoted: list[str] = []

    def shown(placeholder: re.Match[str]) -> str:
        value = values[placeholder[1]]
        names = [_id(item) for item in value] if isinstance(value, list) else [_id(value)]
        if not rule.is_builtin and placeholder[1] not in ("subject", "related"):
            quoted.extend(names)
        return some_of(names, MAX_NAMED)

    message, advice = (PLACEHOLDER.sub(shown, text) for text in (rule.message, rule.advice))
    finding = Finding(rule.name, rule.severity, *place, subject, tuple(related), message, advice)
    return finding._replace(quoted_from=quotations.sources(quoted, finding.files)) if quoted else finding


class Places:
    def __init__(self, facts: Facts) -> None:
        self._facts, self._project = facts, facts.project
        self.quotations = Quotations(facts)

    @cached_property
    def import_lines(self) -> dict[tuple[str, str], list[int]]:
        lines = defaultdict(list)
        for link in self._facts.links:
            lines[link.path, link.target].append(link.line)
        return lines

    @cached_property
    def _first_files(self) -> dict[str, str]:
        paths = sorted(self._project.files, key=lambda path: (path not in self._project.production, path), reverse=True)
        return {package_of(path): path for path in paths}

    def of(self, subject: SymbolId) -> tuple[str, int]:
        """A package is shown at its first file, since an editor or a code review cannot point at a folder."""
        symbols = [] if is_file_id(subject) else self._project.graph.symbols_with_id(subject)
        return (symbols[0].path, symbols[0].line) if symbols else (self._first_files.get(subject, path_of(subject)), 1)

    def is_import_ignored(self, rule: str, path: str, line: int) -> bool:
        return (rule, f"{path}:{line}") in self._project.ignored

    def is_ignored(self, rule: str, subject: SymbolId) -> bool:
        """A mark on a class covers its members."""
        path, name = split_id(subject)
        owners = (symbol_id(path, ".".join(name.split(".")[:length])) for length in range(1, name.count(".") + 2))
        return any((rule, marked) in self._project.ignored for marked in (owners if name else [f"in {subject}"]))


def marks_of(facts: Facts) -> Iterator[Found]:
    """Marks are followed from state to state as findings are, so that the user can be shown the new ones."""
    for path in facts.project.scans:
        for mark in facts.project.scans[path].marks:
            subject, text = symbol_id(path, mark.symbol), f"graphkeep:{mark.kind} {mark.rule}".rstrip()
            imported = [mark.specifier] if mark.import_line else []
            finding = Finding(text, "info", path, mark.line, subject, (), mark.reason or "no reason given", "")
            yield Found(finding, [((text, subject, *imported),)])
