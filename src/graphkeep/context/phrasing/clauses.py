"""What each clause of a prompt does, by its grammar alone. It reads no graph, so plain chat costs no search.

No word is talk by itself: "push it" is a chore, and "push monitors stay pending" reports a fault.
"""

import re
from collections.abc import Iterable, Iterator, Set
from enum import Enum, auto
from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple

from graphkeep.core.text import word_set
from graphkeep.core.words import STOP_WORDS, searchable_prose
from graphkeep.query.search.vocabulary import base_forms, translated


class Use(Enum):
    TALK = auto()  # a courtesy, a chore in git, or prose to write for people
    DOUBTFUL = auto()  # about the speaker or the assistant, or mostly shop talk, and still perhaps about code
    GENERAL = auto()  # "what is a thread?", which is about the code only if that has such a thing
    STATEMENT = auto()
    PERSONAL = auto()  # what the speaker asks of a program, wants of it or sees it do: "we lose messages"
    REQUEST = auto()  # asks for a change, reports a fault or asks about behaviour


class Clause(NamedTuple):
    use: Use
    tokens: list[str]  # in lower case, as typed
    said: list[str]  # those after openers such as "now can you", so that an order starts with its verb
    words: list[str]  # the searched words that may say what it is about


# These say nothing of a subject, in talk or in a request.
NEUTRAL = word_set(
    """
    please go stop wait keep try let look leave left back give tell mean want need like make made use get got fix work
    help explain show put write finish wrong first second third last next previous way thing something everything
    anything nothing else option long short much many still yet now right far really actually already one two three
    whole new old shorter longer latest better best again instead change take see know think sure good great nice fine
    well start less true
    thank thx sorry hello hi hey bye ok okay yes yeah yep nope perfect cool hmm oops wow lgtm ahead proceed continue
    done ready earlier later say said meant whatever never mind once aren wasn haven shouldn couldn wouldn going add
    happen re lose
    주세 세요 해줘 니다 습니 합니 나요 帮我 一下
    """
)
# What a conversation is about when it is about itself, version control or the day. An application may have any of them.
SHOP_TALK = word_set(
    """
    ask remember recommend preference opinion idea joke draft summarize summarise summary answer reply response bullet
    point sentence paragraph message conversation chat context session question explanation reason approach plan step
    result part repeat concise verbose brief detail approve approval agree sound sense mistake ignore forget skip move
    commit push pull rebase merge squash amend stash revert undo redo roll branch main master origin upstream remote git
    pr review reviewer ship deploy release ci diff conflict force switch split resolve address open close check green
    pass run rerun test suite build lint linter history title description read clear pipeline
    today tomorrow yesterday morning afternoon evening night late lunch meeting team day week time minute hour break
    monday tuesday wednesday thursday friday
    """
)
# Two words that each could be about code, and together seldom are.
TALKING_PHRASES = (
    r"\b(?:pr|git \w+|pull requests?|commit messages?|merge (?:conflict|commit)s?|review comments?"
    r"|status update|in order of|(?:this|our) session|in \w+ form|call it a day"
    r"|(?:last|previous|your) (?:message|response|answer|reply)s?)\b"
)
# Each of them has one of these, so most clauses need no pattern.
PHRASE_WORDS = word_set("pr git pull commit merge review status order session form day message response answer reply")
OPENERS = frozenset(
    [
        *"ok okay please now also then and but so just next first finally maybe actually don't let's".split(),
        *("do not", "go ahead", "let me", "i think", "try to", "help me", "tell me", "show me"),
        *(f"{verb} {who}" for verb in ("can", "could", "would", "will") for who in ("you", "we")),
        *(f"{who} {verb}" for who in ("you", "we") for verb in ("should", "must", "need to", "forgot to")),
        *(
            f"{who} {verb} {to}"
            for who in ("i", "we", "i'd", "we'd", "i would", "we would")
            for verb in ("want", "need", "like", "have")
            for to in ("to", "you to")
        ),
    ]
)
MAX_OPENER_WORDS = 5
CLAUSE_END = re.compile(r"[,;:]\s|\s-+\s| (?:but|so|then) | and (?=\S+ \S)")
SENTENCE_END = re.compile(r"[.!?](?:\s|$)|\n\s*\n")
# A pattern with these in it is slow to compile.
ASCII_MARKS = str.maketrans(
    dict.fromkeys("。！？", ". ") | dict.fromkeys("，、", ", ") | dict.fromkeys("–—", "--") | {"’": "'"}
)
# What was pasted lies in the middle of a long prompt, and what is asked of it at the ends.
END_CHARS = 2500
TOKEN = re.compile(r"\w+(?:['.-]\w+)*")

CHANGES = word_set(
    """
    add fix implement refactor rename remove support handle allow prevent enable disable validate optimize optimise
    simplify replace extract migrate deprecate hide avoid improve debug cache log sort filter limit extend cover
    document feat perf chore bug harden tighten restrict reject reduce increase sanitize sanitise
    """
)
# These ask for a change only of something that is not the conversation's own: "update the PR", "make it shorter".
EDITS = word_set(
    "make update change create delete drop move use set show split clean apply do write return raise throw"
)
FAULTS = word_set(
    """
    fail fails failing failed failure crash crashes crashing broken breaks bug error errors exception panic wrong
    incorrect missing slow hangs broke should shouldn't doesn't isn't aren't won't can't cannot not never
    ignored duplicated stuck
    """
)
QUESTIONS = frozenset(
    [
        "where",
        "where's",
        "why",
        "what happens",
        "what does",
        *(f"how {verb}" for verb in "do does did is are can to".split()),
    ]
)
QUESTIONS_ELSEWHERE = ("어디", "어떻게", "哪里", "哪裡", "在哪", "如何", "どこ")
# These ask what anyone could answer, unless the thing is pointed at: "a good name for the parser".
GENERAL_QUESTIONS = (
    *(f"{what} {which} " for what in ("what's", "what is") for which in ("a", "an", "the best", "better")),
    *("difference between ", "differences between ", "pros and cons ", "in general "),
)
GENERAL_WORDS = word_set("difference between name general pros cons")
POINTING = word_set("the this these that those our its it")
PERSONS = word_set("i i'm i'll i've i'd me we we're we'll we've you you're you've your yours")
SPEAKERS = word_set("i i'm i've i'd we we're we'd")
# "I see duplicates" and "I want a limit" tell of a program, and "I pushed it" and "I am late" of the speaker.
EXPERIENCES = word_set("want need like would expect see seeing get getting lose losing notice noticed keep")
# A program does things now and as a rule. People did them, or will.
OTHER_TIMES = word_set("did didn't was were will i'll we'll going had got lost went")
# "I can't upload an image" is about the program, and not about the speaker.
INABILITY = word_set("can't cannot")
# Verbs of version control and of running things, which are a chore when their object is one.
GIT_VERBS = word_set("commit push pull merge revert undo tag fetch reset checkout")
CHORES = GIT_VERBS | word_set("ship deploy run mark sign assign close kill bump cut")
# Hardly any program does these, so the object does not matter.
ALWAYS_CHORES = word_set("rebase squash amend stash cherry-pick rerun restart install reinstall")
# An object that ends in one of these is work that was done, whatever stands before it: "the login changes".
WORK_DONE = word_set(
    "change changes edit edits fix fixes work file files commit commits branch tests job ticket issue process version"
)
# An order for prose, such as "draft a note to the team", goes on to the end of its sentence.
COMPOSING = word_set("write draft compose prepare leave post")
PROSE = word_set("message email mail letter note reply comment announcement post summary tweet poem haiku joke")
TELLING = word_set("tell ask remind thank let")
COLLEAGUES = word_set("me team everyone everybody boss manager colleague colleagues")
# What a program does has a condition. What an assistant is to write has none.
CONDITIONS = word_set("when whenever if after before unless once each every")
PREPOSITIONS = CONDITIONS | word_set(
    "to on onto in into from for with without as at by of about except until between called named saying which"
)
COURTESIES = ("감사", "고마", "계속", "답변", "谢谢", "好的", "继续", "回答", "ありがとう")
COURTESY_CHARS = 10
GRAMMAR = "[\u3040-\u309f]"


def clauses_of(text: str) -> list[Clause]:
    if len(text) > 2 * END_CHARS:
        text = f"{text[:END_CHARS]}\n\n{text[-END_CHARS:]}"
    return [clause for sentence in SENTENCE_END.split(text.translate(ASCII_MARKS)) for clause in _clauses_in(sentence)]


def is_among(word: str, words: Set[str]) -> bool:
    """In any number or tense. A "worker" is not "work"."""
    return word in words or (word.endswith(("s", "ed", "ing")) and not words.isdisjoint(base_forms(word)))


def _clauses_in(sentence: str) -> Iterator[Clause]:
    is_dictated = after_chore = is_general = is_labelled = False
    for part in CLAUSE_END.split(sentence):
        if not (tokens := TOKEN.findall(part.lower())):
            continue
        has_cue = any(is_among(token, PHRASE_WORDS) for token in tokens)
        plain, phrases = re.subn(TALKING_PHRASES, "it", part, flags=re.IGNORECASE) if has_cue else (part, 0)
        words = [word for word in searchable_prose(plain).split() + translated(plain) if not is_among(word, NEUTRAL)]
        words = [word for word in words if word.isascii() or not re.search(GRAMMAR, word)]
        said = _after_openers(tokens)
        is_dictated = is_dictated or _orders_prose(said)
        # As in "open a pull request and add Sam as a reviewer".
        goes_on = after_chore and len(words) <= 2 and any(is_among(word, SHOP_TALK) for word in words)
        after_chore = goes_on or _is_chore(said) or (phrases > 0 and not _is_request(said))
        is_talk = is_dictated or after_chore or _is_courtesy(part.strip())
        use = Use.TALK if is_talk else _use(said, words)
        # A label such as "fix:" says what the rest is.
        use = Use.REQUEST if is_labelled and use is Use.STATEMENT else use
        is_labelled = len(tokens) <= 2 and tokens[0] in CHANGES and f"{part}:" in sentence
        # It goes on in "between a process and a thread".
        is_general = not is_talk and use is not Use.REQUEST and (is_general or _is_general(said))
        if is_general:
            use, words = Use.GENERAL, [word for word in words if not is_among(word, GENERAL_WORDS)]
        yield Clause(use, tokens, said, words)


def _after_openers(tokens: list[str]) -> list[str]:
    start = 0
    while size := next(
        (n for n in range(MAX_OPENER_WORDS, 0, -1) if " ".join(tokens[start : start + n]) in OPENERS), 0
    ):
        start += size
    return tokens[start:]


def _is_general(said: list[str]) -> bool:
    text = " ".join(said) + " "
    rests = (text.partition(question)[2] for question in GENERAL_QUESTIONS if question in text)
    return any(POINTING.isdisjoint(rest.split()) for rest in rests)


def _asks(said: list[str]) -> bool:
    if not QUESTIONS.isdisjoint([*said, *map(" ".join, pairwise(said))]):
        return True
    return any(question in token for token in said if not token.isascii() for question in QUESTIONS_ELSEWHERE)


def _is_courtesy(part: str) -> bool:
    """In a longer clause the same characters may mean an audit or an answer."""
    return part.startswith(COURTESIES) and len(part) <= COURTESY_CHARS and not _asks([part])


def _use(said: list[str], words: list[str]) -> Use:
    verb = said[0] if said else ""
    others = [word for word in words if not is_among(word, SHOP_TALK)]
    if is_among(verb, CHANGES) and PERSONS.isdisjoint(said[1:2]):
        return Use.REQUEST
    is_personal = not PERSONS.isdisjoint(said) and INABILITY.isdisjoint(said)
    if is_personal and others and _is_about_a_program(said):
        return Use.REQUEST if said[1:3] == ["do", "we"] or said[:2] == ["what", "happens"] else Use.PERSONAL
    if is_personal or verb in ("tell", "ask"):
        return Use.DOUBTFUL if others else Use.TALK
    if _is_request(said) or (verb in CHORES and _is_headline(said)):
        return Use.REQUEST
    is_mostly_shop_talk = not others or len(words) - len(others) > len(set(others) - EDITS)
    if is_mostly_shop_talk and not _condition(said):
        return Use.DOUBTFUL if others else Use.TALK
    return Use.REQUEST if is_among(verb, EDITS) or verb in GIT_VERBS else Use.STATEMENT


def _is_about_a_program(said: list[str]) -> bool:
    """Of a clause with a person in it. "We" is often the program, and "I" its user."""
    asks_for_advice = said[:2] in (["how", "should"], ["what", "should"])
    if asks_for_advice or not OTHER_TIMES.isdisjoint(said) or not TELLING.isdisjoint(said[:4]):
        return False
    if not SPEAKERS.issuperset(PERSONS.intersection(said)):
        return said[:3] in (["how", "do", "you"], ["where", "do", "you"])
    first, second = [*said, ""][:2]
    if _is_request(said) or (first in ("do", "are", "can", "should") and second in SPEAKERS):
        return True
    if first in SPEAKERS and second in EXPERIENCES:
        return True
    if first in ("we", "we're") and second not in ("have", "are") and not second.endswith("ed"):
        return True
    return any(before in CONDITIONS and token in SPEAKERS for before, token in pairwise(said))


def _is_request(said: list[str]) -> bool:
    is_order = bool(said) and is_among(said[0], CHANGES)
    return is_order or _reports_fault(said) or _asks(said)


def _reports_fault(said: list[str]) -> bool:
    """It is said of something: "wrong window" and "rerun the failing job" report none."""
    if said[:1] == ["that's"] or said[:2] == ["that", "is"]:
        return not (FAULTS - {"not", "never"}).isdisjoint(said)
    pairs = pairwise(said)
    return any(token in FAULTS and not (before == "the" and token.endswith(("ing", "ed"))) for before, token in pairs)


def _object(said: list[str]) -> list[str]:
    """Of the verb that comes first. Where it has none, as in "push to main", that of the preposition."""
    rest = said[2:] if said[1:] and said[1] in PREPOSITIONS else said[1:]
    return list(takewhile(lambda token: token not in PREPOSITIONS, rest))


def _is_chore(said: list[str]) -> bool:
    if not said or _reports_fault(said):
        return False
    things = _telling(_object(said))
    if said[0] not in CHORES | ALWAYS_CHORES:
        return things == ["branch"] and said[0] not in CHANGES
    if _is_headline(said):
        return False
    if said[0] in ALWAYS_CHORES or (said[0] != "merge" and not WORK_DONE.isdisjoint(_object(said)[-1:])):
        things = []
    return all(is_among(token, SHOP_TALK) for token in things + _condition(said))


def _is_headline(said: list[str]) -> bool:
    """A change is told without articles, as in "kill process on out of memory". A chore is "kill the process"."""
    rest = _telling(said[1 + len(_object(said)) :])
    is_bare = said[0] not in GIT_VERBS | ALWAYS_CHORES and bool(_telling(said[1:2])) and POINTING.isdisjoint(said)
    return is_bare and not all(is_among(token, SHOP_TALK) for token in rest)


def _condition(said: list[str]) -> list[str]:
    return _telling(dropwhile(lambda token: token not in CONDITIONS, said))


def _telling(tokens: Iterable[str]) -> list[str]:
    return [token for token in tokens if token not in STOP_WORDS and "'" not in token and not is_among(token, NEUTRAL)]


def _orders_prose(said: list[str]) -> bool:
    if not said or not CONDITIONS.isdisjoint(said):
        return False
    things = [token for token in _object(said) if token not in ("a", "an", "the", "my", "our")]
    if said[0] in TELLING:
        return bool(things) and things[0] in COLLEAGUES
    # In "a message parser" the message is no prose, but in "a comment thanking them" it is.
    nouns = list(takewhile(lambda token: not token.endswith("ing"), things))
    return said[0] in COMPOSING and not PROSE.isdisjoint(nouns[-1:])
