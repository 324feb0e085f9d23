"""The files on which findings depend: the indexed ones, those that may name or use code, and the rules."""

import re

from graphkeep import languages
from graphkeep.core.config.loading import config_texts, read_project_text
from graphkeep.core.own_files import CONFIG_NAME
from graphkeep.workspace.workspace import Workspace
from graphkeep.worktree.contents import staged_texts
from graphkeep.worktree.git_index import index_entries
from graphkeep.worktree.listing import INSTALLED

RULES_FOLDER = "graphkeep-rules"

# With more source left out by `scope` or `exclude`, reading it would undo the point of leaving it out.
MAX_LEFT_OUT = 5000

# These name no code, but tell which dependencies there are and what uses them.
ABOUT_DEPENDENCIES = (
    r"(?:^|/)(?:[\w.-]*requirements[\w.-]*|requirements/[\w.-]+)\.txt$|\.(?:p?css|s[ac]ss|less|styl|qmd)$"
    r"|(?:^|/)(?:package-lock\.json|pnpm-lock\.yaml|(?:yarn|bun|uv|poetry|pdm|Cargo)\.lock)$|^\.gitmodules$"
)
LIBRARY_LICENCE = (
    r"(?:(?:^|/)(?:libs?|static|public|assets|externals?)/.+/|/(?:ORIGINAL|UPSTREAM)[\w-]*)"
    r"(?i:licen[sc]e|copying)(?:\.(?:md|txt))?$"
)


def is_library_licence(path: str) -> bool:
    """It shows that its folder is other people's."""
    return re.search(LIBRARY_LICENCE, path) is not None


def is_attributes(path: str) -> bool:
    return path.rpartition("/")[2] == ".gitattributes"


def is_about_dependencies(path: str) -> bool:
    return re.search(ABOUT_DEPENDENCIES, path) is not None and ".min." not in path


def sees_all_users(workspace: Workspace) -> bool:
    """Source that the config keeps out of the graph still uses what is in it, and so is read as text."""
    return len(workspace.listing.paths) - len(workspace.paths) <= MAX_LEFT_OUT


def unindexed_paths(workspace: Workspace) -> list[str]:
    # A hook gets here only when files have come or gone.
    from graphkeep.languages.naming import is_sign

    listing, indexed = workspace.listing, set(workspace.paths)
    left_out = [path for path in listing.paths if path not in indexed] if sees_all_users(workspace) else []
    others = set(listing.everything).difference(listing.paths)
    tests = is_sign, is_about_dependencies, is_library_licence, is_attributes
    telling = (path for path in others if any(test(path) for test in tests))
    signs = (path for path in telling if not INSTALLED.search(path))
    return [*left_out, *(path for path in signs if languages.entry_for(path) is None)]


def watched_paths(workspace: Workspace) -> list[str]:
    return [path for path in (*workspace.paths, *unindexed_paths(workspace)) if path.isprintable()]


def policy_texts(workspace: Workspace) -> dict[str, str]:
    """The config files and the team's rule files, by name, also those that a sparse checkout leaves out."""
    root, texts = workspace.root, config_texts(workspace.root)
    for file in sorted((root / RULES_FOLDER).glob("*.cypher")):
        name = f"{RULES_FOLDER}/{file.name}"
        texts[name] = read_project_text(root, name)
    if "graphkeep" in workspace.listing.joined_absent and (
        absent := list(filter(is_policy_file, workspace.listing.absent))
    ):
        texts |= staged_texts(root, {path: entry.content for path, entry in index_entries(root, absent).items()})
    return texts


def is_policy_file(path: str) -> bool:
    return path == CONFIG_NAME or (path.rpartition("/")[0] == RULES_FOLDER and path.endswith(".cypher"))


def is_setting(path: str) -> bool:
    return path == CONFIG_NAME or path.startswith(RULES_FOLDER + "/")
