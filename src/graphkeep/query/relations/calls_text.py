"""Callers and callees as text: one line a call site."""

import re
from collections.abc import Callable

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.text import clipped, count
from graphkeep.query.lookup import by_id
from graphkeep.query.relations.calls import Callees, Callers, Use
from graphkeep.query.relations.hidden import hidden_uses
from graphkeep.query.text import heading, hidden_note, short_name
from graphkeep.store.graph import Graph

CODE_CHARS = 100
SPECIAL_METHOD = re.compile(r"__\w+__|@@\w+")


def callers_text(graph: Graph, found: Callers, limit: int) -> str:
    def line_of(use: Use) -> str:
        lines = graph.lines(use.path)
        code = clipped(lines[use.line - 1].strip(), CODE_CHARS) if lines and use.line <= len(lines) else ""
        via = f" (via {short_name(use.via)})" if use.via else ""
        return f"{use.path}:{use.line}  {short_name(use.id)}{via}  {code}".rstrip()

    lines, hidden = [heading(found.symbol)], hidden_uses(graph, [found.symbol.id])
    if found.calls:
        lines += _section(f"{count(len(found.calls), 'call site')}:", found.calls, line_of, limit)
    elif found.symbol.kind != SymbolKind.FILE and not hidden:
        lines.append(f"No callers. {count(len(found.possible), 'call site')} of that name stayed unresolved.")
    if found.symbol.kind == SymbolKind.METHOD and SPECIAL_METHOD.fullmatch(found.symbol.name):
        lines.append("Operators and statements call a method of this name without spelling it.")
    if found.possible:
        lines += _section(
            f"{len(found.possible)} possible, where only the name matches:", found.possible, line_of, limit
        )
    if found.references or found.symbol.kind == SymbolKind.FILE:
        noun = "import" if found.symbol.kind == SymbolKind.FILE else "other use"
        lines += _section(f"{count(len(found.references), noun)}:", found.references, line_of, limit)
    return "\n".join(lines + [hidden_note(hidden)] * bool(hidden))


def callees_text(graph: Graph, found: Callees, limit: int) -> str:
    def line_of(use: Use) -> str:
        target = by_id(graph, use.id)
        return f"line {use.line}  {short_name(use.id)}  {f'{target.path}:{target.line}' if target else ''}"

    title = f"{count(len(found.calls), 'call')} into the project:" if found.calls else "No calls into the project."
    lines = [heading(found.symbol)]
    if found.calls or not found.hidden:
        lines += _section(title, found.calls, line_of, limit, "callees")
    if found.hidden:
        lines.append(f"Not shown: {count(found.hidden, 'call')} into files that the agent's settings deny.")
    if found.unresolved:
        names = list(dict.fromkeys(call.name for call in found.unresolved))
        listed = ", ".join(names[:limit] + ["…"] * (len(names) > limit))
        lines.append(f"{count(len(found.unresolved), 'unresolved call')}: {listed}")
    return "\n".join(lines)


def _section(
    title: str, uses: list[Use], line_of: Callable[[Use], str], limit: int, command: str = "callers"
) -> list[str]:
    more = f"  … and {len(uses) - limit} more (`graphkeep {command}` with --limit {len(uses)} shows all)"
    rest = [more] if len(uses) > limit else []
    return [title, *(f"  {line_of(use)}" for use in uses[:limit]), *rest]
