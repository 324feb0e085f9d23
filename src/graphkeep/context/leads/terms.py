"""What a prompt spells that may stand in the repository letter for letter, and whether the prompt is about it.

Invariant: it looks at the text alone. Every prompt comes here, so patterns that few need are compiled on first use.
"""

import re
from collections.abc import Iterator

from graphkeep.core.text import word_set
from graphkeep.core.words import KEYWORDS, STOP_WORDS
from graphkeep.query.search.terms import Form, Term

# Further on in a long text, a name is seldom its subject.
OPENING_CHARS = 600
MIN_NAME_CHARS = 3
MAX_OTHER_WORDS = 1
LOOK_AROUND = 60
# Further on, "remove" and its like mostly tell what the code does.
SUBJECT_CHARS = 160

TOKEN = re.compile(
    r"""`([^`\n]{2,200})`|(?<!\w)(?:["“「]([^"”」\n]{2,200})["”」]|['‘]((?:[^'’\n]|(?<=\w)['’](?=\w)){2,200}+)['’])(?!\w)"""
    r"|(?<![\w$/.#@\\-])((?:--|[.#$@])?[A-Za-z_][\w$]*+(?:(?:[.:#-]|::|->|\\)[\w$]++)*+)(?![/@])",
    re.ASCII,
)
NAME = r"((?:--|[.#$@:])?[^\W\d][\w$]*+(?:(?:[.:#-]|::|->|\\)[\w$]++)*+[!?]?)(?:\(.*\)|=\S*)?"
SIGN = re.compile(r"[_.:>#$\\]|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}")
KINDS = word_set(
    """function method class interface type struct trait enum component hook helper module constructor constant const
    variable var env environment setting option config flag argument parameter param header key field property
    attribute column table route css selector label message text string button translation event signal symbol name"""
)
# A plain word beside one of the others is as often a topic, as in "the login button".
KINDS_OF_WORDS = word_set("function method class interface struct trait enum constant variable field property column")
# Products and abbreviations are written as names are, and a repository may well have a class for each.
NO_NAMES = word_set(
    """github gitlab bitbucket ios ipados macos iphone ipad oauth oauth2 openid openai openapi chatgpt javascript
    typescript postgresql mysql mariadb sqlite mongodb graphql youtube whatsapp linkedin paypal wordpress powershell
    vscode pypi jquery websocket websockets webauthn devops ipv4 ipv6 wifi node.js next.js vue.js e.g i.e
    api url uri html xml json http https sql css smtp uuid todo readme"""
)
HOST_ENDINGS = (".com", ".org", ".net", ".io")
PADDING = STOP_WORDS | word_set(
    """find list show tell give please need want know see check every place places anywhere else now still directly
    currently exactly actually code codebase repo repository project call calls caller method class file usage use
    function"""
)
RENAMING, EVERYWHERE = word_set("rename renaming renamed"), word_set("everywhere throughout")
# After one of these, a name is the subject of the prompt.
ABOUT_VERBS = RENAMING | word_set(
    """remove delete drop deprecate retire rid replace grep find search locate where occurrences occurrence usages
    uses mentions references"""
)
# And after one of these, when it follows "who" or "what".
ASKED_VERBS = word_set("sets defines reads writes spells shows has contains")
# A subject ends its phrase: "remove ClickHouse support" is about more than a name.
AFTER_SUBJECT = STOP_WORDS | KINDS | EVERYWHERE | word_set("across please since anymore plus without")
# These may stand between the verb and the name.
BETWEEN = KINDS | word_set("the a an all every any each of for is are do does we i s our unused old dead called named")
FOR_PLACES = word_set(
    "set defined declared used read written shown spelled come comes appear appears live lives located mentioned "
    "configured assigned completely entirely altogether across whole lines files"
)
ABOUT_IN_OTHER_SCRIPTS = r"이름을|어디|제거|삭제|重命名|改名|哪里|哪裡|在哪|删除|刪除|リネーム|名前を|どこ|削除"
LOCAL = r"(?i)\W{0,3}(?:\w+ )?(?:from|in|inside|on|when|if) (?!the (?:code|repo|project|app|whole)|all |every)"


def terms_in(text: str) -> list[Term]:
    """In the order of the text."""
    terms: dict[str, Term] = {}
    for term in _terms(text[:OPENING_CHARS], is_cut=len(text) > OPENING_CHARS):
        if term.text not in terms or (term.is_subject and not terms[term.text].is_subject):
            terms[term.text] = term
    return list(terms.values())


def is_renaming(text: str) -> bool:
    return not RENAMING.isdisjoint(_words(text[:OPENING_CHARS]))


def asks_for_no_more(text: str, terms: list[Term]) -> bool:
    """Whether the places of those terms are all that the text needs."""
    for term in terms:
        text = text.replace(term.typed, " ")
    if is_renaming(text):
        text = re.sub(r"""\b(?:to|as|into) (?:["“`].*?["”`]|\S+)""", " ", text)
    others = set(_words(text)) - PADDING - ABOUT_VERBS - ASKED_VERBS - BETWEEN - FOR_PLACES - EVERYWHERE
    return len(others) <= MAX_OTHER_WORDS


def _terms(text: str, *, is_cut: bool) -> Iterator[Term]:
    last: Term | None = None
    for match in TOKEN.finditer(text):
        bare, after = match[4], text[match.end() : match.end() + LOOK_AROUND]
        if (is_cut and not after) or (bare and _is_grammar(bare)):
            continue
        before = text[max(match.start() - LOOK_AROUND, 0) : match.start()]
        is_listed = last is not None and last.is_subject and _lists(before.rpartition(last.typed)[2])
        is_subject = is_listed or _is_subject(text, match[0], before, after)
        if term := _bare(bare, before, after, is_subject=is_subject) if bare else _quoted(match):
            last = term._replace(is_subject=term.is_subject or (is_subject and term.form is not Form.WORD))
            yield last


def _is_grammar(word: str) -> bool:
    return len(word) < MIN_NAME_CHARS or (word.lower() in STOP_WORDS and not word.isupper())


def _lists(between: str) -> bool:
    return set(_words(between)) <= BETWEEN | {"and", "or"} and not set(between) & set(".?!:\n")


def _is_subject(text: str, typed: str, before: str, after: str) -> bool:
    if text.strip(" ?.!()\n") == typed or not EVERYWHERE.isdisjoint(_words(after)[:6]):
        return True
    if not text.isascii() and len(text) <= 2 * LOOK_AROUND and re.search(ABOUT_IN_OTHER_SCRIPTS, text):
        return True
    *_, asker, verb = ["", "", *(word for word in _words(before) if word not in BETWEEN)]
    is_asked = verb in ASKED_VERBS and asker in ("who", "what", "which", "that", "code", "file", "files")
    if not (is_asked or verb in ABOUT_VERBS) or f"/{verb}" in before:
        return False
    following = re.match(r"(?:\(\))? +([a-z]+)", after, re.IGNORECASE)
    if following and following[1].lower() not in AFTER_SUBJECT | FOR_PLACES:
        return False
    return verb in RENAMING or (text.find(typed) < SUBJECT_CHARS and not re.match(LOCAL, after))


def _quoted(match: re.Match[str]) -> Term | None:
    typed, text = match[0], (match[1] or match[2] or match[3]).strip()
    name = re.fullmatch(NAME, text)
    if name and (match[1] or SIGN.search(name[1]) or "-" in name[1]):
        return _named(name[1].rstrip("!?"), typed, is_marked=True)
    return Term(text, typed, Form.MESSAGE, is_marked=True) if sum(map(str.isalpha, text)) >= MIN_NAME_CHARS else None


def _bare(word: str, before: str, after: str, *, is_subject: bool) -> Term | None:
    lower = word.lower()
    if lower in NO_NAMES and not (is_subject and word.isupper()):
        return None
    if not is_subject and (word.endswith(HOST_ENDINGS) or (word[0].isupper() and word.endswith(".js"))):
        return None
    beside = {before.rstrip().rpartition(" ")[2].lower(), after.lstrip().partition(" ")[0].strip(".,?!").lower()}
    if SIGN.search(word) or "-" in word:
        return _named(word, word, is_marked=after.startswith("(") or not KINDS.isdisjoint(beside))
    if word in KINDS or word in KEYWORDS or (lower in ABOUT_VERBS and not word.isupper()):
        return None
    is_cased = not word.islower() and (word.isupper() or bool(before.strip()) or is_subject)
    is_marked = after.startswith("()") or not (KINDS if word.isupper() else KINDS_OF_WORDS).isdisjoint(beside)
    is_alone = is_subject and not before.strip()
    # "Remove the comments" and "find bugs" name nothing.
    is_meant = is_marked or (is_cased and not is_alone) or not RENAMING.isdisjoint(_words(before)[-1:])
    if is_subject and is_meant:
        return Term(word, word, Form.WORD, is_marked, is_subject=True)
    is_topic = not (is_marked or is_alone or word.isupper())
    return None if is_topic else Term(word, word, Form.WORD, is_marked)


def _named(text: str, typed: str, *, is_marked: bool) -> Term | None:
    form = Form.FLAG if text.startswith("--") else Form.SELECTOR if text.startswith((".", "#")) else Form.NAME
    text = text.lstrip("$@:") if form is Form.NAME else text
    return Term(text, typed, form, is_marked) if len(text) >= MIN_NAME_CHARS else None


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z\d_]+", text.lower())
