"""The names in an expression of Spring or of Jakarta's expression language. `owner.name` is a field or its getter."""

from graphkeep.core.text import word_set
from graphkeep.documents.templates.builder import TemplateBuilder
from graphkeep.documents.templates.tokens import NAME, STRING, Token, Tokens
from graphkeep.languages import facts as f
from graphkeep.languages.facts import UNKNOWN

GETTERS = ("get", "is")
KEYWORDS = word_set("and or not eq ne lt le gt ge div mod empty true false null instanceof new T")


def read_expression(b: TemplateBuilder, start: int, end: int, *, on_selection: bool = False) -> None:
    """On a selected object, a plain name is a member too."""
    tokens = Tokens(b.whole, start, end)
    before = Token("", "", start)
    is_library = False  # the chain starts at one of the engine's own objects, such as `#strings`
    while tokens:
        token = tokens.take()
        is_member = before.text in (".", "?.")
        if token.kind == NAME and not is_member:
            is_library = before.text == "#"
        if token.kind == STRING and before.text == "[" and before.is_attached and token.string.isidentifier():
            b.may_use(token.start + 1, token.string, *GETTERS)
        elif token.kind == NAME and not is_library:
            _name(b, token, tokens, is_member=is_member or (on_selection and token.text not in KEYWORDS))
        before = token


def _name(b: TemplateBuilder, token: Token, tokens: Tokens, *, is_member: bool) -> None:
    if is_member and tokens.peek().text == "(":
        b.site_at(token.start, f.CALLS, UNKNOWN, "." + token.text)
    elif is_member:
        b.may_use(token.start, token.text, *GETTERS)
