"""A rule's rows as findings: each with its place, its words, and what makes it the same debt at another time."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from operator import attrgetter
from typing import Any

from msgspec import Struct

from graphkeep.core.config.model import SEVERITIES
from graphkeep.core.errors import ConfigError
from graphkeep.core.ids import SymbolId, is_file_id, path_of, symbol_id
from graphkeep.core.model import Finding
from graphkeep.core.text import some_of
from graphkeep.cypher.tables import Result
from graphkeep.debt.analysis.copies import tables as copies
from graphkeep.debt.analysis.copies.remedies import Copy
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


class Group(Struct, array_like=True):
    """What it takes to tell a finding from any of its members."""

    places: dict[SymbolId, tuple[str, int]]  # of each
    severity: str
    message: str  # as the rule has it
    advice: str
    values: dict[str, str]  # of their placeholders
    is_family: bool = False  # of copies


class Found(Struct, array_like=True):
    finding: Finding
    pieces: list[Piece]
    group: Group | None = None  # then each piece is one member
    if_old: Finding | None = None  # what a minor finding becomes where a change has brought it on an old subject
    is_tolerated: bool = False  # it becomes that on a new subject too
    # A cycle as told from each import that may be the new one. What is related is the same for all, and is left out.
    closings: list[Finding] = []
    dead_users: list[SymbolId] | None = None  # of dead code, the subjects of the other such findings that use it

    def members_with(self, test: Callable[[Piece], bool]) -> list[SymbolId]:
        return [SymbolId(piece[0][1]) for piece in self.pieces if test(piece)] if self.group else []

    def told_from(self, member: SymbolId, related: list[SymbolId] | None = None, **values: object) -> Finding:
        """The finding about a group, with this member as its subject."""
        assert self.group is not None
        group = self.group
        related = related or [other for other in group.places if other != member]
        shown = group.values | values | {"subject": member, "related": some_of(related, MAX_NAMED)}
        message, advice = (
            PLACEHOLDER.sub(lambda it: str(shown[it[1]]), text) for text in (group.message, group.advice)
        )
        path, line = group.places[member]
        return self.finding._replace(
            path=path, line=line, subject=member, related=tuple(related), message=message, advice=advice
        )

    def closed_by(self, closing: Finding) -> Finding:
        related = {self.finding.subject, *self.finding.related} - {closing.subject}
        return closing._replace(related=tuple(sorted(related)))


def order_of(finding: Finding) -> tuple[Any, ...]:
    """The gravest comes first."""
    return -SEVERITIES.index(finding.severity), finding.path, finding.line, *finding


def findings_of(rule: Rule, result: Result, facts: Facts, places: "Places") -> list[Found]:
    if "subject" not in result.columns:
        raise ConfigError(f"{rule.origin} must return a column named subject, as in `RETURN file.id AS subject`.")
    if result.is_cut:
        raise ConfigError(f"{rule.origin} has over {len(result.rows):,} findings. Narrow its MATCH.")
    for name in set(PLACEHOLDER.findall(rule.message + rule.advice)) - {*result.columns, "related"}:
        raise ConfigError(f"{rule.origin}: its message or advice has {{{name}}}, but it returns no such column.")
    rows = (dict(zip(result.columns, row, strict=True)) for row in result.rows)
    if "family" in result.columns and rule.identity == MEMBERS and "COPY_OF" in rule.query:
        return list(_of_families(rule, rows, facts, places))
    return list({found.finding: found for row in rows if (found := _found(rule, row, facts, places))}.values())


def _of_families(rule: Rule, rows: Iterable[Row], facts: Facts, places: "Places") -> Iterator[Found]:
    """Each row is a copy and its original. The copy that is easiest to be rid of speaks for its family."""
    families, order = defaultdict(list), copies.leading_order(facts)
    for row in sorted(rows, key=lambda row: order(_id(row["subject"]))):
        families[row["family"]].append(row)
    for lead, *rest in families.values():
        members = [_id(row[column]) for row in (lead, *rest) for column in ("subject", "related")]
        if (found := _of_group(rule, lead, list(dict.fromkeys(members)), places)) and found.group:
            found.group.is_family = True
            subject, original, *others = found.group.places
            found.finding = _with_others(found.told_from(subject, [original]), others, "Also in this family")
            if lead.get("advisory") is True:
                found.finding = found.finding._replace(severity=SEVERITIES[0])
            yield found


def family_told_from(found: Found, new: list[Copy], newcomers: set[SymbolId]) -> Finding:
    """With only the copies that a change has added."""
    assert found.group is not None
    lead = min(new, key=attrgetter("is_slight"))
    values = {name: read(lead) for name, (_, read) in copies.WORDING.items()}
    subject, other = lead.duplicate.id, lead.original.id
    if subject not in newcomers:
        subject, other = other, subject
        values |= {"relation": "repeats a part of", "advice": f"In {other}: {lead.advice}"}
    others = [copy.duplicate.id for copy in new if copy.duplicate.id in newcomers - {subject, other}]
    finding = _with_others(found.told_from(subject, [other], **values), others, "Also new in this family")
    return finding._replace(severity=SEVERITIES[0] if lead.is_slight else found.group.severity)


def _with_others(finding: Finding, others: list[SymbolId], lead: str) -> Finding:
    if not others:
        return finding
    message = f"{finding.message} {lead}: {some_of(sorted(others), MAX_NAMED)}."
    return finding._replace(related=(*finding.related, *sorted(others)), message=message)


def _id(value: Any) -> SymbolId:
    return SymbolId(str(value.get("id", value) if isinstance(value, dict) else value))


def _ids(value: Any) -> list[SymbolId]:
    return [_id(item) for item in value] if isinstance(value, list) else [_id(value)]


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
    where = {member: places.of(member) for member in members}
    names = set(PLACEHOLDER.findall(rule.message + rule.advice)) - {"subject", "related"}
    values = {name: some_of(_ids(row[name]), MAX_NAMED) for name in names}
    finding = _finding(rule, row, members[0], members[1:], where[members[0]], places.quotations)
    told = Group(where, rule.severity, rule.message, rule.advice, values)
    return Found(finding, [((rule.name, member),) for member in members], told)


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
        names = _ids(values[placeholder[1]])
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
        return self._project.is_marked(rule, subject)


def marks_of(facts: Facts) -> Iterator[Found]:
    """Marks are followed from state to state as findings are, so that the user can be shown the new ones."""
    for path in facts.project.scans:
        for mark in facts.project.scans[path].marks:
            subject, text = symbol_id(path, mark.symbol), f"graphkeep:{mark.kind} {mark.rule}".rstrip()
            imported = [mark.specifier] if mark.import_line else []
            finding = Finding(text, "info", path, mark.line, subject, (), mark.reason or "no reason given", "")
            yield Found(finding, [((text, subject, *imported),)])
