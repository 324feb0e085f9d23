"""Matching lines as text, under the symbol or part around them."""

from itertools import groupby

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.text import count
from graphkeep.query.text import heading, locales_note
from graphkeep.results.browse import GrepResult, LeftOut

NAMED_FILES = 3


def grep_text(result: GrepResult) -> str:
    if not result.matches:
        return "No line of the indexed text matches."
    lines = []
    for (symbol, locales), group in groupby(result.matches[: result.limit], lambda m: (m.symbol, m.other_locales)):
        lines += [(symbol.path if symbol.kind == SymbolKind.FILE else heading(symbol)) + locales_note(locales)]
        lines += [f"  {match.line}\t{match.text}" for match in group]
    if rest := result.matches[result.limit :]:
        files = count(len({match.path for match in rest}), "file")
        lines.append(f"… and {count(len(rest), 'more line')} in {files} (--limit {len(result.matches)} shows all)")
    return "\n".join([*lines, _generated_line(result.generated)] if result.generated else lines)


def _generated_line(files: tuple[LeftOut, ...]) -> str:
    number = count(sum(file.lines for file in files), "line")
    paths = ", ".join(file.path for file in files[:NAMED_FILES]) + (", …" if len(files) > NAMED_FILES else "")
    return f"Left out: {number} in {count(len(files), 'generated file')} ({paths}). Name a file to see its lines."
