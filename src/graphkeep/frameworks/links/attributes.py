"""The URLs that an attribute of a template spells, in its own text and in the engine's tags."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from graphkeep.core.urls import HOLE, NAME_MARK
from graphkeep.frameworks.links.markup import FILLED, Attribute, Markup, Target
from graphkeep.frameworks.routing.texts import Parts

# The URLs that the code between two places may give. Most give none.
Evaluate = Callable[[int, int], list[Parts]]

_STATEMENT = re.compile(rb"\{%|<%(?!=)|@(?:if|else|end)|\{[#:/]|\{\{[-~]?\s*(?:if|else|end|with|range|[#/])")
_SITE_ROOT = re.compile(rb"(?i)(?:base|site|root|app|sub|script)_?(?:url|root|path|name)\W*$|contextPath")


class Link(NamedTuple):
    offset: int
    method: str
    url: Parts


def is_own(url: Parts) -> bool:
    """Whether it may lead to a route. Where a relative one leads depends on the page that shows it."""
    first = next((part for part in url if part), "")
    return not isinstance(first, str) or NAME_MARK in first or (first.startswith("/") and not first.startswith("//"))


def links_of(markup: Markup, target: Target, evaluate: Evaluate) -> Iterator[Link]:
    if (attribute := target.attribute) is None:
        return
    found = evaluate(attribute.start, attribute.end) if attribute.is_bound else _spelled(markup, attribute, evaluate)
    # A form that creates or updates has two URLs, and overrides its method for one of them.
    methods = [target.method, target.own_method] if target.own_method and len(found) > 1 else [target.method]
    yield from (Link(attribute.start, method, url) for url in found for method in methods)


def _spelled(markup: Markup, attribute: Attribute, evaluate: Evaluate) -> list[Parts]:
    """A statement, such as `{% if %}`, ends one branch of the value and starts the next."""
    branches: list[list[Parts]] = [[()]]
    at = attribute.start
    for tag in [*FILLED.finditer(markup.text, attribute.start, attribute.end), None]:
        text = markup.text[at : tag.start() if tag else attribute.end].decode(errors="replace").strip()
        branches[-1] = [(*url, text if url else text.removeprefix("~")) if text else url for url in branches[-1]]
        if tag is None:
            break
        at, is_first, code = tag.end(), branches[-1] == [()], markup.source[tag.start() : tag.end()]
        if is_first and (given := evaluate(tag.start(), tag.end())):
            branches[-1] = given
        elif _STATEMENT.match(code):
            branches.append([()])
        elif not (is_first and _SITE_ROOT.search(code)):
            branches[-1] = [(*url, HOLE) for url in branches[-1]]
    first, *later = branches
    if first == [()]:
        return [url for branch in later for url in branch if is_own(url)]
    # What a branch adds to a path makes it another path.
    is_whole = all(not url or str(url[0])[:1] in "?&#" for branch in later for url in branch)
    return [url for url in first if is_own(url) and (is_whole or any("?" in str(part) for part in url))]
