"""Checks a `pyproject.toml`."""

import tomllib

MANIFEST_PARSER = tomllib.loads
