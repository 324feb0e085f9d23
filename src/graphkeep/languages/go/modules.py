"""How a Go import path finds its package, through the repository's go.mod files."""

import posixpath
import re
from functools import cached_property

from graphkeep.languages.language import LIBRARY, NAMESPACE, STANDARD, Layout, Location, join, upwards

MODULE_LINE = re.compile(r'^\s*module\s+(?:\(\s*)?"?([^\s"]+)', re.MULTILINE)
LOCAL_REPLACEMENT = re.compile(r"^\s*(?:replace\s+)?([^\s/]\S*)(?:\s+v\S+)?\s*=>\s*(\.\S*)", re.MULTILINE)


def namespace_of(folder: str) -> str:
    return f"go:{folder}"


class GoResolver:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout

    def resolve(self, importer: str, specifier: str) -> Location:
        above = upwards(posixpath.dirname(importer))
        home = next((folder for folder in above if folder in self._modules), None)
        is_standard = "." not in specifier.partition("/")[0]
        for folder in self._candidates(home, specifier, is_standard):
            if folder in self._packages:
                return Location(NAMESPACE, folder or ".", namespace_of(folder))
        return Location(STANDARD if is_standard else LIBRARY)

    def submodule(self, package: str, name: str) -> Location | None:
        return None

    def _candidates(self, home: str | None, specifier: str, is_standard: bool) -> list[str]:
        homes = [(name, folder) for folder, name in self._modules.items()]
        if home is not None:
            replaced = LOCAL_REPLACEMENT.findall(self._layout.manifests[join(home, "go.mod")])
            homes = [*((name, join(home, path)) for name, path in replaced), (self._modules[home], home), *homes]
        fitting = [(name, folder) for name, folder in homes if f"{specifier}/".startswith(f"{name}/")]
        fitting.sort(key=lambda module: -len(module[0]))
        candidates = [join(folder, specifier[len(name) + 1 :]) for name, folder in fitting]
        if home is None and not is_standard:
            # Without go.mod nothing names the repository, but a path's host, owner and name come before its folders.
            candidates += ["/".join(specifier.split("/")[3:]) or specifier]
        return candidates

    @cached_property
    def _modules(self) -> dict[str, str]:
        return {
            posixpath.dirname(path): match[1]
            for path, text in sorted(self._layout.manifests.items())
            if posixpath.basename(path) == "go.mod" and (match := MODULE_LINE.search(text))
        }

    @cached_property
    def _packages(self) -> set[str]:
        return {posixpath.dirname(path) for path in self._layout.sources if path.endswith(".go")}
