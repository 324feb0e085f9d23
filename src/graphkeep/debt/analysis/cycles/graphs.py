"""Directed graphs, given as their edges. Every answer depends on the edges alone, and not on their order."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from heapq import heappop, heappush

Edge = tuple[str, str]
Successors = dict[str, list[str]]

IN, OUT = 0, 1
# Further rounds seldom find a better order.
SIFTING_ROUNDS = 6


def successors_of(edges: Iterable[Edge]) -> Successors:
    successors: Successors = {}
    for source, target in sorted(set(edges)):
        successors.setdefault(source, []).append(target)
        successors.setdefault(target, [])
    return successors


def strong_parts(edges: Iterable[Edge]) -> list[list[Edge]]:
    """The edges that lie on a cycle, by their strong component."""
    ordered = sorted(set(edges))
    component, parts = _components(ordered), defaultdict(list)
    for source, target in ordered:
        if component[source] == component[target]:
            parts[component[source]].append((source, target))
    return list(parts.values())


def on_cycles(edges: Iterable[Edge]) -> set[Edge]:
    return {edge for part in strong_parts(edges) for edge in part}


def _components(edges: list[Edge]) -> dict[str, str]:
    """Each node with one that stands for its strong component, by Kosaraju's two searches."""
    predecessors = successors_of((target, source) for source, target in edges)
    component: dict[str, str] = {}
    for leader in reversed(list(_finishing_order(successors_of(edges)))):
        waiting = [leader]
        while waiting:
            if (node := waiting.pop()) not in component:
                component[node] = leader
                waiting += predecessors[node]
    return component


def _finishing_order(successors: Successors) -> Iterator[str]:
    seen: set[str] = set()
    stack: list[tuple[str | None, Iterator[str]]] = [(None, iter(successors))]
    while stack:
        following = next((node for node in stack[-1][1] if node not in seen), None)
        if following is not None:
            seen.add(following)
            stack.append((following, iter(successors[following])))
        elif (finished := stack.pop()[0]) is not None:
            yield finished


def shortest_cycle(successors: Successors, edge: Edge) -> list[Edge]:
    """The edge, and then a shortest way back to its source. There must be one."""
    source, target = edge
    came_from, waiting = {target: target}, deque([target])
    while source not in came_from:
        node = waiting.popleft()
        for following in successors[node]:
            if following not in came_from:
                came_from[following] = node
                waiting.append(following)
    way_back, node = [], source
    while node != target:
        way_back.append((came_from[node], node))
        node = came_from[node]
    return [edge, *reversed(way_back)]


def feedback_edges(weights: Mapping[Edge, int]) -> list[Edge]:
    """Light edges without which no cycle is left, the lightest first. None of them could be spared.

    The lightest such set is too hard to find. These point backwards in an order that no move of one node improves.
    """
    place = _order(weights)
    forward = [edge for edge in weights if place[edge[0]] < place[edge[1]]]
    # Each node's bit, and the bits of all that it reaches.
    bit = {node: 1 << index for node, index in place.items()}
    reach = dict(bit)
    for source, target in sorted(forward, key=lambda edge: -place[edge[0]]):
        reach[source] |= reach[target]
    needed = []
    for source, target in sorted(weights.keys() - forward, key=lambda edge: (weights[edge], edge), reverse=True):
        if reach[target] & bit[source]:
            needed.append((source, target))
        else:
            reach = {node: bits | reach[target] if bits & bit[source] else bits for node, bits in reach.items()}
    return needed[::-1]


def _order(weights: Mapping[Edge, int]) -> dict[str, int]:
    """Each node's place in a row in which little weight points backwards."""
    # By node and neighbour, the weight that comes to point backwards when the node moves behind the neighbour.
    losses: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for (source, target), weight in weights.items():
        losses[source][target] += weight
        losses[target][source] -= weight
    row = _peeled(weights)
    for _ in range(SIFTING_ROUNDS):
        place = {node: float(index) for index, node in enumerate(row)}
        for node in row:
            place[node] = _best_place(place[node], sorted((place[other], loss) for other, loss in losses[node].items()))
        if (sifted := sorted(row, key=place.__getitem__)) == row:
            break
        row = sifted
    return {node: index for index, node in enumerate(row)}


def _peeled(weights: Mapping[Edge, int]) -> list[str]:
    """A first order, after Eades, Lin and Smyth: the node that is most nearly a source or a sink goes to its end."""
    around: dict[str, list[tuple[str, int, int]]] = defaultdict(list)
    # By node, the weight that leads in and out among those that are left.
    flow: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for (source, target), weight in weights.items():
        for node, other, side in ((source, target, IN), (target, source, OUT)):
            around[node].append((other, side, weight))
            flow[other][side] += weight

    def entry(node: str) -> tuple[float, str]:
        return min(flow[node]) / max(*flow[node], 1), node

    waiting = sorted(map(entry, flow))
    front, back = list[str](), list[str]()
    while waiting:
        _, node = popped = heappop(waiting)
        if node in flow and popped == entry(node):
            inward, outward = flow.pop(node)
            (front if inward <= outward else back).append(node)
            for other, side, weight in around[node]:
                if other in flow:
                    flow[other][side] -= weight
                    heappush(waiting, entry(other))
    return front + back[::-1]


def _best_place(present: float, neighbours: list[tuple[float, int]]) -> float:
    """`neighbours` are the place of each and the loss of being behind it, from the front."""
    choices, total = [(0, neighbours[0][0] - 1)], 0
    for index, (place, loss) in enumerate(neighbours):
        total += loss
        following = neighbours[index + 1][0] if index + 1 < len(neighbours) else place + 2
        choices.append((total, (place + following) / 2))
    least, best = min(choices)
    return best if least < sum(loss for place, loss in neighbours if place < present) else present
