"""How the name after `require` finds its file, without knowing `package.path`."""

import posixpath
import re
from functools import cached_property

from graphkeep.languages.language import FILE, LIBRARY, UNRESOLVED, Layout, Location, join, upwards

SOURCE_FOLDERS = ("", "lua", "src", "lib")
ROCK_MODULE = re.compile(r"""(?:\[\s*["']([\w.-]+)["']\s*\]|(\w+))\s*=\s*["']([^"']+\.lua)["']""")


class LuaResolver:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout

    def resolve(self, importer: str, specifier: str) -> Location:
        stem = specifier.removeprefix("./").replace(".", "/")
        endings = [specifier] if specifier.endswith(".lua") else [f"{stem}.lua", f"{stem}/init.lua"]
        above = upwards(posixpath.dirname(importer))
        listed = [self._rocks.get(folder, {}).get(specifier, "") for folder in above]
        near = [
            join(root, source, ending) for root in self._roots(above) for source in SOURCE_FOLDERS for ending in endings
        ]
        plugins = [path for ending in endings for path in self._layout.ending_in(f"lua/{ending}")]
        for path in [*listed, *near, *(plugins if len(plugins) == 1 else ())]:
            if path in self._layout.sources:
                return Location(FILE, path)
        is_there = any(path != importer for ending in endings for path in self._layout.ending_in(ending))
        return Location(UNRESOLVED if is_there else LIBRARY)

    def submodule(self, package: str, name: str) -> Location | None:
        return None

    def _roots(self, above: list[str]) -> list[str]:
        """A loose script finds its neighbours. In a plugin or a rock, names start at the top."""
        tops = (i for i, folder in enumerate(above) if posixpath.basename(folder) == "lua" or folder in self._rocks)
        top = next(tops, 0)
        is_in_tests = any(posixpath.basename(folder) in ("spec", "test", "tests", "examples") for folder in above[:top])
        return above[top:] + above[:top] if is_in_tests else above[top:]

    @cached_property
    def _rocks(self) -> dict[str, dict[str, str]]:
        """The files that each folder's rockspecs name, by module."""
        rocks: dict[str, dict[str, str]] = {}
        for path, text in sorted(self._layout.manifests.items()):
            if path.endswith(".rockspec"):
                folder = re.sub(r"(?:^|/)rockspecs?$", "", posixpath.dirname(path))
                modules = {quoted or bare: join(folder, file) for quoted, bare, file in ROCK_MODULE.findall(text)}
                rocks.setdefault(folder, {}).update(modules)
        return rocks
