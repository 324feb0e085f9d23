"""Vue, Svelte and Astro components that nothing imports. A tag or a name counts too, as plugins import by it."""

import fnmatch
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations

from graphkeep.core.reach import reached_from
from graphkeep.debt.analysis.leftovers.lookup import MIN_FIXED_CHARS, WILDCARDS, is_pattern
from graphkeep.debt.analysis.leftovers.spelling import Spelling, pascal_case, squashed
from graphkeep.frameworks.views.places import (
    COMPONENT_MANIFEST,
    COMPONENT_SUFFIXES,
    FOUND_BY_PLACE,
    OPEN_PACKAGE,
    ROUTES,
)
from graphkeep.languages.language import join, upwards
from graphkeep.languages.naming import is_declaration
from graphkeep.languages.scan.file_names import TAG
from graphkeep.languages.scan.words import digest_of


def _name_of(path: str) -> str:
    folder, _, name = path.rpartition("/")
    stem = name.partition(".")[0]
    return folder.rpartition("/")[2] if stem.lower() == "index" and folder else stem


def _prefixed_names(path: str) -> set[str]:
    """A plugin may put any run of its folders before a component's name."""
    folders = path.split("/")[:-1]
    runs = (folders[start:end] for start, end in combinations(range(len(folders) + 1), 2))
    return {pascal_case(" ".join([*run, _name_of(path)])) for run in ([], *runs)}


class Components:
    def __init__(self, spelling: Spelling) -> None:
        self._spelling, self._project = spelling, spelling.project
        self._all = [path for path in spelling.files if path.endswith(COMPONENT_SUFFIXES)]

    @cached_property
    def unnamed(self) -> set[str]:
        """Also those of a project that is not known to use any component."""
        judged = {path for path in self._all if self._is_judged(path)}
        # The declarations that a plugin writes list every component.
        users = {path for path in self._spelling.files if not is_declaration(path)} if judged else set()
        imported = defaultdict(list)
        for path in judged:
            for importer in self._spelling.importers.get(path, ()):
                imported[importer].append(path)
        suspects = judged - reached_from(users - judged, imported.__getitem__)
        if not suspects:
            return set()
        named = _Names(self._spelling, suspects)
        return suspects - reached_from(users - suspects, lambda path: (*imported[path], *named.meant_in(path)))

    def orphans(self) -> list[str]:
        in_use = {self._manifest(path) for path in self._all if path not in self.unnamed}
        return sorted(path for path in self.unnamed if self._manifest(path) in in_use)

    def _is_judged(self, path: str) -> bool:
        if FOUND_BY_PLACE.search(path) or ROUTES.search(path) or not self._spelling.is_part_of_product(path):
            return False
        manifest = self._project.layout.manifests.get(self._manifest(path))
        return manifest is not None and not OPEN_PACKAGE.search(manifest)

    def _manifest(self, path: str) -> str:
        places = (join(folder, COMPONENT_MANIFEST) for folder in upwards(path.rpartition("/")[0]))
        return next(filter(self._project.layout.manifests.__contains__, places), "")


class _Names:
    def __init__(self, spelling: Spelling, components: set[str]) -> None:
        self._spelling = spelling
        self._by_name, self._by_word = defaultdict(list), defaultdict(list)
        for path in components:
            self._by_name[squashed(_name_of(path))].append(path)
            for word in _prefixed_names(path):
                for spelled in (word, f"Lazy{word}"):
                    self._by_word[digest_of(spelled)].append(path)
        self._endings = tuple(self._by_name)
        self._seen: set[str] = set()

    def meant_in(self, path: str) -> Iterator[str]:
        """A string is looked up once, for the first file that has it."""
        for word in self._by_word.keys() & self._spelling.words(path):
            yield from self._by_word[word]
        strings = set(self._spelling.names(path)) - self._seen
        self._seen |= strings
        for string in strings:
            for name in self._names_in(string):
                yield from self._by_name.get(name, ())

    def _names_in(self, string: str) -> list[str]:
        last = _name_of(string)
        if is_pattern(last):
            parts = list(map(squashed, WILDCARDS.split(last)))
            is_name = len("".join(parts)) >= MIN_FIXED_CHARS and ("-" in last or not last.islower())
            return fnmatch.filter(self._by_name, "*".join(parts)) if is_name else []
        # A plugin may put the names of folders before a component's own.
        if string.startswith(TAG) or string[0].isupper() or ("-" in string and "/" not in string):
            tag = squashed(last)
            return [name for name in self._by_name if tag.endswith(name)] if tag.endswith(self._endings) else []
        return [squashed(last)] if string.endswith(COMPONENT_SUFFIXES) or "/" in string else []
