"""The results that a call's arguments tell: a container's service, a relation, a factory, a repository."""

import re

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.php.described import COLLECTION, QUERIED, QUERY, REPOSITORY
from graphkeep.languages.php.expressions import string_in
from graphkeep.languages.php.models import SCOPE
from graphkeep.languages.php.names import class_named, full_name
from graphkeep.languages.php.views import argument_values, names_in
from graphkeep.languages.syntax import first_part

SERVICES = "php service"  # the space of what a container has under a string
OWN_REPOSITORY = "<repository>"
SCOPE_CARRIER = "Eloquent scope"

# Given `Mailer::class`, these hand out a mailer. The number is that of the arguments that each may have.
CONTAINER_CALLS = {"app": 2, "resolve": 2, "make": 2, "makeWith": 2, "get": 1, "find": 2, "getReference": 2}
BINDINGS = frozenset({"bind", "singleton", "scoped", "instance"})
RELATIONS = frozenset(
    """belongsTo belongsToMany hasMany hasManyThrough hasOne hasOneThrough morphMany morphOne morphToMany
    morphedByMany""".split()
)
CONTAINER = re.compile(r"(?:\$(?:this->)?(?:app|container)|app\(\)|\\?App)")
# The prelude's member that has what each method gives its closure.
GIVEN_TO_CLOSURE = {
    **dict.fromkeys("each map filter reject first contains every flatMap mapWithKeys groupBy".split(), "$to_each"),
    **dict.fromkeys("keyBy partition sortBy sortByDesc sum transform unique".split(), "$to_each"),
    **dict.fromkeys("where orWhere whereNot when unless".split(), "$to_refine"),
    **dict.fromkeys("chunk chunkById".split(), "$to_chunk"),
}


def service_named(b: Builder, name: str) -> int:
    return b.add(f.Named(SERVICES, name))


def _told_by_class(b: Builder, name: str, named: int, count: int) -> int:
    instance = b.add(f.InstanceOf(named))
    if name in RELATIONS:
        return b.builtin(QUERY, instance)
    if name == "getRepository":
        return b.fallback(b.member(instance, OWN_REPOSITORY), b.builtin(REPOSITORY, instance))
    return instance if count <= CONTAINER_CALLS[name] else UNKNOWN


def _is_on_container(b: Builder, call: Node) -> bool:
    owner = call.child_by_field_name("object") or call.child_by_field_name("scope")
    return owner is None or CONTAINER.fullmatch(b.text(owner)) is not None


def _service(b: Builder, call: Node, name: str, key: str, values: list[int]) -> int:
    if not key or name in RELATIONS or not _is_on_container(b, call):
        return UNKNOWN
    if name not in BINDINGS:
        return service_named(b, key)
    if len(values) > 1 and values[1] > f.PRIMITIVE:
        b.share(SERVICES, key, b.add(f.InstanceOf(values[1])))
    return UNKNOWN


def _factory(b: Builder, written: str) -> int:
    """By Laravel's rule, `App\\Models\\Shop\\Cart` has `Database\\Factories\\Shop\\CartFactory`."""
    path = full_name(b, written).partition(".")[2].removeprefix("Models.").replace(".", "\\")
    model = b.add(f.InstanceOf(class_named(b, written)))
    return b.add(f.InstanceOf(class_named(b, f"\\Database\\Factories\\{path}Factory"), (model,)))


def told_result(b: Builder, call: Node, name: str, arguments: list[Node], values: list[int], result: int) -> int:
    """`result` is what the callee itself says."""
    if name == "factory" and (scope := call.child_by_field_name("scope")) is not None:
        return b.fallback(_factory(b, b.text(scope)), result)
    if name == "collect" and len(values) == 1 and call.type == "function_call_expression":
        return b.fallback(result, _collected(b, values[0]))
    if not values or not (name in CONTAINER_CALLS or name in RELATIONS or name in BINDINGS or name == "getRepository"):
        return result
    if name not in BINDINGS and b.text(arguments[0]).endswith("::class"):
        return b.fallback(result, _told_by_class(b, name, values[0], len(values)))
    return b.fallback(result, _service(b, call, name, string_in(b, first_part(arguments[0])), values))


def _collected(b: Builder, items: int) -> int:
    return UNKNOWN if items == UNKNOWN else b.builtin(COLLECTION, b.member(items, f.ELEMENT))


def carry_scopes(b: Builder, call: Node, owner: int, at: Node) -> None:
    """A query's `visible()`, and `scopes('visible')`, run its model's `scopeVisible`."""
    name = b.text(at)
    if name == "scopes":
        model = b.either([owner, b.member(owner, QUERIED)])
        names = [named for argument in argument_values(call) for _, named in names_in(b, argument)]
    elif call.type == "scoped_call_expression" or type(b.nodes[owner]) is f.Receiver or name.startswith("assert"):
        return
    else:
        model, names = b.member(owner, QUERIED), [name]
    for named in names:
        b.site(f.CARRIES, b.member(model, SCOPE + named), at, SCOPE_CARRIER)
