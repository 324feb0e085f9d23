"""The values that a name marks as secret: in assignments, settings, arguments, options and markup."""

import re
import string
from collections.abc import Iterator

from graphkeep.masking import suffixes
from graphkeep.masking.apart import is_configuration, secrets_apart
from graphkeep.masking.document import Document, Literal, Span
from graphkeep.masking.expressions import argument_literal, expression_secrets, literal_secrets, value_secrets
from graphkeep.masking.names import STEMS, Evidence, evidence_of, words_in
from graphkeep.masking.paths import Format, is_translation
from graphkeep.masking.values import JUDGED_CHARS, is_secret

MAX_NAME_CHARS = 60
NAME_CHARS = string.ascii_letters + string.digits + "_.-"
REST_OF_NAME = re.compile(rf"[\w-]{{0,{MAX_NAME_CHARS}}}+(?>\.[\w-]{{1,{MAX_NAME_CHARS}}}+){{0,4}}+")

_QUOTE = r"""(?:\\?["'])"""
_CLOSING = rf"{_QUOTE}?[\])]?"
_TYPE = (
    r"(?:\??:[ \t]*[\w&?.<>\[\]|' ]{1,40}?|: \w+\[[^\n\]]{0,80}\]+|[ \t]+(?:string|\[\]byte|String)|\[\w{0,20}\])"
    r"(?=[ \t]*=[^=>])"
)
_OPERATOR = r"(?P<operator>[!=]==?|=>|:[=-]|(?:\|\||\?\??|\+)=|=|:(?!:)|<-|(?<=\" )to )"
# password | default("x"), as the engines of templates spell it
_DEFAULT_FILTER = r"(?:\| ?\w{1,20} ?){0,3}\| ?(?:default(?:_if_none)?|d) ?[(: ]"
# password varchar(60) NOT NULL DEFAULT 'x'
_COLUMN_DEFAULT = r"""["`\]]?[ \t]++(?:[\w \t\[\]]|\([\w, ]{1,10}\)){0,80}?\b(?i:default) ?\(?"""
# What leads from a name to its value. An empty group names each form.
FOLLOWS = re.compile(
    # name: PASSWORD, value: x
    rf"""{_QUOTE}?,?\s{{1,40}}["']?(?i:value|default)["']?[ \t]*[:=][ \t]*(?P<pair>)"""
    # <password>x</password>
    r"""|(?:</key>\s{0,40}<string|"|[ \t]+[\w:]+="[^"\n]{0,40}")?>(?=[^<\n]{1,2000}+</)(?P<element>)"""
    # password: str = x
    rf"|(?:{_TYPE}|{_CLOSING})(?:[ \t]*\{{ get;[\w ;]{{0,20}}\}})?[ \t]{{0,60}}{_OPERATOR}[ \t]*(?P<assigned>)"
    # env.PASSWORD || "x"
    rf"""|(?:{_CLOSING}[ \t]*(?:\|\||\?\?|\?:|or |{_DEFAULT_FILTER})|{_COLUMN_DEFAULT})"""
    r"""[ \t]*(?=\\?["']|N')(?P<defaulted>)"""
    # def password(): return x
    r"|\(\)[^\n(]{0,30}\s{1,40}return (?P<returned>)"
    # setPassword(x)
    r"|(?:\.equals|\.Equals)?(?P<called>)(?:\(|\{(?=\"))"
    # put("password", x)
    rf"|{_QUOTE},\s{{0,40}}(?P<listed>)"
    # --password x
    r"|[ \t]+(?:(?:is|was):? )?(?P<spaced>)"
)
# **Password:** x, and: with password `x`
IN_PROSE = re.compile(
    r"[*`]{0,2}(?::| is:?|(?<!\b[Pp]ass))[*`]{0,2} (?:``?([^\s`]{1,200}+)`|\*\*([^\s*]{1,200}+)\*\*)"
    r"|(?::\*\*|\*\*:) ([^\s`]{1,200}+)"
)
# Most names that end in `key` have nothing that could be random after them, and this tells so quickly.
LONG_VALUE = re.compile(r"""["']?[ \t]*(?:=>|:=|[:=,])[ \t]*b?(?:["'][^\n"']{16}|[^\s"'(]{16})""")
SETS_VALUE = re.compile(
    r"(?:.*\.)?(?:(?i:set|with|check|verify|use)(?![a-z])[\w-]*"
    r"|password|passphrase|secret|[a-z]+(?:Secret|Password)|apiKey)"
)
# Calls that take a name and then its value.
TAKES_PAIR = re.compile(
    r"(?i)(?:env\w*(?:\.\w+)?|\b(?:put|set|add|with)\w*|\bget(?:Property|String|OrDefault)?"
    r"""|define|config|fetch|option|append)\(\s*\\?["']$"""
)
STARTS_LINE = re.compile(r"""[\s#;-]*(?:(?:export|ENV|ARG|set|readonly|local) +)?["']?|//\S*:""")
SETS_BY_SPACE = re.compile(r"(?:\b(?:set|setx|setenv|ENV|define)(?: +-+\w+)* +[^\s=]*)$")
BARE_WORD = re.compile(r"""(?>\$\{[^\n{}]*+\}|\$\([^\n()]*+\)|\$?\{\{[^\n{}]*+\}\}|\\[!$#&;]|[^\s"'`;&|<>\\])++""")
REST_OF_LINE = re.compile(r"(?>\S|[ \t]++(?=[^\s#]))++")
BLOCK_SCALAR = re.compile(r"[|>][-+]?[ \t]*\n")
NUMBER = re.compile(r"\d{4,}(?=[ \t]*(?:[,;)}\n]|$))")
EXPRESSION = re.compile(r"[\w.]+[(\[].*|[*&!][\w-]+(?: .*)?|[\[{].*")


def named_secrets(document: Document) -> Iterator[Span]:
    text, done = document.text, 0
    ceiling = Evidence.LIKELY if is_translation(document.path) else Evidence.SURE
    for place, _ in document.places_of(*STEMS):
        if place < done:
            continue
        lead = text[max(place - MAX_NAME_CHARS, 0) : place]
        start = place - len(lead) + len(lead.rstrip(NAME_CHARS))
        rest = REST_OF_NAME.match(text, place)
        done = rest.end() if rest else place
        name = text[start:done].removesuffix(".equals").removesuffix(".Equals")
        evidence = evidence_of(name)
        if not evidence or (evidence is Evidence.FAINT and not LONG_VALUE.match(text, done)):
            continue
        if evidence >= Evidence.LIKELY and is_configuration(document):
            yield from secrets_apart(document, (start, done), min(evidence, ceiling))
        if evidence is Evidence.SURE and (shown := IN_PROSE.match(text, done)) and _may_be_prose(document, start):
            yield from value_secrets(document, shown.span(shown.lastindex or 0), "", Evidence.LIKELY, name)
        if follows := FOLLOWS.match(text, start + len(name)):
            for span in _secrets_after(document, start, name, min(evidence, ceiling), follows):
                done = max(done, span[1]) if span[0] <= follows.end() + 1 else done
                yield span


def _may_be_prose(document: Document, place: int) -> bool:
    """In a shell, what stands in backticks is a command."""
    return document.format is not Format.SHELL and document.is_text(place)


def _secrets_after(document: Document, start: int, name: str, evidence: Evidence, follows: re.Match[str]) -> list[Span]:
    form, place = follows.lastgroup, follows.end()
    weaker = min(evidence, Evidence.LIKELY)
    if form == "called":
        is_set = SETS_VALUE.fullmatch(name) or name.istitle() or follows[0] != "("
        literal = argument_literal(document, place - 1, 0)
        return literal_secrets(document, literal, evidence if is_set else weaker, name) if literal else []
    if form == "element":
        end = document.text.index("<", place)
        is_data = document.format is Format.SETTINGS
        return list(value_secrets(document, (place, end), "'", evidence if is_data else weaker, name))
    if form == "returned":
        return list(expression_secrets(document, place, weaker, name))
    if form == "defaulted":
        literal = document.literal_at(place)
        return literal_secrets(document, literal, evidence, name) if literal else []
    if form == "listed":
        return _next_in_list(document, start, name, evidence, place)
    if form == "spaced":
        return _after_space(document, start, name, evidence, place)
    return _assigned(document, start, name, evidence, follows)


def _next_in_list(document: Document, start: int, name: str, evidence: Evidence, place: int) -> list[Span]:
    """As in `put("password", "x")` and `["--password", "x"]`."""
    is_pair = name.startswith("--") or TAKES_PAIR.search(document.before(start))
    literal = document.literal_at(place) if is_pair else None
    if literal is None or document.text.startswith("-", literal.start):
        return []
    return literal_secrets(document, literal, evidence, name)


def _after_space(document: Document, start: int, name: str, evidence: Evidence, place: int) -> list[Span]:
    """As in `--password x`, `#define PASSWORD "x"`, SQL's `PASSWORD 'x'`, and a sentence."""
    lead = document.before(start)
    is_setting = name.startswith("--") or bool(SETS_BY_SPACE.search(lead))
    if literal := document.literal_at(place):
        is_stated = is_setting or name.isupper() or lead.strip() in ("", "@")
        found = literal_secrets(document, literal, evidence if is_stated else Evidence.LIKELY, name)
        return found if found and _opens_value(document, literal, place) else []
    word = BARE_WORD.match(document.text, place, place + JUDGED_CHARS)
    if word is None or word[0].startswith("-"):
        return []
    if (is_setting and not document.is_code) or _is_line_of_settings(document, lead, word):
        return _bare(document, word, evidence, name)
    return _in_sentence(document, lead, word, name) if evidence is Evidence.SURE else []


def _is_line_of_settings(document: Document, lead: str, word: re.Match[str]) -> bool:
    """The name and the word are all of it."""
    ends_line = document.text[word.end() : word.end() + 1] in ("", "\n", ";")
    return document.format is Format.SETTINGS and not lead.strip() and ends_line


def _in_sentence(document: Document, lead: str, word: re.Match[str], name: str) -> list[Span]:
    if not word[0].rstrip(".,)").replace("!", "").replace("@", "").replace("-", "").isalnum():
        return []
    found = _bare(document, word, Evidence.LIKELY, name)
    return found if found and (lead.startswith("#define") or document.is_text(word.start())) else []


def _assigned(document: Document, start: int, name: str, evidence: Evidence, follows: re.Match[str]) -> list[Span]:
    operator, lead = follows["operator"] or ":", document.before(start)
    if lead.endswith("${") and operator in (":", ":-", ":="):
        return _default_of_variable(document, follows.end(), evidence, name)
    if _assigns_nothing(document, lead, operator):
        return []
    if _is_doubtful(lead, name, operator):
        evidence = min(evidence, Evidence.LIKELY)
    return _in_value(document, start, name, evidence, follows)


def _in_value(document: Document, start: int, name: str, evidence: Evidence, follows: re.Match[str]) -> list[Span]:
    text, place = document.text, _value_start(document, follows)
    if name.lower().endswith("auth") and text.startswith(("(", "["), place):
        return _password_of_pair(document, place)
    literal = document.literal_at(place)
    if literal and not document.is_code:
        return literal_secrets(document, literal, evidence, name) if _opens_value(document, literal, place) else []
    if document.is_code or text.startswith("[", place):
        strength = Evidence.LIKELY if _is_annotation(document, follows) else evidence
        secrets = list(expression_secrets(document, place, strength, name))
        if found := _inside_own_string(document, start, place, secrets):
            return found
    return [] if literal else _unquoted(document, document.before(start), name, evidence, follows)


def _assigns_nothing(document: Document, lead: str, operator: str) -> bool:
    """A branch of a conditional, or an attribute whose value is code."""
    if operator == ":":
        return re.search(r"""\?\s*["']?$""", lead) is not None
    may_bind = operator == "=" and document.suffix in suffixes.BOUND_ATTRIBUTES
    return may_bind and re.search(r"(?:\s|v-[\w-]+)[:@]$", lead) is not None


def _is_doubtful(lead: str, name: str, operator: str) -> bool:
    """A route, an arm of a match, or a token that is compared with a marker."""
    if operator == "=>":
        return lead.endswith(("/", "::"))
    return operator.startswith(("==", "!=")) and name.lower().endswith("token")


def _is_annotation(document: Document, follows: re.Match[str]) -> bool:
    is_colon = (follows["operator"] or ":") == ":" and follows[0].startswith(":")
    return is_colon and document.suffix in suffixes.ANNOTATIONS


def _value_start(document: Document, follows: re.Match[str]) -> int:
    """In code, it may be on the next line."""
    text, place = document.text, follows.end()
    if document.is_code and follows[0].strip() in ("=", '":', "':") and text.startswith("\n", place):
        gap = text[place : place + MAX_NAME_CHARS]
        return place + len(gap) - len(gap.lstrip())
    return place


def _password_of_pair(document: Document, place: int) -> list[Span]:
    """As in `auth=("user", "x")`."""
    literal = argument_literal(document, place, 1)
    return literal_secrets(document, literal, Evidence.SURE) if literal else []


def _inside_own_string(document: Document, name_start: int, place: int, found: list[Span]) -> list[Span]:
    """In `"password=" + a + "b"`, what looks like a literal is code."""
    quoted = document.quoted_around(name_start) if found else None
    if quoted is None or place >= quoted[1]:
        return found
    return [span for span in found if span[1] <= quoted[1]]


def _opens_value(document: Document, literal: Literal, place: int) -> bool:
    """Its quote starts no command, and does not close the string around the name."""
    if literal.opening == "`":
        return False
    quoted = document.quoted_around(place)
    return quoted is None or not quoted[0] < place == quoted[1] - 1


def _default_of_variable(document: Document, place: int, evidence: Evidence, name: str) -> list[Span]:
    """As in the shell's `${TOKEN:-x}` and Spring's `${token:x}`."""
    value = re.compile(r"""["']?([^\n"'{}$?+][^\n"'{}$]{0,200})["']?\}""").match(document.text, place)
    is_meant = value is not None and not re.fullmatch(r"[\d: -]{1,5}", value[1])
    return [value.span(1)] if value and is_meant and is_secret(value[1], evidence, name) else []


def _unquoted(document: Document, lead: str, name: str, evidence: Evidence, follows: re.Match[str]) -> list[Span]:
    text, place = document.text, follows.end()
    if document.format is Format.SETTINGS and _starts_line(lead, follows) and not lead.endswith(("'", '"')):
        return _rest_of_setting(document, lead, name, evidence, place)
    if document.is_code and _may_be_number(name, evidence) and (number := NUMBER.match(text, place)):
        return [number.span()]
    word = BARE_WORD.match(text, place, place + JUDGED_CHARS)
    if word is None or follows["operator"] not in (None, "=", ":", ":=", "?=", "=>"):
        return []
    found = _bare(document, word, _evidence_for_word(document, lead, name, evidence, follows), name)
    if found and document.is_code:
        quoted = document.quoted_around(follows.start())
        return found if quoted and word.end() <= quoted[1] else []
    return found


def _starts_line(lead: str, follows: re.Match[str]) -> bool:
    return bool(STARTS_LINE.fullmatch(lead)) or follows.lastgroup == "pair"


def _rest_of_setting(document: Document, lead: str, name: str, evidence: Evidence, place: int) -> list[Span]:
    text = document.text
    if block := BLOCK_SCALAR.match(text, place):
        return _indented_below(text, block.end(), len(lead)) if evidence is Evidence.SURE else []
    value = REST_OF_LINE.match(text, place, place + JUDGED_CHARS)
    is_remark = lead.lstrip().startswith(("#", ";")) and value is not None and " " in value[0]
    return _bare(document, value, evidence, name) if value and not is_remark else []


def _may_be_number(name: str, evidence: Evidence) -> bool:
    """A longer name with a number is more often a member of an enum."""
    return evidence is Evidence.SURE and re.search(r"(?i)pass|pw", name) is not None and len(words_in(name)) <= 2


def _evidence_for_word(
    document: Document, lead: str, name: str, evidence: Evidence, follows: re.Match[str]
) -> Evidence:
    """It is weaker where the word may be no value at all."""
    if follows[0] == ":":
        # Without a space, it may be a user and a host, or an image and its tag.
        return Evidence.LIKELY if evidence is Evidence.SURE and lead[-3:] != "://" else Evidence.FAINT
    is_tight = follows[0] == "="
    if document.format in (Format.SHELL, Format.SETTINGS):
        is_stated = is_tight or _starts_line(lead, follows) or ("{" in lead and lead.rstrip().endswith((",", "{")))
    else:
        in_list = re.search(r"""(?:[;?&"']|\w=[^\s,]+ )$""", lead) or name.startswith("-") or name.isupper()
        is_stated = is_tight and bool(in_list)
    return evidence if is_stated else min(evidence, Evidence.LIKELY)


def _bare(document: Document, head: re.Match[str], evidence: Evidence, name: str) -> list[Span]:
    """`head` is the start of a value. The rest is read only if that is a secret, which keeps the time linear."""
    start, value = head.start(), head[0]
    if EXPRESSION.fullmatch(value) or not is_secret(value, evidence, name):
        return []
    is_cut = len(value) == JUDGED_CHARS
    if not is_cut and not any(bracket in value for bracket in "({["):
        value = value.rstrip(",.)}]")
    found = list(value_secrets(document, (start, start + len(value)), document.opening_around(start), evidence, name))
    goes_on = is_cut and found and found[-1][1] == head.end() and document.is_text(start)
    if goes_on and (whole := head.re.match(document.text, start)):
        found[-1] = (found[-1][0], whole.end())
    return found


def _indented_below(text: str, start: int, indent: int) -> list[Span]:
    """The lines from there that are indented further."""
    block = re.compile(rf"(?>[ \t]{{{indent + 1},}}+[^\n]*+\n?)*+").match(text, start)
    return [block.span()] if block and block[0] and "{{" not in block[0] else []
