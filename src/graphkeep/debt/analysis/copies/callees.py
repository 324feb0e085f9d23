"""What the names that a function calls stand for, since one name may mean something else in each file."""

from array import array
from functools import cache

from graphkeep.core.ids import SymbolId, is_file_id, parent_of, path_of, symbol_id
from graphkeep.core.kinds import CALLABLE_KINDS
from graphkeep.debt.analysis.project import Codebase
from graphkeep.languages.scan.prints import FunctionPrint, StepKind, step_of


class Callees:
    def __init__(self, project: Codebase) -> None:
        self._project = project
        self._declared = cache(self._declared_in)

    def of(self, caller: SymbolId, function: FunctionPrint) -> dict[str, str]:
        """By name: what a function of the project does, or the library that the name is imported from.

        The methods of other files are left out, since one function can serve objects of several types.
        """
        path, steps = path_of(caller), set(array("I", function.steps))
        imported = ((name, item.target) for item in self._project.usage[path].outside for name in item.names)
        meanings = {name: library for name, library in imported if step_of(StepKind.CALL, name.encode()) in steps}
        for callee in sorted(self._project.graph.callees_of(caller) - {caller}):
            is_fixed = path_of(callee) == path or is_file_id(parent_of(callee))
            if is_fixed and (found := self._declared(path_of(callee)).get(callee)):
                meanings[found[0]] = found[1]
        return meanings

    def _declared_in(self, path: str) -> dict[SymbolId, tuple[str, str]]:
        """Each function's name with its steps, or with the digest of its text if it is too short to have a print."""
        scan = self._project.scans.get(path)
        steps = {symbol_id(path, function.name): function.steps.hex() for function in (scan.functions if scan else ())}
        return {
            symbol.id: (symbol.name, steps.get(symbol.id, str(digest)))
            for symbol, digest in self._project.graph.symbols_and_digests(path)
            if symbol.kind in CALLABLE_KINDS and not symbol.local
        }
