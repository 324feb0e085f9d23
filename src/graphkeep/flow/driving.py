"""Doing the work that is due and needs neither the agent nor the user: commands, the debt gate, the reviewer."""

import time
from collections.abc import Callable, Mapping
from functools import partial

from graphkeep.errors import GraphkeepError
from graphkeep.flow import jobs
from graphkeep.flow.desk import Desk, Place, open_desk
from graphkeep.flow.engine import Engine
from graphkeep.flow.model import AGENT, FAILED, GRAPHKEEP, HUMAN, PASSED, PLAN, PLAN_FILE, REVIEW, STEP, is_set
from graphkeep.flow.position import needs_trust
from graphkeep.flow.records import FIXING, Item
from graphkeep.flow.review import Review
from graphkeep.flow.reviewer import SLACK_SECONDS, hear_reviewer, held, request_of, start_reviewer
from graphkeep.flow.trust import is_trusted
from graphkeep.flow.watching import look_after_command

LONGEST_WAIT = 24 * 3600


def drive(place: Place, seconds: float = LONGEST_WAIT) -> None:
    """Each node runs at most once, and none is begun whose time limit would outlast `seconds`."""
    until = time.monotonic() + seconds
    tried: set[str] = set()
    with held(place, "flow-lock", seconds) as is_free:
        while is_free:
            with open_desk(place) as desk:
                work = _due_work(desk, tried, until - time.monotonic() - SLACK_SECONDS)
            if work is None:
                return
            work()


def _due_work(desk: Desk, tried: set[str], seconds: float) -> Callable[[], None] | None:
    engine = desk.engine
    if engine is None or engine.steps or engine.node.kind == HUMAN or needs_trust(desk):
        return None
    node = engine.node
    start_reviewer(desk)
    members = [member for member in desk.flow.members(node) if member.kind != STEP]
    if node.name in tried or any(member.timeout > seconds for member in members):
        return None
    tried.add(node.name)
    if node.kind == REVIEW:
        review = Review(engine)
        is_due = review.awaits_reviewer and not review.awaits_agent
        return partial(hear_reviewer, desk.place, review.ticket, request_of(desk), node.timeout) if is_due else None
    due = [member for member in members if member is node or not engine.skips(member)]
    ready = {member.name: jobs.job_for(desk, member, desk.changes.paths) for member in due}
    return partial(_run, desk.place, ready, (desk.run_id, engine.run.visit, engine.run.edits))


def _run(place: Place, ready: dict[str, jobs.Job], moment: tuple[int, int, int]) -> None:
    result = jobs.joined(ready)
    with open_desk(place) as desk:
        engine = desk.engine
        is_current = engine is not None and (desk.run_id, engine.run.visit, engine.run.edits) == moment
        look_after_command(desk)
        if engine is not None and is_current:
            engine.finish(result.outcome, GRAPHKEEP, result.note, result.detail)
            engine.settle()


def checks_after_edit(desk: Desk, edited: list[str], seconds: float) -> dict[str, jobs.Job]:
    nodes = [node for node in desk.flow.nodes.values() if node.after_edit and node.timeout < seconds - SLACK_SECONDS]
    is_due = desk.engine is not None and any(map(desk.engine.may_edit, edited)) and is_trusted(desk.root, desk.flow)
    return {node.name: jobs.job_for(desk, node, edited) for node in nodes if is_due and node.matching(edited)}


def hand_in(desk: Desk, values: Mapping[str, str], items: list[Item] | None, failure: str | None) -> None:
    """What the agent says with `flow next`: that its step is done or cannot be done, or what its review found."""
    engine = desk.running()
    review = Review(engine) if engine.node.kind == REVIEW else None
    if items is not None and not (review and review.awaits_agent):
        raise GraphkeepError(f"No review of yours is due. The run is at {engine.node.name}.")
    settable = {name for step in engine.steps for name in (*step.sets, *step.needs)}
    for name in desk.checked(values).keys() - settable:
        raise GraphkeepError(f"{name!r} cannot be set at {engine.node.name}.")
    engine.run.state |= values
    if failure is not None:
        if not engine.steps or not any(edge.follows(FAILED) for edge in engine.node.edges):
            raise GraphkeepError(f"The flow has no way on from {engine.node.name} for a failure. Tell the user.")
        engine.finish(FAILED, AGENT, failure)
    elif engine.steps:
        if problem := unmet_need(engine):
            raise GraphkeepError(problem)
        finish_steps(engine, ", ".join(f"{name}={value}" for name, value in values.items()))
    elif review and items is not None:
        review.hear(AGENT, items)
    elif review and review.phase == FIXING:
        review.fixed()
    engine.settle()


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
