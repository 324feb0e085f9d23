"""The declarations that an error's message names, as the file of the error sees them."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from graphkeep.core.kinds import CALLABLE_KINDS, TYPE_KINDS
from graphkeep.core.model import Symbol
from graphkeep.core.text import word_set
from graphkeep.query.failures.scope import Scope
from graphkeep.query.lookup import SEPARATOR
from graphkeep.query.search.traces import AFTER_LABEL, NAME
from graphkeep.store.graph import Graph

MAX_NAMES = 30
# Of the names in a message, the first are what it is about. Later ones are often suggestions.
MAX_LEADING = 2
MIN_LIKENESS = 0.7
DOTTED = re.compile(r"(?<![\w$])[^\W\d]\w*+(?>(?:\.|::|->|\\|#)\$?[^\W\d]\w*+)*+")
QUOTED = re.compile(r"""(?<!\w)['"`‘“«]([^'"`’”»\n]*+)['"`’”»]""")
WRITTEN_AS_CODE = re.compile(r"[A-Z_.:\\]")
# These start a tool's sentences, and may be types of the project as well.
TERMS = word_set("Argument Attribute Call Class Error Function Method Object Parameter Property Result Type Value")
MISSING = re.compile(
    r"(?i)\bhas no\b|\bno (?:field|method|member|attribute|variant|function)|does not (?:exist|contain|have)"
    r"|cannot (?:find|access)|\bun(?:defined|known|resolved|declared)|not (?:be )?(?:found|defined|declared|a member)"
)
UNDEFINED = re.compile(r"\s*undefined .+")
ABOUT_A_CALL = re.compile(r"(?i)argument|parameter|overload")


class Named(NamedTuple):
    symbols: list[Symbol]
    # The type that lacks a member, with those that it has, the most like the missing one first.
    lacking: tuple[Symbol, list[Symbol]] | None = None


def named_by(graph: Graph, path: str, line: int, column: int, message: str) -> Named:
    scope = Scope(graph, path, line)
    names = list(dict.fromkeys(_names(message)))[:MAX_NAMES]
    is_missing = MISSING.search(message) is not None
    on_line = scope.on_line(NAME.findall(message))
    found = {name: scope.resolve(name) for name in names}
    if is_missing:
        found |= {name: scope.unseen(name) for name in names if not found[name]}
    spelled = [symbol for symbols in found.values() for symbol in symbols]
    types = [symbol for symbol in spelled if symbol.kind in TYPE_KINDS]
    # Any sentence starts with a capital, so such a word is a name only in quotes or in the code.
    in_code = {*NAME.findall(" ".join(QUOTED.findall(message))), *scope.words}
    unknown = [
        name[-1] for name in names if not found[name] and (name[1:] or not name[0].istitle() or name[0] in in_code)
    ]
    if is_missing and not types:
        types = scope.receivers_of(unknown)
    members = [member for owner in types[:MAX_LEADING] for member in scope.members(owner) if member.name in unknown]
    # A field that the line uses well, such as the receiver, is not what the message is about.
    called = [symbol for symbol in on_line if symbol.kind in CALLABLE_KINDS or not (is_missing and types)]
    if ABOUT_A_CALL.search(message) and not is_missing and not any(s.kind in CALLABLE_KINDS for s in spelled + called):
        called += scope.call_at(column)
    symbols = [*called, *spelled, *types, *members[:MAX_LEADING]] or scope.at_column(column)
    if not is_missing or not types or not unknown:
        return Named(list(dict.fromkeys(symbols)))
    owned = sorted(scope.members(types[0]), key=lambda member: -_likeness(member.name, unknown))
    near = [member for member in owned[:1] if _likeness(member.name, unknown) >= MIN_LIKENESS]
    return Named(list(dict.fromkeys([types[0], *near, *symbols])), (types[0], owned))


def named_by_exception(graph: Graph, path: str, line: int, lines: list[str]) -> list[Symbol]:
    """For the line that raised. An assertion's message is about values, which may spell anything."""
    said = (text for text in lines if not re.search(r"Assert|Failure/|^ERROR: ", text))
    messages = (found[0] for text in said if (found := re.search(AFTER_LABEL, text) or UNDEFINED.match(text)))
    message = next(messages, "")
    if not message or not 0 < line <= len(graph.lines(path) or ()):
        return []
    return named_by(graph, path, line, 0, message).symbols[:MAX_LEADING]


def _likeness(name: str, others: list[str]) -> float:
    return max(SequenceMatcher(None, name.lower(), other.lower()).ratio() for other in others[:MAX_LEADING])


def _names(message: str) -> Iterator[tuple[str, ...]]:
    """Each in its parts, and then its owner by itself."""
    quoted = {name for text in QUOTED.findall(message) for name in DOTTED.findall(text)}
    for match in DOTTED.finditer(message):
        name, before, after = match[0], message[: match.start()], message[match.end() : match.end() + 2]
        is_term = name in TERMS and not re.search(r"[a-z] $|['\"`‘*&<\[(]$", before[-2:])
        is_key = after in (": ", "?:") and before.count("{") > before.count("}")
        if (name in quoted or WRITTEN_AS_CODE.search(name) or after.startswith("(")) and not is_term and not is_key:
            parts = tuple(SEPARATOR.sub(".", name).replace("$", "").split("."))
            yield parts
            if parts[1:] and parts[-2][0].isupper():
                yield parts[:-1]
