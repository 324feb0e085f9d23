"""What follows an edit's diff: what it changes, what it leaves, and what a write still needs."""

from graphkeep.core.text import count
from graphkeep.edit.report import decision_lines, leftover_lines
from graphkeep.query.text import heading
from graphkeep.render.limits import hidden_note
from graphkeep.results.edits import EditResult, RenamePlan


def edit_text(result: EditResult) -> str:
    return result.diff + edit_ending(result)


def edit_ending(result: EditResult) -> str:
    if not result.files:
        return "The source is the same."
    files = count(len(result.files), "file")
    outcome = f"Wrote {files}." if result.written else f"Nothing is written yet: --write changes {files}."
    return "\n".join(["", *(_rename_lines(result) if isinstance(result, RenamePlan) else []), outcome])


def undecided_lines(plan: RenamePlan) -> list[str]:
    """Why a rename cannot be written."""
    return [*leftover_lines([place for place in plan.left if place.blocks], plan.limit), *_decisions(plan)]


def _rename_lines(plan: RenamePlan) -> list[str]:
    family = [f"  {heading(symbol)}" for symbol in plan.family] if len(plan.family) > 1 else []
    return [
        f"{plan.old} becomes {plan.new} at {count(plan.places, 'place')}" + (", as:" if family else "."),
        *family,
        *plan.notes,
        *leftover_lines(plan.left, plan.limit),
        *([hidden_note(plan.hidden)] if plan.hidden else []),
        *_decisions(plan),
    ]


def _decisions(plan: RenamePlan) -> list[str]:
    shown = sum(place.blocks for place in plan.left)
    return list(decision_lines(plan.blocking, plan.undecided - shown)) if plan.undecided else []
