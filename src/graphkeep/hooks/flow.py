"""The hooks' side of a flow. It is loaded only where there is one, and answers before any work on the graph."""

from typing import TYPE_CHECKING

from graphkeep.agents.events import POST_TOOL, PRE_TOOL, PROMPT, SESSION_START, STOP, Event, Reply
from graphkeep.agents.fence import as_data, within_reply
from graphkeep.agents.program import shortest_command
from graphkeep.core.config.loading import flow_file
from graphkeep.core.errors import ConfigError
from graphkeep.flow.hooks.guard import before_tool
from graphkeep.flow.hooks.turn_mark import clear_turn_mark
from graphkeep.flow.run.calls import Call
from graphkeep.flow.run.transaction import Place
from graphkeep.hooks.hook import Hook

if TYPE_CHECKING:
    from graphkeep.flow.hooks.turns import Said

BROKEN_FILE = "graphkeep enforces only `human_only` until this is mended: {}"


def _begins_turn(event: Event) -> bool:
    """A compaction, or the news that a background task has ended, comes in the middle of one."""
    if event.name == PROMPT:
        return bool(event.prompt) or event.context_was_cleared
    return event.name == SESSION_START and not event.context_was_cleared


def _call_of(hook: Hook) -> Call:
    event = hook.event
    # Only a call that has run to its end shows that the user said yes.
    return Call(hook.tool, event.edit_texts, event.is_planning, "" if event.has_failed else event.dialog)


def flow_reply(hook: Hook, seconds: float) -> Reply:
    """`seconds` is how long the client lets the hook run commands."""
    root, event = hook.root, hook.event
    place = Place(root, shortest_command(), lambda text: as_data(text, ""), hook.is_denied, activity=hook.activity)
    if event.name == PRE_TOOL:
        verdict = before_tool(place, _call_of(hook))
        return Reply(deny=within_reply(verdict.deny), ask=within_reply(verdict.ask))
    return Reply(*map(within_reply, _in_turn(place, hook, seconds)))


def _in_turn(place: Place, hook: Hook, seconds: float) -> "Said":
    # A pre-tool hook must not pay for loading it.
    from graphkeep.flow.hooks import turns

    event = hook.event
    if event.name != POST_TOOL and not flow_file(place.root):
        if _begins_turn(event):
            clear_turn_mark(place.root)
        return turns.at_stop_without_file(place) if event.name == STOP else turns.Said()
    if event.accepted_plan:
        return turns.accept_plan(place, event.reader, event.accepted_plan)
    if event.name == POST_TOOL:
        return turns.after_tool(place, event.reader, _call_of(hook), seconds)
    if event.name == STOP:
        return _at_stop(place, event, seconds)
    if not _begins_turn(event):
        return turns.remind(place, event.reader, has_forgotten=event.name != PROMPT)
    try:
        return turns.begin_turn(place, event.reader, event.prompt)
    except ConfigError as error:
        return turns.Said(notice=BROKEN_FILE.format(error) if event.name == PROMPT else "")


def _at_stop(place: Place, event: Event, seconds: float) -> "Said":
    from graphkeep.flow.hooks import turns

    if event.has_background_tasks and not event.has_only_shells:
        return turns.Said()
    if event.is_planning:
        turns.at_stop_while_planning(place)
        return turns.Said()
    return turns.at_stop(place, event.reader, seconds, event.last_words, has_shells=event.has_only_shells)
