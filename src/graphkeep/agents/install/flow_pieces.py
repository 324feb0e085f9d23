"""What a flow adds to an agent's wiring: the pre-tool hook, the diagram in its instructions, and a skill."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from graphkeep.agents.events import PRE_TOOL
from graphkeep.agents.install.entries import Hook
from graphkeep.agents.install.pieces import INSTRUCTIONS, Block, OwnFile, Piece
from graphkeep.agents.install.wiring import ADVICE, FlowTexts, Setup, wiring_of
from graphkeep.core.config.loading import flow_file, read_config_text, user_folder
from graphkeep.core.own_files import FLOW_NAME

SKILL_FILE = "graphkeep-flow/SKILL.md"
# For finding the pieces of any flow, whatever it said.
ANY_FLOW = FlowTexts(skill="any")


def flow_texts(root: Path, *, is_global: bool) -> FlowTexts | None:
    """None where no flow applies. A project's files describe only its own flow, and the user's only theirs."""
    found = flow_file(root)
    if found is None:
        return None
    from graphkeep.flow.definition import guide
    from graphkeep.flow.definition.reading import read_flow
    from graphkeep.flow.run.transaction import load_flow

    file = (user_folder() if is_global else root) / FLOW_NAME
    if not file.is_file():
        return FlowTexts()
    flow = read_flow(read_config_text(file), str(file)) if is_global else load_flow(root)
    return FlowTexts(guide.diagram(flow, is_personal=is_global), guide.skill(flow))


def is_outdated(piece: Piece, text: str, flow: FlowTexts) -> bool:
    """Whether this is a skill that describes another flow. The diagram is always written with it."""
    return piece.file.match(SKILL_FILE) and bool(flow.skill) and flow.skill not in text.replace("\r\n", "\n")


def is_for_flow(piece: Piece) -> bool:
    return (isinstance(piece, Hook) and piece.event == PRE_TOOL) or piece.file.as_posix().endswith(SKILL_FILE)


def pieces_of(setup: Setup) -> Iterator[Piece]:
    wiring, flow = wiring_of(setup.agent), setup.flow
    for piece in wiring.pieces(setup):
        if flow and isinstance(piece, Block | OwnFile):
            yield replace(piece, body=piece.body.replace(ADVICE, ADVICE + flow.diagram))
        elif flow or not is_for_flow(piece):
            yield piece
    if flow and flow.skill and (folder := wiring.skills(setup)):
        yield OwnFile(INSTRUCTIONS, folder / SKILL_FILE, flow.skill)
