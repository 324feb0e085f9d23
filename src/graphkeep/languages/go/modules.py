"""How a Go import path finds its package, through the repository's go.mod and go.work files."""

import posixpath
from functools import cached_property

from graphkeep.languages.go.manifests import Manifest, read_manifest
from graphkeep.languages.language import LIBRARY, NAMESPACE, STANDARD, Layout, Location, join, upwards


def namespace_of(folder: str) -> str:
    return f"go:{folder}"


def is_standard(specifier: str) -> bool:
    return "." not in specifier.partition("/")[0]


class GoResolver:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._visible: dict[str | None, dict[str, str | None]] = {}

    def resolve(self, importer: str, specifier: str) -> Location:
        above = upwards(posixpath.dirname(importer))
        home = next((folder for folder in above if folder in self._modules), None)
        for folder in self._candidates(home, specifier):
            if folder in self._packages:
                return Location(NAMESPACE, folder or ".", namespace_of(folder))
        return Location(STANDARD if is_standard(specifier) else LIBRARY)

    def submodule(self, package: str, name: str) -> Location | None:
        return None

    def _candidates(self, home: str | None, specifier: str) -> list[str]:
        if home not in self._visible:
            self._visible[home] = self._modules_seen_from(home)
        folders = self._visible[home]
        candidates = [
            join(folder, specifier[len(name) + 1 :])
            for name in upwards(specifier)
            if (folder := folders.get(name)) is not None
        ]
        if home is None and not is_standard(specifier):
            # Without go.mod nothing names the repository, but a path's host, owner and name come before its folders.
            candidates += ["/".join(specifier.split("/")[3:]) or specifier]
        return candidates

    def _modules_seen_from(self, home: str | None) -> dict[str, str | None]:
        """The folder of each module name. A later source overrides an earlier one, as in the go command."""
        modules = self._modules
        # A module that nothing points to is taken for the repository's own, and of namesakes for the nearest.
        steps = (home or "").split("/")
        by_distance = sorted(modules, key=lambda path: len(posixpath.commonprefix([path.split("/"), steps])))
        folders: dict[str, str | None] = {modules[folder].module: folder for folder in by_distance}
        if home is None:
            return folders
        work = next((self._workspaces[folder] for folder in upwards(home) if folder in self._workspaces), None)
        work = work if work and home in work.used else Manifest("", [], {})
        used = [*(folder for folder in work.used if folder in modules), home]
        for manifest in [*(modules[folder] for folder in used), work]:
            folders |= manifest.replaced
        return folders | {modules[folder].module: folder for folder in used}

    @cached_property
    def _modules(self) -> dict[str, Manifest]:
        return {folder: manifest for folder, manifest in self._read("go.mod").items() if manifest.module}

    @cached_property
    def _workspaces(self) -> dict[str, Manifest]:
        return self._read("go.work")

    def _read(self, name: str) -> dict[str, Manifest]:
        texts = sorted(self._layout.manifests.items())
        return {posixpath.dirname(p): read_manifest(p, text) for p, text in texts if posixpath.basename(p) == name}

    @cached_property
    def _packages(self) -> set[str]:
        return {posixpath.dirname(path) for path in self._layout.sources if path.endswith(".go")}
