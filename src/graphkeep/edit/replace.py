"""Plan to put new source in the place of one declaration."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.model import Symbol
from graphkeep.edit import proof
from graphkeep.edit.mentions import Extent, Traced, trace
from graphkeep.edit.parts import characters, part_starts
from graphkeep.edit.target import require_current
from graphkeep.edit.texts import FileEdit, Saved, Splice
from graphkeep.masking import MASK
from graphkeep.store.graph import Graph
from graphkeep.worktree.contents import read_content

CLOSERS = (")", "]", "}", "end")
NUMBERED_LINE = re.compile(r"\d+\t")


def plan_replace(graph: Graph, symbol: Symbol, source: str) -> FileEdit:
    """The comment, the overloads' signatures and the decorators each stay, unless the source has its own."""
    if not symbol.qualified_name:
        raise GraphkeepError(f"{symbol.id} is a file. Give a function, type or variable in it.")
    lines = _lines(source)
    file = Saved(symbol.path, read_content(graph.root, symbol.path) or b"")
    require_current(graph, file)
    before = _traced(file)
    extents = _extents(symbol, before)
    old = part_starts(file.text.encode(), before.comments, extents)
    start, end = old.comment, _end(file, symbol, extents[-1])
    _require_unmasked(symbol, source, file.text[start:end])
    # The source first takes the place of all the parts, which shows those that it has.
    whole, after = _put(file, start, end, lines)
    new_end = end + len(whole.text) - len(file.text)
    if _ends_in_comment(whole, after, new_end) and (remark := _comment_after(file, before, end)):
        end += len(remark)
        whole, after = _put(file, start, end, lines)
        new_end = end + len(whole.text) - len(file.text)
    proof.require_parsed(file.path, before, after, lines_move=True)
    own = _declared(symbol, after, _bytes(whole, start), _bytes(whole, new_end))
    new = part_starts(whole.text.encode(), after.comments, own if len(extents) > 1 else own[:1])
    pieces = [whole.text[first:last] for first, last in pairwise((start, *new, new_end))]
    places = pairwise((start, *old, end))
    edited = Saved(file.path, file.spliced(Splice(*at, new) for at, new in zip(places, pieces, strict=True) if new))
    if edited.text != whole.text:
        after = _traced(edited)
        proof.require_parsed(file.path, before, after, lines_move=True)
    _require_same_neighbours(symbol, before, after, _bytes(file, start), _bytes(file, end))
    return FileEdit(file.path, file.content, edited.content, file.path)


def _lines(source: str) -> list[str]:
    lines = source.rstrip().split("\n")
    lines = lines[next((index for index, line in enumerate(lines) if line.strip()), len(lines)) :]
    if not lines:
        raise GraphkeepError("The new source is empty. Give it on stdin.")
    if all(NUMBERED_LINE.match(line + "\t") for line in lines):
        raise GraphkeepError("The new source has line numbers, as `show` prints them. Give it without.")
    if lines[0].lstrip().startswith("```"):
        raise GraphkeepError("The new source is in a Markdown fence. Give it without.")
    return lines


def _require_unmasked(symbol: Symbol, source: str, old: str) -> None:
    if source.count(MASK) > old.count(MASK):
        raise GraphkeepError(
            f"The new source has {MASK}, which stands for a value that was not shown. "
            f"`graphkeep show {symbol.id}` gives the true text."
        )


def _traced(file: Saved) -> Traced:
    return trace({file.path: file.content}, ())[file.path]


def _bytes(file: Saved, position: int) -> int:
    return len(file.text[:position].encode())


def _extents(symbol: Symbol, traced: Traced) -> list[Extent]:
    """Overloads that are only signatures belong to the body after them."""
    named = [extent for extent in traced.extents if extent.qualified_name == symbol.qualified_name]
    own = [extent for extent in named if extent.line == symbol.line]
    if len(own) != 1:
        raise GraphkeepError(f"{symbol.id} has no declaration of its own at {symbol.path}:{symbol.line}.")
    return [extent for extent in named if symbol.first_line <= extent.line < symbol.line] + own


def _end(file: Saved, symbol: Symbol, extent: Extent) -> int:
    code = file.text[: characters(file.text.encode(), extent.end)].rstrip()
    # The further clauses of a function are no declarations of their own.
    return len(code if code.count("\n") + 1 >= symbol.end_line else "\n".join(file.lines[: symbol.end_line]).rstrip())


def _ends_in_comment(file: Saved, traced: Traced, end: int) -> bool:
    offset = _bytes(file, end)
    return any(first < offset <= last for first, last in traced.comments.items())


def _comment_after(file: Saved, traced: Traced, end: int) -> str:
    """The rest of the line, if that is one comment."""
    rest = file.text[end:].partition("\n")[0].rstrip()
    last = traced.comments.get(_bytes(file, end + len(_indent(rest))))
    return rest if last and file.text.encode()[_bytes(file, end) : last].decode().rstrip() == rest else ""


def _put(file: Saved, start: int, end: int, lines: list[str]) -> tuple[Saved, Traced]:
    """The source is moved to the indentation of its place, but for the lines inside a string."""
    text, line_start = file.text, file.text.rfind("\n", 0, start) + 1
    former = text[line_start:end].split("\n")
    wanted, given = _indent(former[0]), _indent(lines[0])
    steps = _step(lines), _step(former) or ("\t" if "\t" in wanted else "")
    lead = text[line_start:start].strip()
    if has_lead := bool(lead) and lines[0].lstrip().startswith(lead):
        start = line_start
    first_line, rest = text.count("\n", 0, start) + 1, text[end:].partition("\n")[0].strip()
    # What follows the declaration on its line stays, such as the comma after a member.
    tails = [rest] if has_lead or not rest.startswith(CLOSERS) else []
    if rest.startswith((";", ",")):
        tails.append(rest[0])
    repeated = next(filter(lines[-1].endswith, tails), "")

    def attempt(literal: set[int]) -> tuple[Saved, Traced]:
        moved = [
            line if number in literal or not line.strip() else _shifted(line, given, wanted, *steps)
            for number, line in enumerate(lines, first_line)
        ]
        new = "\n".join(moved).removesuffix(repeated).rstrip()
        edited = Saved(file.path, file.spliced([Splice(start, end, new if has_lead else new.lstrip())]))
        return edited, _traced(edited)

    edited, traced = attempt(set())
    literal = set(traced.literal_lines).intersection(range(first_line, first_line + len(lines)))
    return attempt(literal) if literal else (edited, traced)


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _step(lines: Sequence[str]) -> str:
    """One level of indentation, as the lines have it. A block comment's stars stand one space in."""
    base = _indent(lines[0])
    indents = {_indent(line) for line in lines if line.strip() and not line.lstrip().startswith("*")}
    return min((own.removeprefix(base) for own in indents - {base} if own.startswith(base)), key=len, default="")


def _shifted(line: str, given: str, wanted: str, given_step: str, wanted_step: str) -> str:
    if not line.startswith(given):
        return line
    line = line.removeprefix(given)
    if given_step and wanted_step and given_step[0] != wanted_step[0]:
        line = _indent(line).replace(given_step, wanted_step) + line.lstrip(" \t")
    return wanted + line


def _declared(symbol: Symbol, after: Traced, first: int, end: int) -> list[Extent]:
    own = [e for e in after.extents if e.qualified_name == symbol.qualified_name and first <= e.start < end]
    if not own:
        raise GraphkeepError(
            f"The new source does not declare {symbol.qualified_name}. To change a name, use `rename`."
        )
    return own


def _require_same_neighbours(symbol: Symbol, before: Traced, after: Traced, first: int, end: int) -> None:
    outside = Counter(e.qualified_name for e in before.extents if e.start < first or e.end > end + 1)
    was, now = (Counter(extent.qualified_name for extent in state.extents) for state in (before, after))
    for name in sorted(outside):
        if now[name] < outside[name] + (name == symbol.qualified_name):
            raise GraphkeepError(f"With the new source, {name} would no longer be declared where it is.")
        if now[name] > was[name]:
            raise GraphkeepError(f"The new source declares {name}, which collides with another in {symbol.path}.")
