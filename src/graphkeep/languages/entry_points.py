"""Where a project's code starts. A language with `ENTRY_POINTS` in its `entry_points.py` gets dead-code findings."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from typing import NamedTuple, Protocol

from graphkeep import languages
from graphkeep.core.ids import SymbolId
from graphkeep.languages.language import Layout, Resolver
from graphkeep.languages.names import Family
from graphkeep.languages.scan.record import Declaration, Scan


class ScannedProject(Protocol):
    """What a language may look at."""

    @property
    def paths(self) -> Collection[str]:
        """The sources, and the other files that may name code."""

    @property
    def scans(self) -> Mapping[str, Scan]: ...

    @property
    def layout(self) -> Layout: ...

    def resolver(self, family: Family) -> Resolver: ...


class Starts(NamedTuple):
    run: Sequence[str] = ()  # are executed, which uses none of their exports
    loaded: Sequence[str] = ()  # a framework finds them by their place, and reads what it likes from them
    public: Sequence[str] = ()  # other projects import them
    tools: Sequence[str] = ()  # loaded by development tools, so they do not tell where the product starts
    shared: Sequence[str] = ()  # manifests and tools name them only for the repository's other projects to import
    named: Sequence[str] = ()  # any file may use their exports without an import
    dispatched: Sequence[str] = ()  # a request may name any member of their types


class Lineage(NamedTuple):
    """A type, with the types that extend it and all that those extend."""

    path: str
    own: Declaration
    bases: frozenset[str]  # the last names of those that are not the project's
    decorators: frozenset[str]
    is_only_named: bool  # no code uses one of them, so a framework does, which found it by a string or by its place


def any_outsider(lineage: Lineage, member: Declaration) -> bool:
    """With nothing known of them, a library's base or a framework may call any member that it can see."""
    return not member.is_private and bool(lineage.bases or lineage.own.is_registered or lineage.is_only_named)


class EntryPoints(NamedTuple):
    manifests: tuple[str, ...]  # the folder of one is the home of a project
    # Given a home, and the production files of the language that belong to it.
    files: Callable[[ScannedProject, str, list[str]], Starts]
    # The exports that something outside may use, given the scans of all the language's files.
    symbols: Callable[[Mapping[str, Scan]], set[SymbolId]] = lambda scans: set()
    conventional_names: str = ""  # a pattern for further exports that many modules may well have
    # Whether code outside the project may call a member whose name nothing in it spells.
    may_call: Callable[[Lineage, Declaration], bool] = any_outsider
    # Whether such code may find a type by what it extends. It is asked of each declaration with bases.
    may_find: Callable[[Lineage], bool] | None = None


@cache
def entry_points_of(family: Family) -> EntryPoints | None:
    module = languages.optional_module(family, "entry_points")
    return module.ENTRY_POINTS if module else None


def inside(home: str, path: str) -> str:
    return path[len(home) :].lstrip("/")
