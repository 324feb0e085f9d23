"""How much a name says by itself, and the other ways in which it is written."""

import re

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.text import word_set
from graphkeep.core.words import ASCII_PART, KEYWORDS, STOP_WORDS

# Every application has several things of these names.
COMMON_WORDS = (
    STOP_WORDS
    | KEYWORDS
    | word_set(
        """action active address admin amount args author base body build cache category class client close code color
    comment config content context count create data database date debug default delete description detail edit email
    enabled error event field file filter form format group handler hash header height home host icon image index info
    input item items kind label language length level limit line link list load locale login main message method mode
    model name names number object open options order output owner page params parent password path port post price
    query read request response result role root save scope search server service settings show size slug sort source
    start state status string style tags target task test text time timeout title token total type update user username
    users value values version view width write"""
    )
)
QUERY_VERBS = ("find", "findAll", "exists", "count", "delete")
MIN_TELLING_CHARS = 4
END_WORDS = 3
CONSTANT = re.compile(r"[A-Z][A-Z\d_]{2,}|[A-Z]\w*[^\W_]__[A-Z]\w*")
NUMBER_ENDING = r"(?<=...)(?:ies?|ys?|ves?|fe?s?|(?<=u)ses?|(?<=[sxho])es?|(?<!s)s)$"
STEP_SEPARATOR = re.compile(r"(?<=[^\W_])(?:\.|:|__)(?=[^\W_])")


def is_compound(name: str) -> bool:
    """A name of several words seldom means two things in one repository."""
    return len([part for part in ASCII_PART.findall(name) if not part.isdigit()]) > 1


def is_common(name: str) -> bool:
    return not is_compound(name) and (len(name) < MIN_TELLING_CHARS or name.lower().strip("_") in COMMON_WORDS)


def is_constant(name: str) -> bool:
    """Whether it is written as variables of the environment are."""
    return CONSTANT.fullmatch(name) is not None


def steps_of(name: str) -> list[str]:
    """`Mail:Retries` and `mail.retries` each have two."""
    return [name] if re.search(r"[\s/]", name) else STEP_SEPARATOR.split(name)


def forms_of(name: str) -> list[str]:
    """A nested key is written with any of the separators, and in capitals where the environment overrides it."""
    steps = steps_of(name)
    if len(steps) == 1:
        return [name]
    joined = [separator.join(steps) for separator in (".", ":", "__")]
    capitals = [separator.join(steps).upper() for separator in ("_", "__")]
    return list(dict.fromkeys([name, *joined, *(form.replace("-", dash) for form in capitals for dash in ("_", ""))]))


def other_spellings(symbol: Symbol) -> list[str]:
    """What frameworks make of a member's name by a fixed rule: a bean's property, an attribute, a label, a query."""
    name = symbol.name
    if symbol.kind is SymbolKind.METHOD and (accessor := re.fullmatch(r"(?:get|set|is)([A-Z])(\w*)", name)):
        return [accessor[1].lower() + accessor[2]]
    if symbol.kind not in (SymbolKind.FIELD, SymbolKind.PROPERTY):
        return []
    dashed = ["-".join(ASCII_PART.findall(name)).lower()] if is_compound(name) and not name.islower() else []
    queries = [] if "_" in name else [f"{verb}By{name[0].upper()}{name[1:]}" for verb in QUERY_VERBS]
    return [f"get_{name}_display", *dashed, *queries]


def ends_of(message: str) -> list[str]:
    """Its first and its last words, of which one is likely to hold no value that was filled in."""
    words = message.split(" ")
    return [" ".join(words[:END_WORDS]), " ".join(words[-END_WORDS:])] if len(words) > END_WORDS else []


def file_stem(path: str) -> str:
    return path.rpartition("/")[2].lstrip(".").partition(".")[0]


def folded(text: str) -> str:
    """Without what differs between `first_name`, `firstName` and `first-name`."""
    return text.replace("_", "").replace("-", "").lower()


def singular(name: str) -> str:
    """What a noun and its plural have in common, as a model and its table do: `stor` of `Story` and `stories`."""
    return re.sub(NUMBER_ENDING, "", folded(name))
