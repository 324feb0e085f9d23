"""Laravel's events and jobs, and Symfony's events and messages. All of them are sent by a `dispatch`."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.dialect import spelled
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring import php
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.languages import facts as f

LARAVEL, SYMFONY, MESSENGER, JOB = "Laravel event", "Symfony event", "Symfony Messenger", "Laravel job"
DISPATCHES = "dispatch dispatchIf dispatchUnless dispatchSync dispatchNow dispatchAfterResponse dispatch_sync".split()
HANDLES = ("handle", "__invoke")


def read(file: TracedFile) -> None:
    w = Wiring(file)
    _senders(w)
    _laravel_listeners(w)
    for owner in w.code.all(t.CLASS):
        _discovered(w, owner)
        _subscribed(w, owner)
    for mark in w.code.calls("AsEventListener", "AsMessageHandler"):
        _marked(w, mark)


def _event(w: Wiring, term: Term) -> int:
    """A class, an object, a string, or a constant that stands for a string."""
    if term.kind == t.MEMBER and term.name.isupper():
        owner = term.enclosing(t.CLASS) if term.head.name in ("self", "static") else term.head
        return w.subject(owner.name.rpartition("\\")[2] + "::" + term.name)
    if term.kind == t.TEXT and (named := php.class_in_string(w, term.name)):
        return w.file.add(f.Subject(named, f.BY_TYPE))
    return w.subject(term, f.BY_TYPE)


def _senders(w: Wiring) -> None:
    for call in w.code.calls("event", "broadcast"):
        if not call.receiver:
            w.send(LARAVEL, call, LARAVEL, (_event(w, call.item(0)),))
    for call in w.code.calls(*DISPATCHES):
        _dispatch(w, call)
    for call in w.code.calls("chain", "batch", "job", "push"):
        if php.facade(call) in ("Bus", "Queue", "Schedule") or spelled(call.receiver.node) == "$schedule":
            for job in php.listed(call.item(0)):
                _run_job(w, call, job)


def _dispatch(w: Wiring, call: Term) -> None:
    facade = php.facade(call)
    sent = call.item(0) if facade in ("", "Event", "Bus") else call.receiver
    if facade == "Event":
        w.send(LARAVEL, call, LARAVEL, (_event(w, sent),))
    elif sent.kind != t.TEXT:
        sent = call.enclosing(t.CLASS) if facade in ("self", "static") else sent
        _run_job(w, call, sent)
        if facade != "Bus" and call.receiver:
            w.send(LARAVEL, call, LARAVEL, (_event(w, sent),))
        if not facade and call.receiver:
            w.send(MESSENGER, call, MESSENGER, (_event(w, sent),))
            # A name after the event takes the place of its class.
            w.send(SYMFONY, call, SYMFONY, (_event(w, call.item(1, "eventName") or sent),))


def _run_job(w: Wiring, call: Term, job: Term) -> None:
    while job.kind == t.CALL and job.name in ("onQueue", "onConnection", "delay", "afterCommit"):
        job = job.receiver
    w.carry(JOB, call, php.method_of(w, w.code.node(job), *HANDLES))


def _laravel_listeners(w: Wiring) -> None:
    for table in php.properties(w, "$listen"):
        for event, listeners in php.entries(w, table):
            for listener in php.listed(listeners):
                w.listen(LARAVEL, (_event(w, event),), php.handler(w, listener, *HANDLES))
    for call in w.code.calls("listen"):
        first = call.item(0)
        if first.kind == t.FUNCTION and php.facade(call) == "Event":
            _listen_by_type(w, LARAVEL, first)
        for event in php.listed(first) if call.item(1) else ():
            w.listen(LARAVEL, (_event(w, event),), php.handler(w, call.item(1), *HANDLES))


def _listen_by_type(w: Wiring, channel: str, function: Term) -> None:
    for subject in php.accepted_types(w, function):
        w.listen(channel, (subject,), w.target(function))


def _discovered(w: Wiring, owner: Term) -> None:
    for name, method in php.methods(owner).items() if "/Listeners/" in w.file.path else ():
        if name.startswith(HANDLES):
            _listen_by_type(w, LARAVEL, method)


def _subscribed(w: Wiring, owner: Term) -> None:
    """Both frameworks take a table from events to the names of methods. Symfony's may have priorities among them."""
    own = php.methods(owner)
    for channel, name in ((SYMFONY, "getSubscribedEvents"), (LARAVEL, "subscribe")):
        for table in w.code.returned(own[name]) if name in own else ():
            for event, named in php.entries(w, table):
                event.parent = table
                for text in (part for part in named.walk() if part.kind == t.TEXT):
                    w.listen(channel, (_event(w, event),), w.code.member(owner, text.name))


def _marked(w: Wiring, mark: Term) -> None:
    channel, method = (SYMFONY if mark.name == "AsEventListener" else MESSENGER), mark.decorated
    if method.kind == t.CLASS:
        method = php.methods(method).get(mark.get("method").name or "__invoke", t.ABSENT)
    if event := mark.item(0, "event") if channel == SYMFONY else mark.get("handles"):
        w.listen(channel, (_event(w, event),), w.target(method))
    else:
        _listen_by_type(w, channel, method)
