"""Doing the work that is due and needs neither the agent nor the user: commands, the debt gate, the reviewer."""

import time
from collections.abc import Callable, Mapping
from functools import partial

from graphkeep.core.errors import GraphkeepError
from graphkeep.flow.definition.model import (
    AGENT,
    FAILED,
    GRAPHKEEP,
    HUMAN,
    PASSED,
    PLAN,
    PLAN_FILE,
    REVIEW,
    STEP,
    is_set,
)
from graphkeep.flow.driving import jobs
from graphkeep.flow.driving.reviewer import SLACK_SECONDS, hear_reviewer, held, request_of, start_reviewer
from graphkeep.flow.run.engine import Engine
from graphkeep.flow.run.position import needs_trust
from graphkeep.flow.run.records import FIXING, Item
from graphkeep.flow.run.review import Review
from graphkeep.flow.run.transaction import Place, Transaction, flow_transaction
from graphkeep.flow.run.watching import look_after_command
from graphkeep.flow.work.trust import is_trusted

LONGEST_WAIT = 24 * 3600


def drive(place: Place, seconds: float = LONGEST_WAIT) -> None:
    """Each node runs at most once, and none is begun whose time limit would outlast `seconds`."""
    until = time.monotonic() + seconds
    tried: set[str] = set()
    with held(place, "flow-lock", seconds) as is_free:
        while is_free:
            with flow_transaction(place) as transaction:
                work = _due_work(transaction, tried, until - time.monotonic() - SLACK_SECONDS)
            if work is None:
                return
            work()


def _due_work(transaction: Transaction, tried: set[str], seconds: float) -> Callable[[], None] | None:
    engine = transaction.engine
    if engine is None or engine.steps or engine.node.kind == HUMAN or needs_trust(transaction):
        return None
    node = engine.node
    start_reviewer(transaction)
    members = [member for member in transaction.flow.members(node) if member.kind != STEP]
    if node.name in tried or any(member.timeout > seconds for member in members):
        return None
    tried.add(node.name)
    if node.kind == REVIEW:
        return _due_review(transaction, Review(engine), node.timeout)
    due = [member for member in members if member is node or not engine.skips(member)]
    ready = {member.name: jobs.job_for(transaction, member, transaction.changes.paths) for member in due}
    return partial(_run, transaction.place, ready, (transaction.run_id, engine.run.visit, engine.run.edits))


def _due_review(transaction: Transaction, review: Review, seconds: float) -> Callable[[], None] | None:
    if review.awaits_agent or not review.awaits_reviewer:
        return None
    return partial(hear_reviewer, transaction.place, review.ticket, request_of(transaction), seconds)


def _run(place: Place, ready: dict[str, jobs.Job], moment: tuple[int, int, int]) -> None:
    result = jobs.joined(ready)
    with flow_transaction(place) as transaction:
        engine = transaction.engine
        is_current = engine is not None and (transaction.run_id, engine.run.visit, engine.run.edits) == moment
        look_after_command(transaction)
        if engine is not None and is_current:
            engine.finish(result.outcome, GRAPHKEEP, result.note, result.detail)
            engine.settle()


def checks_after_edit(transaction: Transaction, edited: list[str], seconds: float) -> dict[str, jobs.Job]:
    nodes = [
        node for node in transaction.flow.nodes.values() if node.after_edit and node.timeout < seconds - SLACK_SECONDS
    ]
    is_due = (
        transaction.engine is not None
        and any(map(transaction.engine.may_edit, edited))
        and is_trusted(transaction.root, transaction.flow)
    )
    return {node.name: jobs.job_for(transaction, node, edited) for node in nodes if is_due and node.matching(edited)}


def hand_in(transaction: Transaction, values: Mapping[str, str], items: list[Item] | None, failure: str | None) -> None:
    """What the agent says with `flow next`: that its step is done or cannot be done, or what its review found."""
    engine = transaction.running()
    review = Review(engine) if engine.node.kind == REVIEW else None
    if items is not None and not (review and review.awaits_agent):
        raise GraphkeepError(f"No review of yours is due. The run is at {engine.node.name}.")
    _set_state(engine, transaction.checked(values))
    if failure is not None:
        _give_up_step(engine, failure)
    elif engine.steps:
        if problem := unmet_need(engine):
            raise GraphkeepError(problem)
        finish_steps(engine, ", ".join(f"{name}={value}" for name, value in values.items()))
    elif review and items is not None:
        review.hear(AGENT, items)
    elif review and review.phase == FIXING:
        review.fixed()
    engine.settle()


def _set_state(engine: Engine, values: dict[str, str]) -> None:
    settable = {name for step in engine.steps for name in (*step.sets, *step.needs)}
    for name in values.keys() - settable:
        raise GraphkeepError(f"{name!r} cannot be set at {engine.node.name}.")
    engine.run.state |= values


def _give_up_step(engine: Engine, reason: str) -> None:
    if not engine.steps or not any(edge.follows(FAILED) for edge in engine.node.edges):
        raise GraphkeepError(f"The flow has no way on from {engine.node.name} for a failure. Tell the user.")
    engine.finish(FAILED, AGENT, reason)


def unmet_need(engine: Engine) -> str:
    for name in (name for step in engine.steps for name in step.needs):
        if name == PLAN and not engine.run.plan.strip():
            return f"Write the plan to {PLAN_FILE} first."
        if name != PLAN and not is_set(engine.run.state[name]):
            return f"This step needs a value: add --set {name}=VALUE."
    return ""


def finish_steps(engine: Engine, note: str) -> None:
    if engine.node.kind == STEP:
        engine.finish(PASSED, AGENT, note)
    else:
        engine.run.steps_done = True
        engine.record(AGENT, "had its steps done", engine.node.name, note)
