"""What it takes to be rid of a copy, and whether that is worth the work."""

from enum import IntEnum
from typing import NamedTuple

from graphkeep.core.ids import is_within, parent_of, qualified_name_of
from graphkeep.core.text import some_of
from graphkeep.debt.analysis.copies.comparison import NEARLY, SAME_STEPS
from graphkeep.debt.analysis.copies.editions import are_editions
from graphkeep.debt.analysis.copies.record import Access, Alike, Lookalikes, Member
from graphkeep.debt.analysis.project import package_of
from graphkeep.languages.naming import embeds_code


class Remedy(IntEnum):
    """The least work comes first."""

    CALL = 0
    EXPORT = 1
    MOVE = 2
    MOVE_TO_MODULE = 3  # to a third one, on which both depend


# The tokens that a copy must have to be worth each remedy.
WORTH = {Remedy.CALL: 0, Remedy.EXPORT: 0, Remedy.MOVE: 50, Remedy.MOVE_TO_MODULE: 150}
# A parameter for what differs makes the shared function harder to read than either of the two was.
WORTH_A_PARAMETER = 40
# Neighbours that differ, as `undo` and `redo` do, were written as two on purpose, and so were overrides of one
# method. These are for each percent.
WORTH_A_DIFFERENCE, WORTH_AN_OVERRIDE = 10, 5
# Short ones read better apart, however little differs.
WORTH_A_TWIN = 120
# A few lines of a longer function are easily those of a helper by chance, and most easily of a neighbour.
WORTH_A_PART, WORTH_A_NEAR_PART = 35, 50
# Each class must have its own method for a framework to call, so a merge leaves both.
WORTH_A_HOOK = 120
# What an old one must have.
OLD_VERBATIM, OLD_WITH_A_DIFFERENCE = 45, 80
MAX_NAMED = 3


class Copy(NamedTuple):
    duplicate: Member
    original: Member
    alike: Alike
    remedy: Remedy

    @property
    def similarity(self) -> float:
        has_other_values = _other_values(self.duplicate, self.original)
        return min(self.alike.similarity, NEARLY) if has_other_values else self.alike.similarity

    @property
    def differs(self) -> bool:
        """In what it does, and not only in how that is written."""
        return self.similarity < SAME_STEPS

    @property
    def is_slight(self) -> bool:
        duplicate, original = self.duplicate, self.original
        if are_editions(duplicate.path, original.path):
            return True
        are_overrides = duplicate.name == original.name and duplicate.needs_instance and original.needs_instance
        worth, are_neighbours = WORTH[self.remedy], duplicate.path == original.path
        if self.alike.is_part:
            worth = max(worth, WORTH_A_NEAR_PART if are_neighbours or self.differs else WORTH_A_PART)
        if self.differs:
            each = WORTH_A_DIFFERENCE if are_neighbours else WORTH_AN_OVERRIDE if are_overrides else 0
            worth += WORTH_A_PARAMETER + each * (100 - self.percent)
            if are_neighbours and not self.alike.is_part:
                worth = max(worth, WORTH_A_TWIN)
        if are_overrides and not (duplicate.users or original.users):
            worth = max(worth, WORTH_A_HOOK)
        return self.alike.tokens < worth

    @property
    def is_worth_going_back_for(self) -> bool:
        """A short copy is easily avoided while it is written, and hardly worth a change of its own later."""
        return not self.is_slight and self.alike.tokens >= (OLD_WITH_A_DIFFERENCE if self.differs else OLD_VERBATIM)

    @property
    def percent(self) -> int:
        return int(self.similarity * 100)

    @property
    def relation(self) -> str:
        return "holds the body of" if self.alike.is_part else "is a copy of"

    @property
    def advice(self) -> str:
        """The message beside it has the whole ids."""
        name = qualified_name_of(self.original.id)
        original = "the original" if name == qualified_name_of(self.duplicate.id) else name
        place = "a module that both depend on" if self.remedy == Remedy.MOVE_TO_MODULE else "a shared place"
        # A component's file exports no functions.
        is_elsewhere = embeds_code(self.original.path) and self.original.path != self.duplicate.path
        must_move = self.remedy >= Remedy.MOVE or is_elsewhere
        if self.differs and not self.alike.is_part:
            names = _other_values(self.duplicate, self.original) if self.alike.similarity >= SAME_STEPS else []
            where = f", in {place}," if must_move else ""
            return f"Merge the two into one function{where} that takes {some_of(names, MAX_NAMED) or 'what differs'}."
        call = "replace those lines by a call of it" if self.alike.is_part else "call it"
        if must_move:
            step = f"Move the logic of {original} to {place}, and {call}"
        elif self.remedy == Remedy.EXPORT:
            step = f"Make {original} public, and {call}"
        else:
            step = f"Replace those lines by a call of {original}" if self.alike.is_part else f"Call {original} instead"
        return step + (", with a parameter for what differs." if self.differs else ".")


def remedy_for(duplicate: Member, original: Member, known: Lookalikes) -> Remedy | None:
    """None if the two cannot become one."""
    if _are_twins(duplicate, original) or is_within(duplicate.id, original.id) or is_within(original.id, duplicate.id):
        return None
    if _ask_differently(duplicate, original):
        return None
    usable = known.usable[duplicate.module]
    if original.module not in usable:
        if duplicate.module in known.usable[original.module]:
            return Remedy.MOVE
        return Remedy.MOVE_TO_MODULE if usable & known.usable[original.module] else None
    if original.is_handler or _points_the_wrong_way(duplicate, original, known) or _keep_own_state(duplicate, original):
        return Remedy.MOVE
    if original.access == Access.LOCAL:
        return Remedy.CALL if is_within(duplicate.id, parent_of(original.id)) else Remedy.MOVE
    if original.needs_instance and original.types[0] not in duplicate.types:
        return Remedy.MOVE
    is_seen = original.access == Access.PUBLIC or duplicate.namespace == original.namespace
    return Remedy.CALL if is_seen else Remedy.EXPORT


def _other_values(one: Member, other: Member) -> list[str]:
    """The names that both read or call, and that stand for something else in each one's file."""
    ones, others = ({**member.values, **member.callees} for member in (one, other))
    return sorted(name for name, meaning in ones.items() if others.get(name, meaning) != meaning)


def _ask_differently(one: Member, other: Member) -> bool:
    """Another query is other work, also where a constant holds it."""
    return any(value.is_query and other.values.get(name, value) != value for name, value in one.values.items())


def _keep_own_state(one: Member, other: Member) -> bool:
    """Each instance of a component has the variables of its file to itself."""
    return one.path != other.path and embeds_code(other.path) and not one.values.keys().isdisjoint(other.values)


def _are_twins(one: Member, other: Member) -> bool:
    """One function, written once for each build."""
    return one.name == other.name and one.variant != other.variant and package_of(one.path) == package_of(other.path)


def _points_the_wrong_way(duplicate: Member, original: Member, known: Lookalikes) -> bool:
    """The import for a call would close a cycle, or break a layer."""
    if duplicate.namespace in original.imports and original.namespace not in duplicate.imports:
        return True
    is_imported = duplicate.namespace != original.namespace
    return is_imported and any(start in duplicate.layers and end in original.layers for start, end in known.forbidden)
