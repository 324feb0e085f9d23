"""Planning what `uninstall` takes out: what the record says `init` added, or without one, what looks like it."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from graphkeep.agents import findings_block
from graphkeep.agents.install import lines
from graphkeep.agents.install.entries import Version
from graphkeep.agents.install.pieces import HIDING, Exclusion, Piece, State
from graphkeep.agents.install.presence import Placed, Presence, places, presences
from graphkeep.agents.install.site import Site
from graphkeep.agents.table import AGENTS
from graphkeep.core.errors import ConfigError


class Removed(NamedTuple):
    notes: list[str]
    errors: list[str]
    still_wired: list[str]  # agents that were not asked for, or whose files could not be edited


def exclusion(site: Site, file: Path) -> Exclusion:
    assert site.excludes is not None
    return Exclusion(HIDING, site.excludes[0], site.excludes[1] + file.relative_to(site.root).as_posix())


def take_out(site: Site, piece: Piece, file: Path, purpose: str) -> None:
    record = site.file_record(file)
    text = piece.removed(site.text(file), record)
    is_gone = not text and (record.is_new if record else not file.is_symlink())
    site.put(file, None if is_gone else text, purpose)
    if record:
        record.added.pop(piece.name, None)
        if not record.added:
            del site.record.files[site.key(file)]


def plan_removal(site: Site, targets: Collection[str]) -> Removed:
    """With no targets: the agents that `init` wired here, or if there is no record of that, all."""
    found = presences(site)
    chosen = list(dict.fromkeys(targets or site.record.agents or AGENTS))
    staying = [agent for agent, presence in found.items() if presence.is_wired and agent not in chosen]
    needed = {(placed.file, placed.piece.name) for agent in staying for placed in found[agent].placed}
    removed = Removed([], [], [agent for agent in staying if targets or agent in site.record.agents])
    for agent in chosen:
        try:
            with site.all_or_nothing():
                _remove(site, agent, found[agent], needed)
        except ConfigError as error:
            removed.errors.append(str(error))
            removed.still_wired.append(agent)
    removed.notes.extend(_left_over(site, found, removed.still_wired))
    return removed


def plan_findings_removal(site: Site) -> None:
    """The hooks wrote this block, and without them it would only go stale."""
    for file in (site.root / name for name in findings_block.BLOCK_FILES):
        with suppress(ConfigError), site.reading(file):
            if block := findings_block.BLOCK.search(text := site.text(file)):
                rest = lines.removed(text, block.start(), block.end(), gap=True)
                # graphkeep makes no link and no CLAUDE.md, so even an empty one is the user's.
                is_theirs = rest or file.is_symlink() or file.name == "CLAUDE.md"
                site.put(file, rest if is_theirs else None, "findings")


def _remove(site: Site, agent: str, presence: Presence, needed: set[tuple[Path, str]]) -> None:
    if presence.errors and presence.is_wired:
        raise ConfigError("\n".join(presence.errors))
    is_recorded = agent in site.record.agents

    def release(piece: Piece, file: Path, is_needed: bool) -> None:
        record = site.file_record(file)
        owners = record.added.get(piece.name, []) if record else []
        is_own = owners == [agent] if is_recorded or owners else not is_needed
        with site.reading(file):
            text = site.text(file)
            if is_own and piece.state(text) is State.OURS and not (is_recorded and piece.has_additions(text)):
                take_out(site, piece, file, piece.feature)

    for piece, file, _ in reversed(presence.placed):
        release(piece, file, (file, piece.name) in needed)
    if site.excludes:
        for file in dict.fromkeys(file for file, _ in places(site, agent)):
            rule = exclusion(site, file)
            if rule.name not in site.added_in_other_worktrees:
                release(rule, site.excludes[0], any(file == kept for kept, _ in needed))
    _forget(site, agent)


def _forget(site: Site, agent: str) -> None:
    site.record.agents = [other for other in site.record.agents if other != agent]
    for key, record in list(site.record.files.items()):
        owners = {name: [other for other in agents if other != agent] for name, agents in record.added.items()}
        record.added = {name: agents for name, agents in owners.items() if agents}
        if not record.added:
            del site.record.files[key]


def _left_over(site: Site, found: dict[str, Presence], still_wired: list[str]) -> list[str]:
    def is_there(placed: Placed) -> bool:
        return not isinstance(placed.piece, Version) and placed.piece.state(site.text(placed.file)) is placed.state

    in_use = {(placed.file, placed.piece.name) for agent in still_wired for placed in found[agent].placed}
    left = [
        placed
        for agent, presence in found.items()
        for placed in presence.placed
        if agent not in still_wired and (placed.file, placed.piece.name) not in in_use and is_there(placed)
    ]
    notes = [
        f"Left your own version of the {placed.piece.title} in {site.shown(placed.file)}."
        for placed in left
        if placed.state is State.THEIRS
    ]
    if earlier := sorted({site.shown(placed.file) for placed in left if placed.state is State.OURS}):
        notes.append(
            "Left the entries for graphkeep that were there before `init`, or that hold variables of yours, "
            f"in {', '.join(earlier)}. Run `graphkeep uninstall` again to remove those too."
        )
    return list(dict.fromkeys(notes))
