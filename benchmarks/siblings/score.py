"""For "Add X like Y" before the commit that added X: the share of the files it edited that the answer names.

    PYTHONPATH=benchmarks python benchmarks/siblings/score.py --clones DIR [--tuned-on]

DIR has a full clone of each repository in `cases.py`, named OWNER+NAME. The locales of one text count as one file.
"""

import argparse
import tempfile
from itertools import islice
from pathlib import Path
from statistics import mean

from cases import CASES_PER_FAMILY, KEPT_ASIDE, TUNED_ON, cases_of
from context.clones import add_clones_option, check_out, find_clones, make_work_tree

import graphkeep
from graphkeep.documents.translations import text_of

BUDGET = 7700


def share_named(edited: list[str], answer: str) -> float:
    texts = {text_of(path) or path for path in edited}
    return len({text_of(path) or path for path in edited if path in answer}) / len(texts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_clones_option(parser)
    parser.add_argument("--tuned-on", action="store_true")
    options = parser.parse_args()
    for family in TUNED_ON if options.tuned_on else KEPT_ASIDE:
        [clone], marks = find_clones([family.repository], options.clones).values(), []
        with tempfile.TemporaryDirectory() as folder:
            root = make_work_tree(clone, Path(folder, "repo"))
            for case in islice(cases_of(clone, family), CASES_PER_FAMILY):
                check_out(root, f"{case.commit}^")
                answer = graphkeep.open(root).explore(case.prompt, budget=BUDGET).text
                marks.append((share_named(case.edited, answer), len(answer)))
        files, chars = map(mean, zip(*marks, strict=True))
        print(f"{family.repository}, {family.kind}: n={len(marks)} files={files:.2f} chars={chars:.0f}")


if __name__ == "__main__":
    main()
