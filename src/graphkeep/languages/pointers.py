"""The files that a path, a dotted name or a glob in someone's text may mean. When in doubt, it means them all."""

import posixpath
import re
import zlib
from collections import defaultdict
from collections.abc import Callable
from functools import cache, cached_property

from graphkeep import languages
from graphkeep.languages.language import Layout, Resolver, join, upwards
from graphkeep.languages.names import Family
from graphkeep.languages.naming import any_of, naming_of

GLOB_PART = r"\*\*/|\*\*|\*|\{[^{}]*\}|[^*{]+|\{"
DIGEST_MARK = "\N{SECTION SIGN}"


def word_digest(word: str) -> str:
    """Stands for a word that may be a secret. It is too short to tell which word, but for one among a few."""
    return f"{DIGEST_MARK}{zlib.crc32(word.encode()) & 0xFFFFFF:06x}"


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
        self._called: dict[str, list[tuple[str, str]]] = {}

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

    def called(self, name: str) -> list[tuple[str, str]]:
        """The modules with this last name: the whole name of each, as a path after a slash, and its file."""
        if (paths := self._by_first_word.get(name.partition(".")[0])) is None:
            return []
        if name not in self._called:
            modules = {(f"/{module}", path) for path in paths for module in self._modules_at(path)}
            self._called[name] = sorted(found for found in modules if found[0].rpartition("/")[2] == name)
        return self._called[name]

    def _modules_at(self, path: str) -> tuple[str, ...]:
        if languages.family_of(path) not in _families():
            return ()
        folder, _, name = (stem := stem_of(path)).rpartition("/")
        return (stem, folder) if folder and name in self._index_stems else (stem,)

    def ending_in(self, path: str) -> list[str]:
        stem = "/" + re.sub(r"^(?:[.~@$#]*/)*[~@$#]?", "", stem_of(path))
        return [file for name, file in self.called(posixpath.basename(stem)) if name.endswith(stem)]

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
        if not self.called(posixpath.basename(stem)):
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
        if not self.called(posixpath.basename(stem_of(relative.rstrip("/")))):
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
        if not (paths := [path for path in self.layout.sources if fixed in path]):
            return []
        matches = re.compile("|".join(map(_regex_of, [glob] if glob.startswith("**") else globs))).fullmatch
        families = [family] if (family := self.family_of(origin)) in _families() else _families()
        return sorted(path for path in paths if matches(path) and languages.family_of(path) in families)


def _regex_of(glob: str) -> str:
    def part(text: str) -> str:
        if text.startswith("{") and len(text) > 1:
            return f"(?:{'|'.join(map(_regex_of, text[1:-1].split(',')))})"
        return {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*"}.get(text) or re.escape(text)

    return "".join(map(part, re.findall(GLOB_PART, re.sub(r"\*{3,}", "*", glob))))
