"""What the hook after an edit says of the code that depends on it, as far as there is time to find out."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from graphkeep.context.edits.changes import Notice, notices
from graphkeep.context.edits.half_done import half_done
from graphkeep.context.edits.reaching_tests import tests_reaching
from graphkeep.core.text import clipped
from graphkeep.store.graph import Graph

NOTICE_CHARS = 2000
# The rest of the time is for the verdict on debt.
NAMES_SHARE, TESTS_SHARE = 0.6, 0.5
MORE = "More changed symbols have users: `graphkeep impact --diff` lists them."
MORE_NAMES = "More removed names are still spelled, such as {}: `graphkeep callers` says where."
UNFINISHED = "There was no time to find all that the change may break: `graphkeep impact --diff` lists it."


class Told(NamedTuple):
    text: str
    keys: list[str]  # of what is not to be told again


def dependents(graph: Graph, since: int, told: set[str], arrived: Callable[[str], bool], deadline: float) -> Told:
    """All that may be broken, as far as it fits. Else one line on one edited body of which it has not `told`."""
    breaks: list[Notice] = []
    body, ending = None, ""

    def add(notice: Notice) -> bool:
        """What no compiler sees has a budget of its own."""
        alike = [shown.text for shown in breaks if bool(shown.once_for) == bool(notice.once_for)]
        fits = not alike or sum(map(len, alike)) + len(notice.text) <= NOTICE_CHARS
        breaks.extend([notice] if fits else [])
        return fits

    try:
        with graph.until(deadline):
            for notice in notices(graph, since, told):
                if notice.once_for:
                    body = notice
                elif not add(notice):
                    ending = MORE
                    break
        said, now = "\n".join(notice.text for notice in breaks), time.monotonic()
        with graph.until(now + (deadline - now) * NAMES_SHARE):
            for name, text in half_done(graph, since, told, said, arrived):
                if not add(Notice(text, name)):
                    ending = ending or MORE_NAMES.format(name)
                    break
    except TimeoutError:
        ending = UNFINISHED
    if body and not breaks:
        return Told("\n".join(filter(None, [clipped(body.text, NOTICE_CHARS), ending])), [body.once_for])
    texts = [clipped(notice.text, NOTICE_CHARS) for notice in breaks]
    now = time.monotonic()
    with suppress(TimeoutError), graph.until(now + (deadline - now) * TESTS_SHARE):
        for line in tests_reaching(graph, [symbol for notice in breaks for symbol in notice.at_risk]):
            texts.append(line)
    return Told("\n".join(filter(None, [*texts, ending])), [notice.once_for for notice in breaks if notice.once_for])
