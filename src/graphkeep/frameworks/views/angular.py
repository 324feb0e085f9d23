"""Angular's components, directives and pipes: what templates know them by, and the templates that they render."""

import posixpath
import re
from functools import cached_property

from tree_sitter import Language, Node

from graphkeep import languages
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.views.angular_values import CORE, describe_values, library_name
from graphkeep.languages import facts as f
from graphkeep.languages.facts import Definition
from graphkeep.languages.fragments import Span
from graphkeep.languages.language import join
from graphkeep.languages.syntax import first_part, parts
from graphkeep.languages.typescript.components import angular
from graphkeep.languages.typescript.components.angular.expressions import Expressions
from graphkeep.languages.typescript.components.angular.selectors import keys_of_selector
from graphkeep.languages.typescript.components.angular.walk import seeing_only, walk
from graphkeep.worktree.sources import is_test

STRINGS = frozenset({"string", "template_string"})
BINDING_DECORATORS = frozenset({"Input", "Output"})
# With the position of the argument that has the options.
BINDING_FUNCTIONS = {"input": 1, "input.required": 0, "model": 1, "model.required": 0, "output": 0}
BINDING_FUNCTIONS |= {"outputFromObservable": 1}
CLASS_DECORATORS = re.compile(rb"@(?:\w+\.)?(?:Component|Directive|Pipe)\b|ngOnDestroy")
LIFE_CYCLE = """
    ngOnChanges ngOnInit ngDoCheck ngAfterContentInit ngAfterContentChecked ngAfterViewInit ngAfterViewChecked
    ngOnDestroy
    """.split()


def read(file: TracedFile) -> None:
    describe_values(file)
    if CLASS_DECORATORS.search(file.source):
        reader = _Reader(file)
        for node in file.nodes_of_type("class_declaration", "abstract_class_declaration", "class"):
            reader.read_class(node)


class _Reader:
    def __init__(self, file: TracedFile) -> None:
        self._file = file
        self._is_test = is_test(file.path) or ".stories." in file.path

    @cached_property
    def _expressions(self) -> Expressions:
        path = self._file.path
        grammar = languages.load(languages.family_of(path)).syntax().grammar(languages.suffix_of(path))
        return Expressions(self._file, Language(grammar), has_stand_ins=self._is_test)

    def read_class(self, node: Node) -> None:
        file = self._file
        definition = file.declared_by(node) or file.definition_at(file.value_at(node))
        holders = [node, node.parent] if node.parent and node.parent.type == "export_statement" else [node]
        for decorator in [found for holder in holders for found in holder.children_by_field_name("decorator")]:
            name, arguments = self._call_of_angular(first_part(decorator))
            options = self._options(arguments[0] if arguments else None)
            if definition and name:
                self._life_cycle(definition)
            if definition and name == "Pipe":
                transform = file.member(file.add(f.InstanceOf(file.defined(definition))), "transform")
                self._share(angular.PIPES, self._string(options.get("name")), transform)
            elif definition and name in ("Component", "Directive"):
                self._directive(definition, options)
                self._bound_members(definition, node.child_by_field_name("body"))
                self._templates(definition, options)

    def _life_cycle(self, definition: Definition) -> None:
        """An inherited hook runs too."""
        file, source = self._file, f.qualified_name(definition.key)
        instance = file.add(f.InstanceOf(file.defined(definition)))
        for hook in [hook for hook in LIFE_CYCLE if definition.bases or hook in definition.members]:
            site = f.Site(f.CARRIES, file.member(instance, hook), source, definition.line, 0, "Angular life cycle")
            file.facts.sites.append(site)

    def _directive(self, definition: Definition, options: dict[str, Node]) -> None:
        named = self._file.defined(definition)
        for key in keys_of_selector(self._string(options.get("selector"))):
            self._share(angular.DIRECTIVES, key, named)
        for name in self._string(options.get("exportAs")).split(","):
            self._share(angular.EXPORTED, name.strip(), named)
        for listed in (*parts(options.get("inputs")), *parts(options.get("outputs"))):
            described = self._options(listed)
            name, _, alias = self._string(described.get("name", listed)).partition(":")
            self._bind(definition, name.strip(), alias.strip() or self._string(described.get("alias")))

    def _bound_members(self, definition: Definition, body: Node | None) -> None:
        decorators: list[Node] = []
        for member in parts(body):
            # Those of an accessor stand before it, and those of a field inside.
            if member.type == "decorator":
                decorators.append(member)
                continue
            name = self._file.text(member.child_by_field_name("name"))
            for decorator in (*decorators, *member.children_by_field_name("decorator")):
                called, arguments = self._call_of_angular(first_part(decorator))
                if called in BINDING_DECORATORS:
                    self._bind(definition, name, self._alias(arguments))
            decorators = []
            called, arguments = self._call_of_angular(member.child_by_field_name("value"))
            if called in BINDING_FUNCTIONS:
                self._bind(definition, name, self._alias(arguments[BINDING_FUNCTIONS[called] :]))

    def _bind(self, definition: Definition, name: str, alias: str) -> None:
        if name:
            field = self._file.member(self._file.add(f.InstanceOf(self._file.defined(definition))), name)
            definition.members[angular.bound_name(alias or name)] = definition.members.get(name, field)

    def _templates(self, definition: Definition, options: dict[str, Node]) -> None:
        file, source = self._file, f.qualified_name(definition.key)
        instance = file.add(f.InstanceOf(file.defined(definition)))
        if url := self._string(options.get("templateUrl")):
            path = join(posixpath.dirname(file.path), url)
            file.share(angular.COMPONENTS, path, instance)
            file.site(f.CALLS, file.add(f.Named(angular.TEMPLATES, path)), options["templateUrl"]).source = source
        inline, host = options.get("template"), self._options(options.get("host"))
        if inline is None and not host:
            return
        with seeing_only(self._expressions, instance, source):
            for key, value in [(key, value) for key, value in host.items() if value.type in STRINGS]:
                if key.startswith(("[", "(")):
                    (self._expressions.value if key.startswith("[") else self._expressions.statements)(_inside(value))
            if inline is not None and inline.type in STRINGS:
                walk(self._expressions, _inside(inline))

    def _share(self, space: str, name: str, node: int) -> None:
        if name:
            self._file.share(angular.own_space(space, self._file.path) if self._is_test else space, name, node)

    def _call_of_angular(self, node: Node | None) -> tuple[str, list[Node]]:
        """The function's name in the library, and the arguments."""
        if node is None or node.type != "call_expression":
            return "", []
        called = library_name(self._file, self._file.value_at(node.child_by_field_name("function")), CORE)
        return called, parts(node.child_by_field_name("arguments"))

    def _options(self, literal: Node | None) -> dict[str, Node]:
        pairs = parts(literal) if literal is not None and literal.type == "object" else []
        named = [
            (self._file.text(pair.child_by_field_name("key")), pair.child_by_field_name("value")) for pair in pairs
        ]
        return {key.strip("'\""): value for key, value in named if value is not None}

    def _alias(self, arguments: list[Node]) -> str:
        return self._string(self._options(arguments[0]).get("alias", arguments[0])) if arguments else ""

    def _string(self, node: Node | None) -> str:
        return self._file.text(node)[1:-1] if node is not None and node.type in STRINGS else ""


def _inside(string: Node) -> Span:
    return Span(string.start_byte + 1, string.end_byte - 1)
