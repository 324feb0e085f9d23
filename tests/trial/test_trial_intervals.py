"""The trial's intervals, against printed tables and in seeded simulations of five runs a cell."""

import math
from random import Random

import pytest

from graphkeep.trial.intervals import ALPHA, change_in_mean, change_in_share, clear_ones, t_quantile

RUNS = 5
# Each draws a value whose mean is 1 times the scale.
SHAPES = {
    "even": lambda draw, scale: scale * draw.gauss(1, 0.2),
    "skewed": lambda draw, scale: scale * draw.lognormvariate(-0.125, 0.5),
    "few calls": lambda draw, scale: sum(draw.random() < scale / 4 for _ in range(4)),
}


@pytest.mark.parametrize(
    ("alpha", "freedom", "printed"), [(0.05, 1, 12.706), (0.05, 2, 4.303), (0.05, 4, 2.776), (0.01, 9, 3.250)]
)
def test_students_t_is_that_of_the_tables(alpha, freedom, printed):
    assert t_quantile(alpha, freedom) == pytest.approx(printed, abs=0.0005)


def cells(draw, shape, scales):
    return [[SHAPES[shape](draw, scale) for _ in range(RUNS)] for scale in scales]


@pytest.mark.parametrize("scales", [[1], [1, 3]])
@pytest.mark.parametrize("shape", SHAPES)
def test_an_interval_holds_the_true_change_about_19_times_in_20(shape, scales):
    draw, trials, ratio = Random(1), 500, 0.6
    differences = percents = 0
    for _ in range(trials):
        cold, other = cells(draw, shape, scales), cells(draw, shape, [scale * ratio for scale in scales])
        change = change_in_mean(cold, other, 1 if shape == "few calls" else 0.001)
        low, high = change.interval(ALPHA)
        differences += low <= (ratio - 1) * sum(scales) / len(scales) <= high
        low, high = change.percent_interval or (-math.inf, math.inf)
        percents += low <= 100 * (ratio - 1) <= high
    assert 0.93 <= differences / trials < 0.99
    assert 0.93 <= percents / trials < 0.99


@pytest.mark.parametrize(("before", "after"), [(0.5, 0.5), (0.2, 0.8), (0.9, 1), (0.95, 0.6), (0.1, 0.9), (0, 0.5)])
def test_the_interval_of_correctness_covers_when_every_outcome_is_weighed(before, after):
    def chance(right, share):
        return math.comb(RUNS, right) * share**right * (1 - share) ** (RUNS - right)

    covered = 0
    for cold in range(RUNS + 1):
        for other in range(RUNS + 1):
            change = change_in_share(*([[1] * right + [0] * (RUNS - right)] for right in (cold, other)))
            low, high = change.interval(ALPHA)
            covered += chance(cold, before) * chance(other, after) * (low <= after - before <= high)
    assert covered >= 0.935


def test_the_interval_of_correctness_is_newcombes_published_one():
    change = change_in_share([[1] * 3 + [0] * 7], [[1] * 9 + [0]])
    assert change.interval(ALPHA) == pytest.approx((0.1013, 0.8387), abs=0.0001)


def share_of_clear(ratio, trials):
    """Of the reports with any clear change, and of all the changes. A report has 8 measures under 3 conditions."""
    draw, reports, found = Random(2), 0, 0
    for _ in range(trials):
        colds = [cells(draw, "even", [1, 2]) for _ in range(8)]
        clear = clear_ones([change_in_mean(c, cells(draw, "even", [ratio, 2 * ratio]), 0.001) for c in colds * 3])
        reports, found = reports + any(clear), found + sum(clear)
    return reports / trials, found / trials / 24


def test_chance_alone_seldom_gives_a_report_a_clear_change_and_a_halving_is_found():
    assert share_of_clear(1, 60)[0] <= 0.1
    assert share_of_clear(0.5, 10)[1] >= 0.9
