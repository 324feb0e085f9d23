"""Whether a prompt is about the code at all. For talk about the conversation, git or the day, code is pure cost.

A large repository has nearly every English word somewhere, so finding the words proves little. What counts is that
one symbol has several of them together, and the less a prompt sounds like a request, the more of that it takes.
"""

import re
from collections import defaultdict
from collections.abc import Iterable

from graphkeep.context.asked import Asked
from graphkeep.context.phrasing.clauses import POINTING, SHOP_TALK, Clause, Use, is_among
from graphkeep.core.kinds import PART_KINDS, TYPE_KINDS
from graphkeep.core.model import Symbol
from graphkeep.core.words import searchable_prose
from graphkeep.query.search.question import ParsedQuestion
from graphkeep.query.search.rank import Ranking
from graphkeep.query.search.vocabulary import base_forms

# What an agent sends itself: a notice in a tag of its own, a summary after a compaction, or a hook's reason.
MACHINE_OPENINGS = ("[Request interrupted", "This session is being continued", "Stop hook feedback:", "graphkeep:")
NOTICE_OR_COMMAND = r"<([a-z]+(?:[-_][a-z]+)+)>(?s:.*?)</\1>|/[\w:-]+$"
# What an editor puts before the user's words: the open file, the selection.
EDITOR_NOTES = r"(?:\s*<(ide_\w+|system-reminder)>(?s:.*?)</\1>)*"
# The evidence that each kind of clause needs, counted in words that one match has together.
ENOUGH = {Use.REQUEST: 1.0, Use.PERSONAL: 1.5, Use.STATEMENT: 2.5, Use.DOUBTFUL: 3.5}
NAME_BONUS = 0.5
# For a subject that a leading match's file is named after, as in "uploads stop halfway".
SUBJECT_BONUS = 1.3
CODE_SPELLING_BONUS = 0.5
NAMED_MATCHES = 5
SCATTERED_WORD = 0.3
FOREIGN_WORD = -0.3
# Text without spaces is searched in pairs of characters, of which a word has several.
PAIR_SHARE = 0.5
# Not all words of a longer prompt are searched for, and any long text has a few together somewhere.
LONG_PROMPT_WORDS = 24
LONG_PROMPTS_TOGETHER = 2
MAX_TALK_SHARE = 0.5


def typed_part(prompt: str) -> str:
    """What a person wrote of it."""
    text = re.sub(EDITOR_NOTES, "", prompt, count=1).strip() if "<" in prompt else prompt.strip()
    is_notice = text.startswith(("<", "/")) and re.match(NOTICE_OR_COMMAND, text)
    return "" if is_notice or text.startswith(MACHINE_OPENINGS) else text


def is_plain_chat(question: ParsedQuestion, clauses: list[Clause]) -> bool:
    """It is told without the graph: the prompt has no subject, and spells nothing that could be code."""
    spelled = (question.names, question.exact, question.paths, question.other_paths, question.frames, question.labels)
    return not any(spelled) and not question.requests and not subject_of(clauses)


def subject_of(clauses: list[Clause]) -> list[str]:
    return list(dict.fromkeys(word for clause in clauses if clause.use is not Use.TALK for word in clause.words))


def is_about_code(asked: Asked, clauses: list[Clause]) -> bool:
    ranking = asked.ranking
    if ranking.mentions.is_sure or not ranking.matches:
        return ranking.mentions.is_sure
    leading = [symbol for symbol, _ in ranking.matches[:NAMED_MATCHES]]
    names = _forms(symbol.qualified_name for symbol in leading)
    if _asks_about_own_things(clauses, ranking):
        return True
    clauses = [clause for clause in clauses if clause.use is not Use.GENERAL]
    # A word of shop talk is the repository's own only if it names something by it.
    words = [word for word in subject_of(clauses) if is_among(word, names) or not is_among(word, SHOP_TALK)]
    most = _most_together(words, ranking)
    if len(asked.question.words) > LONG_PROMPT_WORDS:
        talk = sum(len(clause.tokens) for clause in clauses if clause.use in (Use.TALK, Use.DOUBTFUL))
        is_mostly_talk = talk > MAX_TALK_SHARE * sum(len(clause.tokens) for clause in clauses)
        has_request = any(clause.use is Use.REQUEST and clause.words for clause in clauses)
        return most >= LONG_PROMPTS_TOGETHER and (has_request or not is_mostly_talk)
    evidence = _evidence(words, most, ranking, names) + (CODE_SPELLING_BONUS if asked.question.names else 0)
    files = _forms(_file_name(symbol) for symbol in leading if symbol.kind not in PART_KINDS)
    return most > 0 and any(
        evidence + SUBJECT_BONUS * any(is_among(word, files) for word in _subjects(clause)) >= ENOUGH[clause.use]
        for clause in clauses
        if clause.words and clause.use is not Use.TALK
    )


def _forms(names: Iterable[str]) -> set[str]:
    return {form for word in searchable_prose(" ".join(names)).split() for form in base_forms(word.removesuffix("s"))}


def _file_name(symbol: Symbol) -> str:
    """With its folder, for which a file such as `index.ts` stands."""
    return " ".join(symbol.path.split("/")[-2:]).rpartition(".")[0]


def _subjects(clause: Clause) -> list[str]:
    """The words that may be what it is said of. In a statement that is the first, if no article makes it a story."""
    if clause.use in (Use.REQUEST, Use.PERSONAL):
        return [word for word in clause.words if not is_among(word, SHOP_TALK)]
    said = clause.said[1:] if clause.said[:1] == ["my"] else clause.said
    is_subject = len(said) > 1 and said[0] == clause.words[0] and said[1] not in POINTING
    return said[:1] if is_subject and clause.use is Use.STATEMENT else []


def _asks_about_own_things(clauses: list[Clause], ranking: Ranking) -> bool:
    """Any code has a process and a thread somewhere. Its own things have types and files named after them."""
    if not (words := subject_of([clause for clause in clauses if clause.use is Use.GENERAL])):
        return False
    symbols = [symbol for symbol, _ in ranking.matches if symbol.kind not in PART_KINDS]
    things = _forms([*map(_file_name, symbols), *(symbol.name for symbol in symbols if symbol.kind in TYPE_KINDS)])
    return all(is_among(word, things) for word in words)


def _most_together(words: list[str], ranking: Ranking) -> float:
    """How many of the words one match has."""
    together: dict[int, float] = defaultdict(float)
    for word in words:
        for key in ranking.found_by.get(word, ()):
            together[key] += 1 if word.isascii() else PAIR_SHARE
    return max(together.values(), default=0)


def _evidence(words: list[str], most: float, ranking: Ranking, names: set[str]) -> float:
    spelled = [word for word in words if word.isascii()]
    known = sum(word in ranking.found_by for word in spelled)
    name_words = sum(is_among(word, names) for word in spelled)
    evidence = most + SCATTERED_WORD * max(known - most, 0) + FOREIGN_WORD * (len(spelled) - known)
    return evidence + NAME_BONUS * name_words
