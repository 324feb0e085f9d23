"""Which of the declared dependencies nothing uses."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, partial
from typing import NamedTuple

from graphkeep.core.ids import SymbolId, symbol_id
from graphkeep.debt.analysis.project import SAMPLE_FOLDERS, Codebase
from graphkeep.languages.dependencies import Declared, Lock, Packages, Packaging, Standing, Unimported, packaging_of
from graphkeep.languages.language import upwards
from graphkeep.languages.names import Family
from graphkeep.languages.naming import is_generated_path, is_support_path
from graphkeep.languages.scan.packages import name_digest
from graphkeep.languages.scan.words import unpacked
from graphkeep.worktree.sources import is_test

# A manifest in one of these is not the project's own, or serves code that is not read.
UNJUDGED_FOLDERS = SAMPLE_FOLDERS | {"template", "templates", "playground", "demo", "static", "public", "wwwroot"}


class Dependency(NamedTuple):
    id: SymbolId
    path: str
    name: str
    line: int
    dev: bool
    standing: Standing


def dependencies_of(project: Codebase, *, sees_all_users: bool) -> list[Dependency]:
    records = {path: scan.packages for path, scan in sorted(project.scans.items()) if scan.packages}
    found: list[Dependency] = []
    for family in sorted({record.family for record in records.values() if record.declared}):
        if packaging := packaging_of(family):
            found += _Ecosystem(project, records, family, packaging).dependencies(sees_all_users=sees_all_users)
    return found


def _is_judged(manifest: str) -> bool:
    is_apart = is_test(manifest) or is_support_path(manifest) or is_generated_path(manifest)
    return not is_apart and UNJUDGED_FOLDERS.isdisjoint(manifest.split("/"))


def _is_inside(path: str, folder: str) -> bool:
    return not folder or path.startswith(folder + "/")


class _Ecosystem:
    """The manifests of one language, and the files that spell what they declare."""

    def __init__(self, project: Codebase, records: dict[str, Packages], family: Family, packaging: Packaging) -> None:
        self._project, self._records, self._family, self._packaging = project, records, family, packaging
        own = {path: record for path, record in records.items() if record.family == family}
        self._manifests = {path: record.declared for path, record in own.items() if record.declared}
        self._locks = {path.rpartition("/")[0]: record.lock for path, record in own.items() if record.lock}
        self._homes: dict[str, set[str]] = defaultdict(set)  # of the manifests that declare each name
        for path, declared in self._manifests.items():
            for item in declared:
                self._homes[item.name].add(packaging.home(path))
        self._sources = [path for path in project.files if project.family[path] == family]
        self._import_digests = {name: self._digests(packaging.import_names(name)) for name in self._homes}
        self._loaders = self._files_with("loaded", set().union(*self._import_digests.values()))
        self._loaded_below, self._has_unexplained = cache(self._find_loaded), cache(self._find_unexplained)

    def _digests(self, names: Iterable[str]) -> set[int]:
        return {name_digest(self._family, name) for name in names}

    def _files_with(self, field: str, digests: set[int]) -> dict[int, list[str]]:
        files = defaultdict(list)
        for path, record in self._records.items():
            for digest in digests.intersection(unpacked(getattr(record, field))):
                files[digest].append(path)
        return files

    def _word_digests(self, name: str) -> set[int]:
        """A source's strings speak of its own language's packages, and any other text of all."""
        words = [*self._packaging.import_names(name), *self._packaging.short_names(name)]
        return {name_digest(family, word) for word in words for family in (self._family, Family.NONE)}

    @cached_property
    def _namers(self) -> dict[int, list[str]]:
        return self._files_with("named", set().union(*map(self._word_digests, self._homes)))

    @cached_property
    def _code_folders(self) -> set[str]:
        return {above for folder in {upwards(path)[1] for path in self._sources} for above in upwards(folder)}

    @cached_property
    def _missing_code(self) -> list[str]:
        """The submodules that lie among the code and are not checked out."""
        listed = (folder for record in self._records.values() for folder in record.submodules)
        own = [folder for folder in listed if upwards(folder)[1] in self._code_folders and _is_judged(folder + "/")]
        return [folder for folder in own if not any(_is_inside(path, folder) for path in self._project.paths)]

    def dependencies(self, *, sees_all_users: bool) -> Iterator[Dependency]:
        for path, declared in self._manifests.items():
            home = self._packaging.home(path)
            is_judged = sees_all_users and home in self._code_folders and _is_judged(path)
            pins = {item.name for item in declared if item.is_pin}
            # Of a name that is listed twice, a workspace's entry only serves the other.
            firsts = {
                item.name: item for item in sorted(declared, key=lambda i: (i.is_inherited, i.line), reverse=True)
            }
            for name, item in sorted(firsts.items()):
                standing = self._standing(item, home) if is_judged and name not in pins else Standing.NEEDED
                yield Dependency(symbol_id(path, name), path, name, item.line, item.is_dev, standing)

    def _standing(self, item: Declared, home: str) -> Standing:
        name = item.name
        loaders = [path for digest in self._import_digests[name] for path in self._loaders.get(digest, ())]
        if any(self._counts(path, name, home) for path in loaders):
            return Standing.NEEDED
        if item.is_inherited and any(_is_inside(other, home) for other in self._homes[name] - {home}):
            return Standing.NEEDED
        namers = (path for digest in self._word_digests(name) for path in self._namers.get(digest, ()))
        standing = self._packaging.standing(
            Unimported(
                item,
                any(self._counts(path, name, home) for path in namers),
                self._homes.keys(),
                self._lock_for(home),
                lambda word: name_digest(self._family, word) in self._loaded_below(home),
                partial(self._has_unexplained, home),
            )
        )
        # A bundler or a deployment may need it here for another project's code.
        is_shared = bool(loaders) and self._packaging.shares_installs
        is_hidden = is_shared or any(_is_inside(folder, home) for folder in self._missing_code)
        return Standing.DOUBTFUL if standing is Standing.UNUSED and is_hidden else standing

    def _counts(self, user: str, name: str, home: str) -> bool:
        """A file outside a project uses its dependency too, unless the file's own project declares that as well."""
        if _is_inside(user, home):
            return True
        return not any(folder in self._homes[name] and not _is_inside(home, folder) for folder in upwards(user)[1:])

    def _lock_for(self, home: str) -> Lock | None:
        return next((self._locks[folder] for folder in upwards(home) if folder in self._locks), None)

    def _find_loaded(self, home: str) -> set[int]:
        records = (record for path, record in self._records.items() if _is_inside(path, home))
        return {digest for record in records for digest in unpacked(record.loaded)}

    def _find_unexplained(self, home: str) -> bool:
        paths = [path for path in self._sources if _is_inside(path, home)]
        specifiers = {item.target for path in paths for item in self._project.usage[path].outside}
        provided = set().union(*self._import_digests.values())
        return any(
            names and provided.isdisjoint(self._digests(names)) for names in map(self._packaging.providers, specifiers)
        )
