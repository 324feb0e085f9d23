"""Tell what mirrors something outside the project: a library's interface, or the values of a protocol or schema.

A leftover is one among declarations that are in use. Where many are not, their user is elsewhere.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

from graphkeep.core.ids import SymbolId, symbol_id
from graphkeep.languages.scan.record import Scan
from graphkeep.languages.scan.words import digest_of, unpacked

TABLE = "table:"
# A list of constants or aliases with so many rows to spare is there to be complete.
SPARE_ROWS = 8


def note_table(scan: Scan, names: Sequence[str]) -> None:
    if len(names) >= SPARE_ROWS:
        scan.signs.append(TABLE + " ".join(names))


def mirrored(types: Collection[list[SymbolId]], scans: Mapping[str, Scan], least: int = 1) -> Iterator[SymbolId]:
    """The members of a type and the rows of a table that no code spells, where those are many.

    Beside members that are used, there must be `least` of them.
    """
    tables = [
        [symbol_id(path, name) for name in sign.removeprefix(TABLE).split()]
        for path, scan in scans.items()
        for sign in scan.signs
        if sign.startswith(TABLE)
    ]
    unspelled = _unspelled({digest_of(symbol) for group in (*types, *tables) for symbol in group}, scans)
    for members in types:
        spare = [member for member in members if digest_of(member) in unspelled]
        if 2 * len(spare) > len(members) and len(spare) >= min(least, len(members)):
            yield from spare
    for rows in tables:
        spare = [row for row in rows if digest_of(row) in unspelled]
        if len(spare) >= SPARE_ROWS and 3 * len(spare) > len(rows):
            yield from spare


def _unspelled(words: set[int], scans: Mapping[str, Scan]) -> set[int]:
    for scan in scans.values() if words else ():
        words.difference_update(unpacked(scan.words))
        for item in scan.declarations:
            # A wrapper spells its own name.
            if heard := words.intersection(unpacked(item.words)):
                words -= heard - {digest_of(item.name)}
    return words
