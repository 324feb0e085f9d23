"""The files that `scope` and `exclude` leave."""

from collections.abc import Sequence

from graphkeep.core.config.model import Config, matcher
from graphkeep.worktree.sources import only_steers_imports


def select(paths: Sequence[str], config: Config) -> list[str]:
    """Manifests outside the scope stay, since they steer the imports inside it."""
    if config.scope:
        in_scope = matcher(config.scope)
        paths = [path for path in paths if in_scope(path) or only_steers_imports(path)]
    if config.exclude:
        is_excluded = matcher(config.exclude)
        paths = [path for path in paths if not is_excluded(path)]
    return list(paths)
