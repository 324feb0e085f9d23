"""What is alive: the files that entry points reach, and the exports that something uses or may use.

Both are reachability over the usage that the linker has stored. A language adds only where its code starts.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from graphkeep.core.config.model import matcher
from graphkeep.core.ids import SymbolId, path_of, split_id, symbol_id
from graphkeep.debt.analysis.project import Codebase, package_of
from graphkeep.debt.analysis.watched import is_setting
from graphkeep.languages import family_of
from graphkeep.languages.entry_points import EntryPoints, entry_points_of
from graphkeep.languages.names import Family
from graphkeep.languages.naming import embeds_code, naming_of
from graphkeep.languages.pointers import word_digest
from graphkeep.languages.scan.record import ENTRY, Export

# One plain word in a string is too often just a word. Several joined are a name.
COMPOUND = re.compile(r".+(?:_.|[A-Z])")


def reached_from(starts: Iterable[str], onward: Callable[[str], Iterable[str]]) -> set[str]:
    reached = set(starts)
    waiting = list(reached)
    while waiting:
        for following in onward(waiting.pop()):
            if following not in reached:
                reached.add(following)
                waiting.append(following)
    return reached


class Liveness:
    def __init__(self, project: Codebase, *, sees_all_users: bool) -> None:
        self._project = project
        self._languages = {f: found for f in sorted(set(project.family.values())) if (found := entry_points_of(f))}
        # A layer or a rule that names a file does not use it.
        self._usage = {path: usage for path, usage in project.usage.items() if not is_setting(path)}
        self._brings = defaultdict(list, {path: list(usage.brings) for path, usage in self._usage.items()})
        self.judged = {p for p in project.production if project.family[p] in self._languages and not embeds_code(p)}
        self.declarations = {symbol_id(p, e.name): e for p in sorted(self.judged) for e in project.scans[p].exports}
        # These are found by name, so that no import shows what is read from them.
        self.loaded = {path for usage in self._usage.values() for path in usage.loads}
        self._join_folder_modules()
        self._load_searched_packages()
        self.entry_symbols = self._entry_symbols()
        self.entry_files = project.files.keys() - self.judged
        self.undecided = set() if sees_all_users else set(self.judged)  # nothing shows where their code starts
        self._public: set[str] = set()
        self._find_entry_files()
        outsiders = project.scans.keys() - project.files.keys()
        self.reached = reached_from([*self.entry_files, *self.undecided, *outsiders], self._brings.__getitem__)
        self.unused = self._unused()

    def is_reachable(self, path: str) -> bool:
        if path in self.reached:
            return True
        return not self._project.scans[path].has_code and not self._project.is_in_folder_module(path)

    def dormant(self) -> Iterator[tuple[str, ...]]:
        """The keys of the debt that a larger finding hides."""
        for symbol in self.declarations:
            path = path_of(symbol)
            is_hidden = path not in self.reached
            if path in self.undecided or (is_hidden and symbol in self.unused):
                yield "unused-export", symbol
            if is_hidden:
                yield "duplicate-symbol", symbol
        for path in self.undecided:
            yield from (("unreachable-file", path), ("unreachable-package", package_of(path), path))

    def _join_folder_modules(self) -> None:
        for path in filter(self._project.is_in_folder_module, self._project.files):
            self._brings[path].append(package_of(path))
            self._brings[package_of(path)].append(path)

    def _load_searched_packages(self) -> None:
        """Where some code imports all modules of a package that it is given, any that is handed on may be that one."""
        project = self._project
        families = {project.family[path] for path in project.production if project.scans[path].searches_packages}
        modules = [path for path, family in project.family.items() if naming_of(family).suffixes] if families else []
        for path in (path for path in project.production if project.family[path] in families):
            for folder in self._usage[path].packages if path in self._usage else ():
                inside = _starting_with(f"{folder}/", modules)
                self._brings[path] += inside
                self.loaded.update(inside)

    def _entry_symbols(self) -> set[SymbolId]:
        project, found = self._project, set[SymbolId]()
        for family, language in self._languages.items():
            found |= language.symbols({p: project.scans[p] for p, own in project.family.items() if own == family})
        for path, name in map(split_id, project.graph.route_handlers()):
            found |= {symbol_id(path, name), symbol_id(path, name.partition(".")[0])}
        for path in self.judged:
            scan = project.scans[path]
            marked = [mark.symbol.partition(".")[0] for mark in scan.marks if mark.kind == ENTRY and mark.symbol]
            found.update(
                symbol_id(path, name) for name in (*marked, *(e.name for e in scan.exports if e.is_registered))
            )
        return found

    def _find_entry_files(self) -> None:
        project, is_listed = self._project, matcher(self._project.config.entries)
        marks = {path: [mark for mark in project.scans[path].marks if mark.kind == ENTRY] for path in self.judged}
        declared = {path for path in self.judged if is_listed(path) or any(not mark.symbol for mark in marks[path])}
        starts = declared.union(filter(marks.get, marks), map(path_of, project.graph.route_handlers()))
        named = {path for origin, usage in self._usage.items() if origin not in project.files for path in usage.brings}
        self.loaded |= declared
        self.entry_files |= starts & project.files.keys()
        for family, language in self._languages.items():
            self._ask_language(family, language, starts | named)

    def _ask_language(self, family: Family, language: EntryPoints, known_starts: set[str]) -> None:
        for home, paths in self._project.by_home(family).items():
            judged = [path for path in paths if path in self.judged]
            found = language.files(self._project, home, judged)
            own = {*found.run, *found.loaded, *found.public}
            self.entry_files.update(own, found.tools)
            self.loaded.update(found.loaded, found.tools)
            self._public.update(found.public)
            if not own.union(known_starts.intersection(paths)).difference(found.tools):
                self.undecided.update(judged)

    def _imported(self) -> tuple[set[str], set[SymbolId]]:
        """The modules that are used as a whole, and the symbols that are used by name or passed on by one of those."""
        usage = self._usage
        starts = self.loaded.union(
            self.undecided, self._public, self._project.generated, *(row.modules for row in usage.values())
        )
        whole = reached_from(starts, lambda module: usage[module].passed_modules if module in usage else ())
        return whole, set[SymbolId]().union(
            *(row.symbols for row in usage.values()), *(usage[path].passed_symbols for path in whole & usage.keys())
        )

    def _unused(self) -> set[SymbolId]:
        whole, used = self._imported()
        exports = ((path, export) for path in self.judged - whole for export in self._project.scans[path].exports)
        suspects = [(path, e) for path, e in exports if not e.is_used_here and symbol_id(path, e.name) not in used]
        in_strings, in_code = self._files_spelling({export.name for _, export in suspects})
        return {
            symbol_id(path, export.name)
            for path, export in suspects
            if not any(self._string_may_mean(other, path, export.name) for other in in_strings[export.name])
            and not any(self._word_may_mean(other, path) for other in in_code[export.name])
            and not self._has_user(path, export)
        }

    def _files_spelling(self, names: set[str]) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
        """By each name, the files that have it in a string, and those that have it in code."""
        spellings = {word_digest(name): name for name in sorted(names)} | {name: name for name in names}
        in_strings, in_code = defaultdict(list), defaultdict(list)
        for path in self._usage if names else ():
            scan = self._project.scans[path]
            for word in spellings.keys() & scan.names.split():
                in_strings[spellings[word]].append(path)
            for word in spellings.keys() & scan.words.split():
                in_code[spellings[word]].append(path)
        return in_strings, in_code

    def _string_may_mean(self, other: str, path: str, name: str) -> bool:
        module = package_of(path) if self._project.is_in_folder_module(path) else path
        return COMPOUND.match(name) is not None or other == path or module in self._brings[other]

    def _word_may_mean(self, other: str, path: str) -> bool:
        scans = self._project.scans
        if scans[other].is_opaque and family_of(other) in (Family.NONE, self._project.family[path]):
            return True
        # A call has an edge to only one of the builds that declare its target.
        return bool(scans[other].variant or scans[path].variant) or package_of(other) == package_of(path)

    def _has_user(self, path: str, export: Export) -> bool:
        for file, name in map(split_id, self._project.graph.users_of(symbol_id(path, export.name))):
            # A type's methods may be in any file of a folder that is one module.
            is_beside = self._project.is_in_folder_module(path) and package_of(file) == package_of(path)
            if file != path and not (is_beside and name.partition(".")[0] == export.name):
                return True
        return False


def _starting_with(start: str, ordered: list[str]) -> list[str]:
    return list(takewhile(lambda path: path.startswith(start), ordered[bisect_left(ordered, start) :]))
