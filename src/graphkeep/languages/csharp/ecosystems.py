""".NET's solutions, and its projects where there is no solution."""

import posixpath
import re
import shlex

from graphkeep.languages.ecosystems import Commands, Ecosystem, Folder, Linter, manifest_folders

SOLUTION, PROJECT = (r"[^/]+\.slnx?", r"[^/]+\.[cfv][sb]proj")
IS_TEST_PROJECT = r"(?i)Microsoft\.NET\.Test\.Sdk|<IsTestProject>true|\b(?:xunit|nunit|mstest|tunit)\b"


def _homes(manifests: list[str]) -> set[str]:
    """A project's tests are in a project beside it, so without a solution they all make one part."""
    solutions = [path for path in manifests if re.fullmatch(SOLUTION, posixpath.basename(path))]
    if solutions or not manifests:
        return manifest_folders(solutions)
    return {posixpath.commonpath(list(manifest_folders(manifests))).replace("\\", "/")}


def _commands(folder: Folder) -> Commands:
    automation = folder.automation
    tested = " ".join(re.findall(r"dotnet test.*", automation))

    def rank(solution: str) -> tuple[bool, int]:
        return solution in tested, len(re.findall(r"(?i)tests?\.\w+proj", folder.text(solution)))

    if solutions := folder.matching(SOLUTION):
        paths = [max(solutions, key=rank)]
    else:
        paths = [
            path for path in folder.matching(f"(?:.*/)?{PROJECT}") if re.search(IS_TEST_PROJECT, folder.text(path))
        ]
    targets = [shlex.quote(f"./{path}") for path in paths]
    is_formatted = solutions and "dotnet format" in automation
    linters = (Linter(f"dotnet format {targets[0]} --verify-no-changes"),) if is_formatted else ()
    # Microsoft's newer test runner takes no bare path.
    if any("Microsoft.Testing.Platform" in above.text("global.json") for above in folder.upwards()):
        targets = [f"{'--solution' if solutions else '--project'} {target}" for target in targets]
    return Commands(".NET", " && ".join(f"dotnet test {target}" for target in targets), linters)


def _covers(outer: Folder, inner: Folder) -> bool:
    listed = outer.text(*outer.matching(SOLUTION)).replace("\\", "/")
    return f'"{inner.prefix.removeprefix(outer.prefix)}' in listed


SOURCES = ("*.cs", "*.fs", "*.vb", "*.razor", "*.cshtml")
ECOSYSTEMS = [Ecosystem("dotnet", f"{SOLUTION}|{PROJECT}", SOURCES, _commands, _covers, _homes)]
