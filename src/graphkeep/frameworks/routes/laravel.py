"""Laravel. A file is a router, and so is each group; a route belongs to the nearest of them around it."""

import posixpath

from inflection import singularize

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.built_urls import laravel_action
from graphkeep.frameworks.routing.model import APP, RESTART, Choice, Handler, Ref
from graphkeep.frameworks.routing.places import Where, named
from graphkeep.frameworks.routing.reader import SERVER, VERBS, Name, Reader, reads
from graphkeep.frameworks.routing.terms import Term
from graphkeep.languages.facts import UNKNOWN, Imported
from graphkeep.languages.includes import ROOT
from graphkeep.languages.php.names import class_named

FILE = "#routes"
CONTROLLERS = "App\\Http\\Controllers"
# Each action's methods, whether it is about one item, and what follows in its path.
ACTIONS = {
    "index": ("GET", False, ""),
    "create": ("GET", False, "create"),
    "store": ("POST", False, ""),
    "show": ("GET", True, ""),
    "edit": ("GET", True, "edit"),
    "update": ("PUT PATCH", True, ""),
    "destroy": ("DELETE", True, ""),
}
LEFT_OUT = {
    "resource": "",
    "apiResource": "create edit",
    "singleton": "index create store destroy",
    "apiSingleton": "index create store destroy edit",
}


@reads("laravel", "braces")
def read(r: Reader) -> None:
    path = r.code.file.path
    r.router(named(path + FILE), APP, "api" if f"/{path}".endswith("/routes/api.php") else "")
    for call in r.code.all(t.CALL):
        if call.name == "withRouting":
            _mount_files(r, SERVER, call.get("web"), "")
            _mount_files(r, SERVER, call.get("api"), call.get("apiPrefix") or "api")
        elif call.name == "require":
            _mount_files(r, _router_around(r, call), call.item(0), "")
        elif _is_routing(call):
            _statement(r, call)


def _is_routing(call: Term) -> bool:
    start = call.chain()[0].receiver
    return start.name.rpartition("\\")[2] == "Route" or start.name == "$router"


def _statement(r: Reader, call: Term) -> None:
    router, prefix = _router_around(r, call), _attribute(r, call, "prefix")
    if call.name == "group":
        r.group(call, router, prefix)
        r.name_prefix(call, _own_name(r, call))
        _mount_files(r, r.places.own(call), call.item(-1), "")
    elif call.name in (*VERBS, "any", "match") and call.item(1, "action"):
        skip = call.name == "match"
        methods = r.code.words(call.item(0)) if skip else [call.name]
        action = call.item(1 + skip, "action")
        names = [_own_name(r, call), _unprefixed(laravel_action(r.code, action))]
        r.endpoint(
            router, methods, r.text(prefix, call.item(skip, "uri")), _handler(r, call, action), call, names=names
        )
    elif call.name in ("view", "inertia"):
        handler = Handler((), r.code.id_of(call))
        r.endpoint(router, ["GET"], r.text(prefix, call.item(0)), handler, call, names=[_own_name(r, call)])
    elif call.name in LEFT_OUT:
        _resource(r, call, r.code.string(call.item(0)), call.item(1))
    elif call.name.removesuffix("s") in LEFT_OUT:
        for name, controller in call.item(0).named.items():
            _resource(r, call, name, controller)


def _groups_around(term: Term) -> list[Term]:
    closures = [above for above in term.around() if above.kind == t.FUNCTION]
    return [closure.parent for closure in closures if closure.parent.name == "group" and _is_routing(closure.parent)]


def _router_around(r: Reader, term: Term) -> Ref:
    return next(map(r.places.own, _groups_around(term)), named(r.code.file.path + FILE))


def _attribute(r: Reader, call: Term, name: str) -> Term:
    """It is set by a call in the same chain, or by an entry of an array of options."""
    options = [item.get(name) for item in map(r.code.literal, call.items) if item.kind == t.MAP]
    return next(filter(None, [*(link.item(0) for link in call.chain() if link.name == name), *options]), t.ABSENT)


def _own_name(r: Reader, call: Term) -> Name:
    """Each `name` in a chain adds to it."""
    options = [r.code.literal(item).get("as") for item in call.items]
    pieces = [*options, *(link.item(0) for link in call.chain() if link.name in ("name", "as"))]
    return tuple(part for piece in pieces if piece for part in r.code.parts(piece))


def _unprefixed(name: str) -> str:
    return name and RESTART + name


def _mount_files(r: Reader, router: Where, files: Term, prefix: Term | str) -> None:
    for file in map(r.code.literal, r.code.elements(files)):
        if file.name == "base_path":
            specifier = r.code.string(file.item(0)).lstrip("/")
        elif file.item(0).name == "__DIR__":
            specifier = f"{ROOT}/./{posixpath.dirname(r.code.file.path)}{r.code.string(file.item(1))}"
        elif file.kind == t.TEXT:
            specifier = file.name
        else:
            continue
        r.mount(router, Ref(r.code.file.add(Imported(specifier)), FILE), prefix, replaces_prefix=True)


def _controller(r: Reader, call: Term, given: Term | str) -> list[int]:
    """A name in a string continues the namespaces of the groups around it."""
    if isinstance(given, Term) and (value := r.code.literal(given)).kind != t.TEXT:
        return [r.code.node(value)]
    name = given if isinstance(given, str) else r.code.string(given)
    spaces = [r.code.string(_attribute(r, group, "namespace")) for group in reversed(_groups_around(call))]
    words = [word for word in "\\".join([*([] if name.startswith("\\") else spaces), name]).split("\\") if word]
    return [class_named(r.code.file, "\\".join(["", *start, *words])) for start in ([CONTROLLERS], [])]


def _actions(r: Reader, controllers: list[int], action: str) -> tuple[Choice, ...]:
    return tuple(Choice(r.code.file.member(node, action)) for node in controllers if node != UNKNOWN)


def _handler(r: Reader, call: Term, given: Term) -> Handler:
    action = r.code.literal(given.get("uses") or given)
    controllers, method = [], "__invoke"
    if action.kind == t.LIST:
        controllers, method = _controller(r, call, action.item(0)), r.code.string(action.item(1)) or method
    elif action.kind == t.TEXT and "@" in action.name:
        name, _, method = action.name.partition("@")
        controllers = _controller(r, call, name)
    elif action.kind != t.FUNCTION:
        shared = next(filter(None, (_attribute(r, group, "controller") for group in _groups_around(call))), t.ABSENT)
        is_method = bool(shared) and action.kind == t.TEXT
        controllers, method = (
            _controller(r, call, shared if is_method else action),
            action.name if is_method else method,
        )
    classes = [Choice(node) for node in controllers if node != UNKNOWN]
    return Handler((*_actions(r, controllers, method), *classes), r.code.id_of(call))


def _resource(r: Reader, call: Term, name: str, controller: Term) -> None:
    kind, links = call.name.removesuffix("s"), {link.name: link for link in call.chain()}

    def listed(option: str) -> list[str]:
        return r.code.words(*(links[option].items if option in links else [_attribute(r, call, option)]))

    def item_of(word: str) -> str:
        given = _attribute(r, call, "parameters").get(word)
        if "parameter" in links and r.code.string(links["parameter"].item(0)) == word:
            given = links["parameter"].item(1)
        return f"{word}/{{{r.code.string(given) or singularize(word).replace('-', '_')}}}"

    def name_of(action: str) -> str:
        given = r.code.literal(_attribute(r, call, "names"))
        own = given.get(action)
        prefix = r.code.string(_attribute(r, call, "as")).removesuffix(".")
        for link in call.chain():
            if link.name == "name" and len(link.items) == 1:
                prefix = r.code.string(link.item(0)).removesuffix(".")
            elif link.name == "name" and r.code.string(link.item(0)) == action:
                own = link.item(1)
        is_shallow = "shallow" in links and ACTIONS[action][1]
        base = given.name if given.kind == t.TEXT else dotted.rpartition(".")[2] if is_shallow else dotted
        return r.code.string(own) or f"{prefix}.{base}.{action}".strip(".")

    folder, _, dotted = name.rpartition("/")
    *parents, own = dotted.split(".")
    above = "/".join(map(item_of, parents))
    one = f"{'' if 'shallow' in links else above}/{own if 'ingleton' in kind else item_of(own)}"
    left_out = set(LEFT_OUT[kind].split()) - ({"create", "store", "destroy"} if "creatable" in links else set())
    for action, (methods, is_one, ending) in ACTIONS.items():
        if action in (listed("only") or ACTIONS) and action not in {*left_out, *listed("except")}:
            path = r.text(_attribute(r, call, "prefix"), folder, one if is_one else f"{above}/{own}", ending)
            handler = Handler(_actions(r, _controller(r, call, controller), action))
            names = [name_of(action), _unprefixed(laravel_action(r.code, controller, action))]
            r.endpoint(_router_around(r, call), methods.split(), path, handler, call, names=names)
