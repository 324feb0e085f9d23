"""Which target a Swift file belongs to, by the repository's `Package.swift` files. All other files make up one."""

import posixpath
import re
from functools import cached_property

from graphkeep.languages.language import LIBRARY, NAMESPACE, NO_TARGET, Layout, Location, Target, join, upwards

MANIFEST = "Package.swift"
TARGET_START = re.compile(r"\.(?:target|executableTarget|testTarget|macro|plugin)\s*\(\s*name:\s*\"([^\"]+)\"")
PATH = re.compile(r'\bpath:\s*"([^"]*)"')
COMMENT = re.compile(r"^\s*//.*", re.MULTILINE)
DEFAULT_FOLDERS = ("Sources", "Source", "src", "Tests", "Plugins")


class SwiftResolver:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout

    def resolve(self, importer: str, specifier: str) -> Location:
        folders = [target.folder for target in self._targets.values() if _module_name(target.name) == specifier]
        for above in upwards(posixpath.dirname(importer)):
            near = [folder for folder in folders if not above or f"{folder}/".startswith(f"{above}/")]
            # An Xcode project names a target's folder after it.
            usual = [] if folders else [join(above, specifier), join(above, "Sources", specifier)]
            if found := near or [f for f in usual if f in self._swift_folders and not importer.startswith(f + "/")]:
                return Location(NAMESPACE, found[0], f"swift:{found[0]}")
        return Location(LIBRARY)

    def submodule(self, package: str, name: str) -> Location | None:
        return None

    def target_of(self, path: str) -> Target:
        return next((self._targets[f] for f in upwards(posixpath.dirname(path)) if f in self._targets), NO_TARGET)

    def target_folders(self) -> set[str]:
        return set(self._targets)

    @cached_property
    def _swift_folders(self) -> set[str]:
        return {above for folder in self._layout.folders_with(".swift") for above in upwards(folder)}

    @cached_property
    def _targets(self) -> dict[str, Target]:
        declared = [
            target
            for path, text in self._layout.manifests.items()
            if posixpath.basename(path) == MANIFEST
            for target in self._declared_in(posixpath.dirname(path), COMMENT.sub("", text))
        ]
        direct = {target.name: target.dependencies for target in declared}
        return {target.folder: target._replace(dependencies=_reached(target, direct)) for target in declared}

    def _declared_in(self, package: str, text: str) -> list[Target]:
        found, end = [], 0
        for start in TARGET_START.finditer(text):
            # One inside another names a dependency.
            if start.start() >= end:
                end = _closing(text, start.end())
                arguments, name = text[start.end() : end], start[1]
                paths = PATH.findall(arguments)[:1] or [f"{folder}/{name}" for folder in DEFAULT_FOLDERS] + ["Sources"]
                folders = [folder for path in paths if (folder := join(package, path)) in self._layout.folders]
                found += [Target(name, f, tuple(re.findall(r'"([^"]+)"', arguments))) for f in folders[:1] if f]
        return found


def _module_name(target: str) -> str:
    return re.sub(r"\W", "_", target)


def _closing(text: str, start: int) -> int:
    depth = 1
    for mark in re.compile(r"[()]").finditer(text, start):
        if not (depth := depth + (1 if mark[0] == "(" else -1)):
            return mark.start()
    return len(text)


def _reached(target: Target, direct: dict[str, tuple[str, ...]]) -> tuple[str, ...]:
    names = [target.name]
    for name in names:
        names += [other for other in dict.fromkeys(direct[name]) if other in direct and other not in names]
    return tuple(names[1:])
