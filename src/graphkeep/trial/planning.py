"""Which trial `trial run` means, and what to tell the user before they pay for it."""

import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from graphkeep import __version__
from graphkeep.agents.headless import headless_of
from graphkeep.agents.table import AGENTS, HEADLESS_AGENTS
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.processes.programs import find_program
from graphkeep.core.text import count
from graphkeep.flow.work.trust import are_trusted
from graphkeep.trial.model import CONDITIONS, TASKS_NAME, Budget, Design, Plan
from graphkeep.trial.results import Trial, new_folder, open_trial, trial_names
from graphkeep.trial.task_file import load_tasks

DEFAULT_MAX_COST = 50.0
DEFAULT_MAX_TOKENS = 50_000_000


def planned_trial(root: Path, design: Mapping[str, Any], budget: Mapping[str, Any], *, is_new: bool) -> Trial:
    """The latest with these tasks and the given parts of the design, or else a new one. Nothing is written."""
    work = load_tasks(root)
    if not are_trusted(root, work.commands.values()):
        raise GraphkeepError(f"{TASKS_NAME} has commands. They run only after `graphkeep trust` has shown them to you.")
    earlier = () if is_new else _readable_trials(root)
    trial = next((old for old in earlier if replace(old.plan.design, work=work, **design) == old.plan.design), None)
    if trial is None:
        installed = [agent for agent in HEADLESS_AGENTS if find_program(agent)]
        chosen = Design(work, **{"agent": [*installed, *HEADLESS_AGENTS][0], **design})
        trial = Trial(new_folder(root), Plan(chosen, Budget(), secrets.randbits(32), time.time(), __version__))
    elif trial.pending:
        _require_resumable(trial, design)
    trial.plan = replace(trial.plan, budget=_capped(replace(trial.plan.budget, **budget), trial.plan.design.agent))
    return trial


def _require_resumable(trial: Trial, design: Mapping[str, Any]) -> None:
    name, plan = trial.folder.name, trial.plan
    if plan.version != __version__:
        raise GraphkeepError(f"Trial {name} measures graphkeep {plan.version}, not this one. Begin another with --new.")
    if not plan.design.is_sandboxed and "is_sandboxed" not in design:
        raise GraphkeepError(f"Trial {name} has no sandbox. Resume it with --no-sandbox, or begin another with --new.")


def _readable_trials(root: Path) -> Iterator[Trial]:
    for name in reversed(trial_names(root)):
        with suppress(GraphkeepError):
            yield open_trial(root, name)


def _capped(budget: Budget, agent: str) -> Budget:
    is_priced = headless_of(agent).states_cost or budget.prices is not None
    if budget.max_cost is not None and not is_priced:
        raise GraphkeepError(
            f"{AGENTS[agent].title} states no cost, so --max-cost needs --prices INPUT,CACHED,OUTPUT: the US dollars "
            "for a million tokens of each kind. Or cap the trial with --max-tokens."
        )
    if budget.max_cost is None and budget.max_tokens is None:
        return (
            replace(budget, max_cost=DEFAULT_MAX_COST) if is_priced else replace(budget, max_tokens=DEFAULT_MAX_TOKENS)
        )
    return budget


def agent_program(agent: str) -> str:
    if found := find_program(agent):
        return found
    raise GraphkeepError(f"`{agent}` is not on your PATH. Install {AGENTS[agent].title}, or choose another --agent.")


def dollars(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 0.1 or not amount else f"${amount:.4f}"


def spent_text(trial: Trial) -> str:
    cost, tokens = trial.spent
    return count(tokens, "token") + (f" and {dollars(cost)}" if cost is not None else "")


def announcement(trial: Trial) -> Iterator[str]:
    design, budget = trial.plan.design, trial.plan.budget
    titles = ", ".join(CONDITIONS[condition].title for condition in design.conditions)
    yield (
        f"Trial {trial.folder.name}: {count(len(trial.plan.slots), 'run')} of {AGENTS[design.agent].title} "
        f"with {trial.model or 'your usual model'}, on your account."
    )
    yield f"That is {count(len(design.work.tasks), 'task')}, {count(design.runs, 'time')} under each of: {titles}."
    if trial.runs:
        yield f"It resumes with {count(len(trial.pending), 'run')} to go, having used {spent_text(trial)}."
        yield "It keeps to the code as it was when it began. --new begins another, with the code as it is."
    caps = [dollars(budget.max_cost) + " (--max-cost)"] if budget.max_cost is not None else []
    caps += [count(budget.max_tokens, "token") + " (--max-tokens)"] if budget.max_tokens is not None else []
    yield f"It stops at {' or '.join(caps)}. A run may take {design.timeout} s."
    yield (
        "Each run has a throwaway copy of the repository. "
        + ("The agent's own sandbox confines it." if design.is_sandboxed else "The agent may run ANY command as you.")
    )
