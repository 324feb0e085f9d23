"""A symbol's source, a file's outline or a subsystem's files as text."""

from collections.abc import Iterator
from itertools import groupby, islice

from graphkeep.core.text import clipped, count
from graphkeep.query.text import heading
from graphkeep.render.namesakes import result_texts
from graphkeep.render.notes import LIST_LINE_CHARS, annotation_lines, gist, subsystem_heading
from graphkeep.results.show import ShownSymbol, ShowResult
from graphkeep.results.symbols import SymbolRecord

DOC_CHARS = 80


def show_text(result: ShowResult) -> str:
    return _subsystem_text(result) if result.subsystems else result_texts(result, _symbol_texts(result))


def _symbol_texts(result: ShowResult) -> Iterator[str]:
    declared = (["\n".join(_lines(part)) for part in parts] for _, parts in groupby(result.symbols, lambda s: s.id))
    if not result.relations:
        yield from map("\n\n".join, declared)
        return
    from graphkeep.render.calls import callee_lines, caller_lines

    for sources, (callers, callees) in zip(declared, result.relations, strict=True):
        lists = [caller_lines(callers, result.limit), *([callee_lines(callees, result.limit)] if callees else [])]
        # Each list starts with the heading that the source has too.
        yield "\n".join([*sources, *("\n".join(islice(lines, 1, None)) for lines in lists)])


def _lines(shown: ShownSymbol) -> Iterator[str]:
    yield heading(shown.declaration)
    yield from annotation_lines(shown.notes, shown.summary)
    yield from (f"Part of {subsystem.id}" for subsystem in shown.subsystems)
    if shown.source:
        yield shown.source
    if shown.source and shown.outline:
        yield f"{count(len(shown.outline), 'member')}; show one for its source:"
    yield from _outline_lines(shown.outline)


def _outline_lines(outline: tuple[SymbolRecord, ...]) -> Iterator[str]:
    open_until: list[int] = []
    for symbol in outline:
        while open_until and open_until[-1] < symbol.line:
            open_until.pop()
        span = f"{symbol.line}-{symbol.end_line}"
        summary = symbol.doc.partition("\n")[0]
        doc = f"  # {clipped(summary, DOC_CHARS)}" if summary else ""
        yield f"{span:>11}  {'  ' * len(open_until)}{symbol.signature or symbol.name}{doc}"
        if symbol.end_line > symbol.line:
            open_until.append(symbol.end_line)


def _subsystem_text(result: ShowResult) -> str:
    (subsystem,) = result.subsystems
    rows = [clipped(f"  {path}{gist(result.file_summaries[path])}", LIST_LINE_CHARS) for path in subsystem.files]
    told = annotation_lines(subsystem.notes, subsystem.summary)
    return "\n".join([subsystem_heading(subsystem), *told, "Files:", *rows])
