"""The package that an import comes from, and the packages that a repository publishes."""

import posixpath
from collections.abc import Iterator

from graphkeep import languages
from graphkeep.debt.analysis.project import Codebase
from graphkeep.languages import language as where
from graphkeep.languages.language import join
from graphkeep.languages.names import Family
from graphkeep.languages.registry import PackageRegistry, published_from, registry_of_family
from graphkeep.neo4j.across.namespaces import declarations, has_namespaces

IMPORTER = "another repository"


def package_registry(family: Family) -> PackageRegistry | None:
    return registry if isinstance(registry := registry_of_family(family), PackageRegistry) else None


def published_packages(project: Codebase) -> dict[str, str]:
    """Each with the path of a file that could import it."""
    found: dict[str, str] = {}
    for package, importer in _published_by_manifests(project):
        found.setdefault(package, importer)
    for package, path in declarations(project):
        if path not in project.tests:
            found.setdefault(package, join(posixpath.dirname(path), IMPORTER + posixpath.splitext(path)[1]))
    return dict(sorted(found.items()))


def _published_by_manifests(project: Codebase) -> Iterator[tuple[str, str]]:
    for family in set(project.family.values()):
        if (registry := package_registry(family)) is None:
            continue
        for home, paths in sorted(project.by_home(family).items()):
            own = [path for path in paths if path not in project.tests]
            # Without a manifest, nobody else can install it.
            if own and published_from(project, own[0]) is not None:
                importer = join(home, IMPORTER + registry.suffix)
                yield from ((f"{registry.name}:{name}", importer) for name in registry.published(project, home, own))


def is_followed(path: str) -> bool:
    return package_registry(languages.family_of(path)) is not None or has_namespaces(path)


def outside_package(project: Codebase, path: str, specifier: str) -> str:
    """The package that an import names, unless it is the repository's own or the language's."""
    registry = package_registry(family := project.family[path])
    if registry is None or not specifier or specifier.startswith((".", "/", "@/", "~", "#", "$", "<")):
        return ""
    kind = project.resolver(family).resolve(path, specifier).kind
    is_required = kind == where.STANDARD and registry.is_required(project, path, specifier)
    is_outside = is_required or kind in (where.LIBRARY, where.UNRESOLVED)
    return f"{registry.name}:{registry.package_in(specifier)}" if is_outside else ""
