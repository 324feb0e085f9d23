"""What can be wrong with a flow as a graph: unreachable nodes, dead ends and cycles without a bound."""

from collections.abc import Callable, Iterator

from graphkeep.flow.definition.model import COMMAND, DEBT, END, HUMAN, PASSED, REJECTED, STEP, Flow, FlowEdge, Node

Fault = tuple[int, str]


def faults(flow: Flow) -> list[Fault]:
    branches = {name for node in flow.nodes.values() for name in node.branches}
    found = [*_branch_faults(flow, branches), *_unreachable(flow), *_unbounded(flow)]
    found += [fault for node in flow.nodes.values() if node.name not in branches for fault in _dead_end(flow, node)]
    return sorted(set(found))


def _reached(flow: Flow, start: str, is_taken: Callable[[Node, FlowEdge], bool] = lambda node, edge: True) -> set[str]:
    seen, waiting = {start}, [start]
    while waiting:
        if node := flow.nodes.get(waiting.pop()):
            onward = {*node.branches, *(edge.to for edge in node.edges if is_taken(node, edge))} - seen
            seen |= onward
            waiting += onward
    return seen


def _branch_faults(flow: Flow, branches: set[str]) -> Iterator[Fault]:
    for node in flow.nodes.values():
        if node.name in branches and node.kind not in (STEP, COMMAND, DEBT):
            yield node.line, f"{node.name!r} is a branch of a fan-out, so it must be a step, a command or debt."
        if node.name in branches and (node.edges or node.opens or node.name == flow.start):
            yield node.line, f"{node.name!r} is a branch, so it has no `next` or `opens` and is not the start."
        for edge in node.edges:
            if edge.to in branches:
                yield edge.line, f"{edge.to!r} is a branch of a fan-out. Lead to the fan-out."


def _unreachable(flow: Flow) -> Iterator[Fault]:
    reached = _reached(flow, flow.start)
    for node in flow.nodes.values():
        if node.name not in reached:
            yield node.line, f"{node.name!r} is unreachable: no way leads to it from {flow.start!r}."
        for index, edge in enumerate(node.edges):
            certain = [earlier for earlier in node.edges[:index] if _is_certain(earlier)]
            if all(any(earlier.follows(outcome) for earlier in certain) for outcome in edge.on):
                yield edge.line, f"the edge to {edge.to!r} is unreachable: an earlier one is always taken."


def _is_certain(edge: FlowEdge) -> bool:
    return edge.condition is None and not edge.most


def _dead_end(flow: Flow, node: Node) -> Iterator[Fault]:
    if not any(edge.follows(PASSED) and _is_certain(edge) for edge in node.edges):
        yield node.line, f"{node.name!r} is a dead end. Give it a `next` without `if` or `max`, such as `next: end`."
    elif END not in _reached(flow, node.name):
        yield node.line, f"{node.name!r} is a dead end: no way leads from it to `end`."


def _is_free(node: Node, edge: FlowEdge) -> bool:
    """Whether it can be taken any number of times with no person deciding."""
    return not edge.most and node.kind != HUMAN and set(edge.on) != {REJECTED}


def _unbounded(flow: Flow) -> Iterator[Fault]:
    for node in flow.nodes.values():
        for edge in node.edges:
            # Every cycle has an edge that leads up the file, and that is the one to bound.
            leads_back = edge.to != END and flow.nodes[edge.to].line <= node.line
            if leads_back and _is_free(node, edge) and node.name in _reached(flow, edge.to, _is_free):
                yield edge.line, f"unbounded cycle from {node.name!r} to {edge.to!r}. Give one of its edges a `max`."
