"""Planning what `init` adds for each agent."""

import os
from collections.abc import Collection, Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from graphkeep.agents import program
from graphkeep.agents.install.entries import Hook, Permission, Server
from graphkeep.agents.install.flow_pieces import flow_texts, pieces_of
from graphkeep.agents.install.pieces import HIDING, HOOKS, MCP, Block, Piece, State
from graphkeep.agents.install.record import FileRecord
from graphkeep.agents.install.removing import exclusion, take_out
from graphkeep.agents.install.site import Site
from graphkeep.agents.install.wiring import Setup
from graphkeep.core.config.loading import flow_file
from graphkeep.core.errors import ConfigError


class Wired(NamedTuple):
    """How it went for one agent."""

    features: set[str]
    programs: set[str]  # that its settings now start
    notes: list[str]
    error: str = ""


class Adding:
    def __init__(self, sites: Sequence[Site], features: Collection[str], *, is_shared: bool) -> None:
        """Each site gets the features for which the sites before it have no place."""
        self._sites, self._features, self._is_shared = sites, features, is_shared
        self._done: set[tuple[str, str]] = set()

    def wire(self, agent: str) -> Wired:
        """An agent is wired whole, or not at all."""
        wired, done = Wired(set(), set(), []), set(self._done)
        try:
            with ExitStack() as together:
                for site in self._sites:
                    together.enter_context(site.all_or_nothing())
                    self._wire_at(site, agent, set(self._features) - wired.features, wired)
        except ConfigError as error:
            self._done = done
            return Wired(set(), set(), [], str(error))
        only_global = [feature for feature in (HOOKS, MCP) if feature in set(self._features) - wired.features]
        if only_global:
            wired.notes.append(
                f"It takes its {' and '.join(only_global)} only from your home folder, which was not touched. "
                f"To allow that, run `graphkeep init --global --target {agent}`."
            )
        return wired

    def _wire_at(self, site: Site, agent: str, features: Collection[str], wired: Wired) -> None:
        flow = flow_texts(site.root, is_global=site.is_global)
        setup = Setup(agent, site.root, is_global=site.is_global, is_shared=self._is_shared, flow=flow)
        own = setup._replace(program=program.full_path())
        files: dict[Path, None] = {}
        is_own_server = is_wired = False
        for portable, personal in zip(pieces_of(setup), pieces_of(own), strict=True):
            if portable.feature not in features or (isinstance(portable, Permission) and not is_own_server):
                continue
            file = next(filter(site.exists, portable.preferred), portable.file)
            with site.reading(file):
                self._place(site, agent, file, portable, personal if self._is_private(site, file) else portable, wired)
                if isinstance(portable, Server) and isinstance(personal, Server):
                    is_own_server = portable.found(site.text(file)) in (portable.value, personal.value)
            wired.features.add(portable.feature)
            # People write their own instructions into these files, and git must not overlook that.
            if not isinstance(portable, Block):
                files[file] = None
            is_wired = True
        if is_wired and agent not in site.record.agents:
            site.record.agents.append(agent)
        self._set_visibility(site, agent, files)

    def _place(self, site: Site, agent: str, file: Path, portable: Piece, piece: Piece, wired: Wired) -> None:
        text = site.text(file)
        state, key = piece.state(text), (site.key(file), piece.name)
        if state is not State.OURS and piece.obstacle:
            wired.notes.append(piece.obstacle)
            return
        if state is State.ABSENT:
            text = piece.added(text, _claim(site, agent, file, piece))
        elif state is State.THEIRS:
            wired.notes.append(f"Your own version of the {piece.title} in {site.shown(file)} was kept and not tried.")
        elif _is_this_users(site, file, piece, text):
            _claim(site, agent, file, piece)
            text = text if key in self._done else piece.updated(text)
        elif piece.program(text) in ("", program.NAME) and key not in self._done:
            text = portable.updated(text)
        if isinstance(piece, Hook) and state is State.OURS:
            text = piece.widened(text, with_timeout=flow_file(site.root) is not None)
            if piece.lacks_tools(text):
                # It shares a group with a hook of the user's, and moves to one of its own.
                record = _claim(site, agent, file, piece)
                text = piece.added(piece.removed(text, record), record)
        self._done.add(key)
        site.put(file, text, piece.feature)
        if state is not State.THEIRS and (started := piece.program(text)):
            wired.programs.add(started)

    def _is_private(self, site: Site, file: Path) -> bool:
        """Whether no teammate will get the file, so that it may hold this installation's full path."""
        if site.is_global or self._is_shared or site.excludes is None:
            return site.is_global or not self._is_shared
        return _is_to_hide(site, file) or site.is_ignored(file)

    def _set_visibility(self, site: Site, agent: str, files: Iterable[Path]) -> None:
        if site.excludes is None:
            return
        rules = site.excludes[0]
        for file in filter(site.exists, files):
            rule = exclusion(site, file)
            with site.reading(rules):
                is_there = rule.state(site.text(rules)) is State.OURS
                if self._is_shared:
                    if is_there:
                        take_out(site, rule, rules, "lets git see the shared files")
                elif is_there:
                    _claim(site, agent, rules, rule)
                elif _is_to_hide(site, file) and not site.is_ignored(file):
                    site.put(rules, rule.added(site.text(rules), _claim(site, agent, rules, rule)), HIDING)


def _claim(site: Site, agent: str, file: Path, piece: Piece) -> FileRecord:
    record = site.record.files.setdefault(site.key(file), FileRecord())
    record.is_new |= site.edit(file).before is None
    if agent not in record.added.setdefault(piece.name, []):
        record.added[piece.name].append(agent)
    return record


def _is_this_users(site: Site, file: Path, piece: Piece, text: str) -> bool:
    """Whether this user's `init` wrote it. A full path that leads nowhere is from an installation that has moved."""
    record, started = site.file_record(file), piece.program(text)
    is_moved = os.path.isabs(started) and not os.path.exists(started)
    return (record is not None and piece.name in record.added) or is_moved


def _is_to_hide(site: Site, file: Path) -> bool:
    """A file that `init` makes now, or one that is personal by its name. Any other is the user's to commit."""
    is_personal = site.edit(file).before is None or ".local." in file.name
    return is_personal and site.target(file) == file and not site.is_tracked(file)
