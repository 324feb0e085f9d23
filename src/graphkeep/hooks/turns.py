"""Recording what has changed since the last hook, and where the session stands in its turn."""

from graphkeep.agents.events import PROMPT, SESSION_START, STOP
from graphkeep.debt.gate.observing import observe
from graphkeep.history.attribution import was_working
from graphkeep.hooks.hook import Hook
from graphkeep.index.known_masks import masking_from_graph
from graphkeep.store.journal import open_journal
from graphkeep.store.session_records import Session
from graphkeep.workspace.workspace import Workspace


def observe_turn(hook: Hook, workspace: Workspace) -> Session:
    name, activity, tool = hook.event.name, hook.activity, hook.tool
    with (
        open_journal(hook.root, hook.is_denied) as journal,
        masking_from_graph(workspace) as masking,
        journal.writing(),
    ):
        journal.contents.masking = masking
        session = observe(journal, workspace, activity)
        is_working = was_working(activity, session)
        session.in_turn = is_working or name == PROMPT
        if not is_working:
            session.turn, session.blocks, session.background = session.seen, 0, False
        elif tool.command and tool.goes_on and tool.is_open_ended:
            session.background = True
        journal.save(session)
        if name in (SESSION_START, STOP):
            journal.contents.forget_denied()
    return session
