"""A trial's files, beside `state.db`: its plan, and a record and a transcript for each run. None is ever deleted."""

import time
from pathlib import Path
from typing import NamedTuple

import msgspec

from graphkeep.agents.headless import events_in, headless_of
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import write_atomically
from graphkeep.store.state_location import state_path
from graphkeep.trial.model import SETTLED, Plan, Run, Slot

PLAN_NAME = "plan.json"


class Spent(NamedTuple):
    cost: float | None
    tokens: int


def trials_folder(root: Path) -> Path:
    return state_path(root).with_name("trials")


def trial_names(root: Path) -> list[str]:
    """The oldest first."""
    return sorted(file.parent.name for file in trials_folder(root).glob(f"*/{PLAN_NAME}"))


def new_folder(root: Path) -> Path:
    earlier = [int(number) for name in trial_names(root) if (number := name.partition("-")[0]).isdecimal()]
    return trials_folder(root) / f"{max(earlier, default=0) + 1:03}-{time.strftime('%Y-%m-%d')}"


class Trial:
    def __init__(self, folder: Path, plan: Plan) -> None:
        self.folder, self.plan = folder, plan
        self.snapshot = folder / "snapshot"
        self.runs: list[Run] = []
        self.damaged: list[Path] = []
        for file in sorted(folder.glob("run-*.json")):
            try:
                self.runs.append(msgspec.json.decode(file.read_bytes(), type=Run))
            except msgspec.DecodeError:
                self.damaged.append(file)
        self.runs.sort(key=lambda run: run.number)
        # The transcript of a run that was cut off may have more than its record, or less.
        for run in (run for run in self.runs if run.seconds is None):
            read = headless_of(plan.design.agent).outcome(events_in(self.transcript(run)))
            run.outcome = max(read, run.outcome or read, key=lambda outcome: outcome.tokens.total)

    def transcript(self, run: Run) -> Path:
        return self.folder / f"transcript-{run.number:04}.jsonl"

    def save_plan(self) -> None:
        write_atomically(self.folder / PLAN_NAME, msgspec.json.format(msgspec.json.encode(self.plan)))

    def next_run(self, slot: Slot) -> Run:
        taken = [int(number) for file in self.folder.glob("run-*.json") if (number := file.stem[4:]).isdecimal()]
        self.runs.append(run := Run(max(taken, default=0) + 1, slot))
        return run

    def save(self, run: Run) -> None:
        write_atomically(self.folder / f"run-{run.number:04}.json", msgspec.json.format(msgspec.json.encode(run)))

    @property
    def model(self) -> str:
        """The first that answered: the user's usual one, or what an alias means, may change before the last run."""
        answered = (run.outcome.model for run in self.runs if run.outcome and run.outcome.tokens.total)
        return next(filter(None, answered), self.plan.design.model)

    @property
    def pending(self) -> list[Slot]:
        settled = {run.slot for run in self.runs if run.status in SETTLED}
        return [slot for slot in self.plan.slots if slot not in settled]

    @property
    def spending(self) -> list[Spent]:
        """Of each run. One that was killed states no cost, so its tokens count at the rate of the others."""
        stated = [Spent(self.plan.cost_of(run.outcome), run.outcome.tokens.total) for run in self.runs if run.outcome]
        priced = [(cost, tokens) for cost, tokens in stated if cost is not None and tokens]
        if not priced:
            return stated
        rate = sum(cost for cost, _ in priced) / sum(tokens for _, tokens in priced)
        return [Spent(rate * tokens if cost is None else cost, tokens) for cost, tokens in stated]

    @property
    def spent(self) -> Spent:
        costs = [cost for cost, _ in self.spending if cost is not None]
        return Spent(sum(costs) if costs else None, sum(tokens for _, tokens in self.spending))


def open_trial(root: Path, name: str = "") -> Trial:
    """By its name or number, or else the latest."""
    names = trial_names(root)
    if not names:
        raise GraphkeepError("No trial has run here. Begin with `graphkeep trial init` and `graphkeep trial run`.")
    fitting = [found for found in names if name in ("", found) or found.startswith(f"{name:0>3}-")]
    if not fitting:
        raise GraphkeepError(f"No trial {name!r}. There are: {', '.join(names)}.")
    file = trials_folder(root) / fitting[-1] / PLAN_NAME
    try:
        return Trial(file.parent, msgspec.json.decode(file.read_bytes(), type=Plan))
    except msgspec.DecodeError as error:
        raise GraphkeepError(f"{file} is damaged: {error}. Choose another with --trial.") from None
