"""The URLs in the expressions of a template that is read as text."""

import re

from graphkeep.core.urls import HOLE, by_name
from graphkeep.frameworks.links.attributes import is_own
from graphkeep.frameworks.routing.texts import Parts

_STRING = r""""[^"]*+"|'[^']*+'|`[^`]*+`"""
# As in `{% url "desk:close" %}`, `url_for("main.index")`, Twig's `path("post")` and Go's `route "feeds"`.
_BUILDER = re.compile(rf"\b(\w++)(?:\(\s*+|\s++|:url\s++value=)({_STRING})(?!\s*+(?:[~+]|\|\s*add))")
_TAKES_NAME = re.compile(r"url|url_?(?:path_)?[fF]or|path|route|reverse")
_TAKES_PATH = re.compile(r"(?i)(?!\w*(?:asset|static|file))\w*(?:url|route|path)|c|spring")
_PIECE = re.compile(rf"\s*+(?:({_STRING})|(?>[^+'\"`(]|\([^()]*+\))++)\s*+(?:\+|$)")
_INTERPOLATED = re.compile(r"(?:__)?[$*]?\{[^{}]*+\}(?:__)?|%[dsv]")
_THYMELEAF = re.compile(r"@\{((?>[^{}]|\{[^{}]*+\})*+)\}")


def built_urls(code: str) -> list[Parts]:
    """Those that a function of the engine builds, from a name or a path."""
    found: list[Parts] = []
    for function, string in _BUILDER.findall(code):
        given = string[1:-1]
        if given.startswith("/") and _TAKES_PATH.fullmatch(function):
            found.append((_INTERPOLATED.sub(HOLE, given),))
        elif _TAKES_NAME.fullmatch(function) and re.fullmatch(r"[\w:./ -]+", given):
            found.append((by_name(given),))
    return found


def urls_in(code: str) -> list[Parts]:
    """For an expression whose value is known to be a URL."""
    if links := _THYMELEAF.findall(code):
        return [url for link in links for url in _thymeleaf(link)]
    joined = (_joined(re.sub(r"^\{+-?\s*(?:printf\s*(\S+).*)?|-?\}+$", r"\1", code.strip())),)
    return built_urls(code) or ([joined] if is_own(joined) else [])


def _joined(code: str) -> str:
    """Strings with `+` between them, and a hole for each other piece."""
    text, at = "", 0
    while at < len(code):
        if not (piece := _PIECE.match(code, at)):
            return HOLE
        text += _INTERPOLATED.sub(HOLE, piece[1][1:-1]) if piece[1] else HOLE
        at = piece.end()
    return text


def _thymeleaf(link: str) -> list[Parts]:
    """The parameters follow in parentheses. A link that is relative to its page still is the end of a route."""
    path = _INTERPOLATED.sub(HOLE, link).partition("(")[0].strip("| ").removeprefix("~")
    path = _joined(path) if "'" in path else path
    return [(path,)] if is_own((path,)) or path.startswith(f"{HOLE}/") else []
