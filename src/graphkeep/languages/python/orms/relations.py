"""What a model's managers and relations read as, and what a relation adds to the model at its other end."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.libraries import ADDED, RELATION
from graphkeep.languages.python.annotations import last_name
from graphkeep.languages.python.models import Called, FollowUp, imported_from
from graphkeep.languages.scopes import CLASS
from graphkeep.languages.syntax import child_of_type, parts

MODEL = "model"  # the space in which models are shared, as `Order` and as `shop.Order`
APPLICATION = "application"  # the module with the models of one that sets its own label


class _Settled(set[int]):
    """The values in a class's body that are what the attribute reads as."""


def class_attribute(b: Builder, call: Node, value: int) -> int:
    """What an attribute reads as, if the class's body sets it by a call. That may give a descriptor."""
    if value in b.state(_Settled):
        return value
    callee = call.child(0)
    name = last_name(b, callee.child(0) if callee is not None and callee.type == "call" else callee)
    attribute = last_name(b, call.parent.child(0)) if call.parent is not None else ""
    is_manager = "Manager" in name or name in ("as_manager", "from_queryset") or attribute.endswith("objects")
    if is_manager and b.frame.owner is not None and b.frame.owner.bases and b.mentions(b"models"):
        return _manager_of(b, b.frame.owner, value)
    return b.either([b.member(value, f.DESCRIBED), UNKNOWN])


def _manager_of(b: Builder, model: Definition, manager: int) -> int:
    """A manager's class does not name its model. An heir without a name joins the two."""
    joined = b.anonymous(SymbolKind.CLASS)
    joined.type_parameters = ("T",)
    joined.bases = [manager, b.builtin("django.Manager", b.add(f.TypeParameter("T")))]
    return b.add(f.InstanceOf(b.defined(joined), (b.add(f.Receiver(model.key)),)))


def user_model(b: Builder) -> int:
    return b.add(f.Call(b.add(f.Free("django.get_user_model"))))


def user_of_request(b: Builder, before: Node, owner: int, value: int) -> int:
    if last_name(b, before) != "request" or not (b.mentions(b"django") or b.mentions(b"rest_framework")):
        return value
    return b.fallback(value, b.add(f.InstanceOf(user_model(b))))


def model_named(b: Builder, spelled: Node, value: int) -> int:
    """The class that an argument stands for: itself, or one that a string or a setting names."""
    if last_name(b, spelled) == "AUTH_USER_MODEL":
        return user_model(b)
    name = b.text(child_of_type(spelled, "string_content")) if spelled.type == "string" else ""
    if name == "self" and b.frame.owner is not None:
        return b.defined(b.frame.owner)
    if not name.replace(".", "").isidentifier():
        return value
    return shared_model(b, name) if "." in name else b.fallback(b.lookup(name), shared_model(b, name))


def shared_model(b: Builder, name: str) -> int:
    label, _, model = name.rpartition(".")
    labelled = b.member(b.add(f.Named(APPLICATION, label)), model) if label else UNKNOWN
    return b.fallback(b.add(f.Named(MODEL, name)), labelled)


def _keyword(b: Builder, arguments: list[Node], name: str) -> Node | None:
    named = [part for part in arguments if part.type == "keyword_argument" and b.text(part.child(0)) == name]
    return named[0].child_by_field_name("value") if named else None


def _string(b: Builder, node: Node | None) -> str:
    """Of a string, or of the first argument of a call such as `backref("author")`."""
    if node is not None and node.type == "call":
        node = next(iter(parts(node.child_by_field_name("arguments"))), None)
    return b.text(child_of_type(node, "string_content")) if node is not None and node.type == "string" else ""


def _field_name(b: Builder, call: Called) -> str:
    """Empty unless the call is what a class's body assigns."""
    assignment = call.function.parent.parent if call.function.parent is not None else None
    is_field = b.scope.kind == CLASS and assignment is not None and assignment.type == "assignment"
    return b.text(assignment.child(0)) if assignment is not None and is_field else ""


def _other_end(b: Builder, call: Called, carrier: str) -> int:
    """The class of the related model. A name in a string is a use of it."""
    if call.values:
        spelled, value = call.arguments[0], call.values[0]
    elif (given := _keyword(b, call.arguments, "to")) is not None:
        spelled, value = given, b.lookup(b.text(given)) if given.type == "identifier" else UNKNOWN
    else:
        return UNKNOWN
    model = model_named(b, spelled, value)
    if model != value:
        b.facts.sites.append(f.Site(f.INJECTS, model, b.frame.source, spelled.start_point[0] + 1, 0, carrier))
    return model


def _add(b: Builder, model: int, name: str, value: int) -> None:
    if name.isidentifier():
        b.share(ADDED, name, b.add(f.TupleOf((b.add(f.InstanceOf(model)), value))))


def _related_manager(b: Builder, model: int, name: str) -> int:
    """It has the methods of the model's own manager."""
    related = b.fallback(b.member(model, "objects"), b.builtin("django.Manager", b.add(f.InstanceOf(model))))
    if name.isidentifier():
        b.share(RELATION, name, related)
    return related


def _settled(b: Builder, value: int) -> int:
    b.state(_Settled).add(value)
    return value


def _django_relation(b: Builder, call: Called) -> int:
    name, owner = _field_name(b, call), b.frame.owner
    # SQLAlchemy's `ForeignKey` names a column, and is never what a field is set to.
    if not name or owner is None or (model := _other_end(b, call, "Django relation")) <= f.PRIMITIVE:
        return call.result
    own, stem = b.defined(owner), f.plain_key(owner.key).lower()
    given = _keyword(b, call.arguments, "related_name")
    back = _string(b, given) if given is not None else stem if call.name == "OneToOneField" else f"{stem}_set"
    _add(b, model, back, b.add(f.InstanceOf(own)) if call.name == "OneToOneField" else _related_manager(b, own, back))
    is_many = "ManyToMany" in call.name
    return _settled(b, _related_manager(b, model, name) if is_many else b.add(f.InstanceOf(model)))


def _one_or_many(b: Builder, model: int) -> int:
    """Only the tables' foreign keys tell which."""
    one = b.add(f.InstanceOf(model))
    return b.either([one, b.builtin("sqlalchemy.Select", one)])


def _relationship(b: Builder, call: Called) -> int:
    owner = b.frame.owner
    if not _field_name(b, call) or owner is None or (model := _other_end(b, call, "SQLAlchemy relation")) == UNKNOWN:
        return call.result
    _add(b, model, _string(b, _keyword(b, call.arguments, "backref")), _one_or_many(b, b.defined(owner)))
    return _settled(b, _one_or_many(b, model))


def _get_model(b: Builder, call: Called) -> int:
    """`apps.get_model("shop", "Order")`. In a migration it gives the model as it once was."""
    names = [_string(b, argument) for argument in call.arguments[: len(call.values)]]
    if not names or not all(names) or "/migrations/" in "/" + b.path:
        return call.result
    return b.fallback(call.result, shared_model(b, ".".join(names)))


def _baked(b: Builder, call: Called) -> int:
    """`baker.make("shop.Order")`."""
    if not call.values or not imported_from(b, call.function).startswith("model_bakery"):
        return call.result
    made = b.add(f.InstanceOf(model_named(b, call.arguments[0], call.values[0])))
    return made if _keyword(b, call.arguments, "_quantity") is None else b.builtin("list", made)


FOLLOW_UPS: dict[str, FollowUp] = {
    **dict.fromkeys(("ForeignKey", "OneToOneField", "ManyToManyField", "TreeForeignKey"), _django_relation),
    **dict.fromkeys(("make", "prepare"), _baked),
    "relationship": _relationship,
    "get_model": _get_model,
}
