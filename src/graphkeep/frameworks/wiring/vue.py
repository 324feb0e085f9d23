"""`app.component("Name", Child)` lets every template of a Vue application render the child."""

from graphkeep.core.kinds import SymbolKind
from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages import platform_of
from graphkeep.languages.facts import name_group
from graphkeep.languages.places import publish
from graphkeep.languages.syntax import parts
from graphkeep.languages.typescript.auto_imports import COMPONENT_PREFIX, pascal_case, registry_of


def read(file: TracedFile) -> None:
    for call in file.nodes_of_type("call_expression"):
        arguments = parts(call.child_by_field_name("arguments"))
        is_registration = file.text(call.child_by_field_name("function")).endswith(".component")
        if is_registration and [argument.type for argument in arguments] == ["string", "identifier"]:
            entry = file.anonymous(SymbolKind.VARIABLE)
            entry.value = file.value_at(arguments[1])
            name = COMPONENT_PREFIX + pascal_case(file.text(arguments[0])[1:-1])
            publish(file, name, entry, registry_of(file.path))
            file.facts.groups.append(name_group(platform_of(file.path), name))
