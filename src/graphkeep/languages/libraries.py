"""The libraries that a language describes: a file for each in its folder `libraries/`, written like its prelude.

A description has the names of all the library's modules side by side. What it leaves out stays the library's own.
It may import from another description, and a handler names a part of one as `builtin("django.Manager")`.
"""

import os
import re
from functools import cache

from graphkeep.languages.names import Family

FOLDER = "libraries"
# A description's `default__x` is the library's `x`, unless a file shares `library.x` in the space `REPLACED`.
DEFAULT, REPLACED = "default__", "library"
RELATION = "relation"  # the space of managers by name alone, for an object of unknown type
ADDED = "added member"  # the space of what a file adds to another's class: see `link/added_members.py`
# Of `django.db.models`, `zustand/vanilla` or `@reduxjs/toolkit`.
_FIRST_NAME = re.compile(r"@?([\w-]*)")


@cache
def described_libraries(family: Family) -> dict[str, str]:
    """The file of each, from the language's folder."""
    folder = os.path.join(os.path.dirname(__file__), family, FOLDER)
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return {name.partition(".")[0]: f"{FOLDER}/{name}" for name in names}


def library_imported(family: Family, specifier: str) -> str:
    """Empty unless it is described."""
    library: str = _FIRST_NAME.findall(specifier)[0]
    return library if library in described_libraries(family) else ""
