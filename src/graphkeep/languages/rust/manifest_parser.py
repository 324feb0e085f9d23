"""Checks a `Cargo.toml`."""

import tomllib

MANIFEST_PARSER = tomllib.loads
