"""`init`: build the graph, wire the agent, and see that the wiring works."""

import re
from collections.abc import Iterator
from pathlib import Path

from graphkeep.agents import program
from graphkeep.agents.claude import wiring
from graphkeep.agents.edits import Edit, current_text
from graphkeep.agents.events import SESSION_START
from graphkeep.config import CONFIG_NAME, config_from, read_config_text
from graphkeep.config_file import with_scope
from graphkeep.errors import GraphkeepError
from graphkeep.index.refresh import require_code
from graphkeep.workspace.listing import list_files, select


def plan_scope(root: Path, folders: list[Path]) -> Edit | None:
    """Also checks the config, and that there is code to index, before anything is written."""
    before, paths = current_text(root, CONFIG_NAME), list_files(root).paths
    config = config_from(read_config_text(root / CONFIG_NAME))
    names = [_scope_name(root, folder) for folder in folders]
    edit = None
    if names:
        text = (before or "").removeprefix("\ufeff")
        after = with_scope(text, CONFIG_NAME, [re.sub(r"[\[*?]", r"[\g<0>]", name) for name in names])
        config, mark = config_from(after), (before or "").removesuffix(text)
        edit = Edit(root / CONFIG_NAME, before, mark + after, f"scope: {', '.join(names)}")
    require_code(root, select(paths, config), config)
    return edit


def _scope_name(root: Path, folder: Path) -> str:
    place = next((path.resolve() for path in (folder, root / folder) if path.is_dir()), None)
    if place is None or not place.is_relative_to(root):
        raise GraphkeepError(f"--scope {folder} is not a folder in {root}.")
    return place.relative_to(root).as_posix()


def check_wiring(root: Path, *, shared: bool) -> Iterator[str]:
    """What the user should know, or do, now that the hooks are written."""
    command = wiring.wired_commands(root, wiring.SHARED_SETTINGS if shared else wiring.LOCAL_SETTINGS)[SESSION_START]
    if not program.is_on_path():
        effect = (
            "these hooks stay silent" if shared else "the hooks use its full path, but Claude's own commands need it"
        )
        yield f"`graphkeep` is not found on your PATH: {effect}. {program.path_advice()}"
    if switched_off := wiring.switched_off(root):
        yield switched_off
    elif not wiring.is_ours(command):
        yield f"The session-start hook is in your own words, so it was kept and not tried: {command}"
    elif wiring.try_hook(root, command):
        yield "The hook ran and answered. Start Claude Code here, trust the folder if it asks, and ask about the code."
    elif not shared or program.is_on_path():
        raise GraphkeepError(f"The hook gave no answer: {command}\nRun `graphkeep status` to see why.")
    if shared:
        yield "Commit these files. To start Claude Code in a subfolder too, also run `graphkeep init` without --shared."
