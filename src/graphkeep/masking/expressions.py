"""Which literals of an expression are its value, as opposed to a key, a message or the name of a setting."""

import re
from collections.abc import Iterator

from graphkeep.masking import suffixes
from graphkeep.masking.document import Document, Literal, Span
from graphkeep.masking.names import Evidence
from graphkeep.masking.values import is_secret

MAX_TOKENS = 80
MAX_DEPTH = 8
MAX_GLUE_CHARS = 80

TOKEN = re.compile(
    r"""(?P<quote>(?:\b[bBrRuUfFLs]{1,2}|\bu8|\br#|[@$]{1,2}|\\)?["'`])|[(\[{]|[)\]}]|[,;\n]|#\s.*|//.*"""
)
CONTINUES = re.compile(r"\s{0,80}(?:\|\||\?|[+.:])")
IS_KEY = re.compile(r"[ \t]*(?::(?!:)|=>)")
# What may stand between a name and its value without making something else of it.
WRAPPER = re.compile(
    r"(?>(?:new |\[\])?(?:\w+(?:\.|::))?(?:String|SecretStr|Secret|SecretString|SecretBytes|Some|str|bytes"
    r"|byte|from|of|listOf|Ptr|ptr|GetBytes|SecretKeySpec|Fernet|TEXT|_T|F|b64decode|atob|ref|useState|Field|md5|MD5|crypt)(?:\.new)?\(|[\s(\[{&*\\])*+"
)
FALLBACK = re.compile(
    r"(?:\|\||\?\??|\?:|\bor|\belse|\b(?:default|fallback|defaultValue)\s*[=:]|\b(?:unwrap_or|orElse|getOrElse|default)\("
    r"|_else\(\|_?\|)\s*$"
)
READS_SETTING = re.compile(r"(?i)(?:env\w*(?:\.\w+)?|config\w*|setting\w*|getProperty|\.get|\.fetch|Default)\(\s*$")
ONE_VALUE = re.compile(r'\[\[|\[\]byte|\{"[^"\n]{0,200}"\}')
SCHEME = re.compile(r"(?i)(?:Bearer|Basic|Token|Bot) (?=\S+$)")
JOINS = re.compile(r"[\s+.,\\]*|\s*:\s*")


def literal_secrets(document: Document, literal: Literal, evidence: Evidence, name: str = "") -> list[Span]:
    return list(value_secrets(document, (literal.start, literal.end), literal.opening, evidence, name))


def value_secrets(document: Document, value: Span, opening: str, evidence: Evidence, name: str = "") -> Iterator[Span]:
    """What stands around interpolated code is mostly a prefix or a separator."""
    text = document.text
    scheme = SCHEME.match(text, *value)
    parts = document.without_code(scheme.end() if scheme else value[0], value[1], opening)
    if len(parts) == 1:
        yield from parts if is_secret(text[slice(*parts[0])], evidence, name) else ()
        return
    whole = text[slice(*value)]
    is_literal = (
        not document.is_code and re.search(r"\$[a-z\d]", whole) and not re.search(r"^\$|\$[{(A-Z_]|\{\{", whole)
    )
    if is_literal and document.suffix not in suffixes.LOWER_CASE_VARIABLES and is_secret(whole, evidence, name):
        yield value
        return
    for start, end in parts:
        if is_secret(text[start:end], min(evidence, Evidence.LIKELY), name):
            # The mark must not lengthen the name of a variable before it.
            yield (start + 1 if start > value[0] and not text[start].isalnum() and text[start] != "\\" else start), end


def expression_secrets(document: Document, start: int, evidence: Evidence, name: str) -> Iterator[Span]:
    """Of the expression that begins there."""
    text, previous_end, previous_glue, was_value = document.text, start, "", False
    is_table = text.startswith("{", start)
    if text.startswith(("[", "{"), start) and not ONE_VALUE.match(text, start):
        # Such a list more often holds rules of validation.
        evidence = min(evidence, Evidence.LIKELY)
    for literal, _ in literals_of(document, start):
        glue = text[previous_end : literal.start - len(literal.opening)]
        glue_end = glue[-MAX_GLUE_CHARS:]
        is_first = previous_end == start and WRAPPER.fullmatch(glue) is not None
        is_joined = was_value and JOINS.fullmatch(glue) is not None
        is_value = is_first or is_joined or _is_fallback(glue, previous_glue)
        is_key = _is_key(text, literal, glue)
        if is_value and not is_key:
            yield from literal_secrets(document, literal, evidence, name)
        elif is_table and not is_key and re.search(r"(?::|=>?)\s*$", glue_end) and _is_for_people(name):
            yield from literal_secrets(document, literal, Evidence.LIKELY)
        previous_end, previous_glue, was_value = literal.after, glue_end, is_value and not is_key


def _is_fallback(glue: str, previous_glue: str) -> bool:
    """As in `a or "x"` and `getenv("A", "x")`. The glue is the text between a literal and the one before it."""
    return bool(
        FALLBACK.search(glue[-MAX_GLUE_CHARS:]) or (glue.strip() == "," and READS_SETTING.search(previous_glue))
    )


def _is_key(text: str, literal: Literal, glue: str) -> bool:
    return IS_KEY.match(text, literal.after) is not None and glue != "" and not glue.rstrip().endswith("?")


def _is_for_people(name: str) -> bool:
    """A table of this name has a secret for each user."""
    return name.lower().endswith("s")


def argument_literal(document: Document, start: int, position: int) -> Literal | None:
    """The argument at that position, if it is a literal. `start` is that of the opening bracket."""
    for literal, commas in literals_of(document, start, in_brackets=True):
        lead = document.text[max(literal.start - MAX_GLUE_CHARS, start) : literal.start - len(literal.opening)]
        if commas == position and re.search(r"[({,]\s*(?:\[\]byte\(|Buffer\.from\()?$", lead):
            return None if _is_nested(lead) else literal
    return None


def _is_nested(lead: str) -> bool:
    lead = lead.removesuffix("[]byte(").removesuffix("Buffer.from(")
    return sum(map(lead.count, "([{")) - sum(map(lead.count, ")]}")) > 1


def literals_of(
    document: Document, start: int, *, in_brackets: bool = False, most_tokens: int = MAX_TOKENS
) -> Iterator[tuple[Literal, int]]:
    """Those of the expression that begins there, each with the count of commas before it in the outermost brackets."""
    text, place, depth, commas = document.text, start, 0, 0
    if first := document.literal_at(start):
        yield first, 0
        place = first.after
    for _ in range(most_tokens):
        token = TOKEN.search(text, place, place + 4 * MAX_GLUE_CHARS)
        if token is None:
            return
        mark, place = token[0], token.end()
        if token["quote"]:
            literal = document.literal_at(token.start())
            if literal is None:
                return
            yield literal, commas
            place = literal.after
        elif mark in "([{":
            depth += 1
        elif mark in ")]}":
            depth -= 1
        elif mark == "," and depth == 1:
            commas += 1
        if not 0 <= depth <= MAX_DEPTH or (depth == 0 and (in_brackets or _ends_expression(text, mark, place))):
            return


def _ends_expression(text: str, mark: str, after: int) -> bool:
    if mark == "\n":
        return not CONTINUES.match(text, after) and text[after - 2] not in "+|?\\"
    return mark in ",;"
