"""What a build did, and what came of asking language servers."""

from typing import TYPE_CHECKING

from graphkeep.core.text import count

if TYPE_CHECKING:
    from graphkeep.index.update import Update
    from graphkeep.lsp.questioner import Tally

NOTHING_TO_ASK = "There is no unresolved call to ask a language server about."


def update_line(done: "Update", seconds: float) -> str:
    if not any(done):
        return "The graph is up to date."
    removed = f", removed {done.removed:,}" if done.removed else ""
    return f"Read {count(done.parsed, 'file')}{removed} and linked {done.linked:,} in {seconds:.1f} s."


def tally_lines(tallies: "list[Tally]") -> list[str]:
    return [*map(tally_line, tallies)] or [NOTHING_TO_ASK]


def tally_line(tally: "Tally") -> str:
    sites = count(tally.sites, "unresolved site")
    if tally.problem and tally.unasked == tally.sites:
        return f"No answers for {sites}: {tally.problem}"
    settled = f"{tally.linked:,} linked and {tally.outside:,} in libraries"
    line = f"{tally.name}: of {sites}, {settled}, in {tally.seconds} s."
    return f"{line} No answers for {tally.unasked:,}: {tally.problem}" if tally.problem else line
