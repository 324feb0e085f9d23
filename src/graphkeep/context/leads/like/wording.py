"""How people ask for one more of something: "add X like Y", or "add an X provider". No pattern is compiled for it."""

from itertools import dropwhile
from typing import NamedTuple

from graphkeep.core.text import word_set
from graphkeep.core.words import STOP_WORDS

MAX_NAME_WORDS = 5
# A request that is longer says more than what to add.
SHORT_REQUEST_WORDS = 20
LATEST_VERB = 6
STOP, BREAK, QUOTE = MARKS = ".", ",", '"'

ADDING = word_set("add implement create introduce another")
# These ask only where a request starts. "After adding X" and "the new X" tell of what is there.
OPENING_VERBS = word_set("adds added adding implements implementing support new")
# These add something only before an article: "make a provider", but "make it faster".
MAKING = word_set("build write make need want like")
ARTICLES = word_set("a an the new another")
COPYING = word_set("mirror copy clone replicate")
# What comes before the model's name. The longer ones first.
CUES = (
    *((word, "to") for word in ("similar", "similarly", "analogous", "analogously", "equivalent", "akin")),
    *((word, after) for word in ("modelled", "modeled", "patterned") for after in ("on", "after")),
    *(("same", word, "as") for word in ("way", "pattern", "style", "shape", "thing", "lines")),
    *(("the", word, "of") for word in ("pattern", "style", "lines", "example", "model")),
    *((word, "we") for word in ("as", "way")),
    ("same", "as"),
    ("same", "way"),
    ("just", "as"),
    ("as", "with"),
    ("mirroring",),
    ("mirrors",),
    ("like",),
)
# These are cues only with one of the endings: "using Gotify as a template".
OPENINGS = word_set("use using see take taking follow following")
ENDINGS = ("as a template", "as a model", "as a guide", "as a reference", "as reference", "an example", "pattern")
# With one of these before it, "like" is a verb, a noun, or about appearance.
OTHER_SENSES = word_set(
    """look looks looked looking seem seems seemed feel feels felt sound sounds would i'd we'd you'd they'd i we you
    they don't didn't really also a an the to can of sql"""
)
# What is like one of these is a text, and no feature.
TEXTS = word_set("message name line error value text string label title comment summary note email commit pr format")
# After one of these, a likeness is a condition or a claim.
CLAUSES = word_set("if why whether when because unless not isn't aren't")
# These may stand between the cue and the name: "like the one that we already have for Slack".
FILLERS = word_set(
    """the our my your one ones that which what how we you i it is was are already currently do did does done
    have has had handle handled existing current for with in on of way code logic setup pattern implementation"""
)
NO_NAMES = word_set("this these those so before above below last previous first other others rest usual yesterday")
# Words for what a thing is, which are no part of its name.
KINDS = word_set("one ones setting option field flag endpoint integration feature file folder module support code")
PHRASE_ENDS = word_set("to for in on with via from as into of by at using like and that which so when following")
HAVING = word_set("has have")
OWNER_LINKS = word_set("to on in for")
# A request for one of these adds to something that exists.
PARTS = word_set("test option field setting check doc type support")


class Part(NamedTuple):
    """Of "add pagination to users like messages", where the model may be only the owner of what is wanted."""

    name: list[str]
    target: list[str]  # what is to get it
    is_owned: bool  # the words say that the model has one


class Likeness(NamedTuple):
    model: list[str]  # the words from the start of its name
    kinds: list[str]  # the words for what is to be added
    is_all: bool  # the request says little else
    part: Part | None


class Addition(NamedTuple):
    kind: list[str]
    new: list[str]  # the words that may name it. None do in "add a new provider".


def _tokens(text: str) -> list[str]:
    """Words and paths as typed, with a mark for a sentence's end, for any other break, and for a quoted phrase."""
    tokens = []
    for typed in text.replace("\n", " . ").replace("\u2019", "'").replace("\u201c", '"').replace("\u201d", '"').split():
        word = typed.strip("`'\"*()[],;:!?").removesuffix("'s").rstrip(".`'\")").lstrip("@")
        if typed[0] == "(":
            tokens.append(BREAK)
        elif typed[0] in "\"'" and typed.count(typed[0]) == 1:
            tokens.append(QUOTE)
        if any(map(str.isalnum, word)):
            tokens.append(word)
        if typed[-1] in ".!?,;:)-\u2014":
            tokens.append(STOP if typed[-1] in ".!?" else BREAK)
    return tokens


def _adds(words: list[str], place: int) -> bool:
    word, before, after = words[place], words[place - 1] if place else STOP, words[place + 1 : place + 2]
    if word in OPENING_VERBS:
        return before in ("a", "to", "am", "i'm", "we're", "try", *MARKS)
    if word in MAKING:
        return after in (["a"], ["an"], ["another"]) and (word != "like" or before in ("i'd", "we'd", "would"))
    return word in ADDING or words[place : place + 3] == ["do", "the", "same"]


def likenesses_in(text: str) -> list[Likeness]:
    tokens = _tokens(text)
    words = [token.lower() for token in tokens]
    verbs = [place for place in range(len(words)) if _adds(words, place)]
    found = []
    for place in range(len(words)):
        verb = max((verb for verb in verbs if verb < place), default=None)
        asked = words[verb + 1 : place] if verb is not None else []
        if _copies(words, place):
            end = place + 1
        elif place == 0 and verbs and words[verbs[0] - 1] == BREAK:
            end = _cue_end(words, place)
        else:
            end = _cue_end(words, place) if verb is not None and _is_a_feature(asked) else 0
        if end and (model := _name_after(tokens[end:])):
            told = [*model[0].split("/")[:-1], *model[1:]]
            kinds = [word.lower() for word in asked + told if word.replace("-", "").replace("_", "").isalpha()]
            is_all = len(words) <= SHORT_REQUEST_WORDS and {"to", "in", "on", "for"}.isdisjoint(asked)
            name = [model[0], *(word for word in model[1:] if word.lower() not in KINDS)]
            kinds = [word for word in kinds if word not in STOP_WORDS | ARTICLES]
            part = _part(tokens[verb + 1 : place], words[end:], model) if verb is not None else None
            found.append(Likeness(name, kinds, is_all, part))
    return found


def _part(asked: list[str], after_cue: list[str], model: list[str]) -> Part | None:
    asked = [token for token in asked if token.lower() not in ARTICLES]
    phrase = _up_to(asked, PHRASE_ENDS | {"just"})
    link, *rest = asked[len(phrase) :] or [""]
    start = after_cue.index(model[0].lower())
    has_one = not HAVING.isdisjoint(after_cue[start + len(model) :][:2])
    is_owned = has_one or (start > 0 and after_cue[start - 1] in OWNER_LINKS and _is_plural(model[-1]))
    name = [word for word in phrase if word.lower() not in KINDS]
    if not name or not (has_one or (link in OWNER_LINKS and (is_owned or link != "for"))):
        return None
    target = _up_to(rest, STOP_WORDS | PHRASE_ENDS) if link in OWNER_LINKS else []
    return Part(name, target, is_owned or (bool(target) and _is_plural(target[-1]) and _is_plural(model[-1])))


def _copies(words: list[str], place: int) -> bool:
    """As in "mirror what we do for Slack", or "mirror the Slack integration for Zulip"."""
    word, after = words[place], words[place + 1 :]
    if word in COPYING and (after[:1] in (["what"], ["how"]) or after[:2] == ["the", "way"]):
        return True
    return word == "mirror" and words[place - 1 : place] in ([], [STOP], [BREAK], ["please"]) and "for" in after


def _is_a_feature(asked: list[str]) -> bool:
    """Of the words between the verb and the cue."""
    said = [word for word in asked if word not in (*MARKS, "something", "just", "the")]
    return CLAUSES.isdisjoint(said) and TEXTS.isdisjoint(said[-1:]) and " that the " not in " ".join(asked)


def _cue_end(words: list[str], place: int) -> int:
    """Where the cue that starts there ends, or 0."""
    word, before, after = words[place], words[place - 1] if place else STOP, words[place + 1 :]
    if word in OPENINGS and any(ending in " ".join(after[: MAX_NAME_WORDS + 2]) for ending in ENDINGS):
        return place + 1
    # "A filter based on status" has no model.
    if word == "based" and after[:1] == ["on"] and any("/" in word or word == "existing" for word in after[1:3]):
        return place + 2
    if word == "like" and (before in OTHER_SENSES or after[:1] == [QUOTE] or _gives_an_example(before, after)):
        return 0
    return next((place + len(cue) for cue in CUES if tuple(words[place : place + len(cue)]) == cue), 0)


def _gives_an_example(before: str, after: list[str]) -> bool:
    """As in "formats like JSON", but not in "tags like categories" or "alerts like the Slack ones"."""
    if not _is_plural(before) or before in ("works", "behaves") or not after:
        return False
    return not (after[0] in FILLERS or after[0].endswith("s") or {"does", "has"} & set(after[:3]))


def _name_after(tokens: list[str]) -> list[str]:
    rest = list(dropwhile(lambda token: token.lower() in FILLERS or token == QUOTE, tokens))
    if tokens[:1] in (["that"], ["it"]) and "for" not in tokens[:5]:
        return []
    name = _up_to(rest[:MAX_NAME_WORDS], STOP_WORDS | NO_NAMES | {"already"})
    # In "the endpoint for categories", the name comes last.
    if len(name) == 1 and name[0].lower() in KINDS and rest[1:2] in (["for"], ["of"]):
        return _name_after(rest[1:])
    return name


def _up_to(tokens: list[str], ends: frozenset[str]) -> list[str]:
    end = next((place for place, token in enumerate(tokens) if token.lower() in ends or token in MARKS), len(tokens))
    return tokens[:end]


def addition_in(text: str) -> Addition | None:
    """Of a first line such as "feat: add an X provider", "add X as a provider" or "add a provider for X"."""
    first, *others = text.partition("\n")[0].split("(")
    tokens = _tokens(" ".join([first, *(other.partition(")")[2] for other in others)]))
    words = [token.lower() for token in tokens]
    verb = next((place for place in range(len(words[:LATEST_VERB])) if _adds(words, place)), None)
    if verb is None or not {"don't", "not", "revert"}.isdisjoint(words[:verb]):
        return None
    rest = [token for token in tokens[verb + 1 :] if token.lower() not in ARTICLES and token != QUOTE]
    rest = list(dropwhile(lambda token: token.lower() in ("support", "for"), rest))
    phrase = _up_to(rest, PHRASE_ENDS)
    link, more = " ".join(rest[len(phrase) :][:1]).lower(), _up_to(rest[len(phrase) + 1 :], PHRASE_ENDS)
    name = phrase[: len(_kind(phrase)) - 1]
    if link == "as":
        phrase, name = more, phrase
    elif link in ("for", "with") and all(word.islower() for word in name):
        name = more
    elif link in ("", STOP) and not {"new", "another"}.isdisjoint(words) and all(word.islower() for word in name):
        return Addition(_kind(phrase), []) if _kind(phrase) else None
    return Addition(_kind(phrase), name) if _kind(phrase) and name else None


def _kind(phrase: list[str]) -> list[str]:
    """Up to the word for what it is. Empty if that can be no family."""
    words = [word.lower() for word in phrase]
    if words[-1:] in (["support"], ["type"]):
        words.pop()
    is_one = 0 < len(words) <= MAX_NAME_WORDS and words[-1].isalpha() and not _is_plural(words[-1])
    return words if is_one and words[-1] not in PARTS else []


def _is_plural(word: str) -> bool:
    return word.isalpha() and word.endswith("s") and not word.endswith(("ss", "us"))
