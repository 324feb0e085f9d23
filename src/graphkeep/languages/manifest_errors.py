"""Where a manifest stops parsing. Its language then reads it as empty, and the user must hear why imports are lost."""

import json
import re
import tomllib

from graphkeep.core.jsonc import as_strict_json


def manifest_error_line(path: str, text: str) -> int:
    """0 if it parses, or if its format is read line by line."""
    try:
        if path.endswith(".toml"):
            tomllib.loads(text)
        elif path.endswith(".json") and (strict := as_strict_json(text)).strip():
            json.loads(strict)
    except (ValueError, RecursionError) as error:
        # Only the message has the line in both parsers, and it has none at the end of a TOML file.
        named = re.search(r"line (\d+),? column", str(error))
        return int(named[1]) if named else text.rstrip().count("\n") + 1
    return 0
