"""Spring's annotated controllers."""

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.urls import ANY, HOLE
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.declared import methods_of
from graphkeep.frameworks.routing.model import APP, Constant, Ref
from graphkeep.frameworks.routing.reader import VERBS, Reader, reads
from graphkeep.frameworks.routing.terms import Term

MAPPINGS = {f"{verb.title()}Mapping": verb for verb in (*VERBS, "request")}
# The constants through which a type passes its mappings on to the types that extend or implement it.
PATH, MAPPING = "<path>", "<mapping>"


@reads("spring", "braces")
def read(r: Reader) -> None:
    for defined in r.code.all(t.CLASS):
        if defined.mark("FeignClient", "HttpExchange"):
            continue
        node, mapping = r.code.node(defined), defined.mark("RequestMapping")
        is_controller = any(mark.name.endswith("Controller") for mark in defined.marks)
        if mapping:
            r.constant(defined, PATH, paths_of(r, mapping)[0])
        for path in paths_of(r, mapping) if is_controller else ():
            r.router(Ref(node), APP, path if mapping else (Constant(r.code.member(defined, PATH), ""),))
        own = r.inheritable_routes(defined, serves=is_controller)
        for method in methods_of(defined):
            _method(r, defined, own, method, verbs_of(r, mapping))


def _method(r: Reader, defined: Term, router: Ref, method: Term, default: list[str]) -> None:
    mark, definition = method.mark(*MAPPINGS), r.code.definition(defined)
    methods = verbs_of(r, mark) or default
    if not mark:
        declared = Constant(r.code.member(defined, method.name + MAPPING), HOLE)
        if defined.marks and definition and definition.bases:
            r.endpoint(router, None, (declared,), method, method)
    elif definition and definition.kind == SymbolKind.INTERFACE:
        request = (f"{(methods or [ANY])[0].upper()} ", *r.code.parts(paths_of(r, mark)[0]))
        r.constant(defined, method.name + MAPPING, request)
    else:
        for path in paths_of(r, mark):
            r.endpoint(router, methods, path, method, mark)


def paths_of(r: Reader, mapping: Term) -> list[Term]:
    return r.code.elements(mapping.get("value", "path")) or r.code.elements(*mapping.items) or [t.ABSENT]


def verbs_of(r: Reader, mapping: Term) -> list[str]:
    return [MAPPINGS[mapping.name]] if MAPPINGS.get(mapping.name) in VERBS else r.code.words(mapping.get("method"))
