"""Django's templates and Jinja, whose syntax Nunjucks, Tera and Twig share."""

import re
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from graphkeep.core.document_kinds import Format
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import NO_COLUMN
from graphkeep.core.text import word_set
from graphkeep.documents.templates import Template, names
from graphkeep.documents.templates.builder import MAX_DEPTH, TemplateBuilder, between
from graphkeep.documents.templates.jinja_expressions import Expressions
from graphkeep.documents.templates.tokens import NAME, STRING, Token, Tokens
from graphkeep.languages import facts as f
from graphkeep.languages.facts import NOTHING, UNKNOWN, Definition
from graphkeep.languages.names import Family

_OPENERS = r"\{%|\{\{"
_TAG = re.compile(
    "|".join(
        (
            between(r"\{#", r"#\}"),
            between(r"\{\{[-+~]?", r"[-+~]?\}\}", _OPENERS),
            between(r"\{%[-+~]?", r"[-+~]?%\}", r"\{%"),
        )
    )
)
_PRINTED, _STATEMENT = 2, 3
_MACRO = re.compile(r"\{%[-+~]?\s*+macro\s++(\w+)")
_PYTHON_SIGN = re.compile(r"\{%-? *+(?:load|url|csrf_token|static|(?:block)?trans\w*+|empty)\b|url_for\(|\|\w++:")
FAMILY_BY_SUFFIX = {"njk": Family.TYPESCRIPT, "nunjucks": Family.TYPESCRIPT, "tera": Family.RUST}

UNREAD_SECTIONS = word_set("comment raw verbatim")
# These have no expression.
PASSED_OVER = word_set("load csrf_token autoescape templatetag spaceless debug lorem language")
ENGINE_TAGS = word_set(
    """if elif elseif else empty url static trans translate cycle firstof now widthratio ifchanged regroup plural do
    cache localize localtime timezone querystring break continue"""
)
MAX_PASSED_VARIABLES = 100
OWN_NAMES = ("self", "_self")
INCLUDE_WORDS = word_set("with without context only ignore missing")


class _Section(NamedTuple):
    """What an end tag restores."""

    tag: str
    symbol: int | None
    source: str


def read(path: str, text: str) -> Template:
    family = Family.PYTHON if _PYTHON_SIGN.search(text) else Family.NONE
    b = TemplateBuilder(path, text, FAMILY_BY_SUFFIX.get(path.rpartition(".")[2], family))
    Reader(b).read()
    return b.template(Format.DJANGO)


class Reader:
    def __init__(self, b: TemplateBuilder, getter_prefixes: tuple[str, ...] = ()) -> None:
        self.b = b
        self.values = Expressions(b, getter_prefixes)
        self.values.macros = {name: name for name in _MACRO.findall(b.whole)}
        self.sections: list[_Section] = []
        # A template that lies outside the usual folders shows that the loader was given another one.
        is_django = b.path.endswith((".html", ".txt")) and bool(names.rooted_names(b.path))
        self.spaces = (names.ROOTED,) if is_django else (names.ROOTED, names.TAIL)
        b.variables.update(dict.fromkeys(OWN_NAMES, b.defined(b.file)))
        self.handlers: dict[str, Callable[[Token], None]] = {
            **dict.fromkeys(("include", "embed", "use"), self._include),
            **dict.fromkeys(("with", "blocktrans", "blocktranslate"), self._with),
            **dict.fromkeys(("filter", "apply"), self._filter),
            **dict.fromkeys(("set", "set_global"), self._set),
            "extends": self._extends,
            "import": self._import,
            "from": self._from,
            "block": self._block,
            "macro": self._macro,
            "call": self._call,
            "for": self._for,
        }

    @property
    def tokens(self) -> Tokens:
        return self.values.tokens

    def read(self) -> None:
        awaited = ""  # the tag that ends a section whose text is not read
        for match in _TAG.finditer(self.b.whole):
            if match.lastindex not in (_PRINTED, _STATEMENT):
                continue
            self.values.tokens = Tokens(self.b.whole, *match.span(match.lastindex))
            tag = self.tokens.take() if match.lastindex == _STATEMENT else None
            if awaited:
                awaited = "" if tag and tag.text == awaited else awaited
            elif tag and tag.text in UNREAD_SECTIONS:
                awaited = "end" + tag.text
            else:
                self._read_tag(tag)
        while self.sections:
            self._close(len(self.b.whole) - 1)

    def _read_tag(self, tag: Token | None) -> None:
        if tag and tag.text.startswith("end"):
            self._end(tag)
        elif not tag:
            self._print()
        elif tag.kind == NAME and tag.text not in PASSED_OVER:
            self.handlers.get(tag.text, self._other)(tag)
            self.values.arguments()
        while self.values.included:
            self._render(self.values.included.pop(), self._current_context())

    def _print(self) -> None:
        """An engine that Python runs turns the value to text."""
        start = self.tokens.peek().start
        for value in self.values.arguments().positional:
            if value > f.PRIMITIVE:
                site = f.Site(f.OPERATES, value, self.b.frame.source, self.b.line_at(start), NO_COLUMN, "__str__")
                self.b.facts.sites.append(site)

    def _open(self, tag: Token, symbol: int | None = None) -> None:
        b = self.b
        if len(self.sections) < MAX_DEPTH:
            self.sections.append(_Section(tag.text, symbol, b.frame.source))
            b.variables = b.variables.new_child()

    def _end(self, tag: Token) -> None:
        """It also ends what a broken template has left open inside."""
        name = tag.text.removeprefix("end")
        if any(section.tag == name for section in self.sections):
            while self._close(tag.start) != name:
                pass

    def _close(self, offset: int) -> str:
        b = self.b
        tag, symbol, b.frame.source = self.sections.pop()
        b.variables = b.variables.parents
        if symbol is not None:
            b.close_part(symbol, offset)
        return tag

    def _current_context(self) -> Definition:
        context = names.new_context(self.b)
        context.bases.append(self.b.context)
        for name, value in islice(self.b.variables.items(), MAX_PASSED_VARIABLES):
            if name not in OWN_NAMES:
                names.set_variable(self.b, context, name, value)
        return context

    def _render(self, token: Token, context: Definition | None = None) -> int:
        name = self.template_name(token.string)
        template = self.b.render(token.start + 1, name, *self.spaces)
        if context:
            names.give(self.b, context, name, template)
        return template

    def template_name(self, spelled: str) -> str:
        return spelled

    def _template_strings(self) -> list[Token]:
        """Reads up to the words of an include. A list or a condition names several, and a sum names none."""
        tokens = self.tokens
        found, before = [], ""
        for ahead in range(MAX_DEPTH):
            token = tokens.peek(ahead)
            if token.text in INCLUDE_WORDS or token.text in ("as", "import"):
                break
            if token.kind == STRING and not {before, tokens.peek(ahead + 1).text} & {"+", "~", "%", "|", "==", "!="}:
                found.append(token)
            before = token.text
        self.values.arguments(*INCLUDE_WORDS, "as", "import")
        return found

    def _extends(self, tag: Token) -> None:
        b = self.b
        parents = [self._render(token, self._current_context()) for token in self._template_strings()]
        b.file.bases += [b.add(f.InstanceOf(parent)) for parent in parents]

    def _include(self, tag: Token) -> None:
        b, strings, context = self.b, self._template_strings(), self._current_context()
        words = set()
        given: dict[str, int] = {}
        while self.tokens:
            words.add(self.tokens.peek().text)
            if not self.tokens.skip(*INCLUDE_WORDS):
                given |= self.values.arguments(*INCLUDE_WORDS).keywords
        if words & {"only", "without"}:
            context = names.new_context(b)
        for name, value in given.items():
            context.members.pop(name, None)
            names.set_variable(b, context, name, value)
        for token in strings:
            self._render(token, context)

    def _imported(self) -> int:
        if self.tokens.skip("_self"):
            return self.b.defined(self.b.file)
        strings = self._template_strings()
        return self._render(strings[0]) if strings else UNKNOWN

    def _import(self, tag: Token) -> None:
        template = self._imported()
        if self.tokens.skip("as"):
            self.b.variables[self.tokens.take().text] = template

    def _from(self, tag: Token) -> None:
        b, tokens, template = self.b, self.tokens, self._imported()
        while tokens.skip("import", ",") and tokens.peek().kind == NAME:
            macro = tokens.take()
            alias = tokens.take().text if tokens.skip("as") else macro.text
            b.variables[alias] = b.member(template, macro.text)
            b.site_at(macro.start, f.REFERENCES, b.variables[alias])
            self.values.macros[alias] = macro.text

    def _block(self, tag: Token) -> None:
        b, tokens = self.b, self.tokens
        start = tokens.peek().start
        if tokens.take().kind != NAME:
            return
        # Django allows hyphens in the name.
        while tokens.peek().is_attached:
            tokens.take()
        name = b.whole[start : tokens.peek().start].strip()
        if not re.fullmatch(r"[\w-]+", name):
            return
        for parent in b.file.bases:
            b.site_at(start, f.REFERENCES, b.add(f.Fallback(b.member(parent, name), UNKNOWN)))
        symbol = b.open_part(name, SymbolKind.BLOCK, tag.start, f"block {name}")[1]
        # Twig's short form has its content in the tag.
        if not tokens or tokens.peek().text in ("scoped", "required"):
            self._open(tag, symbol)

    def _macro(self, tag: Token) -> None:
        b, name = self.b, self.tokens.take()
        if name.kind != NAME:
            return
        parameters = self._parameters()
        signature = f"macro {name.text}({', '.join(parameters)})"
        self._open(tag, b.open_part(name.text, SymbolKind.FUNCTION, tag.start, signature)[1])
        b.frame.source = name.text
        for position, parameter in enumerate(parameters):
            b.variables[parameter] = names.argument(b, name.text, position, parameter)

    def _parameters(self) -> list[str]:
        tokens, found = self.tokens, []
        if tokens.skip("("):
            while tokens.peek().kind == NAME:
                found.append(tokens.take().text)
                if tokens.skip("="):
                    self.values.expression()
                tokens.skip(",")
            tokens.skip(")")
        return found

    def _call(self, tag: Token) -> None:
        parameters = self._parameters()
        self.values.expression()
        self._open(tag)
        self.b.variables.update(dict.fromkeys(parameters, UNKNOWN))

    def _for(self, tag: Token) -> None:
        self.tokens.skip("(")
        targets = self.tokens.names()
        self.tokens.skip(")")
        element = self.b.member(self.values.operand(), f.ELEMENT)
        self._open(tag)
        self._assign(targets, element)

    def _assign(self, targets: list[Token], value: int) -> None:
        for position, target in enumerate(targets):
            self.b.variables[target.text] = self.b.position(value, position) if len(targets) > 1 else value

    def _set(self, tag: Token) -> None:
        if self.tokens.peek(1).text != ".":
            targets = self.tokens.names()
            value = self.values.expression() if self.tokens.skip("=") else UNKNOWN
            # It may stand in a branch, so the earlier value stays possible.
            earlier = [self.b.variables.get(target.text, NOTHING) for target in targets]
            self._assign(targets, self.b.either([*earlier, value]) if len(targets) == 1 else value)

    def _with(self, tag: Token) -> None:
        tokens = self.tokens
        given: dict[str, int] = {}
        while tokens:
            positional, keywords = self.values.arguments("as", "and")
            given |= keywords
            if tokens.take().text == "as" and positional:
                given[tokens.take().text] = positional[-1]
        self._open(tag)
        self.b.variables.update(given)

    def _filter(self, tag: Token) -> None:
        self.values.filtered(UNKNOWN)
        while self.tokens.skip("|"):
            self.values.filtered(UNKNOWN)

    def _other(self, tag: Token) -> None:
        b, function = self.b, self.b.named(names.TAG, tag.text)
        if tag.text not in ("if", "elif", "else"):
            b.site_at(tag.start, f.CALLS, function, "" if tag.text in ENGINE_TAGS else tag.text)
        arguments = self.values.arguments("as")
        if tag.text not in ENGINE_TAGS:
            self.values.pass_to(function, tag.text, arguments)
        if self.tokens.skip("as"):
            b.variables[self.tokens.take().text] = b.result_of(function)
