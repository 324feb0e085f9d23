"""Fastify. Each `register` makes a router, which its plugin gets as the first parameter."""

import posixpath
import re

from graphkeep.core.ids import symbol_id
from graphkeep.core.urls import HOLE
from graphkeep.frameworks.routing import model as m
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.places import Where, named
from graphkeep.frameworks.routing.reader import VERBS, Reader, reads
from graphkeep.frameworks.routing.terms import ABSENT, Term
from graphkeep.languages import facts as f

FRAMEWORK = "fastify"
ADDS_ROUTE = (*VERBS, "all")
CHAINED = "route register withTypeProvider addHook addSchema decorate decorateRequest decorateReply setErrorHandler"
WRAPPER = r"fastify-plugin(?:\.fastifyPlugin)?"
AUTOLOAD = r"(?:@fastify/|fastify-)autoload(?:\.(?:fastifyA|a)utoload)?"
INSTANCE, MAY_BE_INSTANCE = "FastifyInstance", "FastifyAutoloaded"
# After a plugin's name, the place of the router on which it is registered. `fastify-plugin` passes that one on.
PARENT = "#parent"
# What autoload makes of a folder's name.
AS_PREFIX, AS_PARAMETER, AS_NOTHING = "prefix", "parameter", "nothing"


@reads(FRAMEWORK, "colons")
def read(r: Reader) -> None:
    for call in r.code.library_calls(r"fastify(?:\.[fF]astify)?"):
        r.router(call, m.APP)
    for call in r.code.calls("register"):
        if r.code.is_library(call.item(0), AUTOLOAD):
            _autoload(r, call, r.code.literal(call.item(1)))
        elif call.receiver:
            _register(r, call)
    for call in r.code.library_calls(WRAPPER):
        if call.parent.kind in t.BINDINGS:
            suffix = m.parameter_suffix(0) if _encapsulates(r, call) else PARENT
            _give(r, named(symbol_id(r.code.file.path, r.places.name_of(call.parent)) + suffix), call.item(0))
    _endpoints(r)
    r.chainable(*ADDS_ROUTE, *CHAINED.split())
    _assume_instances(r)
    r.places.pass_on()


def _endpoints(r: Reader) -> None:
    for call in r.code.calls(*ADDS_ROUTE):
        last = r.code.literal(call.item(-1))
        handler = last.get("handler") if last.kind == t.MAP else call.item(-1)
        if len(call.items) > 1 and handler:
            _endpoint(r, call, [call.name], call.item(0), handler)
    for call in r.code.calls("route"):
        route = r.code.literal(call.item(0))
        if path := route.get("url", "path"):
            _endpoint(r, call, r.code.words(route.get("method")), path, route.get("handler"))


def _endpoint(r: Reader, call: Term, methods: list[str], path: Term, handler: Term) -> None:
    """A plugin that `fastify-plugin` wraps has to put `options.prefix` before its paths itself."""
    first, *rest = _summed(r.code.literal(path))
    if rest and first.kind == t.MEMBER and first.name == "prefix":
        prefixed = r.places.own(call.head)
        r.group(prefixed, call.receiver, first)
        r.endpoint(prefixed, methods, tuple(part for term in rest for part in r.code.parts(term)), handler, call)
    else:
        r.endpoint(call.receiver, methods, path, handler, call)


def _summed(term: Term) -> list[Term]:
    return [each for item in term.items for each in _summed(item)] if term.kind == t.SUM and term.items else [term]


def _register(r: Reader, call: Term) -> None:
    # The call itself gives back the router that it is made on.
    inner, plugin = r.places.own(call.head), r.code.literal(call.item(0))
    r.group(inner, call.receiver, r.code.literal(call.item(1)).get("prefix"))
    if plugin.kind == t.CALL and r.code.is_library(plugin, WRAPPER):
        _give(r, inner if _encapsulates(r, plugin) else call.receiver, plugin.item(0))
    else:
        _give(r, inner, plugin)
        if node := _node(r, plugin):
            r.places.flow(call.receiver, m.Ref(node, PARENT))


def _node(r: Reader, plugin: Term) -> int:
    """`import("./plugin")` stands for the module's default export."""
    if plugin.kind == t.CALL and plugin.name == "import":
        return r.code.file.add(f.Imported(r.code.string(plugin.item(0)), "default"))
    return r.code.node(plugin)


def _encapsulates(r: Reader, wrapper: Term) -> bool:
    return r.code.literal(wrapper.item(1)).get("encapsulate").name == "true"


def _give(r: Reader, router: Where, plugin: Term) -> None:
    function = r.code.literal(plugin)
    if function.kind == t.FUNCTION:
        r.places.flow(router, list(map(r.places.own, function.parameters[:1])), framework=FRAMEWORK)
    elif node := _node(r, function):
        r.places.flow(router, m.Ref(node, m.parameter_suffix(0)), framework=FRAMEWORK)


def _assume_instances(r: Reader) -> None:
    """A plugin's parameter seldom has a type of its own."""
    for function in r.code.all(t.FUNCTION):
        for first in function.parameters[:1]:
            if not first.typed and (first.name == "fastify" or "FastifyPlugin" in function.parent.typed):
                first.typed = INSTANCE
    _autoloaded(r)
    r.assume_by_type(INSTANCE, m.PART)
    r.assume_by_type(MAY_BE_INSTANCE, m.INNER)


def _loader(folder: str, naming: str) -> m.Ref:
    return named(f"#autoload {naming} {folder}")


def _autoload(r: Reader, call: Term, options: Term) -> None:
    """`dir` is `join(__dirname, "routes")` or the like."""
    given = r.code.literal(options.get("dir"))
    pieces = [r.code.string(piece) for piece in given.items[1:]] if given.name in ("join", "resolve") else [HOLE]
    folder = posixpath.normpath(posixpath.join(posixpath.dirname(r.code.file.path), "/".join([".", *pieces])))
    naming = AS_PARAMETER if options.get("routeParams").name == "true" else AS_PREFIX
    if options.get("dirNameRoutePrefix"):
        naming = {"false": AS_NOTHING, "true": naming}.get(options.get("dirNameRoutePrefix").name, "")
    loader = r.places.own(call.head)
    r.group(loader, call.receiver, r.text(m.ANCHOR, r.code.literal(options.get("options")).get("prefix")))
    r.places.flow(loader, _loader(folder, naming))


def _autoloaded(r: Reader) -> None:
    """Mount the file's own plugin on whichever folder above it is loaded."""
    plugin = _exported(r, "default", "exports")
    is_wrapped = plugin.kind == t.CALL and r.code.is_library(plugin, WRAPPER)
    function = r.code.literal(plugin.item(0)) if is_wrapped else plugin
    if function.kind == t.NAME:
        function = next((each for each in r.code.top.items if each.name == function.name), ABSENT)
    if function.kind != t.FUNCTION or not function.parameters:
        return
    instance = function.parameters[0]
    instance.typed = instance.typed or MAY_BE_INSTANCE
    folders = r.code.file.path.split("/")[:-1]
    for depth in range(1, len(folders) + 1):
        below = "/".join(folders[depth:])
        prefixes = {AS_PREFIX: below, AS_PARAMETER: re.sub(r"(?<![^/])_", ":", below), AS_NOTHING: ""}
        for naming, prefix in prefixes.items():
            own = r.text(_exported(r, "autoPrefix") or prefix)
            if is_wrapped or _exported(r, "prefixOverride"):
                own = r.text(m.RESTART, ABSENT if is_wrapped else _exported(r, "prefixOverride"))
            r.mount(_loader("/".join(folders[:depth]), naming), instance, own)


def _exported(r: Reader, *names: str) -> Term:
    """The value that the top of the file gives to one of these names."""
    for binding in r.code.all(t.DECLARE, t.ASSIGN):
        name = binding.head.name if binding.head else "default"
        if name in names and not binding.enclosing(t.FUNCTION, t.CLASS):
            return r.code.literal(binding.item(0))
    default = r.code.file.definition_at(r.code.file.facts.exports.get(names[0], f.UNKNOWN))
    return next((each for each in r.code.top.items if default and r.code.definition(each) is default), ABSENT)
