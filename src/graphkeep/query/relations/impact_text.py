"""An impact as text for a terminal or an agent, and as Markdown for a pull request."""

from collections.abc import Callable, Iterator
from itertools import groupby

from graphkeep.core.kinds import ChangeKind
from graphkeep.core.text import code_span, count, some_of
from graphkeep.query.relations.dependents import Step
from graphkeep.query.relations.impact import CrossRepositoryImpact, Dependent, Impact, by_file
from graphkeep.query.relations.routes import route_rows
from graphkeep.query.text import heading, hidden_note, short_name
from graphkeep.workspace.sources import is_test

TESTS_PER_FILE = 3
# Further away, a list says less than its length.
LISTED_DISTANCE = 3
CUT_SHORT = "The search stopped here: a large part of the repository depends on this."

Quote = Callable[[str], str]
# A title, and its rows.
Section = tuple[str, list[str]]


def impact_text(found: Impact, limit: int) -> str:
    head = [heading(symbol) for symbol, how in found.changed if not how]
    return "\n".join(head + ["\n  ".join([title, *rows]) for title, rows in _sections(found, limit, str)])


def impact_markdown(found: Impact, limit: int) -> str:
    subject = ", ".join(code_span(symbol.id) for symbol, how in found.changed if not how) or "this change"
    blocks = [f"### Impact of {subject}"]
    for title, rows in _sections(found, limit, code_span):
        blocks.append("\n".join([f"**{title}**", "", *(f"- {row}" for row in rows)]) if rows else title)
    return "\n\n".join(blocks)


def step_row(step: Step, quote: Quote = str) -> str:
    verb = f"may {step.how.removesuffix('s')}" if step.is_possible else step.how
    target = short_name(step.target) if "::" in step.target else step.target
    via = f" (via {quote(short_name(step.via))})" if step.via else ""
    # Another repository's use in a denied file has no place.
    user = f"{quote(f'{step.path}:{step.line}')}  {quote(short_name(step.id))}" if step.line else step.path
    return f"{user} {verb} {quote(target)}{via}"


def test_rows(tests: list[Dependent], quote: Quote = str) -> list[str]:
    rows = []
    for path, members in by_file(tests).items():
        names = [short_name(dependent.step.id) for dependent in members if dependent.step.id != path]
        doubt = " (possible)" if members[0].step.is_possible else ""
        rows.append(f"{quote(path)}  {some_of(list(map(quote, names)), TESTS_PER_FILE)}".rstrip() + doubt)
    return rows


def _sections(found: Impact, limit: int, quote: Quote) -> Iterator[Section]:
    def listed(title: str, rows: list[str]) -> Section:
        return f"{title}:", rows[:limit] + [f"… and {len(rows) - limit} more"] * (len(rows) > limit)

    edits = [
        f"{quote(f'{symbol.path}:{symbol.line}')}  {quote(short_name(symbol.id))} ({how})"
        for symbol, how in sorted(found.changed, key=lambda edited: is_test(edited.symbol.path))
        if how
    ]
    if not found.changed:
        yield "No indexed code has changed.", []
        return
    if edits:
        yield listed(count(len(edits), "changed symbol"), edits)
    if unknown := sorted({quote(symbol.path) for symbol, how in found.changed if how == ChangeKind.UNKNOWN}):
        yield f"Git stores {some_of(unknown)} through a filter, so any symbol there may have changed.", []
    for distance, group in groupby(found.dependents, lambda dependent: min(dependent.distance, LISTED_DISTANCE + 1)):
        steps = [dependent.step for dependent in group]
        if distance > LISTED_DISTANCE:
            yield f"Further away: {count(len(steps), 'symbol')} in {count(len({s.path for s in steps}), 'file')}.", []
        else:
            title = count(len(steps), "direct dependent") if distance == 1 else f"{len(steps):,} at distance {distance}"
            yield listed(title, [step_row(step, quote) for step in steps])
    if found.hidden:
        yield hidden_note(found.hidden), []
    elif not found.dependents:
        yield "No other production code depends on it, and no unresolved call there has its name.", []
    if rows := route_rows(found.routes, quote):
        yield listed(f"{count(len(rows), 'route')} reached", rows)
    rows = test_rows(found.tests, quote)
    yield listed(f"Tests to run, {count(len(rows), 'file')}", rows) if rows else ("No test is seen to reach it.", [])
    if not found.is_complete:
        yield CUT_SHORT, []
    if found.across:
        yield from (listed(title, rows) if rows else (title, rows) for title, rows in _across(found.across, quote))


def _across(found: CrossRepositoryImpact, quote: Quote) -> Iterator[Section]:
    for name, dependents in found.dependents.items():
        title = f"{count(len(dependents), 'use')} in {quote(name)}, as synced {found.synced.get(name, 'before')}"
        yield title, [step_row(dependent.step, quote) for dependent in dependents]
    if found.unlinked:
        yield f"Not followed into other repositories, because of its language: {quote(found.unlinked[0])}.", []
    elif not found.is_published:
        yield "No other repository is linked, since no manifest here publishes a package.", []
    elif not found.synced:
        yield "The server holds no other repository. Run `graphkeep check --engine neo4j` in each.", []
    elif not found.dependents:
        yield f"No other repository is seen to use it, of {len(found.synced):,} on the server.", []
