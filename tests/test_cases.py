"""Every case, through the Python API."""

import pytest
from case_files import CASES, DEBT_CASES, read_case

import graphkeep

pytestmark = pytest.mark.usefixtures("without_workers")

OF_THE_GRAPH = ("symbol:", "edge:", "exact:", "inferred:", "guess:", "carried:", "route:")
OF_DEBT = ("finding:", "blocking:")


def facts_of_the_graph(graph):
    yield from (f"symbol: {symbol.id}" for symbol in graph.symbols)
    yield from (f"route: {route.method} {route.path} -> {route.handler}" for route in graph.routes)
    for edge in graph.edges:
        ends = f"{edge.kind} {edge.source} -> {edge.target}"
        yield f"{edge.confidence}: {ends}"
        if edge.carrier:
            yield f"carried: {ends} by {edge.carrier}"
        if edge.confidence != "guess":
            yield f"edge: {ends}"


def facts_of_debt(findings):
    for finding in findings:
        for name in ("*", finding.subject, *finding.related):
            yield f"finding: {finding.rule} {name}"
            if finding.severity != "info":
                yield f"blocking: {finding.rule} {name}"


# Each case of debt starts the Cypher engine's process.
@pytest.mark.parametrize(
    "case", [*CASES, *(pytest.param(case, marks=pytest.mark.slow) for case in DEBT_CASES)], ids=lambda path: path.stem
)
def test_case(in_process, case):
    expected, files = read_case(case)
    wanted = {fact for fact in expected if not fact.startswith("no-")}
    unwanted = {fact.removeprefix("no-") for fact in expected if fact.startswith("no-")}
    assert wanted, "an empty graph would pass"
    assert [fact for fact in wanted | unwanted if not fact.startswith(OF_THE_GRAPH + OF_DEBT)] == []

    repository, found = graphkeep.open(in_process.write(files).root), set()
    if any(fact.startswith(OF_THE_GRAPH) for fact in wanted | unwanted):
        found.update(facts_of_the_graph(repository.export()))
    if any(fact.startswith(OF_DEBT) for fact in wanted | unwanted):
        found.update(facts_of_debt(repository.check().findings))
    if "route: *" in unwanted:
        unwanted |= {fact for fact in found if fact.startswith("route:")} - wanted

    assert sorted(wanted - found) == []
    assert sorted(unwanted & found) == []
