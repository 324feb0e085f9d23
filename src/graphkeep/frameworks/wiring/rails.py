"""Rails' jobs, Sidekiq's, and the callbacks that models and controllers name by symbol."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.rails_bases import CALLBACK
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.frameworks.wiring.rules import Runs
from graphkeep.languages import facts as f

MOMENTS = ("before", "after", "around")
EVENTS = "validation save create update destroy touch commit create_commit update_commit destroy_commit save_commit"
MODEL_CALLBACKS = {f"{moment}_{event}": event for moment in MOMENTS for event in EVENTS.split()}
MODEL_CALLBACKS["validate"] = "validation"
FILTERS = [f"{place}{moment}_action" for place in ("", "prepend_", "append_") for moment in MOMENTS]


def _job(call: Term) -> Term:
    """Also of `Job.set(wait: 5).perform_later`."""
    job = call.receiver
    return job.receiver if job.kind == t.CALL and job.name == "set" else job


RULES = (
    Runs("Active Job", "perform_later perform_now", _job, "perform"),
    Runs("Sidekiq", "perform_async perform_in perform_at perform_bulk perform_inline", _job, "perform"),
)


def read(file: TracedFile) -> None:
    w = Wiring(file)
    for call in w.code.calls(*MODEL_CALLBACKS):
        event, model = MODEL_CALLBACKS[call.name], w.subject(call.enclosing(t.CLASS), f.BY_TYPE)
        events = [f"{on}_{event}" for on in w.code.words(call.get("on"))] or [event]
        for method in _named_methods(w, call) if model else ():
            for each in events:
                w.listen(CALLBACK, (w.subject(each), model), method)
    for call in w.code.calls(*FILTERS):
        only, skipped = w.code.words(call.get("only")), w.code.words(call.get("except"))
        for action in _public_methods(call.parent):
            if action.name not in skipped and (action.name in only or not call.get("only")):
                for method in _named_methods(w, call):
                    w.carry("Rails callback", call, method, source=action)


def _named_methods(w: Wiring, call: Term) -> list[int]:
    """The conditions run too. The language has looked each symbol up."""
    named = [*call.items, call.get("if"), call.get("unless")]
    sites = [w.file.site_at(part.node) for part in named if part.kind == t.TEXT and part.node is not None]
    return [site.node for site in sites if site]


def _public_methods(owner: Term) -> list[Term]:
    found, is_public = [], True
    for member in owner.items if owner.kind == t.CLASS else ():
        if member.kind == t.NAME and member.name in ("private", "protected", "public"):
            is_public = member.name == "public"
        elif is_public and member.node is not None and member.node.type == "method":
            found.append(member)
    return found
