"""Score the call edges in the output of `graphkeep export` against an oracle. docs/accuracy.md has the rules."""

import argparse
import json
import math
import re
from collections import Counter, defaultdict
from pathlib import Path

from oracle import Site, Span, last_name, read_oracle, whole_file

CONSTRUCTORS = {"__init__", "__new__", "constructor"}
RIGHT, WRONG, UNJUDGED = "right", "wrong", "unjudged"

Pair = tuple[Span, tuple[Span, ...]]
Complaint = tuple[str, int, str]


def read_edges(file: Path) -> dict[tuple[Span, Span], set[int]]:
    """The lines of each distinct call, guesses left out."""
    graph = json.loads(file.read_text("utf-8"))
    spans = {}
    for symbol in graph["symbols"]:
        name = "constructor" if symbol["kind"] == "constructor" else symbol["name"]
        span = Span(symbol["path"], symbol["line"], symbol["end_line"], name)
        spans[symbol["id"]] = whole_file(symbol["path"]) if symbol["kind"] == "file" else span
    templates = {symbol["id"] for symbol in graph["symbols"] if symbol["kind"] == "file"}
    edges = defaultdict(set)
    for edge in graph["edges"]:
        # No checker knows that rendering a template calls it, or what a framework carries.
        is_seen = edge["target"] not in templates and not edge.get("carrier")
        if edge["kind"] == "calls" and edge["confidence"] != "guess" and is_seen:
            edges[spans[edge["source"]], spans[edge["target"]]].add(edge["line"])
    return edges


def is_target(symbol: Span, target: Span) -> bool:
    """A constructor stands for its class."""
    is_named_so = last_name(symbol.name) in (last_name(target.name), *CONSTRUCTORS)
    return symbol.path == target.path and target.holds(symbol.line) and is_named_so


def pair_of(site: Site) -> Pair:
    return site.caller, tuple(sorted(site.targets))


def judge(source: Span, target: Span, lines: set[int], sites: list[Site]) -> tuple[str, list[Site]]:
    """The verdict on one edge, and the sites that show it."""
    sites = [site for site in sites if source.holds(site.line) or site.line < source.line <= site.decorates]
    if hits := [site for site in sites if any(is_target(target, known) for known in site.targets)]:
        # No credit for an optional site, nor for an edge from the file or class around the caller.
        hits = [site for site in hits if site.status == "internal" and site.caller.holds(source.line)]
        return RIGHT if hits else UNJUDGED, hits
    name = last_name(target.name)
    if namesakes := [site for site in sites if site.callee == name]:
        return UNJUDGED if any(site.status == "unknown" for site in namesakes) else WRONG, namesakes
    calls_a_value = any(site.line in lines and site.status in ("unknown", "parameter") for site in sites)
    is_operator = re.fullmatch(r"__\w+__", name) and name not in CONSTRUCTORS
    return UNJUDGED if calls_a_value or is_operator else WRONG, []


def explain(source: Span, target: Span, lines: set[int], sites: list[Site]) -> Complaint:
    line, reason = min(lines), "no such call"
    if sites:
        site = next((site for site in sites if site.line in lines), sites[0])
        line, reason = site.line, f"it is {' or '.join(map(str, site.targets)) or site.status}"
    return source.path, line, f"{source.name or 'top level'} -> {target}: {reason}"


def show(label: str, complaints: list[Complaint], count: int) -> None:
    """Print an even sample."""
    complaints, count = sorted(complaints), min(count, len(complaints))
    for index in range(count):
        path, line, text = complaints[index * len(complaints) // count]
        print(f"{label} {path}:{line} {text}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("oracle", help="what a generator in this folder printed")
    parser.add_argument("graph", type=Path, help="what `graphkeep export` printed")
    parser.add_argument("--show", metavar="N", type=int, default=0, help="print N missed and N wrong edges")
    parser.add_argument("--most-wrong", metavar="N", type=int, default=math.inf, help="fail on more wrong edges")
    parser.add_argument("--most-missed", metavar="N", type=int, default=math.inf, help="fail on more missed pairs")
    arguments = parser.parse_args()
    oracle = read_oracle(arguments.oracle)
    internal = [site for sites in oracle.values() for site in sites if site.status == "internal"]
    wanted = {pair_of(site): site for site in reversed(internal)}

    found: set[Pair] = set()
    right: set[tuple[Span, Span]] = set()
    wrong: list[Complaint] = []
    verdicts: Counter[str] = Counter()
    for (source, target), lines in read_edges(arguments.graph).items():
        verdict, sites = judge(source, target, lines, oracle[source.path]) if source.path in oracle else (UNJUDGED, [])
        verdicts[verdict] += 1
        if verdict == RIGHT:
            found.update(map(pair_of, sites))
            # Edges to a class and to its constructor, or to two overloads, count once.
            right.add((source, next(known for known in sites[0].targets if is_target(target, known))))
        elif verdict == WRONG:
            wrong.append(explain(source, target, lines, sites))
    missed = [
        (site.caller.path, site.line, f"{site.caller.name or 'top level'} -> {' or '.join(map(str, site.targets))}")
        for pair, site in wanted.items()
        if pair not in found
    ]

    show("missed", missed, arguments.show)
    show("wrong", wrong, arguments.show)
    print(f"edges: {len(right)} right, {len(wrong)} wrong, {verdicts[UNJUDGED]} not judged")
    print(f"oracle pairs: {len(found)} found, {len(missed)} missed")
    print(f"precision={len(right) / max(len(right) + len(wrong), 1):.3f} recall={len(found) / max(len(wanted), 1):.3f}")
    if len(wrong) > arguments.most_wrong or len(missed) > arguments.most_missed:
        raise SystemExit(f"At most {arguments.most_wrong} may be wrong, and {arguments.most_missed} missed.")


if __name__ == "__main__":
    main()
