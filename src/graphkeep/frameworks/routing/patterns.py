"""The ways in which frameworks spell a path's parameters, each brought to the spelling of `urls`."""

import re
from collections.abc import Callable

from graphkeep.core.urls import HOLE
from graphkeep.frameworks.routing.model import slot

# Up to one level of nesting, which a constraint such as `{year:\d{4}}` has.
_BRACED = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_BRACKETED = r"\((?:\\.|[^()\\]|\((?:\\.|[^()\\]|\([^()]*\))*\))*\)"
_TAKES_SLASHES = re.compile(r"path|\.[*+]\??")


def _parameter(name: str, *, takes_rest: bool = False, is_optional: bool = False) -> str:
    if takes_rest:
        return f"{{*{name}}}"
    return f"{{{name}?}}" if is_optional else f"{{{name}}}"


def _colons(path: str) -> str:
    """`:id`, `:id?`, `:id(\\d+)`, `:id{[0-9]+}`, `*rest`, and the optional group `{/:id}`."""

    def rewrite(match: re.Match[str]) -> str:
        if match["group"]:
            return re.sub(r"(?<=\w)\}", "?}", _colons(match["group"]))
        if match["name"] is None:
            return _parameter(match["rest"] or "", takes_rest=True)
        takes_rest = match["mark"] in ("*", "+") or _TAKES_SLASHES.fullmatch((match["rule"] or "")[1:-1])
        return _parameter(match["name"], takes_rest=bool(takes_rest), is_optional=match["mark"] == "?")

    named = (
        rf"(?<!\\):(?P<name>[A-Za-z_]\w*)(?P<rule>{_BRACKETED}|\{{(?![/.])(?:[^{{}}]|{_BRACED})*\}})?(?P<mark>[?*+]?)"
    )
    return re.sub(rf"{named}|\{{(?P<group>[^{{}}]+)\}}|\(\.\*\)|\*+(?P<rest>\w*)", rewrite, path).replace("\\", "")


def _braces(path: str) -> str:
    """`{id}`, `{id:int}`, `{id?}`, `{id=1}`, `{*rest}`, `{rest...}`, `{rest}*`, `{$}` and a bare star."""

    def rewrite(match: re.Match[str]) -> str:
        inner = match[0].strip("*")[1:-1].strip()
        if match[0].endswith("*"):
            inner = "*" + inner
        name, rule = re.findall(r"^\**(\w*)\s*:?\s*(.*)", inner, re.DOTALL)[0]
        takes_rest = inner.startswith("*") or rule == "..." or _TAKES_SLASHES.fullmatch(rule) is not None
        is_optional = rule.startswith("=") or re.fullmatch(r"[\w:()]*\?", rule) is not None
        return "" if inner == "$" else _parameter(name, takes_rest=takes_rest, is_optional=is_optional)

    return re.sub(rf"{_BRACED}\*?|\*+", rewrite, path)


def _braces_or_colons(path: str) -> str:
    return _braces(path) if "{" in path else _colons(path)


def _tokens(path: str) -> str:
    """Braces, with `[controller]`, `{controller}` and their like for each endpoint to fill in."""
    named = r"\[(controller|action|area)\]|\{(controller|action|area)\b[^{}]*\}"
    return _braces(
        re.sub(named, lambda match: slot((match[1] or match[2]).lower()), path.replace("~/", "/"), flags=re.I)
    )


def _angles(path: str) -> str:
    """`<id>`, `<int:id>`, `<path:rest>` and `<rest..>`. A query is no part of the path."""

    def rewrite(match: re.Match[str]) -> str:
        return _parameter(match[2], takes_rest=match[1] == "path" or bool(match[3]))

    return re.sub(rf"<(?:(\w+)(?:{_BRACKETED})?:)?(\w+)(\.\.)?>", rewrite, path).partition("?")[0]


def _brackets(path: str) -> str:
    """Folder names: `[id]`, `[[id]]`, `[id=matcher]`, `[...rest]` and `(group)`."""

    def rewrite(match: re.Match[str]) -> str:
        return _parameter(match[3], takes_rest=bool(match[2]), is_optional=bool(match[1]))

    return re.sub(r"\[(\[)?(\.\.\.)?([\w-]+)(?:=\w+)?\]\]?", rewrite, re.sub(r"(?<![^/])\([^/]*\)(?![^/])", "", path))


def _regex(path: str) -> str:
    """A group is a parameter. A pattern with any other choice in it is more than a path can say."""

    def rewrite(match: re.Match[str]) -> str:
        name, rule = re.findall(r"^(?:\?P?<(\w+)>)?(.*)", match[1][1:-1], re.DOTALL)[0]
        is_optional = bool(match[2])
        if not rule.startswith("?:"):
            return _parameter(name or "arg", takes_rest=bool(_TAKES_SLASHES.fullmatch(rule)), is_optional=is_optional)
        if not is_optional:
            return HOLE
        inner = _regex(rule[2:])
        return re.sub(r"(?<=\w)\}", "?}", inner) if "{" in inner else ""

    path = re.sub(rf"({_BRACKETED})(\??)", rewrite, re.sub(r"^\^|\$$|\\Z$", "", path))
    path = re.sub(r"\.[*+]", "{*}", path).replace("/?", "/")
    is_plain = not re.search(r"[|\[+*?]|\\\w", re.sub(r"\{[^{}]*\}", "", path))
    return path.replace("\\", "") if is_plain else HOLE


STYLES: dict[str, Callable[[str], str]] = {
    "": str,
    "colons": _colons,
    "braces": _braces,
    "braces or colons": _braces_or_colons,
    "tokens": _tokens,
    "angles": _angles,
    "brackets": _brackets,
    "regex": _regex,
}
