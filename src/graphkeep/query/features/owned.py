"""One part of a feature, such as the description that applications have: the lines of the owner that spell it."""

from collections.abc import Iterator

from graphkeep.core.kinds import TYPE_KINDS
from graphkeep.core.model import Symbol
from graphkeep.query.features.parts import MAX_FILES_READ, Feature, Shared, is_numbered, is_production, without, written
from graphkeep.query.features.spelling import Name, likely_files, name_of
from graphkeep.query.line_kinds import is_comment_or_import
from graphkeep.store.graph import File, Graph

# Code says `paging` or `paginate` for pagination.
DERIVED_ENDINGS = ("ination", "ation", "ion", "ing")
VERB_ENDINGS = ("ing", "ed", "er", "ate", "inate", "inated", "inator", "ated", "e", "")
MIN_ROOT_CHARS = 3

# A line, and the symbol that it is in.
Holder = tuple[Symbol, int]


def part_of(graph: Graph, owner: Name, words: list[str], *, loosely: bool) -> tuple[Feature, list[Holder]] | None:
    """With the first line of each file of code, those in a type first. `loosely` also tries each word alone."""
    for name in _names(words, loosely):
        files = _files(graph, owner, name)[:MAX_FILES_READ]
        found = {file: held for file in files if (held := _held(graph, file, owner, name))}
        code = [held[0] for file, held in found.items() if is_production(graph, file) and not is_numbered(file.path)]
        if code:
            code.sort(key=lambda holder: holder[0].kind not in TYPE_KINDS)
            first = sorted(found, key=lambda file: file.path != code[0][0].path)
            return Feature(name, [], [Shared(file, [n for _, n in found[file]], 0) for file in first], [], 0), code
    return None


def _names(words: list[str], loosely: bool) -> Iterator[Name]:
    yield name_of(" ".join(words))
    if not loosely:
        return
    if len(words) > 1:
        yield from map(name_of, words)
    for word in words:
        root = next((word.removesuffix(ending) for ending in DERIVED_ENDINGS if word.endswith(ending)), "").lower()
        if len(root) >= MIN_ROOT_CHARS:
            # The bare root of "pagination" is every page.
            endings = [ending for ending in VERB_ENDINGS if len(root) > MIN_ROOT_CHARS or len(ending) > 1]
            yield Name(word, root, tuple(sorted((root + ending for ending in endings), key=len, reverse=True)))


def _files(graph: Graph, owner: Name, name: Name) -> list[File]:
    """Of code that may have both. First those that declare the part as a member of the owner."""

    def spelling(one: Name) -> set[int]:
        return {key for form in (one.text, *one.forms) for key in likely_files(graph, name_of(form))}

    def order(file: File) -> tuple[bool, bool, bool, bool, str]:
        return file.is_test, file.path not in declaring, not owner.span_in(file.path), bool(file.format), file.path

    members = [symbol for text in (name.text, name.text.title()) for symbol in graph.symbols_named(text)]
    declaring = {symbol.path for symbol in members if owner.is_spelled_by(symbol.qualified_name.partition(".")[0])}
    both = spelling(owner) & spelling(name)
    files = [file for key, file in graph.code_files.items() if key in both or owner.span_in(file.path)]
    return written(graph, sorted(files, key=order))


def _held(graph: Graph, file: File, owner: Name, name: Name) -> list[Holder]:
    """In a file of the owner's every line counts, and elsewhere those of a symbol that is named after it."""
    lines = graph.lines(file.path) or []
    numbers = [number for number in name.lines_in(lines) if not is_comment_or_import(lines[number - 1])]
    symbols = [symbol for symbol in graph.symbols_in(file.path) if not symbol.local] if numbers else []
    symbols = [symbol for symbol in symbols if owner.span_in(file.path) or owner.span_in(symbol.qualified_name)]
    symbols.sort(key=lambda symbol: (symbol.line == symbol.end_line, symbol.end_line - symbol.line))
    holders = ((next((s for s in symbols if s.first_line <= n <= s.end_line), None), n) for n in numbers)
    return [(symbol, number) for symbol, number in holders if symbol]


def counterpart_files(graph: Graph, part: Feature, owner: Name, target: Name) -> list[str]:
    """Those whose paths have the target's name where the paths of the part have its owner's."""

    def around(name: Name, path: str) -> str:
        rest = without([name], path)
        return rest if rest != path else ""

    places = {around(owner, each.file.path) for each in part.shared if not each.file.is_test} - {""}
    return [file.path for file in graph.code_files.values() if around(target, file.path) in places]


def types_named(graph: Graph, name: Name, paths: list[str]) -> list[Symbol]:
    symbols = (symbol for path in dict.fromkeys(paths) for symbol in graph.symbols_in(path))
    return [symbol for symbol in symbols if symbol.kind in TYPE_KINDS and name.is_spelled_by(symbol.name)]
