"""Go's entry points: main packages, and whatever another module can import."""

from graphkeep.debt.analysis.entries.found import Entries
from graphkeep.debt.analysis.project import Codebase, package_of


def find_entries(project: Codebase, home: str, paths: list[str]) -> Entries:
    programs = [path for path in paths if project.scans[path].is_program]
    with_main = {package_of(path) for path in programs if project.scans[path].is_script}
    with_code = {package_of(path) for path in paths if project.scans[path].has_code}
    return Entries(
        run=programs,
        # A main package without a main function is a plugin, or a task runner's list of targets.
        loaded=[path for path in programs if package_of(path) not in with_main or "magefile" in path],
        public=[path for path in paths if not project.scans[path].is_program and "/internal/" not in f"/{path}"],
        # The go command passes over these folders, and a package without declarations only holds docs or tools.
        tools=[p for p in paths if package_of(p) not in with_code or "/_" in f"/{package_of(p)}" or p[0] == "."],
    )
