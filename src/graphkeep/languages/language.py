"""What a language tells the shared code. Shared code asks these fields and never tests a language's name."""

import posixpath
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

if TYPE_CHECKING:
    from tree_sitter import Language as Grammar
    from tree_sitter import Node

    from graphkeep.languages.builder import Builder, Handler


class Layout:
    """The indexed paths and the manifests' texts: all that finding an import's file may depend on."""

    def __init__(self, sources: Iterable[str], manifests: Mapping[str, str]) -> None:
        self.sources = frozenset(sources)
        self.manifests = manifests

    @cached_property
    def folders(self) -> frozenset[str]:
        return frozenset(above for folder in {posixpath.dirname(p) for p in self.sources} for above in upwards(folder))

    def folders_with(self, ending: str) -> set[str]:
        """Those that hold a manifest or source whose name ends so."""
        return {posixpath.dirname(path) for path in (*self.manifests, *self.sources) if path.endswith(ending)}

    def ending_in(self, tail: str) -> list[str]:
        """The sources whose last folders and name are these."""
        return [path for path in self._by_name.get(posixpath.basename(tail), ()) if f"/{path}".endswith(f"/{tail}")]

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in sorted(self.sources):
            by_name.setdefault(posixpath.basename(path), []).append(path)
        return by_name


def upwards(folder: str) -> list[str]:
    """A folder and those above it. The root is the empty string."""
    chain = [folder]
    while folder:
        folder = folder.rpartition("/")[0]
        chain.append(folder)
    return chain


def join(*pieces: str) -> str:
    path = posixpath.normpath(posixpath.join(*pieces))
    return "" if path == "." else path


# Where an import leads.
FILE = "file"
FOLDER = "folder"  # a package that has no file of its own
NAMESPACE = "namespace"  # a group of files that share their names
STANDARD = "standard"  # the language's own library
PRELUDE = "prelude"  # a part of that library which the prelude describes
LIBRARY = "library"  # someone else's package
UNRESOLVED = "unresolved"  # may well be in the project

# The namespace that the build gives a file for where it lies. As a specifier, its location spells it out.
BY_PLACE = "<by place>"


class Location(NamedTuple):
    kind: str
    path: str = ""
    namespace: str = ""


class Target(NamedTuple):
    """Files that are compiled together and see each other's names."""

    name: str
    folder: str
    dependencies: tuple[str, ...] = ()  # by name, the indirect ones too


NO_TARGET = Target("", "")


class Resolver(Protocol):
    def resolve(self, importer: str, specifier: str) -> Location:
        """Where an import in a file leads."""

    def submodule(self, package: str, name: str) -> Location | None:
        """The module that is a member of a package just by lying in it."""


class Embedded(NamedTuple):
    """The code in a file that is mostly something else, such as the scripts of a component."""

    code: bytes  # the file with the rest blanked, so that positions hold
    dialect: str  # the suffix that such code has in a file of its own
    walk: Callable[["Builder", list["Node"], "Grammar"], None]  # visits the top-level nodes and the rest, and finishes


class NoPaths:
    """The resolver of a language whose imports name namespaces, never files."""

    def __init__(self, layout: Layout) -> None:
        pass

    def resolve(self, importer: str, specifier: str) -> Location:
        return Location(LIBRARY)

    def submodule(self, package: str, name: str) -> Location | None:
        return None


class Syntax(NamedTuple):
    """How to read a file. It is loaded only by a process that parses."""

    grammar: Callable[[str], object]  # by suffix, since dialects have grammars of their own
    handlers: Mapping[str, "Handler"]
    finish: Callable[["Builder"], None]
    top_level_start: bytes  # a pattern for lines at which parsing can start again after an error
    declares_in_order: bool = False  # a local name is not in scope before its declaration
    start: Callable[["Builder"], None] = lambda builder: None  # runs before the walk
    # Gives code with the same positions that the grammar may read better. It is used unless it has more errors.
    rewrite: Callable[[bytes, "Node"], bytes] | None = None
    # Takes the top-level nodes and the code, and replaces those that the grammar misread without an error.
    reread: Callable[[list["Node"], bytes, "Grammar"], list["Node"]] = lambda nodes, code, grammar: nodes
    containers: Mapping[str, Callable[[bytes], Embedded]] = {}  # by suffix


@dataclass(frozen=True)
class Language:
    syntax: Callable[[], Syntax]
    resolver: Callable[[Layout], Resolver]
    prelude: str  # a source file beside the language that describes its containers, if it needs one
    sequence_type: str  # the prelude's type that a tuple behaves as
    # The nearest member wins whatever the order of the bases, and types satisfy interfaces by their methods alone.
    structural: bool = False
    # What a library returns is one of its own types, never one of the project's.
    libraries_are_typed: bool = False
    # A library's interfaces, with their methods: a call on one may well arrive in the project.
    library_interfaces: Mapping[str, frozenset[str]] = field(default_factory=dict)
    # The names that need no import. With None, every name that nothing binds is taken for one.
    global_names: Container[str] | None = None
    # Calling a library's capitalised name makes one of its objects.
    constructs_by_call: bool = False
    # Whether a wildcard import takes a name from a module that does not list its public ones.
    is_public: Callable[[str], bool] = lambda name: True
    # Whether a member is so private that a subclass's namesake does not override it.
    is_own_to_class: Callable[[str], bool] = lambda name: False
    # Whether the same holds for a method whose definition is marked as private.
    hides_private_methods: bool = False
    # A library's function may hand back what any of its arguments holds, not just the first.
    has_generic_libraries: bool = False
    # Whether a library's class, by its name, has a member: None if there is no telling. It decides between a library's
    # base and a later base of the project, or the code around an inner class.
    library_has: Callable[[str, str], bool | None] = lambda library, member: False
    # The files of a folder are one namespace, and are built and imported together.
    folders_are_modules: bool = False
    # The compiler rejects a cycle of packages, so one that shows is between builds that never meet.
    rejects_cycles: bool = False
    # The folders of the modules, crates or projects, if it is a cycle between those that the build rejects.
    build_units: Callable[[Layout], set[str]] | None = None
    # A parent must declare or re-export its parts, which in turn use what it defines.
    declares_parts: bool = False
    # The rest steers `Lookup` nodes.
    # Each overload is a definition of its own, and a method overrides only one that takes the same parameters.
    has_overloads: bool = False
    overrides_by_name: bool = False  # unless the language has no overloads, and lets a subclass change the parameters
    interfaces_override: bool = False  # the order of the bases decides, and not whether they are classes
    has_extensions: bool = False
    names_extensions: bool = False  # one is published under a name of its own, and applies where that is in scope
    # A class has only its companion's members, never those of its objects.
    classes_are_objects: bool = False
    # An import may open a whole namespace, so a file also imports those of other folders whose names it uses.
    imports_by_use: bool = False
    # Such a file is loaded only when the code that names it runs, unless it has a base class.
    loads_on_use: bool = False
    limits_visibility: bool = False  # see `link.namespaces.visibility`
    target_of: Callable[[Any, str], Target] | None = None  # takes the language's resolver and a path
    # Macros and included files open namespaces unseen, so a name that is not found may be one published elsewhere.
    leaks_names: bool = False
    converts_implicitly: bool = False  # no argument's type rules an overload out
    marks_virtual: bool = False  # only a method with a `virtual_mark` is overridden
    has_function_tables: bool = False  # a field that is called may well hold the function of its name
    # The starts of the namespaces whose types the prelude describes, each ending in a dot.
    standard_namespaces: tuple[str, ...] = ()
    top_types: frozenset[str] = frozenset()  # they take any value
    root_members: frozenset[str] = frozenset()  # every object has them
    # Library types with no subtypes, each with its kind, such as "number" or "text". Types of one kind convert.
    scalar_types: Mapping[str, str] = field(default_factory=dict)


def _no_syntax() -> Syntax:
    raise ValueError("only a language's source is parsed")


# For the facts of a template that any language may render.
NO_LANGUAGE = Language(_no_syntax, NoPaths, "", "")
