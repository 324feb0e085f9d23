"""Lets through only a query that reads the graph. Files, the network and writing each need a word that it refuses."""

import re

from graphkeep.core.errors import GraphkeepError

TOKEN = re.compile(
    r"""(?P<text>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|(?P<comment>//[^\n\r]*|/\*.*?\*/)|`(?P<quoted>[^`]*)`"""
    r"|(?P<number>\d+(?:\.\d+)?(?:[eE]-?\d+)?(?P<glued>\w*))|(?P<word>[^\W\d]\w*)|(?P<mark>\S)",
    re.DOTALL,
)
MAX_QUERY_CHARS = 20_000
OPENERS = ("MATCH", "OPTIONAL", "UNWIND", "WITH", "RETURN")
# Whatever else an engine can do is a statement of its own, and so cannot follow an opener.
REFUSED = frozenset("CALL COPY CREATE DELETE DETACH FOREACH INSERT LOAD MERGE REMOVE SET".split())


def checked(text: str, origin: str) -> str:
    """The query without its comments, so that the engine runs exactly what was checked."""
    if len(text) > MAX_QUERY_CHARS:
        raise GraphkeepError(f"{origin} is longer than {MAX_QUERY_CHARS:,} characters.")
    text = TOKEN.sub(lambda token: re.sub(r"[^\n]", " ", token[0]) if token["comment"] else token[0], text)
    text = text.rstrip().removesuffix(";")
    tokens = list(TOKEN.finditer(text))
    if not tokens or tokens[0][0].upper() not in OPENERS:
        raise GraphkeepError(f"{origin} must be a query that only reads, and start with one of {', '.join(OPENERS)}.")
    for at, token in enumerate(tokens):
        if problem := _problem(tokens, at):
            raise GraphkeepError(f"{origin}:{text.count(chr(10), 0, token.start()) + 1}: {problem}")
    return text


def _problem(tokens: list[re.Match[str]], at: int) -> str:
    token = tokens[at]
    if token[0] in ("'", '"', "`") or token.string.startswith("/*", token.start()):
        return "a quote or comment is not closed."
    if token[0] in "“”‘’":
        return "write straight quotes, not curly ones."
    if token[0] == ";":
        return "give one query, not several."
    if token["glued"]:
        return f"{token[0]} is neither a number nor a name."
    # KGLite takes these two for its clause even in backticks.
    if [found[0].strip("`").upper() for found in tokens[at : at + 2]] == ["LOAD", "CSV"]:
        return "LOAD is not allowed, since a query may only read the graph."
    if token["word"] and token[0].upper() in REFUSED and not _is_key_or_parameter(tokens, at):
        return (
            f"{token[0].upper()} is not allowed, since a query may only read the graph. "
            "If it is a name, put it in backticks."
        )
    return ""


def _is_key_or_parameter(tokens: list[re.Match[str]], at: int) -> bool:
    """An engine may take the dot of `1. SET` as the end of the number."""
    before = tokens[at - 1][0]
    return before == "$" or (before == "." and not tokens[at - 2]["number"])


def names_in(text: str) -> set[str]:
    """The labels, properties and other words of a query, in lower case."""
    return {name.lower() for token in TOKEN.finditer(text) if (name := token["word"] or token["quoted"])}
