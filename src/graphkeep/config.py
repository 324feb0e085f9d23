"""The settings of `.graphkeep.yml`, over the user's own defaults.

Every query needs them and loading YAML is slow, so what the files said is cached beside the graph.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_config_path

from graphkeep import __version__
from graphkeep.errors import ConfigError
from graphkeep.files import write_atomically

CONFIG_NAME = ".graphkeep.yml"

# A regular expression for paths, and whether it selects them or takes them back out.
Pattern = tuple[str, bool]


class Hooks(NamedTuple):
    prompt: bool = True
    post_tool: bool = True
    budget: int = 8000
    deadline: float = 3.0


class Config(NamedTuple):
    scope: tuple[Pattern, ...] = ()
    exclude: tuple[Pattern, ...] = ()
    hooks: Hooks = Hooks()


def matcher(patterns: tuple[Pattern, ...]) -> Callable[[str], bool]:
    """As in .gitignore, the last pattern that matches decides."""
    compiled = [(re.compile(regex).search, selects) for regex, selects in reversed(patterns)]
    return lambda path: next((selects for search, selects in compiled if search(path)), False)


def read_config_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig") if path.is_file() else ""
    except UnicodeDecodeError:
        raise ConfigError(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}.") from None


def load_config(root: Path, cache_folder: Path) -> Config:
    project = root / CONFIG_NAME
    if project.is_symlink() and not project.resolve().is_relative_to(root):
        raise ConfigError(f"{CONFIG_NAME} is a link that leads out of the repository. Replace it with a file.")
    texts, cache = _with_own_defaults(read_config_text(project)), cache_folder / "config.json"
    if not any(texts.values()):
        return Config()
    with suppress(OSError, ValueError, TypeError):
        version, cached_texts, cached = json.loads(cache.read_bytes())
        if (version, cached_texts) == (__version__, texts):
            return _as_config(cached)
    settings = _parse(texts)
    with suppress(OSError):
        write_atomically(cache, json.dumps([__version__, texts, settings]).encode())
    return _as_config(settings)


def config_from(project_text: str) -> Config:
    """The settings that a project's file would give."""
    return _as_config(_parse(_with_own_defaults(project_text)))


def _with_own_defaults(project_text: str) -> dict[str, str]:
    own = user_config_path("graphkeep", appauthor=False) / CONFIG_NAME
    return {str(own): read_config_text(own), CONFIG_NAME: project_text}


def _parse(texts: dict[str, str]) -> dict[str, Any]:
    from graphkeep.config_file import parse_config

    own, project = (parse_config(text, name) for name, text in texts.items())
    return own | project | {"hooks": own.get("hooks", {}) | project.get("hooks", {})}


def _as_config(settings: dict[str, Any]) -> Config:
    scope, exclude = (tuple(map(tuple, settings.get(key, ()))) for key in ("scope", "exclude"))
    return Config(scope, exclude, Hooks(**settings.get("hooks", {})))
