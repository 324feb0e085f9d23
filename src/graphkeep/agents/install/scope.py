"""`init --scope`: the one setting that `init` writes into `.graphkeep.yml`."""

import re
from difflib import SequenceMatcher
from pathlib import Path

from graphkeep.agents.install.site import Site
from graphkeep.core.config.loading import config_from, read_config_text
from graphkeep.core.config.parsing import with_scope
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.own_files import CONFIG_NAME
from graphkeep.index.refresh import require_text
from graphkeep.worktree.listing import list_files


def plan_scope(site: Site, folders: list[Path]) -> None:
    """Also checks the config, and that there is code to index, before anything is written."""
    root, file = site.root, site.root / CONFIG_NAME
    before, config = site.edit(file).before, config_from(read_config_text(file))
    if names := [_scope_name(root, folder) for folder in folders]:
        text = (before or "").removeprefix("\ufeff")
        scoped = with_scope(text, CONFIG_NAME, [re.sub(r"[\[*?]", r"[\g<0>]", name) for name in names])
        config, after = config_from(scoped), (before or "").removesuffix(text) + scoped
        if after != before:
            site.record.scope = _unscoped(site, before), after
        site.put(file, after, f"scope: {' '.join(names)}")
    require_text(root, list_files(root), config)


def plan_unscope(site: Site) -> None:
    if site.record.scope:
        file = site.root / CONFIG_NAME
        site.put(file, _unscoped(site, site.edit(file).before), "scope")
        site.record.scope = None


def _unscoped(site: Site, text: str | None) -> str | None:
    """The config without what `init` changed in it, if those lines are still as it left them."""
    if site.record.scope is None or text is None:
        return text
    before, after = site.record.scope
    if text == after:
        return before
    old, new = ((version or "").splitlines(keepends=True) for version in (before, after))
    for kind, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        ours = "".join(new[new_start:new_end])
        if kind != "equal" and ours:
            theirs = "".join(old[old_start:old_end]).replace("\\", "\\\\")
            text = re.sub(f"(?m)^{re.escape(ours)}", theirs, text, count=1)
    return text


def _scope_name(root: Path, folder: Path) -> str:
    place = next((path.resolve() for path in (folder, root / folder) if path.is_dir()), None)
    if place is None or not place.is_relative_to(root):
        raise GraphkeepError(f"--scope {folder} is not a folder in {root}.")
    return place.relative_to(root).as_posix()
