"""How each template engine sets its tags and comments apart from the markup."""

import re

from graphkeep.frameworks.links.markup import Markup


def _between(*pairs: str) -> str:
    """A search gives up at the next opener, and so stays linear."""
    ends = (pair.split() for pair in pairs)
    return "|".join(f"{opener}(?>(?!{opener}|{closer}).)*+{closer}" for opener, closer in ends)


_PARENTHESES = r"\((?>[^()]|\((?>[^()]|\([^()]*+\))*+\))*+\)"
_PERCENT = _between("<% %>")
_MOUSTACHES = (
    _between(r"\{\{ \}\}", r"\{% %\}") + "|" + _PERCENT,
    _between(r"\{# #\}", r"\{%-?\s*comment\b endcomment\s*-?%\}", r"\{\{-?\s*/\* \*/\s*-?\}\}", r"\{\{! \}\}"),
)
# The tags and the comments, by suffix.
_ENGINES = {
    ".php": (
        _between(r"\{\{ \}\}", r"\{!! !!\}", r"<\? \?>") + rf"|\B@\w++(?: ?{_PARENTHESES})?",
        _between(r"\{\{-- --\}\}"),
    ),
    ".erb": (_PERCENT, _between("<%# %>")),
    ".jsp": (_PERCENT + r"|\$\{[^{}]*+\}|<(?:c|spring):url\b[^<>]*+>", _between("<%-- --%>")),
    ".cshtml": (rf"\B@(?:\w++|{_PARENTHESES})(?>\??\.\w++|{_PARENTHESES})*+", _between(r"@\* \*@")),
    ".svelte": (r"(?<!\s)\{(?>[^{}]|\{[^{}]*+\})*+\}|(?<=\s)\{[^{}\n]*+\}", "(?!)"),
}
_ENGINES |= {".tag": _ENGINES[".jsp"], ".jspf": _ENGINES[".jsp"], ".razor": _ENGINES[".cshtml"]}


def markup_of(path: str, source: bytes) -> Markup:
    tags, comments = _ENGINES.get(path[path.rfind(".") :], _MOUSTACHES)
    return Markup(source, re.compile(tags.encode(), re.DOTALL), re.compile(comments.encode(), re.DOTALL))
