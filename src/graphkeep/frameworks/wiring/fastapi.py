"""FastAPI runs what `Depends` names. That stands in a parameter's default or annotation, which no term holds."""

from tree_sitter import Node

from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages import facts as f
from graphkeep.languages.python.annotations import subscripted
from graphkeep.languages.syntax import first_part

CARRIER = "FastAPI dependency"


def read(file: TracedFile) -> None:
    for site in [site for site in file.facts.sites if site.name.removeprefix(".") in ("Depends", "Security")]:
        point = (site.line - 1, site.column)
        call = file.root.descendant_for_point_range(point, point)
        while call is not None and call.type != "call":
            call = call.parent
        if call is not None and (given := _dependency(call)) is not None:
            named = file.value_at(given.child_by_field_name("attribute") or given)
            # An object is run by its `__call__`.
            target = file.fallback(file.member(named, f.CALL), named)
            source = site.source or file.symbol_around(call)
            file.facts.sites.append(f.Site(f.CARRIES, target, source, site.line, 0, CARRIER))


def _dependency(call: Node) -> Node | None:
    """With no argument, it is the parameter's type."""
    if (given := first_part(call.child_by_field_name("arguments"))) is not None:
        return given.child_by_field_name("value") if given.type == "keyword_argument" else given
    around = call.parent
    if around is not None and around.type == "typed_default_parameter":
        return first_part(around.child_by_field_name("type"))
    # In `Annotated[Paging, Depends()]`.
    while around is not None and around.type in ("type", "type_parameter"):
        around = around.parent
    annotated = next(iter(subscripted(around)[1]), None) if around is not None else None
    return first_part(annotated) if annotated is not None and annotated.type == "type" else annotated
