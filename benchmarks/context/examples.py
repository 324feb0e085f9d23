"""Write the signals of the files and passages that the ranking weighs, and which were the answer, for `fit.py`.

It takes a set of changes, as `score.py` does, or a file of prompts: a line of JSON each, with `corpus` (a folder of
--clones that is checked out), `prompt` and `files`.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from context.clones import add_clones_option, check_out, find_clones, make_work_tree
from context.score import read_set, read_tasks
from context.tasks import Place
from graphkeep.index.refresh import query
from graphkeep.query.genres import Genre, genre_of
from graphkeep.query.search.in_file import FileText
from graphkeep.query.search.question import parse_question
from graphkeep.query.search.rank import rank
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import open_workspace

MATCHES = 40


class Example(NamedTuple):
    """One choice among candidates."""

    repository: str
    kind: str  # of the weights that choose: file, report or passage
    weight: float
    signals: list[Sequence[float]]
    answers: list[bool]


def examples_of(
    graph: Graph, repository: str, prompt: str, files: list[str], places: Sequence[Place] = ()
) -> Iterator[Example]:
    question = parse_question(prompt)
    ranking = rank(graph, question, MATCHES)
    # Tests and prose are never the answer in these sets, so they cannot tell what those are worth.
    fitted = [f for f in ranking.signals if not f.is_test and genre_of(graph, f) in (Genre.CODE, Genre.STRUCTURED)]
    kind = "file" if question.title == question.text else "report"
    yield Example(repository, kind, 1, [ranking.signals[f] for f in fitted], [f.path in files for f in fitted])
    for file in fitted:
        edited = {line for place in places if place.path == file.path and not place.is_import for line in place.lines}
        if edited and (lines := graph.lines(file.path)):
            found = FileText(graph, question, ranking, file, lines).signals()
            answers = [not edited.isdisjoint(map(str.strip, lines[one.first - 1 : one.last])) for one in found]
            yield Example(repository, "passage", len(files) ** -0.5, list(found.values()), answers)


def examples_in(root: Path, *arguments: Any) -> list[Example]:
    return query(open_workspace(root), lambda graph: list(examples_of(graph, *arguments)))


def of_changes(listed: Mapping[str, list[str]], folder: Path) -> Iterator[Example]:
    for name, clone in find_clones(list(listed), folder).items():
        with tempfile.TemporaryDirectory() as scratch:
            root = make_work_tree(clone, Path(scratch, "repo").resolve())
            for task in read_tasks(name, clone, listed[name]):
                check_out(root, f"{task.commit}^")
                yield from examples_in(root, name, task.prompt, task.files, task.places)


def of_prompts(file: Path, folder: Path) -> Iterator[Example]:
    for row in map(json.loads, file.read_text("utf-8").splitlines()):
        # Several versions of one project are left out together.
        project = row["corpus"].partition("-")[0]
        yield from examples_in((folder / row["corpus"]).resolve(), project, row["prompt"], row["files"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("set", type=Path, help="SET.json of changes, or SET.jsonl of prompts")
    add_clones_option(parser)
    arguments = parser.parse_args()
    if arguments.set.suffix == ".jsonl":
        examples = of_prompts(arguments.set, arguments.clones)
    else:
        examples = of_changes(read_set(arguments.set), arguments.clones)
    for example in examples:
        print(json.dumps(example))


if __name__ == "__main__":
    main()
