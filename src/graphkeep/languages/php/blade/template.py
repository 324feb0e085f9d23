"""Walk a Blade template: the names that it answers to, its variables, and the views and components that it renders."""

import re
from collections.abc import Callable

from tree_sitter import Language, Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.php import views
from graphkeep.languages.php.blade.markup import ATTRIBUTE, TAG, Mark, Translation
from graphkeep.languages.php.expressions import string_in
from graphkeep.languages.php.names import Names, class_named
from graphkeep.languages.php.statements import Directives
from graphkeep.languages.php.views import Data
from graphkeep.languages.syntax import parts

VARIABLE = re.compile(rb"\$[A-Za-z_]\w*")
PACKAGE_FOLDERS = frozenset({"modules", "packages", "plugins", "themes", "src"})
# Where the view stands among the arguments. Its data come next.
INCLUDES = dict.fromkeys(["include", "includeif", "includefirst", "extends", "extendsfirst"], 0)
INCLUDES |= {"includewhen": 1, "includeunless": 1}
ISOLATED = ("component", "componentfirst", "includeisolated")  # these pass on none of the template's variables


def walk(translation: Translation, b: Builder, nodes: list[Node], _grammar: Language) -> None:
    template = _Template(b, translation)
    for node in nodes:
        b.visit(node)
    template.finish()


def _share(b: Builder) -> str:
    """Returns the view's name. Without a folder of views around it, any end of its path may be that."""
    b.facts.definitions[""] = Definition("", SymbolKind.CLASS)
    own, steps = b.add(f.Defined("")), b.path.removesuffix(".blade.php").split("/")
    lowered = [step.lower() for step in steps[:-1]]
    roots = [i + 1 for i, step in enumerate(lowered) if step == "views"]
    root = next((i for i in roots if lowered[i - 2] == "resources"), roots[0] if roots else 0)
    name, above = ".".join(steps[root:]), lowered[:root]
    if root and PACKAGE_FOLDERS.isdisjoint(above):
        b.share(views.VIEWS, name, own)
    for start in [root] if root else range(len(steps)):
        b.share(views.PACKAGE_VIEWS, ".".join(steps[start:]), own)
    for package in [step for step in above if step not in ("src", "resources", "views")][-1:]:
        b.share(views.PACKAGE_VIEWS, f"{package.replace('-', '').replace('_', '')}::{name}", own)
    b.facts.groups.append(views.folder_group("/".join(steps[:root])))
    b.facts.exports[name] = own
    return name


class _Template:
    def __init__(self, b: Builder, translation: Translation) -> None:
        self._b = b
        self._name = views.context_name(_share(b))
        self._components: list[Definition] = []  # what takes the attributes of the last tag
        self._layouts: list[Definition] = []
        self._given = {name: self._variable(name) for name in sorted(set(VARIABLE.findall(translation.code)))}
        for name, value in self._given.items():
            b.bind(name.decode(), value, variable=True)
        b.frame.receiver = self._given.get(b"$this", UNKNOWN)
        for alias, written in translation.aliases.items():
            b.state(Names).aliases[f.TYPES, alias] = written.strip("\\").replace("\\", ".")
        b.state(Directives).update({at: self._reader(mark) for at, mark in translation.marks.items()})

    def _variable(self, name: bytes) -> int:
        b = self._b
        given, common = (f.Named(views.CONTEXTS, key, member=name.decode()) for key in (self._name, views.EVERY_VIEW))
        return b.fallback(b.add(given), b.add(common))

    def finish(self) -> None:
        """A layout is rendered last, with all that the template has set by then."""
        for layout in self._layouts:
            layout.members = self._own_variables() | layout.members
        self._b.finish()

    def _own_variables(self) -> dict[str, int]:
        named = self._b.names_of(self._b.module).items()
        return {
            name: node for name, node in named if name[1:].isidentifier() and self._given.get(name.encode()) != node
        }

    def _reader(self, mark: Mark) -> Callable[[Node], None]:
        if mark.kind == TAG:
            return lambda node: self._tag(mark.name, node)
        if mark.kind == ATTRIBUTE:
            return lambda node: self._attribute(mark.name, node)
        return lambda node: self._directive(mark.name, node)

    def _directive(self, name: str, call: Node) -> None:
        arguments = views.argument_values(call)
        if name in INCLUDES or name in ISOLATED:
            self._include(name, arguments)
        elif name == "props" and arguments:
            for variable, default in self._data(arguments[0]).variables.items():
                self._b.bind(variable, default, variable=True, merges=True)
        else:
            values = [self._b.visit(argument) for argument in arguments]
            if name == "each" and len(arguments) > 2:
                self._each(arguments, values[1])
            elif name == "inject" and len(arguments) == 2:
                self._inject(arguments[0], arguments[1], values[1])
            elif name == "livewire" and arguments:
                self._livewire(string_in(self._b, arguments[0]), arguments[0])

    def _data(self, node: Node | None) -> Data:
        def of_other(other: Node) -> Data:
            self._b.visit(other)
            return Data({}, [UNKNOWN])

        return views.data_in(self._b, node, self._b.visit, of_other)

    def _include(self, directive: str, arguments: list[Node]) -> None:
        b, position = self._b, INCLUDES.get(directive, 0)
        view, given, *_ = *arguments[position:], None, None
        for argument in arguments:
            if argument != given:
                b.visit(argument)
        data, is_layout = self._data(given), directive.startswith("extends")
        if directive not in ISOLATED:
            inherited = Data({} if is_layout else self._own_variables(), [b.add(f.Named(views.CONTEXTS, self._name))])
            data = views.merged([inherited, data])
        contexts = [views.render(b, at, name, data) for at, name in views.names_in(b, view)]
        self._layouts += contexts if is_layout else ()

    def _each(self, arguments: list[Node], items: int) -> None:
        b = self._b
        data = Data({"$" + string_in(b, arguments[2]): b.member(items, f.ELEMENT)}, [])
        for position, given in ((0, data), (3, Data({}, []))):
            for at, name in views.names_in(b, arguments[position] if position < len(arguments) else None):
                views.render(b, at, name, given)

    def _inject(self, variable: Node, service: Node, named: int) -> None:
        b = self._b
        if service.type in ("string", "encapsed_string"):
            written = "".join(map(b.text, parts(service))).replace("\\\\", "\\")
            named = class_named(b, "\\" + written.lstrip("\\"))
            b.site(f.REFERENCES, named, service)
        b.bind("$" + string_in(b, variable), b.add(f.InstanceOf(named)), variable=True)

    def _livewire(self, name: str, at: Node) -> None:
        b = self._b
        single_file = views.view_named(b, f"livewire.{name}")
        b.site(f.CALLS, b.fallback(b.add(f.Named(views.LIVEWIRE, name)), single_file), at)

    def _tag(self, tag: str, at: Node) -> None:
        """A class goes before an anonymous component, which may be a folder's `index` or have the folder's name."""
        b, self._components = self._b, []
        if tag.startswith("livewire:"):
            self._livewire(tag.removeprefix("livewire:"), at)
            return
        namespace, _, name = tag[2:].rpartition("::")
        if name.partition(":")[0] in ("slot", "dynamic-component"):
            return
        view = f"{namespace}{'::' if namespace else ''}components.{name}"
        candidates = [view, f"{view}.index", f"{view}.{name.rpartition('.')[2]}"]
        if namespace:
            # `anonymousComponentPath` gives the components' own folder a namespace.
            candidates.append(tag[2:])
        component = b.add(f.Named(views.COMPONENTS, tag[2:]))
        for candidate in candidates:
            component = b.fallback(component, views.view_named(b, candidate))
        b.site(f.CALLS, component, at)
        contexts = dict.fromkeys(map(views.context_name, candidates))
        self._components = [views.give(b, context, component, Data({}, [])) for context in contexts]

    def _attribute(self, name: str, node: Node) -> None:
        b = self._b
        values = [b.visit(part) for part in ([node] if node.type == "variable_name" else views.argument_values(node))]
        variable = "$" + re.sub(r"-(.)", lambda dashed: dashed[1].upper(), name)
        for component in self._components if values else ():
            component.members[variable] = values[0]
