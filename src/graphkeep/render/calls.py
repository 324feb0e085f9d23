"""Callers, callees and heirs as text: one line each."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from graphkeep import languages
from graphkeep.core.kinds import SCHEMA_KINDS, Confidence, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.name_words import is_compound
from graphkeep.core.text import clipped, count
from graphkeep.query.lookup import SPECIAL_METHOD
from graphkeep.query.relations.calls import Use
from graphkeep.query.relations.listings import CalleeListing, CallerListing, accesses
from graphkeep.query.text import carried_by, heading, short_name
from graphkeep.render.by_file import FileList, Row, Sized
from graphkeep.render.limits import at_most, hidden_note
from graphkeep.render.namesakes import CROWDED_LINES, lines_for, result_texts
from graphkeep.render.places import lines_of, name_text, section_lines, unlinked_sections
from graphkeep.worktree.sources import is_test

if TYPE_CHECKING:
    from graphkeep.results.calls import CalleesResult, CallersResult

CODE_CHARS = 100
# Of the uses of a field's plain name, such as `.name`, on unknown values.
VAGUE_LINES = 8


def callers_text(result: "CallersResult") -> str:
    said = lines_of(result.spelled)
    texts = (
        "\n".join(caller_lines(listing, lines_for(result, listing.found.symbol), said)) for listing in result.listings
    )
    of_name = name_text(result.spelled, result.limit) if result.spelled else ""
    return "\n\n".join(filter(None, [result_texts(result, texts), of_name]))


def callees_text(result: "CalleesResult") -> str:
    return result_texts(result, ("\n".join(callee_lines(listing, result.limit)) for listing in result.listings))


def caller_lines(listing: CallerListing, limit: int, said: set[tuple[str, int]] | None = None) -> Iterator[str]:
    """`said` are the places that a namesake's answer has, and it gains this one's."""
    yield from _opening(listing)
    for title, uses in _lists(listing):
        yield from _uses(listing, title, uses, limit)
    yield from _closing(listing, limit, said)


def sized_callers(listing: CallerListing, command: str) -> Sized:
    """Each sure use comes before any that is only possible."""
    possible = [(title, uses) for title, uses in _lists(listing) if uses is listing.found.possible]
    sure = [
        (title, FileList([_row(listing, use) for use in uses], command, "site"))
        for title, uses in _lists(listing)
        if uses is not listing.found.possible
    ]

    def text(room: int, limit: int) -> str:
        lines = [*_opening(listing), *(line for title, own in sure for line in (title, *own.lines(room)))]
        lines += [line for title, uses in possible for line in _uses(listing, title, uses, limit)]
        return "\n".join([*lines, *_closing(listing, limit, None)])

    return text


def _opening(listing: CallerListing) -> Iterator[str]:
    symbol = listing.found.symbol
    yield heading(symbol)
    if lack := _lack(listing):
        yield lack
    if symbol.kind == SymbolKind.METHOD and SPECIAL_METHOD.fullmatch(symbol.name):
        yield "Operators and statements call a method of this name without spelling it."


def _uses(listing: CallerListing, title: str, uses: list[Use], limit: int) -> Iterator[str]:
    def line_of(use: Use) -> str:
        return f"{use.path}:{use.line}  {_row(listing, use).text}"

    symbol = listing.found.symbol
    is_vague = uses is listing.found.possible and symbol.kind == SymbolKind.FIELD and not is_compound(symbol.name)
    is_capped = is_vague or (symbol.kind == SymbolKind.FIELD and limit == CROWDED_LINES)
    return _section(title, uses, line_of, min(limit, VAGUE_LINES) if is_vague else limit, is_capped=is_capped)


def _row(listing: CallerListing, use: Use) -> Row:
    code = clipped(listing.code.get((use.path, use.line), ""), CODE_CHARS)
    via = (f" (via {short_name(use.via)})" if use.via else "") + carried_by(use.carrier)
    sets = "  (sets it)" if use.writes and use.confidence == Confidence.GUESS else ""
    user = short_name(use.id)
    return Row(use.path, use.line, f"{user}{via}  {code}".rstrip() + sets, user, is_test(use.path))


def _closing(listing: CallerListing, limit: int, said: set[tuple[str, int]] | None) -> Iterator[str]:
    if listing.hidden:
        yield hidden_note(listing.hidden)
    yield from section_lines(unlinked_sections([listing.unlinked], limit, str, said))


def _lack(listing: CallerListing) -> str:
    """What is said of a symbol without sure uses. It is an all-clear only if nothing spells the name."""
    symbol, calls, possible, references, _ = listing.found
    is_clear = listing.unlinked.is_clear
    if calls or listing.hidden:
        return ""
    if listing.is_template:
        return (
            "Nothing is seen to render it, though a name may be built at run time."
            if is_clear
            else "No render is linked to it."
        )
    if symbol.kind == SymbolKind.VARIABLE and not is_clear:
        return "" if references else "No use is linked to it."
    if _is_value(listing) and not references:
        return "Nothing reads or sets it." if is_clear and not possible else "No read or write is linked to it."
    if symbol.kind == SymbolKind.FILE and not references and not languages.entry_for(symbol.path) and is_clear:
        return "Nothing spells its name, though a path may be built at run time."
    if _is_value(listing) or symbol.kind in (SymbolKind.FILE, *SCHEMA_KINDS):
        return ""
    if listing.entered:
        return f"No call is linked to it, but a framework may run it: {listing.entered}."
    unresolved = f"{count(len(possible), 'call site')} of that name stayed unresolved."
    return f"No callers. {unresolved}" if is_clear else "No call is linked to it."


def _is_value(listing: CallerListing) -> bool:
    kind, writes = listing.found.symbol.kind, any(use.writes for use in listing.found.references)
    return kind in (SymbolKind.FIELD, SymbolKind.PROPERTY, SymbolKind.COLUMN) or (
        kind == SymbolKind.VARIABLE and writes
    )


def _lists(listing: CallerListing) -> Iterator[tuple[str, list[Use]]]:
    symbol, calls, possible, references, _ = listing.found
    if calls:
        sites = count(len(calls), "site" if listing.is_template else "call site")
        yield f"Rendered by {sites}:" if listing.is_template else f"{sites}:", calls
    if _is_value(listing):
        for noun, writes in (("read", False), ("write", True)):
            if uses := accesses(listing.found, writes=writes):
                yield f"{count(len(uses), noun)}:", uses
    if possible:
        yield f"{len(possible)} possible, where only the name matches:", possible
    is_imported = symbol.kind == SymbolKind.FILE and not listing.is_template
    is_imported = is_imported and bool(references or languages.entry_for(symbol.path))
    if (references and not _is_value(listing)) or is_imported:
        yield f"{count(len(references), 'import' if is_imported else 'other use')}:", references


def callee_lines(listing: CalleeListing, limit: int) -> Iterator[str]:
    def line_of(use: Use) -> str:
        target = listing.targets.get(use.id)
        place = f"{target.path}:{target.line}" if target else ""
        return f"line {use.line}  {short_name(use.id)}{carried_by(use.carrier)}  {place}"

    symbol, calls, unresolved, hidden = listing.found
    yield heading(symbol)
    if calls:
        yield from _section(f"{count(len(calls), 'call')} into the project:", calls, line_of, limit, "callees")
    elif not hidden:
        yield "No calls into the project."
    if hidden:
        yield f"Not shown: {count(hidden, 'call')} into files that the agent's settings deny."
    if unresolved:
        names = list(dict.fromkeys(call.name for call in unresolved))
        yield f"{count(len(unresolved), 'unresolved call')}: {', '.join(at_most(names, limit, '…'))}"


def heir_lines(symbol: Symbol, heirs: list[Symbol], hidden: int, limit: int) -> Iterator[str]:
    yield heading(symbol)
    if heirs:
        yield f"{count(len(heirs), 'symbol')} that extend, implement or override it, nearest first:"
        yield from (f"  {row}" for row in at_most([heading(heir) for heir in heirs], limit))
    if hidden:
        yield hidden_note(hidden)
    elif not heirs:
        yield "Nothing says that it extends, implements or overrides this."


def _section(
    title: str,
    uses: list[Use],
    line_of: Callable[[Use], str],
    limit: int,
    command: str = "callers",
    *,
    is_capped: bool = False,
) -> Iterator[str]:
    yield title
    yield from (f"  {line_of(use)}" for use in uses[:limit])
    if len(uses) > limit:
        way = "--format json" if is_capped else f"--limit {len(uses)}"
        yield f"  … and {len(uses) - limit} more (`graphkeep {command}` with {way} shows all)"
