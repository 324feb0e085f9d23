"""The code's side of Rails' views: actions, `render`, layouts and helpers. A template's `render` is read here too."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inflection import pluralize, singularize, underscore
from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages import facts as f
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.ruby import views
from graphkeep.languages.ruby.context import object_of
from graphkeep.languages.ruby.expressions import literal_name, method_named, result_of
from graphkeep.languages.syntax import enclosing, parts

RENDERS = ("render", "render_to_string")
RESPONDS = ("render", "redirect_to", "redirect_back", "redirect_back_or_to", "head", "send_data", "send_file")
# Their options name a partial as those of `render` do.
STREAM_RECEIVER, BROADCAST = "turbo_stream", "broadcast_"
RENDERER = re.compile(r"(?:\w*Controller|.*\brenderer|controller|helpers|view_context)")
CONTROLLER_PATH = re.compile(r"/app/(?:controllers|mailers)/(?!concerns/)(.+?)(?:_controller)?\.rb$")
MAX_RECEIVER_BYTES = 100


class _Renderer(NamedTuple):
    """The code around a `render`."""

    folders: list[str]  # in which a relative name is looked for
    state: list[int]
    is_controller: bool = False  # a bare name is an action's template, and no partial
    format: str = ""


class _Arguments(NamedTuple):
    first: Node | None  # unless it is an option
    options: dict[str, Node]
    is_open: bool  # there may be more options


def read(file: TracedFile) -> None:
    code = _Code(file)
    for node in file.nodes_of_type("class", "module", "call", "assignment"):
        if node.type == "call":
            code.read_call(node)
        elif node.type == "assignment" and (value := node.child_by_field_name("right")) and value.type == "hash":
            code.read_options(value)
        elif owner := file.declared_by(node):
            code.read_class(node, owner)


def _choices(file: TracedFile, node: Node | None) -> list[tuple[Node, str]]:
    """The literal names that an expression may be."""
    if node is None:
        return []
    if node.type == "conditional":
        sides = map(node.child_by_field_name, ("consequence", "alternative"))
        return [found for side in sides for found in _choices(file, side)]
    if node.type == "parenthesized_statements":
        return [found for part in parts(node)[-1:] for found in _choices(file, part)]
    return [(node, name)] if re.fullmatch(r"[\w/.-]+", name := literal_name(file, node)) else []


class _Code:
    def __init__(self, file: TracedFile) -> None:
        self._file, self._path = file, "/" + file.path
        self._view = file.state(views.Walked).view
        self._folder = found[1] if (found := CONTROLLER_PATH.search(self._path)) else ""

    def _arguments(self, listed: Node | None) -> _Arguments:
        """Of a call, or the pairs of a hash."""
        given = [part for one in parts(listed) for part in (parts(one) if one.type == "hash" else [one])]
        pairs = [(literal_name(self._file, pair.child_by_field_name("key")), pair) for pair in given]
        # `story:` alone has the variable of its name for a value.
        options = {key: pair.child_by_field_name("value") or pair for key, pair in pairs if key}
        others = [part for key, part in pairs if not key and part.type != "block_argument"]
        first = others.pop(0) if others and others[0] == given[0] and "splat" not in others[0].type else None
        return _Arguments(first, options, bool(others))

    def _name_of(self, call: Node) -> str:
        return self._file.text(call.child_by_field_name("method") if call.type == "call" else call)

    def _renderer(self, node: Node) -> _Renderer:
        """`node` is a class, or some code."""
        file, view = self._file, self._view
        if view:
            folders = [] if view.is_sidecar else [view.folder]
            state = [] if view.is_sidecar else [file.add(f.Named(views.STATE, view.name))]
            return _Renderer([*folders, views.BASE_FOLDER], state, format=view.format)
        outer = node if node.type == "class" else enclosing(node, "class", "module")
        owner = file.declared_by(outer) if outer is not None else None
        if outer is None or owner is None or not re.search("/app/(?:controllers|mailers)/", self._path):
            return _Renderer([views.BASE_FOLDER], [UNKNOWN])
        parent = underscore(file.text(outer.child_by_field_name("superclass")).strip("<: ").replace("::", "/"))
        parent, namespace = parent.removesuffix("_controller"), self._folder.rpartition("/")[0]
        folders = [self._folder, f"{namespace}/{parent}".strip("/"), parent, views.BASE_FOLDER]
        return _Renderer([folder for folder in dict.fromkeys(folders) if folder], [object_of(file, owner)], True)

    def read_class(self, node: Node, owner: Definition) -> None:
        file = self._file
        if "/app/helpers/" in self._path and node.type == "module":
            for name, member in owner.members.items():
                if file.definition_at(member, SymbolKind.METHOD):
                    file.share(views.HELPERS, name, member)
        if node.type != "class" or "." in f.qualified_name(owner.key):
            return
        if (sidecar := views.view_at(file.path)) and sidecar.is_sidecar:
            self._show(node, [sidecar.name], _Renderer([], [object_of(file, owner)]))
        elif self._folder:
            self._controller(node)

    def _controller(self, node: Node) -> None:
        renderer, statements = self._renderer(node), parts(node.child_by_field_name("body"))
        self._give(views.STATE, self._folder + "/", UNKNOWN, {}, renderer.state)
        if not any(self._name_of(statement) == "layout" for statement in statements):
            self._show(node, [f"layouts/{self._folder}"], renderer)
        for method in self._public_methods(statements):
            body = parts(method.child_by_field_name("body"))
            if not any(self._responds(statement) for statement in body):
                name = self._file.text(method.child_by_field_name("name"))
                self._show(method, [f"{folder}/{name}" for folder in renderer.folders], renderer)

    def _public_methods(self, statements: list[Node]) -> Iterator[Node]:
        is_public = True
        for statement in statements:
            if statement.type == "identifier" and self._name_of(statement) in ("public", "protected", "private"):
                is_public = self._name_of(statement) == "public"
            elif statement.type == "method" and is_public:
                yield statement

    def _responds(self, statement: Node) -> bool:
        """Whether it leaves the action's own template out. A `render` with only a status or a layout does not."""
        if statement.type != "call" or statement.child_by_field_name("receiver") is not None:
            return False
        name, options = self._name_of(statement), self._arguments(statement.child_by_field_name("arguments")).options
        return name in RESPONDS or (name == "mail" and bool(options.keys() & {"template_name", "template_path"}))

    def read_call(self, call: Node) -> None:
        file, name, receiver = self._file, self._name_of(call), call.child_by_field_name("receiver")
        is_long = receiver is not None and receiver.end_byte - receiver.start_byte > MAX_RECEIVER_BYTES
        on = "?" if is_long else file.text(receiver)
        is_render = name in RENDERS and (not on or RENDERER.fullmatch(on))
        is_macro = not on and name in ("layout", "helper_method", "mail") and not self._view
        if not (is_render or is_macro or on == STREAM_RECEIVER or name.startswith(BROADCAST)):
            return
        arguments, renderer = self._arguments(call.child_by_field_name("arguments")), self._renderer(call)
        if is_render:
            is_controller = on.endswith(("Controller", "renderer"))
            self._render(call, arguments, renderer._replace(is_controller=is_controller) if on else renderer)
        elif not is_macro:
            self._partial(arguments.options.get("partial"), arguments.options, renderer)
        elif name == "helper_method":
            self._helper_methods(call)
        elif name == "mail":
            self._mail(call, arguments.options, renderer)
        elif arguments.first is not None and arguments.first.type != "simple_symbol":
            self._layout(arguments.first, renderer)

    def read_options(self, hash_literal: Node) -> None:
        """`@sidebar = {partial: "tags"}` is kept for a `render` in the view."""
        options = self._arguments(hash_literal).options
        if "partial" in options:
            self._partial(options["partial"], options, self._renderer(hash_literal))

    def _helper_methods(self, call: Node) -> None:
        file, outer = self._file, enclosing(call, "class", "module")
        if outer is not None and (owner := file.declared_by(outer)):
            for name in filter(None, [literal_name(file, at) for at in parts(call.child_by_field_name("arguments"))]):
                owner.members[views.HELPER + name] = method_named(file, name, object_of(file, owner))

    def _mail(self, call: Node, options: dict[str, Node], renderer: _Renderer) -> None:
        file = self._file
        if options.keys() & {"template_name", "template_path"}:
            folders = [folder for _, folder in _choices(file, options.get("template_path"))] or renderer.folders
            for name in self._or_action(call, options.get("template_name")):
                self._show(call, [f"{folder}/{name}" for folder in folders], renderer)

    def _or_action(self, call: Node, named: Node | None) -> list[str]:
        if named is not None:
            return [name for _, name in _choices(self._file, named)]
        method = enclosing(call, "method")
        return [] if method is None else [self._file.text(method.child_by_field_name("name"))]

    def _layout(self, named: Node | None, renderer: _Renderer) -> None:
        for at, name in _choices(self._file, named):
            self._show(at, [name if name.startswith("layouts/") else f"layouts/{name}"], renderer)

    def _render(self, call: Node, arguments: _Arguments, renderer: _Renderer) -> None:
        first, options, is_open = arguments
        is_named = bool(_choices(self._file, first))
        if first is not None and not is_named:
            self._objects(first, renderer)
        elif is_named and not renderer.is_controller:
            self._partial(first, {}, renderer, self._locals(arguments), is_open)
        elif "partial" in options:
            self._partial(options["partial"], options, renderer)
        else:
            self._template(call, arguments, renderer)
        if renderer.is_controller and "partial" not in options:
            self._layout(options.get("layout"), renderer)
        elif first is None:
            self._partial(options.get("layout"), options, renderer)

    def _template(self, call: Node, arguments: _Arguments, renderer: _Renderer) -> None:
        options = arguments.options
        named = arguments.first or options.get("template") or options.get("action")
        is_own = renderer.is_controller and options.keys() <= {"layout", "status", "locals", "formats", "content_type"}
        given, is_open = self._locals_option(options)
        for name in self._or_action(call, named) if named is not None or is_own else ():
            is_absolute = "template" in options or ("/" in name and "action" not in options)
            paths = [name] if is_absolute else [f"{folder}/{name}" for folder in renderer.folders]
            self._show(call if named is None else named, paths, renderer, given, is_open)

    def _locals(self, arguments: _Arguments) -> dict[str, int]:
        return {name: self._file.value_at(value) for name, value in arguments.options.items()}

    def _locals_option(self, options: dict[str, Node]) -> tuple[dict[str, int], bool]:
        """And whether there may be more."""
        given = options.get("locals")
        if given is None or given.type != "hash":
            return {}, given is not None
        pairs = self._arguments(given)
        return self._locals(pairs), pairs.is_open

    def _partial(
        self,
        named: Node | None,
        options: dict[str, Node],
        renderer: _Renderer,
        given: dict[str, int] | None = None,
        is_open: bool = False,
    ) -> None:
        file = self._file
        if given is None:
            given, is_open = self._locals_option(options)
        for at, name in _choices(file, named):
            variable = literal_name(file, options.get("as")) or name.rpartition("/")[2].partition(".")[0]
            own = {variable: file.value_at(options["object"])} if "object" in options else {}
            if "collection" in options:
                own = {variable: self._element(file.value_at(options["collection"]))}
            paths = [name] if "/" in name else [f"{folder}/{name}" for folder in renderer.folders]
            self._show(at, [views.partial_of(path) for path in paths], renderer, given | own, is_open)

    def _element(self, collection: int) -> int:
        return result_of(self._file, method_named(self._file, "first", collection))

    def _objects(self, named: Node, renderer: _Renderer) -> None:
        """`render @stories` goes by their class. Where that is not known, it is taken for the one of their name."""
        file, value = self._file, self._file.value_at(named)
        word = self._name_of(named).lstrip("@")
        if not word.isidentifier() or word == "new":
            return
        one = singularize(word)
        paths = [f"{pluralize(one)}/_{one}"]
        if namespace := renderer.folders[0].rpartition("/")[0]:
            paths.insert(0, f"{namespace}/{paths[0]}")
        by_class = file.fallback(file.member(value, views.PARTIAL), file.member(self._element(value), views.PARTIAL))
        options = self._arguments(named.parent)
        given = self._locals(options) | {one: value if one == word else self._element(value)}
        self._show(named, paths, renderer, given, options.is_open, by_class)

    def _show(
        self,
        at: Node,
        paths: list[str],
        renderer: _Renderer,
        given: dict[str, int] | None = None,
        is_open: bool = False,
        template: int = UNKNOWN,
    ) -> None:
        """Render the first of some views that exists, in the renderer's own format if it comes in several."""
        file, names = self._file, [path.lstrip("/").partition(".")[0] for path in paths]
        for name in names:
            for spelled in (f"{name}.{renderer.format}", name) if renderer.format else (name,):
                template = file.fallback(template, file.add(f.Named(views.VIEWS, spelled)))
        file.site(f.CALLS, template, at).source = file.symbol_around(
            at if at.type in ("class", "method") else enclosing(at, "class", "module", "method", "singleton_method")
        )
        marks = {views.GIVEN + name: views.given_mark(file) for name in given or ()}
        for name in names:
            self._give(views.STATE, name, template, {}, renderer.state)
            if given or is_open:
                self._give(views.LOCALS, name, template, (given or {}) | marks, [UNKNOWN] if is_open else [])

    def _give(self, space: str, name: str, template: int, members: dict[str, int], bases: list[int]) -> None:
        context = self._file.anonymous(SymbolKind.OBJECT)
        context.value, context.members, context.bases = template, members, bases
        self._file.share(space, name, self._file.defined(context))
