"""Rails. Its routes are blocks within blocks, each of which narrows the path, the module or the controller."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from inflection import camelize, pluralize, singularize

from graphkeep.core import urls
from graphkeep.core.ids import NO_SYMBOL, symbol_id
from graphkeep.core.urls import HOLE
from graphkeep.frameworks.routes.rails_names import Naming
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.model import APP, INNER, PART, RESTART, Choice, Handler, Ref
from graphkeep.frameworks.routing.places import named
from graphkeep.frameworks.routing.reader import VERBS, Reader, reads
from graphkeep.frameworks.routing.terms import Term
from graphkeep.languages import facts as f
from graphkeep.languages.ruby.constants import constant

# Each action's methods, what it is on, and what follows in its path.
ACTIONS = {
    "index": ("GET", "collection", ""),
    "create": ("POST", "collection", ""),
    "new": ("GET", "new", ""),
    "show": ("GET", "member", ""),
    "edit": ("GET", "member", "edit"),
    "update": ("PATCH PUT", "member", ""),
    "destroy": ("DELETE", "member", ""),
}
MAX_DEPTH = 40


@dataclass(frozen=True)
class Scope:
    router: Ref
    path: str = ""
    module: str = ""
    controller: str = ""
    outer_path: str = ""  # without the resources around it, which is where a shallow member goes
    is_shallow: bool = False
    resource: tuple[tuple[str, str], ...] = ()  # the paths of its collection, a member and a new member
    depth: int = 0
    naming: Naming = field(default_factory=Naming)


@reads("rails", "colons")
def read(r: Reader) -> None:
    own = named(f"{r.code.file.path}#routes")
    draws = [call for call in r.code.calls("draw", "append", "prepend") if call.receiver.name == "routes"]
    for draw in draws:
        owner = draw.receiver.receiver
        if owner.name.endswith("::Engine"):
            engine = Ref(r.code.node(owner))
            r.router(engine, PART)
            _block(r, draw.item(-1), Scope(engine, module=owner.name.removesuffix("::Engine").strip(":")))
        else:
            r.router(own, APP)
            _block(r, draw.item(-1), Scope(own))
    if not draws:
        r.router(own, INNER)
        _block(r, r.code.top, Scope(own))


def _block(r: Reader, block: Term, scope: Scope) -> None:
    scope = replace(scope, depth=scope.depth + 1)
    for term in block.items if scope.depth < MAX_DEPTH else ():
        if term.kind == t.LOOP:
            for _ in r.code.rows(term):
                _block(r, term, scope)
        elif term.kind == t.CALL and not term.receiver:
            _statement(r, term, scope)
        elif term.kind == t.OTHER:
            _block(r, term, scope)


def _statement(r: Reader, call: Term, scope: Scope) -> None:
    body = call.item(-1) if call.item(-1).kind == t.FUNCTION else t.ABSENT
    names = [r.code.string(name) for name in r.code.elements(*call.items) if name is not body]
    first = next(iter(names), "")
    match call.name:
        case "root":
            name = scope.naming.of_root(_option(r, call, "as", "root"))
            _serve(r, call, scope, ["GET"], scope.path, r.code.string(call.get("to")) or first, name)
        case verb if verb in (*VERBS, "match"):
            _verb(r, call, scope)
        case "resources" | "resource":
            for name in names:
                _resource(r, call, body, scope, name)
        case "concerns":
            _concerns(r, call.items, scope)
        case "mount":
            engine, *at = call.item(0).items if call.item(0).kind == t.SPREAD else (call.item(0), call.get("at"))
            r.mount(scope.router, engine, r.text(scope.path, *at))
        case "draw" if not scope.module.strip("/"):
            folder = re.sub(r"routes(?:/.*|\.rb)$", "routes", r.code.file.path)
            drawn = named(f"{folder}/{first}.rb#routes")
            r.mount(scope.router, drawn, scope.path, names=[scope.naming.prefix], separator="_")
        case name if name != "concern":
            _block(r, body, _scope_within(r, call, scope, first))


def _scope_within(r: Reader, call: Term, scope: Scope, name: str) -> Scope:
    """For the block of a call whose first argument is `name`."""
    match call.name:
        case "namespace":
            path, module = _option(r, call, "path", name), _option(r, call, "module", name)
            naming = scope.naming.within(_option(r, call, "as", name), _option(r, call, "shallow_prefix"))
            return _narrowed(r, call, replace(scope, controller="", naming=naming), path, module)
        case "scope":
            naming = scope.naming.within(_option(r, call, "as"), _option(r, call, "shallow_prefix"))
            scope = replace(scope, naming=naming)
            return _narrowed(r, call, scope, _option(r, call, "path", name), _option(r, call, "module"))
        case "controller":
            return replace(scope, controller=name)
        case "member" | "collection" | "new":
            return replace(scope, path=dict(scope.resource).get(call.name, HOLE), naming=scope.naming.on(call.name))
        case "shallow":
            return replace(scope, is_shallow=True)
    return scope


def _option(r: Reader, call: Term, name: str, default: str = "") -> str:
    given = call.get(name)
    if not given:
        return default
    return "" if given.name == "nil" else r.code.string(given)


def _narrowed(r: Reader, call: Term, scope: Scope, path: str, module: str) -> Scope:
    return replace(
        scope,
        path=f"{scope.path}/{path}",
        outer_path=f"{scope.outer_path}/{_option(r, call, 'shallow_path', path)}",
        module=f"{scope.module}/{module}",
        controller=_option(r, call, "controller", scope.controller),
        is_shallow=call.get("shallow").name == "true" if call.get("shallow") else scope.is_shallow,
    )


def _verb(r: Reader, call: Term, scope: Scope) -> None:
    given, target = call.item(0).items if call.item(0).kind == t.SPREAD else (call.item(0), call.get("to"))
    name = r.code.string(given)
    methods = r.code.words(call.get("via")) if call.name == "match" else [call.name]
    above = dict(scope.resource).get(_option(r, call, "on"), scope.path)
    words = re.sub(r"\(.*\)", "", name).strip("/").replace("-", "_")
    controller = _option(r, call, "controller", scope.controller)
    implied = f"{controller}#{_option(r, call, 'action', words)}" if controller else "#".join(words.rsplit("/", 1))
    to = r.code.string(target)
    if "#" not in to and HOLE not in to:
        to = f"{controller}#{to}" if to else implied
    naming = scope.naming.on(_option(r, call, "on"))
    helper = naming.of_given(_option(r, call, "as")) if call.get("as") else naming.of_action(name)
    path = name if call.get("path").name == "nil" else _option(r, call, "path", name)
    _serve(r, call, scope, methods, f"{above}/{path}", to, helper)


def _resource(r: Reader, call: Term, body: Term, scope: Scope, name: str) -> None:
    is_many = call.name == "resources"
    inner = _narrowed(r, call, scope, "", _option(r, call, "module"))
    word, key = _option(r, call, "path", name), _option(r, call, "param", "id")
    collection = f"{scope.path}/{word}"
    one = f"{scope.outer_path}/{word}" if inner.is_shallow and is_many else collection
    paths = {"collection": collection, "member": f"{one}/:{key}" if is_many else one, "new": f"{collection}/new"}
    controller = _option(r, call, "controller", name if is_many else pluralize(name))
    nested = f"{one}/:{singularize(_option(r, call, 'as', name))}_{key}" if is_many else one
    naming = scope.naming.in_resource(_option(r, call, "as", name), is_many=is_many, is_shallow=inner.is_shallow)
    inner = replace(inner, path=nested, controller=controller, resource=tuple(paths.items()), naming=naming)
    kept = r.code.words(call.get("only")) if call.get("only") else ACTIONS
    for action, (methods, on, ending) in ACTIONS.items():
        if action in kept and action not in r.code.words(call.get("except")) and (is_many or action != "index"):
            to, helper = f"{controller}#{action}", naming.on(on).of_action(action)
            _serve(r, call, inner, methods.split(), f"{paths[on]}/{ending}", to, helper, is_sure=False)
    _concerns(r, [call.get("concerns")], inner)
    _block(r, body, inner)


def _concerns(r: Reader, names: Sequence[Term], scope: Scope) -> None:
    wanted = r.code.words(*names)
    for concern in r.code.all(t.CALL) if wanted else ():
        # One that is declared later cannot be used yet, which also keeps a concern from using itself.
        if concern.name == "concern" and concern.item(0).name in wanted and concern.end <= names[0].start:
            _block(r, concern.item(-1), scope)


def _serve(
    r: Reader, call: Term, scope: Scope, methods: list[str], path: str, to: str, helper: str, *, is_sure: bool = True
) -> None:
    """An action that is named outright may be a template alone, and then its controller is the handler."""
    file = r.code.file
    controller, _, action = to.partition("#")
    words = (controller if controller.startswith("/") else f"{scope.module}/{controller}").split("/")
    choices = []
    if action and HOLE not in to:
        owner = constant(file, "::" + "::".join(camelize(word) for word in words if word) + "Controller")
        choices = [Choice(file.member(file.add(f.InstanceOf(owner)), action))]
        if is_sure:
            choices.append(Choice(owner))
        file.facts.sites.append(f.Site(f.REFERENCES, choices[0].node, "", call.line, 0))
    handler = Handler(tuple(choices), symbol_id(file.path) if is_sure else NO_SYMBOL)
    path = _without_parentheses(path)
    is_free = scope.naming.claim(helper, urls.joined(path))
    names = [helper if is_free else "", f"{RESTART}{'/'.join(filter(None, words))}#{action}" if choices else ""]
    r.endpoint(scope.router, methods, path, handler, call, names=names)


def _without_parentheses(path: str) -> str:
    """What is in them may be left out."""
    path = path.replace("(.:format)", "")
    while (inner := re.search(r"\(([^()]*)\)", path)) is not None:
        path = path.replace(inner[0], re.sub(r"(:\w+)\??", r"\1?", inner[1]))
    return path
