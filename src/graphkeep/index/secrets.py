"""Keep a file's secrets out of what is stored of it.

The facts come from the true text, so a wrong mask can cost no edge. Only text is taken from the masked one.
"""

from bisect import bisect_left
from typing import NamedTuple

from graphkeep.core.model import Symbol
from graphkeep.frameworks.extract import extract_with_frameworks
from graphkeep.index.scan_secrets import remove_secret_names
from graphkeep.languages.builder import MAX_DOC_CHARS, MAX_SIGNATURE_CHARS
from graphkeep.languages.extract import Extraction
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


def without_secrets(path: str, extraction: Extraction, masked: Masked) -> tuple[list[Symbol], bytes]:
    """The symbols, and the encoded routes, which hold the file's string constants."""
    symbols, routes = extraction.symbols, extraction.facts.routes
    if not masked.secrets:
        return symbols, routes
    remove_secret_names(extraction.facts, extraction.source.decode()[:-1].split("\n"), masked.lines)
    quoting = {symbol for symbol in symbols if _may_quote(symbol, masked)}
    has_route = any(start.encode() in routes for start in set(masked.starts))
    if not quoting and not has_route:
        return symbols, routes
    again = extract_with_frameworks(path, "\n".join(masked.lines))
    twins = {(twin.qualified_name, twin.line): twin for twin in again.symbols}

    def cleaned(symbol: Symbol) -> Symbol:
        twin = twins.get((symbol.qualified_name, symbol.line))
        return symbol._replace(signature=twin.signature if twin else MASK, doc=twin.doc if twin else "")

    # Routes name nodes by their places in the table.
    has_same_nodes = len(again.facts.nodes) == len(extraction.facts.nodes)
    return [cleaned(s) if s in quoting else s for s in symbols], again.facts.routes if has_same_nodes else routes


def _may_quote(symbol: Symbol, masked: Masked) -> bool:
    first, last = (bisect_left(masked.secrets, (line,)) for line in (symbol.first_line, symbol.end_line + 1))
    if first == last:
        return False
    is_cut = len(symbol.signature) >= MAX_SIGNATURE_CHARS or len(symbol.doc) >= MAX_DOC_CHARS
    # A doc may have lost its quotes. A signature keeps them, which tells `"test"` from the name `test_login`.
    in_doc = any(start in symbol.doc for start in masked.starts[first:last])
    return is_cut or in_doc or any(start in symbol.signature for start in masked.quoted_starts[first:last])
