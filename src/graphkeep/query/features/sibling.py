"""The model for a request that names none, such as "add a Zulip integration": the latest typical one of its kind."""

from collections import Counter

from graphkeep.core.name_words import file_stem, is_common
from graphkeep.query.features.family import (
    MIN_ALIKE,
    REGISTERED,
    Family,
    Pattern,
    births,
    family_of,
    registries,
    sample_of,
)
from graphkeep.query.features.spelling import Name, is_in_code, likely_files, name_of
from graphkeep.store.graph import Graph

MAX_FAMILIES = 4
# With more plain words after the name, the request is for some part of the thing so named.
MAX_DESCRIBING_WORDS = 2


def latest_sibling(graph: Graph, kind: list[str], new: list[str]) -> tuple[Name, Family] | None:
    """`kind` ends in a word such as "provider", and `new` has the words that may name the new one, if it is named.

    Only for a family that some other file registers, and that has no member of that name yet.
    """
    words = [name_of(word) for word in kind]
    families = [family_of(graph, pattern) for pattern in _patterns(graph, words)]
    for family in families:
        if len(family.members) < MIN_ALIKE:
            continue
        own_words = [word for word in new or kind if not name_of(word).span_in(str(family.pattern))]
        if (new or own_words) and not _is_new(graph, own_words, family):
            return None
        # Much that is called a model or an event is no new file. Only a proper name right before it says so.
        if is_common(kind[-1]) and own_words and not (len(own_words) == 1 and _is_proper(own_words[0])):
            return None
        born = births(graph, family)
        sample = sample_of(family, born)
        listing = {path for path, share in registries(graph, family, sample).items() if share >= REGISTERED}
        outside = {path for path in listing if not family.pattern.member_in(path)}
        keys = {key for key, file in graph.code_files.items() if file.path in outside and not file.is_test}
        if keys and len(sample) >= MIN_ALIKE:
            return max(sample, key=lambda name: _typical(graph, name, keys)), family
    return None


def _typical(graph: Graph, name: Name, registering: set[int]) -> tuple[int, bool]:
    """It is registered everywhere, and its name is not also a word of other code."""
    spelling = likely_files(graph, name, in_halves=True) & graph.code_files.keys()
    return len(spelling & registering), len(spelling) <= 2 * len(registering) + MIN_ALIKE


def _is_new(graph: Graph, words: list[str], family: Family) -> bool:
    """Whether they name something that the code lacks: by their first, or as a proper name of several words."""
    starts = [name_of(" ".join(words[:length])) for length in range(1, len(words) + 1)]
    if not words or _has_any(family, starts) or sum(map(str.islower, words[1:])) > MAX_DESCRIBING_WORDS:
        return False
    if _is_proper(words[0]):
        # A number after a known name is a version or a model of it.
        has_second = len(words) > 1 and _is_proper(words[1]) and words[1].isalpha()
        is_longer = has_second and not _has_any(family, [name_of(words[1])])
        return not is_in_code(graph, starts[0]) or (is_longer and not is_in_code(graph, starts[1]))
    return len(words) == 1 and not is_common(words[0]) and not likely_files(graph, starts[0]) & graph.code_files.keys()


def _is_proper(word: str) -> bool:
    return not word.islower()


def _has_any(family: Family, names: list[Name]) -> bool:
    return any(name.is_spelled_by(member) for name in names for member in family.members)


def _patterns(graph: Graph, kind: list[Name]) -> list[Pattern]:
    """Of the paths that have the kind's last word in a folder's name or at an end of a file's.

    Only those with the most of its other words: a cache backend is no database backend.
    """
    counts: Counter[Pattern] = Counter()
    for file in graph.code_files.values():
        if not file.is_test and kind[-1].span_in(file.path):
            counts.update(_patterns_in(file.path, kind[-1]))
    fit = {p: sum(word.span_in(str(p)) is not None for word in kind) for p in counts if counts[p] >= MIN_ALIKE}
    best = [pattern for pattern in fit if fit[pattern] == max(fit.values())]
    return sorted(best, key=lambda p: (not kind[-1].span_in(p.end), -counts[p]))[:MAX_FAMILIES]


def _patterns_in(path: str, kind: Name) -> list[Pattern]:
    *folders, file = path.split("/")
    found, stem, above = [], file_stem(file), path.removesuffix(file)
    for depth, folder in enumerate(folders, 1):
        if kind.span_in(folder):
            end = file[len(stem) :] if depth == len(folders) else "/"
            found.append(Pattern("/".join(folders[:depth]) + "/", end))
    start, end_at = kind.span_in(stem) or (0, 0)
    if start and end_at == len(stem):
        found.append(Pattern(above, file[len(stem[:start].rstrip("_-")) :]))
    elif not start and 0 < end_at < len(stem):
        found.append(Pattern(above + stem.removesuffix(stem[end_at:].lstrip("_-")), file[len(stem) :]))
    return found
