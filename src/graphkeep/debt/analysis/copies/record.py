"""The functions that are like others, as plain data, so that a family can be told from any of its members."""

from enum import IntEnum

from msgspec import Struct

from graphkeep.core.ids import SymbolId, path_of


class Access(IntEnum):
    PUBLIC = 0
    PRIVATE = 1  # to its type, or else to its file or Go package
    LOCAL = 2  # to the function around it


class Value(Struct, array_like=True, frozen=True, gc=False):
    text: str  # or its digest
    is_query: bool


class Member(Struct, array_like=True, gc=False):
    id: SymbolId
    name: str  # without its owner's
    line: int
    dialect: str  # its language's family, and whether it is async. Nothing of another dialect can stand in for it.
    variant: str  # the build that it is for
    access: Access
    is_handler: bool  # of a route, and so not for other code to call
    needs_instance: bool
    types: list[SymbolId]  # the one that it is a method of, and then those that this inherits from
    namespace: str  # its file, or its Go package
    module: str  # as in `borders.py`
    imports: list[str]  # the namespaces of the other members that its file imports
    layers: list[str]
    users: int
    values: dict[str, Value]  # as in `values.py`
    callees: dict[str, str]  # as in `callees.py`

    @property
    def path(self) -> str:
        return path_of(self.id)


class Alike(Struct, array_like=True, gc=False):
    """A `Likeness`, with the indexes of its two groups."""

    ones: int
    others: int
    similarity: float
    tokens: int
    is_part: bool


class Lookalikes(Struct, array_like=True):
    groups: list[list[Member]] = []
    likenesses: list[Alike] = []
    usable: dict[str, set[str]] = {}  # by module, those that it depends on
    forbidden: list[tuple[str, str]] = []  # imports from one layer to another
