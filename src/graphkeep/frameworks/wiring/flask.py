"""The functions that Flask runs around each view, and the user that Flask-Login loads."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.languages import facts as f
from graphkeep.languages.libraries import REPLACED

CHANNEL = "flask request"

HOOKS = ("before_request", "after_request", "teardown_request")


def read(file: TracedFile) -> None:
    wiring, folders = Wiring(file), file.path.split("/")[:-1]
    # A hook for the whole application is for the views in its package, since a repository may have several.
    packages = ["/".join(["", *folders[:depth], ""]) for depth in range(len(folders) + 1)]
    for call in wiring.code.calls(*HOOKS, *(hook.replace("_", "_app_") for hook in HOOKS)):
        is_in_factory = call.receiver.name == "app" and call.decorated.enclosing(t.FUNCTION)
        is_for_all = is_in_factory or call.name not in HOOKS
        subject = wiring.subject(packages[_package_depth(file, folders)] if is_for_all else call.receiver)
        wiring.listen(CHANNEL, (subject,), wiring.target(call.decorated))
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
