"""Which routers each place may hold, across the whole repository."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from graphkeep.frameworks.routing import model as m

# Returns that are told apart. A router that goes through more is followed no further.
MAX_RETURNS = 6


class Held(NamedTuple):
    """Each call of a function that makes a router gives another router, so the calls are part of what it is."""

    router: int
    returned_by: tuple[str, ...] = ()

    def may_be(self, other: "Held") -> bool:
        return all(one == two for one, two in zip(self.returned_by, other.returned_by, strict=False))


# The function that a router was last passed to, and by which call: it may come back out of that call alone.
_Passed = tuple[str, str]
_NOT_PASSED: _Passed = ("", "")


class RouterFlow:
    def __init__(self) -> None:
        self._flows: dict[str, list[tuple[str, m.Flow]]] = defaultdict(list)
        self._held: dict[str, dict[tuple[Held, _Passed], None]] = defaultdict(dict)

    def connect(self, sources: list[str], targets: list[str], flow: m.Flow) -> None:
        for source in sources:
            self._flows[source] += [(target, flow) for target in targets]

    def at(self, places: Iterable[str]) -> list[Held]:
        return list(dict.fromkeys(held for place in places for held, _ in self._held.get(place, ())))

    def downstream(self, places: Iterable[str]) -> set[str]:
        reached: set[str] = set()
        waiting = list(places)
        while waiting:
            fresh = {target for target, _ in self._flows.get(waiting.pop(), ())} - reached
            reached |= fresh
            waiting += fresh
        return reached

    def put(self, places: list[str], router: int, framework: str) -> None:
        waiting = [(place, Held(router), _NOT_PASSED) for place in places]
        while waiting:
            place, held, passed = waiting.pop()
            if (held, passed) in self._held[place]:
                continue
            self._held[place][held, passed] = None
            for target, flow in self._flows.get(place, ()):
                if flow.framework not in ("", framework):
                    continue
                if flow.how == m.ARGUMENT:
                    waiting.append((target, held, (target.rpartition("(")[0], flow.call)))
                elif flow.how == m.PLAIN:
                    waiting.append((target, held, passed))
                elif passed[0] == place.removesuffix(m.RETURNED):
                    if passed[1] == flow.call:
                        waiting.append((target, held, _NOT_PASSED))
                elif flow.call not in held.returned_by and len(held.returned_by) < MAX_RETURNS:
                    waiting.append((target, Held(held.router, (*held.returned_by, flow.call)), passed))
