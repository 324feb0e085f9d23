"""The files that entry points reach, over the usage that the linker has stored. A language adds where code starts."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import takewhile

from graphkeep.core.config.model import matcher
from graphkeep.core.ids import SymbolId, path_of
from graphkeep.core.reach import reached_from
from graphkeep.debt.analysis.project import Codebase, package_of
from graphkeep.debt.analysis.watched import is_setting
from graphkeep.languages.entry_points import EntryPoints, entry_points_of
from graphkeep.languages.names import Family
from graphkeep.languages.naming import embeds_code, naming_of
from graphkeep.languages.scan.record import ENTRY, IGNORE, Scan

RULES = ("unreachable-file", "unreachable-package")
# Fewer modules of one kind may well be left over together.
PLUGINS = 4


class LiveFiles:
    def __init__(self, project: Codebase, *, sees_all_users: bool) -> None:
        self._project = project
        self.languages = {f: found for f in sorted(set(project.family.values())) if (found := entry_points_of(f))}
        # A layer or a rule that names a file does not use it.
        self.usage = {path: usage for path, usage in project.usage.items() if not is_setting(path)}
        self.brings = defaultdict(list, {path: list(usage.brings) for path, usage in self.usage.items()})
        self.judged = {p for p in project.production if project.family[p] in self.languages and not embeds_code(p)}
        # These are found by name, so that no import shows what is read from them.
        self.loaded = {path for usage in self.usage.values() for path in usage.loads}
        self._join_folder_modules()
        self._load_searched_packages()
        self.entries = project.files.keys() - self.judged
        self.undecided = set() if sees_all_users else set(self.judged)  # nothing shows where their code starts
        self.named: set[str] = set()  # their exports need no import
        self.plugins: set[str] = set()  # they only look as if something loaded them
        self._public: set[str] = set()
        self._dispatched: set[str] = set()
        self._of_libraries: set[str] = set()
        self._declared = self._declared_entries()
        self._find_entries()
        self.offered = self._public | self._of_libraries
        self._load_plugin_folders()
        starts = self.entries | self.undecided | (self.usage.keys() - project.files.keys())
        self.reached = reached_from(starts, self.brings.__getitem__)
        self.needed = reached_from(starts - project.tests, self.brings.__getitem__)  # without the tests
        # An instance of any type in these may come into the hands of another project, or of a dispatcher.
        self.shared = reached_from(self._public, self.brings.__getitem__) | self._declared | self._dispatched

    def is_reachable(self, path: str) -> bool:
        return path in self.reached or self._is_empty(path)

    def is_for_tests(self, path: str) -> bool:
        """One that a test loads by name, or that registers something, may be a plugin of the runner."""
        if path in self.needed or path in self.loaded or path not in self.reached or self._is_empty(path):
            return False
        declarations = self._project.scans[path].declarations
        return self.is_applications(path) and not any(item.is_export and item.is_registered for item in declarations)

    def only_passes_on(self, path: str) -> bool:
        """A barrel. Where nothing imports one, the dead code is at most what it passes on."""
        usage, own = self.usage.get(path), self._project.scans[path].declarations
        return usage is not None and bool(usage.passed_symbols or usage.passed_modules) and not own

    def is_applications(self, path: str) -> bool:
        """Production code of a project that is run."""
        return path in self.judged and path not in self._of_libraries

    def imported_whole(self, users: Collection[str]) -> tuple[set[str], set[SymbolId]]:
        """The modules that these files or outsiders use as a whole, and the symbols that those pass on."""
        usage = self.usage
        modules = (usage[path].modules for path in users if path in usage)
        starts = self.loaded.union(self.undecided, self._public, self._project.generated, *modules)
        whole = reached_from(starts, lambda module: usage[module].passed_modules if module in usage else ())
        return whole, set[SymbolId]().union(*(usage[path].passed_symbols for path in whole & usage.keys()))

    def _is_empty(self, path: str) -> bool:
        return not self._project.scans[path].has_code and not self._project.is_in_folder_module(path)

    def _join_folder_modules(self) -> None:
        for path in filter(self._project.is_in_folder_module, self._project.files):
            self.brings[path].append(package_of(path))
            self.brings[package_of(path)].append(path)

    def _load_searched_packages(self) -> None:
        """Where some code imports all modules of a package that it is given, any that is handed on may be that one."""
        project = self._project
        families = {project.family[path] for path in project.production if project.scans[path].searches_packages}
        modules = [path for path, family in project.family.items() if naming_of(family).suffixes] if families else []
        for path in (path for path in project.production if project.family[path] in families):
            for folder in self.usage[path].packages if path in self.usage else ():
                inside = _starting_with(f"{folder}/", modules)
                self.brings[path] += inside
                self.loaded.update(inside)

    def _load_plugin_folders(self) -> None:
        """Where nothing imports most modules of a folder, and those offer the same, something loads them by name."""
        project = self._project
        known = self.entries.union(*(brought for path, brought in self.brings.items() if path not in project.tests))
        folders = defaultdict(list)
        for path in self.judged:
            folders[package_of(path)].append(path)
        for paths in folders.values():
            scans = [project.scans[path] for path in paths if path not in known]
            offers = Counter(offer for scan in scans for offer in _offers(scan))
            if any(number >= PLUGINS and 2 * number > len(paths) for number in offers.values()):
                self.plugins.update(paths)
        self.entries |= self.plugins
        self.loaded |= self.plugins

    def _declared_entries(self) -> set[str]:
        """By the config, or by a mark."""
        scans, is_listed = self._project.scans, matcher(self._project.config.entries)
        marks = ((path, mark) for path in self.judged for mark in scans[path].marks)
        return set(filter(is_listed, self.judged)) | {path for path, m in marks if m.kind == ENTRY and not m.symbol}

    def _find_entries(self) -> None:
        project = self._project
        marks = [(path, mark) for path in self.judged for mark in project.scans[path].marks]
        starts = self._declared.union(path for path, mark in marks if mark.kind == ENTRY)
        starts.update(map(path_of, project.graph.route_handlers()))
        # What is kept on purpose keeps what it uses.
        excused = {path for path, mark in marks if mark.kind == IGNORE and mark.rule in RULES}
        named = {path for origin, usage in self.usage.items() if origin not in project.files for path in usage.brings}
        self.loaded |= self._declared | excused
        self.entries |= (starts | excused) & project.files.keys()
        for family, language in self.languages.items():
            self._ask_language(family, language, starts | named)

    def _ask_language(self, family: Family, language: EntryPoints, known_starts: set[str]) -> None:
        for home, paths in self._project.by_home(family).items():
            judged = [path for path in paths if path in self.judged]
            found = language.files(self._project, home, judged)
            own = {*found.run, *found.loaded, *found.public, *found.shared, *found.named}
            self.entries.update(own, found.tools)
            self.loaded.update(found.loaded, found.tools)
            if found.shared:
                others = self.usage.keys() - self._project.layout.manifests.keys() - set(found.tools)
                self.loaded -= set(found.shared).difference(
                    self._declared, *(self.usage[path].loads for path in others)
                )
            self._public.update(found.public)
            self.named.update(found.named)
            self._dispatched.update(found.dispatched)
            if found.public and not set(found.run).difference(found.public):
                self._of_libraries.update(judged)
            if not own.union(known_starts.intersection(paths)).difference(found.tools):
                self.undecided.update(judged)


def _offers(scan: Scan) -> set[str]:
    """What a loader may ask of a module: a name, or a class with some base."""
    return {name for item in scan.declarations if item.is_export for name in (item.name, *item.bases)}


def _starting_with(start: str, ordered: list[str]) -> list[str]:
    return list(takewhile(lambda path: path.startswith(start), ordered[bisect_left(ordered, start) :]))
