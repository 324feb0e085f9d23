"""Checks a `package.json` or a `tsconfig.json`, which may have comments or be empty."""

import json

from graphkeep.core.jsonc import as_strict_json


def _parse(text: str) -> None:
    if (strict := as_strict_json(text)).strip():
        json.loads(strict)


MANIFEST_PARSER = _parse
