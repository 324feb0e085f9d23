"""The folders in which this system keeps a user's settings, data and caches."""

import os
import sys
from pathlib import Path

NAME = "graphkeep"


def config_folder() -> Path:
    return _folder("config", ".config", NAME)


def data_folder(name: str = NAME) -> Path:
    return _folder("data", ".local/share", name)


def cache_folder() -> Path:
    return _folder("cache", ".cache", NAME)


def _folder(kind: str, in_home: str, name: str) -> Path:
    """Loading platformdirs takes a twentieth of a hook's time, so it is left out where XDG's rule plainly holds."""
    base = os.environ.get(f"XDG_{kind.upper()}_HOME") or os.path.join(os.environ.get("HOME", ""), in_home)
    if sys.platform == "linux" and "ANDROID_ROOT" not in os.environ and os.path.isabs(base):
        return Path(base, name)
    from platformdirs import PlatformDirs

    return Path(getattr(PlatformDirs(name, appauthor=False), f"user_{kind}_dir"))
