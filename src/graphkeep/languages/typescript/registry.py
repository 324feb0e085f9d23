"""The package that a package.json offers to other repositories."""

import posixpath
from collections.abc import Iterator

from graphkeep.languages.entry_points import ScannedProject
from graphkeep.languages.language import join, upwards
from graphkeep.languages.registry import PackageRegistry
from graphkeep.languages.typescript.manifests import Manifests


def _package_in(specifier: str) -> str:
    return "/".join(specifier.split("/")[: 2 if specifier.startswith("@") else 1])


def _published(project: ScannedProject, home: str, paths: list[str]) -> Iterator[str]:
    if isinstance(name := Manifests(project.layout.manifests).read(join(home, "package.json")).get("name"), str):
        yield name


def _may_have_held(project: ScannedProject, package: str, path: str) -> bool:
    named = (above for above in upwards(path)[1:] if posixpath.basename(above) == posixpath.basename(package))
    return any(not any(other.startswith(f"{above}/") for other in project.paths) for above in named)


REGISTRY = PackageRegistry("npm", ".ts", _package_in, _published, _may_have_held)
