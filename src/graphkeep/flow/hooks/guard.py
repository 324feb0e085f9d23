"""Whether a tool call may go ahead. It never needs the graph, and a refusal needs no write."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from graphkeep.core.config.loading import user_folder
from graphkeep.core.files import real_path
from graphkeep.core.own_files import FLOW_NAME
from graphkeep.flow.definition.model import AGENT, COMMIT, EDITS, HUMAN, Flow
from graphkeep.flow.hooks.turn_mark import set_turn_mark
from graphkeep.flow.hooks.unwritable import STATE_FAILURES, refusal_without_writing
from graphkeep.flow.run.calls import Call, guarded_paths
from graphkeep.flow.run.changes import lines_changed
from graphkeep.flow.run.position import LEAD, current_step, matter, short_question
from graphkeep.flow.run.transaction import Place, Transaction, flow_transaction
from graphkeep.flow.run.watching import baseline, catch_up
from graphkeep.history.activity import note_start
from graphkeep.shell.model import Cause, Effects
from graphkeep.store.state_location import state_path
from graphkeep.store.texts import lines_of
from graphkeep.worktree.contents import read_content
from graphkeep.worktree.git import git, ignored

USERS_COMMANDS = ("flow approve", "flow reject", "flow abort", "flow init", "trust", "uninstall")
# A tool waits no longer for another writer of the state. It is then judged from what can be read.
LOCK_SECONDS = 2


class Verdict(NamedTuple):
    deny: str = ""
    ask: str = ""


class _Request(NamedTuple):
    root: Path
    paths: list[str]  # to be edited
    sizes: Callable[[], dict[str, int]]
    effects: Effects

    def refused_by_run(self, transaction: Transaction) -> str:
        if transaction.engine:
            transaction.engine.settle()
        refusal = (
            _git_refused(
                transaction.flow,
                self.effects.git,
                transaction.engine.is_open if transaction.engine else lambda action: True,
            )
            or _edit_refused(transaction, self.paths, self.sizes)
            or _unnamed_edit_refused(transaction, self.effects)
        )
        return refusal and "\n".join(filter(None, [f"{LEAD}: {refusal}", current_step(transaction)]))

    def refused_by_flow(self, flow: Flow) -> str:
        if refusal := _git_refused(flow, self.effects.git, lambda action: not flow.openers(action)):
            return f"{LEAD}: {refusal}"
        if flow.openers(EDITS) and (self.effects.edits_symbols or set(self.paths) - ignored(self.root, self.paths)):
            return f"{LEAD}: the run cannot be read, so edits count as closed."
        return ""


def before_tool(place: Place, call: Call) -> Verdict:
    effects = call.tool.effects
    if effects.is_unread:
        return Verdict(f"{LEAD}: that command is too long or too deeply nested to be checked. Split it up.")
    if refusal := _always_refused(place, [*call.tool.edited, *effects.written], effects.own):
        return Verdict(f"{LEAD}: {refusal}")
    if effects.sweeps_untracked and git(place.root, "ls-files", "--others", "--exclude-standard", "--", FLOW_NAME):
        return Verdict(f"{LEAD}: that would take away {FLOW_NAME}, which git does not track yet. Name the files.")
    is_own_plan = call.is_planning and all(file.suffix == ".md" for file in call.tool.edited)
    edited = [] if is_own_plan else guarded_paths(place.root, call.tool.edited)
    if not edited and not effects.may_write and not effects.git and "flow next" not in effects.own:
        return Verdict()
    request = _Request(place.root, edited, lambda: _sizes(place.root, edited, call), effects)
    place = place._replace(graph_seconds=0)
    try:
        with flow_transaction(place, seconds=LOCK_SECONDS) as transaction:
            baseline(transaction)
            refusal = request.refused_by_run(transaction)
            return Verdict(refusal) if refusal else _let_through(transaction, call, request)
    except STATE_FAILURES as error:
        if refusal := refusal_without_writing(place, error, request.refused_by_run, request.refused_by_flow):
            return Verdict(refusal)
        raise


def before_edits(place: Place, contents: Mapping[str, tuple[bytes, bytes]]) -> str:
    """Why graphkeep may not change these files for the agent, from one content to the other."""
    sizes = {path: lines_changed(lines_of(old), lines_of(new)) for path, (old, new) in contents.items()}
    request, place = _Request(place.root, list(sizes), lambda: sizes, Effects()), place._replace(graph_seconds=0)
    try:
        with flow_transaction(place) as transaction:
            baseline(transaction)
            return request.refused_by_run(transaction)
    except STATE_FAILURES as error:
        return refusal_without_writing(place, error, request.refused_by_run, request.refused_by_flow)


def _let_through(transaction: Transaction, call: Call, request: _Request) -> Verdict:
    verdict = Verdict()
    if call.dialog and "flow next" in request.effects.own and _is_at_gate(transaction):
        # The user must be shown all that has changed so far.
        catch_up(transaction)
        if _is_at_gate(transaction):
            transaction.running().run.dialog = [call.dialog, matter(transaction)]
            verdict = Verdict(ask=short_question(transaction))
    if request.paths or request.effects.may_write:
        transaction.memory.may_have_written = transaction.memory.is_tool_out = True
        note_start(transaction.store.journal, call.tool)
        set_turn_mark(transaction.root)
    return verdict


def _is_at_gate(transaction: Transaction) -> bool:
    return (
        transaction.engine is not None
        and transaction.engine.node.kind == HUMAN
        and transaction.engine.node.subject != COMMIT
    )


def _always_refused(place: Place, written: list[Path], own: set[str]) -> str:
    for command in own.intersection(USERS_COMMANDS):
        return f"`graphkeep {command}` is the user's alone. Ask them to run it in their own terminal."
    if "hook" in own:
        return "`graphkeep hook` is for your client to call, not for you."
    kept = [real_path(f) for f in (place.root / FLOW_NAME, user_folder(), state_path(place.root).parent)]
    for file in written:
        real = real_path(file)
        if any(real.is_relative_to(own_file) for own_file in kept):
            return f"{file.name} is the flow's own file or state, which only the user changes. Tell them what you need."
    return ""


def _git_refused(flow: Flow, actions: Mapping[str, Cause], is_open: Callable[[str], bool]) -> str:
    for action, cause in sorted(actions.items()):
        if action in flow.human_only:
            return _worded(action, cause, "the user's here. Tell them what is ready, and leave it to them")
        if not is_open(action):
            return _worded(action, cause, f"held until {' or '.join(flow.openers(action))} has passed")
    return ""


def _worded(action: str, cause: Cause, status: str) -> str:
    subject = f"`{action}`" if cause.command == action else f"`{cause.command}` counts as `{action}`, which"
    return f"{subject} is {status}." + (f" You may use {cause.instead}." if cause.instead else "")


def _edit_refused(transaction: Transaction, paths: list[str], sizes: Callable[[], dict[str, int]]) -> str:
    gates = " or ".join(transaction.flow.openers(EDITS))
    # Where nothing holds edits back, or the graph must tell, the look after the edit decides whether a run begins.
    is_large = paths and gates and transaction.engine is None and transaction.is_trivial(sizes()) is False
    # A scratch file that git ignores would never be in the run's diff.
    if is_large and set(paths) - ignored(transaction.root, paths):
        transaction.begin(transaction.memory.prompt, AGENT, f"went to edit {paths[0]}")
    engine = transaction.engine
    closed = [path for path in paths if engine and not engine.may_edit(path)]
    return f"{closed[0]} may not be edited until {gates} has passed." if closed else ""


def _unnamed_edit_refused(transaction: Transaction, effects: Effects) -> str:
    """Only the graph knows which files an edit by symbol changes, so the command itself asks again for each."""
    engine = transaction.engine
    if not effects.edits_symbols or not engine or engine.is_open(EDITS) or any(step.writes for step in engine.steps):
        return ""
    return f"`--write` is held until {' or '.join(transaction.flow.openers(EDITS))} has passed."


def _sizes(root: Path, paths: list[str], call: Call) -> dict[str, int]:
    old, new = call.texts
    before = read_content(root, paths[0]) if old is None else old.encode(errors="replace")
    lines = lines_changed(lines_of(before), lines_of(new.encode(errors="replace")))
    return dict.fromkeys(paths, 0) | {paths[0]: lines}
