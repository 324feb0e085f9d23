"""`build --deep`: say what would go where, ask, send, and report."""

import math
import signal
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from graphkeep.agents.cards import keep_cards
from graphkeep.agents.denied import denial
from graphkeep.cli.console import can_ask, confirmed, print_json, print_note, print_text, progress_line, root_of
from graphkeep.cli.servers import ask_servers
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.model import SUBSYSTEM
from graphkeep.core.text import count, some_of
from graphkeep.deep.plan import Plan, plan
from graphkeep.deep.providers import CommandProvider, Provider, chosen_provider
from graphkeep.deep.run import CAP, INTERRUPTED, Outcome, Run, estimate
from graphkeep.index import refresh
from graphkeep.store.annotations import AnnotationStore, require_readable, writing_annotations
from graphkeep.store.database import writer_lock
from graphkeep.store.graph import Graph
from graphkeep.store.state import DEEP_LOCK
from graphkeep.store.state_location import state_path
from graphkeep.workspace.workspace import Workspace, open_workspace
from graphkeep.worktree.git import top_folder

DEFAULT_JOBS = 4
LISTED = 5


def build_deep(options: Namespace) -> None:
    provider = chosen_provider(options.provider, options.model, options.endpoint, options.model_command)
    workspace = open_workspace(root_of(options))
    require_readable(workspace.root)
    with progress_line() as progress:
        built = refresh.build(workspace, progress, rebuild=options.rebuild)
    assert built is not None
    served, said = ask_servers(workspace) if options.lsp else ({}, [])
    # Worktrees share their summaries, and so this lock.
    shared = state_path(workspace.root).parent
    shared.mkdir(mode=0o700, parents=True, exist_ok=True)
    with writer_lock(shared, 0, DEEP_LOCK) as is_held:
        if not is_held:
            raise GraphkeepError("Another `build --deep` runs in this repository. A second would pay for the same.")
        outcome = _summarise(workspace, provider, options)
    keep_cards(workspace)
    if options.format == "json":
        print_json(built._asdict() | served | {"deep": asdict(outcome)})
    else:
        print_text("\n".join([*said, _report(outcome)]))
    if outcome.stopped == INTERRUPTED:
        raise KeyboardInterrupt
    if outcome.problem or outcome.failures:
        rows = [f"\n  {subject}: {problem}" for subject, problem in list(outcome.failures.items())[:LISTED]]
        problem = outcome.problem or f"{count(len(outcome.failures), 'request')} failed"
        raise GraphkeepError(f"{provider.destination}: {problem}{''.join(rows)}")


def _summarise(workspace: Workspace, provider: Provider, options: Namespace) -> Outcome:
    language = workspace.config.deep.language

    def planned(graph: Graph) -> Plan:
        # Any agent may come to read a summary, so the rules of them all hold, from here and from git's top.
        if rules := [rule for start in {Path.cwd(), top_folder(graph.root)} if (rule := denial(graph.root, start))]:
            graph.hide(lambda path: any(rule(path) for rule in rules))
        return plan(graph, language, progress, only_model=provider.model if options.rewrite else "")

    with progress_line() as progress:
        found = refresh.query(workspace, planned, progress)
    if found.subjects:
        print_note(_announcement(found, language, provider, options.max_tokens))
        if not options.yes and not can_ask():
            raise GraphkeepError("Nothing was sent. To send it without being asked, add --yes.")
        if not options.yes and not confirmed("Send it?"):
            raise GraphkeepError("Nothing was sent.")
    with writing_annotations(workspace.root) as store:
        store.set_subsystems(found.subsystems)
        store.prefer_language(language)
        return _send(found, language, provider, store, options)


def _send(found: Plan, language: str, provider: Provider, store: AnnotationStore, options: Namespace) -> Outcome:
    def on_interrupt(flying: int) -> None:
        print_note(f"\nWaiting for {count(flying, 'request')} under way. Press Ctrl-C again to give them up.")

    run = Run(found, language, provider, store, options.max_tokens or math.inf)
    before = signal.signal(signal.SIGINT, lambda *_: run.interrupt())
    try:
        with progress_line() as progress:
            return run.to_the_end(options.jobs or DEFAULT_JOBS, progress, on_interrupt)
    finally:
        signal.signal(signal.SIGINT, before)


def _announcement(found: Plan, language: str, provider: Provider, cap: int | None) -> str:
    subsystems = sum(subject.kind == SUBSYSTEM for subject in found.subjects)
    read, written = estimate(found, language)
    lines = [
        f"To summarise: {count(len(found.subjects) - subsystems, 'file')} and {count(subsystems, 'subsystem')}.",
        f"Their code goes to: {provider.destination}",
        f"Estimated tokens: {read:,} in and {written:,} out" + (f", capped at {cap:,} in all." if cap else "."),
    ]
    if isinstance(provider, CommandProvider):
        lines.append("An agent adds its own instructions to each request. Neither the estimate nor a cap counts them.")
    if found.masked_lines:
        lines.append(f"Withheld: what looks like a secret, on {count(found.masked_lines, 'line')}.")
    if found.private:
        lines.append(f"Left out, as ignored or named like a secret: {some_of(found.private, LISTED)}")
    return "\n".join(lines)


def _report(outcome: Outcome) -> str:
    if not outcome.written and not outcome.left:
        return "Every summary is current. Nothing was sent."
    about = "about " if outcome.estimated else ""
    tokens = f"{about}{outcome.input_tokens:,} tokens in and {outcome.output_tokens:,} out"
    lines = [f"Wrote {outcome.written:,} of {count(outcome.written + outcome.left, 'summary')}, for {tokens}."]
    if outcome.dropped:
        lines.append(f"Dropped {outcome.dropped:,} of the model's quotes and links, which the graph does not bear out.")
    if outcome.left:
        cause = "Reached --max-tokens. " if outcome.stopped == CAP else ""
        lines.append(f"{cause}Run it again for the other {outcome.left:,}.")
    return "\n".join(lines)
