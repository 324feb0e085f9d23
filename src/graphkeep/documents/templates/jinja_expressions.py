"""The expressions of Django's templates, Jinja and Twig: the sites in them and the values that they have."""

from typing import NamedTuple

from graphkeep.core.text import word_set
from graphkeep.documents.templates import names
from graphkeep.documents.templates.builder import MAX_DEPTH, TemplateBuilder
from graphkeep.documents.templates.tokens import NAME, NUMBER, STRING, Token, Tokens
from graphkeep.languages import facts as f
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN

CONSTANTS = word_set("true false none null True False None loop forloop block")
OPERATORS = word_set("+ - * / % ~ == != < > <= >= .. => and in not is matches")
# Each gives one of the values on its two sides.
CHOICES = word_set("or else ?")
KEEPS_VALUE = word_set(
    """default d default_if_none dictsortreversed sort reverse slice list select reject selectattr rejectattr unique
    filter safe raw"""
)
PICKS_ELEMENT = word_set("first last random min max")
MANAGER_METHODS = ("all", "first", "last")
# The engines' own, which say nothing about a function of the same name in the project.
BUILT_IN = (
    KEEPS_VALUE
    | PICKS_ELEMENT
    | word_set(
        """abs add addslashes attr batch capfirst capitalize center count cut date dictsort divisibleby e escape
        filesizeformat float floatformat force_escape format groupby indent int items join json_encode json_script keys
        length linebreaks linebreaksbr lower map merge pluralize pprint replace round slugify split string stringformat
        striptags sum time timesince timeuntil title tojson trans trim truncate truncatechars truncatewords upper
        urlencode urlize wordcount wordwrap yesno escapejs
        _ gettext ngettext range dict super parent caller url_for get_flashed_messages path url asset include"""
    )
)


class Arguments(NamedTuple):
    positional: list[int]
    keywords: dict[str, int]


class Expressions:
    def __init__(self, b: TemplateBuilder, getter_prefixes: tuple[str, ...]) -> None:
        self.b = b
        self.tokens = Tokens("", 0, 0)
        self.macros: dict[str, str] = {}  # the declared name of each macro that a plain name calls
        self.included: list[Token] = []  # the names that `include()` was called with
        self._getter_prefixes = getter_prefixes
        self._depth = 0

    def expression(self) -> int:
        tokens = self.tokens
        values = [self.operand()]
        while True:
            if tokens.skip(*CHOICES):
                values.append(self.operand())
            elif tokens.skip("if"):
                self.operand()
            elif tokens.skip("is"):
                self._test()
            elif tokens.skip(*OPERATORS):
                self.operand()
                values[-1] = UNKNOWN
            else:
                return self.b.either(values)

    def arguments(self, *closers: str) -> Arguments:
        """Up to a closer, or the end of the tag. Django puts no commas between them."""
        tokens, found = self.tokens, Arguments([], {})
        while tokens and tokens.peek().text not in closers:
            first, second = tokens.peek(), tokens.peek(1)
            if first.kind in (NAME, STRING) and second.text in ("=", ":"):
                tokens.take(), tokens.take()
                found.keywords[first.string or first.text] = self.expression()
            elif not tokens.skip(",", ":"):
                found.positional.append(self.expression())
        return found

    def _enclosed(self, closer: str) -> Arguments:
        if self._depth > MAX_DEPTH:
            return Arguments([], {})
        self._depth += 1
        found = self.arguments(closer)
        self._depth -= 1
        self.tokens.skip(closer)
        return found

    def operand(self) -> int:
        b, tokens = self.b, self.tokens
        while tokens.skip("not", "in", "-", "*", "/", "?", ":"):
            pass
        value = self._primary()
        while True:
            if tokens.peek().is_attached and tokens.skip(".", "?.", "::"):
                value = self._member(value)
            elif tokens.peek().is_attached and tokens.skip("["):
                value = self._subscript(value)
            elif tokens.peek().is_attached and tokens.skip("("):
                self._enclosed(")")
                value = b.result_of(value)
            elif tokens.skip("|"):
                value = self.filtered(value)
            else:
                return value

    def _primary(self) -> int:
        token = self.tokens.take()
        if token.kind == NAME:
            return self._name(token)
        if token.text == "(":
            return self.b.either(self._enclosed(")").positional)
        if token.text in ("[", "{"):
            self._enclosed("]" if token.text == "[" else "}")
        return PRIMITIVE if token.kind in (STRING, NUMBER) else UNKNOWN

    def _name(self, token: Token) -> int:
        b, name = self.b, token.text
        is_called = self._is_called()
        if name in b.variables:
            value = b.variables[name]
        elif name in CONSTANTS:
            return NOTHING if name.lower() in ("none", "null") else PRIMITIVE
        elif name in self.macros:
            value = b.member(b.defined(b.file), name)
        else:
            value = b.fallback(b.given(b.context, name), b.named(names.GLOBAL, name))
        if not is_called:
            return value
        if name == "include" and self.tokens.peek().kind == STRING:
            self.included.append(self.tokens.peek())
        b.site_at(token.start, f.CALLS, value, "" if name in BUILT_IN or name in b.variables else name)
        return self._call(value, self.macros.get(name, ""))

    def _is_called(self) -> bool:
        return self.tokens.peek().is_attached and self.tokens.skip("(")

    def _call(self, callee: int, macro: str) -> int:
        arguments = self._enclosed(")")
        if macro:
            self.pass_to(callee, macro, arguments)
        return self.b.result_of(callee)

    def pass_to(self, callee: int, name: str, arguments: Arguments) -> None:
        """Type the parameters of a macro, or of a tag."""
        context = names.new_context(self.b)
        for label, value in (*enumerate(arguments.positional), *arguments.keywords.items()):
            names.set_variable(self.b, context, str(label), value)
        names.give(self.b, context, name, callee, names.ARGUMENTS)

    def _member(self, owner: int) -> int:
        b, token = self.b, self.tokens.take()
        if token.kind == NUMBER:
            return owner if owner == PRIMITIVE else b.position(owner, int(token.text[:2]))
        if token.kind != NAME:
            return UNKNOWN
        # Macros are the only members of a template, which is found by its name.
        node = b.nodes[owner]
        is_macro = owner == b.defined(b.file) or self._is_template(node)
        if self._is_called():
            callee = b.use_member_at(token.start, owner, token.text, is_called=True)
            return self._call(callee, token.text if is_macro else "")
        return self._attribute(owner, token.start, token.text)

    def _is_template(self, node: f.AnyNode) -> bool:
        node = self.b.nodes[node.first] if isinstance(node, f.Fallback) else node
        return isinstance(node, f.Named) and node.space in (names.ROOTED, names.TAIL)

    def _attribute(self, owner: int, offset: int, name: str) -> int:
        b, tokens = self.b, self.tokens
        if self._getter_prefixes and owner != PRIMITIVE:
            b.may_use(offset, name, *self._getter_prefixes)
            return UNKNOWN
        value = b.use_member_at(offset, owner, name)
        if tokens.peek().text != "." or tokens.peek(1).text not in MANAGER_METHODS:
            return value
        tokens.take()
        method = tokens.take()
        called = b.use_member_at(method.start, value, method.text)
        rows = b.fallback(value, names.related(b, name))
        if self._is_called():
            self._enclosed(")")
        return b.fallback(called, rows if method.text == "all" else b.member(rows, f.ELEMENT))

    def _subscript(self, owner: int) -> int:
        is_slice = ":" in (self.tokens.peek().text, self.tokens.peek(1).text)
        self._enclosed("]")
        return owner if is_slice else self.b.member(owner, f.ITEM)

    def filtered(self, value: int) -> int:
        b, tokens = self.b, self.tokens
        if tokens.peek().kind != NAME:
            return UNKNOWN
        token = tokens.take()
        function = b.named(names.FILTER, token.text)
        b.site_at(token.start, f.CALLS, function, "" if token.text in BUILT_IN else token.text)
        if self._is_called():
            self._enclosed(")")
        elif tokens.peek().is_attached and tokens.skip(":"):
            argument = self._primary()
            while tokens.skip("."):
                argument = self._member(argument)
        if token.text in KEEPS_VALUE:
            return value
        return b.member(value, f.ELEMENT) if token.text in PICKS_ELEMENT else b.result_of(function)

    def _test(self) -> None:
        self.tokens.skip("not")
        if self.tokens.peek().kind == NAME and self.tokens.peek(1).text != ".":
            token = self.tokens.take()
            self.b.site_at(token.start, f.CALLS, self.b.named(names.TEST, token.text))
            if self._is_called():
                self._enclosed(")")
