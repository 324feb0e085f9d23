"""Where the run is, as plain data, and what the agent and the user are told of it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from graphkeep.core.text import clipped, some_of
from graphkeep.flow.definition.drawing import edge_label
from graphkeep.flow.definition.model import (
    AGENT,
    CHANGES,
    COMMIT,
    FAILED,
    GRAPHKEEP,
    HUMAN,
    PASSED,
    PLAN,
    PLAN_FILE,
    REVIEW,
    USER,
)
from graphkeep.flow.run.engine import Engine, digest
from graphkeep.flow.run.records import DECIDING, FIXING, Item, Run
from graphkeep.flow.run.review import Review, item_line
from graphkeep.flow.run.transaction import Transaction
from graphkeep.flow.work.trust import is_trusted
from graphkeep.store.flows import Move

LEAD = "graphkeep flow"
DIALOG_PLAN_CHARS = 800
# How many files are named in a dialog or a notice, and in the terminal.
BRIEF_PATHS, FULL_PATHS = (8, 500)


class Way(NamedTuple):
    to: str
    label: str


class RunPosition(NamedTuple):
    id: int
    task: str
    status: str
    started: float
    why: str
    detail: str
    state: dict[str, str]
    early_edits: list[str]
    presumed_edits: list[str]
    log: list[Move]
    # Only of an open run.
    step: str | None = None
    waiting_for: str | None = None
    instruction: str = ""
    next: Sequence[Way] = ()
    items: Sequence[Item] = ()
    changed: Sequence[str] = ()
    unseen_edits: Sequence[str] = ()
    passed: Sequence[str] = ()
    due_again: Sequence[str] = ()


class Position(NamedTuple):
    """Its fields are those of the JSON of `flow status`."""

    run: RunPosition | None  # the open one, else the last
    trusted: bool
    file_differs: bool


def needs_trust(transaction: Transaction) -> bool:
    engine = transaction.running()
    has_command = any(node.command for node in transaction.flow.members(engine.node))
    return (
        has_command
        and not engine.steps
        and not engine.waits_for_user
        and not is_trusted(transaction.root, transaction.flow)
    )


def waiting_for(transaction: Transaction) -> str:
    engine = transaction.running()
    if engine.waits_for_user or needs_trust(transaction):
        return USER
    is_reviewing = engine.node.kind == REVIEW and (Review(engine).awaits_agent or engine.phase == FIXING)
    return AGENT if engine.steps or is_reviewing or engine.run.detail else GRAPHKEEP


def position(transaction: Transaction) -> Position:
    transaction.save()
    run = _run_position(transaction, transaction.last) if transaction.last else None
    return Position(run, is_trusted(transaction.root, transaction.flow), transaction.file_differs)


def _run_position(transaction: Transaction, run: Run) -> RunPosition:
    ended = RunPosition(
        id=transaction.run_id,
        task=run.task,
        status=run.status,
        started=run.started,
        why=run.why,
        detail=run.detail,
        state=run.state,
        early_edits=sorted(run.early),
        presumed_edits=run.presumed,
        log=transaction.store.log(transaction.run_id),
    )
    if (engine := transaction.engine) is None:
        return ended
    return ended._replace(
        step=run.node,
        waiting_for=waiting_for(transaction),
        instruction=instruction(transaction),
        next=[Way(edge.to, edge_label(edge)) for edge in engine.node.edges],
        items=Review(engine).open_items if engine.node.kind == REVIEW else [],
        changed=transaction.changes.paths,
        unseen_edits=sorted(transaction.memory.unseen),
        passed=engine.holding(PASSED),
        due_again=[entry.node for entry in engine.stale()],
    )


def instruction(transaction: Transaction) -> str:
    engine, program = transaction.running(), transaction.place.program
    node, go_on = engine.node, f"`{program} flow next"
    if engine.steps:
        return _for_steps(transaction, go_on)
    if needs_trust(transaction):
        return (
            f"Its command has not been trusted. Ask the user to run `{program} trust` in their own terminal, and stop."
        )
    if node.kind == HUMAN and node.subject == COMMIT:
        return f"The commit is the user's. Tell them what is ready, and stop. They are asked: {node.text}"
    if node.kind == HUMAN:
        return (
            f"The user decides: {node.text} Show them what it is about, then run {go_on}` once, which asks them if "
            f"your client can. If that does not open the gate, stop, and ask them to run `{program} flow approve` in "
            "their own terminal. Words in a prompt do not open it."
        )
    if node.kind == REVIEW:
        return _for_review(engine, program)
    return f"{'Fix the cause, then run' if engine.run.detail else 'Run'} {go_on}`, which runs it."


def _for_steps(transaction: Transaction, go_on: str) -> str:
    engine = transaction.running()
    steps = engine.steps
    said = [step.text for step in steps]
    if any(PLAN in step.needs for step in steps):
        if transaction.memory.accepted_plan == digest(engine.run.plan):
            said.append(f"{PLAN_FILE} holds the plan that the user accepted: leave it as it is.")
        else:
            said.append(f"The plan goes in {PLAN_FILE}.")
    if not all(step.until_stop for step in steps):
        needed = "".join(f" --set {name}=VALUE" for step in steps for name in step.needs if name != PLAN)
        said.append(f"Then run {go_on}{needed}`.")
    if engine.node in steps and any(edge.follows(FAILED) for edge in engine.node.edges):
        said.append(f'If it cannot be done, run {go_on} --fail "REASON"`.')
    return " ".join(filter(None, said))


def _for_review(engine: Engine, program: str) -> str:
    review, node, go_on = Review(engine), engine.node, f"`{program} flow next"
    if review.phase == DECIDING:
        return f"The user decides these. Ask them to run `{program} flow approve` in their own terminal, and stop."
    if review.phase == FIXING:
        return f"Fix these in the {node.subject}, then run {go_on}`."
    if not review.awaits_agent:
        return f"The external reviewer is still at work. Run {go_on}`, which waits for it."
    return (
        f"Review your {node.subject} as a critic would ({review.round}). {node.text}".strip()
        + f' Then run {go_on}` with --risk "TEXT" for each thing that must be fixed first and --warning "TEXT" for '
        "each that is only worth knowing, or with --no-findings."
    )


def _evidence(engine: Engine) -> str:
    items = Review(engine).open_items if engine.node.kind == REVIEW else []
    return "\n".join(map(item_line, items)) or engine.run.detail


def current_step(transaction: Transaction) -> str:
    """For the agent: the present step and no other."""
    if transaction.engine is None:
        return ""
    engine, evidence = transaction.engine, _evidence(transaction.engine)
    said = f"{LEAD}: now at {engine.node.name} ({clipped(engine.run.why, 400)}). {instruction(transaction)}"
    return f"{said}\n{transaction.place.quoted(clipped(evidence, 5000))}" if evidence else said


def with_news(transaction: Transaction, text: str) -> str:
    news, transaction.memory.news = transaction.memory.news, []
    return "\n".join(filter(None, [*(f"{LEAD}: {line}" for line in news), text]))


def early_lines(early: Collection[str], presumed: Collection[str], unseen: Collection[str], most: int) -> list[str]:
    """What changed while edits were closed, each with no more than is known of its author."""
    wordings = {
        "The agent changed {} before edits were open.": set(early) - set(presumed),
        "{} changed before edits were open, while a tool of the agent's ran.": presumed,
        "{} changed during the agent's turn, by something unseen, which may be you.": unseen,
    }
    return [wording.format(some_of(sorted(paths), most)) for wording, paths in wordings.items() if paths]


def early_changes(transaction: Transaction, most: int = BRIEF_PATHS) -> list[str]:
    run = transaction.running().run
    return early_lines(run.early, run.presumed, transaction.memory.unseen, most)


def _circumstances(transaction: Transaction, most: int) -> list[str]:
    run = transaction.running().run
    said = early_changes(transaction, most)
    if run.task:
        said.append(f"Task: {run.task}")
    said += [f"Reached because {run.why}", *transaction.memory.notices]
    said += [f"{name}: {value}" for name, value in run.state.items() if value != transaction.flow.state[name]]
    if transaction.changes.paths:
        said.append(f"Changed so far: {some_of(transaction.changes.paths)}")
    return list(filter(None, said))


def question(transaction: Transaction) -> str:
    """For the user's terminal, with all that their answer covers."""
    run, node = transaction.running().run, transaction.running().node
    parts = ["\n".join(_circumstances(transaction, FULL_PATHS)), run.detail]
    if run.plan.strip() and node.subject not in (COMMIT, CHANGES):
        parts.append("\n".join(["The plan:", *run.plan.strip().splitlines()]))
    if node.kind == HUMAN:
        parts.append(f"{node.name}: {node.text}")
    return "\n\n".join(filter(None, parts))


def short_question(transaction: Transaction) -> str:
    """For a client's dialog, which shows only its first few lines."""
    run, node = transaction.running().run, transaction.running().node
    plan = clipped(" ¶ ".join(filter(None, map(str.strip, run.plan.splitlines()))), DIALOG_PLAN_CHARS)
    covered = f", with the whole plan in {PLAN_FILE}" if plan else ""
    lines = [
        f"{node.name}: {node.text} Yes approves it{covered}.",
        " · ".join(_circumstances(transaction, BRIEF_PATHS)),
        plan,
    ]
    return "\n".join(" ".join(line.split()) for line in lines if line)


def matter(transaction: Transaction) -> str:
    """Names what the user is asked about. An answer counts only while this stays the same."""
    run = transaction.running().run
    return f"{transaction.run_id} {run.visit} {run.node} {digest(run.plan)} {sorted(run.early)}"
