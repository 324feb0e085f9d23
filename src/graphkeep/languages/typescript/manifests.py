"""package.json and tsconfig.json, read as far as imports depend on them. One that is broken reads as empty."""

import json
import posixpath
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from graphkeep.core.jsonc import as_strict_json
from graphkeep.languages.language import join, upwards
from graphkeep.languages.typescript.aliases import aliases_in

# In a configuration that others extend, it is the folder of the last of them.
CONFIG_FOLDER = "${configDir}"


class CompilerOptions(NamedTuple):
    """Paths are from the repository's root."""

    paths: dict[str, list[str]]
    base_url: str | None
    root_dir: str | None
    out_dir: str | None


def mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def strings(value: object) -> list[str]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]


def match_pattern(table: Mapping[str, Any], text: str) -> list[tuple[Any, str]]:
    """The entries whose keys match, most specific first, each with what its `*` stands for."""
    matches = [(table[text], "")] if text in table else []
    for key in sorted(table, key=lambda key: -key.find("*")):
        before, star, after = key.partition("*")
        if star and text.startswith(before) and text[len(before) :].endswith(after):
            matches.append((table[key], text[len(before) : len(text) - len(after)]))
    return matches


class Manifests:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts = texts
        self._parsed: dict[str, dict[str, Any]] = {}
        self._options: dict[str, list[CompilerOptions]] = {}
        self._aliases: dict[str, dict[str, dict[str, list[str]]]] = {}

    def read(self, path: str) -> dict[str, Any]:
        if path not in self._parsed:
            try:
                self._parsed[path] = mapping(json.loads(as_strict_json(self._texts.get(path, "{}"))))
            except (ValueError, RecursionError):
                self._parsed[path] = {}
        return self._parsed[path]

    @cached_property
    def packages(self) -> dict[str, list[str]]:
        """The folders of the repository's own packages, by name."""
        homes: dict[str, list[str]] = {}
        for path in sorted(path for path in self._texts if posixpath.basename(path) == "package.json"):
            for name in strings(self.read(path).get("name")):
                homes.setdefault(name, []).append(posixpath.dirname(path))
        return homes

    def nearest_package(self, folder: str) -> str:
        return next((path for path in upwards(folder) if join(path, "package.json") in self._texts), "")

    def aliases_of(self, package: str, tools: str) -> dict[str, list[str]]:
        """The targets by pattern, from those of a package's files whose names match `tools`."""
        if tools not in self._aliases:
            by_package = self._aliases[tools] = {}
            for path in sorted(path for path in self._texts if re.fullmatch(tools, posixpath.basename(path))):
                home = self.nearest_package(posixpath.dirname(path))
                for pattern, targets in aliases_in(path, self._texts[path], home):
                    by_package.setdefault(home, {}).setdefault(pattern, []).extend(targets)
        return self._aliases[tools].get(package, {})

    def options_for(self, folder: str) -> list[CompilerOptions]:
        """Those of the nearest configuration, then those of the projects that it refers to in its own folder."""
        if folder not in self._options:
            names = (join(above, name) for above in upwards(folder) for name in ("tsconfig.json", "jsconfig.json"))
            paths = [path for path in names if path in self._texts][:1]
            for path in paths[:1]:
                references = self.read(path).get("references")
                for reference in references if isinstance(references, list) else ():
                    named = [join(posixpath.dirname(path), name) for name in strings(mapping(reference).get("path"))]
                    paths += [name for name in named if posixpath.dirname(name) == posixpath.dirname(path)]
            self._options[folder] = [self._compiler_options(path) for path in paths]
        return self._options[folder]

    def _compiler_options(self, path: str) -> CompilerOptions:
        settings = self._inherited(path, {path})

        def located(home: str, value: str) -> str:
            if value.startswith(CONFIG_FOLDER):
                return join(posixpath.dirname(path), "./" + value.removeprefix(CONFIG_FOLDER))
            return join(home, value)

        def folder_of(key: str) -> str | None:
            value, home = settings.get(key, (None, ""))
            return located(home, value) if isinstance(value, str) else None

        stated, paths_home = settings.get("paths", (None, ""))
        base_url = folder_of("baseUrl")
        base = paths_home if base_url is None else base_url
        paths = {key: [located(base, target) for target in strings(listed)] for key, listed in mapping(stated).items()}
        return CompilerOptions(paths, base_url, folder_of("rootDir"), folder_of("outDir"))

    def _inherited(self, path: str, seen: set[str]) -> dict[str, tuple[object, str]]:
        """Each compiler option, with the folder of the file that sets it."""
        config, folder = self.read(path), posixpath.dirname(path)
        settings: dict[str, tuple[object, str]] = {}
        for name in strings(config.get("extends")):
            if (parent := self._extended(folder, name)) and parent not in seen:
                seen.add(parent)
                settings |= self._inherited(parent, seen)
        return settings | {key: (value, folder) for key, value in mapping(config.get("compilerOptions")).items()}

    def _extended(self, folder: str, name: str) -> str | None:
        bases = [join(folder, name)]
        for package, homes in self.packages.items():
            if f"{name}/".startswith(f"{package}/"):
                bases.append(join(homes[0], name[len(package) + 1 :]))
        candidates = (path for base in bases for path in (base, base + ".json", join(base, "tsconfig.json")))
        return next((path for path in candidates if path in self._texts), None)
