"""An impact as text for a terminal or an agent, and as Markdown for a pull request."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from graphkeep.core.ids import SymbolId, is_file_id
from graphkeep.core.kinds import ChangeKind
from graphkeep.core.model import LINK, Edited
from graphkeep.core.text import code_span, count, some_of
from graphkeep.query.impact.impact import CrossRepositoryImpact, Impact
from graphkeep.query.impact.tiers import Tier, by_tier_and_file
from graphkeep.query.relations.dependents import CALLS, USES, Dependent, Step
from graphkeep.query.text import carried_by, heading, short_name
from graphkeep.render.by_file import FileList, Row, Sized
from graphkeep.render.limits import at_most, hidden_note
from graphkeep.render.namesakes import lines_for, result_texts
from graphkeep.render.places import (
    Quote,
    Section,
    lines_of,
    name_heading,
    name_sections,
    section_lines,
    sized_name,
    unlinked_sections,
)
from graphkeep.render.routes import route_rows
from graphkeep.worktree.sources import is_test

if TYPE_CHECKING:
    from graphkeep.results.reach import ImpactResult

TESTS_PER_FILE = 3
# Further away, a list says less than its length.
LISTED_DISTANCE = 3
CUT_SHORT = "The search stopped here: a large part of the repository depends on this."
NO_CHANGE = "No indexed code has changed."
UNTESTED, MAYBE_TESTED = "No test is seen to reach it.", "No test is linked to it, but one may reach it."
NO_TEST_YET = "No test was found before the search stopped."
MAX_COMMANDS_CHARS = 3000
TIER_TITLES = {
    Tier.EDGES: "Tests to run",
    Tier.POSSIBLE: "Tests that may reach it",
    Tier.IMPORTS: "Tests that only import it, directly or not",
}

# The places that the answers for namesakes have shown.
Said = set[tuple[str, int]] | None


def impact_text(result: "ImpactResult") -> str:
    """With the commands, if they were asked for."""
    subject = "--diff" if any(changed.how for changed in result.changed) else "NAME"
    lines = [_each(result, one_impact_text), *command_lines(result.commands, MAX_COMMANDS_CHARS, subject)]
    return "\n".join([*lines, *_without_command(result)])


def command_lines(commands: Sequence[str], most_chars: int, subject: str = "--diff") -> list[str]:
    """A part of them would look like all, so it is all or none."""
    if sum(map(len, commands)) > most_chars:
        return [f"The commands that run them are long: `graphkeep impact {subject} --format tests` prints them."]
    return ["Run them with:", *(f"  {command}" for command in commands)] if commands else []


def command_notes(result: "ImpactResult") -> Iterator[str]:
    """What the bare commands leave unsaid."""
    untested = sorted({path for found in result.impacts for path in found.untested})
    verdict = _without_tests(result.impacts)
    if not any(found.changed or found.name for found in result.impacts):
        yield NO_CHANGE
    elif not result.tests and verdict == UNTESTED:
        yield "No test is seen to reach it, so there is no command."
    elif not result.tests:
        yield f"{verdict} There is no command."
    elif not any(found.is_tested for found in result.impacts):
        yield f"{verdict} These only import it."
    elif untested:
        yield _untested(untested, str, is_open=any(found.is_open for found in result.impacts))
    yield from _without_command(result)
    if hidden := sum(found.hidden for found in result.impacts):
        yield hidden_note(hidden)
    if not all(found.is_complete for found in result.impacts):
        yield f"{CUT_SHORT} Run all tests."


def _without_command(result: "ImpactResult") -> list[str]:
    return [f"No command is known that runs {some_of(result.without_command)}."] if result.without_command else []


def _untested(paths: Sequence[str], quote: Quote, *, is_open: bool) -> str:
    files = some_of(list(map(quote, paths)))
    if is_open:
        return f"No test is linked to a change in {files}, but one may reach it."
    return f"No test is seen to reach a change in {files}."


def impact_markdown(result: "ImpactResult") -> str:
    return _each(result, _one_impact_markdown)


def _each(result: "ImpactResult", as_text: Callable[[Impact, int, Said], str]) -> str:
    said = lines_of(result.spelled)
    texts = (as_text(found, _limit(result, found), said) for found in result.impacts if not found.name)
    of_name = [as_text(found, result.limit, said) for found in result.impacts if found.name]
    return "\n\n".join([*([result_texts(result, texts)] if result.answered else texts), *of_name])


def _limit(result: "ImpactResult", found: Impact) -> int:
    return lines_for(result, found.changed[0].symbol) if result.answered else result.limit


def one_impact_text(found: Impact, limit: int, said: Said = None) -> str:
    return "\n".join(_head(found) + section_lines(_sections(found, limit, str, said)))


def sized_impact(found: Impact, command: str) -> Sized:
    """The direct dependents come first, then the tests, then what lies further away."""
    of_name, direct = sized_name(found.name) if found.name else None, direct_list(found, command)
    indirect = [dependent for dependent in _unlisted(found) if dependent.distance > 1]
    further, reached = list(_by_distance(found, indirect, str)), list(_reached(found, str))
    possible = sum(row.is_possible for row in direct.rows)
    doubt = f", {possible:,} only possible" if possible else ""

    def text(room: int, limit: int) -> str:
        lines = [of_name(room, limit)] if of_name else _head(found)
        if direct.rows:
            lines += [f"{count(len(direct.rows), 'direct dependent')}{doubt}:", *direct.lines(room)]
        sections = [*_caveats(found), *unlinked_sections(found.spellings, limit), *_cut(reached, limit)]
        return "\n".join(lines + section_lines([*sections, *_cut(further, limit // 2)]))

    return text


def direct_list(found: Impact, command: str) -> FileList:
    """Where all call or use the one symbol that was asked about, a row need not say so."""
    steps = [step for step, distance in _unlisted(found) if distance == 1]
    has_one_target = len(found.changed) == 1 and all(step.target == found.changed[0].symbol.id for step in steps)
    rows = []
    for step in steps:
        user, verb = short_name(step.id), _verb(step)
        how = ("" if verb in (CALLS, USES) else f" {verb} it") if has_one_target else f" {verb} {_target(step)}"
        text = f"{user}{how}{_way(step, str)}{_later(step, found.later_lines)}"
        rows.append(Row(step.path, step.line, text, user, is_possible=step.is_possible))
    return FileList(rows, command, "dependent")


def _head(found: Impact) -> list[str]:
    return [name_heading(found.name)] if found.name else [heading(symbol) for symbol, how in found.changed if not how]


def _one_impact_markdown(found: Impact, limit: int, said: Said) -> str:
    asked = [found.name.name] if found.name else [symbol.id for symbol, how in found.changed if not how]
    subject = ", ".join(map(code_span, asked)) or "this change"
    blocks = [f"### Impact of {subject}"]
    for title, rows in _sections(found, limit, code_span, said):
        blocks.append("\n".join([f"**{title}**", "", *(f"- {row}" for row in rows)]) if rows else title)
    return "\n\n".join(blocks)


def step_row(step: Step, quote: Quote = str) -> str:
    # Another repository's use in a denied file has no place.
    user = f"{quote(f'{step.path}:{step.line}')}  {quote(short_name(step.id))}" if step.line else step.path
    return f"{user} {_verb(step)} {quote(_target(step))}{_way(step, quote)}"


def _verb(step: Step) -> str:
    verb = step.action or step.how
    return "links to" if step.carrier == LINK else f"may {verb.removesuffix('s')}" if step.is_possible else verb


def _target(step: Step) -> str:
    return step.target if is_file_id(step.target) else short_name(step.target)


def _way(step: Step, quote: Quote) -> str:
    via = f" (via {quote(short_name(step.via))})" if step.via else ""
    return via + carried_by("" if step.carrier == LINK else step.carrier)


def _later(step: Step, later_lines: Mapping[str, list[int]]) -> str:
    lines = [str(line) for line in later_lines.get(step.id, ()) if line != step.line]
    return f" (also at line {some_of(lines)})" if lines else ""


def _test_row(path: str, tests: list[SymbolId], quote: Quote) -> str:
    names = [] if path in tests else [quote(short_name(test)) for test in tests]
    return f"{quote(path)}  {some_of(names, TESTS_PER_FILE)}".rstrip()


def _cut(sections: Iterable[Section], limit: int) -> Iterator[Section]:
    """A title has the count of its rows, so it can stand without them."""
    for title, rows in sections:
        yield (title, rows) if not rows else (f"{title}:", at_most(rows, limit)) if limit else (f"{title}.", [])


def _sections(found: Impact, limit: int, quote: Quote, said: Said) -> Iterator[Section]:
    if not found.changed and not found.name:
        yield NO_CHANGE, []
        return
    if found.name:
        yield from name_sections(found.name, limit, quote)
    yield from _cut(_edits(found.changed, quote), limit)
    yield from _cut(_by_distance(found, _unlisted(found), quote), limit)
    yield from _caveats(found)
    yield from unlinked_sections(found.spellings, limit, quote, said)
    yield from _cut(_reached(found, quote), limit)


def _is_clear(found: Impact) -> bool:
    return not found.name and not found.vague and all(spelled.is_clear for spelled in found.spellings)


def _without_tests(impacts: Sequence[Impact]) -> str:
    if not all(found.is_complete for found in impacts):
        return NO_TEST_YET
    is_sure = all(_is_clear(found) and not found.is_open and not found.hidden for found in impacts)
    return UNTESTED if is_sure else MAYBE_TESTED


def _extent(found: Impact, title: str) -> str:
    """Beyond the direct dependents, a search that was cut has only a part of each list."""
    return title if found.is_complete else f"at least {title}"


def _unlisted(found: Impact) -> list[Dependent]:
    """Those that spell the name itself are among its places."""
    listed = found.name.name if found.name else None
    return [dependent for dependent in found.dependents if dependent.step.target != listed]


def _caveats(found: Impact) -> Iterator[Section]:
    if found.hidden:
        yield hidden_note(found.hidden), []
    elif not found.dependents and found.is_entered:
        yield "No dependent is linked to it, but a framework may run it.", []
    elif not found.dependents and _is_clear(found):
        yield "No other production code depends on it, and no unresolved call there has its name.", []
    elif not found.dependents and not found.name:
        yield "No dependent is linked to it.", []
    if found.vague:
        yield f"Not listed: {count(found.vague, 'use')} of its fields' plain names on unknown values.", []


def _reached(found: Impact, quote: Quote) -> Iterator[Section]:
    if rows := route_rows(found.routes, quote):
        yield f"{_extent(found, count(len(rows), 'route'))} reached".capitalize(), rows
    if found.helpers:
        yield (
            f"{count(len(found.helpers), 'use')} in the tests' helpers",
            [step_row(s, quote) for s, _ in found.helpers],
        )
    if not found.is_tested:
        yield _without_tests([found]), []
    elif found.untested:
        yield _untested(found.untested, quote, is_open=found.is_open), []
    for tier, files in by_tier_and_file(found.tests).items():
        rows = [_test_row(path, tests, quote) for path, tests in files.items()]
        yield f"{TIER_TITLES[tier]}, {_extent(found, count(len(rows), 'file'))}", rows
    if not found.is_complete:
        yield CUT_SHORT, []
    if found.across:
        yield from _across(found.across, quote)


def _edits(changed: list[Edited], quote: Quote) -> Iterator[Section]:
    rows = [
        f"{quote(f'{symbol.path}:{symbol.line}')}  {quote(short_name(symbol.id))} ({how})"
        for symbol, how in sorted(changed, key=lambda edited: is_test(edited.symbol.path))
        if how
    ]
    if rows:
        yield count(len(rows), "changed symbol"), rows
    if unknown := sorted({quote(symbol.path) for symbol, how in changed if how == ChangeKind.UNKNOWN}):
        yield f"Git stores {some_of(unknown)} through a filter, so any symbol there may have changed.", []


def _by_distance(found: Impact, dependents: list[Dependent], quote: Quote) -> Iterator[Section]:
    for distance, group in groupby(dependents, lambda dependent: min(dependent.distance, LISTED_DISTANCE + 1)):
        steps = [dependent.step for dependent in group]
        if distance > LISTED_DISTANCE:
            symbols, files = count(len(steps), "symbol"), count(len({step.path for step in steps}), "file")
            yield f"Further away: {_extent(found, symbols)} in {files}.", []
        else:
            further = _extent(found, f"{len(steps):,} at distance {distance}").capitalize()
            title = count(len(steps), "direct dependent") if distance == 1 else further
            yield title, [step_row(step, quote) + _later(step, found.later_lines) for step in steps]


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
