"""A pasted compiler error or failing test gets its lines, and the code that it names or runs."""

from graphkeep.context.asked import Asked, Lead

MARKS = ("FAIL", "ERROR:", "not ok", ") test ", *"✖✗✕✘×●⨯")
WORDS = ("fail", "fix ", "debug ", "flaky", "broke", "::")


def lead(asked: Asked, budget: int) -> Lead | None:
    if not _may_report(asked):
        return None
    from graphkeep.query.failures.prose import paste_in

    if not (paste := paste_in(asked.text)):
        return None
    from graphkeep.context.leads.failure_answer import failed

    return failed(asked, paste, budget)


def _may_report(asked: Asked) -> bool:
    text, lower = asked.text, asked.text.lower()
    if any(mark in text for mark in MARKS) or (("test" in lower or "spec" in lower) and any(w in lower for w in WORDS)):
        return True
    return bool(asked.question.frames or ("\n" in text and (asked.question.paths or "error" in lower)))
