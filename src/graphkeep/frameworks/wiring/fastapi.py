"""FastAPI runs what `Depends` names. That stands in a parameter's default or annotation, which no term holds."""

from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages import facts as f
from graphkeep.languages.syntax import first_part

CARRIER = "FastAPI dependency"


def read(file: TracedFile) -> None:
    for site in [site for site in file.facts.sites if site.name.removeprefix(".") in ("Depends", "Security")]:
        point = (site.line - 1, site.column)
        call = file.root.descendant_for_point_range(point, point)
        while call is not None and call.type != "call":
            call = call.parent
        given = first_part(call.child_by_field_name("arguments")) if call is not None else None
        if given is None and call is not None and call.parent is not None:
            # With no argument, it makes the parameter's type.
            given = first_part(call.parent.child_by_field_name("type"))
        elif given is not None and given.type == "keyword_argument":
            given = given.child_by_field_name("value")
        if given is not None and (named := file.value_at(given.child_by_field_name("attribute") or given)):
            # An object is run by its `__call__`.
            target = file.fallback(file.member(named, f.CALL), named)
            file.facts.sites.append(f.Site(f.CARRIES, target, site.source, site.line, 0, CARRIER))
