"""Symfony's `#[Route]` attributes. A class's puts its path and its name before those of its methods."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.reader import SERVER, Reader, reads


@reads("symfony", "braces")
def read(r: Reader) -> None:
    for defined in r.code.all(t.CLASS):
        methods = [item for item in defined.items if item.kind == t.FUNCTION]
        marked = [(method, mark) for method in methods for mark in method.marks if mark.name == "Route"]
        outer = defined.mark("Route")
        if not marked:
            marked, outer = [(method, outer) for method in methods if method.name == "__invoke" and outer], t.ABSENT
        for method, mark in marked:
            name = (*r.code.parts(outer.item(1, "name")), *r.code.parts(mark.item(1, "name")))
            path = r.text(outer.item(0, "path"), mark.item(0, "path"))
            verbs = r.code.words(mark.get("methods") or outer.get("methods"))
            r.endpoint(SERVER, verbs, path, method, mark, names=[name] if mark.item(1, "name") else [])
