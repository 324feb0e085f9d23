"""Go's entry points: main packages, and what another module may import."""

from posixpath import dirname

from graphkeep.languages.entry_points import EntryPoints, ScannedProject, Starts
from graphkeep.languages.go.applications import offered_files
from graphkeep.languages.go.callers import called_from_outside


def _starts(project: ScannedProject, home: str, paths: list[str]) -> Starts:
    programs = [path for path in paths if project.scans[path].is_program]
    with_main = {dirname(path) for path in programs if project.scans[path].is_script}
    with_code = {dirname(path) for path in paths if project.scans[path].has_code}
    return Starts(
        run=programs,
        # A main package without a main function is a plugin, or a task runner's list of targets.
        loaded=[path for path in programs if dirname(path) not in with_main or "magefile" in path],
        public=offered_files(project, home, paths),
        # The go command passes over these folders, and a package without declarations only holds docs or tools.
        tools=[p for p in paths if dirname(p) not in with_code or "/_" in f"/{dirname(p)}" or p[0] == "."],
    )


# Constructors and options are told apart by their package.
ENTRY_POINTS = EntryPoints(
    ("go.mod",),
    _starts,
    called_from_outside,
    conventional_names=r"(?:New|Must)(?:[A-Z][a-z]+)?|With[A-Z]\w*",
)
