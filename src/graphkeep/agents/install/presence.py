"""Which agents are in use here, and which of graphkeep's pieces their settings hold."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from graphkeep.agents import program
from graphkeep.agents.install.flow_pieces import ANY_FLOW, pieces_of
from graphkeep.agents.install.pieces import Block, Piece, State
from graphkeep.agents.install.site import Site
from graphkeep.agents.install.wiring import Setup, wiring_of
from graphkeep.agents.table import AGENTS, calling_agents, home
from graphkeep.core.errors import ConfigError
from graphkeep.core.processes.programs import find_program


class Placed(NamedTuple):
    piece: Piece
    file: Path
    state: State


class Presence(NamedTuple):
    placed: list[Placed]  # what is there, in the order in which it is added
    errors: list[str]  # about files that name graphkeep but cannot be read
    is_wired: bool  # by more than what other agents would put there too


def detected(root: Path) -> list[str]:
    def is_in_use(agent: str) -> bool:
        wiring = wiring_of(agent)
        signs = ((home(), sign[2:]) if sign.startswith("~/") else (root, sign) for sign in wiring.signs)
        return any(map(find_program, wiring.programs)) or any(any(base.glob(sign)) for base, sign in signs)

    return [agent for agent in AGENTS if agent in calling_agents() or is_in_use(agent)]


def places(site: Site, agent: str) -> dict[tuple[Path, str], Piece]:
    """Every file in which a piece may be, whatever options `init` had and whichever files existed then."""
    found: dict[tuple[Path, str], Piece] = {}
    for is_shared in (False, True):
        for piece in pieces_of(Setup(agent, site.root, is_global=site.is_global, is_shared=is_shared, flow=ANY_FLOW)):
            files = [*piece.preferred, piece.file]
            if isinstance(piece, Block):
                recorded = (
                    key for key, record in site.record.files.items() if agent in record.added.get(piece.name, ())
                )
                files += [
                    site.base / key for key in recorded if key.endswith(".md") and ".." not in key and key[0] != "/"
                ]
            for file in files:
                found.setdefault((file, piece.name), piece)
    return found


def presences(site: Site) -> dict[str, Presence]:
    every = {agent: places(site, agent) for agent in AGENTS}
    users = Counter(place for own in every.values() for place in own)
    found = {}
    for agent, own in every.items():
        placed, errors, is_wired = [], [], agent in site.record.agents
        for (file, name), piece in own.items():
            try:
                with site.reading(file):
                    state = piece.state(site.text(file)) if _may_hold_ours(site, file) else State.ABSENT
            except ConfigError as error:
                errors.append(str(error))
            else:
                if state is State.ABSENT:
                    continue
                placed.append(Placed(piece, file, state))
            is_wired |= users[file, name] == 1
        found[agent] = Presence(placed, list(dict.fromkeys(errors)), is_wired)
    return found


def _may_hold_ours(site: Site, file: Path) -> bool:
    """Other files are not even parsed, so that what is wrong with them is no error of ours."""
    try:
        text = site.edit(file).after or ""
    except (ConfigError, OSError):
        if site.file_record(file) is None:
            return False
        raise
    return site.file_record(file) is not None or program.NAME in text or (bool(text) and program.NAME in file.name)
