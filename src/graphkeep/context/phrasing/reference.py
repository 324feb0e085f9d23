"""How a prompt leans on what came before it, by its wording alone."""

import re
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from graphkeep.context.phrasing.clauses import (
    CHANGES,
    EDITS,
    FAULTS,
    NEUTRAL,
    PREPOSITIONS,
    Clause,
    Use,
    is_among,
)
from graphkeep.core.text import word_set
from graphkeep.core.words import STOP_WORDS, searchable_prose
from graphkeep.query.search.vocabulary import translated


class Cue(Enum):
    NONE = auto()
    SAME = auto()  # "do the same for chapters"
    ELLIPSIS = auto()  # "and chapters?", which asks for the same only if there are such counterparts
    PRONOUN = auto()  # "why does that fail?"
    ADDITION = auto()  # "also trim the title"


class Reference(NamedTuple):
    cue: Cue
    words: list[str]  # its own, which could not be said of just any code
    is_work: bool  # it asks for something that is done to code or said of it
    is_about_tests: bool


# What can be said of any code, and so names none.
GENERIC = (
    CHANGES
    | EDITS
    | FAULTS
    | word_set(
        """
        test spec unit regression case edge empty null nil none blank zero negative invalid input output value type hint
        annotation doc docs docstring code function method class helper line logic variable parameter argument name
        constant check loop call caller result behavior behaviour problem issue happen wrap inline async faster simpler
        cleaner shorter readable safe work file bit little version comment
        """
    )
)
# One comment or check may be put into any code. In the plural they are what an application deals in.
SUBJECTS = word_set("comments checks files logs versions issues units documents filters limits")
SAME = re.compile(
    r"\b(?:(?:^(?:the )?|(?:do|does|did|apply|make|now|and|then|exactly) (?:exactly )?the )same(?: \w+){0,2}?"
    r"|(?:do|repeat|apply) (?:that|this|it)(?: \w+)?|likewise|similarly|ditto|repeat) (?:for|to|in|on|with) (.+)"
)
ELLIPSIS = re.compile(r"(?:(?:and|now|also|next|then|what about|how about) )+(.+)|(.+) (?:too|as well|next)$")
MAX_ELLIPSIS_WORDS = 3
TESTING = word_set("test spec coverage fail failure")
ADDITIONS = word_set("also too instead still additionally and")
PRONOUNS = word_set("it it's its them there")
DEMONSTRATIVES = word_set("that that's this these those")
# Here the pronoun stands for nothing: "make it possible to", "is there a way".
DUMMY = re.compile(
    r"\bit(?:'s| is| would be)? (?:possible|easy|easier|nice|good|great|so|seems|looks like|appears)\b"
    r"|\b(?:is|are) there\b|\bthere (?:is|are|should|was|were)\b|\b(?:sure|so|ensure) that\b"
    r"|\bthis (?:app|application|project|repo|repository|codebase|commit)\b"
)
# The same cues in Korean, Chinese and Japanese.
SAME_ELSEWHERE = ("똑같이", "마찬가지", "同样", "同樣", "同様", "同じように")
PRONOUNS_ELSEWHERE = ("그거", "그게", "그것", "이거", "它", "这个", "那个", "それ", "これ")


def reference_in(clauses: list[Clause]) -> Reference | None:
    """None for talk. Only the first clause of work can lean on an earlier turn: a later one has that to lean on."""
    work = [clause for clause in clauses if clause.use is not Use.TALK or _is_work_in_context(clause)]
    if not work:
        return None
    tokens = {token for clause in work for token in clause.tokens}
    words = _own([word for clause in work for word in clause.words])
    english = translated(" ".join(work[0].tokens))
    if same := SAME.search(" ".join(work[0].tokens)):
        # Commas cut a list, such as "for chapters, pages and shelves", into clauses.
        listed = takewhile(lambda clause: len(clause.tokens) <= MAX_ELLIPSIS_WORDS, work[1:])
        cue, words = Cue.SAME, _subjects(same[1]) + [word for clause in listed for word in clause.words]
    elif any(same in token for same in SAME_ELSEWHERE for token in tokens):
        cue, words = Cue.SAME, [word for word in words if word.isascii()] + english
    else:
        cue = _cue(work[0], words)
    is_request = any(clause.use is Use.REQUEST for clause in work)
    # "Why is this taking so long?" has the form of a request, and no word of one.
    has_matter = bool(words) or any(is_among(token, GENERIC) for token in tokens)
    is_work = (is_request and has_matter) or _orders_tests(work[0]) or _acts_on_pronoun(work[0]) or bool(english)
    return Reference(cue, words, is_work, any(is_among(token, TESTING) for token in [*tokens, *english]))


def _is_work_in_context(clause: Clause) -> bool:
    """Alone, "the same for teams", "write tests" and "explain it" have no subject."""
    return _orders_tests(clause) or _acts_on_pronoun(clause) or SAME.search(" ".join(clause.tokens)) is not None


def _orders_tests(clause: Clause) -> bool:
    return not EDITS.isdisjoint(clause.said[:1]) and any(is_among(token, TESTING) for token in clause.said[1:4])


def _cue(clause: Clause, words: list[str]) -> Cue:
    text = " ".join(clause.tokens)
    if _has_open_pronoun(clause) or any(cue in text for cue in PRONOUNS_ELSEWHERE):
        return Cue.PRONOUN
    if clause.use is not Use.REQUEST and 0 < len(words) <= MAX_ELLIPSIS_WORDS and ELLIPSIS.match(text):
        return Cue.ELLIPSIS
    return Cue.NONE if ADDITIONS.isdisjoint(_ends(clause)) else Cue.ADDITION


def _acts_on_pronoun(clause: Clause) -> bool:
    """As in "wrap it in a transaction", whatever the verb. "Disregard that" says nothing of what is to come of it."""
    if (PRONOUNS | DEMONSTRATIVES).isdisjoint(clause.said[1:2]):
        return False
    verb, pronoun = clause.said[:2]
    if verb in STOP_WORDS:
        return pronoun == "it" and clause.use is Use.STATEMENT
    return (verb == "explain" and clause.said[2:] in ([], ["code"])) or (
        clause.use is Use.STATEMENT and verb in clause.words[:-1]
    )


def _ends(clause: Clause) -> list[str]:
    """Its openers, and its last word."""
    return clause.tokens[: len(clause.tokens) - len(clause.said)] + clause.tokens[-1:]


def _own(words: list[str]) -> list[str]:
    return [word for word in dict.fromkeys(words) if word in SUBJECTS or not is_among(word, GENERIC)]


def _subjects(text: str) -> list[str]:
    return [word for word in searchable_prose(text).split() if not is_among(word, NEUTRAL)]


def _has_open_pronoun(clause: Clause) -> bool:
    """One before which nothing is named that it could stand for, as there is in "archive a feed when it fails"."""
    said = DUMMY.sub("", " ".join(clause.said)).split()
    # In "add a timeout to it" the timeout is new, and so it is not what the pronoun stands for.
    prepositions = [place for place, token in enumerate(said) if token in PREPOSITIONS]
    if prepositions and said[prepositions[0] + 1 :] in (["it"], ["that"], ["this"], ["them"]):
        return True
    for place, token in enumerate(said):
        before = said[place - 1] if place else ""
        is_relative = token == "that" and place > 1 and before not in STOP_WORDS | PREPOSITIONS
        if token in PRONOUNS or (token in DEMONSTRATIVES and not is_relative):
            return True
        if place and _own(_subjects(token)):
            return False
    return False
