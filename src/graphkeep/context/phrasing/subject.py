"""Whether a prompt is about a name, as "rename X" is, or only has it in passing.

Every prompt comes here, so the patterns are compiled on first use.
"""

import re

from graphkeep.core.text import word_set
from graphkeep.core.words import STOP_WORDS
from graphkeep.query.search.terms import Term

MAX_OTHER_WORDS = 1
LOOK_AROUND = 60
# Further on, "remove" and its like mostly tell what the code does.
SUBJECT_CHARS = 160

KINDS = word_set(
    """function method class interface type struct trait enum component hook helper module constructor constant const
    variable var env environment setting option config flag argument parameter param header key field property
    attribute column table route css selector label message text string button translation event signal symbol name"""
)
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
    """set defined declared used read written shown spelled come comes appear appears live lives located mentioned
    handled parsed checked sent thrown raised displayed stored configured assigned completely entirely altogether
    across whole lines files longer"""
)
ABOUT_IN_OTHER_SCRIPTS = r"이름을|어디|제거|삭제|重命名|改名|哪里|哪裡|在哪|删除|刪除|リネーム|名前を|どこ|削除"
SIGNS_AROUND = EVERYWHERE | word_set(
    "change places files lines longer anymore should must needs unused dead obsolete rid rename remove delete drop"
)
SAID_BEFORE = (
    r"(?i)\b(?:everywhere|(?:all|every|which|what)(?: the)? (?:places|files|lines)|no longer (?:need|use))"
    r"(?: (?:that|which|where|we|i|the|with|have|has|uses?|sets?|reads?|mentions?|contains?))* $"
)
SAID_AFTER = (
    r"(?i)(?: [^\s.]+){0,5}? (?:everywhere|throughout)\b"
    r"|(?: \w+)? (?:should|must|needs to) be (?:called|named|renamed|removed|deleted)\b"
    r"|(?: \w+)? is (?:unused|dead|obsolete|no longer)\b|.*\b(?:rid of|rename|remove|delete|drop) it\b"
)
NEW_NAME = r"""(?: \w+)? to (?:say |read )?(?:["“'`]|[^\W\d]\w*(?:_|[a-z][A-Z]))"""
LOCAL = r"(?i)\W{0,3}(?:\w+ )?(?:from|in|inside|on|when|if) (?!the (?:code|repo|project|app|whole)|all |every)"


def is_renaming(text: str) -> bool:
    return not RENAMING.isdisjoint(plain_words(text))


def asks_for_no_more(text: str, terms: list[Term]) -> bool:
    """Whether the places of those terms are all that the text needs."""
    for term in terms:
        text = text.replace(term.typed, " ")
    if is_renaming(text) or "change" in plain_words(text):
        text = re.sub(r"""(?i)\bchange\b|\b(?:to|as|into) (?:say |read )?(?:["“`].*?["”`]|\S+)""", " ", text)
    others = set(plain_words(text)) - PADDING - ABOUT_VERBS - ASKED_VERBS - BETWEEN - FOR_PLACES - EVERYWHERE
    return len(others) <= MAX_OTHER_WORDS


def goes_on_list(between: str) -> bool:
    """Whether only "and" and its like stand between two names."""
    return set(plain_words(between)) <= BETWEEN | {"and", "or"} and not set(between) & set(".?!:\n")


def is_subject_of(text: str, typed: str, before: str, after: str) -> bool:
    if text.strip(" ?.!()\n") == typed:
        return True
    is_early, is_code = text.find(typed) < SUBJECT_CHARS, not typed.isalpha() or not typed[1:].islower()
    if is_early and is_code and _is_said_of(before, after):
        return True
    if not text.isascii() and len(text) <= 2 * LOOK_AROUND and re.search(ABOUT_IN_OTHER_SCRIPTS, text):
        return True
    *_, asker, verb = ["", "", *(word for word in plain_words(before) if word not in BETWEEN)]
    is_asked = verb in ASKED_VERBS and asker in ("who", "what", "which", "that", "code", "file", "files")
    if not (is_asked or verb in ABOUT_VERBS) or f"/{verb}" in before:
        return False
    following = re.match(r"(?:\(\))? +([a-z]+)", after, re.IGNORECASE)
    if following and following[1].lower() not in AFTER_SUBJECT | FOR_PLACES:
        return False
    return verb in RENAMING or (is_early and not re.match(LOCAL, after))


def _is_said_of(before: str, after: str) -> bool:
    """Whether the words around a name ask for all its places, though no verb before it does."""
    words = {*plain_words(before), *plain_words(after)}
    if words.isdisjoint(SIGNS_AROUND):
        return False
    is_new_name = (
        "change" in words and re.match(NEW_NAME, after) and re.search(r"(?i)\bchange (?:the )?(?:\w+ )?$", before)
    )
    return bool(is_new_name or re.search(SAID_BEFORE, before) or re.match(SAID_AFTER, after))


def plain_words(text: str) -> list[str]:
    return re.findall(r"[a-z\d_]+", text.lower())
