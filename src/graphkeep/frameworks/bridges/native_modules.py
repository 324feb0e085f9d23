"""What the bridges to JavaScript share: native classes register under a name, and scripts ask for that name.

The registry is a group of files. A script's value is every platform's module at once, so one call has several edges.
"""

import re
from collections.abc import Iterable, Iterator

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages import facts as f
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.syntax import first_part, parts
from graphkeep.languages.typescript.names import WRAPPERS

REGISTRY = "native modules"
MAX_STEPS = 6


def register(file: TracedFile, names: Iterable[str], methods: dict[str, int]) -> None:
    module = file.anonymous(SymbolKind.OBJECT)
    module.members = methods
    for name in names:
        offer(file, name, file.add(f.InstanceOf(file.defined(module))))


def offer(file: TracedFile, name: str, module: int) -> None:
    file.facts.exports[name] = file.either([module, file.facts.exports.get(name, module)])
    file.facts.groups.append(REGISTRY)


def registered(file: TracedFile, name: str) -> int:
    return file.member(file.add(f.Group(REGISTRY)), name)


def classes_in(file: TracedFile) -> Iterator[tuple[Definition, Node]]:
    for node in file.nodes_of_type("class_declaration", "object_declaration"):
        if definition := file.declared_by(node):
            yield definition, node


def constant(file: TracedFile, expression: str) -> str | None:
    """The text that a literal or one of the file's constants stands for."""
    if literal := re.fullmatch(r'@?"([^"]*)"', expression):
        return literal[1]
    name = re.escape(expression.rpartition(".")[2])
    found = re.search(rf'\b{name}\s*(?::\s*String\s*)?=\s*@?"([^"]*)"', file.source.decode())
    return found[1] if found else None


class Script:
    """Turns the values in a script that are native modules into those."""

    def __init__(self, file: TracedFile) -> None:
        self._file = file
        self._modules: dict[int, int] = {}
        self._casts: dict[int, list[int]] = {}  # what is cast to each type
        for cast in file.nodes_of_type("as_expression"):
            operand, typed = cast, file.value_at(parts(cast)[-1])
            while operand.type in WRAPPERS and parts(operand):
                operand = parts(operand)[0]
            if typed > f.PRIMITIVE:
                self._casts.setdefault(typed, []).append(file.value_at(operand))

    def _origins(self, index: int, steps: int = 0) -> list[int]:
        """The nodes that a value may be, behind its variables, conditions and casts."""
        node, variable = self._file.nodes[index], self._file.definition_at(index, SymbolKind.VARIABLE)
        behind = [variable.value] if variable else [*self._casts.get(index, ())]
        if isinstance(node, f.Either | f.Fallback):
            behind += node.options if isinstance(node, f.Either) else (node.first, node.second)
        return [index, *[found for option in behind if steps < MAX_STEPS for found in self._origins(option, steps + 1)]]

    def is_imported(self, index: int, packages: tuple[str, ...], name: str) -> bool:
        nodes = self._file.nodes
        for node in [nodes[origin] for origin in self._origins(index)]:
            if isinstance(node, f.Imported) and node.name == name and node.specifier in packages:
                return True
            if isinstance(node, f.Member) and node.name == name:
                owners = [nodes[origin] for origin in self._origins(node.owner)]
                if any(isinstance(owner, f.Imported) and owner.specifier in packages for owner in owners):
                    return True
        return False

    def members_of(self, packages: tuple[str, ...], holder: str) -> None:
        """As `NativeModules.Torch`."""
        file = self._file
        for index, node in list(enumerate(file.nodes)):
            if isinstance(node, f.Member) and self.is_imported(node.owner, packages, holder):
                self._modules[index] = registered(file, node.name)

    def calls(self) -> Iterator[tuple[Node, Node, str]]:
        """The calls whose first argument is a name, each with its function."""
        file = self._file
        for call in file.nodes_of_type("call_expression"):
            function, argument = call.child_by_field_name("function"), first_part(call.child_by_field_name("arguments"))
            if function is not None and argument is not None:
                spelled = file.text(argument)
                named = (
                    re.search(rf"\b{spelled}\s*=\s*['\"](\w+)['\"]", file.source.decode())
                    if (argument.type == "identifier" and "Module" in file.text(function))
                    else re.fullmatch(r"['\"`](\w+)['\"`]", spelled)
                )
                if named:
                    yield call, function, named[1]

    def result_of(self, call: Node, names: list[str]) -> None:
        """The first of the names that is registered counts. A type argument describes the same methods."""
        file, module = self._file, UNKNOWN
        for name in names:
            module = file.fallback(module, registered(file, name))
        if (index := file.value_at(call)) != UNKNOWN:
            specs = [file.value_at(spec) for spec in parts(call.child_by_field_name("type_arguments"))]
            self._modules[index] = file.either([module, *filter(None, specs)])

    def finish(self) -> None:
        """A cast or an annotation adds a type to a module, where it would replace any other value."""
        file, modules = self._file, self._modules

        def behind(index: int) -> list[int]:
            return list(dict.fromkeys(modules[origin] for origin in self._origins(index) if origin in modules))

        # A type that several modules are cast to tells nothing of which one a value is.
        casts = {index: found for index in self._casts if len(found := behind(index)) == 1}
        for declarator in file.nodes_of_type("variable_declarator"):
            variable = file.declared_by(declarator) or file.declared_by(declarator.parent or declarator)
            if variable and declarator.child_by_field_name("type"):
                variable.value = file.either(
                    [*behind(file.value_at(declarator.child_by_field_name("value"))), variable.value]
                )
        for index, found in casts.items():
            file.nodes.append(file.nodes[index])
            file.nodes[index] = f.Either((*found, len(file.nodes) - 1))
        for index, module in modules.items():
            file.nodes[index] = f.Either((module,))
