"""The functions that Flask runs around each view, and the user that Flask-Login loads."""

from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.frameworks.wiring.rules import Listens, decorated, named, receiver
from graphkeep.languages import facts as f
from graphkeep.languages.libraries import REPLACED

CHANNEL = "flask request"

RULES = (Listens("before_request after_request teardown_request", CHANNEL, (named(receiver),), decorated),)


def read(file: TracedFile) -> None:
    wiring, folders = Wiring(file), file.path.split("/")[:-1]
    # A hook for the whole application is for the views in its package, since a repository may have several.
    packages = ["/".join(["", *folders[:depth], ""]) for depth in range(len(folders) + 1)]
    for call in wiring.code.calls("before_app_request", "after_app_request", "teardown_app_request"):
        package = packages[_package_depth(file, folders)]
        wiring.listen(CHANNEL, (wiring.subject(package),), wiring.target(call.decorated))
    for call in wiring.code.calls("route", "get", "post", "put", "patch", "delete"):
        if call.receiver and call in call.parent.marks:
            for subject in (wiring.subject(call.receiver), *map(wiring.subject, packages)):
                # A view depends on the hook as a test does on its fixture. It does not call it.
                wiring.send("Flask request hook", call.parent, CHANNEL, (subject,), f.INJECTS)
    for call in wiring.code.calls("user_loader"):
        if loader := wiring.code.node(call.decorated):
            file.share(REPLACED, "flask_login.current_user", file.add(f.Call(loader)))


def _package_depth(file: TracedFile, folders: list[str]) -> int:
    """Of the outermost folder around the file that it imports from."""
    depths = [len(folders)]
    for specifier in [node.specifier for node in file.nodes if type(node) is f.Imported]:
        dots, first = len(specifier) - len(specifier.lstrip(".")), specifier.partition(".")[0]
        if dots:
            depths.append(max(len(folders) - dots + 1, 0))
        elif first in folders:
            depths.append(len(folders) - folders[::-1].index(first))
    return min(depths)
