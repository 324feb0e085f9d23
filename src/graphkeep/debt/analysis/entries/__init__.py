"""Where a project's code starts, for each language. One that is not in this table gets no dead-code findings."""

from collections.abc import Callable

from graphkeep.debt.analysis.entries import go, python, typescript
from graphkeep.debt.analysis.entries.found import Entries
from graphkeep.debt.analysis.project import Codebase

# Each is given the folder of one manifest, and the production files of its language that belong to it.
FINDERS: dict[str, Callable[[Codebase, str, list[str]], Entries]] = {
    "python": python.find_entries,
    "typescript": typescript.find_entries,
    "go": go.find_entries,
}
