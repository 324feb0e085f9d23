"""A symbol's source, a file's outline or a subsystem's files as text."""

from collections.abc import Iterator
from itertools import groupby, islice

from graphkeep.core.ids import parent_of
from graphkeep.core.kinds import PART_KINDS, SymbolKind
from graphkeep.core.text import clipped, count, some_of
from graphkeep.query.text import heading
from graphkeep.render.limits import at_most
from graphkeep.render.namesakes import result_texts
from graphkeep.render.notes import LIST_LINE_CHARS, annotation_lines, gist, subsystem_heading
from graphkeep.render.places import lines_of, name_text, section_lines, unlinked_sections
from graphkeep.results.show import ShownSymbol, ShowResult
from graphkeep.results.symbols import SymbolRecord

DOC_CHARS = 80
SHOWN_PARTS, NAMED_FIELDS, MAX_PART_LINES = 3, 40, 120


def show_text(result: ShowResult) -> str:
    if result.subsystems:
        return _subsystem_text(result)
    of_name = [name_text(result.spelled, result.limit)] if result.spelled else []
    if result.answered:
        settings = section_lines(unlinked_sections(result.settings, result.limit))
        return "\n\n".join(["\n".join([result_texts(result, _symbol_texts(result)), *settings]), *of_name])
    # A part of one line is all there in its place's row.
    long = [part for part in result.symbols if part.end_line > part.line]
    return "\n\n".join([*of_name, *("\n".join(_lines(part)) for part in long[:SHOWN_PARTS])])


def _symbol_texts(result: ShowResult) -> Iterator[str]:
    declared = (["\n".join(_lines(part)) for part in parts] for _, parts in groupby(result.symbols, lambda s: s.id))
    if not result.relations:
        yield from map("\n\n".join, declared)
        return
    from graphkeep.render.calls import callee_lines, caller_lines

    said = lines_of(result.spelled)
    for sources, (callers, callees) in zip(declared, result.relations, strict=True):
        lists = [caller_lines(callers, result.limit, said), *([callee_lines(callees, result.limit)] if callees else [])]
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
    rows = list(_outline_lines(shown.outline))
    yield from at_most(rows, MAX_PART_LINES) if rows and shown.outline[0].kind in PART_KINDS else rows


def _outline_lines(outline: tuple[SymbolRecord, ...]) -> Iterator[str]:
    open_until: list[int] = []
    # The fields of a type that follow each other share a line.
    for _, run in groupby(outline, lambda s: parent_of(s.id) if s.kind == SymbolKind.FIELD else s):
        symbol, *others = run
        while open_until and open_until[-1] < symbol.line:
            open_until.pop()
        span = f"{symbol.line}-{(others[-1] if others else symbol).end_line}"
        summary = symbol.doc.partition("\n")[0]
        doc = f"  # {clipped(summary, DOC_CHARS)}" if summary else ""
        text = f"{symbol.signature or symbol.name}{doc}"
        if others and symbol.kind == SymbolKind.FIELD:
            text = f"fields: {some_of([field.name for field in (symbol, *others)], NAMED_FIELDS)}"
        yield f"{span:>11}  {'  ' * len(open_until)}{text}"
        if symbol.end_line > symbol.line:
            open_until.append(symbol.end_line)


def _subsystem_text(result: ShowResult) -> str:
    (subsystem,) = result.subsystems
    rows = [clipped(f"  {path}{gist(result.file_summaries[path])}", LIST_LINE_CHARS) for path in subsystem.files]
    told = annotation_lines(subsystem.notes, subsystem.summary)
    return "\n".join([subsystem_heading(subsystem), *told, "Files:", *rows])
