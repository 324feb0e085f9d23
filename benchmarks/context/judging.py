"""Comparing the text that a tool sends with what the change edits."""

from math import sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from context.tasks import Task

Z_95 = NormalDist().inv_cdf(0.975)


class Mark(NamedTuple):
    hit: float
    strict_hit: float
    places: float
    files: float
    chars: float
    wasted: float


def judge(task: Task, text: str) -> Mark:
    named = [path for path in task.files if path in text]
    shown = [place for place in task.places if place.path in named and any(line in text for line in place.lines)]
    return Mark(
        hit=bool(shown),
        strict_hit=any(not place.is_import for place in shown),
        places=len(shown) / max(len(task.places), 1),
        files=len(named) / len(task.files),
        chars=len(text),
        wasted=0 if named else len(text),
    )


def wilson_interval(share: float, count: int) -> tuple[float, float]:
    weight = Z_95**2 / count
    middle = (share + weight / 2) / (1 + weight)
    reach = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return max(middle - reach, 0), min(middle + reach, 1)


def figures(marks: list[Mark]) -> str:
    mean = Mark(*map(fmean, zip(*marks, strict=True)))
    low, high = wilson_interval(mean.hit, len(marks))
    return (
        f"n={len(marks)} hit={mean.hit:.3f} interval={low:.2f}-{high:.2f} strict_hit={mean.strict_hit:.3f} "
        f"places={mean.places:.3f} files={mean.files:.3f} chars={mean.chars:.0f} wasted={mean.wasted:.0f}"
    )
