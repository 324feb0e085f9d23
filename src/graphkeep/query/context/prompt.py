"""What goes with a prompt that did not ask for it. Context that misses is pure cost, so often that is nothing."""

from collections.abc import Callable, Set

from graphkeep.core.kinds import ChangeKind
from graphkeep.core.model import Edited, Symbol
from graphkeep.masking import MASK, MASK_NOTE
from graphkeep.query.context.ask import DEFAULT_LIMIT, once, ranked_text, relation_answer, relation_with_notes
from graphkeep.query.context.chat import is_about_code, typed_part
from graphkeep.query.context.intent import files_to_edit
from graphkeep.query.context.pack import Packed, notes_on, one_after_other
from graphkeep.query.search.mentions import files_named
from graphkeep.query.search.question import Question, parse_question
from graphkeep.query.search.rank import rank
from graphkeep.store.graph import Graph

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
    if not answer and (edited := _code_to_edit(graph, question)):
        return lambda budget: _around_edit(graph, edited, budget, sent)
    ranking = rank(graph, question, DEFAULT_LIMIT)
    if answer or is_about_code(question, ranking):
        return lambda budget: ranked_text(graph, question, ranking, budget, answer, sent)
    return None


def _around_edit(graph: Graph, edited: list[Symbol], budget: int, sent: Set[int]) -> Packed:
    notes = notes_on(graph, [symbol.id for symbol in edited], budget, sent)
    room = min(budget - len(notes.text) - 2 * bool(notes.text), DEPENDENTS_CHARS)
    return one_after_other(once(_dependents_text(graph, edited, room), sent), notes)


def _code_to_edit(graph: Graph, question: Question) -> list[Symbol]:
    """The symbols of each named file that the prompt also names, or else the whole file."""
    found = []
    fitting = [files_named(graph, path) for path in files_to_edit(question)]
    for file in [files[0] for files in fitting if len(files) == 1 and not files[0].skipped]:
        whole, *symbols = graph.symbols_in(file.path)
        lines = [frame.line for frame in question.frames if f"/{file.path}".endswith(f"/{frame.path}")]
        named = [s for s in symbols if any(f".{s.qualified_name}".endswith(f".{name}") for name in question.names)]
        named += [
            s for line in lines for s in [s for s in symbols if s.line <= line <= s.end_line and not s.local][-1:]
        ]
        found += named or [whole]
    return found


def _dependents_text(graph: Graph, edited: list[Symbol], budget: int) -> str:
    """The agent will open the file itself. What it cannot see there is who depends on it."""
    from graphkeep.query.relations.impact import impact
    from graphkeep.query.relations.impact_text import impact_text
    from graphkeep.query.relations.related import fitted

    found = impact(graph, [Edited(symbol, ChangeKind.NONE) for symbol in edited], SITES_FOR_TESTS)
    direct = [dependent for dependent in found.dependents if dependent.distance == 1]
    if not direct and not found.tests:
        return ""
    return fitted(lambda limit: impact_text(found._replace(dependents=direct, is_complete=True), limit), budget)
