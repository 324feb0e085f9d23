"""The requests of Rails' tests and specs: by a URL, by the action of the controller under test, and Capybara's."""

from inflection import underscore

from graphkeep.core.urls import by_name
from graphkeep.frameworks.clients.requests import Requests, reads_requests
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.model import DIRECTLY
from graphkeep.frameworks.routing.reader import VERBS
from graphkeep.frameworks.routing.terms import Term


@reads_requests
def read(r: Requests) -> None:
    for call in r.code.calls(*VERBS, "visit") if r.is_in_test else ():
        if call.receiver.name not in ("", "page", "session") or not call.items:
            continue
        given = r.code.literal(call.item(0))
        if given.kind == t.TEXT and given.name.isidentifier():
            r.send(call, call.name, (by_name(f"{DIRECTLY}{_controller(call)}#{given.name}"),))
        elif not any(outer.name in ("draw", "with_routing") for outer in call.around()):
            r.send(call, "GET" if call.name == "visit" else call.name, given)


def _controller(call: Term) -> str:
    """As `describe Admin::UsersController` or `class Admin::UsersControllerTest` says, within any modules."""
    words: list[str] = []
    for outer in call.around():
        if outer.kind == t.CLASS:
            tested = next((item.item(0).name for item in outer.items if item.name == "tests"), "")
            name = tested or outer.name.removesuffix("Test")
        else:
            name = outer.item(0).name if outer.name == "describe" and outer.kind == t.CALL else ""
        if name.endswith("Controller") if not words else outer.kind == t.CLASS:
            words.insert(0, name.removesuffix("Controller"))
    return underscore("/".join(words).replace("::", "/")).strip("/")
