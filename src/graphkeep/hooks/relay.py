"""For an agent that throws some hooks' answers away, or has no way to show the user a notice.

What cannot be delivered now is handed to the next hook whose context the model does get.
"""

from pathlib import Path

from graphkeep.agents.events import PROMPT, STOP, Event, Reply
from graphkeep.agents.fence import as_data
from graphkeep.store.sessions import remembered

NOTICE_LEAD = "graphkeep cannot show the user this notice, so please pass it on."


def relayed(store: Path, event: Event, reply: Reply) -> Reply:
    with remembered(store, f"held for {event.reader}") as held:
        # What was true of an edit in one turn may not be in the next.
        earlier = [] if event.name in (PROMPT, STOP) else held.get("context", [])
        context = [*earlier, *filter(None, [reply.context])]
        notices = list(dict.fromkeys([*held.get("notices", []), *filter(None, [reply.notice])]))
        held.clear()
        if event.name == STOP or not event.takes_context:
            held |= {"context": context, "notices": notices}
            return Reply(block=reply.block)
    return Reply("\n\n".join([*(as_data(notice, NOTICE_LEAD) for notice in notices), *context]))
