"""What a prompt spells that may stand in the repository letter for letter. It looks at the text alone."""

import re
from collections.abc import Iterator

from graphkeep.context.phrasing.subject import (
    ABOUT_VERBS,
    KINDS,
    LOOK_AROUND,
    RENAMING,
    goes_on_list,
    is_subject_of,
    plain_words,
)
from graphkeep.core.text import word_set
from graphkeep.core.words import KEYWORDS, STOP_WORDS
from graphkeep.languages import entry_for
from graphkeep.query.search.terms import Form, Term

# Further on in a long text, a name is seldom its subject.
OPENING_CHARS = 600
MIN_NAME_CHARS = 3

TOKEN = re.compile(
    r"""`([^`\n]{2,200})`|(?<!\w)(?:["“「]([^"”」\n]{2,200})["”」]|['‘]((?>[^'’\n]|(?<=\w)['’](?=\w)){2,200}+)['’])(?!\w)"""
    r"|(?<![\w$/.#@\\-])((?:--|[.#$@])?[A-Za-z_][\w$]*+(?>(?:[.:#-]|::|->|\\)[\w$]++)*+)(?![/@])",
    re.ASCII,
)
NAME = r"((?:--|[.#$@:])?[^\W\d][\w$]*+(?>(?:[.:#-]|::|->|\\)[\w$]++)*+[!?]?)(?:\(.*\)|=\S*)?"
SIGN = re.compile(r"[_.:>#$\\]|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}")
# Beside the other kinds, a plain word is as often a topic, as in "the login button".
KINDS_OF_WORDS = word_set("function method class interface struct trait enum constant variable field property column")
ON_SCREEN = word_set("button label text message option setting header table")
# Products are written as names are, and a repository may well have a class for each.
NO_NAMES = word_set(
    """github gitlab bitbucket ios ipados macos iphone ipad oauth oauth2 openid openai openapi chatgpt javascript
    typescript postgresql mysql mariadb sqlite mongodb graphql youtube whatsapp linkedin paypal wordpress powershell
    vscode pypi jquery websocket websockets webauthn devops ipv4 ipv6 wifi node.js next.js vue.js e.g i.e todo"""
)
ABBREVIATIONS = word_set("API URL URI HTML XML JSON HTTP HTTPS SQL CSS SMTP UUID README")
HOST_ENDINGS = (".com", ".org", ".net", ".io")


def terms_in(text: str) -> list[Term]:
    """In the order of the text."""
    terms: dict[str, Term] = {}
    for term in _terms(text[:OPENING_CHARS], is_cut=len(text) > OPENING_CHARS):
        if term.text not in terms or (term.is_subject and not terms[term.text].is_subject):
            terms[term.text] = term
    return list(terms.values())


def _terms(text: str, *, is_cut: bool) -> Iterator[Term]:
    last: Term | None = None
    for match in TOKEN.finditer(text):
        bare, after = match[4], text[match.end() : match.end() + LOOK_AROUND]
        if (is_cut and not after) or (bare and _is_grammar(bare)):
            continue
        before = text[max(match.start() - LOOK_AROUND, 0) : match.start()]
        is_listed = last is not None and last.is_subject and goes_on_list(before.rpartition(last.typed)[2])
        is_subject = is_listed or is_subject_of(text, match[0], before, after)
        if term := _bare(bare, before, after, is_subject=is_subject) if bare else _quoted(match):
            last = term._replace(is_subject=term.is_subject or (is_subject and term.form is not Form.WORD))
            yield last


def _is_grammar(word: str) -> bool:
    return len(word) < MIN_NAME_CHARS or (word.lower() in STOP_WORDS and not word.isupper())


def _quoted(match: re.Match[str]) -> Term | None:
    typed, text = match[0], (match[1] or match[2] or match[3]).strip()
    name = re.fullmatch(NAME, text)
    if name and (match[1] or SIGN.search(name[1]) or "-" in name[1]):
        return _named(name[1].rstrip("!?"), typed, is_marked=True)
    return Term(text, typed, Form.MESSAGE, is_marked=True) if sum(map(str.isalpha, text)) >= MIN_NAME_CHARS else None


def _bare(word: str, before: str, after: str, *, is_subject: bool) -> Term | None:
    lower = word.lower()
    if lower in NO_NAMES or (word in ABBREVIATIONS and not is_subject):
        return None
    # With a capital and a suffix it is a file or a product, as Chart.js is.
    if not is_subject and (word.endswith(HOST_ENDINGS) or (word[0].isupper() and "." in word and entry_for(word))):
        return None
    beside = {before.rstrip().rpartition(" ")[2].lower(), after.lstrip().partition(" ")[0].strip(".,?!").lower()}
    if SIGN.search(word) or "-" in word:
        return _named(word, word, is_marked=after.startswith("(") or not KINDS.isdisjoint(beside))
    if word in KINDS or word in KEYWORDS or (lower in ABOUT_VERBS and not word.isupper()):
        return None
    if not word.isupper() and not ON_SCREEN.isdisjoint(beside):
        return None
    is_cased = not word.islower() and (word.isupper() or bool(before.strip()) or is_subject)
    is_marked = after.startswith("()") or not (KINDS if word.isupper() else KINDS_OF_WORDS).isdisjoint(beside)
    is_alone = is_subject and not before.strip() and not after.strip(" ?.!()\n")
    # "Remove the comments" and "find bugs" name nothing.
    is_meant = is_marked or (is_cased and not is_alone) or not RENAMING.isdisjoint(plain_words(before)[-1:])
    if is_subject and is_meant:
        return Term(word, word, Form.WORD, is_marked=True, is_subject=True)
    if is_alone and is_cased:
        return Term(word, word, Form.WORD, is_marked=False, is_subject=True)
    is_topic = not (is_marked or is_alone or word.isupper())
    return None if is_topic else Term(word, word, Form.WORD, is_marked)


def _named(text: str, typed: str, *, is_marked: bool) -> Term | None:
    form = Form.FLAG if text.startswith("--") else Form.SELECTOR if text.startswith((".", "#")) else Form.NAME
    text = text.lstrip("$@:") if form is Form.NAME else text
    return Term(text, typed, form, is_marked) if len(text) >= MIN_NAME_CHARS else None
