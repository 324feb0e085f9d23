"""Tell Razor's code from its markup. Each may hold the other, to any depth."""

import re
from collections import Counter

from graphkeep.languages.csharp.razor.tree import (
    Attribute,
    Child,
    Code,
    Directive,
    Element,
    Expression,
    Hole,
    Members,
    Statements,
)
from graphkeep.languages.fragments import Span

NAME = rb"[A-Za-z_\x80-\xff][\w\x80-\xff]*+"
TAG = rb"[A-Za-z][\w.:-]*+"
# An `@` after a letter is an email address's, unless a parenthesis follows.
TRANSITION = rb"@@|(?P<transition>(?<![A-Za-z0-9])@|@(?=[(*{]))"
IN_MARKUP = re.compile(TRANSITION + rb"|<!--|-->|</!?(?P<closed>%b)\s*>|<!?(?P<opened>%b)" % (TAG, TAG))
IN_LINE = re.compile(TRANSITION + rb"|\n|\Z")
IN_VALUE = {quote: re.compile(TRANSITION + rb"|%b|\Z" % quote) for quote in (b'"', b"'")}
IN_BARE_VALUE = re.compile(TRANSITION + rb"|\s|/?>|\Z")
ATTRIBUTE = re.compile(
    rb"""\s*(?:(?P<end>/?>|\Z)|(?P<name>@?[^\s=/<>"'@(*]++(?![(*])|@\w[\w:.-]*+(?=\s*=))(?P<equals>\s*=\s*)?|(?P<at>@)|.)""",
    re.DOTALL,
)
COMMENTS = rb"//[^\n]*|/\*.*?(?:\*/|\Z)|@\*.*?(?:\*@|\Z)"
LITERALS = (
    rb'""".*?(?:"""|\Z)|(?:@\$?|\$@)"(?>""|[^"])*+"?|\$"(?>\{\{|\\.|\{[^{}\n]*\}|[^"\\\n])*+"?'
    rb"""|"(?>\\.|[^"\\\n])*+"?|'(?:\\[^'\n]{1,9}|\\'|[^'\\\n]{1,4})'"""
)
IN_CODE = re.compile(
    rb"%b|%b|(?P<markup><!--|<[!/]?(?=%b)|@:|@<|@(?!\w+\s*=[^=]))|[()\[\]{};:]|\b(?:else|do)\b"
    % (COMMENTS, LITERALS, TAG),
    re.DOTALL,
)
# In the value of `@onclick`, a quote is a string's only inside brackets.
IN_DIRECTIVE_VALUE = re.compile(rb"""[(\[{"']|\Z""")
SPACE = re.compile(rb"(?>\s|%b)*+" % COMMENTS, re.DOTALL)
WORD = re.compile(NAME)
MEMBER = re.compile(rb"[?!]?(?:\.%b|(?=\[))|(?=\()" % NAME)
AWAITED = re.compile(rb"await\s+%b" % NAME)
REST_OF_LINE = re.compile(rb"[ \t]+((?>(?!@\*| //)[^\r\n])*+)|(?=[\r\n]|\Z)")
SECTION = re.compile(rb"\s+\w+\s*\{")
HEAD = re.compile(rb"\s*(?:if\b|when\b|)\s*(?=[({])")
BRACKETS = {b"(": b")", b"[": b"]", b"{": b"}"}
STATEMENTS = {b"if": (b"else",), b"try": (b"catch", b"finally"), b"do": (b"while",)}
STATEMENTS |= dict.fromkeys((b"for", b"foreach", b"while", b"switch", b"using", b"lock"), ())
MAX_INDENT = 80
SHARED_DIRECTIVES = "using inject inherits implements namespace attribute page"
COMPONENT_DIRECTIVES = frozenset(f"{SHARED_DIRECTIVES} layout typeparam rendermode preservewhitespace".split())
VIEW_DIRECTIVES = frozenset(f"{SHARED_DIRECTIVES} model addTagHelper removeTagHelper tagHelperPrefix".split())
VOID_ELEMENTS = frozenset(
    "DOCTYPE doctype area base br col embed hr img input link meta param source track wbr".split()
)
RAW_TEXT = frozenset({"script", "style", "textarea"})
CSS_RULES = frozenset(
    b"charset container font import keyframes layer media namespace page property scope supports".split()
)
DIRECTIVE_ATTRIBUTE = re.compile(r"@(?:on[a-z]|bind\b|(?:key|ref|attributes|rendermode|formname)$)")


def parse(source: bytes, *, is_component: bool) -> tuple[list[Directive], list[Child]]:
    parser = _Parser(source, is_component)
    children, _ = parser.markup(0, is_one_element=False)
    return parser.directives, children


class _Parser:
    """Each method reads from a position, and gives the one after what it read."""

    def __init__(self, source: bytes, is_component: bool) -> None:
        self._source, self._is_component = source, is_component
        self._directive_names = COMPONENT_DIRECTIVES if is_component else VIEW_DIRECTIVES
        self.directives: list[Directive] = []

    def markup(self, at: int, *, is_one_element: bool) -> tuple[list[Child], int]:
        top = Element("", at)
        around, counts, in_comment = [top], Counter[str](), False
        while match := IN_MARKUP.search(self._source, at):
            at, inner = match.end(), around[-1]
            closed = match["closed"].decode() if match["closed"] else ""
            is_raw = in_comment or inner.name in RAW_TEXT
            if match["transition"] and not (in_comment and self._is_component):
                at = self._transition(at, inner)
            elif match[0] in (b"<!--", b"-->") and inner.name not in RAW_TEXT:
                in_comment = match[0] == b"<!--"
            elif match["opened"] and not is_raw:
                element = Element(match["opened"].decode(), match.start("opened"))
                inner.children.append(element)
                at, is_closed = self._attributes(at, element)
                if not is_closed and element.name not in VOID_ELEMENTS:
                    around.append(element)
                    counts[element.name] += 1
            # Elements such as `li` end with their parent.
            while closed and counts[closed] and not in_comment and (closed == inner.name or not is_raw):
                counts[last := around.pop().name] -= 1
                closed = "" if last == closed else closed
            if is_one_element and len(around) == 1 and not in_comment:
                return top.children, at
        return top.children, len(self._source)

    def _attributes(self, at: int, element: Element) -> tuple[int, bool]:
        """Also tells whether the tag closes itself."""
        while (match := ATTRIBUTE.match(self._source, at)) and match["end"] is None:
            at, name = match.end(), (match["name"] or b"").decode()
            is_directive = self._is_component and DIRECTIVE_ATTRIBUTE.match(name) is not None
            if match["at"] or (name.startswith("@") and not is_directive):
                at = self._transition(match.start("at" if match["at"] else "name") + 1, element)
            elif match["equals"]:
                holder = Element("", at)
                value, at = self._value(at, holder, is_code=is_directive)
                element.attributes[name] = Attribute(name, match.start("name"), value, holder.children)
            elif name:
                element.attributes[name] = Attribute(name, match.start("name"), None, [])
        return match.end() if match else at, bool(match and match["end"] == b"/>")

    def _value(self, at: int, holder: Element, *, is_code: bool) -> tuple[Span, int]:
        source, quote = self._source, self._source[at : at + 1]
        if quote not in IN_VALUE:
            end = self._text(at, IN_BARE_VALUE, holder)
            return Span(at, end), end
        start = at = at + 1
        if is_code and not source.startswith(b"@", at):
            while (mark := IN_DIRECTIVE_VALUE.search(source, at)) and mark[0] not in (quote, b""):
                at = self._brackets(mark.start(), _new_code(at)) if mark[0] in BRACKETS else mark.end()
        end = self._text(at, IN_VALUE[quote], holder)
        return Span(start, end), min(end + 1, len(source))

    def _text(self, at: int, marks: re.Pattern[bytes], holder: Element) -> int:
        """Gives the start of the mark that ends it."""
        while (match := marks.search(self._source, at)) and (match["transition"] or match[0] == b"@@"):
            at = self._transition(match.end(), holder) if match["transition"] else match.end()
        return match.start() if match else len(self._source)

    def _transition(self, at: int, holder: Element) -> int:
        """From just after an `@`."""
        source, code = self._source, _new_code(at)
        first = source[at : at + 1]
        if first == b"*":
            return len(source) if (end := source.find(b"*@", at + 1)) < 0 else end + 2
        if first in (b"(", b"{"):
            end = self._brackets(at, code)
            holder.children.append((Expression if first == b"(" else Statements)(_ended(code, end)))
            return end
        word = WORD.match(source, at)
        if word is None or (holder.name == "style" and word[0] in CSS_RULES):
            return at
        if (after := self._keyword(word, holder)) is not None:
            return after
        end = self._implicit(AWAITED.match(source, at) or word, code)
        holder.children.append(Expression(_ended(code, end)))
        return end

    def _keyword(self, word: re.Match[bytes], holder: Element) -> int | None:
        """None if the word only starts an expression."""
        source, name, at = self._source, word[0], word.end()
        following = self._after_space(at)
        if name in (b"code", b"functions") and source.startswith(b"{", following):
            end = self._brackets(following, code := _new_code(following + 1))
            holder.children.append(Members(_ended(code, end - source.endswith(b"}", 0, end))))
            return end
        if name in STATEMENTS and source.startswith((b"(", b"{"), following):
            end = self._statement(name, at, code := _new_code(word.start()))
            holder.children.append(Statements(_ended(code, end)))
            return end
        if name == b"section" and (section := SECTION.match(source, at)):
            return section.end()
        return self._directive(word, holder) if name.decode() in self._directive_names else None

    def _directive(self, word: re.Match[bytes], holder: Element) -> int | None:
        """It holds for the whole file. Inside an element or a block, only one that starts its line counts."""
        source, name, at = self._source, word[0], word.end()
        before = source[max(word.start() - MAX_INDENT, 0) : word.start() - 1].rstrip(b" \t")
        rest = REST_OF_LINE.match(source, at) if not holder.name or before.endswith(b"\n") else None
        length = len((rest[1] or b"").rstrip(b" \t;")) if rest else 0
        if rest and (length or name == b"page"):
            value = Span(rest.start(1), rest.start(1) + length) if length else Span(at, at)
            self.directives.append(Directive(name.decode(), word.start(), value))
            return rest.end()
        return None

    def _implicit(self, first: re.Match[bytes], code: Code) -> int:
        at = first.end()
        while step := MEMBER.match(self._source, at):
            at = step.end() if b"." in step[0] else self._brackets(step.end(), code)
        return at

    def _statement(self, name: bytes, at: int, code: Code) -> int:
        """With the clauses that continue it, such as `else`."""
        while True:
            while head := HEAD.match(self._source, self._after_space(at)):
                at = self._brackets(head.end(), code)
                if self._source.startswith(b"{", head.end()):
                    break
            word = WORD.match(self._source, following := self._after_space(at))
            if word is None or word[0] not in STATEMENTS[name] or not HEAD.match(self._source, word.end()):
                return at + (name == b"do" and self._source.startswith(b";", at))
            code.comments.append(Span(at, following))
            at = word.end()

    def _after_space(self, at: int) -> int:
        space = SPACE.match(self._source, at)
        return space.end() if space else at

    def _brackets(self, at: int, code: Code) -> int:
        """From an opening bracket to just after its closing one. Markup may start wherever a statement may."""
        source, closing = self._source, []
        statement_start = -1
        while match := IN_CODE.search(source, at):
            mark, start, at = match[0], match.start(), match.end()
            is_due = statement_start == start
            if mark.startswith(b"@*"):
                code.comments.append(Span(start, at))
            elif mark in BRACKETS:
                closing.append(BRACKETS[mark])
            elif closing and mark == closing[-1]:
                closing.pop()
            elif mark in (b"@:", b"@<") or (is_due and match["markup"]):
                at = self._hole(match, code)
            if not closing:
                return at
            ends_statement = mark in (b"{", b"}", b";", b":", b")", b"else", b"do") or at > match.end()
            is_value = mark == b"@<" or (mark == b"{" and source[max(start - 8, 0) : start].rstrip().endswith(b"new"))
            if ends_statement and closing[-1] == b"}" and not is_value:
                statement_start = self._after_space(at)
        return len(source)

    def _hole(self, match: re.Match[bytes], code: Code) -> int:
        source, start, holder = self._source, match.start(), Element("text", match.start())
        word = WORD.match(source, match.end())
        if match[0] == b"@" and word and word[0] in STATEMENTS:
            code.comments.append(Span(start, match.end()))
            return word.end()
        if match[0] == b"@":
            end = self._transition(match.end(), holder)
        elif match[0] == b"@:":
            end = self._text(match.end(), IN_LINE, holder)
        else:
            holder.children, end = self.markup(start + (match[0] == b"@<"), is_one_element=True)
        code.holes.append(Hole(Span(start, end), holder.children, match[0] == b"@<"))
        return end


def _new_code(start: int) -> Code:
    return Code(Span(start, start), [], [])


def _ended(code: Code, end: int) -> Code:
    return code._replace(span=Span(code.span.start, max(end, code.span.start)))
