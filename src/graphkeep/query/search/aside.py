"""Whether a file is beside the project's own source, and so seldom what a question is about."""

import re
from collections.abc import Container

from graphkeep.query.genres import is_manual_page
from graphkeep.query.search.stems import stem_of
from graphkeep.store.graph import File

# Examples, the project's web site, built bundles and others' code.
ASIDE = re.compile(
    r"^(site|website|build|bench(?:marks?)?|sandbox)/"
    r"|(?:^|/)(docs?|_?examples?|samples?|demos?|dist|vendor|third[_-]party)/"
    # A bundler puts a hash in the name.
    r"|[.-](bundle|[0-9a-f]{8,20}|(?=[a-zA-Z_]*\d)(?=[a-z\d_]*[A-Z])\w{8})\.[cm]?js$"
)
# Below it, folders are a package's name, as in `com/example/demo`.
PACKAGES_ROOT = "src/main/"


def is_aside(file: File, asked: Container[str] = ()) -> bool:
    """Not if the folder's name is among the stems that are asked for: `vendor` may be a part of a shop."""
    found = ASIDE.search(file.path.partition(PACKAGES_ROOT)[0]) if file.language else None
    return is_manual_page(file) or (found is not None and stem_of(found[found.lastindex or 0]) not in asked)
