"""Which files each file brings in, and which symbols are used, through re-exports, namespaces and names in text."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from graphkeep.core.ids import symbol_id
from graphkeep.debt.analysis.imports import FILE, PACKAGE, ImportLink
from graphkeep.debt.analysis.pointers import Pointers
from graphkeep.debt.analysis.project import Codebase, package_of
from graphkeep.debt.analysis.scan.record import ONLY_NAMED, Scan
from graphkeep.debt.analysis.watched import is_setting
from graphkeep.languages import language as where
from graphkeep.languages.facts import WHOLE_MODULE
from graphkeep.languages.names import Family

# An alias can lead back to itself with one member more each time.
MAX_MEMBERS = 12
NO_SCAN = Scan()

Members = tuple[str, ...]


class Usage:
    def __init__(self, project: Codebase, links: list[ImportLink]) -> None:
        self._project = project
        self._pointers = Pointers(project)
        self._followed: set[tuple[str, Members]] = set()
        self._found: dict[tuple[str, str], list[str]] = {}
        self._submodule = cache(lambda package, name: project.resolver(Family.PYTHON).submodule(package, name))
        self.brings: dict[str, set[str]] = defaultdict(set)
        self.used: set[str] = set()
        self.loaded: set[str] = set()  # files that are found by name, so that no import shows what is read from them
        self._searches_packages = any(project.scans[path].searches_packages for path in project.production)
        folder_modules = defaultdict(list)
        for path, family in project.family.items():
            if project.is_in_folder_module(path):
                folder_modules[package_of(path)].append(path)
            elif family == "python":
                self.brings[path].update(self._fronts_above(path))
        for paths in folder_modules.values():
            # A ring is the fewest edges through which each file of a package brings in all.
            for path, following in zip(paths, paths[1:] + paths[:1], strict=True):
                self.brings[path].add(following)
        for link in links:
            if link.kind in (FILE, PACKAGE):
                self.brings[link.path].update([link.target] if link.kind == FILE else folder_modules[link.target][:1])
        for path, scan in project.scans.items():
            # A layer or a rule that names a file does not use it.
            if not is_setting(path):
                self._read(path, scan)

    def _fronts_above(self, path: str) -> list[str]:
        """Python runs each `__init__.py` on the way to a module, and a stub goes with its module."""
        fronts = (f"{folder}/__init__.py".lstrip("/") for folder in where.upwards(path)[1:])
        return [front for front in (*fronts, path + "i") if front in self._project.files]

    def _read(self, path: str, scan: Scan) -> None:
        for item in scan.imports if self._project.family.get(path) in ("python", "typescript") else ():
            self.brings[path].update(self._modules(path, item.specifier))
        for specifier, members in scan.uses:
            for module in self._modules(path, specifier):
                self.brings[path].add(module)
                self._follow(module, tuple(filter(None, members.split("."))))
        for pointer in scan.pointers:
            for target, members in self._pointers.named_by(path, pointer):
                self._point(path, target, members)
        for glob in scan.patterns:
            for target in self._pointers.matching(path, glob):
                self._load(path, target)
        if self._searches_packages and self._project.family.get(path) == "python" and path in self._project.production:
            for folder in set(self._packages_handed_on(path, scan)):
                for target in self._pointers.matching("", f"{folder}/**"):
                    self._load(path, target)
        if scan.is_reflective:
            self.used.update(symbol_id(path, export.name) for export in scan.exports)

    def _packages_handed_on(self, path: str, scan: Scan) -> Iterator[str]:
        """The folders of the Python packages that a file passes as a whole, or by name."""
        named = [found for pointer in scan.pointers for found in self._pointers.named_by(path, pointer)]
        named += [(module, members) for specifier, members in scan.uses for module in self._modules(path, specifier)]
        for module, members in named:
            for name in filter(None, members.split(".")):
                if name not in ("__path__", "__name__", "__file__"):
                    module = inner.path if module and (inner := self._submodule(module, name)) else ""
            if module.endswith("/__init__.py") or (module and module not in self._project.files):
                yield module.removesuffix("/__init__.py")

    def _point(self, path: str, target: str, members: str) -> None:
        scan = self._project.scans[target]
        if target == path and not members:
            return
        if members:
            if members.partition(".")[0] in scan.offers or scan.wildcards:
                self.brings[path].add(target)
                self._follow(target, tuple(members.split(".")))
        elif self._project.family[target] == "python" and (
            scan.is_program or any(export.is_registered for export in scan.exports)
        ):
            # Such a module is named to be run, not to be read from.
            self.brings[path].add(target)
        else:
            self._load(path, target)
        if not members and (main := target.replace("__init__.py", "__main__.py")) in self._project.files:
            self.brings[path].add(main)

    def _load(self, path: str, target: str) -> None:
        self.brings[path].add(target)
        if target not in self.loaded:
            self.loaded.add(target)
            self.use_whole(target)

    def _modules(self, path: str, specifier: str) -> list[str]:
        """The files, or Python's folders without one, that an import may mean."""
        if (path, specifier) not in self._found:
            self._found[path, specifier] = self._locate(path, specifier)
        return self._found[path, specifier]

    def _locate(self, path: str, specifier: str) -> list[str]:
        family = self._project.family.get(path)
        if family not in ("python", "typescript"):
            is_python = path.endswith((".py", ".pyi", ".pyx", ".ipynb")) or "." not in path
            family = Family.PYTHON if is_python else Family.TYPESCRIPT
        location = self._project.resolve(family, path, specifier)
        if location.kind in (where.FILE, where.FOLDER):
            return [location.path]
        if location.kind != where.UNRESOLVED or specifier.startswith("."):
            return []
        if family == "python":
            return self._pointers.modules_named(specifier)
        # An alias from a bundler's configuration stands for some folder.
        specifier = specifier.rpartition("!")[2].partition("?")[0]
        return self._pointers.ending_in(specifier) or self._pointers.ending_in(specifier.partition("/")[2])

    def use_whole(self, path: str) -> None:
        self._follow(path, ())

    def _follow(self, module: str, members: Members) -> None:
        waiting = [(module, members)]
        while waiting:
            step = module, members = waiting.pop()
            if step not in self._followed and members[:1] != (ONLY_NAMED,) and len(members) <= MAX_MEMBERS:
                self._followed.add(step)
                waiting += self._member(module, members) if members else self._whole(module)

    def _whole(self, module: str) -> list[tuple[str, Members]]:
        scan = self._project.scans.get(module, NO_SCAN)
        self.used.update(symbol_id(module, export.name) for export in scan.exports)
        # Any Python module offers what it imports, but only a package's front does so on purpose.
        is_python = module.endswith((".py", ".pyi"))
        names = [] if is_python and "__init__." not in module else [n for n in scan.offers if n[:1] != "_"]
        passed_on = [found for specifier in scan.wildcards for found in self._modules(module, specifier)]
        return [*((module, (name,)) for name in names), *((found, ()) for found in passed_on)]

    def _member(self, module: str, members: Members) -> list[tuple[str, Members]]:
        scan, name, rest = self._project.scans.get(module, NO_SCAN), members[0], members[1:]
        steps: list[tuple[str, Members]] = []
        if name not in scan.offers:
            steps += [(found, members) for specifier in scan.wildcards for found in self._modules(module, specifier)]
            # The default import of a CommonJS module is the module.
            steps += [(module, rest)] * (name == "default")
            name, rest = WHOLE_MODULE, members
        for specifier, origin in scan.offers.get(name, ()):
            if specifier:
                steps += [(found, (origin, *rest) if origin else rest) for found in self._modules(module, specifier)]
            else:
                self.used.add(symbol_id(module, origin))
        is_package = module.endswith(("__init__.py", "__init__.pyi")) or scan is NO_SCAN
        if is_package and (inner := self._submodule(module, members[0])):
            steps.append((inner.path, members[1:]))
        return steps
