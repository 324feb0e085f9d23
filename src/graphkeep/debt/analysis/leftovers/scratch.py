"""Scripts that were written to try something, and copies that were kept while editing.

Any script is an entry point, so only its name and its place tell a throwaway, and only while nothing names it.
"""

import posixpath
import re
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.text import word_set
from graphkeep.debt.analysis.leftovers.spelling import Spelling, is_apart, pascal_case
from graphkeep.frameworks.views.places import SERVED_INDEX
from graphkeep.languages.language import join
from graphkeep.languages.naming import SCRIPT_SUFFIXES, original_of
from graphkeep.masking.suffixes import SHELL
from graphkeep.worktree.sources import is_test

SCRATCH_FOLDER = re.compile(r"\.?(?:tmp|temp|scratch|scratchpad)/[^/]+")
# Each pattern is for the words of a file's name, with spaces between.
PLAIN = re.compile(r"(?:tmp|scratch|untitled|asdf|junk|delete ?me)(?: .*)?|temp(?: \d+)?|.* (?:tmp|scratch)")
LIKELY = re.compile(
    r"(?:debug|dbg|repro|reproduce|reproduction|temp|try|investigate) .+|debug|repro|reproduce|.+ (?:debug|repro)"
    r"|(?:quick|simple|manual|final|minimal) (?:test|check|fix|verif\w+)(?: .*)?"
    r"|(?:test|check|verify|validate|demo|apply) (?:.* )?(?:fix|fixes|changes?|bug|issue|repro|implementation)(?: \d+)?"
)
# People name lasting tools so too, and in the shell mostly those.
POSSIBLE = re.compile(r"(?:check|verify|fix|diagnose|inspect|probe) .+")
TEST = re.compile(r"test(?: .+)?|.+ test")
TEST_SUPPORT = word_set("all ci config helper helpers run runner settings setup urls utils")
COPY = re.compile(r"(.+?)[_. -](?:old|bak|backup|orig|original|copy|fixed)[_ -]?\d*", re.I)
# With so many of one kind in a folder, the project keeps them there.
FAMILY_SIZE = 5
MIN_SHARED_WORDS = 0.6


class Throwaway(NamedTuple):
    path: str
    is_plain: bool = False
    original: str = ""  # of a copy


def _words(path: str) -> str:
    stem = posixpath.splitext(posixpath.basename(path))[0]
    return " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", stem)).lower()


class Scratch:
    def __init__(self, spelling: Spelling) -> None:
        self._spelling, self._project = spelling, spelling.project
        self._scripts = [path for path in spelling.files if path.rpartition(".")[2] in SCRIPT_SUFFIXES]

    @cached_property
    def unnamed(self) -> list[Throwaway]:
        """Also those that are no finding for what lies beside them."""
        found = [
            *filter(None, map(self._backup, self._spelling.files)),
            *filter(None, map(self._script, self._scripts)),
        ]
        found = [item for item in found if self._spelling.is_judged(item.path) and not self._is_apart(item.path)]
        others = set(self._spelling.files).difference(item.path for item in found) if found else set()
        names = {name.rpartition("/")[2] for path in others for name in self._spelling.names(path)}
        return [item for item in found if not self._is_named(item.path, others, names)]

    def throwaways(self) -> list[Throwaway]:
        return [item for item in self.unnamed if item.original or not self._is_in_its_place(item.path)]

    def _is_apart(self, path: str) -> bool:
        return not SCRATCH_FOLDER.fullmatch(path) and is_apart(path)

    def _is_named(self, path: str, others: set[str], names: set[str]) -> bool:
        name = posixpath.basename(path)
        if name in names or not others.isdisjoint(self._spelling.importers.get(path, ())):
            return True
        # A loader may find a class by its file's name.
        is_loaded = path in self._project.files and languages.load(self._project.family[path]).loads_on_use
        word = pascal_case(name.partition(".")[0])
        return is_loaded and self._spelling.has_word(word, [path]) and self._spelling.has_word(word, others)

    def _backup(self, path: str) -> Throwaway | None:
        original = original_of(path)
        return Throwaway(path, True, original) if original in self._project.paths and not is_test(path) else None

    def _script(self, path: str) -> Throwaway | None:
        stem, suffix = posixpath.splitext(path)
        if (copy := COPY.fullmatch(stem)) and self._is_copy(path, copy[1] + suffix):
            return Throwaway(path, original=copy[1] + suffix)
        if SCRATCH_FOLDER.fullmatch(path):
            return Throwaway(path)
        if path not in self._project.files or posixpath.dirname(path) not in ("", self._project.home(path)):
            return None
        words = _words(path)
        if posixpath.basename(stem).startswith(".") or re.search(r"\.(?:config|conf|setup|d)$", stem):
            return None
        if PLAIN.fullmatch(words):
            return Throwaway(path, is_plain=True)
        kinds = (LIKELY, TEST) if suffix[1:] in SHELL else (LIKELY, POSSIBLE, TEST)
        return Throwaway(path) if any(kind.fullmatch(words) for kind in kinds) else None

    def _is_copy(self, path: str, original: str) -> bool:
        """`db_backup.py` may be a job of its own beside `db.py`."""
        if original not in self._project.paths or is_test(path):
            return False
        own, other = self._spelling.words(path), self._spelling.words(original)
        return len(own & other) >= MIN_SHARED_WORDS * len(own) > 0

    def _is_in_its_place(self, path: str) -> bool:
        words, folder = _words(path), posixpath.dirname(path)
        if SCRATCH_FOLDER.fullmatch(path) or PLAIN.fullmatch(words) or LIKELY.fullmatch(words):
            return False
        if SERVED_INDEX.endswith(posixpath.splitext(path)[1]) and join(folder, SERVED_INDEX) in self._project.paths:
            return not TEST.fullmatch(words)
        if self._families[folder, words.partition(" ")[0]] >= FAMILY_SIZE:
            return True
        return TEST.fullmatch(words) is not None and self._is_real_test(path, words)

    @cached_property
    def _families(self) -> Counter[tuple[str, str]]:
        return Counter((posixpath.dirname(path), _words(path).partition(" ")[0]) for path in self._scripts)

    def _is_real_test(self, path: str, words: str) -> bool:
        """Or what runs the tests, or sets them up."""
        project, folder = self._project, posixpath.dirname(path)
        subject = words.removeprefix("test").removesuffix("test").strip()
        if not subject:
            return path.rpartition(".")[2] in SHELL or self._has_tests(path)
        if not TEST_SUPPORT.isdisjoint(subject.split()):
            return True
        if any(posixpath.dirname(other) == folder and _words(other) == subject for other in self._scripts):
            return True
        # Where a project has no other place for tests, one that a runner would take is its suite.
        alike = (p for p in project.tests if project.family[p] == project.family[path] and is_test(p))
        has_other_place = any(posixpath.dirname(other) != folder for other in alike)
        return not has_other_place and is_test(path) and self._has_tests(path)

    def _has_tests(self, path: str) -> bool:
        entry, symbols = languages.entry_for(path), self._project.graph.symbols_in(path)
        if any(self._spelling.has_word(word, [path]) for word in (entry.test_blocks.split() if entry else ())):
            return True
        return any(symbol.qualified_name and symbol.name.lower().startswith("test") for symbol in symbols)
