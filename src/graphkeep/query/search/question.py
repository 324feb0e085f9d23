"""What a question holds that can be searched for: words, identifiers, paths, stack frames and messages."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.words import searchable, searchable_prose
from graphkeep.query.routes import Request, requests_in
from graphkeep.query.search.traces import PATH_FORM, Frame, frames_in, has_any, labels_in, messages_in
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
# These say that something is wrong or wanted, and not what.
REQUEST_WORDS = frozenset(
    """
    fix fixes fixed fixing bug bugs issue issues problem broken wrong incorrect incorrectly correct correctly proper
    properly bad better improve improved improvement improvements feat feature support implement implemented refactor
    chore perf prevent prevented ensure avoid make made use uses instead now longer previously already still always
    never rather without cause causes caused causing able unnecessary small minor simplify tweak like since
    app slow cleaner faster nicer simpler flaky somewhere sometimes
    """.split()
)
# As a request's first word, these do too. Elsewhere they may be its subject.
OPENING_VERB = re.compile(
    r"(?i)(?:[\w ()!/,-]{1,30}: *)?(?:please )?"
    r"((?:add|updat|chang|remov|allow|handl|enabl|replac|mov|show|introduc)\w{0,3}) "
)
REQUEST_WEIGHT = 0.3
# A long line says what it wants first, and then why.
SUBJECT_WORDS = 10
LATER_WEIGHT = 0.7
# So does the verb in "flows through" and its like.
MOVES = re.compile(r"\b([a-z]+) (?:through|down to|up to|all the way)\b")

PATH = f"(?a){PATH_FORM}"
# Without a suffix: `bin/deploy`, `Dockerfile`, `.gitignore`.
BARE_PATH = r"(?a)(?<![\w./-])(?:[\w.-]*+(?:/[\w.-]++)+(?<!\.)|[A-Z][a-z]+file\b|\.[a-z][\w-]++(?!\.\w))"
DOTTED_NAME = re.compile(r"(?<![\w$])(`?)([A-Za-z_$][\w$]*(?:(?:\.|::)[A-Za-z_$][\w$]*)*)(\(?)", re.ASCII)
WRITTEN_AS_CODE = re.compile(r"[_.$:]|[a-z][A-Z]|[A-Z]{2}[a-z]{2}")
EXACT_NAME = re.compile(
    r"`([\w$.:>@-]++)`|(?<![\w$/.-])([A-Za-z_$][\w$]*+(?>(?:[.-]|::|->)[\w$]++)*+)(?![(/])", re.ASCII
)
NAME_SIGN = re.compile(r"[_.:>]|[a-z][A-Z]")
MIN_NAME_CHARS = 4
# Further on in a long text, a name is seldom its subject.
OPENING_CHARS = 600
URL = r"https?://\S+"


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
    title: str  # its first line
    # The files that a conversation is about, by path. 1 makes a file as likely as being named does.
    topic: Mapping[str, float] = MappingProxyType({})


def parse_question(text: str) -> ParsedQuestion:
    if len(text) > MAX_QUESTION_CHARS:
        text = text[: MAX_QUESTION_CHARS // 2] + "\n" + text[-MAX_QUESTION_CHARS // 2 :]
    text = text.strip().encode(errors="replace").decode()
    # Most prompts have no path, and need not wait for these patterns to be compiled.
    forms = (PATH, BARE_PATH) if has_any(text, "./") or "file" in text else ()
    found = re.findall(PATH, text) if forms else []
    paths = [path.replace("\\", "/") for path in found if languages.entry_for(path)]
    frames, requests = frames_in(text), requests_in(text)
    text = re.sub(URL, " ", text)
    documents = [path.replace("\\", "/") for form in forms for path in re.findall(form, text)]
    title, _, rest = text.partition("\n")
    if rest:
        from graphkeep.query.search.report import reported

        rest = reported(rest)
    names = [
        name.replace("::", ".")
        for tick, name, call in DOTTED_NAME.findall(f"{title}\n{rest}")
        if (tick or call or WRITTEN_AS_CODE.search(name)) and name not in paths
    ]
    return ParsedQuestion(
        text,
        _weighed_words(title, rest),
        list(dict.fromkeys(names)),
        [] if len(frames) > 1 else _exact_names(f"{title}\n{rest}"[:OPENING_CHARS]),
        list(dict.fromkeys(paths)),
        [path for path in dict.fromkeys(documents) if path not in paths],
        frames,
        messages_in(text),
        labels_in(text[:OPENING_CHARS]),
        requests,
        title,
    )


def _weighed_words(title: str, rest: str) -> dict[str, float]:
    # Below the title, a keyword is most likely in pasted code.
    in_title, below = searchable_prose(title).split() + translated(title), searchable(rest).split() + translated(rest)
    counts = Counter(in_title * (TITLE_REPEATS if rest else 1) + below)
    words = {word: 1 + math.log(times) for word, times in counts.items()}
    if title.isascii():
        words |= {word: LATER_WEIGHT * words[word] for word in set(in_title).difference(in_title[:SUBJECT_WORDS])}
    opening = verb[1].lower() if (verb := OPENING_VERB.match(title)) else ""
    words |= {
        word: REQUEST_WEIGHT for word in words if word in REQUEST_WORDS or (word == opening and counts[word] == 1)
    }
    moves = (word for verb in MOVES.findall(f"{title}\n{rest}") for word in searchable(verb).split())
    return words | dict.fromkeys([*(FRAMING_WORDS & words.keys()), *moves], FRAMING_WEIGHT)


def _exact_names(text: str) -> list[str]:
    found = (quoted or (bare if NAME_SIGN.search(bare) else "") for quoted, bare in EXACT_NAME.findall(text))
    names = (name.replace("::", ".").replace("->", ".").lstrip("$") for name in found)
    return list(dict.fromkeys(name for name in names if len(name) >= MIN_NAME_CHARS))
