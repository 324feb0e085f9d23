"""Score `graphkeep ask` on questions about a flow, each with the steps that a full answer shows.

    PYTHONPATH=benchmarks python benchmarks/flows/score_flows.py --clones DIR

The clones are only read: each application's commit is checked out in a temporary folder.
Each figure is a mean over questions.

  in_chain  the share of the steps that the chain has
  named     the share that the answer gives with their place, in the chain, as code or as a pointer
  shown     the share of which it shows three lines of code, or all lines
  stray     how many steps the chain has that the reference lacks
  chars     the answer's size
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from context.clones import add_clones_option, check_out, find_clones, make_work_tree

QUESTIONS = Path(__file__).with_name("questions.json")
HALVES = ("held-out", "tuning")
SHOWN_LINES = 3
# A place without a path is in the file of the one before it.
PLACE = re.compile(r"(?:^|[ (])([^\s:(][^\s:]*)?:(\d+)", re.MULTILINE)
HEADING = re.compile(r"[^\s:]+(?=:\d| \(\d)")
SOURCE_ROW = re.compile(r"(\d+)\t")
CHAIN_KEY = "(-> calls"

Place = tuple[str, int]


class Step(NamedTuple):
    path: str
    lines: set[int]  # without those of the functions inside it


class Score(NamedTuple):
    in_chain: float
    named: float
    shown: float
    stray: float
    chars: float


def places_in(text: str) -> set[Place]:
    places, path = set(), ""
    for spelled, line in PLACE.findall(text):
        path = spelled or path
        places.add((path, int(line)))
    return places


def score(answer: str, steps: list[Step]) -> Score:
    source: set[Place] = set()
    others, path = [], ""
    for line in answer.split("\n"):
        if row := SOURCE_ROW.match(line):
            source.add((path, int(row[1])))
        else:
            path = heading[0] if (heading := HEADING.match(line)) else path
            others.append(line)
    prose = "\n".join(others)
    chain = places_in(next((part for part in prose.split("\n\n") if CHAIN_KEY in part), ""))
    spans = [{(step.path, line) for line in step.lines} for step in steps]
    shown = [len(span & source) >= min(SHOWN_LINES, len(span)) for span in spans]
    named = [is_shown or bool(span & places_in(prose)) for span, is_shown in zip(spans, shown, strict=True)]
    in_chain = [bool(span & chain) for span in spans]
    return Score(fmean(in_chain), fmean(named), fmean(shown), len(chain.difference(*spans)), len(answer))


def step_of(key: str, symbols: list[dict[str, Any]]) -> Step:
    def lines(symbol: dict[str, Any]) -> range:
        return range(symbol["line"], symbol["end_line"] + 1)

    own = {line for symbol in symbols if symbol["id"] == key for line in lines(symbol)}
    if not own:
        raise SystemExit(f"The graph has no {key}.")
    inner = {line for symbol in symbols if symbol["id"].startswith(f"{key}.") for line in lines(symbol)}
    return Step(key.partition("::")[0], own - inner)


def run(folder: Path, *words: str) -> str:
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"{' '.join(words)} failed: {done.stderr.strip()}")
    return done.stdout


def scores_of(application: dict[str, Any], clones: Path, program: str) -> dict[str, Score]:
    [clone] = find_clones([application["repository"]], clones).values()
    with tempfile.TemporaryDirectory() as folder:
        root = make_work_tree(clone, Path(folder, "repo"))
        check_out(root, application["commit"])
        run(root, program, "build")
        symbols = json.loads(run(root, program, "export", "--format", "json"))["symbols"]
        return {
            entry["question"]: score(
                run(root, program, "ask", entry["question"]), [step_of(key, symbols) for key in entry["steps"]]
            )
            for entry in application["questions"]
        }


def row_text(scores: list[Score], label: str) -> str:
    *shares, stray, chars = (fmean(column) for column in zip(*scores, strict=True))
    return "".join(f"{share:9.2f}" for share in shares) + f"{stray:9.1f}{chars:9.0f}  {label}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_clones_option(parser)
    parser.add_argument("--half", choices=HALVES, help="score only this half")
    parser.add_argument("--graphkeep", default=str(Path(sys.executable).with_name("graphkeep")), help="the program")
    options = parser.parse_args()
    applications = json.loads(QUESTIONS.read_text())["applications"]
    print("".join(f"{name:>9}" for name in Score._fields))
    for half in [options.half] if options.half else HALVES:
        scores: dict[str, Score] = {}
        for application in applications:
            if application["half"] == half:
                scores |= scores_of(application, options.clones, options.graphkeep)
        for question, one in scores.items():
            print(row_text([one], question))
        print(row_text(list(scores.values()), f"{half}: all {len(scores)} questions"))


if __name__ == "__main__":
    main()
