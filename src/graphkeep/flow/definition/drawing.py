"""A flow's graph as plain data, as text arrows and as Mermaid."""

from graphkeep.flow.definition.conditions import in_words
from graphkeep.flow.definition.model import COMMAND, END, HUMAN, PASSED, REVIEW, STEP, Flow, FlowEdge, Node

REVIEW_ROUNDS = """\
A review goes in rounds:
  reviewer + self-review -> no risk: passed, and warnings are reported once
                         -> risk: the agent fixes -> next round
                         -> risk in the last round, or the reviewer fails: the user decides each item
  the user applies any -> the agent fixes -> one more round; ignores all -> passed"""


def edge_label(edge: FlowEdge) -> str:
    outcomes = "" if tuple(edge.on) == (PASSED,) else " or ".join(edge.on)
    parts = [outcomes, edge.condition and f"if {in_words(edge.condition)}", edge.most and f"max {edge.most}"]
    return ", ".join(str(part) for part in parts if part)


def graph_data(flow: Flow) -> dict[str, object]:
    """The JSON of `flow show`."""
    nodes = [
        {"name": node.name, "kind": node.kind, "line": node.line, "text": node.text, "command": node.command}
        | {"subject": node.subject, "opens": list(node.opens), "branches": list(node.branches)}
        | {"skip_if": in_words(node.skip_if or {})}
        for node in flow.nodes.values()
    ]
    edges = [
        {"from": node.name, "to": edge.to, "on": list(edge.on), "max": edge.most or None, "label": edge_label(edge)}
        for node in flow.nodes.values()
        for edge in node.edges
    ]
    rules = {"trivial": in_words(flow.trivial or {}), "human_only": list(flow.human_only), "state": flow.state}
    return {"start": flow.start, "nodes": nodes, "edges": edges, **rules}


def is_plain(flow: Flow) -> bool:
    """A row of steps, with no branch, cycle, gate or fan-out."""
    nodes = flow.nodes.values()
    return all(n.kind in (STEP, COMMAND) and len(n.edges) == 1 and not (n.skip_if or n.opens) for n in nodes)


def _shown(flow: Flow, name: str) -> str:
    node = flow.nodes.get(name)
    if node is None:
        return name
    if node.kind == HUMAN:
        return f"[{name}]"
    branches = f"({' & '.join(node.branches)})" if node.branches else ""
    return f"{name}{branches}?" if node.skip_if else f"{name}{branches}"


def _usual(node: Node) -> FlowEdge:
    return next(edge for edge in node.edges if edge.follows(PASSED) and not edge.condition and not edge.most)


def arrows(flow: Flow) -> list[str]:
    """The usual way in one line, then a line for each edge that leaves it."""
    drawn: dict[str, None] = {}

    def chain(name: str) -> str:
        names = [name]
        while name != END and name not in drawn:
            drawn[name] = None
            names.append(name := _usual(flow.nodes[name]).to)
        return " -> ".join(_shown(flow, each) for each in names)

    lines, done = [chain(flow.start)], 0
    while done < len(drawn):
        node, done = flow.nodes[list(drawn)[done]], done + 1
        others = [edge for edge in node.edges if edge is not _usual(node)]
        lines += [f"{node.name} -({edge_label(edge)})-> {chain(edge.to)}" for edge in others]
    return lines


def legend(flow: Flow) -> str:
    nodes = flow.nodes.values()
    signs = {
        "[x] only the user opens": any(node.kind == HUMAN for node in nodes),
        "x? may be skipped": any(node.skip_if for node in nodes),
        "(a & b) side by side": any(node.branches for node in nodes),
    }
    return "; ".join(sign for sign, is_used in signs.items() if is_used)


def flow_as_text(flow: Flow) -> str:
    nodes = flow.nodes.values()
    rules = [f"{node.name} is skipped if {in_words(node.skip_if)}." for node in nodes if node.skip_if]
    rules += [f"{node.name} opens {' and '.join(node.opens)}." for node in nodes if node.opens]
    if flow.human_only:
        rules.append(f"Only the user runs {' and '.join(flow.human_only)}.")
    if flow.trivial:
        rules.append(f"Work is trivial, and begins no run, if {in_words(flow.trivial)}.")
    rounds = REVIEW_ROUNDS if any(node.kind == REVIEW for node in nodes) else ""
    return "\n\n".join(filter(None, ["\n".join(arrows(flow)), "\n".join([legend(flow), *rules]).strip(), rounds]))


def as_mermaid(flow: Flow) -> str:
    ids = {name: f"n{number}" for number, name in enumerate([*flow.nodes, END])}

    def arrow(source: str, target: str, label: str = "") -> str:
        text = "".join(char if char.isalnum() or char in " ,.-" else f"#{ord(char)};" for char in label)
        return f'{source} -->|"{text}"| {target}' if label else f"{source} --> {target}"

    lines = ['begin(("start"))', f'{ids[END]}(("end"))', arrow("begin", ids[flow.start])]
    for node in flow.nodes.values():
        own = way_out = ids[node.name]
        left, right = {HUMAN: ("{{", "}}"), STEP: ("[", "]"), REVIEW: ("[[", "]]")}.get(node.kind, ("([", "])"))
        lines.append(f'{own}{left}"{node.name}"{right}')
        if node.branches:
            way_out = f"{own}_join"
            lines.append(f'{way_out}(("join"))')
            lines += [line for name in node.branches for line in (arrow(own, ids[name]), arrow(ids[name], way_out))]
        lines += [arrow(way_out, ids[edge.to], edge_label(edge)) for edge in node.edges]
        if node.skip_if and node.edges:
            target = next(edge.to for edge in node.edges if edge.follows("skipped"))
            lines.append(arrow(own, ids[target], f"skipped if {in_words(node.skip_if)}"))
    return "\n  ".join(["flowchart TD", *lines])
