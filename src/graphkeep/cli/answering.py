"""What the commands that read the graph share: getting it fresh, and printing the answer."""

import os
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from graphkeep.agents.cards import keep_cards
from graphkeep.agents.table import AGENTS, KIRO_TERMINAL, calling_agents, shell_mark
from graphkeep.cli.console import print_json, print_note, print_text, progress_line, root_of
from graphkeep.core.model import Symbol
from graphkeep.index.refresh import query
from graphkeep.masking import MASK, MASK_NOTE
from graphkeep.query.lookup import each_text, find
from graphkeep.query.text import stale_note
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import Workspace, open_workspace

Answer = str | dict[str, Any]


def print_answer(options: Namespace, answer: Callable[[Graph], Answer], *, for_all_agents: bool = False) -> None:
    print_answer_in(open_workspace(root_of(options)), answer, for_all_agents=for_all_agents)


def print_answer_in(workspace: Workspace, answer: Callable[[Graph], Answer], *, for_all_agents: bool = False) -> None:
    """Files that the calling agent may not read are left out, or those that any may not."""

    def with_staleness(graph: Graph) -> tuple[Answer, list[str], list[str]]:
        if agents := list(AGENTS) if for_all_agents else calling_agents():
            from graphkeep.agents.denied import hide_denied

            hide_denied(graph, Path.cwd(), agents)
            if shell_mark() == KIRO_TERMINAL and graph.hidden_digests():
                print_note("Files that Kiro may not read are left out. To see them, use a terminal outside Kiro.")
        return answer(graph), graph.stale, graph.broken_manifests()

    with progress_line() as progress:
        result, stale, broken = query(workspace, with_staleness, progress)
    keep_cards(workspace)
    if isinstance(result, str):
        print_text(result)
    else:
        print_json(result | {"stale": stale} if stale else result)
    if MASK in str(result):
        print_note(MASK_NOTE)
    if stale:
        print_note(stale_note(stale))
    note_gaps(workspace, broken)


def note_gaps(workspace: Workspace, broken_manifests: list[str]) -> None:
    """What may have cut an answer short."""
    if broken_manifests:
        first, *others = broken_manifests
        more = f" So do {len(others):,} more: see `graphkeep status`." if others else ""
        print_note(f"{first} fails to parse, so imports that rest on it may be missing.{more}")
    for gap in workspace.listing.gaps:
        print_note(gap)


def argument_text(argument: str) -> str:
    return os.fsencode(argument).decode(errors="replace")


def print_for_each(
    options: Namespace,
    as_text: Callable[[Graph, list[Symbol]], str],
    as_data: Callable[[Graph, list[Symbol]], dict[str, list[Any]]],
) -> None:
    def answer(graph: Graph) -> Answer:
        found = find(graph, argument_text(options.symbol), Path.cwd())
        if options.format == "json":
            answers = [as_data(graph, parts) for parts in found]
            keys = dict.fromkeys(key for data in answers for key in data)
            return {key: [row for data in answers for row in data.get(key, ())] for key in keys}
        return each_text(found, lambda parts: as_text(graph, parts))

    print_answer(options, answer)
