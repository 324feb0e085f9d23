"""The settings of `.graphkeep.yml`, over the user's own defaults.

Every query needs them and loading YAML is slow, so what the files said is cached beside the graph.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG
from typing import Any

from graphkeep import __version__
from graphkeep.core.config import user_folders
from graphkeep.core.config.model import (
    MAX_SETTINGS_BYTES,
    NO_FLOW_VARIABLE,
    Config,
    Deep,
    Gate,
    Hooks,
    RuleSetting,
    Store,
)
from graphkeep.core.errors import ConfigError
from graphkeep.core.files import real_path, write_atomically
from graphkeep.core.own_files import CONFIG_NAME, FLOW_NAME


def user_folder() -> Path:
    return user_folders.config_folder()


def flow_file(root: Path) -> Path | None:
    """The repository's, else the user's own. This is all that a hook does about flows where there is none."""
    found = next(filter(Path.is_file, (folder / FLOW_NAME for folder in (root, user_folder()))), None)
    return None if found and os.environ.get(NO_FLOW_VARIABLE) else found


def read_config_text(path: Path) -> str:
    try:
        found = path.stat()
        if not S_ISREG(found.st_mode):
            raise ConfigError(f"{path} is not a file.")
        if found.st_size > MAX_SETTINGS_BYTES:
            raise ConfigError(f"{path.name} is larger than {MAX_SETTINGS_BYTES // 1000} kB.")
        return path.read_text("utf-8-sig")
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except UnicodeDecodeError:
        raise ConfigError(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}.") from None


def read_project_text(root: Path, name: str) -> str:
    """Of a config, flow or rule file that may have come with the repository."""
    if not real_path(root / name).is_relative_to(root):
        raise ConfigError(f"{name} is a link that leads out of the repository. Replace it with a file.")
    return read_config_text(root / name)


def config_texts(root: Path) -> dict[str, str]:
    """The user's own file and the project's, by name."""
    return _with_own_defaults(read_project_text(root, CONFIG_NAME))


def load_config(root: Path, cache_folder: Path) -> Config:
    texts, cache = config_texts(root), cache_folder / "config.json"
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
    return config_from_texts(_with_own_defaults(project_text))


def config_from_texts(texts: dict[str, str]) -> Config:
    return _as_config(_parse(texts)) if any(texts.values()) else Config()


def _with_own_defaults(project_text: str) -> dict[str, str]:
    own = user_folder() / CONFIG_NAME
    return {str(own): read_config_text(own), CONFIG_NAME: project_text}


def _parse(texts: dict[str, str]) -> dict[str, Any]:
    from graphkeep.core.config.parsing import parse_config

    own, project = (parse_config(text, name) for name, text in texts.items())
    return own | project | {key: own.get(key, {}) | project.get(key, {}) for key in ("hooks", "gate", "rules")}


def _as_config(settings: dict[str, Any]) -> Config:
    pairs: dict[str, Any] = {
        key: tuple(map(tuple, settings.get(key, ()))) for key in ("scope", "exclude", "entries", "forbidden")
    }
    return Config(
        **pairs,
        hooks=Hooks(**settings.get("hooks", {})),
        layers=tuple((name, tuple(map(tuple, patterns))) for name, patterns in settings.get("layers", {}).items()),
        rules=tuple(RuleSetting(name, *setting) for name, setting in settings.get("rules", {}).items()),
        gate=Gate(**settings.get("gate", {})),
        findings_block=settings.get("findings_block", False),
        cards=settings.get("cards", False),
        deep=Deep(**settings.get("deep", {})),
        store=Store(**settings.get("store", {})),
    )
