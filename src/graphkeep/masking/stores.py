"""Files that are there to hold secrets, in which a value needs no telling name."""

import re
from collections.abc import Iterator

from graphkeep.masking import suffixes
from graphkeep.masking.document import REACH, Document, Literal, Span
from graphkeep.masking.expressions import IS_KEY, literal_secrets, literals_of, value_secrets
from graphkeep.masking.names import Evidence
from graphkeep.masking.paths import Format, holds_secrets, is_manual_page, is_named_for_secrets
from graphkeep.masking.values import KEYWORDS

JSON_STRING = re.compile(r'"((?>[^\\\n"]|\\.)*+)"?(\s{0,40}:)?')
XML_VALUE = re.compile(r'>([^<>]++)<|\bvalue="([^"\n]*+)"')
# A setting, perhaps commented out; a line that only gives structure; and any other line.
SETTING = re.compile(
    r"""(?m)^[ \t]*+(?:(?:[#;][ \t]*+)?(?:- |export )?["']?[\w./@:-]{1,100}?["']?"""
    r"""(?:[ \t]*=(?!=|$)|:[ \t])[ \t]*+(?P<value>.*)"""
    r"""|(?:[#;].*|-----.*|---|\[[\w ."-]*\]|[\]{}),]+|[\w.-]{1,100}:|[A-Z_\d]{1,60}=)[ \t]*$|(?:- )?(?P<line>.+))"""
)
QUOTED = re.compile(r""""((?>[^\\"]|\\.)*+)"?|'([^']*+)'?""")
NO_VALUE = re.compile(r"[|>][-+]?|[\[\]{}(), ]*|\d{1,5}|\$\{?[A-Z_]+\}?|\$?\{\{.*\}\}|<%.*%>|[&*]\w+|\"\"\"|'''")
IS_KUBERNETES = re.compile(r"""(?m)^kind: ["']?\w""")
HAS_KUBERNETES_SECRET = re.compile(r"""kind: ["']?Secret\b""")
KUBERNETES_DATA = re.compile(r"(?m)^([ \t]*+)(?:data|stringData):[ \t]*+(?:(?:#.*+)?\n|(\{(?!\{)[^}]*+))")
KUBERNETES_JSON = re.compile(r'"(?:data|stringData)"\s*+:\s*+\{((?>"(?>[^\\"]|\\.)*+"|[^}"])*+)')
FLOW_VALUE = re.compile(r""":[ \t]++["']?([^\s"',]++)""")
# Kustomize makes a Secret of these.
GENERATOR = re.compile(r"(?m)^secretGenerator:.*+(?>\n(?:[ \t#-].*+)?)*+")
GENERATED_VALUE = re.compile(r"""(?m)^[ \t]*+- ["']?[\w.-]++=([^\n"']++)""")
UNDERLINE = re.compile(r"\n(?:={3}|-{3}|~{3})")
DEFINES_FUNCTION = re.compile(r"\b(?:def|defp|function|func|fn|fun)\b|\)\s*(?:=>|\{)")
DECLARATION = re.compile(
    r"""(?m)^(?P<indent>[ \t]*+)"""
    r"""(?:[^\n=("'#/]{1,100}=(?![=>])|#define \w+|define\(["']\w+["'],|return|export default)[ \t]*"""
)
USES_CODE = re.compile(r"\b(?:import|require|use|class)\b")
DECLARES_NO_VALUE = re.compile(r"\btype \w|__\w+__")
SHELL_WORD = re.compile(r"""[^\s"'`;(]+""")
NAMES_CODE = re.compile(r"(?:require|import|getenv|environ|env|ENV|get|getLogger|fetch)\W{1,2}$")


def stored_secrets(document: Document) -> Iterator[Span]:
    text = document.text
    is_store = holds_secrets(document.path) or _is_list_among_pages(document)
    if document.suffix in suffixes.JSON:
        yield from _json_values(text, (0, len(text))) if is_store else _kubernetes_json(text)
    elif document.is_code or document.format is Format.SHELL:
        if is_store or is_named_for_secrets(document.path):
            yield from _declared(document, is_store)
    elif document.suffix in ("yml", "yaml") and _is_of_kubernetes(text):
        yield from _kubernetes_data(text)
    elif is_store and text.lstrip().startswith("<"):
        yield from (value.span(value.lastindex or 0) for value in XML_VALUE.finditer(text))
    elif is_store:
        yield from _settings(text, (0, len(text)))


def _is_list_among_pages(document: Document) -> bool:
    """A page of a manual has an underlined title."""
    path = document.path
    is_named = is_manual_page(path) and (is_named_for_secrets(path) or holds_secrets(path.rpartition("/")[2]))
    return is_named and not UNDERLINE.search(document.text, 0, 2 * REACH)


def _json_values(text: str, span: Span) -> Iterator[Span]:
    return (string.span(1) for string in JSON_STRING.finditer(text, *span) if not string[2])


def _kubernetes_json(text: str) -> Iterator[Span]:
    for data in KUBERNETES_JSON.finditer(text) if '"Secret"' in text and '"apiVersion"' in text else ():
        yield from _json_values(text, data.span(1))


def _settings(text: str, span: Span) -> Iterator[Span]:
    for setting in SETTING.finditer(text, *span):
        if setting.lastgroup:
            start, end = setting.span(setting.lastgroup)
            value = text[start:end].rstrip()
            if NO_VALUE.fullmatch(value[:300]) or value.lower() in KEYWORDS:
                continue
            is_quoted = QUOTED.match(value.lstrip("[{ ")) is not None
            strings = list(QUOTED.finditer(text, start, end)) if is_quoted else []
            yield from [string.span(string.lastindex or 0) for string in strings] or [(start, end)]


def _is_of_kubernetes(text: str) -> bool:
    return ("apiVersion:" in text and IS_KUBERNETES.search(text) is not None) or "secretGenerator:" in text


def _kubernetes_data(text: str) -> Iterator[Span]:
    for generator in GENERATOR.finditer(text):
        yield from (value.span(1) for value in GENERATED_VALUE.finditer(text, *generator.span()))
    start = 0
    for part in text.split("\n---"):
        end = start + len(part)
        for data in KUBERNETES_DATA.finditer(text, start, end) if HAS_KUBERNETES_SECRET.search(part) else ():
            if data[2]:
                yield from (value.span(1) for value in FLOW_VALUE.finditer(text, *data.span(2)))
            elif block := re.compile(rf"(?>{data[1]}[ \t][^\n]*+\n?|\n)*+").match(text, data.end()):
                yield from _settings(text, block.span())
        start = end + len("\n---")


def _declared(document: Document, is_store: bool) -> Iterator[Span]:
    """The values that a source file declares. One that also has code may only handle secrets, so fewer count."""
    text, done = document.text, 0
    has_functions = DEFINES_FUNCTION.search(text) is not None
    is_data = not has_functions and not USES_CODE.search(text) and document.suffix in suffixes.DATA_AS_CODE
    evidence = Evidence.SURE if is_store or is_data else Evidence.LIKELY
    for start in _value_starts(text, has_functions):
        if start < done:
            continue
        if not document.is_code and (word := SHELL_WORD.match(text, start)):
            yield from value_secrets(document, word.span(), "", evidence)
            continue
        for literal, _ in literals_of(document, start, most_tokens=len(text)):
            done = literal.after
            yield from _in_literal(document, literal, evidence, is_taken_whole=is_store and not has_functions)


def _value_starts(text: str, has_functions: bool) -> Iterator[int]:
    """Of the declarations that are outside all functions, and are none themselves."""
    for declaration in DECLARATION.finditer(text):
        start = declaration.end()
        is_function = DEFINES_FUNCTION.search(text[start : start + REACH].partition("\n")[0])
        is_local = has_functions and declaration["indent"]
        if not (is_function or is_local or DECLARES_NO_VALUE.search(declaration[0])):
            yield start


def _in_literal(document: Document, literal: Literal, evidence: Evidence, *, is_taken_whole: bool) -> list[Span]:
    lead = document.before(literal.start - len(literal.opening), 20)
    if IS_KEY.match(document.text, literal.after) or NAMES_CODE.search(lead):
        return []
    parts = document.without_code(literal.start, literal.end, literal.opening)
    return parts if is_taken_whole and len(parts) == 1 else literal_secrets(document, literal, evidence, "secret")
