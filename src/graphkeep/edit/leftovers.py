"""What a rename leaves of the old name, and might be the symbol."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.name_words import is_compound, other_spellings
from graphkeep.edit.absent import absent_with, outermost_missing
from graphkeep.edit.mentions import occurrences
from graphkeep.edit.risks import INERT_FILE, is_example, is_use
from graphkeep.edit.texts import Saved
from graphkeep.edit.verdicts import PARTLY, POSSIBLE, Spot, Verdicts
from graphkeep.languages.mention import CODE, COMMENT, STRING
from graphkeep.languages.spelling import spelling_of
from graphkeep.masking import is_secret_file, masked
from graphkeep.workspace.workspace import Workspace
from graphkeep.worktree.listing import listing_of

UNSURE, BUILT, UNREAD, ABSENT, TEXT = "unsure", "built", "unread", "absent", "text"
USE_IN_ANY_CASE = re.compile(r"(?<=new )|(?<!\$)\w+(?:\(|::)")
# In the order of how likely each is to break the program.
HEADINGS = {
    POSSIBLE: "Left alone, and may be the symbol",
    UNSURE: "Renamed, and may also be something else",
    UNREAD: "In code that the graph does not link to it",
    ABSENT: "In files that are not checked out, or cannot be read",
    STRING: "In strings",
    BUILT: "Where one name may be built from the other",
    TEXT: "In other files",
    COMMENT: "In comments",
}


# A kind, a line and a character.
_Found = tuple[str, int, int]


class Leftover(NamedTuple):
    kind: str
    path: str
    line: int  # 0 for a whole file or folder
    character: int  # from 1, as an editor counts
    text: str  # its line, without secrets
    blocks: bool  # it may break the program, so the edit is not written until the user has decided


def name_pieces(name: str) -> list[str]:
    """What code may join to something else to get the name, as `"visit_" + kind` does."""
    cuts = [match.start() for match in re.finditer(r"(?<=[^\W_])_(?=[^\W_])", name)]
    return [piece for cut in cuts for piece in (name[: cut + 1], name[cut:]) if len(piece) > 2]


def accessors_of(symbol: Symbol) -> list[str]:
    """The names that a compiler may make from a field's or a property's."""
    forms = spelling_of(symbol.path).accessors if symbol.kind in (SymbolKind.FIELD, SymbolKind.PROPERTY) else ()
    return [form.format(name=symbol.name, Name=symbol.name[0].upper() + symbol.name[1:]) for form in forms]


def left_behind(
    judged: Verdicts, files: Mapping[str, Saved], renamed: set[Spot], sources: Collection[str]
) -> list[Leftover]:
    """`sources` are the project's own files of code, in `scope` or not."""
    found = []
    for path, file in files.items():
        places = set(_in_file(judged, file, renamed))
        quoted = masked(path, file.lines) if places and not is_secret_file(path) else None
        for kind, line, character in places:
            blocks = (kind != UNREAD or path in sources) and _may_break(judged, file, kind, line, character)
            found.append(Leftover(kind, path, line, character, quoted[line - 1].strip() if quoted else "", blocks))
    return in_order(found)


def out_of_reach(judged: Verdicts, workspace: Workspace) -> list[Leftover]:
    """The mentions in files that git has but the disk has not, and what cannot be searched at all."""
    symbol, root, listing = judged.symbol, workspace.root, workspace.listing
    absent = absent_with(workspace, [symbol.name, *name_pieces(symbol.name)])
    sources = set(listing_of([*listing.everything, *listing.absent]).paths) if absent.files else set()
    mentions = left_behind(judged, {file.path: file for file in absent.files}, set(), sources)
    found = [one._replace(kind=ABSENT) for one in mentions]

    def may_use_it(path: str) -> bool:
        return languages.platform_of(path) in ("", languages.platform_of(symbol.path))

    for folder in {outermost_missing(root, path) for path in absent.unreadable if may_use_it(path)}:
        found.append(Leftover(ABSENT, folder, 0, 0, "(git cannot read it here: `git sparse-checkout add` it)", True))
    is_shared = not symbol.local and spelling_of(symbol.path).is_exported(symbol.name)
    for folder in absent.submodules:
        found.append(Leftover(ABSENT, folder, 0, 0, "(a submodule: `git submodule update --init` it)", is_shared))
    for file in judged.graph.files.values():
        if file.language and may_use_it(file.path) and file.skipped.startswith("unreadable"):
            found.append(Leftover(ABSENT, file.path, 0, 0, f"({file.skipped})", True))
    return found


def in_order(left: list[Leftover]) -> list[Leftover]:
    return sorted(left, key=lambda one: (list(HEADINGS).index(one.kind), not one.blocks, one))


def _may_break(judged: Verdicts, file: Saved, kind: str, line: int, character: int) -> bool:
    text, platform = file.lines[line - 1], languages.platform_of(file.path)
    if kind == COMMENT:
        return is_example(text)
    if kind == UNREAD and platform != languages.platform_of(judged.symbol.path):
        namesakes = judged.graph.symbols_named(judged.symbol.name)
        if any(languages.platform_of(symbol.path) == platform for symbol in namesakes):
            return False
    elif kind not in (STRING, TEXT):
        return True
    return is_use(file.path, text, character - 1, character - 1 + len(judged.symbol.name))


def _in_file(judged: Verdicts, file: Saved, renamed: set[Spot]) -> Iterator[_Found]:
    old, path = judged.symbol.name, file.path
    is_traced = path in judged.traced
    # In `"\ntotal()"`, as in a notebook, the escape's letter hides where the word begins.
    yield from _matching(file, STRING if is_traced else TEXT, rf"(?<=\\[nrt]){re.escape(old)}(?!\w)")
    if is_traced:
        yield from _in_traced(judged, file, renamed)
    else:
        kind = UNREAD if languages.entry_for(path) else TEXT
        yield from (_at(file, kind, found.line, found.column) for found in occurrences(file.text, [old]))
    yield from _derived(judged, file)
    if languages.platform_of(path) == languages.platform_of(judged.symbol.path):
        for found in occurrences(file.text, accessors_of(judged.symbol)):
            yield _at(file, BUILT, found.line, found.column)
        yield from _matching(file, BUILT, "|".join(_built_patterns(judged.symbol)))


def _derived(judged: Verdicts, file: Saved) -> Iterator[_Found]:
    """The spellings that a framework makes of the name, as `pool-size` of `poolSize` and `petName` of `getPetName`."""
    symbol = judged.symbol
    if INERT_FILE.search(file.path):
        return
    is_code = languages.entry_for(file.path) is not None
    for found in occurrences(file.text, other_spellings(symbol)):
        if symbol.kind == SymbolKind.METHOD:
            # A bean's property is a plain word, which code and settings use for much else.
            sites = judged.graph.unresolved_in(file.path, found.line, found.line)
            is_bound = is_compound(found.name) and f'"{found.name}"' in file.lines[found.line - 1]
            if is_code or not (is_bound or any(site.name == symbol.name for site in sites)):
                continue
        yield _at(file, BUILT, found.line, found.column)


def _in_traced(judged: Verdicts, file: Saved, renamed: set[Spot]) -> Iterator[_Found]:
    old, path = judged.symbol.name, file.path
    for index, mention in enumerate(judged.traced[path].mentions):
        verdict = judged.verdicts[path, index]
        if mention.name == old and (path, index) not in renamed and verdict == POSSIBLE:
            yield _at(file, POSSIBLE if mention.place == CODE else mention.place, mention.line, mention.column)
        elif (path, index) in renamed and verdict == PARTLY:
            yield _at(file, UNSURE, mention.line, mention.column)
    if spelling_of(path).ignores_case:
        for found in occurrences(file.text, [old], any_case=True):
            if found.name != old and USE_IN_ANY_CASE.match(file.text, found.start):
                yield _at(file, POSSIBLE, found.line, found.column)


def _at(file: Saved, kind: str, line: int, column: int) -> _Found:
    return kind, line, file.column(line, column)


def _matching(file: Saved, kind: str, pattern: str) -> Iterator[_Found]:
    for match in re.finditer(pattern, file.text):
        line, start = file.text.count("\n", 0, match.start()), file.text.rfind("\n", 0, match.start()) + 1
        yield _at(file, kind, line + 1, len(file.text[start : match.start()].encode()))


def _built_patterns(symbol: Symbol) -> Iterator[str]:
    yield rf"(?<!\w){spelling_of(symbol.path).mangled_lead}{re.escape(symbol.name)}(?!\w)"
    for piece in name_pieces(symbol.name):
        if symbol.name.endswith(piece):
            yield rf"""(?:[+.]\s*["']|%s|\}}){re.escape(piece)}["'`]"""
        else:
            yield rf"""["'`]{re.escape(piece)}(?=["']\s*[+.]|%s|[#$]?\{{)"""
