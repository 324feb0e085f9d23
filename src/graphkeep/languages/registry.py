"""How a language's packages are shared between repositories, which it states as `REGISTRY` in its `registry.py`."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from graphkeep import languages
from graphkeep.languages.entry_points import ScannedProject, entry_points_of
from graphkeep.languages.language import join, upwards
from graphkeep.languages.names import Family


class PackageRegistry(NamedTuple):
    """A manifest says what a project publishes, and an import's specifier names the package."""

    name: str
    suffix: str  # of a source file
    package_in: Callable[[str], str]  # an import's specifier
    # Given the folder of a manifest, and its production files.
    published: Callable[[ScannedProject, str, list[str]], Iterable[str]]
    # Given a package and a deleted file. Its declarations and perhaps its manifest are gone, so this goes by folders.
    may_have_held: Callable[[ScannedProject, str, str], bool]
    # Given an importer and a specifier that looks like one of the standard library.
    is_required: Callable[[ScannedProject, str, str], bool] = lambda project, importer, specifier: False
    own_names: Callable[[str], list[str]] = lambda specifier: []  # those that a package is likely to give itself


class NamespaceRegistry(NamedTuple):
    """A package is a namespace that files declare, and no manifest says who publishes it."""

    standard: tuple[str, ...] = ()  # the first names of the platform's own namespaces


@cache
def registry_of_family(family: Family) -> PackageRegistry | NamespaceRegistry | None:
    module = languages.optional_module(family, "registry")
    return module.REGISTRY if module else None


def published_from(project: ScannedProject, path: str) -> str | None:
    """The folder of the nearest manifest of a file's language."""
    language = entry_points_of(languages.family_of(path))
    manifests = language.manifests if language else ()
    return next((above for above in upwards(path)[1:] if any(join(above, m) in project.paths for m in manifests)), None)
