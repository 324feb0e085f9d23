"""How an import finds its file, by the rules of Node, of tsconfig.json and of workspaces."""

import posixpath
from collections.abc import Iterator
from typing import Any

from graphkeep.languages.language import FILE, LIBRARY, PRELUDE, STANDARD, UNRESOLVED, Layout, Location, join, upwards
from graphkeep.languages.typescript.about import BUILD_TOOLS, TEST_RUNNERS
from graphkeep.languages.typescript.auto_imports import COMPONENT_PREFIX, NUXT, UNPLUGIN, components_of
from graphkeep.languages.typescript.manifests import Manifests, mapping, match_pattern, strings

SUFFIXES = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".d.ts", ".vue")
COMPILED_FROM = {
    ".js": (".ts", ".tsx", ".js", ".jsx", ".d.ts"),
    ".jsx": (".tsx",),
    ".mjs": (".mts",),
    ".cjs": (".cts",),
}
OUTPUT_FOLDERS = frozenset({"dist", "build", "lib", "out", "esm", "cjs", "es", "types"})
ENTRY_FIELDS = ("source", "module", "main", "types", "typings")
# Frameworks set these prefixes themselves, and they nearly always mean the source folder.
SOURCE_ALIASES = {"@/": ("src", "", "app"), "~/": ("src", "app", ""), "$lib/": ("src/lib",), "~~/": ("",), "@@/": ("",)}
DESCRIBED_BY_PRELUDE = frozenset(
    {"pinia", "vue", "@vue/composition-api", "@nuxtjs/composition-api", "svelte", "svelte/store"}
)
NODE_MODULES = frozenset(
    "assert async_hooks buffer child_process cluster crypto dns events fs http http2 https module net os path "
    "perf_hooks process querystring readline stream string_decoder timers tls tty url "
    "util v8 vm worker_threads zlib".split()
)


class ScriptResolver:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._manifests = Manifests(layout.manifests)
        self._components: dict[str, dict[str, str]] = {}

    def resolve(self, importer: str, specifier: str) -> Location:
        folder = posixpath.dirname(importer)
        specifier = specifier.partition("?")[0]
        if specifier in (".", "..") or specifier.startswith(("./", "../")):
            return self._relative(importer, specifier)
        name = "/".join(specifier.split("/")[: 2 if specifier.startswith("@") else 1])
        if file := self._aliased(folder, specifier) or self._auto_imported(folder, specifier):
            return Location(FILE, file)
        if specifier.startswith(("node:", "bun:")) or name in NODE_MODULES:
            return Location(STANDARD)
        subpath = "." + specifier[len(name) :]
        if file := self._in_workspace(folder, name, subpath):
            return Location(FILE, file)
        if specifier in DESCRIBED_BY_PRELUDE:
            return Location(PRELUDE)
        if name not in self._manifests.packages and self._is_dependency(folder, name):
            return Location(LIBRARY)
        # A test runner's alias may name a mock, so it comes last.
        file = self._by_tools(folder, specifier, BUILD_TOOLS) or self._by_convention(folder, specifier)
        file = file or self._by_tools(folder, specifier, rf"{TEST_RUNNERS}|package\.json")
        return Location(FILE, file) if file else Location(UNRESOLVED)

    def submodule(self, package: str, name: str) -> Location | None:
        return None

    def _relative(self, importer: str, specifier: str) -> Location:
        path = join(posixpath.dirname(importer), specifier)
        if path == importer:
            return Location(FILE, path)
        file = self._folder_entry(path) if specifier.endswith((".", "/")) else self._file(path)
        file = file or self._source_of_output(self._manifests.nearest_package(posixpath.dirname(path)), path)
        return Location(FILE, file) if file else Location(UNRESOLVED)

    def _file(self, path: str) -> str | None:
        return self._plain_file(path) or self._folder_entry(path)

    def _plain_file(self, path: str) -> str | None:
        stem, suffix = posixpath.splitext(path)
        candidates = [*(stem + source for source in COMPILED_FROM.get(suffix, ())), path, *(path + s for s in SUFFIXES)]
        return next((file for file in candidates if file in self._layout.sources), None)

    def _folder_entry(self, folder: str) -> str | None:
        package = self._manifests.read(join(folder, "package.json"))
        entries = [join(folder, entry) for field in ENTRY_FIELDS for entry in strings(package.get(field))]
        return next(filter(None, map(self._plain_file, [*entries, join(folder, "index")])), None)

    def _aliased(self, folder: str, specifier: str) -> str | None:
        for options in self._manifests.options_for(folder):
            for targets, filling in match_pattern(options.paths, specifier):
                for target in targets:
                    if file := self._file(join(target.replace("*", filling))):
                        return file
            if options.base_url is not None and (file := self._file(join(options.base_url, specifier))):
                return file
        if specifier.startswith("#"):
            package = self._manifests.nearest_package(folder)
            return self._mapped(
                package, mapping(self._manifests.read(join(package, "package.json")).get("imports")), specifier
            )
        return None

    def _auto_imported(self, folder: str, specifier: str) -> str | None:
        if not specifier.startswith(COMPONENT_PREFIX):
            return None
        package = self._manifests.nearest_package(folder)
        if package not in self._components:
            is_nuxt = self._is_dependency(package, NUXT)
            sources = self._layout.sources if is_nuxt or self._is_dependency(package, UNPLUGIN) else ()
            self._components[package] = components_of(package, sources, names_folders=is_nuxt)
        return self._components[package].get(specifier.removeprefix(COMPONENT_PREFIX))

    def _by_tools(self, folder: str, specifier: str, tools: str) -> str | None:
        """Where several builds of a package give one alias different folders, the nearest to the importer is meant."""
        for package in upwards(folder):
            for targets, filling in match_pattern(self._manifests.aliases_of(package, tools), specifier):
                if files := [file for target in targets if (file := self._file(join(target.replace("*", filling))))]:
                    return _nearest(files, folder)
        return None

    def _by_convention(self, folder: str, specifier: str) -> str | None:
        package = self._manifests.nearest_package(folder)
        for prefix, roots in SOURCE_ALIASES.items():
            if f"{specifier}/".startswith(prefix):
                return next(filter(None, (self._file(join(package, r, specifier[len(prefix) :])) for r in roots)), None)
        return None

    def _in_workspace(self, folder: str, name: str, subpath: str) -> str | None:
        homes = self._manifests.packages.get(name)
        if not homes:
            return None
        home = _nearest(homes, folder)
        file = self._in_package(home, subpath)
        source = self._plain_file(join(home, "src/index")) if subpath == "." else None
        is_compiled = source is not None and source.endswith((".ts", ".tsx"))
        return source if file and is_compiled and _is_loader(home, file) else file

    def _in_package(self, home: str, subpath: str) -> str | None:
        """By its `exports`, else by its entry fields or its folders."""
        manifest = self._manifests.read(join(home, "package.json"))
        exports = manifest.get("exports")
        if exports is not None and not any(key.startswith(".") for key in mapping(exports)):
            exports = {".": exports}
        if file := self._mapped(home, mapping(exports), subpath):
            return file
        entries = [entry for field in ENTRY_FIELDS for entry in strings(manifest.get(field))] if subpath == "." else []
        candidates = [*entries, *([subpath] if subpath != "." else []), join("src", subpath), subpath]
        return next(filter(None, (self._target(home, entry) for entry in candidates)), None)

    def _mapped(self, home: str, table: dict[str, Any], key: str) -> str | None:
        for value, filling in match_pattern(table, key):
            for target in leaves(value):
                if file := self._target(home, target.replace("*", filling)):
                    return file
        return None

    def _target(self, home: str, entry: str) -> str | None:
        path = join(home, entry)
        return self._source_of_output(home, path) or self._file(path)

    def _source_of_output(self, home: str, path: str) -> str | None:
        """The source of a file that the package's build would write."""
        path = path.replace(".d.ts", ".js").replace(".d.mts", ".mjs").replace(".d.cts", ".cjs")
        stem, suffix = posixpath.splitext(path)
        path = stem if suffix in COMPILED_FROM else path
        for options in self._manifests.options_for(home):
            if options.out_dir and path.startswith(options.out_dir + "/"):
                source_root = options.root_dir if options.root_dir is not None else join(home, "src")
                if file := self._file(join(source_root, path[len(options.out_dir) + 1 :])):
                    return file
        pieces = path[len(home) :].strip("/").split("/")
        while (
            len(pieces) > 1 and pieces.pop(0) in OUTPUT_FOLDERS and posixpath.dirname(path) not in self._layout.folders
        ):
            if file := self._file(join(home, "src", *pieces)) or self._file(join(home, *pieces)):
                return file
        return None

    def _is_dependency(self, folder: str, name: str) -> bool:
        manifests = (self._manifests.read(join(path, "package.json")) for path in upwards(folder))
        tables = (
            table for manifest in manifests for key, table in manifest.items() if key.lower().endswith("dependencies")
        )
        return any(name in mapping(table) for table in tables)


def _nearest(paths: list[str], folder: str) -> str:
    return max(paths, key=lambda path: len(posixpath.commonprefix([path.split("/"), folder.split("/")])))


def _is_loader(home: str, entry: str) -> bool:
    """JavaScript at the top of a package that is written in TypeScript only loads what the build writes."""
    return posixpath.dirname(entry) == home and entry.endswith("js")


def leaves(value: object) -> Iterator[str]:
    """Every path under the conditions of an `exports` entry."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
