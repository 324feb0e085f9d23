"""How a Python import finds its file, without knowing the `sys.path` that the code will run with."""

import posixpath
import sys
from collections import defaultdict
from functools import cache, cached_property

from graphkeep.languages.language import (
    FILE,
    FOLDER,
    LIBRARY,
    PRELUDE,
    STANDARD,
    UNRESOLVED,
    Layout,
    Location,
    join,
    upwards,
)

DESCRIBED_BY_PRELUDE = frozenset(
    "builtins typing typing_extensions collections collections.abc contextlib contextvars copy dataclasses "
    "asyncio queue weakref".split()
)
SOURCE_FOLDERS = ("", "src", "lib")


class PythonResolver:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._roots: dict[str, list[str]] = {}
        self._file = cache(self._find_file)
        self._file_under = cache(lambda root, relative: self._file(join(root, relative)))

    def resolve(self, importer: str, specifier: str) -> Location:
        folder = posixpath.dirname(importer)
        dotted = specifier.lstrip(".")
        if levels := len(specifier) - len(dotted):
            path = join(folder, *[".."] * (levels - 1), dotted.replace(".", "/"))
            return self._at(path, bool(dotted)) or Location(UNRESOLVED)
        top = dotted.partition(".")[0]
        if top in sys.stdlib_module_names or specifier in DESCRIBED_BY_PRELUDE:
            # Only a loose script sees its neighbour before the standard library.
            beside = None if self._is_package(folder) else self._file(join(folder, top))
            if beside in (None, importer):
                return Location(PRELUDE if specifier in DESCRIBED_BY_PRELUDE else STANDARD)
            if folder:
                # Nothing says whether this folder holds scripts or is a package without `__init__.py`.
                return Location(UNRESOLVED)
        return self._absolute(importer, folder, dotted)

    def _absolute(self, importer: str, folder: str, dotted: str) -> Location:
        """An import of something other than the standard library. A file anywhere comes before a bare folder."""
        roots, top, relative = self._roots_for(folder), dotted.partition(".")[0], dotted.replace(".", "/")
        for root in roots:
            if (file := self._file_under(root, relative)) and file != importer:
                return Location(FILE, file)
        elsewhere = [file for root in self._packages.get(top, ()) if (file := self._file_under(root, relative))]
        if len(elsewhere) == 1:
            return Location(FILE, elsewhere[0])
        for root in roots:
            if join(root, relative) in self._layout.folders:
                return Location(FOLDER, join(root, relative))
        # A root that is itself a package is imported under its folder's name, which no path shows.
        is_root = "." in dotted and self._is_package("") and self._file(relative.partition("/")[2]) is not None
        return Location(UNRESOLVED if top in self._importable_names or is_root else LIBRARY)

    def submodule(self, package: str, name: str) -> Location | None:
        if package in self._layout.sources:
            package, file = posixpath.split(package)
            if not file.startswith("__init__."):
                return None
        return self._at(join(package, name), True)

    def _at(self, path: str, may_be_module: bool) -> Location | None:
        if file := self._file(path, may_be_module):
            return Location(FILE, file)
        return Location(FOLDER, path) if path in self._layout.folders else None

    def _find_file(self, path: str, may_be_module: bool = True) -> str | None:
        package = posixpath.join(path, "__init__")
        stems = [package, path] if may_be_module else [package]
        candidates = (stem + suffix for suffix in (".py", ".pyi") for stem in stems)
        return next((file for file in candidates if file in self._layout.sources), None)

    def _is_package(self, folder: str) -> bool:
        return self._file(folder, may_be_module=False) is not None

    def _roots_for(self, folder: str) -> list[str]:
        """Where an absolute import may start, nearest first."""
        if folder not in self._roots:
            above = [path for path in upwards(folder) if not path or not self._is_root_hidden(path)]
            candidates = [join(path, source) for path in above for source in SOURCE_FOLDERS]
            candidates += [root for path in above for root in self._declared_roots.get(path, ())]
            self._roots[folder] = [
                root
                for root in dict.fromkeys(candidates)
                if root in self._layout.folders and (root in above or not self._is_root_hidden(root))
            ]
        return self._roots[folder]

    def _is_root_hidden(self, folder: str) -> bool:
        """A package is no import root, unless a manifest or a stray `src/__init__.py` says that it is one."""
        return (
            self._is_package(folder)
            and posixpath.basename(folder) != "src"
            and join(folder, "pyproject.toml") not in self._layout.manifests
            and join(folder, "manage.py") not in self._layout.sources
        )

    @cached_property
    def _declared_roots(self) -> dict[str, list[str]]:
        return {
            posixpath.dirname(path): [join(posixpath.dirname(path), root) for root in _roots_in(text)]
            for path, text in self._layout.manifests.items()
            if path.endswith("pyproject.toml")
        }

    @cached_property
    def _packages(self) -> dict[str, list[str]]:
        """The roots of the top-level packages that another part of the repository could have installed."""
        declared = {root for roots in self._declared_roots.values() for root in roots}
        roots = defaultdict(list)
        for folder in sorted(self._layout.folders):
            parent, name = posixpath.split(folder)
            project = posixpath.dirname(parent) if posixpath.basename(parent) in SOURCE_FOLDERS else parent
            is_project = project in self._declared_roots or join(project, "setup.py") in self._layout.sources
            if name and (parent in declared or is_project) and (self._is_package(folder) or parent != project):
                roots[name].append(parent)
        return roots

    @cached_property
    def _importable_names(self) -> set[str]:
        """Names that a changed `sys.path` could make mean a part of the project."""
        modules = (path.removesuffix("/__init__.py").removesuffix(".py") for path in self._layout.sources)
        split = (posixpath.split(module) for module in modules)
        return {name for parent, name in split if not self._is_package(parent)}


def _roots_in(pyproject: str) -> list[str]:
    import tomllib

    try:
        tool = tomllib.loads(pyproject).get("tool", {})
        setuptools, pytest = tool.get("setuptools", {}), tool.get("pytest", {})
        packages = setuptools.get("packages")
        python_path = pytest.get("ini_options", pytest).get("pythonpath", [])
        roots = [
            *(packages.get("find", {}).get("where", []) if isinstance(packages, dict) else []),
            setuptools.get("package-dir", {}).get(""),
            *(package.get("from") for package in tool.get("poetry", {}).get("packages", [])),
            *(python_path.split() if isinstance(python_path, str) else python_path),
        ]
    except (tomllib.TOMLDecodeError, AttributeError, TypeError):
        return []
    return [root for root in roots if isinstance(root, str)]
