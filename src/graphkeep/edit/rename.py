"""Plan a rename: change each mention that means the symbol, and prove on a copy that the program is the same."""

import posixpath
import re
from collections.abc import Collection, Iterator
from itertools import groupby
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.kinds import MEMBER_KINDS, TYPE_KINDS, SymbolKind
from graphkeep.core.model import Symbol, quiet
from graphkeep.core.name_words import other_spellings
from graphkeep.core.processes.bulk import bulk_work
from graphkeep.edit import proof
from graphkeep.edit.choices import Choices
from graphkeep.edit.leftovers import (
    TEXT,
    UNREAD,
    Leftover,
    accessors_of,
    in_order,
    left_behind,
    name_pieces,
    out_of_reach,
)
from graphkeep.edit.mentions import Traced, occurrences, trace
from graphkeep.edit.obstacles import cautions, require_fit_name, require_own
from graphkeep.edit.search import files_with, ignored_beside
from graphkeep.edit.swapping import has_other_names
from graphkeep.edit.target import require_current, several
from graphkeep.edit.texts import FileEdit, Splice
from graphkeep.edit.transaction import is_taken
from graphkeep.edit.untraced import Position, lines_cut_off, linked_uses
from graphkeep.edit.verdicts import MEANT, PARTLY, POSSIBLE, SERVED, SHARED, Spot, Verdicts
from graphkeep.index.altered import altered
from graphkeep.languages.mention import CODE
from graphkeep.languages.spelling import spelling_of
from graphkeep.store.whole_graph import WholeGraph
from graphkeep.workspace.workspace import Workspace
from graphkeep.worktree.contents import read_content

# How far before a name its tag may have opened.
LEAD_CHARS = 2000
# A shorthand in a literal, written out for a new name of its key or of its value.
AS_KEY, AS_VALUE = "{new}: {old}", "{old}: {new}"


class Request(NamedTuple):
    found: list[list[Symbol]]
    new: str
    choices: Choices
    assume_own: bool = False


class Renaming(NamedTuple):
    family: list[Symbol]
    edits: list[FileEdit]
    places: int
    left: list[Leftover]
    notes: list[str]


def plan_rename(workspace: Workspace, graph: WholeGraph, request: Request) -> Renaming:
    with bulk_work():
        return _Planner(workspace, graph, request).plan()


class _Planner:
    def __init__(self, workspace: Workspace, graph: WholeGraph, request: Request) -> None:
        self.workspace, self.request, self.new = workspace, request, request.new
        symbol = min((parts[0] for parts in request.found), key=lambda symbol: symbol.kind == SymbolKind.CONSTRUCTOR)
        self.old, self.spelling = symbol.name, spelling_of(symbol.path)
        require_fit_name(symbol, self.new)
        self.names = (self.old, self.new)
        self.ignored = set(ignored_beside(workspace, posixpath.splitext(symbol.path)[1]))
        words = [*self.names, *name_pieces(self.old), *other_spellings(symbol)]
        self.files = {file.path: file for file in files_with(workspace, words, self.ignored)}
        self.before = Verdicts(graph, self._traced(graph, languages.platform_of(symbol.path)), symbol)
        self.linked = linked_uses(self.before, self.files)

    def _traced(self, graph: WholeGraph, platform: str) -> dict[str, Traced]:
        linked = [file.path for file in graph.files.values() if file.language and not file.skipped]
        own = [self.files[path] for path in linked if path in self.files and languages.platform_of(path) == platform]
        contents = {file.path: file.content for file in own if occurrences(file.text, self.names)}
        for path in contents:
            require_current(graph, self.files[path])
        traced = trace(contents, self.names)
        for path in sorted(path for path in traced if traced[path].failure):
            raise GraphkeepError(f"{path} cannot be read for a rename: {traced[path].failure}.")
        return traced

    def plan(self) -> Renaming:
        before = self.before
        if any(parts[0].id not in before.ids for parts in self.request.found):
            raise several(self.request.found)
        require_own(before, self.new, is_assumed=self.request.assume_own)
        for spot in sorted(self._spelled(self.old) & before.spots(SHARED)):
            raise GraphkeepError(f"At {self._where(spot)}, `{self.old}` also names something that cannot be renamed.")
        meant = self._spelled(self.old) & before.spots(MEANT, PARTLY)
        declared = {(spot[0], before.mention(spot).declares) for spot in meant}
        for symbol in before.family:
            if (symbol.path, symbol.qualified_name) not in declared:
                raise GraphkeepError(f"{symbol.id} is not spelled out at {symbol.path}:{symbol.line}, so it stays.")
        chosen = self._chosen()
        self._require_exported(meant | chosen)
        renamed = meant
        # What reaches the symbol through a key or an alias that keeps its name shows by losing its meaning.
        while lost := self._attempt(renamed | chosen, renamed, meant):
            renamed = renamed - lost
        renamed |= chosen
        left = left_behind(before, self.files, renamed, {*self.workspace.listing.paths, *self.ignored})
        left = [one._replace(text="(git ignores this file)") if one.path in self.ignored else one for one in left]
        left = [one for one in left if (one.path, one.line, one.character) not in self.linked]
        left += out_of_reach(before, self.workspace)
        taken = self._taken_as_text(left, renamed)
        edits = [*self._edits(renamed), *self._text_edits(self.linked.union(one[1:4] for one in taken))]
        self._require_links_alike(edits)
        notes, choices = [*cautions(before, left), *self._kept_keys(renamed)], self.request.choices
        left = [one._replace(blocks=one.blocks and not choices.settles(one)) for one in left if one not in taken]
        return Renaming(before.family, edits, len(renamed) + len(self.linked) + len(taken), in_order(left), notes)

    def _taken_as_text(self, left: list[Leftover], renamed: set[Spot]) -> list[Leftover]:
        """What the user has picked in files that are not linked, where nothing can be proved."""
        choices = self.request.choices
        taken = [one for one in left if one.kind in (TEXT, UNREAD) and choices.names(one.path, one.line, one.character)]
        changed = [*map(self._position, renamed), *self.linked, *((one.path, one.line, one.character) for one in taken)]
        for place in choices.also:
            if place.path in self.workspace.listing.absent:
                raise GraphkeepError(f"{place.path} is not checked out. Bring it in with `git sparse-checkout add`.")
            if not any(place.holds(*position) for position in changed):
                raise GraphkeepError(f"No `{self.old}` that may be the symbol is left at {place.path}:{place.line}.")
        return taken

    def _text_edits(self, positions: set[Position]) -> Iterator[FileEdit]:
        for path in sorted({path for path, _, _ in positions}):
            file = self.files[path]
            if read_content(self.workspace.root, path, len(file.content)) != file.content:
                raise GraphkeepError(f"{path} is saved as UTF-16, or changed meanwhile. Edit it by hand.")
            starts = [file.position(line, character) for other, line, character in positions if other == path]
            yield FileEdit(
                path, file.content, file.spliced(Splice(s, s + len(self.old), self.new) for s in starts), path
            )

    def _require_links_alike(self, edits: list[FileEdit]) -> None:
        root, after = self.workspace.root, {edit.path: edit.after for edit in edits}
        for edit in (edit for edit in edits if has_other_names(root / edit.path)):
            for path, file in self.files.items():
                if (
                    file.content == edit.before
                    and after.get(path) != edit.after
                    and (root / path).samefile(root / edit.path)
                ):
                    raise GraphkeepError(
                        f"{path} is a hard link to {edit.path}, and must not change with it. Make it a copy."
                    )

    def _kept_keys(self, renamed: set[Spot]) -> Iterator[str]:
        for spot, splice in self._splices(renamed).items():
            if [found.name for found in occurrences(splice.text, self.names)] == [self.old, self.new]:
                yield f"`{self.old}` stays as a key at {self._where(spot)}, and so wherever that key is read."

    def _spelled(self, name: str) -> set[Spot]:
        return {spot for spot in self.before.verdicts if self.before.mention(spot).name == name}

    def _where(self, spot: Spot) -> str:
        return f"{spot[0]}:{self.before.mention(spot).line}"

    def _position(self, spot: Spot) -> tuple[str, int, int]:
        mention = self.before.mention(spot)
        return spot[0], mention.line, self.files[spot[0]].column(mention.line, mention.column)

    def _chosen(self) -> set[Spot]:
        """The mentions that are renamed on someone's word."""
        before, own, choices = self.before, self._spelled(self.old), self.request.choices
        chosen = own & before.spots(SERVED)
        for spot in own & before.spots(POSSIBLE):
            position = self._position(spot)
            is_among_all = choices.takes_possible and before.mention(spot).place == CODE
            if choices.names(*position) or (is_among_all and not choices.leaves(*position)):
                chosen.add(spot)
        return chosen

    def _require_exported(self, spots: set[Spot]) -> None:
        if self.spelling.is_exported(self.old) and not self.spelling.is_exported(self.new):
            home = self.before.linker.unit(self.before.symbol.path).facts.namespace
            for spot in sorted(spots):
                if self.before.linker.unit(spot[0]).facts.namespace != home:
                    raise GraphkeepError(f"`{self.new}` would not be exported, and {self._where(spot)} needs it.")

    def _splice(self, spot: Spot, start: int) -> Splice:
        mention, text, end = self.before.mention(spot), self.files[spot[0]].text, start + len(self.old)
        suffix = spot[0].rpartition(".")[2]
        place = f"{suffix} markup {mention.syntax}" if mention.in_markup else f"{suffix} {mention.syntax}"
        # An import takes the new name, key and all.
        is_whole = (mention.binds and not mention.is_local) or mention.declares
        for form in () if is_whole else self.spelling.shorthands:
            if not re.fullmatch(form.syntax, place) or not (trail := re.compile(form.trail).match(text, end)):
                continue
            if lead := re.search(rf"{form.lead}\Z", text[max(start - LEAD_CHARS, 0) : start]):
                kind = self.before.symbol.kind
                is_member = kind == SymbolKind.FIELD or (mention.member_of and kind in MEMBER_KINDS)
                is_key = is_member and not mention.in_markup
                written = AS_KEY if is_key and form.written_out == AS_VALUE else form.written_out
                first, last = start - len("".join(lead.groups())), end + len("".join(trail.groups()))
                return Splice(first, last, written.format(old=self.old, new=self.new))
        return Splice(start, end, self.new)

    def _splices(self, spots: Collection[Spot]) -> dict[Spot, Splice]:
        return {
            (path, index): self._splice((path, index), found.start)
            for path in sorted({path for path, _ in spots})
            for index, found in enumerate(occurrences(self.files[path].text, self.names))
            if (path, index) in spots
        }

    def _new_path(self, path: str) -> str:
        folder, name = posixpath.split(path)
        is_its_own = any(
            s.path == path and s.kind in TYPE_KINDS and s.name == s.qualified_name for s in self.before.family
        )
        if spelling_of(path).names_files and is_its_own and name.partition(".")[0] == self.old:
            return posixpath.join(folder, self.new + name.removeprefix(self.old))
        return path

    def _edits(self, spots: Collection[Spot]) -> list[FileEdit]:
        edits = []
        for path, own in groupby(self._splices(spots).items(), lambda pair: pair[0][0]):
            file, splices = self.files[path], [splice for _, splice in own]
            edits.append(edit := FileEdit(path, file.content, file.spliced(splices), self._new_path(path)))
            if is_taken(self.workspace.root, edit):
                raise GraphkeepError(f"{path} would have to become {edit.new_path}, which exists.")
        return edits

    def _later(self, spots: set[Spot]) -> dict[Spot, Spot]:
        """Where each mention is after the edit. A shorthand that is written out becomes two."""
        later, splices = {}, self._splices(spots)
        for path, file in self.before.traced.items():
            position, moved = 0, self._new_path(path)
            for spot in ((path, index) for index in range(len(file.mentions))):
                words = [found.name for found in occurrences(splices[spot].text, self.names)] if spot in spots else []
                later[spot] = (moved, position + (words.index(self.new) if words else 0))
                position += len(words) or 1
        return later

    def _attempt(self, spots: set[Spot], sure: set[Spot], meant: set[Spot]) -> set[Spot]:
        """Gives the mentions that must keep the old name. With none, the edit is proved."""
        before, edits = self.before, self._edits(spots)
        contents = {edit.new_path: edit.after for edit in edits}
        moves = {edit.path: edit.new_path for edit in edits if edit.new_path != edit.path}
        traced = {path: file for path, file in before.traced.items() if path not in moves} | trace(contents, self.names)
        for edit in edits:
            proof.require_parsed(edit.path, before.traced[edit.path], traced[edit.new_path])
        contents |= {edit.path: edit.after for edit in self._text_edits(self.linked)}
        with altered(self.workspace, before.graph, contents, list(moves), quiet) as graph:
            after = Verdicts(graph, traced, proof.counterpart(before, graph, moves, self.new))
            later = self._later(spots)
            proof.require_no_collision(before, after, {spot: later[spot] for spot in self._spelled(self.new)})
            lost = {spot for spot in meant if after.verdicts[later[spot]] not in (MEANT, PARTLY)}
            for spot in sorted(lost):
                if spot not in sure or before.mention(spot).declares:
                    raise GraphkeepError(
                        f"At {self._where(spot)}, `{self.new}` would mean something else, or `{self.old}` is passed on "
                        "in a way that cannot be followed."
                    )
            if not lost:
                vouched = {(spot[0], before.mention(spot).line) for spot in spots - sure} | self._accessor_lines()
                proof.require_same_graph(before, after, moves, later, vouched)
                self._keep_linked(lines_cut_off(before, after))
            return lost

    def _accessor_lines(self) -> set[tuple[str, int]]:
        """These keep the old spelling and are listed, so they may lose their edges."""
        names = accessors_of(self.before.symbol)
        return {(path, found.line) for path, file in self.files.items() for found in occurrences(file.text, names)}

    def _keep_linked(self, cut_off: set[tuple[str, int]]) -> None:
        """A template's word may be a name that the symbol is registered under, which stays. It is then listed."""
        self.linked = {position for position in self.linked if position[:2] not in cut_off}
        for path, line in sorted(cut_off):
            spelled = occurrences(self.files[path].text, [self.old]) if path in self.files else []
            if all(found.line != line for found in spelled):
                raise GraphkeepError(f"{path}:{line} reaches `{self.old}` by another spelling. Rename it by hand.")
