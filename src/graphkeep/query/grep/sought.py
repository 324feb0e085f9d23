"""The names that a search pattern looks for. It needs no graph, so that any other pattern costs none."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphkeep.core.name_words import is_common
from graphkeep.core.searches import Search
from graphkeep.core.text import word_set

MAX_PATTERN_CHARS = 400
MAX_ALTERNATIVES = 12
TYPE_WORDS = word_set("class struct interface enum trait type record module defmodule object protocol")
DECLARING_WORDS = TYPE_WORDS | word_set("def defp func function fn fun const let var val")
# Around a name, these show that it is meant as code.
CODE_WORDS = DECLARING_WORDS | word_set(
    """abstract async await default export extends final impl implements import new private protected pub public
    static use void"""
)
# One with choices, or one that may be left out. Other brackets are a call's, as plain `grep` takes them.
GROUP = r"(?<!\\)\((?:\?:)?(?=[^()]*(?:\||\)\?))((?:[^()\\]|\\.)*)\)\??"
# What may stand between words: white space, an anchor, or any text at all.
GAP = r"\\[bB<>]|\\[sW][*+?]?|\[\[:space:\]\][*+?]?|\[[ ^][^\]]*\][*+?]?|\.[*+]\??|^\^|\$$"
GO_RECEIVER = r"(?<=func) *\\?\([^)]*\)"
NAME = r"[^\W\d]\w*"
SHAPE = (
    rf"(?P<lead>(?:{NAME} +)*)(?P<mark>[.@<'\"]|->|::)?\$?(?:(?:{NAME}(?:\.|::))*(?P<owner>{NAME})(?:\.|::|#|->))?"
    rf"(?P<name>{NAME})[?!'\"]? *(?P<tail>[(=:<{{].*)?"
)


class Sought(NamedTuple):
    name: str
    owner: str  # what stands before it, as in `Cart.total`
    keyword: str  # with which the pattern declares it, such as `def`
    is_code: bool  # the pattern has it as only code does, as in `total(`
    search: Search


def sought_by(search: Search) -> list[Sought]:
    if len(search.pattern) > MAX_PATTERN_CHARS:
        return []
    pattern = search.pattern.removeprefix("(?i)")
    search = search._replace(
        ignores_case=search.ignores_case or pattern != search.pattern,
        is_whole_word=search.is_whole_word or re.search(r"\\[b<]", pattern) is not None,
    )
    return [sought for text in _alternatives(pattern) for sought in _sought(text, search)]


def _alternatives(pattern: str) -> list[str]:
    r"""`def (a|b)` has `def a` and `def b`. Plain `grep` writes that `def \(a\|b\)`."""
    if r"\|" in pattern:
        pattern = re.sub(r"\\\(([\w ]+(?:\\\|[\w ]+)+)\\\)", r"(\1)", pattern).replace("(\\|", "\\(|")
        pattern = pattern.replace("\\|", "|")
    waiting, found = [pattern], list[str]()
    while waiting and len(found) < MAX_ALTERNATIVES:
        text = waiting.pop()
        if group := re.search(GROUP, text):
            waiting += [text[: group.start()] + choice + text[group.end() :] for choice in group[1].split("|")[::-1]]
        else:
            found += re.split(r"[|\n]", text)
    return list(dict.fromkeys(found))[:MAX_ALTERNATIVES]


def _sought(text: str, search: Search) -> Iterator[Sought]:
    plain = re.sub(GAP, " ", re.sub(GO_RECEIVER, " ", text))
    shape = re.fullmatch(SHAPE, re.sub(r"\\(?=\W)", "", plain).strip())
    if shape is None:
        return
    lead, name = shape["lead"].split(), shape["name"]
    is_code = bool(lead or shape["mark"] in (".", "->", "::", "@") or (shape["tail"] or "").startswith("("))
    may_be_name = is_code or shape["owner"] or name.istitle() or not is_common(name)
    if may_be_name and CODE_WORDS.issuperset(lead) and name not in CODE_WORDS:
        keyword = next((word for word in reversed(lead) if word in DECLARING_WORDS), "")
        yield Sought(name, shape["owner"] or "", keyword, is_code, search)
