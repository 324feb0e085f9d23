"""The annotations of Spring for GraphQL, and of Netflix's DGS."""

from graphkeep.documents.graphql.facts import Schema
from graphkeep.documents.graphql.syntax import ROOTS
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring

ROOT_OF = {name: root for root in ROOTS.values() for name in (f"{root}Mapping", f"Dgs{root}")}


def read(file: TracedFile) -> None:
    w, schema = Wiring(file), Schema(file)
    for mark in w.code.calls(*ROOT_OF, "SchemaMapping", "BatchMapping", "DgsData"):
        method = mark.decorated
        if method.kind != t.FUNCTION:
            continue
        owner = mark.get("typeName", "parentType") or method.enclosing(t.CLASS).mark("SchemaMapping").get("typeName")
        # Without a name, the type is that of the first parameter, or of its items.
        source = next((parameter.typed for parameter in method.parameters), "").rpartition("<")[2].strip(">? ")
        name = mark.item(0, "field", "name", "value")
        schema.field(
            ROOT_OF.get(mark.name) or (w.code.string(owner) if owner else source),
            w.code.string(name) if name else method.name,
            resolver=w.target(method),
        )
