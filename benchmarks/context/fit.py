"""Fit the weights in `query/search/signals.py` to the files that `examples.py` wrote. It needs the extra `fitting`.

The weights make the answers as likely as they can be. A candidate's chance grows with the exponential of its score.
Each figure is for repositories that were left out of the fit, one at a time.
"""

import json
import sys
from pathlib import Path

import numpy as np

from context.examples import Example
from graphkeep.query.search.signals import FileSignals, PassageSignals

# Only these weigh otherwise in a report. There are too few reports to fit them all.
OWN_IN_REPORTS = (
    "words best_symbol lines symbols is_document is_aside freshness commit_share name_anywhere named_symbol"
)
OWN_COLUMNS = [FileSignals._fields.index(name) for name in OWN_IN_REPORTS.split()]
# How strongly each weight is drawn towards 0.
PENALTY = 0.5
NEWTON_STEPS = 20
LONGEST_STEP = 1.5
SETTLED_STEP = 0.01


class Choices:
    def __init__(self, examples: list[Example]) -> None:
        sizes = [len(example.answers) for example in examples]
        self.examples, self.rows = examples, np.vstack([rows_of(example) for example in examples])
        self.starts, self.owners = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(examples)), sizes)
        self.shares = np.concatenate([np.array(one.answers) / max(sum(one.answers), 1) for one in examples])

    def fitted(self, left_out: str, start: np.ndarray) -> np.ndarray:
        counts = np.array([one.weight * (any(one.answers) and one.repository != left_out) for one in self.examples])
        rows, weights = self.rows, start.copy()
        for _ in range(NEWTON_STEPS):
            scores = rows @ weights
            odds = np.exp(scores - np.maximum.reduceat(scores, self.starts)[self.owners])
            chances = odds / np.add.reduceat(odds, self.starts)[self.owners]
            means = np.add.reduceat(rows * chances[:, None], self.starts)
            slope = rows.T @ (counts[self.owners] * (chances - self.shares)) + PENALTY * weights
            spread = (rows.T * (counts[self.owners] * chances)) @ rows - (means.T * counts) @ means
            step = np.linalg.solve(spread + PENALTY * np.eye(len(weights)), slope)
            weights -= step * min(1, LONGEST_STEP / max(abs(step).max(), SETTLED_STEP))
            if abs(step).max() < SETTLED_STEP:
                break
        return weights


def rows_of(example: Example) -> np.ndarray:
    rows = np.array(example.signals, dtype=float)
    return rows if example.kind == "passage" else np.hstack([rows, rows[:, OWN_COLUMNS] * (example.kind == "report")])


def fit(examples: list[Example]) -> np.ndarray:
    choices, places = Choices(examples), {}
    weights = choices.fitted("", np.zeros(choices.rows.shape[1]))
    for repository in sorted({example.repository for example in examples}):
        without = choices.fitted(repository, weights)
        for one in (example for example in examples if example.repository == repository):
            ordered = [one.answers[index] for index in np.argsort(-rows_of(one) @ without)]
            places.setdefault(one.kind, []).append((ordered[0], any(ordered[:5])))
    for kind, found in places.items():
        first, among_five = np.mean(found, axis=0)
        print(f"# {kind}: n={len(found)} first={first:.3f} among_five={among_five:.3f}")
    return weights


def print_weights(title: str, names: list[str], weights: np.ndarray) -> None:
    print(title, ", ".join(f"{name}={weight:.1f}" for name, weight in zip(names, weights, strict=True)))


def main() -> None:
    if len(sys.argv) < 2:
        raise SystemExit(f"{__doc__}\nusage: python -m context.fit EXAMPLES.jsonl...")
    lines = (line for name in sys.argv[1:] for line in Path(name).read_text("utf-8").splitlines())
    examples = [example for line in lines if (example := Example(*json.loads(line))).answers]
    of_files = fit([example for example in examples if example.kind != "passage"])
    common, extra = np.split(of_files, [len(FileSignals._fields)])
    print_weights("FILE_WEIGHTS", list(FileSignals._fields), common)
    print_weights("REPORT_WEIGHTS", OWN_IN_REPORTS.split(), common[OWN_COLUMNS] + extra)
    if of_passages := [example for example in examples if example.kind == "passage" and any(example.answers)]:
        print_weights("PASSAGE_WEIGHTS", list(PassageSignals._fields), fit(of_passages))


if __name__ == "__main__":
    main()
