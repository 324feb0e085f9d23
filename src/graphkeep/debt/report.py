"""Findings in the forms that people, agents and CI services read."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any

from graphkeep.core.config.model import SEVERITIES
from graphkeep.core.ids import path_of
from graphkeep.core.model import Finding
from graphkeep.core.text import count
from graphkeep.cypher.tables import Result

GITHUB_LEVELS = {"info": "notice", "warn": "warning", "error": "error"}
SHOWN_AT_A_LINE = 3
PATH_IN_TEXT = re.compile(r"(?<![^\s(])[^\s,:]+\.\w+")


def at_least(findings: Iterable[Finding], severity: str) -> list[Finding]:
    """None are at least a severity that does not exist, such as `never`."""
    wanted = SEVERITIES[SEVERITIES.index(severity) :] if severity in SEVERITIES else ()
    return [finding for finding in findings if finding.severity in wanted]


def visible(findings: Iterable[Finding], is_hidden: Callable[[str], bool] | None) -> list[Finding]:
    """Without those that would tell of a file which the reader may not see."""
    if is_hidden is None:
        return list(findings)
    return [finding for finding in findings if not any(map(is_hidden, _paths_in(finding)))]


def _paths_in(finding: Finding) -> set[str]:
    """A message can name more than its ids do, such as the files that a cycle's imports lead to."""
    worded = PATH_IN_TEXT.findall(f"{finding.message} {finding.advice}")
    return {path_of(name) for name in (finding.path, *finding.related, *worded)}


def finding_line(finding: Finding) -> str:
    return f"{finding.path}:{finding.line}: {finding.severity} {finding.rule}: {finding.message}"


def finding_text(finding: Finding) -> str:
    return finding_line(finding) + (f"\n  help: {finding.advice}" if finding.advice else "")


def tally(rules: Iterable[str]) -> str:
    counts = Counter(rules)
    if not counts:
        return "No findings."
    parts = ", ".join(f"{number:,} {rule}" for rule, number in counts.items())
    return f"{count(counts.total(), 'finding')}: {parts}."


def sample(findings: Sequence[Finding], limit: int) -> list[Finding]:
    """The rules take turns, the gravest first, so that one rule's many findings do not hide the others'."""
    seen: Counter[str] = Counter()
    turns = []
    for index, finding in enumerate(findings):
        seen[finding.rule] += 1
        turns.append((seen[finding.rule], index))
    return [findings[index] for _, index in sorted(turns)[:limit]]


def within(texts: Sequence[str], limit: int, total: int = 0) -> str:
    """As many whole texts as fit, and how many of the total are left out."""
    shown: list[str] = []
    room = limit - len("… and 100,000 more.")
    for text in texts:
        if len(text) >= room and shown:
            break
        shown.append(text[: max(room - 1, 0)])
        room -= len(text) + 1
    more = max(total, len(texts)) - len(shown)
    return "\n".join(shown + [f"… and {more:,} more."] * bool(more))


def as_text(findings: Sequence[Finding]) -> str:
    """One import can close dozens of cycles. Advice that repeats is given once."""
    lines, advice = [], ""
    for (rule, *_), group in groupby(findings, lambda finding: (finding.rule, finding.path, finding.line)):
        alike = list(group)
        for finding in alike[:SHOWN_AT_A_LINE]:
            lines.append(finding_line(finding) if finding.advice == advice else finding_text(finding))
            advice = finding.advice
        if len(alike) > SHOWN_AT_A_LINE:
            lines.append(f"  … and {len(alike) - SHOWN_AT_A_LINE} more {rule} at this line: --format json lists them.")
    return "\n".join([*lines, tally(finding.rule for finding in findings)])


def as_json(findings: Sequence[Finding]) -> dict[str, Any]:
    return {"findings": [finding._asdict() for finding in findings]}


def as_github(findings: Sequence[Finding], prefix: str) -> str:
    """Workflow commands. `prefix` leads from the top of the checkout to the root."""

    def escaped(text: str, marks: str = "") -> str:
        return "".join(f"%{ord(char):02X}" if char in "%\r\n" + marks else char for char in text)

    lines = [
        f"::{GITHUB_LEVELS[f.severity]} file={escaped(prefix + f.path, ':,')},line={f.line},"
        f"title={escaped(f.rule, ':,')}::{escaped(f'{f.message} {f.advice}'.strip())}"
        for f in findings
    ]
    return "\n".join([*lines, tally(finding.rule for finding in findings)])


def history_text(sessions: list[dict[str, Any]]) -> str:
    signs, lines = {"added": "+", "changed": "~", "removed": "-"}, []
    shown: dict[str, Callable[[Any], str]] = {
        "files": lambda path: f"file {path}",
        "dependencies": lambda pair: f"dependency {pair['from']} → {pair['to']}",
        "findings": lambda finding: f"finding {finding['rule']} {finding['subject']}",
    }
    for session in sessions:
        lines.append(f"{session['started'][:16].replace('T', ' ')}  {session['agent']} session {session['session']}")
        for part, show in shown.items():
            lines += [f"  {signs[how]} {show(item)}" for how, items in session[part].items() for item in items]
    return "\n".join(lines) or "No agent session has changed the code here yet."


def result_text(result: Result) -> str:
    """A query's rows, with tabs between the columns."""
    rows = [
        [cell if isinstance(cell, str) else json.dumps(cell, ensure_ascii=False) for cell in row] for row in result.rows
    ]
    note = [f"… only the first {len(rows):,} rows are shown."] * result.is_cut
    return "\n".join([*("\t".join(row) for row in (result.columns, *rows)), *note])
