import pytest
from case_files import CASES, read_case


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_case(repo, case):
    facts, files = read_case(case)
    graph = repo.write(files).json("export")
    found = {f"symbol: {symbol['id']}" for symbol in graph["symbols"]}
    routes = {f"route: {route['method']} {route['path']} -> {route['handler']}" for route in graph["routes"]}
    found |= routes
    # `no-route: *` rules out every route that the case does not list.
    assert "no-route: *" not in facts or sorted(routes.difference(facts)) == []
    for edge in graph["edges"]:
        ends = f"{edge['kind']} {edge['source']} -> {edge['target']}"
        found.add(f"{edge['confidence']}: {ends}")
        if edge["confidence"] != "guess":
            found.add(f"edge: {ends}")

    assert all(
        fact.removeprefix("no-").startswith(("symbol:", "edge:", "exact:", "inferred:", "guess:", "route:"))
        for fact in facts
    )
    assert any(not fact.startswith("no-") for fact in facts)
    assert [fact for fact in facts if (fact.removeprefix("no-") in found) == fact.startswith("no-")] == []
