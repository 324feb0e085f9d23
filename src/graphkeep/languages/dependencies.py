"""How a language's manifests declare other people's packages, which it states as `PACKAGING` in its `dependencies.py`.

Invariant: nothing is known of a package but what the repository says and what the language's tables hold.
"""

import re
from collections.abc import Callable, Collection, Iterable
from enum import Enum, auto
from fnmatch import translate
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct

from graphkeep import languages
from graphkeep.languages.names import Family

# A comment with one of these tells why a package is there though no code imports it.
REASON = (
    r"(?i)\b(?:transitive|indirect|pin(?:ned|ning)?\b|CVE-|GHSA-|RUSTSEC|vulnerab|security|snyk|needed|needs|requir"
    r"|(?:sub-?)?dependency (?:of|for)|used (?:by|via)|workaround|for \w+'s|enabl)"
)
# Follows the start of a name whose rest is computed, as in `import_module(f"tree_sitter_{language}")`.
ANY_END = "!"


class Declared(Struct, array_like=True):
    name: str
    line: int
    is_dev: bool = False  # only for development, or for an optional part
    is_pin: bool = False  # the manifest shows that it is there for another package's sake
    is_configured: bool = False  # its options may be meant for a copy that another package brings
    is_inherited: bool = False  # a workspace declares it for its members to take


class Manifest(NamedTuple):
    declared: list[Declared]
    commands: str = ""  # the part of which each word is a use
    settings: str = ""  # the part of which a word may be one


class Lock(Struct, array_like=True):
    """What a lock file knows of the installed packages."""

    names: set[str] = set()
    peers: set[str] = set()  # another package expects the project to provide them
    required: set[str] = set()  # another package brings them
    programs: set[str] = set()  # they have a command


class Packages(Struct, array_like=True):
    """What one file says of packages. Words are kept as digests."""

    loaded: bytes = b""  # those that stand where only a package can
    named: bytes = b""  # those that may mean one
    family: Family = Family.NONE  # of a manifest or lock file
    declared: list[Declared] = []
    lock: Lock | None = None
    submodules: list[str] = []  # the folders that git fills from other repositories
    shown: bytes = b""  # those that a guide imports in its examples, which uses none of them


class Standing(Enum):
    NEEDED = auto()
    DOUBTFUL = auto()
    UNUSED = auto()


class Unimported(NamedTuple):
    """A dependency that nothing loads, with what else is known."""

    dependency: Declared
    is_named: bool  # a string, a setting or a script spells it
    others: Collection[str]  # the repository's other dependencies
    lock: Lock | None
    is_loaded: Callable[[str], bool]  # whether anything loads a name
    has_unexplained_import: Callable[[], bool]  # one that no dependency is known to provide


class Packaging(NamedTuple):
    manifests: str  # a pattern that is searched in a path
    read_manifest: Callable[[str, str], Manifest]  # given its path and text; raises a `ValueError` if it is malformed
    loaded_in: Callable[[str], Iterable[str]]  # the names that a text imports
    standing: Callable[[Unimported], Standing]
    # The names by which a dependency is imported, and further words by which a setting may choose it.
    import_names: Callable[[str], Iterable[str]] = lambda name: (name,)
    short_names: Callable[[str], Iterable[str]] = lambda name: ()
    # The names of which some dependency must have one to provide an import. None for the standard library.
    providers: Callable[[str], Collection[str]] = lambda specifier: ()
    locks: str = ""  # a pattern like `manifests`
    read_lock: Callable[[str, str], Lock] = lambda path, text: Lock()
    configs: str = ""  # a pattern for the paths of sources in which a string is taken for a package
    home: Callable[[str], str] = lambda path: path.rpartition("/")[0]  # the folder of the code that a manifest serves
    runs_in_pages: bool = False  # else an import in a template is only shown to a reader
    shares_installs: bool = False  # one project's code can load what another of the repository declares


class Companions:
    """Packages that another one loads by itself. Each line of the table is `packages: those that load them`."""

    def __init__(self, table: str) -> None:
        self._rows = [line.partition(":")[::2] for line in re.split(r"\n(?! {8})", table) if ":" in line]

    def serves(self, name: str, others: Collection[str]) -> bool:
        hosts = (hosts for companions, hosts in self._rows if is_among(name, companions))
        return any(is_among(other, globs) for globs in hosts for other in others if other != name)


def is_among(name: str, globs: str) -> bool:
    """The globs have spaces between."""
    names, pattern = _compiled(globs)
    return name in names or pattern.match(name) is not None


def computed_forms(name: str) -> list[str]:
    """Each way in which code may put the name together."""
    return [name[: found.end()] + ANY_END for found in re.finditer("[-_/]", name)]


def as_loaded(written: str) -> str:
    """No whole name ends in a separator."""
    return written + ANY_END if written.endswith(("-", "_", "/")) else written


@cache
def _compiled(globs: str) -> tuple[set[str], re.Pattern[str]]:
    return set(globs.split()), re.compile("|".join(translate(glob) for glob in globs.split() if "*" in glob) or "(?!)")


@cache
def packagings() -> dict[Family, Packaging]:
    return {family: packaging for family in languages.FAMILIES if (packaging := packaging_of(family))}


def packaging_of(family: Family) -> Packaging | None:
    module = languages.optional_module(family, "dependencies")
    return module.PACKAGING if module else None


def table_at(owner: object, *keys: str) -> dict[str, Any]:
    """The table under these keys of parsed JSON or TOML. It is empty where there is none."""
    for key in keys:
        owner = owner.get(key) if isinstance(owner, dict) else None
    return owner if isinstance(owner, dict) else {}


class Lines:
    """Finds in a manifest's text what its parser gave without a place."""

    def __init__(self, text: str, comment: str) -> None:
        self._lines, self._comment = text.split("\n"), comment

    def find(self, word: str, start: int = 1, pattern: str = "") -> int:
        """The first line from `start` on that has the word outside a comment and matches the pattern, else `start`."""
        for number, line in enumerate(self._lines[start - 1 :], start):
            if word in line and not line.lstrip().startswith(self._comment) and re.search(pattern, line):
                return number
        return start

    def text(self, number: int) -> str:
        return self._lines[number - 1]

    def gives_reason(self, number: int) -> bool:
        """In a comment on that line, or alone on the one above."""
        above = self.text(number - 1).lstrip() if number > 1 else ""
        comment = self.text(number).partition(self._comment)[2] + (above if above.startswith(self._comment) else "")
        return re.search(REASON, re.sub(r"graphkeep:.*", "", comment)) is not None


def read_package_list(path: str, text: str) -> Lock:
    """A lock file in TOML with a `[[package]]` for each. They are long, and a parser would take ten times the time."""
    lock = Lock()
    for block in text.split("[[package]]")[1:]:
        head = re.search(r'(?m)^name = "(.+)"', block)
        is_own = re.search(r"(?m)^source = \{ (?:editable|virtual)", block) or not re.search("source =|files =", block)
        if head and not is_own:
            lock.names.add(head[1])
            for listed in re.findall(
                r"(?ms)^dependencies = \[\n(.*?)^\]|^\[package\.(?:optional-)?dep\w+\](.*?)^$", block
            ):
                lock.required.update(re.findall(r'(?m)^\s*(?:\{ name = )?"?([\w.-]+)', "".join(listed).lower()))
    return lock
