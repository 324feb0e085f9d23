"""A Razor file as a class: its directives, the members in its `@code`, and what it has from the framework."""

import posixpath
import re
from collections.abc import Iterator
from functools import partial

from tree_sitter import Language, Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder, Frame
from graphkeep.languages.csharp import razor
from graphkeep.languages.csharp.razor.code import plain_code, with_words
from graphkeep.languages.csharp.razor.components import Components
from graphkeep.languages.csharp.razor.markup import Markup
from graphkeep.languages.csharp.razor.parser import parse
from graphkeep.languages.csharp.razor.tree import Child, Code, Directive, Element, Members
from graphkeep.languages.csharp.razor.views import Views
from graphkeep.languages.csharp.types import type_of
from graphkeep.languages.facts import NOTHING, UNKNOWN, Definition
from graphkeep.languages.fragments import Span, blanked
from graphkeep.languages.language import BY_PLACE, Embedded, join, upwards
from graphkeep.languages.scopes import FUNCTION
from graphkeep.languages.syntax import child_of_type, parts
from graphkeep.languages.typed import declarations as typed

CLASS_HEAD = (b"class", b"C", b"{")


def unpack(source: bytes, *, is_component: bool) -> Embedded:
    """The code is the members in all the file's blocks, inside one class."""
    directives, children = parse(source, is_component=is_component)
    blocks = list(_member_blocks(children))
    code = bytearray(blanked(source))
    for block in blocks:
        code[slice(*block.span)] = plain_code(source, block)
    start = len(code) - len(code.lstrip())
    # At the very start of a file there may be no room. Methods are then read as functions in the class.
    if start < len(code) and (head := with_words(bytes(code[:start]), CLASS_HEAD)).strip():
        code[:start] = head
        code += b"}"
    return Embedded(bytes(code), "cs", partial(_walk, directives, children, blocks))


def _member_blocks(children: list[Child]) -> Iterator[Code]:
    for child in children:
        if isinstance(child, Members):
            yield child.code
        elif isinstance(child, Element):
            yield from _member_blocks(child.children)


def _walk(
    directives: list[Directive],
    children: list[Child],
    blocks: list[Code],
    b: Builder,
    nodes: list[Node],
    grammar: Language,
) -> None:
    markup = (Components if b.path.endswith(razor.COMPONENT_SUFFIX) else Views)(b, grammar)
    file = _File(b, markup, directives)
    file.open_namespaces()
    owner = file.declare()
    with typed.type_header(b, owner):
        file.read_header(owner)
        with typed.type_body(b, owner):
            file.inject()
            markup.start(owner, file.type_in("model"))
            for block in blocks:
                markup.code.expect_markup(block)
            for node in nodes:
                b.visit(node.child_by_field_name("body") if node.type == "class_declaration" else node)
            with b.within(Frame("", b.frame.prefix, local=True, owner=owner, receiver=b.frame.receiver), FUNCTION):
                file.read_uses()
                markup.walk(children)
    b.finish()


class _File:
    def __init__(self, b: Builder, markup: Markup, directives: list[Directive]) -> None:
        self._b, self._markup, self._code, self._directives = b, markup, markup.code, directives
        self._itself = b.facts.definitions[""] = Definition("", SymbolKind.CLASS)
        above = [join(folder, razor.imports_name(b.path)) for folder in upwards(posixpath.dirname(b.path))]
        self._is_imports = b.path in above
        self._imports = [path for path in above if path != b.path]

    def _all(self, name: str) -> list[Directive]:
        return [directive for directive in self._directives if directive.name == name]

    def _from_imports(self, space: str) -> list[int]:
        """Nothing, for a folder that has no such file."""
        return [self._b.add(f.Fallback(self._b.add(f.Named(space, path)), NOTHING)) for path in self._imports]

    def open_namespaces(self) -> None:
        b = self._b
        for directive in self._all("namespace")[:1]:
            b.visit(self._code.parsed(directive.value._replace(start=directive.start), b"", b";"))
        level = b.levels[-1]
        inherited = len(level.places)
        for directive in self._all("using"):
            b.visit(self._code.parsed(directive.value._replace(start=directive.start), b"", b";"))
        if self._is_imports:
            self._share_opened(level.places[inherited:], level.imported)
        level.places += self._from_imports(razor.OPENED)

    def _share_opened(self, opened: list[int], imported: dict[str, list[int]]) -> None:
        """Namespaces are left to `projects.py`, since there are more of them than one value can stand for."""
        b = self._b
        aliases = b.anonymous(SymbolKind.OBJECT)
        for name, (first, *_) in imported.items():
            if isinstance(alias := b.nodes[first], f.Alias):
                aliases.members[name] = places.look_up(b, alias.name, f.TYPES, owner=alias.owner)
        for place in (b.defined(aliases), *opened):
            if not isinstance(b.nodes[place], f.Namespace):
                b.share(razor.OPENED, b.path, place)

    def declare(self) -> Definition:
        """The class that has the members. Only a component's has a name that other code can use."""
        b = self._b
        if self._is_imports:
            b.share(razor.IMPORTS, b.path, b.defined(self._itself))
        if self._is_imports or not b.path.endswith(razor.COMPONENT_SUFFIX):
            return self._itself
        name = re.sub(r"\W", "_", posixpath.basename(b.path).removesuffix(razor.COMPONENT_SUFFIX)) or "_"
        component = b.twin(name, SymbolKind.CLASS)
        component.line = 1
        component.members = {razor.COMPONENT: b.defined(component), razor.MARKUP: b.defined(self._itself)}
        last_line = b.source.rstrip().count(b"\n") + 1
        b.symbols.append(
            Symbol(b.path, name, name, SymbolKind.CLASS, 1, last_line, 1, f"partial class {name}", "", False)
        )
        places.publish(b, name, component, places.current_namespace(b) or BY_PLACE)
        places.publish_part(b, name, component, b.add(f.Named(razor.CODE_BEHIND, b.path)))
        return component

    def read_header(self, owner: Definition) -> None:
        b = self._b
        names = [b.source[slice(*directive.value)].split()[0].decode() for directive in self._all("typeparam")]
        owner.type_parameters = typed.bind_type_parameters(b, [(name, []) for name in names])
        owner.bases += [
            self._type(directive, f.INHERITS) for directive in self._all("inherits") + self._all("implements")
        ]
        for imports in self._from_imports(razor.IMPORTS):
            owner.bases.append(b.add(f.Fallback(b.add(f.InstanceOf(imports)), NOTHING)))
        owner.bases.append(typed.container(b, self._markup.BASE))
        for directive in self._all("attribute"):
            b.visit(child_of_type(self._code.parsed(directive.value, b"", b"enum E{}"), "attribute_list"))

    def _type(self, directive: Directive, action: int = f.REFERENCES) -> int:
        declaration = self._code.declaration(directive.value, b" x;")
        return type_of(self._b, declaration and declaration.child_by_field_name("type"), action)

    def type_in(self, name: str) -> int:
        return next(map(self._type, self._all(name)), UNKNOWN)

    def inject(self) -> None:
        b = self._b
        for directive in self._all("inject"):
            if declaration := self._code.declaration(directive.value, b";"):
                name = b.text(parts(declaration)[-1].child_by_field_name("name"))
                service = b.define(name, SymbolKind.PROPERTY, declaration, body=None, first=declaration, doc="")
                typed.declare(b, name, service)
                with typed.function(b, service):
                    service.value = type_of(b, declaration.child_by_field_name("type"))

    def read_uses(self) -> None:
        b = self._b
        for path in self._imports:
            self._code.fragments.site(b, f.REFERENCES, b.add(f.Named(razor.IMPORTS, path)), 0)
        for directive in self._all("rendermode"):
            start, end = directive.value
            self._code.value(Span(start + b.source.startswith(b"@", start), end))
        for directive in self._all("layout"):
            layout = b.member(self._type(directive), razor.MARKUP)
            self._code.fragments.site(b, f.CALLS, b.add(f.Either((layout,))), directive.value.start)
