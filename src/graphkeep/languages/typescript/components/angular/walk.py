"""Walk a template: the names that its parts declare, the directives on each element, and what is bound to them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Frame
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.fragments import Span
from graphkeep.languages.scopes import BLOCK, FUNCTION, Scope
from graphkeep.languages.typescript.components.angular import DIRECTIVES, EXPORTED, bound_name
from graphkeep.languages.typescript.components.angular.expressions import Expressions
from graphkeep.languages.typescript.components.angular.markup import (
    Attribute,
    Block,
    Child,
    Element,
    Let,
    interpolations,
    parse,
)
from graphkeep.languages.typescript.components.angular.selectors import keys_of_attribute
from graphkeep.languages.typescript.components.angular.tokens import Clause, clauses_in

BINDING = re.compile(r"(?P<mark>\[\(|[\[(*#]|(?:bindon|bind|on|ref|let)-)?(?P<name>.*?)[)\]]{0,2}")
PROPERTY, EVENT, TWO_WAY, STRUCTURAL, REFERENCE, VARIABLE = "[", "(", "[(", "*", "#", "let-"
LONG_MARKS = {"bind-": PROPERTY, "on-": EVENT, "bindon-": TWO_WAY, "ref-": REFERENCE}
LOOP_VARIABLES = ("$index", "$count", "$first", "$last", "$even", "$odd")
LOOP = re.compile(rb"\s*(?P<item>[\w$]+)\s+(?P<of>of)\s")
CONDITION = re.compile(rb"(?:^|[;(])\s*(?:prefetch\s+|hydrate\s+)?when\s([^;]*)")


@contextmanager
def seeing_only(expressions: Expressions, component: int, source: str) -> Iterator[None]:
    """For code that sees a component's members, and none of the names in the file around it."""
    b = expressions.b
    with b.within(Frame(source, source, local=True, receiver=component)):
        b.scope = Scope(FUNCTION, None)
        b.bind("$any", b.add(f.Signature((UNKNOWN,), UNKNOWN)), variable=True)
        yield


def walk(expressions: Expressions, span: Span) -> None:
    _Walk(expressions).view(parse(expressions.b.source, span))


def _binding(attribute: Attribute) -> tuple[str, str]:
    """Its mark, and the name inside."""
    match = BINDING.fullmatch(attribute.name)
    mark, name = (match["mark"] or "", match["name"]) if match else ("", attribute.name)
    return LONG_MARKS.get(mark, mark), name


def _marked(element: Element, mark: str) -> list[tuple[str, Attribute]]:
    bindings = [(*_binding(attribute), attribute) for attribute in element.attributes]
    return [(name, attribute) for found, name, attribute in bindings if found == mark]


class _Walk:
    def __init__(self, expressions: Expressions) -> None:
        self._code, self._b = expressions, expressions.b

    def view(self, children: list[Child]) -> None:
        """A reference is in scope in all of its view, also before its element."""
        self._b.push_scope(BLOCK)
        self._declare_references(children)
        self._children(children)
        self._b.pop_scope()

    def _declare_references(self, children: list[Child]) -> None:
        for element in [child for child in children if isinstance(child, Element) and not _marked(child, STRUCTURAL)]:
            for name, attribute in _marked(element, REFERENCE):
                exported = self._b.source[slice(*attribute.value)].decode() if attribute.value else ""
                named = self._code.shared(*((EXPORTED, exported) if exported else (DIRECTIVES, element.name)))
                self._b.bind(name, self._b.add(f.InstanceOf(named)), variable=True)
            if element.name != "ng-template":
                self._declare_references(element.children)

    def _children(self, children: list[Child]) -> None:
        for child in children:
            if isinstance(child, Span):
                self._code.value(child)
            elif isinstance(child, Let):
                self._b.bind(child.name, self._code.value(child.value), variable=True)
            elif isinstance(child, Block):
                self._block(child)
            elif structural := _marked(child, STRUCTURAL):
                self._structural(child, *structural[0])
            else:
                self._element(child)

    def _block(self, block: Block) -> None:
        b, parameters = self._b, block.parameters
        b.push_scope(BLOCK)
        if parameters and block.name == "for" and (head := LOOP.match(b.source, *parameters)):
            self._loop(head, parameters.end)
        elif parameters and block.name == "defer":
            for condition in CONDITION.finditer(b.source, parameters.start - 1, parameters.end):
                self._code.value(Span(*condition.span(1)))
        elif parameters and block.name not in ("placeholder", "loading"):
            self._clauses(list(clauses_in(b.source, parameters)), "")
        self.view(block.children)
        b.pop_scope()

    def _loop(self, head: re.Match[bytes], end: int) -> None:
        """`item of items; track item.id; let i = $index`"""
        b = self._b
        items, *rest = clauses_in(b.source, Span(head.start("of"), end), starts_with_key=True)
        element = b.member(self._code.value(items.expression), f.ELEMENT)
        for name in (*LOOP_VARIABLES, *(clause.alias for clause in rest)):
            b.bind(name, f.PRIMITIVE, variable=True)
        b.bind(head["item"].decode(), element, variable=True)
        for clause in rest:
            self._code.value(clause.expression)

    def _clauses(self, clauses: list[Clause], directive: str) -> None:
        """The expressions are evaluated outside the view that the names are declared for."""
        b = self._b
        values = [self._code.value(clause.expression) for clause in clauses]
        keys = [clause.key.text.decode() if clause.key else "" for clause in clauses]
        implicit = values[0] if values and directive in ("", "ngIf") else UNKNOWN
        if "of" in keys:
            implicit = b.member(values[keys.index("of")], f.ELEMENT)
        for clause, key, value in zip(clauses, keys, values, strict=True):
            # What `as` names after a directive of the project's is up to that directive.
            is_given = clause.expression is not None and (key == "of" or directive in ("", "ngIf", "ngrxLet"))
            is_implicit = clause.expression is None and key in ("", "$implicit")
            if clause.alias:
                b.bind(clause.alias, value if is_given else implicit if is_implicit else UNKNOWN, variable=True)

    def _structural(self, element: Element, name: str, attribute: Attribute) -> None:
        """`*name="…"` stands for an `ng-template` around the element."""
        b = self._b
        clauses = list(clauses_in(b.source, attribute.value)) if attribute.value else []
        inputs = [(name, attribute.start)] if clauses and clauses[0].expression else []
        for key in [clause.key for clause in clauses if clause.key and clause.expression]:
            word = key.text.decode()
            inputs.append((name + word[:1].upper() + word[1:], key.start))
        directives = self._directives("ng-template", [(name, attribute.start), *inputs])
        for bound, at in inputs:
            self._bind(directives, f.WRITES, bound, at)
        b.push_scope(BLOCK)
        self._clauses(clauses, name)
        rest = [other for other in element.attributes if other is not attribute]
        self.view([Element(element.name, element.start, rest, element.children)])
        b.pop_scope()

    def _element(self, element: Element) -> None:
        b = self._b
        bindings = [(*_binding(attribute), attribute) for attribute in element.attributes]
        named = [(name, attribute.start) for mark, name, attribute in bindings if mark not in (REFERENCE, VARIABLE)]
        component = self._code.shared(DIRECTIVES, element.name)
        self._code.fragments.site(b, f.CALLS, component, element.start)
        directives = [component, *self._directives(element.name, named)]
        values = {name: self._attribute(directives, mark, name, attribute) for mark, name, attribute in bindings}
        if element.name == "ng-template":
            b.push_scope(BLOCK)
            implicit = b.member(values.get("ngForOf", UNKNOWN), f.ELEMENT)
            for name, attribute in _marked(element, VARIABLE):
                b.bind(name, UNKNOWN if attribute.value else implicit, variable=True)
            self.view(element.children)
            b.pop_scope()
        elif "ngNonBindable" not in values:
            self._children(element.children)

    def _directives(self, tag: str, attributes: list[tuple[str, int]]) -> list[int]:
        """Those that the attributes may select. Each is called, if the project has it."""
        found: dict[int, int] = {}
        for name, at in attributes:
            for key in keys_of_attribute(tag, name):
                found.setdefault(self._code.shared(DIRECTIVES, key), at)
        for directive, at in found.items():
            self._code.fragments.site(self._b, f.CALLS, directive, at)
        return list(found)

    def _attribute(self, directives: list[int], mark: str, name: str, attribute: Attribute) -> int:
        code, value = self._code, attribute.value
        if mark in (REFERENCE, VARIABLE):
            return UNKNOWN
        self._bind(directives, f.REFERENCES if mark == EVENT else f.WRITES, name, attribute.start)
        if mark == TWO_WAY:
            self._bind(directives, f.REFERENCES, name + "Change", attribute.start)
        if value is None:
            return UNKNOWN
        if mark in (PROPERTY, TWO_WAY):
            return code.value(value, f.WRITES if mark == TWO_WAY else f.REFERENCES)
        if mark == EVENT:
            code.statements(value)
        else:
            for span in interpolations(self._b.source, value):
                code.value(span)
        return UNKNOWN

    def _bind(self, directives: list[int], action: int, name: str, at: int) -> None:
        b = self._b
        if re.fullmatch(r"(?!class$|style$|i18n)[\w$-]+", name):
            # As an alternative, it need not spell the field's name, and a library's input is no possible use of any.
            field = b.add(f.Either((b.member(b.either(directives), bound_name(name)),)))
            self._code.fragments.site(b, action, field, at)
