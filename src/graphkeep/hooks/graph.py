"""The part of a hook's answer that needs the graph: code for the agent, and debt."""

from collections.abc import Callable
from importlib import import_module

from graphkeep.agents.events import POST_TOOL, PROMPT, Reply
from graphkeep.hooks import context
from graphkeep.hooks.debt import DebtHook
from graphkeep.hooks.hook import Hook
from graphkeep.hooks.reading import read_graph
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import Workspace


def graph_reply(workspace: Workspace, hook: Hook, debt: DebtHook, started: float, used: int) -> Reply:
    """`used` is how much of the budget a flow has taken."""
    hooks, event = workspace.config.hooks, hook.event
    if event.name == POST_TOOL:
        from graphkeep.hooks import searched

        searched.start_after_search(workspace, hook)
    if event.name == PROMPT and hooks.prompt:
        # Now, since a fork may still be looking at the tree, and the answer must wait for it.
        import_module("graphkeep.context.prompt")
    workspace = debt.before_refresh(workspace)
    before = context.revision_before(workspace, event)

    def reply(graph: Graph) -> Reply:
        def code_reply(taken: int, taken_later: Callable[[], int]) -> Reply:
            budget = hooks.budget - taken - used
            left = hooks._replace(budget=budget, prompt=hooks.prompt and event.takes_context and budget > 0)
            narrowed = workspace._replace(config=workspace.config._replace(hooks=left))
            return context.reply(graph, narrowed, event, before, started + hooks.deadline, taken_later)

        given = debt.around(graph, started + hooks.deadline, code_reply)
        return given.joined(searched.search_note(graph, workspace, hook)) if event.name == POST_TOOL else given

    return read_graph(workspace, hook, started, reply)
