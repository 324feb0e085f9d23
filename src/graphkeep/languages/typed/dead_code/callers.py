"""Which members a framework may call, or reflection may find, though nothing spells their names."""

from collections.abc import Mapping

from graphkeep.core.ids import SymbolId, symbol_id
from graphkeep.languages.entry_points import Lineage
from graphkeep.languages.scan.record import Declaration, Scan, Scope
from graphkeep.languages.typed.dead_code import conventions
from graphkeep.languages.typed.dead_code.reflection import HANDED_ON, SEARCHED_PACKAGE
from graphkeep.languages.typed.dead_code.scanning import STANDS_ALONE


def may_call(lineage: Lineage, member: Declaration) -> bool:
    bases = lineage.bases - conventions.INERT_BASES
    if any(map(conventions.REFLECTED_BASES.fullmatch, bases)):
        return True
    if member.scope == Scope.FILE:
        return False
    if lineage.decorators - conventions.STEREOTYPES or lineage.own.name.endswith(("MBean", "MXBean")):
        return True
    if STANDS_ALONE in member.decorators:
        return False
    if conventions.OWN_QUERY.fullmatch(member.name.rpartition(".")[2]):
        return not all(map(conventions.REPOSITORY_BASES.fullmatch, bases))
    return bool(bases)


def reflected_symbols(scans: Mapping[str, Scan]) -> set[SymbolId]:
    """The members of a type that is handed on as a value, and the types of a package whose names are put together."""
    signs = {sign for scan in scans.values() for sign in scan.signs}
    found = set()
    for path, scan in scans.items():
        is_searched = SEARCHED_PACKAGE + path.rpartition("/")[0].rpartition("/")[2] in signs
        for declaration in scan.declarations:
            owners = declaration.name.split(".")[:-1]
            is_handed_on = any(HANDED_ON + owner in signs for owner in owners) and declaration.scope != Scope.FILE
            if is_searched or is_handed_on:
                found.add(symbol_id(path, declaration.name))
    return found
