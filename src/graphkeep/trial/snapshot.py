"""The user's work tree as it would be had they never heard of graphkeep. All runs of a trial start from it."""

import os
import shutil
from pathlib import Path, PurePosixPath

from graphkeep import languages
from graphkeep.agents import findings_block, program
from graphkeep.agents.denied import denial
from graphkeep.agents.install import pieces
from graphkeep.agents.install.presence import places
from graphkeep.agents.install.site import Site
from graphkeep.agents.table import AGENTS
from graphkeep.core.files import real_path
from graphkeep.core.own_files import CONFIG_NAME
from graphkeep.debt.analysis.watched import RULES_FOLDER
from graphkeep.render import cards
from graphkeep.trial.annotations import save_annotations
from graphkeep.trial.grading import NOT_MENTIONED
from graphkeep.worktree.listing import list_files
from graphkeep.worktree.root import STORE_FOLDER

COLD_TREE, SETTINGS, ANNOTATIONS = "tree", "settings", "annotations.json"
# With their backups.
OWN_FILES = ("graphkeep-trial", "graphkeep-flow", STORE_FOLDER, RULES_FOLDER)
# They could start any command or server, and nobody is there to be asked.
AGENT_SETTINGS = (
    *(".claude/settings.json", ".claude/settings.local.json", ".mcp.json"),
    *(".codex/config.toml", ".codex/hooks.json"),
)
# Under any name: a task file, a saved report that lists expected answers, and a card.
OWN_CONTENTS = (("tasks:", "prompt:", "mentions:"), (NOT_MENTIONED,), (cards.MARK,))
LARGEST_OWN_FILE = 2_000_000


def take_snapshot(root: Path, agent: str, folder: Path) -> None:
    """What git tracks or does not ignore, less what the agent's settings keep it from reading."""
    is_denied = denial(root, root, [agent]) or (lambda path: False)
    site = Site(root)
    wired = {file for name in AGENTS for file, _ in places(site, name)}
    for part in (COLD_TREE, SETTINGS):
        (folder / part).mkdir(parents=True)
    save_annotations(root, folder / ANNOTATIONS, is_denied)
    for path in dict.fromkeys([*list_files(root).everything, CONFIG_NAME]):
        source, parts = root / path, PurePosixPath(path).parts
        if is_denied(path) or not real_path(source.parent).is_relative_to(root):
            continue
        if parts[-1] == CONFIG_NAME or parts[0] == RULES_FOLDER:
            _copy(root, source, folder / SETTINGS / path)
        elif not _is_left_out(path, parts) and _copy(root, source, target := folder / COLD_TREE / path):
            _unwire(target, is_wired=source in wired)


def _is_left_out(path: str, parts: tuple[str, ...]) -> bool:
    is_wiring = any(part.startswith(".") for part in parts[:-1]) and program.NAME in path.lower()
    is_own = any(part.lower().lstrip(".#").startswith(OWN_FILES) or part.startswith(STORE_FOLDER) for part in parts)
    return is_wiring or is_own or f"/{path}".endswith(tuple(f"/{name}" for name in AGENT_SETTINGS))


def _copy(root: Path, source: Path, target: Path) -> bool:
    """Says whether a file was made. No link in the copy leads out of it, least of all back into the user's tree."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_symlink():
        if (meant := real_path(source)).is_relative_to(root):
            target.symlink_to(os.path.relpath(meant, source.parent))
        return False
    if source.is_file():
        shutil.copy(source, target)
    return source.is_file()


def _unwire(file: Path, *, is_wired: bool) -> None:
    """Any Markdown file may be among the agent's instructions, by a link or an import. Source code stays as it is."""
    if languages.entry_for(file.name) and not is_wired:
        return
    with file.open("rb") as opened:
        content = opened.read(LARGEST_OWN_FILE)
    is_named = program.NAME.encode() in content.lower()
    if any(all(sign.encode() in content for sign in signs) for signs in OWN_CONTENTS):
        file.unlink()
    elif is_named and file.suffix == ".md":
        text = findings_block.BLOCK.sub("", pieces.BLOCK.sub("", file.read_bytes().decode("utf-8", "surrogateescape")))
        text = "".join(line for line in text.splitlines(keepends=True) if program.NAME not in line.lower())
        file.unlink()
        if text.strip():
            file.write_bytes(text.encode("utf-8", "surrogateescape"))
    elif is_named and is_wired:
        file.unlink()
