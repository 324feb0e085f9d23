"""`flow` and `trust`."""

from argparse import Namespace
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from graphkeep.agents.denied import lazy_denial
from graphkeep.agents.program import shortest_command
from graphkeep.agents.table import AGENTS, calling_agents, shell_mark
from graphkeep.cli.console import ask_user, can_ask, print_json, print_text, root_of
from graphkeep.core.config.loading import flow_file
from graphkeep.core.errors import ConfigError, GraphkeepError
from graphkeep.core.own_files import FLOW_NAME
from graphkeep.core.structs import to_plain
from graphkeep.core.text import count
from graphkeep.flow import actions
from graphkeep.flow.actions import Person
from graphkeep.flow.definition import drawing
from graphkeep.flow.definition.model import AGENT, USER
from graphkeep.flow.run.position import FULL_PATHS, RunPosition, early_lines
from graphkeep.flow.run.records import RISK, WARNING
from graphkeep.flow.run.review import item, item_line
from graphkeep.flow.run.transaction import Place, flow_text, load_flow
from graphkeep.flow.work.trust import is_trusted
from graphkeep.store.flows import Move

UNTRUSTED = "Its commands do not run until you run `graphkeep trust`."


def _place(options: Namespace) -> Place:
    root = root_of(options)
    return Place(root, shortest_command(), is_denied=lazy_denial(root, Path.cwd(), calling_agents() or AGENTS))


def _is_person() -> bool:
    return can_ask() and not shell_mark()


def _choose(question: str, words: tuple[str, ...]) -> str:
    while True:
        typed = ask_user(f"{question} [{'/'.join(words)}] ")
        if chosen := [word for word in words if typed and word.startswith(typed)]:
            return chosen[0]


def _person(command: str) -> Person:
    if not _is_person():
        marked = (
            f" This one has {mark}, as an agent's does: open one outside the editor." if (mark := shell_mark()) else ""
        )
        raise GraphkeepError(
            f"`graphkeep {command}` is the user's alone. Run it yourself, in a terminal that no agent started.{marked}"
        )
    return Person(print_text, _choose)


def _values(options: Namespace) -> dict[str, str]:
    if malformed := [pair for pair in options.set if "=" not in pair]:
        raise GraphkeepError(f"--set takes NAME=VALUE, not {malformed[0]!r}.")
    return dict(pair.split("=", 1) for pair in options.set)


def flow(options: Namespace) -> None:
    ACTIONS[options.action](options)


def trust(options: Namespace) -> None:
    from graphkeep.cli.flow_setup import wire_flow
    from graphkeep.trial.model import TASKS_NAME
    from graphkeep.trial.task_file import load_tasks

    place = _place(options)
    has_trial = (place.root / TASKS_NAME).exists()
    if flow_file(place.root) or not has_trial:
        flow_text(place.root)
        if not actions.trust(place, _person("trust")):
            raise GraphkeepError("Nothing was trusted.")
        print_text("The flow's commands are trusted. A change to them needs trust anew.")
        wire_flow(place.root, is_personal=False, adds_agents=False)
    if has_trial:
        lead = f"{TASKS_NAME} runs these commands in a trial's copies"
        if not actions.trust_commands(place.root, lead, load_tasks(place.root).commands, _person("trust")):
            raise GraphkeepError("The trial's commands were not trusted.")
        print_text("The trial's commands are trusted. A change to them needs trust anew.")


def _init(options: Namespace) -> None:
    from graphkeep.cli.flow_setup import init_flow

    init_flow(options)


def _check(options: Namespace) -> None:
    root = root_of(options)
    found, name = load_flow(root), flow_text(root)[1]
    # Such a command would be skipped for ever. A personal flow is for other repositories too.
    for node in found.nodes.values() if name == FLOW_NAME else ():
        if not (root / node.folder).is_dir():
            raise ConfigError(f"{name}:{node.line}: there is no folder {node.folder!r} for {node.name!r} to run in.")
    print_text(
        f"{name} is sound: {count(len(found.nodes), 'node')}. {'' if is_trusted(root, found) else UNTRUSTED}".strip()
    )


def _show(options: Namespace) -> None:
    found = load_flow(root_of(options))
    if options.format == "json":
        print_json(drawing.graph_data(found))
    else:
        print_text(drawing.flow_as_text(found) if options.format == "text" else drawing.as_mermaid(found))


def _start(options: Namespace) -> None:
    print_text(
        actions.start(_place(options), " ".join(options.task), _values(options), USER if _is_person() else AGENT)
    )


def _next(options: Namespace) -> None:
    found = [item(level, text, AGENT) for level in (RISK, WARNING) for text in getattr(options, level)]
    if found and options.no_findings:
        raise GraphkeepError("Give --no-findings, or what you found; not both.")
    items = found if found or options.no_findings else None
    print_text(actions.advance(_place(options), _values(options), items, options.fail))


def _status(options: Namespace) -> None:
    found = actions.status(_place(options))
    if options.format == "json":
        print_json(to_plain(found))
        return
    lines = _run_lines(found.run) if found.run else ["No run yet. `graphkeep flow start TASK` begins one."]
    if not found.trusted:
        lines.append(UNTRUSTED)
    if found.file_differs:
        lines.append("The flow's file has changed since this work began. `graphkeep trust` applies it.")
    print_text("\n".join(lines))


def _run_lines(run: RunPosition) -> list[str]:
    rows = {
        "At": run.step and f"{run.step}, waiting for {run.waiting_for}",
        "Why": run.why,
        "To do": run.instruction,
        "Open": "\n".join(map(item_line, run.items)),
        "Output": run.step and run.detail,
        "Next": "; ".join(edge.to + (edge.label and f" ({edge.label})") for edge in run.next),
        "Due again": ", ".join(run.due_again),
        "Too early": "\n".join(early_lines(run.early_edits, run.presumed_edits, run.unseen_edits, FULL_PATHS)),
        "State": ", ".join(f"{name}={value}" for name, value in run.state.items()),
        "Log": "\n".join(map(_log_line, run.log)),
    }
    shown = [f"{title:<11}" + text.replace("\n", "\n" + " " * 11) for title, text in rows.items() if text]
    return [f"Run {run.id} ({run.status}): {run.task}", *shown]


def _log_line(entry: Move) -> str:
    move = f"{entry.source} {entry.outcome} -> {entry.target}".strip()
    note = entry.note and f" ({entry.note})"
    return f"{datetime.fromtimestamp(entry.time):%b %d %H:%M}  {entry.who:<9}  {move}{note}"


def _approve(options: Namespace) -> None:
    print_text(actions.approve(_place(options), _person("flow approve")))


def _reject(options: Namespace) -> None:
    print_text(actions.reject(_place(options), _person("flow reject"), " ".join(options.reason)))


def _abort(options: Namespace) -> None:
    print_text(actions.abort(_place(options), _person("flow abort")))


ACTIONS: dict[str, Callable[[Namespace], None]] = {
    "init": _init,
    "check": _check,
    "show": _show,
    "start": _start,
    "status": _status,
    "next": _next,
    "approve": _approve,
    "reject": _reject,
    "abort": _abort,
}
