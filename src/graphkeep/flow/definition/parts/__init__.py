"""The parts of a repository that have tests and linters of their own, found from its manifests. It runs nothing."""

import re
from pathlib import Path
from typing import NamedTuple

from graphkeep import languages
from graphkeep.flow.definition.parts import make
from graphkeep.languages.ecosystems import Checkout, Commands, Ecosystem, Folder, ecosystems
from graphkeep.workspace.workspace import store_and_listing
from graphkeep.worktree.contents import read_text
from graphkeep.worktree.listing import INSTALLED

NO_PART = re.compile(
    r"(?i)(?:^|/)(?:\.[^/]*|_*(?:test[-_]?)?(?:fixtures?|data|examples?|samples?|demos?|docs?|templates?)_*|documentation"
    r"|[^/]+-(?:docs|examples?)"
    r"|_*tests?_*|spec|e2e|fuzz|bench(?:es|marks?)?|playgrounds?|vendor|third[-_]?party|external|resources)(?:/|$)"
)
OTHER_BUILDS = "|".join(entry.other_builds for entry in languages.TABLE if entry.other_builds)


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
    top = Folder(Checkout(root, [path for path in listed if not INSTALLED.search(path)], read_text, unreadable), "")
    parts: list[Part] = []
    passed_over: set[str] = set()
    for ecosystem in ecosystems():
        homes = ecosystem.homes(top.matching(rf"(?:.*/)?(?:{ecosystem.manifest})"))
        passed_over.update(filter(NO_PART.search, homes))
        taken = {part.folder for part in parts if part.ecosystem.sources == ecosystem.sources}
        parts += _parts_of(ecosystem, [top.at(home) for home in sorted(homes - passed_over)], taken)
    if not any(part.commands.test for part in parts) and (commands := make.ECOSYSTEM.commands(top)).test:
        parts.append(Part("", make.ECOSYSTEM, commands))
    unknown = [path for path in top.matching(rf"(?:[^/]+/)?(?:{OTHER_BUILDS})") if not NO_PART.search(path)]
    return Survey(sorted(parts, key=lambda part: part.folder), sorted(passed_over), unknown, sorted(unreadable))


def _parts_of(ecosystem: Ecosystem, folders: list[Folder], taken: set[str]) -> list[Part]:
    outermost: list[Folder] = []
    for folder in folders:
        if not any(folder.path.startswith(outer.prefix) and ecosystem.covers(outer, folder) for outer in outermost):
            outermost.append(folder)
    return [
        Part(folder.path, ecosystem, ecosystem.commands(folder)) for folder in outermost if folder.path not in taken
    ]
