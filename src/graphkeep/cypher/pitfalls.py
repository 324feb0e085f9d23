"""Refuses a query that an engine would run, and answer wrongly without a word."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from graphkeep.core.errors import GraphkeepError
from graphkeep.cypher.aggregates import require_distinct_last
from graphkeep.cypher.guard import TOKEN, checked
from graphkeep.cypher.tables import GraphTable, Query
from graphkeep.cypher.uniqueness import with_unique_relationships

LONGEST_PATH = 30
# These are searched in a query's `outline`.
EMPTY_TEXT = re.compile(r"\. \w+ = ''|'' = \w+ \. |\( [\w: ]+\{ (?:[^{}]* , )?\w+ : '' [,}]")
OPEN_RANGE = re.compile(r"- \[ [\w :|]*?\* (?:[A-Za-z]+ )*(?:(?:\d+ )?\. \. )?[\]{(]")
RANGE_FROM_ZERO = re.compile(r"(< )?- \[ (?:\w+ )?(?:: ([\w |:]+))?\* 0 \. \. [^\]]*\] - (>)?")
NODE = r"\( (?:(\w+) )?(?:: (\w+) )?(?:\{ [^{}]*\} )?\)"
STEP = re.compile(rf"(?={NODE} (< )?- \[ (?:\w+ )?: ([\w |:]+?) (?:\{{ [^{{}}]*\}} )?\] - (> )?{NODE})")
LABELLED = re.compile(r"\( (\w+) : ([^){]*?) [){]")
BEFORE_A_LIST = "IN|UNWIND|RETURN|WITH|AND|OR|NOT|WHERE|WHEN|THEN|ELSE|CASE|DISTINCT|BY"
# What an engine takes in another sense than Cypher does, by its form in a query's outline.
MISREADINGS = {
    "ladybug": {
        rf"(?i)(?:[)\]]|\b(?!(?:{BEFORE_A_LIST})\b)\w+) \[ (?!- \d+ \])": (
            "Ladybug counts a list from 1, and Cypher from 0. Use UNWIND, or list_extract(), which counts from 1."
        ),
        r"(?i)\bsubstring \(": (
            "Ladybug counts a text from 1, and Cypher from 0. Use left(), right(), or substr(), which counts from 1."
        ),
        r"\( (?:\w+ )?: \w+ : ": "a node has one label. For either of two, write (n:File|Symbol).",
    }
}


def outline(text: str) -> str:
    """Its tokens with one space between them. A string is `'text'` or `''`, and a name has no backticks."""

    def word(token: re.Match[str]) -> str:
        if token["text"]:
            return "'text'" if len(token[0]) > 2 else "''"
        return token[0] if token["quoted"] is None else re.sub(r"\W", "_", token["quoted"])

    return " ".join(word(token) for token in TOKEN.finditer(text) if not token["comment"])


def require_sound(query: Query, tables: Iterable[GraphTable]) -> None:
    """On any engine."""
    text = checked(query.text, query.origin)
    _require_bound(query, text)
    if query.is_rule:
        return
    words = outline(text)
    if EMPTY_TEXT.search(words):
        raise GraphkeepError(f"{query.origin}: an empty property is null, and equals nothing. Write IS NULL.")
    for problem in _impossible_steps(words, tables):
        raise GraphkeepError(f"{query.origin}: {problem}")


def require_meant(query: Query, engine: str, tables: list[GraphTable]) -> None:
    """On an embedded engine, which ends an open range at a depth of its own and may take a form in another sense."""
    if query.is_rule:
        return
    words = outline(query.text)
    if OPEN_RANGE.search(words):
        raise GraphkeepError(
            f"{query.origin}: give each `*` an upper bound, as in `*1..{LONGEST_PATH}`, which is the most."
        )
    for form, problem in MISREADINGS.get(engine, {}).items():
        if re.search(form, words):
            raise GraphkeepError(f"{query.origin}: {problem}")
    if engine != "ladybug":
        return
    require_distinct_last(query.text, query.origin)
    with_unique_relationships(query.text, query.origin)
    if _counts_start_on_cycle(words, tables):
        raise GraphkeepError(
            f"{query.origin}: with `*0..`, Ladybug repeats the cycles through a node in place of the empty path. "
            "Write `*1..`, or return only the DISTINCT nodes."
        )


def _counts_start_on_cycle(words: str, tables: list[GraphTable]) -> bool:
    """Which nodes such a range reaches is right all the same."""
    if re.search(r"(?i)\bDISTINCT\b", words) and not re.search(r"(?i)= \(|\b(?:length|size) \(", words):
        return False
    for back, names, forth in RANGE_FROM_ZERO.findall(words):
        types = re.findall(r"\w+", names.upper())
        followed = [table for table in tables if table.ends and (table.name in types or not types)]
        if not (back or forth) or _has_cycle(followed):
            return True
    return False


def _has_cycle(relationships: list[GraphTable]) -> bool:
    order = TopologicalSorter[object]()
    for table in relationships:
        for row in table.rows:
            order.add(row[0], row[1])
    try:
        order.prepare()
    except CycleError:
        return True
    return False


def _require_bound(query: Query, text: str) -> None:
    """Ladybug drops the condition that a parameter without a value stands in."""
    for mark, token in pairwise(TOKEN.finditer(text)):
        name = token["word"] or token["number"] or token["quoted"]
        if mark[0] == "$" and name is not None and name not in query.parameters:
            line = text.count("\n", 0, mark.start()) + 1
            raise GraphkeepError(
                f"{query.origin}:{line}: ${name} has no value. Write the value in its place. "
                f"A rule may declare a number instead, as in `// parameters: {name} = 3`."
            )


def _impossible_steps(words: str, tables: Iterable[GraphTable]) -> Iterator[str]:
    """Where such a step is optional or a condition, Ladybug follows the relationships of some other node."""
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
