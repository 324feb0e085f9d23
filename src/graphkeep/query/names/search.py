"""Find the occurrences of a name. The word index narrows the files, and only masked text is searched."""

from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

from graphkeep.core.document_kinds import Role
from graphkeep.core.words import IDENTIFIER, KEYWORDS, words_of
from graphkeep.documents.purposes import is_prose
from graphkeep.documents.translations import is_main_locale, text_of
from graphkeep.masking import is_secret_file, masked_text
from graphkeep.query.names.hits import Hit, hits_in, occurrences
from graphkeep.query.names.texts import Text
from graphkeep.store.graph import File, Graph
from graphkeep.worktree.sources import read_bytes

# A word that is spelled more often is no name that joins files.
MAX_FILES, MAX_HITS = 300, 3000
MAX_UNREAD_BYTES = 50_000_000
# To read more of what `scope` leaves out would undo the point of it.
MAX_LEFT_OUT = 5000
# How much on each side of a name tells whether it is part of a secret.
SECRET_REACH = 300

# The namesakes in one answer all search the same files.
_texts: WeakKeyDictionary[Graph, dict[str, Text]] = WeakKeyDictionary()
_contents: WeakKeyDictionary[Graph, dict[str, str]] = WeakKeyDictionary()
_locales: WeakKeyDictionary[Graph, dict[tuple[int, str], int]] = WeakKeyDictionary()
_holders: WeakKeyDictionary[Graph, dict[str, frozenset[int]]] = WeakKeyDictionary()


class Found(NamedTuple):
    hits: list[Hit]
    is_cut: bool = False  # more files may spell it


def search(
    graph: Graph, names: list[str], max_files: int = MAX_FILES, first: Collection[int] = (), *, only_first: bool = False
) -> Found:
    """In the files that have a place in any answer. Those with the keys `first` are read before the others."""
    keys = _keys_with(graph, names)
    files = graph.files_among(keys.intersection(first) if only_first else keys).values()
    likely = [file for file in files if not file.role or (file.role is Role.TRANSLATION and is_main_locale(file.path))]
    likely.sort(key=lambda file: (file.is_test, is_prose(file.path), file.key not in first))
    return _read(graph, likely, names, max_files)


def search_the_rest(graph: Graph, names: list[str], is_wanted: Callable[[File], bool] = bool) -> Found:
    """In generated files, and in the locales that are not the main one. Of each text, one locale is given."""
    indexed = _keys_with(graph, names)
    files = [file for file in graph.files.values() if file.role and (file.key in indexed or not file.symbol_count)]
    return _read(graph, list(filter(is_wanted, files)), names, MAX_FILES)


def is_locale(file: File) -> bool:
    return file.role is Role.TRANSLATION


def other_locales(graph: Graph, file: File, name: str) -> int:
    """How many of them spell the name too."""
    counted = _locales.setdefault(graph, {})
    if (file.key, name) not in counted:
        counted[file.key, name] = sum(
            any(occurrences(_content(graph, other), name)) for other in _siblings(graph, file)
        )
    return counted[file.key, name]


def _siblings(graph: Graph, file: File) -> list[File]:
    """The other locales of its text."""
    text = _translated_text(file)
    start, _, end = text.partition("*")
    alike = (other for other in graph.files.values() if other.path.startswith(start) and other.path.endswith(end))
    return [other for other in alike if other.key != file.key and _translated_text(other) == text] if text else []


def unread_files(graph: Graph, name: str) -> list[str]:
    """The files that are not indexed, such as very large ones, and that hold the name or cannot be opened."""
    skipped = [file.path for file in graph.skipped_files() if _may_hold(graph, file.path, name)]
    outside = [path for path in _left_out(graph) if not graph.is_hidden(path)]
    if len(outside) > MAX_LEFT_OUT:
        return [*skipped, f"{len(outside):,} files outside the scope"]
    return skipped + [path for path in outside if _may_hold(graph, path, name)]


def _left_out(graph: Graph) -> list[str]:
    return [path for path in graph.left_out() if path.isprintable() and not is_secret_file(path)]


def files_with_words(graph: Graph, name: str) -> frozenset[int]:
    """The keys of the files that the index cannot rule out, hidden ones too."""
    holders = _holders.setdefault(graph, {})
    if name not in holders:
        phrases = _phrases(name)
        # Where stop words leave little of a name, its letters still tell.
        run = words_of(name).partition(" ")[0] if name.isascii() and name.isidentifier() else ""
        holders[name] = frozenset(graph.files_with_phrases(phrases, run) if phrases else graph.files)
    return holders[name]


def hidden_spellers(graph: Graph, name: str) -> int:
    """How many denied files may spell it."""
    paths = graph.hidden_paths(files_with_words(graph, name)) if graph.hides_files else []
    paths += islice(filter(graph.is_hidden, _left_out(graph)), MAX_LEFT_OUT)
    return sum(_may_hold(graph, path, name) for path in paths)


def _phrases(name: str) -> list[str]:
    """An identifier's parts are in the index also where it is joined to others. Stop words and letters are not."""
    phrases = []
    for identifier in IDENTIFIER.findall(name):
        words = [] if identifier.lower() in KEYWORDS else words_of(identifier).split()
        phrases += [" ".join(words[1:])] if words[1:] and identifier.isascii() else words[:1]
    return phrases


def _keys_with(graph: Graph, names: list[str]) -> set[int]:
    return set().union(*(files_with_words(graph, name) for name in names))


def _translated_text(file: File) -> str:
    return text_of(file.path) if file.role is Role.TRANSLATION else ""


def _read(graph: Graph, files: list[File], names: list[str], max_files: int) -> Found:
    hits: list[Hit] = []
    for count, more in enumerate(_hits_by_file(graph, files, names)):
        if count == max_files or len(hits) > MAX_HITS:
            return Found(hits, is_cut=True)
        hits += more[: MAX_HITS + 1]
    return Found(hits, is_cut=len(hits) > MAX_HITS)


def _hits_by_file(graph: Graph, files: list[File], names: list[str]) -> Iterator[list[Hit]]:
    texts, shown = _texts.setdefault(graph, {}), set()
    for file in files:
        if file.skipped or (_translated_text(file) or file.path) in shown:
            continue
        if file.path not in texts and not any(name in _content(graph, file) for name in names):
            continue
        if hits := hits_in(text_at(graph, file), names):
            shown.add(_translated_text(file) or file.path)
            yield hits


def text_at(graph: Graph, file: File) -> Text:
    texts = _texts.setdefault(graph, {})
    if file.path not in texts:
        texts[file.path] = Text(file, _masked_content(graph, file), graph.symbols_in(file.path))
    return texts[file.path]


def _content(graph: Graph, file: File) -> str:
    """It is not yet masked if it comes from the disk."""
    contents = _contents.setdefault(graph, {})
    if file.path not in contents:
        contents[file.path] = graph.stored_text(file) or "\n".join(graph.read_true_lines(file.path) or [])
    return contents[file.path]


def _masked_content(graph: Graph, file: File) -> str:
    content, masked = _content(graph, file), graph.masked_lines(file.path)
    return "\n".join(masked.get(n, line) for n, line in enumerate(content.split("\n"), 1)) if masked else content


def _may_hold(graph: Graph, path: str, name: str) -> bool:
    """A secret does not count, so that no guess at one is confirmed."""
    content = read_bytes(graph.root, path, MAX_UNREAD_BYTES)
    if isinstance(content, str):
        return not (graph.root / path).is_symlink() and (graph.root / path).is_file()
    is_wide = content.startswith((b"\xff\xfe", b"\xfe\xff"))
    if not is_wide and (name.encode(errors="replace") not in content or b"\0" in content[:8000]):
        return False
    text = content.decode("utf-16" if is_wide else "utf-8", "replace")
    around = (text[max(start - SECRET_REACH, 0) : start + SECRET_REACH] for start, _ in occurrences(text, name))
    return any(name in masked_text(path, part) for part in islice(around, MAX_HITS))
