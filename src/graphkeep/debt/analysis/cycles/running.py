"""The imports that can close a cycle: those that run with their file, and that the build would let through."""

from graphkeep import languages
from graphkeep.debt.analysis.cycles.record import RULE
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.imports import LIBRARY, PACKAGE, ImportLink
from graphkeep.debt.analysis.project import Codebase, package_of
from graphkeep.languages.language import upwards
from graphkeep.languages.naming import is_declaration


def running_imports(facts: Facts) -> list[ImportLink]:
    project, links = facts.project, facts.links
    units = _build_units(project, links)
    language = {family: languages.load(family) for family in set(project.family.values())}
    return [
        link
        for link in links
        if link.kind != LIBRARY
        and not (link.deferred or link.type_only)
        and link.path in project.production
        and not language[project.family[link.path]].rejects_cycles
        and not (language[project.family[link.path]].declares_parts and _leads_down(link))
        and units.get(link.path) == units.get(link.target)
        and not is_declaration(link.path)
        and (RULE, f"{link.path}:{link.line}") not in project.ignored
    ]


def _build_units(project: Codebase, links: list[ImportLink]) -> dict[str, str]:
    """The folder of each file's module, crate or project. A folder that is imported as a whole is one too."""
    homes = {
        family: find(project.layout)
        for family in set(project.family.values())
        if (find := languages.load(family).build_units)
    }
    for link in links:
        if link.kind == PACKAGE and project.family[link.path] in homes:
            homes[project.family[link.path]].add(link.target)
    return {
        path: next((folder for folder in upwards(path.rpartition("/")[0]) if folder in homes[family]), "")
        for path, family in project.family.items()
        if family in homes
    }


def _leads_down(link: ImportLink) -> bool:
    return link.target_package.startswith(package_of(link.path) + "/") or package_of(link.path) == "."
