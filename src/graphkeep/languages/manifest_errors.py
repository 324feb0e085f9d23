"""Where a manifest stops parsing. Its language then reads it as empty, and the user must hear why imports are lost.

A language's `manifest_parser.py` gives a function of the text that raises a `ValueError` if it is malformed.
"""

import re

from graphkeep import languages
from graphkeep.languages.names import Family


def manifest_error_line(path: str, text: str) -> int:
    """0 if it parses, or if its format is read line by line."""
    name = path.rpartition("/")[2]
    family = next((entry.family for entry in languages.TABLE if re.fullmatch(entry.manifests, name)), Family.NONE)
    module = languages.optional_module(family, "manifest_parser")
    if module is None:
        return 0
    try:
        module.MANIFEST_PARSER(text)
    except (ValueError, RecursionError) as error:
        # Only the message has the line in every parser, and it has none at the end of a TOML file.
        named = re.search(r"line (\d+),? column", str(error))
        return int(named[1]) if named else text.rstrip().count("\n") + 1
    return 0
