"""Where a module's file lies, and which crate a name stands for, by the repository's Cargo.toml files."""

import posixpath
import re
import tomllib
from collections import defaultdict
from functools import cached_property
from typing import Any

from graphkeep.languages.language import FILE, LIBRARY, STANDARD, UNRESOLVED, Layout, Location, join, upwards

# A specifier is a path from a crate's name, or one of these. No such path starts with a dot.
PARENT_MODULE = ".."
CHILD_MODULE = "./"  # before the candidates for its file, with a line break between them

STANDARD_CRATES = frozenset({"std", "core", "alloc", "proc_macro", "test"})
OWNS_ITS_FOLDER = ("mod.rs", "lib.rs", "main.rs")
TARGET_PATH = re.compile(r"(?:^|/)(?:lib|main|build|(?:bin|tests|examples|benches)/[^/]+)\.rs$")
SIDE_FOLDERS = r"\b(?:examples?|tests?|xtask|fuzz|benches|tools)/"
PROGRAM_PATH = re.compile(rf"^(?!.*{SIDE_FOLDERS}).*\bsrc/(?:main\.rs$|bin/)")
# Only a registry shows these.
ADVERTISING = ("categories", "documentation", "keywords", "readme")

Table = dict[str, Any]


def module_name(path: str) -> str:
    """The same for `a/b.rs` and `a/b/mod.rs`."""
    return "mod " + path.removesuffix(".rs").removesuffix("/mod")


def child_files(path: str, inner: list[str], name: str, given: str) -> list[str]:
    """The files that `mod name;` may mean, inside the inline modules `inner`. `given` is its `path` attribute."""
    folder, file = posixpath.split(path)
    # Any file may be a crate's root, and then its children lie beside it.
    homes = [folder] if file in OWNS_ITS_FOLDER or (given and not inner) else [path.removesuffix(".rs"), folder]
    homes = homes[::-1] if TARGET_PATH.search(path) else homes
    return [
        join(home, *inner, end) for home in homes for end in ([given] if given else [f"{name}.rs", f"{name}/mod.rs"])
    ]


def _table(owner: Table, *keys: str) -> Table:
    for key in keys:
        owner = found if isinstance(found := owner.get(key), dict) else {}
    return owner


def _patch_for(manifest: Table, package: str) -> Table:
    sources = [_table(manifest, "patch", source) for source in _table(manifest, "patch")]
    return next((_table(source, package) for source in reversed(sources) if package in source), {})


class CrateResolver:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._crates: dict[str, dict[str, Location]] = {}

    def resolve(self, importer: str, specifier: str) -> Location:
        if specifier == PARENT_MODULE:
            return self._first(self._parents(importer))
        if specifier.startswith(CHILD_MODULE):
            return self._first([path for path in specifier.removeprefix(CHILD_MODULE).split("\n") if path != importer])
        name = specifier.partition("::")[0]
        home = next((folder for folder in upwards(posixpath.dirname(importer)) if folder in self._manifests), None)
        if home is not None and home not in self._crates:
            self._crates[home] = self._crates_for(home)
        known = self._crates[home].get(name) if home is not None else None
        return known or Location(STANDARD if name in STANDARD_CRATES else UNRESOLVED)

    def submodule(self, package: str, name: str) -> Location | None:
        return None

    def is_crate(self, home: str) -> bool:
        return "package" in self._manifests.get(home, {})

    def is_library(self, home: str) -> bool:
        """One that others may depend on: it can be published, or the repository has no program that it could serve."""
        package = _table(self._manifests[home], "package")
        if self._library(home)[1].kind != FILE:
            return False
        has_program = any(PROGRAM_PATH.search(path) for path in self._layout.sources)
        can_be_published = "description" in package and package.get("publish") not in (False, [])
        is_part = bool(home) and home in self._parts and package.keys().isdisjoint(ADVERTISING)
        return not has_program or (can_be_published and not is_part)

    @cached_property
    def _parts(self) -> set[str]:
        """The crates that others here take only by their path. Cargo publishes no such dependency without a version."""
        with_version: dict[str, list[bool]] = defaultdict(list)
        for home, manifest in self._manifests.items():
            tables = (_table(manifest, "dependencies"), _table(manifest, "workspace", "dependencies"))
            for entry in (_table(listed, key) for listed in tables for key in listed):
                if "path" in entry and not re.search(SIDE_FOLDERS, f"{home}/"):
                    with_version[join(home, str(entry["path"]))].append("version" in entry)
        return {home for home, versions in with_version.items() if not any(versions)}

    def _first(self, paths: list[str]) -> Location:
        return next((Location(FILE, path) for path in paths if path in self._layout.sources), Location(UNRESOLVED))

    def _parents(self, path: str) -> list[str]:
        if TARGET_PATH.search(path) or path in self.stated_roots:
            return []
        folder = posixpath.dirname(path.removesuffix("/mod.rs"))
        return [join(folder, "mod.rs"), f"{folder}.rs", join(folder, "lib.rs"), join(folder, "main.rs")]

    @cached_property
    def _manifests(self) -> dict[str, Table]:
        """By folder. One that is broken reads as empty."""
        manifests: dict[str, Table] = {}
        for path, text in sorted(self._layout.manifests.items()):
            if posixpath.basename(path) == "Cargo.toml":
                try:
                    manifests[posixpath.dirname(path)] = tomllib.loads(text)
                except (tomllib.TOMLDecodeError, RecursionError):
                    manifests[posixpath.dirname(path)] = {}
        return manifests

    @cached_property
    def stated_roots(self) -> set[str]:
        return {
            join(home, str(target["path"]))
            for home, manifest in self._manifests.items()
            for kind in ("lib", "bin", "test", "example", "bench")
            for target in (manifest[kind] if isinstance(manifest.get(kind), list) else [manifest.get(kind)])
            if isinstance(target, dict) and "path" in target
        }

    def _library(self, home: str) -> tuple[str, Location]:
        manifest = self._manifests.get(home, {})
        library = _table(manifest, "lib")
        name = str(library.get("name") or _table(manifest, "package").get("name", "")).replace("-", "_")
        return name, self._first([join(home, str(library.get("path", "src/lib.rs")))])

    def _crates_for(self, home: str) -> dict[str, Location]:
        manifest = self._manifests[home]
        top = next((folder for folder in upwards(home) if "workspace" in self._manifests.get(folder, {})), home)
        targets = _table(manifest, "target")
        crates = dict([self._library(home)])
        for holder in [manifest, *(_table(targets, condition) for condition in targets)]:
            for listed in [_table(holder, key) for key in holder if key.endswith("dependencies")]:
                crates.update(self._dependency(key, _table(listed, key), home, top) for key in listed)
        return crates

    def _dependency(self, key: str, entry: Table, home: str, top: str) -> tuple[str, Location]:
        """The name that code has for it, and where it is. `top` is the folder of the workspace."""
        if entry.get("workspace"):
            entry, home = _table(self._manifests[top], "workspace", "dependencies", key), top
        is_renamed, spelled = "package" in entry, key.replace("-", "_")
        if "path" not in entry:
            entry, home = _patch_for(self._manifests[top], str(entry.get("package", key))), top
        if "path" not in entry:
            return spelled, Location(LIBRARY)
        name, location = self._library(join(home, str(entry["path"])))
        return name if name and not is_renamed else spelled, location if location.kind == FILE else Location(LIBRARY)
