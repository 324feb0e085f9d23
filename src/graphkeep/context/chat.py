"""Whether a prompt is about the code at all. For talk about the conversation, git or the day, code is pure cost.

A large repository has nearly every English word somewhere, so finding the words proves little. What counts is that
one symbol has several of them together, against how much of the prompt is talk.
"""

import re
from collections import defaultdict

from graphkeep.core.words import searchable
from graphkeep.query.search.question import ParsedQuestion
from graphkeep.query.search.rank import Ranking
from graphkeep.query.search.scoring import MAX_WORDS
from graphkeep.query.search.vocabulary import base_forms

# Words of talking to an assistant, about its answers, about version control and about the working day.
TALK = frozenset(
    """
    thank sorry hello hi hey bye ok okay yes yeah yep nope sure good great nice fine perfect cool hmm sound
    ahead continue proceed undo redo done ready earlier again instead say said meant ask think remember recommend
    preference opinion idea joke draft summarize summary answer reply bullet sentence paragraph
    commit push pull rebase merge squash amend stash branch master git pr review reviewer ship ci diff rerun
    chat conversation today tomorrow yesterday morning night late lunch meeting team
    monday tuesday wednesday thursday friday
    감사 고마 계속 답변 谢谢 好的 继续 回答
    """.split()
)
# Words that talk and requests for code have alike.
NEUTRAL = frozenset(
    """
    please go stop wait keep try let look leave left back give tell mean want need like make made use get fix work help
    explain show put write finish wrong first second third last next previous way thing something everything option
    long short much many still yet now right far really actually one two three main release run test history
    day week time minute break
    주세 세요 해줘 니다 습니 합니 나요 帮我 一下
    """.split()
)
# Two words that each could be about code, and together seldom are.
TALKING_PHRASES = re.compile(
    r"\b(?:pull request|commit message|merge conflict|review comment|status update|in order of|"
    r"(?:this|our) session|(?:last|previous|your) (?:message|response|answer)s?|"
    r"(?:a|an) (?:\w+ )?(?:message|email|note|letter) to|in \w+ (?:form|format)\b)",
    re.IGNORECASE,
)
PERSONAL = re.compile(r"\b(?:you|your|my|me|i'm|let's|that's|we're)\b|\b(?:it|that|this)\s*(?:[,.?!]|$)")
ASKS_ABOUT_CODE = re.compile(r"\b(?:where|why|how (?!much|many|long|should))|어디|어떻게|哪里|哪裡|在哪|如何|どこ")
GRAMMAR = re.compile("[\u3040-\u309f]")
# What an agent sends itself: a notice in a tag of its own, a summary after a compaction, or a hook's reason.
MACHINE_MADE = re.compile(
    r"<([a-z]+(?:[-_][a-z]+)+)>(?s:.*?)</\1>|/[\w:-]+$|\[Request interrupted|This session is being continued"
    r"|Stop hook feedback:|graphkeep:"
)
# What an editor puts before the user's words: the open file, the selection.
EDITOR_NOTES = r"(?:\s*<(ide_\w+|system-reminder)>(?s:.*?)</\1>)*"
# The evidence that speaks, counted in words that one match has together.
ENOUGH = 2.25
ASKING_BONUS = 1.0
NAME_BONUS = 0.5
NAMED_MATCHES = 5
SCATTERED_WORD = 0.3
FOREIGN_WORD = -0.3
TALK_WORD = -1.0
PERSONAL_WORD = -0.6
# Text without spaces is searched in pairs of characters, of which a word has several.
PAIR_SHARE = 0.5
MAX_TALK_SHARE = 0.12


def typed_part(prompt: str) -> str:
    """What a person wrote of it."""
    text = re.sub(EDITOR_NOTES, "", prompt, count=1).strip() if "<" in prompt else prompt.strip()
    return "" if MACHINE_MADE.match(text) else text


def is_about_code(question: ParsedQuestion, ranking: Ranking) -> bool:
    if ranking.mentions.is_sure or not ranking.matches:
        return ranking.mentions.is_sure
    text = question.text.lower()
    phrases = TALKING_PHRASES.findall(text)
    words = question.words.keys() - set(" ".join(phrases).split())
    talk = {word for word in words if not TALK.isdisjoint(base_forms(word))}
    own = [word for word in words - talk if NEUTRAL.isdisjoint(base_forms(word)) and not GRAMMAR.search(word)]
    most = _most_together(own, ranking)
    against = TALK_WORD * (len(talk) + len(phrases)) + PERSONAL_WORD * len(set(PERSONAL.findall(text)))
    if len(question.words) > MAX_WORDS:
        # Only some words of a long prompt were searched for, and any long text has a few together somewhere.
        return most >= ENOUGH and -against < MAX_TALK_SHARE * len(words)
    evidence = _evidence(own, most, ranking)
    if most and ASKS_ABOUT_CODE.search(text):
        evidence += ASKING_BONUS
    return evidence + against >= ENOUGH


def _most_together(words: list[str], ranking: Ranking) -> float:
    """How many of the words one match has."""
    together: dict[int, float] = defaultdict(float)
    for word in words:
        for key in ranking.found_by.get(word, ()):
            together[key] += 1 if word.isascii() else PAIR_SHARE
    return max(together.values(), default=0)


def _evidence(words: list[str], most: float, ranking: Ranking) -> float:
    spelled = [word for word in words if word.isascii()]
    known = sum(word in ranking.found_by for word in spelled)
    names = searchable(" ".join(symbol.qualified_name for symbol, _ in ranking.matches[:NAMED_MATCHES])).split()
    name_words = sum(not set(names).isdisjoint(base_forms(word)) for word in spelled)
    evidence = most + SCATTERED_WORD * max(known - most, 0) + FOREIGN_WORD * (len(spelled) - known)
    return evidence + NAME_BONUS * name_words
