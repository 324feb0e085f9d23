"""Refuses a query with a part that can never match, on any engine. Its empty answer would pass for an all-clear."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from graphkeep.core.errors import GraphkeepError
from graphkeep.cypher.guard import TOKEN, checked
from graphkeep.cypher.tables import GraphTable, Query

# These are searched in a query's outline.
EMPTY_TEXT = re.compile(r"\. \w+ = ''|'' = \w+ \. |\( [\w: ]+\{ (?:[^{}]* , )?\w+ : '' [,}]")
NODE = r"\( (?:(\w+) )?(?:: (\w+) )?(?:\{ [^{}]*\} )?\)"
STEP = re.compile(rf"(?={NODE} (< )?- \[ (?:\w+ )?: ([\w |:]+?) (?:\{{ [^{{}}]*\}} )?\] - (> )?{NODE})")
JOINED_LABELS = re.compile(r"\( (?:\w+ )?: (\w+(?: : \w+)+) ")
LABELLED = re.compile(r"\( (\w+) : ([^){]*?) [){]")


def _outline(text: str) -> str:
    """Its tokens with one space between them. A string is `'text'` or `''`, and a name has no backticks."""

    def word(token: re.Match[str]) -> str:
        if token["text"]:
            return "'text'" if len(token[0]) > 2 else "''"
        return token[0] if token["quoted"] is None else re.sub(r"\W", "_", token["quoted"])

    return " ".join(word(token) for token in TOKEN.finditer(text) if not token["comment"])


def require_sound(query: Query, tables: Iterable[GraphTable]) -> None:
    text = checked(query.text, query.origin)
    _require_bound(query, text)
    words = _outline(text)
    if any(len(set(labels.split(" : "))) > 1 for labels in JOINED_LABELS.findall(words)):
        raise GraphkeepError(f"{query.origin}: a node has one label. For either of two, write (n:File|Symbol).")
    if query.is_rule:
        return
    if EMPTY_TEXT.search(words):
        raise GraphkeepError(f"{query.origin}: an empty property is null, and equals nothing. Write IS NULL.")
    for problem in _impossible_steps(words, tables):
        raise GraphkeepError(f"{query.origin}: {problem}")


def _require_bound(query: Query, text: str) -> None:
    for mark, token in pairwise(TOKEN.finditer(text)):
        name = token["word"] or token["number"] or token["quoted"]
        if mark[0] == "$" and name is not None and name not in query.parameters:
            line = text.count("\n", 0, mark.start()) + 1
            raise GraphkeepError(
                f"{query.origin}:{line}: ${name} has no value. Write the value in its place. "
                f"A rule may declare a number instead, as in `// parameters: {name} = 3`."
            )


def _impossible_steps(words: str, tables: Iterable[GraphTable]) -> Iterator[str]:
    labels, ends = set(), defaultdict(set)
    for table in tables:
        if table.ends:
            ends[table.name].add(table.ends)
        else:
            labels.add(table.name)
    given = defaultdict(set)
    for variable, label in LABELLED.findall(words):
        given[variable].add(label)

    def labels_of(variable: str, label: str) -> set[str]:
        is_reused = re.search(rf"(?i)\bAS {variable}\b|\bUNION\b", words)
        found = {label} if label else set() if is_reused else given[variable]
        return found if found and found <= labels else labels

    for *left, back, names, forth, variable, label in STEP.findall(words):
        types, near, far = re.findall(r"\w+", names), labels_of(*left), labels_of(variable, label)
        if not ends.keys() >= set(types):
            continue
        pairs = {pair for name in types for pair in ends[name]}
        ways = (set() if back else pairs) | (set() if forth else {pair[::-1] for pair in pairs})
        if not any(source in near and target in far for source, target in ways):
            known = ", ".join(f"{source} to {target}" for source, target in sorted(pairs))
            yield f"this step by {'|'.join(types)} can never match. It leads only from {known}."
