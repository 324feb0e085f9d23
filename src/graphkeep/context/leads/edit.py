"""A prompt that asks to edit a file that it names gets what depends on that code, and the place to edit."""

from graphkeep.context.asked import Asked, Lead, Spot, once, one_after_other, room_beside
from graphkeep.context.notes import notes_on
from graphkeep.context.phrasing.intent import MAX_PATHS, files_to_edit, says_what_to_change
from graphkeep.core.kinds import ChangeKind, SymbolKind
from graphkeep.core.model import Edited, Symbol
from graphkeep.query.search.mentions import files_named
from graphkeep.query.search.question import ParsedQuestion
from graphkeep.store.graph import Graph

SITES_FOR_TESTS = 1500
DEPENDENTS_CHARS = 1500
# What the dependents may take so that each is named.
MOST_SHARE = 0.7
TEST_FILES = 4
SCREEN_LINES = 50


def lead(asked: Asked, budget: int) -> Lead | None:
    if not asked.is_prompt or not (edited := _code_to_edit(asked.graph, asked.question)):
        return None
    spots = [Spot(symbol) for symbol in edited if symbol.kind is not SymbolKind.FILE or symbol.end_line <= SCREEN_LINES]
    # In a long file, only the prompt's words can find the place. It may also lie beside a symbol that is named.
    is_long = any(asked.graph.symbols_in(path)[0].end_line > SCREEN_LINES for path in {s.path for s in edited})
    is_ranked = is_long and says_what_to_change(asked.question)
    unshown = [symbol.id for symbol in edited if Spot(symbol) not in spots]
    notes = notes_on(asked.graph, unshown, budget, asked.sent)
    text = _dependents_text(asked.graph, edited, int(room_beside(notes.text, budget) * MOST_SHARE))
    return Lead(one_after_other(once(text, asked.sent), notes), spots=spots, is_whole=not is_ranked)


def _code_to_edit(graph: Graph, question: ParsedQuestion) -> list[Symbol]:
    """The symbols of each named file that the prompt also names, or else the whole file."""
    # Nothing depends on a manual or a setting by an edge, so a request to edit one is searched for like any other.
    others = [path for path in question.other_paths[:MAX_PATHS] if _is_code(graph, path)]
    fitting = [files_named(graph, path) for path in files_to_edit(question, question.paths + others)]
    paths = [files[0].path for files in fitting if len(files) == 1 and not files[0].skipped]
    return [symbol for path in paths for symbol in _named_in(graph, path, question)]


def _is_code(graph: Graph, path: str) -> bool:
    return any(file.key in graph.code_files for file in files_named(graph, path))


def _named_in(graph: Graph, path: str, question: ParsedQuestion) -> list[Symbol]:
    whole, *symbols = graph.symbols_in(path)
    named = [s for s in symbols if any(f".{s.qualified_name}".endswith(f".{name}") for name in question.names)]
    for frame in question.frames:
        if f"/{path}".endswith(f"/{frame.path}"):
            around = [s for s in symbols if s.line <= frame.line <= s.end_line]
            named += [s for s in around if not s.local and s.kind is not SymbolKind.FIELD][-1:]
    return named or [whole]


def _dependents_text(graph: Graph, edited: list[Symbol], budget: int) -> str:
    """What the agent cannot see in the file is who depends on it."""
    from graphkeep.context.leads.fitting import fitted_to_share
    from graphkeep.context.leads.relation_answer import command
    from graphkeep.query.impact.impact import impact
    from graphkeep.render.impact import sized_impact

    found = impact(graph, [Edited(symbol, ChangeKind.NONE) for symbol in edited], SITES_FOR_TESTS)
    direct = [dependent for dependent in found.dependents if dependent.distance == 1]
    if not direct and not found.tests:
        return ""
    text = sized_impact(found._replace(dependents=direct), command("impact", edited[0].id))
    return fitted_to_share(text, min(DEPENDENTS_CHARS, budget), budget, TEST_FILES)
