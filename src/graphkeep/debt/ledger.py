"""Following debt from one state of the repository to the next, so that what only moved stays old."""

import posixpath
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from functools import cached_property
from typing import TypeVar

from graphkeep import languages
from graphkeep.core.ids import SymbolId, last_name_of, path_of, plain_name, split_id, symbol_id
from graphkeep.core.model import Finding
from graphkeep.core.reach import reached_from
from graphkeep.debt.analysis.copies.families import Originals
from graphkeep.debt.analysis.liveness.symbols import OFFERED
from graphkeep.debt.analysis.project import package_of
from graphkeep.debt.authorship import WORD, Authorship
from graphkeep.debt.blame import Blamed, Newcomers, folded
from graphkeep.debt.evaluation import Evaluation, Evaluator
from graphkeep.debt.findings import Found, Key, Piece
from graphkeep.languages.naming import naming_of
from graphkeep.worktree.contents import Tree
from graphkeep.worktree.sources import source_text

# As in git: a file that keeps half of its lines was renamed.
RENAME_SIMILARITY = 0.5
# Masked code is more alike by chance than lines are.
EDIT_SIMILARITY = 0.7
MAX_COMPARED_PAIRS = 250_000

# A path, or a symbol's id.
Name = TypeVar("Name", bound=str)


def pieces_of(evaluation: Evaluation) -> list[Piece]:
    shown = [piece for found in (*evaluation.found, *evaluation.marks) for piece in found.pieces]
    return [*shown, *((key,) for key in evaluation.dormant)]


def keys_of(evaluation: Evaluation) -> set[Key]:
    return {key for piece in pieces_of(evaluation) for key in piece}


class Transition:
    """From one state to another."""

    def __init__(self, evaluator: Evaluator, before: Tree, after: Tree) -> None:
        self._evaluator = evaluator
        self.before, self.after = before, after

    @cached_property
    def old(self) -> Evaluation:
        return self._evaluator.of(self.before)

    @cached_property
    def new(self) -> Evaluation:
        return self._evaluator.of(self.after)

    def carried(self, keys: Iterable[Key]) -> set[Key]:
        """The keys, and what each is called after this step."""
        kept = set(keys)
        return kept | {self._carried(key) for key in kept} if self._names else kept

    def _carried(self, key: Key) -> Key:
        return key[0], *(self._names.get(name) or self._in_moved_file(SymbolId(name)) for name in key[1:])

    @cached_property
    def authorship(self) -> Authorship:
        return Authorship(self._evaluator.trees, self.before, self.after, self._in_moved_file)

    @cached_property
    def known(self) -> set[Key]:
        """The debt that this step did not add."""
        old = self.carried(keys_of(self.old))
        return old | self.unwritten(old)

    def unwritten(self, known: Set[Key]) -> set[Key]:
        """The new findings whose code was there before."""
        return self._old_copies(known) | self._newly_judged() | self._uncovered(known) | self._serving_old(known)

    def _newly_judged(self) -> set[Key]:
        """The dead code that shows because its library has become an application."""
        offered = self.carried(key for key in self.old.dormant if key[0] == OFFERED)
        closed = {path for _, path in offered.difference(self.new.dormant)}
        dead = (found.finding for found in self.new.found if found.dead_users is not None)
        return {
            (finding.rule, subject)
            for finding in dead
            if finding.path in closed
            and self._existed(subject := finding.subject)
            and not (self.authorship.is_new(subject) or self._has_lost_a_use(subject))
        }

    def _uncovered(self, known: Set[Key]) -> set[Key]:
        """The dead code that seemed alive by the uses of a namesake, which has gone with them."""
        dead = {(found.finding.rule, found.finding.subject) for found in self.new.found if found.dead_users == []}
        old = [(rule, name) for rule, name in dead - known if split_id(name)[1] and self._existed(name)]
        return {(rule, name) for rule, name in old if self.authorship.has_removed_namesake(name)}

    def _serving_old(self, known: Set[Key]) -> set[Key]:
        """The new helpers of code that was dead before. Whoever edits that code is not asked to delete it."""
        dead = {found.finding.subject: found for found in self.new.found if found.dead_users is not None}
        old = {name for name, found in dead.items() if (found.finding.rule, name) in known}
        helpers = defaultdict(list)
        for name in dead.keys() - old:
            for user in dead[name].dead_users or ():
                helpers[user].append(name)
        serving = reached_from(old, lambda user: [name for name in helpers[user] if not self._existed(name)])
        return {(dead[name].finding.rule, name) for name in serving - old}

    def _old_copies(self, known: Set[Key]) -> set[Key]:
        families = [found for found in self.new.found if found.group and found.group.is_family]
        keys = {key for found in families for (key,) in found.pieces if key not in known}
        old = {key for key in keys if not self.authorship.is_new(SymbolId(key[1]))}
        edited = {SymbolId(name) for _, name in old if self.authorship.has_grown(SymbolId(name))}
        originals = Originals(self.new.lookalikes, dict.fromkeys(edited, 0)) if edited else None
        pasted = {
            name
            for name in edited
            if originals and (copy := originals.of_newcomer(name)) and copy.duplicate.id == name
            if self.authorship.has_pasted(name, copy.original.id)
        }
        return {key for key in old if key[1] not in pasted}

    def added(self, known: Set[Key] | None = None) -> list[Blamed]:
        """With `known`, that is the old debt."""
        old = self.known if known is None else known
        new = self._evaluator.unrefuted(self.after, [f for f in self.new.found if any(map(old.isdisjoint, f.pieces))])
        names = {id(found): found.members_with(old.isdisjoint) for found in new}
        newcomers = Newcomers(self.new.lookalikes, [(found, names[id(found)]) for found in new])
        told = ((found, self._at_newcomer(found, newcomers, names[id(found)])) for found in new)
        return list({(f.rule, f.subject, f.line, f.message): Blamed(f, [found]) for found, f in told if f}.values())

    def added_findings(self, known: Set[Key] | None = None) -> list[Finding]:
        return [item.finding for item in folded(self.added(known))]

    def resolved(self) -> list[Finding]:
        left = keys_of(self.new)

        def is_gone(piece: Piece) -> bool:
            return left.isdisjoint([*piece, *map(self._carried, piece)])

        found = [item for item in self.old.found if any(map(is_gone, item.pieces))]
        # What is left of a group is not resolved.
        names = {id(item): [] if all(map(is_gone, item.pieces)) else item.members_with(is_gone) for item in found}
        gone = Newcomers(self.old.lookalikes, [(item, names[id(item)]) for item in found])
        return [(names[id(item)] and gone.told(item, names[id(item)])) or item.finding for item in found]

    def _at_newcomer(self, found: Found, newcomers: Newcomers, members: list[SymbolId]) -> Finding | None:
        if closing := next((item for item in found.closings if self._is_new_line(item.path, item.line)), None):
            return found.closed_by(closing)
        if found.if_old and (found.is_tolerated or self._has_lost_a_use(found.finding.subject)):
            return found.if_old
        if found.group is None:
            return found.finding
        if not found.group.is_family:
            members = [name for name in members if not self._existed(name)] or members
        return newcomers.told(found, members)

    def _has_lost_a_use(self, subject: SymbolId) -> bool:
        """A finding can also be new because only now the rules can judge its subject."""
        path, name = split_id(subject)
        if not self._existed(subject):
            return False
        if not languages.entry_for(path):
            return True
        folder, stem = posixpath.split(posixpath.splitext(path)[0])
        is_index = stem == naming_of(languages.family_of(path)).index_stem
        words = WORD.findall(plain_name(name) or (_base(folder) if is_index else stem))
        return all(map(self.authorship.has_dropped, words)) and not self.authorship.is_new(subject)

    def _is_new_line(self, path: str, line: int) -> bool:
        origin = self._origin(path)
        if self.before.get(origin) in (None, self.after.get(path)):
            return origin not in self.before
        written = self._evaluator.trees.contents(self.after, [path])[path].split(b"\n")[line - 1 : line]
        return self._lines(self.before, [origin])[origin].isdisjoint(map(bytes.strip, written))

    def _origin(self, path: str) -> str:
        return next((old for old, new in self._files.items() if new == path), path)

    def _existed(self, symbol: SymbolId) -> bool:
        path, name = split_id(symbol)
        origin = self._origin(path)
        if self.before.get(origin) in (None, self.after.get(path)):
            return origin in self.before
        return self._spells(self.before, origin, name)

    def _remains(self, symbol: SymbolId) -> bool:
        path, name = split_id(self._in_moved_file(symbol))
        return path in self.after and self._spells(self.after, path, name)

    def _spells(self, tree: Tree, path: str, name: str) -> bool:
        text = source_text(path, self._evaluator.trees.at_hand(tree, [path]).get(path, b""))
        return set(WORD.findall(text)).issuperset(WORD.findall(name))

    def _in_moved_file(self, name: SymbolId) -> SymbolId:
        path, rest = split_id(name)
        return symbol_id(self._files.get(path, path), rest)

    @cached_property
    def _files(self) -> dict[str, str]:
        gone = sorted(self.before.keys() - self.after.keys())
        come = sorted(self.after.keys() - self.before.keys())
        renamed: dict[str, str] = {}
        _pair(gone, come, renamed, lambda p: (self.before[p], _base(p)), lambda p: (self.after[p], _base(p)))
        _pair(gone, come, renamed, self.before.get, self.after.get)
        if 0 < len(gone) * len(come) <= MAX_COMPARED_PAIRS:
            old, new = self._lines(self.before, gone), self._lines(self.after, come)
            _pair_alike(gone, come, renamed, old, new, RENAME_SIMILARITY)
        _pair(gone, come, renamed, _base, _base)
        return renamed

    def _lines(self, tree: Tree, paths: list[str]) -> dict[str, set[bytes]]:
        contents = self._evaluator.trees.at_hand(tree, paths)
        return {path: set(map(bytes.strip, contents.get(path, b"").split(b"\n"))) - {b""} for path in paths}

    @cached_property
    def _names(self) -> dict[str, str]:
        """The new id of each file, package and symbol that was renamed or moved."""
        names = self._files | self._packages()
        moved = {self._in_moved_file(symbol) for symbol in self.old.shapes}
        # Only a symbol in a file that changed can have moved.
        gone = [s for s in self.old.shapes if self._in_moved_file(s) not in self.new.shapes and self._is_touched(s)]
        come = [s for s in self.new.shapes if s not in moved and self._is_touched(s)]
        _pair(gone, come, names, last_name_of, last_name_of)
        come = [symbol for symbol in come if not self._existed(symbol)]
        _pair(
            gone,
            come,
            names,
            lambda symbol: (path_of(self._in_moved_file(symbol)), self.old.shapes[symbol]),
            lambda symbol: (path_of(symbol), self.new.shapes[symbol]),
        )
        if 0 < len(gone) * len(come) <= MAX_COMPARED_PAIRS:
            gone = [symbol for symbol in gone if not self._remains(symbol)]
            _pair_alike(gone, come, names, _prints(self.old, gone), _prints(self.new, come), EDIT_SIMILARITY)
        return names

    def _packages(self) -> dict[str, str]:
        """A package that is gone went where most of its files did."""
        left = {package_of(path) for path in self.after}
        moves = Counter((package_of(old), package_of(new)) for old, new in self._files.items())
        return {old: new for (old, new), _ in reversed(moves.most_common()) if old not in left}

    def _is_touched(self, symbol: SymbolId) -> bool:
        path = path_of(symbol)
        return self.before.get(path) != self.after.get(path)


def _base(path: str) -> str:
    return posixpath.basename(path)


def _prints(evaluation: Evaluation, symbols: list[SymbolId]) -> dict[SymbolId, set[int]]:
    return {symbol: set(array("I", evaluation.fingerprints[symbol])) for symbol in symbols}


def _pair_alike(
    gone: list[Name],
    come: list[Name],
    pairs: dict[str, str],
    old: Mapping[Name, Set[Hashable]],
    new: Mapping[Name, Set[Hashable]],
    least: float,
) -> None:
    """Move those that share enough of their parts from the two lists into the pairs, the most alike first."""
    scores = [(len(old[a] & new[b]) / max(len(old[a]), len(new[b]), 1), a, b) for a in gone for b in come]
    for _, a, b in sorted((score for score in scores if score[0] >= least), reverse=True):
        if a in gone and b in come:
            pairs[a] = b
            gone.remove(a)
            come.remove(b)


def _pair(
    gone: list[Name],
    come: list[Name],
    pairs: dict[str, str],
    old_trait: Callable[[Name], Hashable],
    new_trait: Callable[[Name], Hashable],
) -> None:
    """Move those that share a trait from the two lists into the pairs."""
    waiting = defaultdict(list)
    for name in reversed(come):
        waiting[new_trait(name)].append(name)
    found = {name: waiting[trait].pop() for name in gone if (trait := old_trait(name)) and waiting[trait]}
    taken = set(found.values())
    gone[:], come[:] = [name for name in gone if name not in found], [name for name in come if name not in taken]
    pairs.update(found.items())
