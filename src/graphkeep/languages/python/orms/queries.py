"""The queries of Django and SQLAlchemy: where one starts, and the fields that its keywords and strings name."""

from tree_sitter import Node

from graphkeep.core.text import word_set
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.fields import use_label
from graphkeep.languages.libraries import RELATION
from graphkeep.languages.python.annotations import last_name
from graphkeep.languages.python.models import (
    CLASS_NAME,
    Called,
    FollowUp,
    construct_with,
    get_key,
    imported_from,
    keywords,
    use_or_keep,
)
from graphkeep.languages.syntax import child_of_type, parts

# The members by which the descriptions give a query's object and a factory's.
ROW, MADE = "row__", "made__"

SETTING = word_set("create acreate update aupdate")
FINDING = word_set("get aget filter exclude filter_by get_or_create update_or_create aget_or_create aupdate_or_create")
LISTING = word_set("order_by values values_list only defer select_related prefetch_related latest earliest")
NAMING_NONE = word_set("all annotate distinct reverse using select_for_update first last")
GIVING_NO_QUERY = SETTING | word_set("get aget get_or_create update_or_create first last latest earliest")
# No other library's methods have these names.
ONLY_OF_QUERIES = word_set("filter exclude filter_by")
OF_SESSIONS = word_set("query execute exec scalars scalar paginate")


class _Queries(set[int]):
    """The nodes that are spelled as queries, whatever their model turns out to be."""


def manager(b: Builder, before: Node, owner: int, value: int) -> int:
    """A model whose base is another library's has a manager too."""
    return _started(b, "django.Manager", before, owner, value)


def query_property(b: Builder, before: Node, owner: int, value: int) -> int:
    return _started(b, "sqlalchemy.Query", before, owner, value) if last_name(b, before)[:1].isupper() else value


def _started(b: Builder, described: str, before: Node, owner: int, value: int) -> int:
    if owner == UNKNOWN or not (type(b.nodes[owner]) is f.ClassOf or CLASS_NAME.match(last_name(b, before))):
        return value
    query = b.fallback(value, b.builtin(described, b.add(f.InstanceOf(owner))))
    b.state(_Queries).add(query)
    return query


def made_by_factory(b: Builder, call: Called) -> int:
    """Calling one of factory_boy's classes gives an object of its model."""
    made = b.member(call.callee, MADE)
    construct_with(b, call.callee, call.arguments)
    construct_with(b, made, call.arguments, f.AS_KEY)
    return b.fallback(made, call.result)


def _query(b: Builder, call: Called) -> int:
    before = call.function.child_by_field_name("object")
    if before is None:
        return call.result
    query, result, spelled = call.receiver, call.result, last_name(b, before)
    if spelled.endswith("_set") and before.type == "attribute":
        # Such a name tells the model, whatever it is read on.
        query = b.fallback(query, b.add(f.Named(RELATION, spelled, takes_all=True)))
        result = b.fallback(result, b.add(f.Call(b.member(query, call.name))))
    is_query = query in b.state(_Queries)
    if call.name == "get" and call.values and not is_query:
        return _of_session(b, call) if spelled.endswith(("session", "db")) else get_key(b, call)
    if is_query and result != UNKNOWN and call.name not in GIVING_NO_QUERY:
        b.state(_Queries).add(result)
    if call.arguments and call.name not in NAMING_NONE:
        paths = _strings(call.arguments) if call.name in LISTING else keywords(call.arguments)
        for path in paths:
            action = f.WRITES if call.name in SETTING else f.REFERENCES
            _follow(b, b.member(query, ROW), path, action, is_sure=is_query or call.name in ONLY_OF_QUERIES)
    return result


def _of_session(b: Builder, call: Called) -> int:
    """A session often has no known type. Only a model or a query as the argument gives a result."""
    if call.result == UNKNOWN and call.receiver != UNKNOWN:
        return UNKNOWN
    if call.function.type != "attribute" or not call.values or call.values[0] <= f.PRIMITIVE:
        return call.result
    if call.name in ("query", "get") and not CLASS_NAME.match(last_name(b, call.arguments[0])):
        return call.result
    method = b.member(b.builtin("sqlalchemy.Session"), call.name)
    return b.fallback(call.result, b.add(f.Call(method, tuple(call.values))))


def _shortcut(b: Builder, call: Called) -> int:
    """`get_object_or_404(Model, name=value)`, which takes a query as well."""
    if call.values and call.values[0] != UNKNOWN:
        model = b.fallback(b.member(call.values[0], ROW), b.add(f.InstanceOf(call.values[0])))
        for keyword in keywords(call.arguments):
            _follow(b, model, keyword)
    return call.result


def _condition(b: Builder, call: Called) -> int:
    """`Q(name=value)` and `F("name")` are of whichever model they come to be used with."""
    if imported_from(b, call.function).startswith("django"):
        for path in (*keywords(call.arguments), *_strings(call.arguments)):
            _follow(b, UNKNOWN, path)
    return call.result


def _save(b: Builder, call: Called) -> int:
    for keyword in keywords(call.arguments):
        for path in _strings(parts(keyword.next_named_sibling)) if b.text(keyword) == "update_fields" else ():
            _follow(b, call.receiver, path)
    return call.result


def _strings(items: list[Node]) -> list[Node]:
    return [content for item in items if (content := child_of_type(item, "string_content")) is not None]


def _follow(b: Builder, model: int, at: Node, action: int = f.REFERENCES, *, is_sure: bool = True) -> None:
    """`owner__team__name` reads a field at each step. Unless it surely names fields, only a known one counts."""
    spelled = b.text(at)
    path = spelled.removeprefix("-")
    offset = len(spelled) - len(path)
    for name in path.split("__"):
        if not name.isidentifier():
            return
        if is_sure:
            field = use_or_keep(b, model, name, at, action, offset)
        elif (field := use_label(b, model, name, at, action)) != UNKNOWN:
            b.facts.sites[-1].column += offset
        offset += len(name.encode()) + len("__")
        if offset < len(spelled):
            model = b.fallback(b.member(field, ROW), field)


FOLLOW_UPS: dict[str, FollowUp] = {
    **dict.fromkeys((*SETTING, *FINDING, *LISTING, *NAMING_NONE), _query),
    **dict.fromkeys(OF_SESSIONS, _of_session),
    **dict.fromkeys(("Q", "F"), _condition),
    **dict.fromkeys(("get_object_or_404", "get_list_or_404"), _shortcut),
    "save": _save,
}
