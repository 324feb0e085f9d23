"""The words of a flow question that are about the code, and which of them tell where the flow ends."""

import re
from typing import NamedTuple

from graphkeep.context.asked import Asked
from graphkeep.core.words import searchable_prose
from graphkeep.query.search.question import FRAMING_WEIGHT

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
PHRASAL = re.compile(r"\b(sign|log|check|set|look|back|clean|start|shut)(?:s|[gt]?ed|[gt]?ing)? (up|in|out|down)\b")
BRITISH = re.compile(r"(?<=\w{3})(?:our|is(?=e[sd]?$|ing$|ation))")
AMERICAN = {"our": "or", "is": "iz"}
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

    @property
    def spellings(self) -> list[str]:
        usual = IRREGULAR.get(self.text) or BRITISH.sub(lambda part: AMERICAN[part[0]], self.text)
        return list(dict.fromkeys([self.text, usual]))


def words_of_flow(asked: Asked) -> list[Word]:
    title = asked.question.text.partition("\n")[0].lower()
    text, joined = FRAMING.sub(" ", title), []
    for phrase in PHRASAL.finditer(text):
        if asked.graph.words.code.count(word := phrase[1] + phrase[2]):
            text = text.replace(phrase[0], word)
            joined.append(word)
    start, *ends = (set(searchable_prose(part).split()) for part in TOWARDS.split(text))
    goal = set().union(*ends) - start if start else set()
    dropped = set(searchable_prose(title).split()).difference(start, *ends)
    own = [word for word, weight in asked.question.words.items() if weight > FRAMING_WEIGHT and word not in dropped]
    return [Word(word, word in goal) for word in dict.fromkeys(joined + own)][:MAX_WORDS]
