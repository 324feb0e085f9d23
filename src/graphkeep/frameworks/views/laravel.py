"""The code's side of Laravel's views: who renders one with what data, and the classes that stand behind components."""

import posixpath
import re

from inflection import dasherize, underscore
from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages import facts as f
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.php import views
from graphkeep.languages.php.expressions import string_in
from graphkeep.languages.php.views import Data, argument_values
from graphkeep.languages.syntax import child_of_type, enclosing, first_part, parts

CALLS = ("function_call_expression", "member_call_expression", "scoped_call_expression", "object_creation_expression")
FUNCTIONS = ("method_declaration", "function_definition", "anonymous_function")
# The receivers that are Laravel's factory of views.
FACTORY = re.compile(r"(?:.*\\)?View|view\(\)|.*(?:\$|->)(?:view|viewFactory)|app\(.view.\)")
MAIL_METHODS = ("markdown", "text")
CONTENT_LABELS = ("view", "html", "text", "markdown")
# The ends of the names of base classes.
COMPONENT_BASE, MAIL_BASE = "Component", "Mailable"
CLASS_FOLDERS = {"/View/Components/": views.COMPONENTS, "/Livewire/": views.LIVEWIRE}
COMPOSED = "<composed>"  # the member of a composer's class that holds what it adds to a view
MAX_RECEIVER_BYTES = 100


def read(file: TracedFile) -> None:
    code = _Code(file)
    for call in code.calls:
        code.read_call(call)
    for node in code.classes:
        code.read_class(node)


def _is_within(node: Node, outer: Node) -> bool:
    return outer.start_byte <= node.start_byte < outer.end_byte


class _Code:
    def __init__(self, file: TracedFile) -> None:
        self._file = file
        found = file.nodes_of_type(*CALLS, "class_declaration", "assignment_expression")
        self.calls = [node for node in found if node.type in CALLS]
        self.classes = [node for node in found if node.type == "class_declaration"]
        self._assignments = [node for node in found if node.type == "assignment_expression"]

    def _name_of(self, call: Node) -> str:
        named = call.child_by_field_name("name") or call.child_by_field_name("function") or first_part(call)
        return self._file.text(named).rpartition("\\")[2]

    def _receiver_of(self, call: Node) -> str:
        receiver = call.child_by_field_name("object") or call.child_by_field_name("scope")
        is_short = receiver is not None and receiver.end_byte - receiver.start_byte < MAX_RECEIVER_BYTES
        return self._file.text(receiver) if is_short else ""

    def read_call(self, call: Node) -> None:
        name, receiver = self._name_of(call), self._receiver_of(call)
        facade, arguments = receiver.rpartition("\\")[2], argument_values(call)
        if call.type == "object_creation_expression":
            if name == "Content":
                self._content(call)
        elif not arguments:
            return
        elif (facade, name) == ("Route", "view"):
            self._render(call, arguments[1:])
        elif self._renders(call, name, facade):
            self._render(call, arguments)
        elif FACTORY.fullmatch(receiver):
            self._on_factory(call, name, arguments)
        elif name == "loadViewsFrom" and len(arguments) == 2:
            self._register(string_in(self._file, arguments[1]), arguments[0])
        elif facade == "Blade":
            self._on_compiler(name, arguments)

    def _renders(self, call: Node, name: str, facade: str) -> bool:
        if name in MAIL_METHODS:
            return self._base_around(call).endswith(MAIL_BASE) or self._file.mentions(b"MailMessage")
        if name in ("layout", "extends"):
            return "/Livewire/" in self._file.path
        if name == "view":
            # A policy's `view` is given a user, and never a string.
            return call.type != "scoped_call_expression" or facade == "Response"
        return name in ("loadView", "defaultView", "defaultSimpleView") or (facade, name) == ("Mail", "send")

    def _on_factory(self, call: Node, name: str, arguments: list[Node]) -> None:
        file = self._file
        if name in ("make", "first"):
            self._render(call, arguments)
        elif name == "share":
            views.give(file, views.EVERY_VIEW, UNKNOWN, self._added(arguments))
        elif name in ("composer", "creator") and len(arguments) == 2:
            self._composer(*arguments)
        elif name in ("addNamespace", "prependNamespace") and len(arguments) == 2:
            self._register(string_in(file, arguments[0]), arguments[1])

    def _on_compiler(self, name: str, arguments: list[Node]) -> None:
        """`Blade::component` takes the alias and the class or view in either order."""
        file = self._file
        if name == "component" and len(arguments) == 2:
            is_class_last = arguments[1].type == "class_constant_access_expression"
            target, alias = arguments[::-1] if is_class_last else arguments
            view = string_in(file, target)
            component = views.view_named(file, view) if view else file.value_at(target)
            file.share(views.COMPONENTS, string_in(file, alias), component)

    def _register(self, namespace: str, path: Node) -> None:
        written = self._file.text(path)
        tail = "".join(re.findall(r"""["']([^"']*)["']""", written))
        bases = {"__DIR__": posixpath.dirname(self._file.path), "resource_path": "resources", "base_path": "."}
        for start, base in bases.items():
            if namespace and written.startswith(start):
                group = views.folder_group(posixpath.normpath(f"{base or '.'}/{tail}"))
                self._file.share(views.NAMESPACES, namespace, self._file.add(f.Group(group)))

    def _composer(self, named: Node, composer: Node) -> None:
        file = self._file
        if composer.type == "class_constant_access_expression":
            data = Data({}, [file.member(file.add(f.InstanceOf(file.value_at(composer))), COMPOSED)])
        else:
            data = self._added_within(composer)
        if string_in(file, named) == views.EVERY_VIEW:
            views.give(file, views.EVERY_VIEW, UNKNOWN, data)
        for at, name in views.names_in(file, named):
            template = views.view_named(file, name)
            self._site(f.REFERENCES, template, at)
            views.give(file, name, template, data)

    def _content(self, made: Node) -> None:
        """`new Content(view: 'mail.order', with: [...])` in a mailable."""
        file, labelled = self._file, {}
        for index, argument in enumerate(parts(child_of_type(made, "arguments"))):
            label = file.text(argument.child_by_field_name("name")) or ("" if index else "view")
            labelled[label] = parts(argument)[-1:]
        if file.mentions(b"Mailables"):
            for label in filter(labelled.get, CONTENT_LABELS):
                self._render(made, [*labelled[label], *labelled.get("with", ())])

    def _site(self, action: int, template: int, at: Node) -> None:
        self._file.site(action, template, at).source = self._file.symbol_around(enclosing(at, *FUNCTIONS[:2]))

    def _render(self, call: Node, arguments: list[Node]) -> None:
        file = self._file
        if not arguments or not (named := self._names_in(arguments[0])):
            return
        data = views.merged([self._of_class(call), *map(self._data, arguments[1:2]), *self._chained(call)])
        for at, name in named:
            template = views.view_named(file, name)
            self._site(f.CALLS, template, at)
            views.give(file, name, template, data)

    def _assigned(self, variable: Node) -> list[tuple[Node, Node]]:
        """The two sides of each earlier assignment in the same function, to a variable or to one of its items."""
        function, name = enclosing(variable, *FUNCTIONS) or self._file.root, self._file.text(variable)
        found = []
        for assignment in self._assignments if variable.type == "variable_name" else ():
            left, right = assignment.child_by_field_name("left"), assignment.child_by_field_name("right")
            is_earlier = function.start_byte <= assignment.start_byte and assignment.end_byte <= variable.start_byte
            if is_earlier and left and right and self._file.text(left).partition("[")[0] == name:
                found.append((left, right))
        return found

    def _names_in(self, node: Node) -> list[tuple[Node, str]]:
        values = [right for left, right in self._assigned(node) if left.type == "variable_name"]
        return [found for value in (node, *values) for found in views.names_in(self._file, value)]

    def _value(self, node: Node) -> int:
        """`$this` would be taken for the receiver of whatever is called on it later."""
        value = self._file.value_at(node)
        held = self._file.nodes[value]
        return self._file.add(f.InstanceOf(self._file.add(f.Defined(held.key)))) if type(held) is f.Receiver else value

    def _data(self, node: Node) -> Data:
        return views.data_in(self._file, node, self._value, self._data_in_variable)

    def _data_in_variable(self, variable: Node) -> Data:
        """An array that is built step by step. Its own earlier states are not followed again."""
        found = []
        for left, right in self._assigned(variable):
            if left.type == "variable_name":
                found.append(views.data_in(self._file, right, self._value, lambda _other: Data({}, [UNKNOWN])))
            elif len(pieces := parts(left)) == 2 and pieces[0].type == "variable_name":
                key = string_in(self._file, pieces[1])
                found.append(Data({"$" + key: self._value(right)}, []) if key else Data({}, [UNKNOWN]))
        return views.merged(found) if found else Data({}, [UNKNOWN])

    def _added(self, arguments: list[Node]) -> Data:
        """By `with` or `share`, which take a name and a value or else an array."""
        if len(arguments) == 2 and (name := string_in(self._file, arguments[0])):
            return Data({"$" + name: self._value(arguments[1])}, [])
        return views.merged([self._data(argument) for argument in arguments[:1]])

    def _chained(self, call: Node) -> list[Data]:
        found = []
        while (outer := call.parent) is not None and outer.type == "member_call_expression":
            call, name, arguments = outer, self._name_of(outer), argument_values(outer)
            if name == "with":
                found.append(self._added(arguments))
            elif name.startswith("with") and len(arguments) == 1:
                found.append(Data({f"${name[4].lower()}{name[5:]}": self._value(arguments[0])}, []))
        return found

    def _added_within(self, function: Node) -> Data:
        calls = [call for call in self.calls if _is_within(call, function) and self._name_of(call) == "with"]
        on_view = [call for call in calls if self._file.text(call).startswith("$view")]
        return views.merged([self._added(argument_values(call)) for call in on_view])

    def _base_around(self, node: Node) -> str:
        owner = enclosing(node, "class_declaration")
        return self._file.text(owner and child_of_type(owner, "base_clause"))

    def _of_class(self, call: Node) -> Data:
        """A component or a mailable gives its view its properties, and a component its methods too."""
        file, node = self._file, enclosing(call, "class_declaration")
        owner = file.declared_by(node) if node is not None else None
        is_component = self._base_around(call).endswith(COMPONENT_BASE) or bool(self._component_names())
        if owner is None or not (is_component or self._base_around(call).endswith(MAIL_BASE)):
            return Data({}, [])
        return self._state_of(owner)

    def _state_of(self, owner: Definition) -> Data:
        file = self._file
        instance = file.add(f.InstanceOf(file.defined(owner)))
        methods = [name for name, node in owner.members.items() if file.definition_at(node, SymbolKind.METHOD)]
        callable_ones = {f"${name}": owner.members[name] for name in methods if f"${name}" not in owner.members}
        return Data(callable_ones | {"$this": instance}, [instance])

    def _component_names(self) -> list[tuple[str, str]]:
        """The space and the name that the file's folder gives its class."""
        path = "/" + self._file.path.removesuffix(".php")
        inside = [(space, path.rpartition(folder)[2]) for folder, space in CLASS_FOLDERS.items() if folder in path]
        return [(space, dasherize(underscore(name)).replace("/", ".")) for space, name in inside]

    def read_class(self, node: Node) -> None:
        file = self._file
        if (owner := file.declared_by(node)) is None:
            return
        if "compose" in owner.members:
            composed = file.anonymous(SymbolKind.OBJECT)
            composed.members = self._added_within(node).variables
            owner.members[COMPOSED] = file.add(f.InstanceOf(file.defined(composed)))
        for space, name in self._component_names():
            folder, _, last = name.rpartition(".")
            for tag in (name, folder) if last in ("index", folder.rpartition(".")[2]) and folder else (name,):
                file.share(space, tag, file.defined(owner))
            if space == views.LIVEWIRE and "render" not in owner.members:
                template = views.view_named(file, f"livewire.{name}")
                file.site(f.CALLS, template, node).source = f.qualified_name(owner.key)
                views.give(file, f"livewire.{name}", template, self._state_of(owner))
