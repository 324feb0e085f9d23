"""Score the graph and `impact` against what really ran under a project's tests.

A pair is a caller and a callee with no library between them. It is linked if the caller has an `exact` or `inferred`
edge to the callee, to a member that the callee overrides, or, for a constructor, to its class or an heir.

For a seeded sample of the production functions that some test ran, the tests that `impact` lists are compared with
those that ran it. A listed file, class or set-up method stands for all its tests. Each figure is a mean over functions.

  linked, production_linked  the share of the pairs that are linked: of all, and of those that start outside tests
  test_recall                the share of the tests that ran a function which are listed
  test_precision             the share of the listed tests that ran it, where any is listed
  all_tests_precision        what listing every test would give
  file_recall                as test_recall, if each listed file is run whole
  file_precision             the share of the listed files with a test that ran it
  none_listed                the share of the functions for which no test is listed
"""

import argparse
import random
import re
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from oracle import last_name
from traced import CALL, RAN, Row, read_rows

import graphkeep
from graphkeep.results.export import ExportResult

DIRECT = ("call", "attribute", "operator")
CONSTRUCTORS = ("__init__", "__new__", "__post_init__")
SET_UP = re.compile(r"\.(?:setUp|tearDown|setup|teardown)\w*$")
TEST_CODE = re.compile(r"(?:^|/)(?:tests?/|test_[^/]*\.py::|tests\.py::|conftest\.py::)|[._](?:test|spec)\.\w+::")


def file_of(symbol: str) -> str:
    return symbol.partition("::")[0]


def closure(start: str, neighbours: dict[str, list[str]]) -> list[str]:
    found = [start]
    for item in found:
        found += [other for other in neighbours.get(item, ()) if other not in found]
    return found


class Graph:
    def __init__(self, export: ExportResult) -> None:
        self.symbols = {symbol.id for symbol in export.symbols}
        self.overridden: dict[str, list[str]] = defaultdict(list)
        self.heirs: dict[str, list[str]] = defaultdict(list)
        self.uses: set[tuple[str, str, str]] = set()
        for edge in export.edges:
            if edge.kind == "overrides":
                self.overridden[edge.source].append(edge.target)
            elif edge.kind == "extends":
                self.heirs[edge.target].append(edge.source)
            elif edge.confidence != "guess":
                self.uses.add((edge.kind, edge.source, edge.target))

    def links(self, source: str, target: str) -> bool:
        wanted = [(kind, member) for member in closure(target, self.overridden) for kind in ("calls", "references")]
        if last_name(target) in CONSTRUCTORS:
            wanted += [("calls", made) for made in closure(target.rpartition(".")[0], self.heirs)]
        return any((kind, source, end) in self.uses for kind, end in wanted)


def score_calls(rows: list[Row], graph: Graph, shown: int) -> dict[str, float]:
    lines = {(row.source, row.target): row.line for row in rows if row.kind == CALL and row.how in DIRECT}
    linked = {pair: graph.links(*pair) for pair in lines}
    missed = [pair for pair in lines if not linked[pair]]
    for source, target in sorted(random.Random(0).sample(missed, min(shown, len(missed)))):
        print(f"missed {source}:{lines[source, target]} -> {target}")
    production = [is_linked for (source, _), is_linked in linked.items() if not TEST_CODE.search(source)]
    return {"linked": fmean(linked.values()), "production_linked": fmean(production)} if production else {}


def listed_tests(listed: list[str], tests: set[str]) -> set[str]:
    """An oracle's test that is a whole file counts as listed if any part of it is."""
    heads = {SET_UP.sub("", symbol) for symbol in listed}
    prefixes = tuple(head + joint for head in heads for joint in (".", "::"))
    heads.update(map(file_of, listed))
    return {test for test in tests if test in heads or test.startswith(prefixes)}


def compare(listed: list[str], truth: set[str], tests: set[str]) -> dict[str, float]:
    """The figures for one function. A precision is left out where nothing is listed."""
    chosen, files = listed_tests(listed, tests), set(map(file_of, listed)) & set(map(file_of, tests))
    figures = {
        "test_recall": len(chosen & truth) / len(truth),
        "file_recall": fmean(file_of(test) in files for test in truth),
        "all_tests_precision": len(truth) / len(tests),
        "none_listed": float(not files),
    }
    if chosen:
        figures["test_precision"] = len(chosen & truth) / len(chosen)
    if files:
        figures["file_precision"] = len(files & set(map(file_of, truth))) / len(files)
    return figures


def score_tests(
    rows: list[Row], repository: graphkeep.Repository, graph: Graph, arguments: argparse.Namespace
) -> dict[str, float]:
    ran = defaultdict(set)
    for row in rows:
        if row.kind == RAN:
            ran[row.target].add(row.source)
    tests = set().union(*ran.values())
    functions = sorted(function for function in ran if not TEST_CODE.search(function))
    sample = random.Random(arguments.seed).sample(functions, min(arguments.sample, len(functions)))
    figures = defaultdict(list)
    for index, function in enumerate(sample):
        listed = [test.id for test in repository.impact(function).tests] if function in graph.symbols else []
        own = compare(listed, ran[function], tests)
        for name, value in own.items():
            figures[name].append(value)
        if index < arguments.show:
            print(f"{function}: {len(ran[function])} tests ran it, and {own['test_recall']:.0%} of them are listed")
    unknown = len(set(sample) - graph.symbols)
    print(f"sample: {len(sample)} of {len(functions)} functions, {unknown} not in the graph; {len(tests)} tests")
    return {name: fmean(figures[name]) for name in sorted(figures, reverse=True)}


def limit(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    return name, float(value)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("oracle", type=Path, help="what a tracer in this folder wrote")
    parser.add_argument("root", type=Path, help="the project")
    parser.add_argument("--sample", metavar="N", type=int, default=40, help="functions to ask `impact` about (40)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", metavar="N", type=int, default=0, help="print N missed pairs and N functions")
    parser.add_argument("--least", metavar="NAME=X", type=limit, nargs="+", default=[], help="fail on a lower figure")
    arguments = parser.parse_args()
    rows, repository = read_rows(arguments.oracle), graphkeep.open(root=arguments.root)
    graph = Graph(repository.export())
    figures = score_calls(rows, graph, arguments.show) | score_tests(rows, repository, graph, arguments)
    print(*(f"{name}={value:.3f}" for name, value in figures.items()))
    if low := [f"{name} must be at least {least}." for name, least in arguments.least if figures.get(name, 0) < least]:
        raise SystemExit(" ".join(low))


if __name__ == "__main__":
    main()
