"""Evaluate a template's expressions with TypeScript's handlers. A name that the template does not bind is a member."""

import re
from collections.abc import Iterator

from tree_sitter import Language, Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.fragments import FragmentParser, Span, blanked
from graphkeep.languages.scopes import BLOCK
from graphkeep.languages.syntax import first_part, parts
from graphkeep.languages.typescript.components.angular import PIPES, own_space
from graphkeep.languages.typescript.components.angular.tokens import Pipe, pipes_in
from graphkeep.languages.typescript.expressions import use

ASSIGNMENTS = frozenset({"assignment_expression", "augmented_assignment_expression"})
NAMES = frozenset({"identifier", "shorthand_property_identifier"})
# A string in a subscript is stored as a member's name. A long one with digits is more likely a key to some service.
TOKEN_AS_KEY = re.compile(rb"""\[\s*(?P<quote>['"])(?=[^'"\d]*\d)[^'"\n]{16,}+(?P<end>['"])""")
KEEP_THEIR_INPUT = frozenset({"slice"})


class Expressions:
    def __init__(self, b: Builder, grammar: Language, *, has_stand_ins: bool = False) -> None:
        self.b = b
        self.fragments = FragmentParser(b.source, grammar)
        self._has_stand_ins = has_stand_ins
        for key in TOKEN_AS_KEY.finditer(b.source):
            self.fragments.respell(key.start("quote"), b"`")
            self.fragments.respell(key.start("end"), b"`")

    def shared(self, space: str, name: str) -> int:
        b = self.b
        named = b.add(f.Named(space, name))
        return b.fallback(b.add(f.Named(own_space(space, b.path), name)), named) if self._has_stand_ins else named

    def value(self, span: Span | None, action: int = f.REFERENCES) -> int:
        if span is None:
            return UNKNOWN
        self.b.push_scope(BLOCK)
        self._replace_pipes(span)
        value = self._plain(span, action)
        self.b.pop_scope()
        return value

    def statements(self, span: Span) -> None:
        b = self.b
        b.push_scope(BLOCK)
        b.bind("$event", UNKNOWN, variable=True)
        root = self.fragments.parse(b" ", *span, b";")
        self._bind_members(root)
        b.visit_children(root)
        b.pop_scope()

    def _plain(self, span: Span, action: int = f.REFERENCES) -> int:
        root = self.fragments.parse(b"(", *span, b")")
        self._bind_members(root)
        wrapped = first_part(first_part(root))
        return self.b.visit_children(root) if root.has_error or wrapped is None else use(self.b, wrapped, action)

    def _bind_members(self, root: Node) -> None:
        b = self.b
        for node in _names_in(root):
            name, parent = b.text(node), node.parent
            holder = b.scope.holder(name)
            if holder is None:
                b.bind(name, b.member(b.frame.receiver, name), variable=False)
            # To the handlers, assigning to a bare name only changes a variable.
            if parent is not None and parent.type in ASSIGNMENTS and parent.child_by_field_name("left") == node:
                b.use_name(node, f.WRITES)

    def _replace_pipes(self, span: Span) -> None:
        """Each becomes a variable for the parser. Handlers read the file's own text, so that is the variable's name."""
        source = self.b.source
        for pipe in pipes_in(source, span):
            value = self._piped(pipe)
            start = max(pipe.input.start, source.rfind(b"\n", pipe.input.start, pipe.bar) + 1)
            end = pipe.end if (line_end := source.find(b"\n", pipe.bar, pipe.end)) < 0 else line_end
            self.fragments.respell(pipe.input.start, blanked(source[pipe.input.start : pipe.end]))
            self.fragments.respell(start, b"$" * (end - start))
            self.b.bind(source[start:end].decode(), value, variable=True, merges=True)

    def _piped(self, pipe: Pipe) -> int:
        b, name = self.b, pipe.name.text.decode()
        given = [self._plain(span) for span in (pipe.input, *pipe.arguments)]
        transform = self.shared(PIPES, name)
        self.fragments.site(b, f.CALLS, transform, pipe.name.start)
        return b.fallback(b.add(f.Call(transform, tuple(given))), self._built_in(name, given[0]))

    def _built_in(self, name: str, given: int) -> int:
        b = self.b
        if name == "async":
            return b.member(given, f.AWAITED)
        if name == "keyvalue":
            pair = b.anonymous(SymbolKind.OBJECT)
            held = b.fallback(b.member(given, f.ITEM), b.position(b.member(given, f.ELEMENT), 1))
            pair.members = {"key": f.PRIMITIVE, "value": held}
            return b.builtin("Array", b.add(f.InstanceOf(b.defined(pair))))
        return given if name in KEEP_THEIR_INPUT else UNKNOWN


def _names_in(root: Node) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if node.type in NAMES and not node.is_missing:
            yield node
        waiting += parts(node)
