"""gqlgen: the methods of `userResolver` resolve the fields of `User`."""

import re

from graphkeep.documents.graphql.facts import Schema
from graphkeep.frameworks.routing.dialect import spelled
from graphkeep.frameworks.trace import TracedFile

RECEIVER = re.compile(r"\b(\w+)Resolver\)")


def read(file: TracedFile) -> None:
    schema = Schema(file)
    for method in [node for node in file.top_level if node.type == "method_declaration"]:
        receiver, name, parameters = (
            spelled(method.child_by_field_name(part)) for part in ("receiver", "name", "parameters")
        )
        owner, definition = RECEIVER.search(receiver), file.declared_by(method)
        if owner and definition and name[:1].isupper() and "context.Context" in parameters:
            schema.field(owner[1], name, resolver=file.defined(definition))
