"""The files that `scope` and `exclude` leave."""

from graphkeep.core.config.model import Config, matcher
from graphkeep.worktree.sources import is_source


def select(paths: list[str], config: Config) -> list[str]:
    """Manifests outside the scope stay, since they steer the imports inside it."""
    if config.scope:
        in_scope = matcher(config.scope)
        paths = [path for path in paths if in_scope(path) or not is_source(path)]
    if config.exclude:
        is_excluded = matcher(config.exclude)
        paths = [path for path in paths if not is_excluded(path)]
    return paths
