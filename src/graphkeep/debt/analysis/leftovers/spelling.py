"""What the files of a project spell: the strings that may name a file, and the words that a convention may go by."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import chain

from graphkeep.core.config.model import matcher
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.watched import is_setting
from graphkeep.languages.naming import is_generated_path, is_support_path
from graphkeep.languages.pointers import DIGEST_MARK, word_digest
from graphkeep.languages.scan.record import ENTRY
from graphkeep.languages.scan.words import digest_of, unpacked
from graphkeep.workspace.scope import select
from graphkeep.worktree.sources import is_test

# What lies there is shown or copied, or belongs to a site that its generator puts together.
APART = re.compile(r"(?:^|/)(?:\.|(?:docs?|examples?|samples?|demos?|_templates|stubs|skeletons?|generators)/|.*\{\{)")


def is_apart(path: str) -> bool:
    return APART.search(path) is not None


def squashed(name: str) -> str:
    """What `OrderRow`, `order-row` and `order_row` have in common."""
    return re.sub(r"[\W_]", "", name).lower()


def pascal_case(name: str) -> str:
    return "".join(part[:1].upper() + part[1:] for part in re.split(r"[\W_]", name))


class Spelling:
    def __init__(self, facts: Facts) -> None:
        self.project = facts.project
        self.files = [path for path in self.project.scans if not is_setting(path)]
        self.words = cache(self._words)
        self._in_scope = set(select(self.files, self.project.config))
        self._is_entry = matcher(self.project.config.entries)

    def is_judged(self, path: str) -> bool:
        """Whether it is the project's own, and nobody has said that something outside needs it."""
        scan = self.project.scans[path]
        is_exempt = scan.is_generated or is_generated_path(path) or is_support_path(path) or self._is_entry(path)
        return path in self._in_scope and not (is_exempt or any(mark.kind == ENTRY for mark in scan.marks))

    def is_part_of_product(self, path: str) -> bool:
        return self.is_judged(path) and not is_test(path) and not is_apart(path)

    def names(self, path: str) -> list[str]:
        """A word that was taken for a secret is stored as a digest, and may be a word of some path."""
        names = self.project.scans[path].file_names
        if DIGEST_MARK in names:
            names = re.sub(rf"{DIGEST_MARK}\w+", lambda digest: self._path_words.get(digest[0], digest[0]), names)
        return names.split()

    @cached_property
    def _path_words(self) -> dict[str, str]:
        return {word_digest(word): word for word in sorted(set(re.findall(r"[^\W_]\w*", " ".join(self.files))))}

    def _words(self, path: str) -> frozenset[int]:
        scan = self.project.scans[path]
        packed = b"".join([scan.words, scan.test_words, *(item.words for item in scan.declarations)])
        return frozenset(chain(unpacked(packed), (digest_of(item.name) for item in scan.declarations)))

    def has_word(self, word: str, paths: Iterable[str]) -> bool:
        digest = digest_of(word)
        return any(digest in self.words(path) for path in paths)

    def is_spelled(self, word: str) -> bool:
        """By any file. A class's name may be turned into it."""
        return not self._all_words.isdisjoint((digest_of(word), digest_of(pascal_case(word)), digest_of(word.upper())))

    @cached_property
    def _all_words(self) -> frozenset[int]:
        return frozenset[int]().union(*map(self.words, self.files))

    @cached_property
    def importers(self) -> dict[str, list[str]]:
        """Of each source, the other files that import it or point at it."""
        found = defaultdict(list)
        for path in self.files:
            for target in self.project.usage[path].brings if path in self.project.usage else ():
                if target != path:
                    found[target].append(path)
        return found
