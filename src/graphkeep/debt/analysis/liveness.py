"""What is alive: the files that entry points reach, and the exports that something uses or may use."""

import re
from collections import defaultdict
from collections.abc import Iterable

from graphkeep.core.config.model import matcher
from graphkeep.core.ids import path_of, split_id, symbol_id
from graphkeep.debt.analysis.entries import FINDERS
from graphkeep.debt.analysis.entries.python import registered_heirs
from graphkeep.debt.analysis.imports import ImportLink
from graphkeep.debt.analysis.project import Codebase, package_of
from graphkeep.debt.analysis.scan.record import ENTRY, Export
from graphkeep.debt.analysis.usage import Usage
from graphkeep.debt.analysis.watched import embeds_code, is_setting
from graphkeep.languages import family_of
from graphkeep.languages.names import Family

# One plain word in a string is too often just a word. Several joined are a name.
COMPOUND = re.compile(r".+(?:_.|[A-Z])")
# Frameworks and plugin hosts look these up in a module.
HOOK_NAMES = re.compile(
    r"pytest_\w+|(?:lambda_)?handler|create_app|make_app|includeme|load_(?:tests|ipython_extension)|setUpModule"
    r"|tearDownModule|setup"
)


class Liveness:
    def __init__(self, project: Codebase, links: list[ImportLink], *, sees_all_users: bool) -> None:
        self._project = project
        self._usage = Usage(project, links)
        self.judged = {path for path in project.production if project.family[path] in FINDERS and not embeds_code(path)}
        self.loaded = self._usage.loaded
        self.entry_symbols = self._entry_symbols()
        self.entry_files = project.files.keys() - self.judged
        self.undecided = set() if sees_all_users else set(self.judged)  # nothing shows where their code starts
        self._find_entry_files()
        outsiders = [path for path in project.scans if path not in project.files]
        self.reached = self._reached_from([*self.entry_files, *self.undecided, *outsiders])
        self.unused = self._unused()

    def is_reachable(self, path: str) -> bool:
        if path in self.reached:
            return True
        return not self._project.scans[path].has_code and not self._project.is_in_folder_module(path)

    def _entry_symbols(self) -> set[str]:
        project = self._project
        found = registered_heirs(project)
        for path, _, name in (handler.partition("::") for handler in project.graph.route_handlers()):
            found |= {symbol_id(path, name), symbol_id(path, name.partition(".")[0])}
        for path in self.judged:
            scan = project.scans[path]
            found.update(
                symbol_id(path, m.symbol.partition(".")[0]) for m in scan.marks if m.kind == ENTRY and m.symbol
            )
            is_python = project.family[path] == "python"
            for export in scan.exports:
                if export.is_registered or (is_python and HOOK_NAMES.fullmatch(export.name)):
                    found.add(symbol_id(path, export.name))
        return found

    def _find_entry_files(self) -> None:
        project, is_listed = self._project, matcher(self._project.config.entries)
        marks = {path: [mark for mark in project.scans[path].marks if mark.kind == ENTRY] for path in self.judged}
        declared = {path for path in self.judged if is_listed(path) or any(not mark.symbol for mark in marks[path])}
        starts = declared | {path for path in self.judged if marks[path]}
        starts |= {path_of(handler) for handler in project.graph.route_handlers()}
        named = {p for origin, paths in self._usage.brings.items() if origin not in project.files for p in paths}
        self.loaded |= declared
        for family, find_entries in FINDERS.items():
            for home, paths in project.by_home(Family(family)).items():
                entries = find_entries(project, home, [path for path in paths if path in self.judged])
                own = {*entries.run, *entries.loaded, *entries.public}
                self.entry_files.update(own, entries.tools)
                self.loaded.update(entries.loaded, entries.tools)
                for path in entries.public:
                    self._usage.use_whole(path)
                if not own.union(starts.intersection(paths), named.intersection(paths)).difference(entries.tools):
                    self.undecided.update(self.judged.intersection(paths))
        self.entry_files |= starts & project.files.keys()
        for path in self.loaded | self.undecided | project.generated:
            self._usage.use_whole(path)

    def _reached_from(self, starts: Iterable[str]) -> set[str]:
        reached = set(starts)
        waiting = list(reached)
        while waiting:
            found = self._usage.brings[waiting.pop()] - reached
            reached |= found
            waiting += found
        return reached

    def _unused(self) -> set[str]:
        project = self._project
        suspects = [
            (path, export)
            for path in self.judged
            for export in project.scans[path].exports
            if not export.is_used_here and symbol_id(path, export.name) not in self._usage.used
        ]
        names = {export.name for _, export in suspects}
        in_strings, in_code = defaultdict(list), defaultdict(list)
        for path, scan in project.scans.items() if names else ():
            for name in names.intersection(scan.names.split()) if not is_setting(path) else ():
                in_strings[name].append(path)
            for name in names.intersection(scan.words.split()):
                in_code[name].append(path)
        return {
            symbol_id(path, export.name)
            for path, export in suspects
            if not self._may_be_meant(path, export.name, in_strings[export.name], in_code[export.name])
            and not self._has_user(path, export)
        }

    def _may_be_meant(self, path: str, name: str, in_strings: list[str], in_code: list[str]) -> bool:
        for other in in_strings:
            if COMPOUND.match(name) or other == path or path in self._usage.brings[other]:
                return True
        scans = self._project.scans
        # A call has an edge to only one of the builds that declare its target.
        return any(
            (scans[other].is_opaque and family_of(other) in ("", self._project.family[path]))
            or scans[other].variant
            or scans[path].variant
            or package_of(other) == package_of(path)
            for other in in_code
        )

    def _has_user(self, path: str, export: Export) -> bool:
        for user in self._project.graph.users_of(symbol_id(path, export.name)):
            file, name = split_id(user)
            # A Go type's methods may be in any file of its package.
            is_beside = file == path or (
                self._project.is_in_folder_module(path) and package_of(file) == package_of(path)
            )
            if not is_beside or (name.partition(".")[0] != export.name and file != path):
                return True
        return False
