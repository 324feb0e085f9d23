"""What a question holds that can be searched for: words, identifiers, paths, stack frames and messages."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.words import searchable, searchable_prose
from graphkeep.query.relations.requests import Request, requests_in
from graphkeep.query.search.traces import PATH_FORM, Frame, frames_in, labels_in, messages_in
from graphkeep.query.search.vocabulary import translated

# Past this, a prompt is a pasted log. Its start and its end say what it is about.
MAX_QUESTION_CHARS = 20_000
TITLE_REPEATS = 5
# These frame a question more often than they are its subject, as in "how does X work?".
FRAMING_WORDS = frozenset(
    """
    work works happen happens code explain please look need want like way thing something get gets got keep keeps
    go goes come comes figure actually currently also using used function let else return
    """.split()
)
FRAMING_WEIGHT = 0.2
# So does the verb in "flows through" and its like.
MOVES = re.compile(r"\b([a-z]+) (?:through|down to|up to|all the way)\b")

PATH = re.compile(PATH_FORM, re.ASCII)
# Without a suffix: `bin/deploy`, `Dockerfile`, `.gitignore`.
BARE_PATH = re.compile(
    r"(?<![\w./-])(?:[\w.-]*+(?:/[\w.-]++)+(?<!\.)|[A-Z][a-z]+file\b|\.[a-z][\w-]++(?!\.\w))", re.ASCII
)
DOTTED_NAME = re.compile(r"(?<![\w$])(`?)([A-Za-z_$][\w$]*(?:(?:\.|::)[A-Za-z_$][\w$]*)*)(\(?)", re.ASCII)
WRITTEN_AS_CODE = re.compile(r"[_.$:]|[a-z][A-Z]|[A-Z]{2}[a-z]{2}")
EXACT_NAME = re.compile(
    r"`([\w$.:>@-]++)`|(?<![\w$/.-])([A-Za-z_$][\w$]*+(?:(?:[.-]|::|->)[\w$]++)*+)(?![(/])", re.ASCII
)
NAME_SIGN = re.compile(r"[_.:>]|[a-z][A-Z]")
MIN_NAME_CHARS = 4
# Further on in a long text, a name is seldom its subject.
OPENING_CHARS = 600
URL = re.compile(r"https?://\S+")


class ParsedQuestion(NamedTuple):
    text: str
    words: dict[str, float]
    names: list[str]  # written as only code is: `in_backticks`, camelCase, a.b or called()
    exact: list[str]  # what may be the name of a field or key, which can also have dashes
    paths: list[str]  # of source
    other_paths: list[str]  # what may be a document's path, or only a dotted name
    frames: list[Frame]  # innermost first
    messages: list[list[str]]  # the words of what may be an error's text
    labels: list[str]
    requests: list[Request]
    # The files that a conversation is about, by path. 1 makes a file as likely as being named does.
    topic: Mapping[str, float] = MappingProxyType({})


def parse_question(text: str) -> ParsedQuestion:
    if len(text) > MAX_QUESTION_CHARS:
        text = text[: MAX_QUESTION_CHARS // 2] + "\n" + text[-MAX_QUESTION_CHARS // 2 :]
    text = text.strip().encode(errors="replace").decode()
    paths = [path.replace("\\", "/") for path in PATH.findall(text) if languages.entry_for(path)]
    frames, requests = frames_in(text), requests_in(text)
    text = URL.sub(" ", text)
    documents = [path.replace("\\", "/") for pattern in (PATH, BARE_PATH) for path in pattern.findall(text)]
    title, _, rest = text.partition("\n")
    # Below the title, a keyword is most likely in pasted code.
    in_title, below = searchable_prose(title).split() + translated(title), searchable(rest).split() + translated(rest)
    counts = Counter(in_title * (TITLE_REPEATS if rest else 1) + below)
    names = [
        name.replace("::", ".")
        for tick, name, call in DOTTED_NAME.findall(text)
        if (tick or call or WRITTEN_AS_CODE.search(name)) and name not in paths
    ]
    words = {word: FRAMING_WEIGHT if word in FRAMING_WORDS else 1 + math.log(times) for word, times in counts.items()}
    words |= {word: FRAMING_WEIGHT for verb in MOVES.findall(text) for word in searchable(verb).split()}
    return ParsedQuestion(
        text,
        words,
        list(dict.fromkeys(names)),
        [] if len(frames) > 1 else _exact_names(text[:OPENING_CHARS]),
        list(dict.fromkeys(paths)),
        [path for path in dict.fromkeys(documents) if path not in paths],
        frames,
        messages_in(text),
        labels_in(text[:OPENING_CHARS]),
        requests,
    )


def _exact_names(text: str) -> list[str]:
    found = (quoted or (bare if NAME_SIGN.search(bare) else "") for quoted, bare in EXACT_NAME.findall(text))
    names = (name.replace("::", ".").replace("->", ".").lstrip("$") for name in found)
    return list(dict.fromkeys(name for name in names if len(name) >= MIN_NAME_CHARS))
