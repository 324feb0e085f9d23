"""What goes with a prompt that did not ask for it. Context that misses is pure cost, so often that is nothing."""

from collections.abc import Callable, Set
from functools import partial

from graphkeep.context.ask import after_places, names_in, once, ranked_text, relation_answer, relation_with_notes
from graphkeep.context.chat import is_about_code, typed_part
from graphkeep.context.intent import MAX_PATHS, files_to_edit
from graphkeep.context.pack import Packed, notes_on, one_after_other, room_beside
from graphkeep.core.kinds import ChangeKind, SymbolKind
from graphkeep.core.model import Edited, Symbol
from graphkeep.masking import MASK, MASK_NOTE
from graphkeep.query.search.mentions import files_named
from graphkeep.query.search.question import ParsedQuestion, parse_question
from graphkeep.query.search.rank import rank
from graphkeep.store.graph import Graph

MATCHES = 20
SITES_FOR_TESTS = 1500
DEPENDENTS_CHARS = 2500


def context_for(graph: Graph, text: str, budget: int, sent: Set[int]) -> Packed:
    """A text that has a mask leaves room for the note on it."""
    within = _packer(graph, typed_part(text), sent)
    if within is None:
        return Packed("", set())
    packed, room = within(budget), budget - len(MASK_NOTE) - 1
    return within(room) if len(packed.text) > room and MASK in packed.text else packed


def _packer(graph: Graph, text: str, sent: Set[int]) -> Callable[[int], Packed] | None:
    """What gives the context within a budget, if there is any."""
    if not text:
        return None
    answer = relation_answer(graph, text)
    if answer and answer.is_whole:
        return lambda budget: relation_with_notes(graph, answer, budget, sent)
    question = parse_question(text)
    names = [] if answer else names_in(graph, question)
    if not answer and (edited := _code_to_edit(graph, question)):
        return lambda budget: after_places(
            question, names, budget, lambda room, _: _around_edit(graph, edited, room, sent), sent
        )
    ranking = rank(graph, question, MATCHES)
    if answer or any(name.is_sure for name in names) or is_about_code(question, ranking):
        rest = partial(ranked_text, graph, question, ranking, answer, sent=sent)
        return lambda budget: after_places(question, names, budget, rest, sent)
    return None


def _around_edit(graph: Graph, edited: list[Symbol], budget: int, sent: Set[int]) -> Packed:
    notes = notes_on(graph, [symbol.id for symbol in edited], budget, sent)
    room = min(room_beside(notes.text, budget), DEPENDENTS_CHARS)
    return one_after_other(once(_dependents_text(graph, edited, room), sent), notes)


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
    """The agent will open the file itself. What it cannot see there is who depends on it."""
    from graphkeep.context.related import fitted
    from graphkeep.query.relations.impact import impact
    from graphkeep.render.impact import one_impact_text

    found = impact(graph, [Edited(symbol, ChangeKind.NONE) for symbol in edited], SITES_FOR_TESTS)
    direct = [dependent for dependent in found.dependents if dependent.distance == 1]
    if not direct and not found.tests:
        return ""
    return fitted(lambda limit: one_impact_text(found._replace(dependents=direct, is_complete=True), limit), budget)
