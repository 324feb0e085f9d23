"""The words of a flow question that are about the code, and which of them tell where the flow ends."""

import re
from itertools import pairwise
from typing import NamedTuple

from graphkeep.context.asked import Asked
from graphkeep.core.words import searchable_prose
from graphkeep.query.search.question import FRAMING_WEIGHT
from graphkeep.query.search.vocabulary import SHORTEST_STEM

MAX_WORDS = 12
# What stands between a flow's start and its end. Compiling a pattern takes longer than ruling it out by its signs.
TOWARDS = (
    r"\b(?:(?:end|wind)(?:s|ed|ing)? up|(?:leads?|led|up) to|(?:turn(?:s|ed)? )?into|reach(?:es)?|becomes?|"
    r"triggers?(?= an?\b))\b"
)
TOWARDS_SIGNS = (" up", " to", "into", "reach", "become", "trigger")
# As in "get from the form to the table".
FROM_TO = r"\b(?:gets?|go(?:es)?|travels?) from\b(.{1,80}?)\bto\b"
# Who sets the flow off, as in "how does a plugin send a message". What only gets somewhere has no object.
ACTOR = r"\b(?:how does|when) an? (\w+) \w+ (?:an?|the|its)\b"
# These ask for the flow, and are no part of it. Each stands under a sign that it has.
FRAMING = {
    "walk": r"walk (?:me|us)",
    "step": r"step by step",
    "end": r"end.to.end",
    "endpoint": r"(?:(?<=get |put )|(?<=post )|(?<=patch )|(?<=delete ))endpoint",
    "hood": r"under the hood",
    "scenes": r"behind the scenes",
    "some": r"someone|somebody",
    "people": r"people",
    "user": r"(?:when|if|after|once) (?:an?|the) user",
    "visitor": r"(?:when|if|after|once) (?:an?|the) visitor",
    "person": r"(?:when|if|after|once) (?:an?|the) person",
    "flow": r"flows?",
    "lifecycle": r"lifecycle",
    "trace": r"trace",
    "click": r"click(?:s|ed)?",
    "project": r"(?:this|the) project",
    "repo": r"(?:this|the) (?:repo|repository)",
    "codebase": r"(?:this|the) codebase",
    "app": r"(?:this|the) (?:app|application)",
    "structured": r"structured",
    "organi": r"organi[sz]ed",
    "the d": r"(?:in|to|into) the (?:database|db)",
}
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
    is_actor: bool
    is_paired: bool  # it stands beside "and", as in "build and run"

    @property
    def spellings(self) -> list[str]:
        rest = self.text[SHORTEST_STEM:]
        for british, american in AMERICAN.items():
            rest = rest.replace(british, american)
        return list(dict.fromkeys([self.text, IRREGULAR.get(self.text) or self.text[:SHORTEST_STEM] + rest]))


def words_of_flow(asked: Asked) -> list[Word]:
    title = asked.question.text.partition("\n")[0].lower()
    framing = "|".join(form for sign, form in FRAMING.items() if sign in title)
    text, joined = re.sub(rf"\b(?:{framing})\b", " ", title) if framing else title, []
    for phrase in re.finditer(PHRASAL, text) if any(particle in text for particle in PARTICLES) else ():
        if asked.graph.words.code.count(word := phrase[1] + phrase[2]):
            text = text.replace(phrase[0], word)
            joined.append(word)
    if " from " in text and " to " in text:
        text = re.sub(FROM_TO, r"\1 into ", text)
    actor = re.search(ACTOR, text) if "does a" in text or "when a" in text else None
    actors = searchable_prose(actor[1]).split() if actor else []
    parts = re.split(TOWARDS, text) if any(sign in text for sign in TOWARDS_SIGNS) else [text]
    start, *ends = (set(searchable_prose(part).split()) for part in parts)
    goal = set().union(*ends) - start if start else set()
    dropped = set(searchable_prose(title).split()).difference(start, *ends)
    own = [word for word, weight in asked.question.words.items() if weight > FRAMING_WEIGHT and word not in dropped]
    paired = {
        word for left, right in pairwise(text.split(" and ")) for word in (*left.split()[-1:], *right.split()[:1])
    }
    words = list(dict.fromkeys(joined + own))[:MAX_WORDS]
    return [Word(word, word in goal, word in actors, word in paired) for word in words]
