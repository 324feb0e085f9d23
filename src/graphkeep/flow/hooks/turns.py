"""What a flow does as an agent's turn begins, after each tool, and when the agent wants to stop."""

import re
import time
from typing import NamedTuple

from graphkeep.core.files import write_atomically
from graphkeep.core.own_files import FLOW_NAME
from graphkeep.core.text import count, some_of
from graphkeep.flow.definition.model import AGENT, BROKEN, COMMIT, EDITS, FAILED, GRAPHKEEP, HUMAN, PLAN_FILE, USER
from graphkeep.flow.driving import jobs
from graphkeep.flow.driving.due import checks_after_edit, drive, finish_steps, unmet_need
from graphkeep.flow.driving.reviewer import held, start_reviewer
from graphkeep.flow.hooks.turn_mark import clear_turn_mark
from graphkeep.flow.run.calls import Call
from graphkeep.flow.run.engine import digest
from graphkeep.flow.run.position import LEAD, current_step, early_changes, matter, needs_trust, waiting_for, with_news
from graphkeep.flow.run.records import Memory
from graphkeep.flow.run.transaction import TASK_CHARS, Place, Transaction, flow_transaction
from graphkeep.flow.run.watching import look_after_command, look_at_tree
from graphkeep.history.activity import forget_tools, note_end
from graphkeep.history.attribution import fills_tree

# Keys of `Memory.told` beside the agents' sessions.
PRINTED, USER_TOLD = ("printed by a command", "the user")
REMEMBERED_READERS = 20
LAST_GOOD_FLOW = "graphkeep enforces the flow as it was before, until this is mended: {}"
QUESTION = r"(?m)[?\uff1f][*_\s]*$"


class Said(NamedTuple):
    context: str = ""
    block: str = ""
    notice: str = ""


def _is_new(transaction: Transaction, reader: str, text: str) -> bool:
    told = transaction.memory.told
    is_new = told.pop(reader, None) != digest(text)
    transaction.memory.told = dict([*told.items(), (reader, digest(text))][-REMEMBERED_READERS:])
    return is_new


def _briefing(transaction: Transaction, reader: str, *, has_seen_output: bool = False) -> str:
    step = current_step(transaction)
    was_printed = has_seen_output and transaction.memory.told.get(PRINTED) == digest(step)
    return with_news(
        transaction, step if (_is_new(transaction, reader, step) or not reader) and not was_printed else ""
    )


def printed(transaction: Transaction) -> str:
    """What `flow start` and `flow next` say. The hook that follows them does not repeat it."""
    step = current_step(transaction)
    _is_new(transaction, PRINTED, step)
    return with_news(transaction, step or f"{LEAD}: the run is over.")


def remind(place: Place, reader: str, *, has_forgotten: bool) -> Said:
    """In the middle of a turn, as after a compaction or for a subagent."""
    with flow_transaction(place) as transaction:
        if has_forgotten:
            transaction.memory.told.pop(reader, None)
        return Said(_briefing(transaction, reader))


def begin_turn(place: Place, reader: str, prompt: str) -> Said:
    """The prompt's words name a run that begins by itself. They open no gate, since an agent can schedule them."""
    clear_turn_mark(place.root)
    with flow_transaction(place, takes_file=True) as transaction:
        memory = transaction.memory
        look_at_tree(transaction, USER)
        memory.prompt, memory.blocks, memory.may_have_written = prompt[:TASK_CHARS] or memory.prompt, 0, False
        memory.is_tool_out, memory.blocked_at = False, ""
        forget_tools(transaction.store.journal)
        memory.is_in_turn = bool(prompt)
        memory.asked_at = _standing(transaction) if re.search(QUESTION, prompt) else None
        if transaction.engine is None:
            transaction.changes.begin_anew()
            memory.unseen = {}
        # A plan that was accepted for earlier work says nothing about the next.
        if transaction.engine is None and memory.accepted_plan and prompt:
            transaction.drop_plan()
        notice = LAST_GOOD_FLOW.format(transaction.file_error) if transaction.file_error and prompt else ""
        return Said(_briefing(transaction, reader), notice=notice)


def _look(transaction: Transaction) -> list[str]:
    """With no tool that could write and no step to do, a change is the user's, and stays out of the run's diff."""
    memory = transaction.memory
    is_at_work = memory.asked_at is None and transaction.engine is not None and bool(transaction.engine.steps)
    return look_at_tree(transaction, AGENT if memory.may_have_written or is_at_work else GRAPHKEEP)


def after_tool(place: Place, reader: str, call: Call, seconds: float) -> Said:
    effects = call.tool.effects
    is_gits_work = fills_tree(call.tool.command) and not effects.targets
    with flow_transaction(place) as transaction:
        memory, shown = transaction.memory, set(transaction.memory.unseen)
        memory.may_have_written |= not call.is_planning and (bool(call.tool.edited) or effects.may_write)
        note_end(transaction.store.journal, call.tool)
        edited = look_at_tree(transaction, GRAPHKEEP) if is_gits_work or call.is_planning else _look(transaction)
        memory.is_tool_out, memory.is_in_turn, engine = False, True, transaction.engine
        # The client asked the user about this very call, and ran it.
        if engine and call.dialog and engine.run.dialog == [call.dialog, matter(transaction)]:
            late = sorted(memory.unseen.keys() - shown)
            memory.notices = [f"Changed while you were being asked: {some_of(late)}"] if late else []
            engine.approve("in the client's dialog")
            engine.settle()
            start_reviewer(transaction)
        checks = checks_after_edit(transaction, edited, seconds)
        context = _briefing(transaction, reader, has_seen_output=bool(effects.own))
    if checks:
        result = jobs.joined(checks)
        with flow_transaction(place) as transaction:
            look_after_command(transaction)
        if result.outcome in (FAILED, BROKEN):
            output = result.detail and place.quoted(result.detail)
            context = f"{context}\n{LEAD}: after your edit, {result.note}.\n{output}".strip()
    return Said(context)


def accept_plan(place: Place, reader: str, plan: str) -> Said:
    """The user has accepted this plan in the client. That opens the plan's gate, if it gets there unchanged."""
    file = place.root / PLAN_FILE
    with flow_transaction(place) as transaction:
        if any(node.kind == HUMAN for node in transaction.flow.nodes.values()):
            if not file.parent.is_symlink():
                write_atomically(file, plan.encode(errors="replace"))
            transaction.memory.accepted_plan = digest(plan)
            transaction.read_plan()
        look_at_tree(transaction, GRAPHKEEP)
        return Said(_briefing(transaction, reader))


def at_stop(place: Place, reader: str, seconds: float, last_words: str, *, has_shells: bool) -> Said:
    """A shell in the background may be a build that the agent waits for, or a server that never ends."""
    started = time.time()
    # With both personal and shared settings the hook runs twice at once, and must count once.
    with held(place, "stop-lock", seconds) as is_free:
        with flow_transaction(place) as transaction:
            if not is_free or transaction.memory.decided > started:
                return Said()
            _look(transaction)
            is_excused = _is_talking(transaction, last_words) or (
                has_shells and transaction.memory.blocked_at == _standing(transaction)
            )
            engine = None if is_excused else transaction.engine
            if engine and engine.steps and all(step.until_stop for step in engine.steps) and not unmet_need(engine):
                finish_steps(engine, "")
                engine.settle()
            is_due = engine is not None and transaction.memory.gave_up_at != _standing(transaction)
        if is_due:
            drive(place, seconds - (time.time() - started))
        with flow_transaction(place) as transaction:
            transaction.memory.decided = time.time()
            said = _decision(transaction, reader, is_excused=is_excused)
            if not said.block:
                _end_turn(transaction, has_shells=has_shells)
            return said


def at_stop_while_planning(place: Place) -> None:
    """In plan mode the agent can do no step until the user lets it out."""
    with flow_transaction(place) as transaction:
        look_at_tree(transaction, GRAPHKEEP)
        _end_turn(transaction, has_shells=False)


def at_stop_without_file(place: Place) -> Said:
    """The flow's file has gone during this turn. An open run rests until it is back."""
    clear_turn_mark(place.root)
    with flow_transaction(place) as transaction:
        _look(transaction)
        _end_turn(transaction, has_shells=False)
        transaction.memory.notices.append(
            f"{FLOW_NAME} is no longer in the work tree, so no flow holds until it is back."
        )
        return _notices(transaction.memory)


def _end_turn(transaction: Transaction, *, has_shells: bool) -> None:
    memory = transaction.memory
    clear_turn_mark(transaction.root)
    memory.is_in_turn = False
    # An edit or a commit that a shell in the background goes on to make is the agent's.
    if not has_shells:
        memory.may_have_written = memory.is_tool_out = False
        memory.prompt = ""
        forget_tools(transaction.store.journal)


def _is_talking(transaction: Transaction, last_words: str) -> bool:
    """Whether the agent has only answered the user, or needs their answer. The step stays due."""
    memory, engine, standing = transaction.memory, transaction.engine, _standing(transaction)
    if engine is None:
        return False
    # Finished work often ends in an offer of more, so once edits are open a question counts only after a block.
    may_ask = memory.blocked_at == standing or (bool(engine.steps) and not engine.is_open(EDITS))
    return memory.asked_at == standing or (may_ask and re.search(QUESTION, last_words) is not None)


def _standing(transaction: Transaction) -> str:
    run = transaction.last
    return f"{transaction.run_id} {run.visit} {run.edits}" if run else ""


def _decision(transaction: Transaction, reader: str, *, is_excused: bool) -> Said:
    memory, engine = transaction.memory, transaction.engine
    if engine and waiting_for(transaction) == USER:
        if _is_new(transaction, USER_TOLD, f"{matter(transaction)} {sorted(memory.unseen)}"):
            memory.notices.append(" ".join([_awaited(transaction), *early_changes(transaction)]))
    elif engine and is_excused:
        if _is_new(transaction, USER_TOLD, _standing(transaction)):
            memory.notices.append(f"The run is still at {engine.node.name}.")
    # Having given up, it blocks again only when the run has moved.
    elif engine and memory.gave_up_at != _standing(transaction):
        if memory.blocks < transaction.flow.max_blocks:
            memory.blocks, memory.blocked_at = memory.blocks + 1, _standing(transaction)
            _is_new(transaction, reader, step := current_step(transaction))
            return Said(block=with_news(transaction, f"A step is still due.\n{step}"))
        memory.gave_up_at = _standing(transaction)
        memory.notices.append(
            f"Gave up after {count(memory.blocks, 'block')}, with {engine.node.name} still due. "
            "See `graphkeep flow status`, or end the run with `graphkeep flow abort`."
        )
    if (
        memory.may_have_written
        and transaction.file_differs
        and _is_new(transaction, FLOW_NAME, str(transaction.run_id))
    ):
        memory.notices.append(f"{FLOW_NAME} is not as it was when this work began. Check that the change is yours.")
    return _notices(memory)


def _notices(memory: Memory) -> Said:
    notices, memory.notices, memory.blocks = memory.notices, [], 0
    return Said(notice="\n".join(f"{LEAD}: {line}" for line in notices))


def _awaited(transaction: Transaction) -> str:
    node = transaction.running().node
    if needs_trust(transaction):
        return f"{node.name} waits for you to run `graphkeep trust` in a terminal."
    if node.subject == COMMIT:
        return f"{node.text} Your commit goes on with the run, and so does `graphkeep flow approve`."
    return f"{node.name} waits for you. Run `graphkeep flow approve` or `graphkeep flow reject` in a terminal."
