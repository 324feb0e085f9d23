"""The functions that Flask runs around each view, and the user that Flask-Login loads."""

from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.frameworks.wiring.rules import Listens, decorated, named, receiver
from graphkeep.languages import facts as f
from graphkeep.languages.libraries import REPLACED

CHANNEL, EVERY_VIEW = "flask request", "every view"

RULES = (
    Listens("before_request after_request teardown_request", CHANNEL, (named(receiver),), decorated),
    Listens(
        "before_app_request after_app_request teardown_app_request", CHANNEL, (named(lambda _: EVERY_VIEW),), decorated
    ),
)


def read(file: TracedFile) -> None:
    wiring = Wiring(file)
    for call in wiring.code.calls("route", "get", "post", "put", "patch", "delete"):
        for subject in (call.receiver, EVERY_VIEW) if call.receiver and call in call.parent.marks else ():
            wiring.send("Flask request hook", call.parent, CHANNEL, (wiring.subject(subject),))
    for call in wiring.code.calls("user_loader"):
        if loader := wiring.code.node(call.decorated):
            file.share(REPLACED, "flask_login.current_user", file.add(f.Call(loader)))
