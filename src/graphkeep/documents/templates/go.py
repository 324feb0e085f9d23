"""Go's text/template and html/template, which Helm and Hugo use too."""

import re
from typing import NamedTuple

from graphkeep.core.document_kinds import Format
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.text import word_set
from graphkeep.documents.templates import Template, names
from graphkeep.documents.templates.builder import MAX_DEPTH, TemplateBuilder, between
from graphkeep.documents.templates.tokens import NAME, NUMBER, STRING, Token, Tokens
from graphkeep.languages import facts as f
from graphkeep.languages.facts import PRIMITIVE, UNKNOWN
from graphkeep.languages.names import Family

_ACTION = re.compile(between(r"\{\{-? ?/\*", r"\*/") + "|" + between(r"\{\{-?", r"-?\}\}"))
_CODE = 2
# A chart's values are YAML, so what it reads says nothing about Go code.
_CHART_SIGN = re.compile(r"\.(?:Values|Release|Chart)\.")

DOT, ROOT = ".", "$"
INCLUDES = word_set("include partial partialCached")
# With those of Sprig that charts use most.
BUILT_IN = word_set(
    """and or not call html js urlquery index slice len print printf println eq ne lt le gt ge nil true false break
    continue default quote indent nindent toYaml toJson trunc trimSuffix tpl required list dict join contains replace"""
)


class _Operand(NamedTuple):
    node: int
    token: Token


class _Section(NamedTuple):
    symbol: int | None
    outer_dot: int


def read(path: str, text: str) -> Template:
    b = TemplateBuilder(path, text, Family.GO)
    for pattern in dict.fromkeys(names.glob_names(path)):
        b.share(names.GLOB, pattern, b.defined(b.file))
    _Reader(b).read()
    return b.template(Format.GO_TEMPLATE)


class _Reader:
    def __init__(self, b: TemplateBuilder) -> None:
        self.b = b
        self.tokens = Tokens("", 0, 0)
        self.sections: list[_Section] = []
        self.depth = 0
        self.is_chart = _CHART_SIGN.search(b.whole) is not None
        self._start_with(b.context)

    def _start_with(self, data: int) -> None:
        self.b.variables[DOT] = self.b.variables[ROOT] = PRIMITIVE if self.is_chart else data

    def read(self) -> None:
        for match in _ACTION.finditer(self.b.whole):
            if match.lastindex == _CODE:
                self.tokens = Tokens(self.b.whole, *match.span(_CODE))
                self._action()
        while self.sections:
            self._close(len(self.b.whole) - 1)

    def _action(self) -> None:
        b, tokens = self.b, self.tokens
        first = tokens.peek()
        if tokens.skip("end"):
            self._close(first.start)
        elif tokens.skip("else"):
            if self.sections:
                b.variables[DOT] = self.sections[-1].outer_dot
            self._control(tokens.take().text)
        elif tokens.skip("if", "with", "range"):
            self._open()
            self._control(first.text)
        elif first.text in ("define", "block"):
            name = tokens.peek(1)
            if first.text == "block":
                self._pipeline()
            self._define(first, name.string)
        else:
            self._control("")

    def _open(self, symbol: int | None = None) -> None:
        if len(self.sections) < MAX_DEPTH:
            self.sections.append(_Section(symbol, self.b.variables[DOT]))
            self.b.variables = self.b.variables.new_child()

    def _close(self, offset: int) -> None:
        if self.sections:
            self.b.variables = self.b.variables.parents
            if (symbol := self.sections.pop().symbol) is not None:
                self.b.close_part(symbol, offset)

    def _define(self, keyword: Token, name: str) -> None:
        b = self.b
        if not names.is_name(name):
            self._open()
            return
        part, symbol = b.open_part(name, SymbolKind.FUNCTION, keyword.start, f'{keyword.text} "{name}"')
        b.share(names.DEFINED, name, b.either([b.defined(part), b.defined(b.file)]))
        self._open(symbol)
        # A page is rendered by the name of its file, and a layout then hands that data to the page's parts.
        own, inherited = b.named(names.CONTEXT, names.stem_of(name)), names.new_context(b)
        if own != b.context:
            inherited.bases.append(b.context)
            names.give(b, inherited, name, b.defined(b.file))
        self._start_with(own)

    def _control(self, keyword: str) -> None:
        """A pipeline with the variables that it declares."""
        b, tokens = self.b, self.tokens
        is_declared = tokens.peek().text.startswith("$") and tokens.peek(1).text in (":=", "=", ",")
        targets = [token.text for token in tokens.names()] if is_declared else []
        is_assigned = tokens.skip("=")
        tokens.skip(":=")
        value = self._pipeline()
        if keyword == "range":
            key, value = self._member(value, f.KEY), self._member(value, f.ELEMENT)
            b.variables.update(zip(targets[:-1], [key], strict=False))
        if targets:
            holder = next((scope for scope in b.variables.maps if is_assigned and targets[-1] in scope), b.variables)
            holder[targets[-1]] = b.either([holder.get(targets[-1], value), value]) if is_assigned else value
        if keyword in ("range", "with"):
            b.variables[DOT] = value

    def _pipeline(self) -> int:
        value = self._command()
        while self.tokens.skip("|"):
            value = self._command()
        return value

    def _command(self) -> int:
        tokens, head = self.tokens, self.tokens.peek()
        if head.text in ("template", "block") and tokens.peek(1).kind == STRING:
            tokens.take()
            self._include(head.text, tokens.take(), self._pipeline())
            return PRIMITIVE
        operands: list[_Operand] = []
        while tokens and tokens.peek().text not in ("|", ")"):
            token = tokens.peek()
            operands.append(_Operand(self._operand(is_head=not operands), token))
        if not operands:
            return UNKNOWN
        arguments = operands[1:]
        if head.text in INCLUDES and arguments:
            self._include(head.text, arguments[0].token, arguments[1].node if arguments[1:] else UNKNOWN)
        elif head.text == "dict":
            return self._dict(arguments)
        elif head.text == "index" and arguments:
            return self._member(arguments[0].node, f.ITEM) if len(arguments) == 2 else UNKNOWN
        elif head.text == "or":
            return self.b.either([argument.node for argument in arguments])
        return operands[0].node

    def _include(self, keyword: str, token: Token, data: int) -> None:
        b = self.b
        spaces = (names.ROOTED,) if keyword.startswith("partial") else (names.DEFINED, names.TAIL)
        template = b.render(token.start + 1, token.string, *spaces)
        context = names.new_context(b)
        context.bases.append(data)
        names.give(b, context, token.string, template)

    def _is_context(self, value: int) -> bool:
        """Whether a value is all the data that the template was given."""
        node = self.b.nodes[value]
        return isinstance(node, f.Named) and node.space == names.CONTEXT and not node.member

    def _dict(self, arguments: list[_Operand]) -> int:
        context = names.new_context(self.b)
        for key, value in zip(arguments[::2], arguments[1::2], strict=False):
            names.set_variable(self.b, context, key.token.string, value.node)
        return self.b.defined(context)

    def _operand(self, *, is_head: bool) -> int:
        tokens = self.tokens
        if tokens.peek().text == DOT and tokens.peek(1).kind == NAME and tokens.peek(1).is_attached:
            value, is_next = self.b.variables[DOT], True
        else:
            value = self._primary(tokens.take())
            is_next = tokens.peek().is_attached
        while is_next and tokens.peek(1).kind == NAME and tokens.skip(DOT):
            name = tokens.take()
            is_next = tokens.peek().is_attached
            has_arguments = is_head and bool(tokens) and not is_next and tokens.peek().text not in ("|", ")")
            value = self._field(value, name, is_called=has_arguments)
        return value

    def _primary(self, token: Token) -> int:
        b = self.b
        if token.text == DOT or token.text.startswith(ROOT):
            return b.variables.get(token.text, UNKNOWN)
        if token.text == "(" and self.depth < MAX_DEPTH:
            self.depth += 1
            value = self._pipeline()
            self.depth -= 1
            self.tokens.skip(")")
            return value
        if token.kind != NAME or token.text in INCLUDES:
            return PRIMITIVE if token.kind in (STRING, NUMBER) else UNKNOWN
        function = b.named(names.FUNCTION, token.text)
        is_known = token.text in BUILT_IN or self.is_chart
        b.site_at(token.start, f.CALLS, function, "" if is_known else token.text)
        return PRIMITIVE if self.is_chart else b.result_of(function)

    def _member(self, owner: int, name: str) -> int:
        if self._is_context(owner):
            return self.b.given(owner, name)
        return PRIMITIVE if owner == PRIMITIVE else self.b.member(owner, name)

    def _field(self, owner: int, name: Token, *, is_called: bool) -> int:
        b, node = self.b, self._member(owner, name.text)
        if node == PRIMITIVE:
            return node
        # What starts with a small letter is not exported, so it can only be the key of a map.
        if not name.text[0].isupper():
            return node if self._is_context(owner) else b.member(owner, f.ITEM)
        b.site_at(name.start, f.CALLS if is_called else f.USES, node, DOT + name.text)
        return b.result_of(node) if is_called else node and b.add(f.Evaluated(node))
