"""Matching lines as text, under the symbol around them."""

from itertools import groupby

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.text import count
from graphkeep.query.text import heading
from graphkeep.results.browse import GrepResult


def grep_text(result: GrepResult) -> str:
    if not result.matches:
        return "No line of the indexed code matches."
    lines = []
    for symbol, group in groupby(result.matches[: result.limit], lambda match: match.symbol):
        lines += [symbol.path if symbol.kind == SymbolKind.FILE else heading(symbol)]
        lines += [f"  {match.line}\t{match.text}" for match in group]
    if rest := result.matches[result.limit :]:
        files = count(len({match.path for match in rest}), "file")
        lines.append(f"… and {count(len(rest), 'more line')} in {files} (--limit {len(result.matches)} shows all)")
    return "\n".join(lines)
