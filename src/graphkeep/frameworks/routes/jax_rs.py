"""JAX-RS, in Java and Kotlin."""

import re

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.urls import HOLE, METHODS
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.declared import TYPE, class_named, methods_of
from graphkeep.frameworks.routing.model import APP, Constant, Ref
from graphkeep.frameworks.routing.reader import INHERITABLE, Reader, reads
from graphkeep.frameworks.routing.terms import Term
from graphkeep.languages import facts as f

APPLICATIONS, PATH = "JAX-RS application", "<application path>"
# After a type's name, the place for the routes of the classes that implement it.
IMPLEMENTATIONS = "#implementations"
PACKAGE = re.compile(rb"^package +([\w.]+)", re.MULTILINE)


@reads("jax-rs", "braces")
def read(r: Reader) -> None:
    for defined in r.code.all(t.CLASS):
        definition = r.code.definition(defined)
        if application := defined.mark("ApplicationPath"):
            _application(r, defined, application.item(0, "value"))
        elif definition and not defined.mark("RegisterRestClient", "FeignClient"):
            _resource(r, defined, definition)


def path_of(marked: Term) -> Term:
    return marked.mark("Path").item(0, "value")


def _homes(r: Reader) -> list[str]:
    """An application serves the resources of its own module, or else those in and below its package."""
    file = r.code.file
    declared = PACKAGE.search(file.source)
    words = declared[1].decode().split(".") if declared else []
    module = f"/{file.path}".rpartition("/src/")[0] + "/"
    return [module, *(".".join(words[:count]) for count in range(len(words), 1, -1))]


def _application(r: Reader, defined: Term, path: Term) -> None:
    r.constant(defined, PATH, tuple(p.removesuffix("*") if isinstance(p, str) else p for p in r.code.parts(path)))
    for home in _homes(r)[:2]:
        r.code.file.share(APPLICATIONS, home, r.code.node(defined))


def _application_path(r: Reader) -> str | Constant:
    file = r.code.file
    path: str | Constant = ""
    for home in reversed(_homes(r)):
        path = Constant(file.member(file.add(f.Named(APPLICATIONS, home)), PATH), path)
    return path


def _resource(r: Reader, defined: Term, definition: f.Definition) -> None:
    """An interface serves nothing itself: it lends its annotations to the classes that implement it."""
    node, is_interface = r.code.node(defined), definition.kind == SymbolKind.INTERFACE
    own = r.inheritable_routes(defined, serves=bool(defined.mark("Path")))
    if defined.mark("Path"):
        r.router(Ref(node), APP, r.text((_application_path(r),), path_of(defined)))
        if is_interface:
            r.mount(Ref(node), Ref(node, IMPLEMENTATIONS))
    elif definition.bases:
        r.places.flow(own, Ref(node, IMPLEMENTATIONS, inherits=True))
    for method in methods_of(defined):
        verb, mapping = method.mark(*METHODS), f"{method.name}<JAX-RS {len(method.parameters)}>"
        if verb and is_interface:
            r.constant(defined, mapping, (f"{verb.name} /", *r.code.parts(path_of(method))))
        elif verb:
            r.endpoint(own, [verb.name], path_of(method), method, verb)
        elif method.mark("Path"):
            r.mount(own, _sub_resources(r, method), path_of(method))
        elif definition.bases and not is_interface:
            r.endpoint(own, None, (Constant(r.code.member(defined, mapping), HOLE),), method, method)


def _sub_resources(r: Reader, locator: Term) -> list[Ref]:
    """By its declared type, or else by the class that it is seen to return."""
    declared = locator.get(TYPE)
    returned = [r.code.literal(term.item(0)) for term in locator.walk() if term.kind == t.RETURN]
    types = returned if declared.name in ("", "Object", "Any", "Class") else [declared]
    nodes = filter(None, (class_named(r.code, each) for each in types))
    return [ref for node in nodes for ref in (Ref(node, INHERITABLE, inherits=True), Ref(node, IMPLEMENTATIONS))]
