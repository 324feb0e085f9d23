"""The files that a path, a dotted name or a glob in someone's text may mean. When in doubt, it means them all."""

import posixpath
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, cached_property

from graphkeep import languages
from graphkeep.languages.language import Layout, Resolver, join, upwards
from graphkeep.languages.names import Family
from graphkeep.languages.naming import any_of, naming_of

GLOB_PART = r"\*\*/|\*\*|\*|\{[^{}]*\}|[^*{]+|\{"
DIGEST_MARK = "\N{SECTION SIGN}"
DIGEST_BITS = 0xFFFFFF


def word_digest(word: str) -> str:
    """Stands for a word that may be a secret. It is too short to tell which word, but for one among a few."""
    return f"{DIGEST_MARK}{zlib.crc32(word.encode()) & DIGEST_BITS:06x}"


@cache
def _families() -> list[Family]:
    """Those whose modules are named by their paths."""
    return [family for family in languages.FAMILIES if naming_of(family).suffixes]


@cache
def _source_suffix() -> re.Pattern[str]:
    """It has a group for each of those families."""
    named = (naming_of(family) for family in _families())
    return re.compile("|".join(rf"\.({any_of([n.declaration_suffixes, n.suffixes])})$" for n in named))


def stem_of(path: str) -> str:
    return _source_suffix().sub("", path)


def _family_by_suffix(path: str) -> Family:
    match = _source_suffix().search(path)
    return _families()[match.lastindex - 1] if match and match.lastindex else Family.NONE


class Pointers:
    def __init__(self, layout: Layout, resolver: Callable[[Family], Resolver]) -> None:
        self.layout, self.resolver = layout, resolver
        self._index_stems = {naming_of(family).index_stem for family in _families()}
        self._tails: dict[str, dict[str, list[tuple[str, str]]]] = {}
        self._guessed: dict[tuple[Family, str], list[str]] = {}
        self._matched: dict[tuple[str, tuple[str, ...]], list[str]] = {}

    @cached_property
    def _by_first_word(self) -> dict[str, list[str]]:
        """A rough index, since a refresh needs one and has few names to look up."""
        found = defaultdict(list)
        for path in self.layout.sources:
            folder, _, name = path.rpartition("/")
            found[first := name.partition(".")[0]].append(path)
            if first in self._index_stems:
                found[folder.rpartition("/")[2].partition(".")[0]].append(path)
        return found

    def modules_ending(self, tail: str) -> list[tuple[str, str]]:
        """Those whose name ends in these steps of a path: the whole name of each, after a slash, and its file."""
        last = tail.rpartition("/")[2]
        if (paths := self._by_first_word.get(last.partition(".")[0])) is None:
            return []
        if last not in self._tails:
            tails = self._tails[last] = defaultdict(list)
            for module, path in sorted({(f"/{name}", file) for file in paths for name in self._modules_at(file)}):
                for slash in re.finditer("/", module):
                    tails[module[slash.end() :]].append((module, path))
        return self._tails[last].get(tail, [])

    def _modules_at(self, path: str) -> tuple[str, ...]:
        if languages.family_of(path) not in _families():
            return ()
        folder, _, name = (stem := stem_of(path)).rpartition("/")
        return (stem, folder) if folder and name in self._index_stems else (stem,)

    def guessed(self, family: Family, name: str) -> list[str]:
        """The files that a module's name may mean, wherever it is written."""
        if (family, name) not in self._guessed:
            self._guessed[family, name] = naming_of(family).guess(self, name)
        return self._guessed[family, name]

    def ending_in(self, path: str) -> list[str]:
        return [file for _, file in self.modules_ending(re.sub(r"^(?:[.~@$#]*/)*[~@$#]?", "", stem_of(path)))]

    def named_by(self, origin: str, pointer: str) -> list[tuple[str, str]]:
        """Files, each with the dotted name of what is meant in it, if less than the whole is."""
        pointer = self._spelled_out(pointer)
        if family := _family_by_suffix(pointer):
            return [(path, "") for path in self._at_path(origin, pointer) if languages.family_of(path) == family]
        for family in _families() if "/" not in pointer else ():
            if found := naming_of(family).dotted(self, origin, pointer):
                return found
        if not naming_of(self.family_of(origin)).quotes_bare_paths:
            return []
        # A function's place as serverless platforms spell it, or a path without its suffix.
        module = re.sub(r"[.:]\w+$", "", pointer)
        paths = self._near(origin, pointer)
        if not paths and module != pointer:
            return [(path, pointer[len(module) + 1 :]) for path in self._near(origin, module) or self.ending_in(module)]
        return [(path, "") for path in paths]

    def family_of(self, origin: str) -> Family:
        """A source that is not indexed is read as any other text."""
        return languages.family_of(origin) if origin in self.layout.sources else Family.NONE

    @cached_property
    def _digested_words(self) -> dict[str, str]:
        return {word_digest(word): word for word in sorted(set(re.findall(r"\w+", " ".join(self.layout.sources))))}

    def _spelled_out(self, pointer: str) -> str:
        """With the words of the project's paths for their digests. Any other at the end may be a member's."""
        if DIGEST_MARK not in pointer:
            return pointer
        pointer = re.sub(rf"{DIGEST_MARK}\w+", lambda word: self._digested_words.get(word[0], word[0]), pointer)
        return re.sub(rf"(?:[.:]{DIGEST_MARK}\w+)+$", "", pointer)

    def _at_path(self, origin: str, pointer: str) -> list[str]:
        stem = stem_of(pointer)
        if not self.modules_ending(posixpath.basename(stem)):
            return []
        found = self._near(origin, pointer)
        # Every folder has one of these, so the name alone points at none.
        if not found and stem.lstrip("./") not in self._index_stems:
            found = self.ending_in(pointer)
        # In a container or on a server, the path starts elsewhere.
        parts, least = pointer.lstrip("/").split("/"), 1 if pointer.startswith("/") else 2
        while not found and len(parts) > least:
            del parts[0]
            found = self.ending_in("/".join(parts))
        return found

    def _near(self, origin: str, pointer: str) -> list[str]:
        """From the folder of the file that has the pointer, or the nearest one above it."""
        relative = re.sub(r"^[~@]?/", "", pointer)
        if not self.modules_ending(posixpath.basename(stem_of(relative.rstrip("/")))):
            return []
        families = [family] if (family := _family_by_suffix(pointer)) else _families()
        for folder in upwards(posixpath.dirname(origin)):
            completed = (naming_of(family).file_at(self, folder, relative) for family in families)
            path = join(folder, relative)
            if file := path if path in self.layout.sources else next(filter(None, completed), None):
                return [file]
        return []

    def matching(self, origin: str, glob: str) -> list[str]:
        glob = re.sub(r"^[~@]?/", "**/", self._spelled_out(glob))
        folder = posixpath.dirname(origin)
        globs = [join(above, glob) for above in ([folder] if glob.startswith(".") else upwards(folder))]
        fixed = max(re.split(r"\*+/?|\{[^{}]*\}|\.\.?/", glob), key=len)
        paths = self._matching(fixed, (glob,) if glob.startswith("**") else tuple(globs))
        families = [family] if (family := self.family_of(origin)) in _families() else _families()
        return [path for path in paths if languages.family_of(path) in families]

    @cached_property
    def _listed(self) -> str:
        return "".join(f"\n{path}" for path in sorted(self.layout.sources)) + "\n"

    def _matching(self, fixed: str, globs: tuple[str, ...]) -> list[str]:
        """`fixed` is a part of each glob. One search of all paths for it is far quicker than a look at each."""
        if (fixed, globs) not in self._matched:
            if paths := list(self._having(fixed)):
                paths = list(filter(re.compile("|".join(map(_regex_of, globs))).fullmatch, paths))
            self._matched[fixed, globs] = paths
        return self._matched[fixed, globs]

    def _having(self, part: str) -> Iterator[str]:
        listed, end = self._listed, 0
        while (place := listed.find(part, end + 1)) >= 0 and (end := listed.find("\n", place)) >= 0:
            yield listed[listed.rfind("\n", 0, place) + 1 : end]


def _regex_of(glob: str) -> str:
    def part(text: str) -> str:
        if text.startswith("{") and len(text) > 1:
            return f"(?:{'|'.join(map(_regex_of, text[1:-1].split(',')))})"
        return {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*"}.get(text) or re.escape(text)

    return "".join(map(part, re.findall(GLOB_PART, re.sub(r"\*{3,}", "*", glob))))
