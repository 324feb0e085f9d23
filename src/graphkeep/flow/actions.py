"""What the `flow` commands do. Those that take a `Person` are the user's alone, and only a terminal gives one."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from graphkeep.core.errors import GraphkeepError
from graphkeep.flow.definition.model import AGENT, END, GRAPHKEEP, HUMAN, USER, Flow
from graphkeep.flow.driving.due import drive, hand_in
from graphkeep.flow.hooks.turns import printed
from graphkeep.flow.run.position import LEAD, Position, matter, position, question
from graphkeep.flow.run.records import ABORTED, Item
from graphkeep.flow.run.review import Review, item_line
from graphkeep.flow.run.transaction import NO_RUN, Place, Transaction, flow_text, flow_transaction
from graphkeep.flow.run.watching import catch_up, look_at_tree
from graphkeep.flow.work.trust import are_trusted, commands_of, record_trust
from graphkeep.store.texts import without_secrets

APPLY, IGNORE = ("apply", "ignore")


class Person(NamedTuple):
    show: Callable[[str], None]
    choose: Callable[[str, tuple[str, ...]], str]  # one of the words, after a question

    def agrees(self, asked: str) -> bool:
        return self.choose(asked, ("yes", "no")) == "yes"


def status(place: Place) -> Position:
    with flow_transaction(place) as transaction:
        transaction.require_sound_file()
        if transaction.engine:
            catch_up(transaction)
        return position(transaction)


def start(place: Place, task: str, values: Mapping[str, str], who: str) -> str:
    if not task.strip():
        raise GraphkeepError('Name the task, as in `graphkeep flow start "add a discount"`.')
    with flow_transaction(place, takes_file=who == USER) as transaction:
        if who == USER:
            transaction.require_sound_file()
        transaction.checked(values)
        catch_up(transaction)
        run = transaction.engine and transaction.engine.run
        if run and (run.trail or not run.is_unnamed):
            raise GraphkeepError(
                f"The run {run.task!r} is still open, at {run.node}. Go on with it (`graphkeep flow status`), "
                "or have the user end it with `graphkeep flow abort`."
            )
        if run:
            run.task, run.state, run.is_unnamed = without_secrets(task), run.state | dict(values), False
        else:
            if not transaction.memory.may_have_written:
                transaction.changes.begin_anew()
            transaction.begin(task, who, "", values).run.is_unnamed = False
    return _driven(place)


def advance(place: Place, values: Mapping[str, str], items: list[Item] | None, failure: str | None) -> str:
    with flow_transaction(place) as transaction:
        engine = transaction.running()
        visit = engine.run.visit
        look_at_tree(transaction, AGENT)
        has_moved = engine.run.visit != visit
    with flow_transaction(place) as transaction:
        if transaction.engine and transaction.engine.run.dialog and not has_moved:
            return f"{LEAD}: the user was asked in a dialog. If they approved, the next step follows."
        # What the agent hands in was for a step that the run has since left.
        if not has_moved:
            hand_in(transaction, values, items, failure)
    return _driven(place)


def _driven(place: Place) -> str:
    drive(place)
    with flow_transaction(place) as transaction:
        return printed(transaction)


def _at_gate(transaction: Transaction) -> None:
    engine = transaction.running()
    if not engine.waits_for_user:
        raise GraphkeepError(f"Nothing waits for you: the run is at {engine.node.name}, since {engine.run.why}.")


def _onward(transaction: Transaction) -> str:
    if engine := transaction.engine:
        engine.settle()
    transaction.memory.notices.clear()
    transaction.memory.blocks = 0
    return (
        f"The run is at {transaction.engine.node.name}. Tell the agent to go on."
        if transaction.engine
        else "The run is over."
    )


def approve(place: Place, person: Person) -> str:
    with flow_transaction(place) as transaction:
        transaction.running()
        catch_up(transaction)
        if transaction.engine is None:
            return _onward(transaction)
    with flow_transaction(place) as transaction:
        _at_gate(transaction)
        engine, asked, shown = transaction.running(), matter(transaction), question(transaction)
        items = None if engine.node.kind == HUMAN else Review(engine).open_items
    person.show(shown)
    if items is None and not person.agrees("Approve?"):
        return "Nothing was approved. To send it back, run `graphkeep flow reject REASON`."
    applied = [item for item in items or () if person.choose(item_line(item), (APPLY, IGNORE)) == APPLY]
    with flow_transaction(place) as transaction:
        if transaction.engine is None or matter(transaction) != asked:
            raise GraphkeepError("The plan or the run changed while you were reading, so nothing was approved.")
        if items is None:
            transaction.engine.approve("at the terminal")
        else:
            Review(transaction.engine).decide(applied)
        warnings = [line for line in transaction.memory.notices if line not in shown]
        return "\n".join([*warnings, _onward(transaction)])


def reject(place: Place, person: Person, reason: str) -> str:
    with flow_transaction(place) as transaction:
        _at_gate(transaction)
        transaction.memory.accepted_plan = ""
        transaction.running().reject(reason)
        return _onward(transaction)


def abort(place: Place, person: Person) -> str:
    with flow_transaction(place) as transaction:
        engine = transaction.engine
        if engine is None:
            raise GraphkeepError(NO_RUN)
        engine.record(USER, ABORTED, END)
        engine.run.status = ABORTED
        # Unseen changes would otherwise begin the next run.
        look_at_tree(transaction, GRAPHKEEP)
        transaction.memory.news, transaction.memory.notices = ["The user has aborted the run."], []
        return f"Aborted the run at {engine.node.name}. Its changes to your files stay."


def trust_commands(root: Path, lead: str, commands: Mapping[str, str], person: Person) -> bool:
    """Whether they are trusted now. Each is shown under its title."""
    if are_trusted(root, commands.values()):
        return True
    person.show(f"{lead}, with your rights:")
    for title, command in commands.items():
        lines = command.replace("\n", "\n      ")
        person.show(f"  {title}\n      {lines}")
    if is_agreed := person.agrees("Trust them?"):
        record_trust(root, commands.values())
    return is_agreed


def trust(place: Place, person: Person) -> bool:
    """Whether the commands are trusted now. It also offers an open run the file as it now is."""
    text, name = flow_text(place.root)
    with flow_transaction(place, takes_file=True) as transaction:
        is_behind = transaction.engine is not None and transaction.engine.run.flow_text != text
        flow = transaction.parsed(text, name)
    commands = {f"{node} (at most {flow.nodes[node].timeout} s)": line for node, line in commands_of(flow).items()}
    if not trust_commands(place.root, f"{name} runs these commands in {place.root}", commands, person):
        return False
    if is_behind and person.agrees("The file has changed since the open run began. Go on with it as it is now?"):
        _adopt(place, text, flow)
    return True


def _adopt(place: Place, text: str, flow: Flow) -> None:
    with flow_transaction(place) as transaction:
        engine = transaction.running()
        run = engine.run
        for name in (run.node, *(entry.node for entry in run.trail)):
            if name not in flow.nodes or flow.nodes[name].kind != transaction.flow.nodes[name].kind:
                raise GraphkeepError(f"The file no longer has the run's {name!r}. Finish the run, or abort it.")
        why, run.flow_text, run.state = run.why, text, {key: run.state.get(key, v) for key, v in flow.state.items()}
        engine.record(USER, "took the changed flow", run.node)
        run.why = why
        # What other commands said of the change no longer counts.
        if commands_of(flow) != commands_of(transaction.flow):
            run.edits += 1
