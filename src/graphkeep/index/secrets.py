"""Keep a file's secrets out of what is stored of it.

The facts come from the true text, so a wrong mask can cost no edge. Only text is taken from the masked one,
unless a secret stands in the facts as a name.
"""

from bisect import bisect_left, bisect_right
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from graphkeep.core.model import Symbol
from graphkeep.frameworks.reading.extract import extract_with_frameworks
from graphkeep.index.scan_secrets import has_secret
from graphkeep.languages.builder import MAX_DOC_CHARS, MAX_SIGNATURE_CHARS
from graphkeep.languages.extract import Extraction
from graphkeep.languages.facts import FileFacts, Site
from graphkeep.masking import MASK
from graphkeep.masking.finder import Secret, find_secrets, with_masks

# A signature or a doc has its spaces changed, so a secret is known there by the start of its first word.
TELLING_CHARS = 8
QUOTES = ("'", '"')


class Masked(NamedTuple):
    lines: list[str]
    changed: dict[int, str]  # the lines that have a mask, by number
    secrets: list[Secret]
    starts: list[str]  # how each of them begins
    quoted_starts: list[str]  # the same after its opening quote, if it has one


def mask(path: str, text: str) -> Masked:
    lines = text.split("\n")
    secrets = find_secrets(path, lines)
    shown = with_masks(lines, secrets)
    starts = [lines[line - 1][start:end].split()[0][:TELLING_CHARS] for line, start, end in secrets]
    quoted = [_quote_before(lines[line - 1], at) + start for (line, at, _), start in zip(secrets, starts, strict=True)]
    return Masked(shown, {secret.line: shown[secret.line - 1] for secret in secrets}, secrets, starts, quoted)


def _quote_before(line: str, place: int) -> str:
    return line[place - 1] if line.endswith(QUOTES, 0, place) else ""


def without_secrets(path: str, extraction: Extraction, masked: Masked) -> tuple[list[Symbol], FileFacts]:
    symbols, facts = extraction.symbols, extraction.facts
    if not masked.secrets:
        return symbols, facts
    lines = extraction.source.decode()[:-1].split("\n")
    has_name = has_secret(facts, lines, masked.lines)
    quoting = {symbol for symbol in symbols if _may_quote(symbol, masked)}
    # Routes hold the file's string constants.
    has_route = any(start.encode() in facts.routes for start in set(masked.starts))
    if not (has_name or quoting or has_route):
        return symbols, facts
    again = extract_with_frameworks(path, "\n".join(masked.lines))
    # Routes name nodes by their places in the table.
    has_same_nodes = len(again.facts.nodes) == len(facts.nodes)
    if has_name or (has_route and not has_same_nodes):
        _restore_columns(again.facts.sites, lines, masked.secrets)
        again.facts.is_run = facts.is_run
        return again.symbols, again.facts
    twins = {(twin.qualified_name, twin.line): twin for twin in again.symbols}

    def cleaned(symbol: Symbol) -> Symbol:
        twin = twins.get((symbol.qualified_name, symbol.line))
        return symbol._replace(signature=twin.signature if twin else MASK, doc=twin.doc if twin else "")

    if has_same_nodes:
        facts.routes = again.facts.routes
    return [cleaned(symbol) if symbol in quoting else symbol for symbol in symbols], facts


def _restore_columns(sites: list[Site], lines: list[str], secrets: list[Secret]) -> None:
    """A mask is seldom as long as its secret, and so moves the rest of its line."""
    moves: dict[int, list[tuple[int, int]]] = {}  # by line: a column in the masked text, and what to add from there on
    for number, on_line in groupby(secrets, attrgetter("line")):
        line, done, column, shift = lines[number - 1], 0, 0, 0
        moves[number] = [(0, 0)]
        for _, start, end in on_line:
            column += len(line[done:start].encode()) + len(MASK)
            done, shift = end, shift + len(line[start:end].encode()) - len(MASK)
            moves[number].append((column, shift))
    for site in sites:
        if found := moves.get(site.line):
            site.column += found[bisect_right(found, site.column, key=itemgetter(0)) - 1][1]


def _may_quote(symbol: Symbol, masked: Masked) -> bool:
    first, last = (bisect_left(masked.secrets, (line,)) for line in (symbol.first_line, symbol.end_line + 1))
    if first == last:
        return False
    is_cut = len(symbol.signature) >= MAX_SIGNATURE_CHARS or len(symbol.doc) >= MAX_DOC_CHARS
    # A doc may have lost its quotes. A signature keeps them, which tells `"test"` from the name `test_login`.
    in_doc = any(start in symbol.doc for start in masked.starts[first:last])
    return is_cut or in_doc or any(start in symbol.signature for start in masked.quoted_starts[first:last])
