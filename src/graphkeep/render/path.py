"""A way of calls as text."""

from typing import TYPE_CHECKING

from graphkeep.core.text import count
from graphkeep.query.relations.path import Way
from graphkeep.render.impact import step_row
from graphkeep.render.limits import hidden_note

if TYPE_CHECKING:
    from graphkeep.results.reach import PathResult


def path_text(result: "PathResult") -> str:
    return way_text(Way(list(result.steps), result.reversed, result.complete, result.hidden), result.start, result.end)


def way_text(way: Way, first: str, second: str) -> str:
    if not way.steps:
        if way.hidden:
            return f"No way from {first} to {second}, or back, is seen. {hidden_note(way.hidden)}"
        if not way.is_complete:
            return f"No short way leads from {first} to {second}. The search stopped before it had seen every caller."
        return (
            f"No calls lead from {first} to {second}, or back. A call by a name that is built at run time is not seen."
        )
    title = f"{first} reaches {second}"
    if way.is_reversed:
        title = f"{first} {'is not seen to' if way.hidden else 'does not'} reach {second}, but {second} reaches it"
    doubt = "; one marked `may` rests on a name alone" if any(step.is_possible for step in way.steps) else ""
    return "\n  ".join([f"{title} in {count(len(way.steps), 'step')}{doubt}:", *map(step_row, way.steps)])
