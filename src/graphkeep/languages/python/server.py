"""The language server for Python."""

import os
from pathlib import Path
from typing import Any

from graphkeep.languages.server import Server, for_suffixes


def _pyright_options(root: Path) -> dict[str, Any]:
    """It would run an environment's Python to learn where the packages are, so it is shown the folders."""
    environments = [Path(os.environ.get("VIRTUAL_ENV") or root / ".venv"), root / "venv"]
    patterns = ("lib/python*/site-packages", "Lib/site-packages")
    packages = [str(found) for home in environments for pattern in patterns for found in sorted(home.glob(pattern))]
    return {"python": {"analysis": {"autoSearchPaths": True, "extraPaths": packages}}}


SERVER = Server(
    "pyright",
    ("pyright-langserver", "--stdio"),
    for_suffixes("py pyi", "python"),
    "npm install -g pyright",
    _pyright_options,
    # The wrapper from PyPI would look for a newer version.
    {"PYRIGHT_PYTHON_IGNORE_WARNINGS": "1"},
)
