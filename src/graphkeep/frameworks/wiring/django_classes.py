"""What the body of a view, form, serializer, factory or admin class says: its model, and methods that strings name."""

import re

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.frameworks.wiring.rules import FUNCTION
from graphkeep.languages import facts as f
from graphkeep.languages.python.orms.queries import ROW
from graphkeep.languages.python.orms.relations import shared_model

VIEW = re.compile(r"View(?:Set)?|Mixin$|Admin$")
FORM = re.compile(r"(?:Form|Serializer)$")
ADMIN = re.compile(r"Admin$|Inline$")
LISTED_BY_ADMIN = ("list_display", "readonly_fields", "actions")
GIVEN_FORM = "form__"
# By method: the position of a parameter, and the member of the described base that has its type.
PARAMETERS = {
    **dict.fromkeys(("form_valid", "form_invalid", "perform_create", "perform_update"), (0, GIVEN_FORM)),
    **dict.fromkeys(("perform_destroy", "to_representation"), (0, ROW)),
    **dict.fromkeys(("save_model", "delete_model"), (1, ROW)),
}


def read(file: TracedFile) -> None:
    wiring = Wiring(file)
    for defined in wiring.code.all(t.CLASS):
        definition = wiring.code.definition(defined)
        if definition is None or not definition.bases:
            continue
        names = [defined.name, *(base.name for base in defined.head.items)]
        described = _described_bases(wiring, defined, names)
        # The project's own bases come first in the order of lookup, and the library's have no known members.
        definition.bases += [file.builtin(base, argument) for base, argument in described.items() if argument]
        if any(map(ADMIN.search, names)):
            _admin_methods(wiring, defined)
        is_serializer = any(name.endswith("Serializer") for name in names)
        for name, (position, member) in (PARAMETERS | {"update": (0, ROW)} if is_serializer else PARAMETERS).items():
            _give(wiring, defined, name, position, member)
    for call in wiring.code.calls("SerializerMethodField"):
        name = call.item(0, "method_name").name or _getter(call)
        _run_method(wiring, "Django REST framework", call, name)
        _give(wiring, call.enclosing(t.CLASS), name, 0, ROW)
    for call in wiring.code.all(t.CALL):
        if call.name.endswith("Filter") and call.get("method").kind == t.TEXT:
            _run_method(wiring, "django-filter", call, call.get("method").name)
        elif call.get("upload_to") and (model := wiring.code.node(call.enclosing(t.CLASS))):
            wiring.give(call.get("upload_to"), 0, file.add(f.InstanceOf(model)))


def _settings(defined: Term) -> dict[str, Term]:
    return {item.head.name: item.item(0) for item in defined.items if item.kind == t.ASSIGN}


def _described_bases(wiring: Wiring, defined: Term, names: list[str]) -> dict[str, int]:
    """The classes of the descriptions that it is an heir of, each with its type argument."""
    file, code, own = wiring.file, wiring.code, _settings(defined)
    meta = _settings(next((item for item in defined.items if item.kind == t.CLASS and item.name == "Meta"), t.ABSENT))

    def instance(named: Term | None) -> int:
        if named is not None and named.kind == t.TEXT:
            return file.add(f.InstanceOf(shared_model(file, named.name)))
        return file.add(f.InstanceOf(code.node(named))) if named else f.UNKNOWN

    if any(name.endswith("Factory") for name in names):
        return {"factory.FactoryOf__": instance(meta.get("model"))}
    if any(map(FORM.search, names)):
        return {"django.FormOf__": instance(meta.get("model"))}
    if not any(map(VIEW.search, names)):
        return {}
    rows = file.member(code.node(own["queryset"]), f.ELEMENT) if "queryset" in own else f.UNKNOWN
    form = own.get("form_class") or own.get("serializer_class")
    model = own.get("model") or defined.mark("register").item(0)
    return {"django.ViewOf__": instance(model) or rows, "django.ViewWith__": instance(form)}


def _admin_methods(wiring: Wiring, defined: Term) -> None:
    own = _settings(defined)
    for setting in LISTED_BY_ADMIN:
        for part in wiring.code.elements(own.get(setting, t.ABSENT)):
            if part.kind != t.TEXT:
                wiring.carry("Django admin", part, wiring.target(part, FUNCTION), source=defined)
                continue
            _run_method(wiring, "Django admin", part, part.name)
            if setting != "actions":
                _give(wiring, defined, part.name, 0, ROW)


def _give(wiring: Wiring, defined: Term, name: str, position: int, member: str) -> None:
    for method in [item for item in defined.items if item.kind == t.FUNCTION and item.name == name]:
        wiring.give(method, position, wiring.code.member(defined, member))


def _getter(field: Term) -> str:
    return f"get_{field.parent.head.name}" if field.parent.kind == t.ASSIGN else ""


def _run_method(wiring: Wiring, carrier: str, at: Term, name: str) -> None:
    """Of the class around a term. A name that is a field's gives no edge."""
    if name.isidentifier() and (owner := at.enclosing(t.CLASS)):
        wiring.carry(carrier, at, wiring.function(wiring.code.member(owner, name)), source=owner)
