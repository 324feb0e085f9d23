"""What the hook after an edit says of the code that depends on it, as far as there is time to find out."""

import time
from contextlib import suppress

from graphkeep.context.changes import Notice, notices, tests_reaching
from graphkeep.core.text import clipped
from graphkeep.store.graph import Graph

NOTICE_CHARS = 2000
# The rest of the time is for the verdict on debt.
TESTS_SHARE = 0.5
MORE = "More changed symbols have users: `graphkeep impact --diff` lists them."
UNFINISHED = "There was no time to find all that the change may break: `graphkeep impact --diff` lists it."


def dependents(graph: Graph, since: int, told: set[str], deadline: float) -> Notice:
    """All that may be broken, as far as it fits. Else one line on one edited body of which it has not `told`."""
    breaks: list[Notice] = []
    body, ending = None, ""
    try:
        with graph.until(deadline):
            for notice in notices(graph, since):
                if notice.once_for:
                    body = body or (notice if notice.once_for not in told else None)
                elif breaks and sum(len(shown.text) for shown in breaks) + len(notice.text) > NOTICE_CHARS:
                    ending = MORE
                    break
                else:
                    breaks.append(notice)
    except TimeoutError:
        ending = UNFINISHED
    if body and not breaks and not ending:
        return body._replace(text=clipped(body.text, NOTICE_CHARS))
    texts = [clipped(notice.text, NOTICE_CHARS) for notice in breaks]
    now = time.monotonic()
    with suppress(TimeoutError), graph.until(now + (deadline - now) * TESTS_SHARE):
        for index, notice in enumerate(breaks):
            texts[index] += tests_reaching(graph, notice.at_risk)
    return Notice("\n".join(filter(None, [*texts, ending])))
