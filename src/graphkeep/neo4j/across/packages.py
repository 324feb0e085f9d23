"""The package that an import comes from, and the packages that a repository publishes."""

import posixpath
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from graphkeep import languages
from graphkeep.debt.analysis.entries.found import inside
from graphkeep.debt.analysis.entries.python import TOOLS
from graphkeep.debt.analysis.project import MANIFESTS, Codebase, package_of
from graphkeep.languages import language as where
from graphkeep.languages.go.manifests import read_manifest
from graphkeep.languages.language import join, upwards
from graphkeep.languages.names import Family
from graphkeep.languages.typescript.manifests import Manifests
from graphkeep.neo4j.across.namespaces import declarations, has_namespaces

IMPORTER = "another repository"


class Registry(NamedTuple):
    name: str
    suffix: str  # of a source file
    package_in: Callable[[str], str]  # an import's specifier
    # Given the folder of a manifest, and its production files.
    published: Callable[[Codebase, str, list[str]], Iterator[str]]


def top_name(home: str, path: str) -> str:
    return re.sub(r"^(?:src|lib)/", "", inside(home, path)).partition("/")[0].removesuffix(".py")


def go_package(project: Codebase, home: str, path: str) -> str:
    manifest = join(home, "go.mod")
    module = read_manifest(manifest, project.layout.manifests.get(manifest, "")).module
    return module and join(module, package_of(inside(home, path)))


def _python_packages(project: Codebase, home: str, paths: list[str]) -> Iterator[str]:
    names: set[str] = set()
    for path in paths:
        if not TOOLS.search(relative := inside(home, path)):
            fronts = [folder for folder in upwards(relative)[:-1] if join(home, folder, "__init__.py") in project.files]
            names.update(map(posixpath.basename, fronts[-1:]))
            names.add(top_name(home, path))
    importer = join(home, "setup.py")
    found = (name for name in names if name.isidentifier())
    return (name for name in found if project.resolve(Family.PYTHON, importer, name).kind in (where.FILE, where.FOLDER))


def _script_packages(project: Codebase, home: str, paths: list[str]) -> Iterator[str]:
    if isinstance(name := Manifests(project.layout.manifests).read(join(home, "package.json")).get("name"), str):
        yield name


def _go_packages(project: Codebase, home: str, paths: list[str]) -> Iterator[str]:
    one_a_folder = {package_of(path): path for path in paths if not project.scans[path].is_program}
    return filter(None, (go_package(project, home, path) for path in one_a_folder.values()))


REGISTRIES = {
    "python": Registry("python", ".py", lambda specifier: specifier.partition(".")[0], _python_packages),
    "typescript": Registry(
        "npm",
        ".ts",
        lambda specifier: "/".join(specifier.split("/")[: 1 + specifier.startswith("@")]),
        _script_packages,
    ),
    "go": Registry("go", ".go", lambda specifier: specifier, _go_packages),
}


def published_packages(project: Codebase) -> dict[str, str]:
    """Each with the path of a file that could import it. Without a manifest, nobody else can install it."""
    found: dict[str, str] = {}
    for family, registry in REGISTRIES.items():
        for home, paths in sorted(project.by_home(Family(family)).items()):
            own = [path for path in paths if path not in project.tests]
            if own and any(join(home, name) in project.paths for name in MANIFESTS[family]):
                for name in registry.published(project, home, own):
                    found.setdefault(f"{registry.name}:{name}", join(home, IMPORTER + registry.suffix))
    for package, path in declarations(project):
        if path not in project.tests:
            found.setdefault(package, join(posixpath.dirname(path), IMPORTER + posixpath.splitext(path)[1]))
    return dict(sorted(found.items()))


def is_followed(path: str) -> bool:
    return languages.family_of(path) in REGISTRIES or has_namespaces(path)


def outside_package(project: Codebase, path: str, specifier: str) -> str:
    """The package that an import names, unless it is the repository's own or the language's."""
    family = project.family[path]
    if not specifier or specifier.startswith((".", "/", "@/", "~", "#", "$", "<")):
        return ""
    kind = project.resolve(family, path, specifier).kind
    if kind == where.STANDARD and family == "go":
        # A module's name needs no dot where go.mod says where it lies.
        manifest = project.layout.manifests.get(join(project.home(path), "go.mod"), "")
        kind = where.LIBRARY if set(upwards(specifier)).intersection(manifest.split()) - {"go"} else kind
    registry = REGISTRIES[family]
    return f"{registry.name}:{registry.package_in(specifier)}" if kind in (where.LIBRARY, where.UNRESOLVED) else ""
