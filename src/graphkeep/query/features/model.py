"""The name of the feature that a request points to by a word, an identifier, a file or a folder."""

from graphkeep.core.name_words import file_stem, is_common
from graphkeep.query.features.family import MIN_ALIKE
from graphkeep.query.features.spelling import PART, Name, is_in_code, name_of, parts_of
from graphkeep.store.graph import Graph

MIN_NAME_CHARS = 2
# Any folder may have a file of these names.
ENTRY_STEMS = ("index", "__init__", "mod", "main", "page", "route")
PATH_WORDS = {
    "endpoint": ("api", "route", "router", "controller", "handler", "resource"),
    "page": ("view", "template"),
    "command": ("cli", "cmd"),
}


def model_named(graph: Graph, words: list[str]) -> Name | None:
    """The longest start of the words that is a path, or part of one, or a name in code."""
    if path := _path_meant(graph, words[0]):
        return name_of(_own_name(graph, path))
    words = [words[0].rpartition(".")[2].rpartition(":")[2], *words[1:]]
    for length in range(len(words), 0, -1):
        name = name_of(" ".join(words[:length]))
        if len(name.stem) < MIN_NAME_CHARS:
            continue
        paths = [file.path for file in graph.files.values() if name.span_in(file.path)]
        if paths:
            whole = [path for path in paths if name.is_spelled_by(file_stem(path)) and len(parts_of(name.text)) > 1]
            return name_of(_without_kind(graph, whole[0])) if whole else name
        if not is_common(name.text) and is_in_code(graph, name):
            return name
    return None


def kinds_meant(words: list[str]) -> list[Name]:
    """With the words that paths have for them."""
    also = [other for word in words for other in PATH_WORDS.get(word.removesuffix("s"), ())]
    return [name_of(word) for word in dict.fromkeys(words + also)]


def _path_meant(graph: Graph, word: str) -> str:
    """A folder's ends in a slash."""
    if "/" not in word and "." not in word:
        return ""
    written = "/" + word.removeprefix("./").strip("/")
    for file in graph.files.values():
        path = "/" + file.path
        if path.endswith(written):
            return file.path
        if (start := path.find(written + "/")) >= 0:
            return file.path[: start + len(written)]
    return ""


def _own_name(graph: Graph, path: str) -> str:
    """The folder's, for a file such as `views.py` that many folders have."""
    folder, _, file = path.rpartition("/")
    above = folder.rpartition("/")[0]
    namesakes = sum(f.path.startswith(above) and f.path.endswith("/" + file) for f in graph.files.values())
    is_generic = not file or namesakes >= MIN_ALIKE - 1 or file_stem(file) in ENTRY_STEMS
    return file_stem(folder) if folder and is_generic else _without_kind(graph, path)


def _without_kind(graph: Graph, path: str) -> str:
    """`Gl200` of `Gl200Protocol.java` among other protocols."""
    folder, stem = path.rpartition("/")[0], file_stem(path)
    stems = [file_stem(file.path) for file in graph.files.values() if file.path.rpartition("/")[0] == folder]
    for part in list(PART.finditer(stem))[1:]:
        name = stem[: part.start()].rstrip("_-")
        if sum(other.endswith(stem[part.start() :]) for other in stems) >= MIN_ALIKE and not is_common(name):
            return name
    return stem
