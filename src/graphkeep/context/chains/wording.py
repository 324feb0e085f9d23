"""The words of a flow question that are about the code, and which of them tell where the flow ends."""

import re
from itertools import pairwise
from typing import NamedTuple

from graphkeep.context.asked import Asked
from graphkeep.core.words import searchable_prose
from graphkeep.query.search.question import FRAMING_WEIGHT
from graphkeep.query.search.vocabulary import SHORTEST_STEM

MAX_WORDS = 12
# What stands between a flow's start and its end.
TOWARDS = re.compile(
    r"\b(?:(?:end|wind)(?:s|ed|ing)? up|(?:leads?|led|up) to|(?:turn(?:s|ed)? )?into|reach(?:es)?|becomes?|"
    r"triggers?(?= an?\b))\b"
)
# These ask for the flow, and are no part of it.
FRAMING = re.compile(
    r"\b(?:walk (?:me|us)|step by step|end.to.end|under the hood|behind the scenes|someone|somebody|people|"
    r"(?:when|if|after|once) (?:an?|the) (?:user|visitor|person)|flows?|lifecycle|trace|click(?:s|ed)?|"
    r"(?:this|the) (?:project|repo|repository|codebase|app|application)|structured|organi[sz]ed|"
    r"(?:in|to|into) the (?:database|db))\b"
)
# Code spells these as one word.
PHRASAL = r"\b(sign|log|check|set|look|back|clean|start|shut)(?:s|[gt]?ed|[gt]?ing)? (up|in|out|down)\b"
PARTICLES = (" up", " in", " out", " down")
# British spellings, past the first letters of a word.
AMERICAN = {"our": "or", "ise": "ize", "ising": "izing", "isation": "ization"}
# Such questions are often in the passive.
IRREGULAR = dict(
    pair.split(":")
    for pair in """
    sent:send built:build written:write paid:pay bound:bind shown:show lent:lend made:make found:find kept:keep
    held:hold bought:buy sold:sell caught:catch thrown:throw drawn:draw chosen:choose hidden:hide taken:take given:give
    """.split()
)


class Word(NamedTuple):
    text: str
    is_goal: bool  # it stands after the likes of "ends up as"
    is_paired: bool  # it stands beside "and", as in "build and run"

    @property
    def spellings(self) -> list[str]:
        rest = self.text[SHORTEST_STEM:]
        for british, american in AMERICAN.items():
            rest = rest.replace(british, american)
        return list(dict.fromkeys([self.text, IRREGULAR.get(self.text) or self.text[:SHORTEST_STEM] + rest]))


def words_of_flow(asked: Asked) -> list[Word]:
    title = asked.question.text.partition("\n")[0].lower()
    text, joined = FRAMING.sub(" ", title), []
    for phrase in re.finditer(PHRASAL, text) if any(particle in text for particle in PARTICLES) else ():
        if asked.graph.words.code.count(word := phrase[1] + phrase[2]):
            text = text.replace(phrase[0], word)
            joined.append(word)
    start, *ends = (set(searchable_prose(part).split()) for part in TOWARDS.split(text))
    goal = set().union(*ends) - start if start else set()
    dropped = set(searchable_prose(title).split()).difference(start, *ends)
    own = [word for word, weight in asked.question.words.items() if weight > FRAMING_WEIGHT and word not in dropped]
    paired = {
        word for left, right in pairwise(text.split(" and ")) for word in (*left.split()[-1:], *right.split()[:1])
    }
    return [Word(word, word in goal, word in paired) for word in dict.fromkeys(joined + own)][:MAX_WORDS]
