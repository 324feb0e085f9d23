"""For "Add X like Y" before the commit that added X: the share of the files it edited that the answer names.

    python benchmarks/siblings/score.py CLONES [--tuned-on]

CLONES has a full clone of each repository in `cases.py`, named OWNER+NAME. The locales of one text count as one file.
"""

import argparse
import tempfile
from itertools import islice
from pathlib import Path
from statistics import mean

from cases import CASES_PER_FAMILY, KEPT_ASIDE, TUNED_ON, cases_of, git

import graphkeep
from graphkeep.documents.translations import text_of

BUDGET = 7700


def share_named(edited: list[str], answer: str) -> float:
    texts = {text_of(path) or path for path in edited}
    return len({text_of(path) or path for path in edited if path in answer}) / len(texts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--tuned-on", action="store_true")
    options = parser.parse_args()
    for family in TUNED_ON if options.tuned_on else KEPT_ASIDE:
        clone, marks = options.clones.resolve() / family.repository.replace("/", "+"), []
        with tempfile.TemporaryDirectory() as folder:
            git(clone, "clone", "--quiet", "--shared", "--no-checkout", ".", folder)
            for case in islice(cases_of(clone, family), CASES_PER_FAMILY):
                git(Path(folder), "checkout", "--quiet", "--force", f"{case.commit}^")
                answer = graphkeep.open(folder).explore(case.prompt, budget=BUDGET).text
                marks.append((share_named(case.edited, answer), len(answer)))
        files, chars = map(mean, zip(*marks, strict=True))
        print(f"{family.repository}, {family.kind}: n={len(marks)} files={files:.2f} chars={chars:.0f}")


if __name__ == "__main__":
    main()
