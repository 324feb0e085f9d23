"""The parts of a repository that have tests and linters of their own, found from its manifests. It runs nothing.

To add an ecosystem, add a module that defines `ECOSYSTEM`, and name it below.
"""

import re
from pathlib import Path
from typing import NamedTuple

from graphkeep.flow.definition.parts import bundler, cargo, composer, dotnet, go, gradle, make, maven, npm, python
from graphkeep.flow.definition.parts.model import Commands, Ecosystem, Folder
from graphkeep.workspace.listing import INSTALLED
from graphkeep.workspace.workspace import store_and_listing

# Of two that build the same sources in one folder, the first is taken.
ECOSYSTEMS = [unit.ECOSYSTEM for unit in (python, composer, bundler, maven, gradle, dotnet, cargo, go, npm)]
NO_PART = re.compile(
    r"(?i)(?:^|/)(?:\.[^/]*|_*(?:test[-_]?)?(?:fixtures?|data|examples?|samples?|demos?|docs?|templates?)_*|documentation"
    r"|[^/]+-(?:docs|examples?)"
    r"|_*tests?_*|spec|e2e|fuzz|bench(?:es|marks?)?|playgrounds?|vendor|third[-_]?party|external|resources)(?:/|$)"
)
OTHER_MANIFESTS = r"mix\.exs|pubspec\.yaml|Package\.swift|CMakeLists\.txt|meson\.build|build\.(?:sbt|zig)|deno\.jsonc?"


class Part(NamedTuple):
    folder: str  # empty for the root
    ecosystem: Ecosystem
    commands: Commands


class Survey(NamedTuple):
    parts: list[Part]
    passed_over: list[str]  # folders with a manifest that are examples, fixtures and the like
    unknown: list[str]  # manifests of other ecosystems
    unreadable: list[str]


def survey(root: Path | None) -> Survey:
    """With no root, for any project."""
    if root is None:
        return Survey([Part("", make.ECOSYSTEM, make.USUAL)], [], [], [])
    listed = sorted({path for path in store_and_listing(root)[1].everything if path.isprintable()})
    unreadable: set[str] = set()
    top = Folder(root, "", [path for path in listed if not INSTALLED.search(path)], unreadable)
    parts: list[Part] = []
    passed_over: set[str] = set()
    for ecosystem in ECOSYSTEMS:
        homes = ecosystem.homes(top.matching(rf"(?:.*/)?(?:{ecosystem.manifest})"))
        passed_over.update(filter(NO_PART.search, homes))
        taken = {part.folder for part in parts if part.ecosystem.sources == ecosystem.sources}
        parts += _parts_of(ecosystem, [top.at(home) for home in sorted(homes - passed_over)], taken)
    if not any(part.commands.test for part in parts) and (commands := make.ECOSYSTEM.commands(top)).test:
        parts.append(Part("", make.ECOSYSTEM, commands))
    unknown = [path for path in top.matching(rf"(?:[^/]+/)?(?:{OTHER_MANIFESTS})") if not NO_PART.search(path)]
    return Survey(sorted(parts, key=lambda part: part.folder), sorted(passed_over), unknown, sorted(unreadable))


def _parts_of(ecosystem: Ecosystem, folders: list[Folder], taken: set[str]) -> list[Part]:
    outermost: list[Folder] = []
    for folder in folders:
        if not any(folder.path.startswith(outer.prefix) and ecosystem.covers(outer, folder) for outer in outermost):
            outermost.append(folder)
    return [
        Part(folder.path, ecosystem, ecosystem.commands(folder)) for folder in outermost if folder.path not in taken
    ]
