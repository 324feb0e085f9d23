"""The packages that a Go module offers to other repositories."""

import posixpath
import re
from collections.abc import Iterator

from graphkeep.languages.entry_points import ScannedProject, inside
from graphkeep.languages.go.manifests import read_manifest
from graphkeep.languages.language import join, upwards
from graphkeep.languages.registry import PackageRegistry, published_from

VERSION = re.compile(r"[/.]v\d+$")


def _import_path(project: ScannedProject, home: str, path: str) -> str:
    manifest = join(home, "go.mod")
    module = read_manifest(manifest, project.layout.manifests.get(manifest, "")).module
    return module and join(module, posixpath.dirname(inside(home, path)))


def _published(project: ScannedProject, home: str, paths: list[str]) -> Iterator[str]:
    one_a_folder = {posixpath.dirname(path): path for path in paths if not project.scans[path].is_program}
    return filter(None, (_import_path(project, home, path) for path in one_a_folder.values()))


def _may_have_held(project: ScannedProject, package: str, path: str) -> bool:
    return (home := published_from(project, path)) is not None and package == _import_path(project, home, path)


def _is_required(project: ScannedProject, importer: str, specifier: str) -> bool:
    """A module's name needs no dot where go.mod says where it lies."""
    manifest = project.layout.manifests.get(join(published_from(project, importer) or "", "go.mod"), "")
    return bool(set(upwards(specifier)).intersection(manifest.split()) - {"go"})


def _own_names(specifier: str) -> list[str]:
    """A package names itself, nearly always after the end of its path: `go-redis/v9` is `redis`."""
    last = VERSION.sub("", specifier).rpartition("/")[2]
    return [specifier.rpartition("/")[2], re.sub(r"\W", "", last), *re.split(r"\W", last)]


REGISTRY = PackageRegistry("go", ".go", lambda path: path, _published, _may_have_held, _is_required, _own_names)
