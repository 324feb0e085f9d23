"""A relation gives the model at its other end a manager, such as `line_set`, which templates loop over."""

from graphkeep.documents.templates import names
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.views.rendering import Views
from graphkeep.languages import facts as f


def read(file: TracedFile) -> None:
    code = file.shared(Views).code
    for call in code.calls("ForeignKey", "ManyToManyField"):
        model = call.enclosing(t.CLASS, t.FUNCTION)
        if model.kind != t.CLASS:
            continue
        managers = {call.get("related_name").name or model.name.lower() + "_set": model}
        if call.name == "ManyToManyField" and call.item(0, "to").kind != t.TEXT:
            managers[call.parent.head.name] = call.item(0, "to")
        for name, listed in managers.items():
            if name.isidentifier():
                file.share(names.RELATION, name, file.builtin("list", file.add(f.InstanceOf(code.node(listed)))))
