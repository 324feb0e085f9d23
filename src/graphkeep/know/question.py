"""What a question holds that can be searched for: words, identifiers and paths."""

import math
import re
from collections import Counter
from typing import NamedTuple

from graphkeep import languages
from graphkeep.words import searchable

# Past this, a prompt is a pasted log. Its start and its end say what it is about.
MAX_QUESTION_CHARS = 20_000
TITLE_REPEATS = 3
# These frame a question more often than they are its subject, as in "how does X work?".
FRAMING_WORDS = frozenset("work works happen happens code explain please look need want like way thing".split())
FRAMING_WEIGHT = 0.2

PATH = re.compile(r"(?<![\w./\\-])[\w./\\-]+\.\w+", re.ASCII)
DOTTED_NAME = re.compile(r"(?<![\w$])(`?)([A-Za-z_$][\w$]*(?:\.[A-Za-z_$][\w$]*)*)(\(?)", re.ASCII)
WRITTEN_AS_CODE = re.compile(r"[_.$]|[a-z][A-Z]|[A-Z]{2}[a-z]{2}")
URL = re.compile(r"https?://\S+")


class Question(NamedTuple):
    text: str
    words: dict[str, float]
    names: list[str]  # written as only code is: `in_backticks`, camelCase, a.b or called()
    paths: list[str]


def parse_question(text: str) -> Question:
    if len(text) > MAX_QUESTION_CHARS:
        text = text[: MAX_QUESTION_CHARS // 2] + "\n" + text[-MAX_QUESTION_CHARS // 2 :]
    text = text.strip()
    paths = [path.replace("\\", "/") for path in PATH.findall(text) if languages.entry_for(path)]
    text = URL.sub(" ", text)
    title, _, rest = text.partition("\n")
    counts = Counter(searchable(title).split() * (TITLE_REPEATS if rest else 1) + searchable(rest).split())
    names = [
        name
        for tick, name, call in DOTTED_NAME.findall(text)
        if (tick or call or WRITTEN_AS_CODE.search(name)) and not languages.entry_for(name)
    ]
    words = {word: FRAMING_WEIGHT if word in FRAMING_WORDS else 1 + math.log(times) for word, times in counts.items()}
    return Question(text, words, list(dict.fromkeys(names)), list(dict.fromkeys(paths)))
