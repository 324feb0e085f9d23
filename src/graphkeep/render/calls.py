"""Callers, callees and heirs as text: one line each."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.text import clipped, count
from graphkeep.query.lookup import SPECIAL_METHOD
from graphkeep.query.relations.calls import Use
from graphkeep.query.relations.listings import CalleeListing, CallerListing
from graphkeep.query.text import heading, short_name
from graphkeep.render.limits import at_most, hidden_note
from graphkeep.render.namesakes import result_texts

if TYPE_CHECKING:
    from graphkeep.results.calls import CalleesResult, CallersResult

CODE_CHARS = 100


def callers_text(result: "CallersResult") -> str:
    return result_texts(result, ("\n".join(caller_lines(listing, result.limit)) for listing in result.listings))


def callees_text(result: "CalleesResult") -> str:
    return result_texts(result, ("\n".join(callee_lines(listing, result.limit)) for listing in result.listings))


def caller_lines(listing: CallerListing, limit: int) -> Iterator[str]:
    def line_of(use: Use) -> str:
        code = clipped(listing.code.get((use.path, use.line), ""), CODE_CHARS)
        via = f" (via {short_name(use.via)})" if use.via else ""
        return f"{use.path}:{use.line}  {short_name(use.id)}{via}  {code}".rstrip()

    symbol, calls, possible, references = listing.found
    is_file = symbol.kind == SymbolKind.FILE
    yield heading(symbol)
    if calls:
        yield from _section(f"{count(len(calls), 'call site')}:", calls, line_of, limit)
    elif not is_file and not listing.hidden:
        yield f"No callers. {count(len(possible), 'call site')} of that name stayed unresolved."
    if symbol.kind == SymbolKind.METHOD and SPECIAL_METHOD.fullmatch(symbol.name):
        yield "Operators and statements call a method of this name without spelling it."
    if possible:
        yield from _section(f"{len(possible)} possible, where only the name matches:", possible, line_of, limit)
    if references or is_file:
        noun = "import" if is_file else "other use"
        yield from _section(f"{count(len(references), noun)}:", references, line_of, limit)
    if listing.hidden:
        yield hidden_note(listing.hidden)


def callee_lines(listing: CalleeListing, limit: int) -> Iterator[str]:
    def line_of(use: Use) -> str:
        target = listing.targets.get(use.id)
        return f"line {use.line}  {short_name(use.id)}  {f'{target.path}:{target.line}' if target else ''}"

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
    title: str, uses: list[Use], line_of: Callable[[Use], str], limit: int, command: str = "callers"
) -> Iterator[str]:
    yield title
    yield from (f"  {line_of(use)}" for use in uses[:limit])
    if len(uses) > limit:
        yield f"  … and {len(uses) - limit} more (`graphkeep {command}` with --limit {len(uses)} shows all)"
