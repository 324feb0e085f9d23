"""Score the context that a tool sends for real changes to real applications.

For each commit of the set, its parent is checked out and indexed, and its message is the prompt. The text that an agent
would get is compared with the change. A place is a hunk, and is shown if the text has its file's path and a line
within 2 lines of it. Tests, docs, translations and lock files are no part of a change.

  hit         the share of the tasks for which the text shows a place
  interval    Wilson's 95% interval for `hit`
  strict_hit  as `hit`, but a place that changes only imports does not count
  places      the share of a task's places that the text shows
  files       the share of a task's edited files that it names
  chars       the mean size of the text
  wasted      the mean size of the texts that name no edited file, counting the others as 0
"""

import argparse
import json
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import msgspec
from speed import GRAPHKEEP, fetch_codegraph

from context.clones import GitError, add_clones_option, check_out, find_clones, folder_of, make_work_tree
from context.judging import Mark, figures, judge
from context.tasks import Task, read_task
from context.tools import CodeGraph, Graphkeep, Tool

TOOLS: dict[str, type[Tool]] = {"graphkeep": Graphkeep, "codegraph": CodeGraph}


def read_set(file: Path) -> dict[str, list[str]]:
    try:
        return msgspec.convert(json.loads(file.read_bytes()), dict[str, list[str]])
    except (OSError, ValueError) as error:
        raise SystemExit(f"Cannot read the set {file}: {error}") from None


def read_tasks(repository: str, clone: Path, commits: list[str]) -> list[Task]:
    try:
        tasks = [read_task(clone, commit) for commit in commits]
    except GitError as error:
        raise SystemExit(f"{error}\nThe clone of {repository} must be whole and up to date.") from None
    if empty := [task.commit for task in tasks if not task.files]:
        raise SystemExit(f"These commits of {repository} edit no source file: {' '.join(empty)}")
    return tasks


def collect_answers(
    tool_type: type[Tool], program: Path, clone: Path, tasks: list[Task]
) -> Iterator[tuple[Task, str, str]]:
    """Each task, with each way to ask and its text."""
    with tempfile.TemporaryDirectory() as scratch:
        tool = tool_type(program, make_work_tree(clone, Path(scratch, "repo").resolve()))
        for task in tasks:
            check_out(tool.root, f"{task.commit}^")
            for way, text in tool.answers(task.prompt).items():
                yield task, way, text


def print_figures(title: str, marks: dict[str, list[Mark]]) -> None:
    for way, own in marks.items():
        print(f"{title:<28} {way:<7} {figures(own)}", flush=True)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("set", type=Path, help='a file of {"OWNER/NAME": [commit, ...]}, as in the folder `sets`')
    add_clones_option(parser)
    parser.add_argument("--tool", choices=TOOLS, default="graphkeep")
    parser.add_argument("--program", help="the tool's program, such as that of another release")
    parser.add_argument("--cache", type=Path, default=Path(".tools/benchmarks"), help="where downloads are kept")
    parser.add_argument("--only", metavar="TEXT", default="", help="score the repositories with this in their name")
    parser.add_argument("--save", metavar="DIR", type=Path, help="write each text to DIR/OWNER+NAME/COMMIT.WAY.txt")
    return parser.parse_args()


def program_of(arguments: argparse.Namespace) -> Path:
    if arguments.program:
        if not (found := shutil.which(arguments.program)):
            raise SystemExit(f"There is no program {arguments.program}.")
        return Path(found).absolute()
    return GRAPHKEEP if arguments.tool == "graphkeep" else fetch_codegraph(arguments.cache.resolve())


def main() -> None:
    arguments = parse_arguments()
    listed = read_set(arguments.set)
    clones = find_clones([name for name in listed if arguments.only in name], arguments.clones)
    # All are read first, so that a missing commit does not end a long run midway.
    tasks = {name: read_tasks(name, clone, listed[name]) for name, clone in clones.items()}
    if not any(tasks.values()):
        raise SystemExit(f"{arguments.set} has no task to score. Its repositories are: {', '.join(listed)}")
    program = program_of(arguments)
    all_marks: dict[str, list[Mark]] = defaultdict(list)
    for name, clone in clones.items():
        marks: dict[str, list[Mark]] = defaultdict(list)
        for task, way, text in collect_answers(TOOLS[arguments.tool], program, clone, tasks[name]):
            mark = judge(task, text)
            marks[way].append(mark)
            all_marks[way].append(mark)
            if arguments.save:
                file = arguments.save / folder_of(name) / f"{task.commit}.{way}.txt"
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(text, encoding="utf-8")
        print_figures(name, marks)
    print_figures("all", all_marks)


if __name__ == "__main__":
    main()
