"""Rails' jobs, Sidekiq's, and the callbacks that models and controllers name by symbol."""

from itertools import product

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
SKIPS = [f"skip_{moment}_action" for moment in MOMENTS]
FILTER, SKIPPED = "Rails callback", "skipped Rails callback"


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
                    w.carry(FILTER, call, method, source=action)
    _offer_filters(w)
    for controller in w.code.all(t.CLASS):
        if controller.name.endswith("Controller"):
            _inherit_filters(w, controller)


def _offer_filters(w: Wiring) -> None:
    """Tell the heirs of a controller or a concern which actions its filters run for, and which they spare."""
    for call in w.code.calls(*FILTERS, *SKIPS):
        owner = w.subject(call.enclosing(t.CLASS), f.BY_TYPE)
        only, excepted = w.code.words(call.get("only")), w.code.words(call.get("except"))
        if call.name in FILTERS:
            by_channel = {FILTER: only or [""], SKIPPED: excepted}
        elif call.get("if", "unless"):
            continue
        elif call.get("except"):
            by_channel = {SKIPPED: [own.name for own in _public_methods(call.parent) if own.name not in excepted]}
        else:
            by_channel = {SKIPPED: only or [""]}
        for channel, actions in by_channel.items() if owner else ():
            for action, method in product(actions, _named_methods(w, call)):
                w.listen(channel, (owner, w.subject(action)), method)


def _inherit_filters(w: Wiring, controller: Term) -> None:
    concerns = [concern for call in controller.items if call.name == "include" for concern in call.items]
    ancestors = [w.subject(above, f.BY_TYPE) for above in (*controller.head.items, *concerns)]
    for action in _public_methods(controller):
        if action.name.isidentifier() and not action.parameters:
            name = w.subject(action.name)
            skipped = w.file.add(f.Message(SKIPPED, (w.subject(controller, f.BY_TYPE), name)))
            for ancestor in ancestors:
                w.carry(FILTER, action, w.file.add(f.Message(FILTER, (ancestor, name), skipped)))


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
