"""The records that several results share: SYMBOL and ROUTE."""

from typing import Self

from graphkeep.core import urls
from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Caller, Route, Symbol
from graphkeep.results.record import Record


class SymbolRecord(Record):
    id: SymbolId
    path: str
    name: str
    kind: SymbolKind
    line: int
    end_line: int
    signature: str
    doc: str

    @classmethod
    def of(cls, symbol: Symbol, **more: object) -> Self:
        """`more` are the fields that a subclass adds."""
        return cls(
            id=symbol.id,
            path=symbol.path,
            name=symbol.name,
            kind=symbol.kind,
            line=symbol.line,
            end_line=symbol.end_line,
            signature=symbol.signature,
            doc=symbol.doc,
            **more,
        )


class RouteRecord(Record):
    method: str
    path: str
    handler: SymbolId
    framework: str
    file: str
    line: int
    callers: tuple[Caller, ...]

    @classmethod
    def of(cls, route: Route) -> Self:
        return cls(
            method=route.method,
            path=urls.shown(route.pattern),
            handler=route.handler,
            framework=route.framework,
            file=route.file,
            line=route.line,
            callers=route.callers,
        )
