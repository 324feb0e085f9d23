"""What the hook after an edit says of the tests to run."""

from collections.abc import Iterator

from graphkeep.core.model import Symbol
from graphkeep.core.text import some_of
from graphkeep.query.impact.impact import tests_of
from graphkeep.query.impact.tiers import Tier, by_tier_and_file
from graphkeep.store.graph import Graph

SITES_FOR_TESTS = 1500
TEST_FILES = 4
COMMANDS_CHARS = 600
TITLES = {
    Tier.EDGES: "Tests that reach it",
    Tier.POSSIBLE: "Tests that may reach it",
    Tier.IMPORTS: "Tests that only import it",
}
CUT_SHORT = "There may be more: `graphkeep impact --diff --format tests` prints the commands for all."


def tests_reaching(graph: Graph, symbols: list[Symbol]) -> Iterator[str]:
    """They take far longer to find than a notice, so each line comes as soon as it is known."""
    if not symbols:
        return
    found = tests_of(graph, symbols, SITES_FOR_TESTS)
    for tier, files in by_tier_and_file(found.tests).items():
        yield f"{TITLES[tier]}: {some_of(list(files), TEST_FILES)}"
    if found.tests and not found.is_complete:
        yield CUT_SHORT
    elif found.tests:
        from graphkeep.query.impact.commands import commands_for
        from graphkeep.render.impact import command_lines

        commands = commands_for(graph, (step.id for step, _ in found.tests))
        yield from () if commands.unknown else command_lines(commands.lines, COMMANDS_CHARS)
