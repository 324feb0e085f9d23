"""Findings in the forms that people, agents and GitHub read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from graphkeep.core.config.model import SEVERITIES
from graphkeep.core.model import Finding
from graphkeep.core.text import count

if TYPE_CHECKING:
    from graphkeep.results.debt import CheckResult, GateResult, Priority

GITHUB_LEVELS = {"info": "notice", "warn": "warning", "error": "error"}
# So many more findings still fit a screen.
FEW = 15


def finding_line(finding: Finding) -> str:
    return f"{finding.path}:{finding.line}: {finding.severity} {finding.rule}: {finding.message}"


def _with_advice(finding: Finding) -> str:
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
    if more := max(total, len(texts)) - len(shown):
        shown.append(f"… and {more:,} more.")
    return "\n".join(shown)


def findings_text(result: "CheckResult | GateResult") -> str:
    return "\n".join([*finding_texts(result.findings), tally(finding.rule for finding in result.findings)])


def finding_texts(findings: Iterable[Finding]) -> list[str]:
    """Advice that repeats is given once."""
    lines, advice = [], ""
    for finding in findings:
        lines.append(finding_line(finding) if finding.advice == advice else _with_advice(finding))
        advice = finding.advice
    return lines


def check_text(result: "CheckResult", *, is_whole: bool = True) -> str:
    """With a mistake in the settings, no text says that there are no findings."""
    if not result.priorities:
        return findings_text(result) if result.findings or not result.mistakes else ""
    leading = {item.finding for item in result.priorities}
    rest = [finding for finding in result.findings if finding not in leading]
    lines = [*_counts(result.findings), "", "Most worth fixing, by size and by how often the code changes:"]
    lines += finding_texts([_with_weight(item) for item in result.priorities])
    if is_whole or len(rest) <= FEW:
        return "\n".join([*lines, "", "The others:", *finding_texts(rest), tally(f.rule for f in result.findings)])
    return "\n".join([*lines, "", f"--all lists the other {len(rest):,}, and --since REF only those that are new."])


def _counts(findings: Sequence[Finding]) -> list[str]:
    counts = Counter((finding.severity, finding.rule) for finding in findings)
    order = sorted(counts, key=lambda key: (-SEVERITIES.index(key[0]), -counts[key]))
    width = len(f"{len(findings):,}")
    return [
        f"{count(len(findings), 'finding')}:",
        *(f"  {counts[key]:>{width},} {key[0]:<5} {key[1]}" for key in order),
    ]


def _with_weight(item: "Priority") -> Finding:
    told = [count(item.lines, "line")] if item.lines else []
    if item.commits:
        told.append(f"changed in {count(item.commits, 'commit')}")
    return item.finding._replace(message=f"{item.finding.message} [{', '.join(told)}]") if told else item.finding


def as_github(result: "CheckResult") -> str:
    """Workflow commands."""

    def escaped(text: str, marks: str = "") -> str:
        return "".join(f"%{ord(char):02X}" if char in "%\r\n" + marks else char for char in text)

    lines = [
        f"::{GITHUB_LEVELS[f.severity]} file={escaped(result.prefix + f.path, ':,')},line={f.line},"
        f"title={escaped(f.rule, ':,')}::{escaped(f'{f.message} {f.advice}'.strip())}"
        for f in result.findings
    ]
    return "\n".join([*lines, tally(f.rule for f in result.findings)]) if lines or not result.mistakes else ""


def brief_check_text(result: "CheckResult", findings: Sequence[Finding], limit: int) -> str:
    """For an agent: these of its findings in `limit` characters, after what limits the check."""
    lines = [*result.mistakes, tally(finding.rule for finding in findings), *result.notes]
    leading = [item.finding for item in result.priorities if item.finding in findings]
    ordered = dict.fromkeys([*leading, *sample(findings, len(findings))])
    return "\n".join([*lines, within(finding_texts(ordered), limit)]).strip()
