"""The parts of a repository that are built or run apart, and which of them can use which."""

import re
from collections import defaultdict
from functools import cache

from graphkeep import languages
from graphkeep.core.reach import reached_from
from graphkeep.debt.analysis.project import Codebase, package_of
from graphkeep.languages.dependencies import packaging_of
from graphkeep.languages.language import upwards
from graphkeep.languages.names import Family

# A browser runs the scripts in these, though they may share a manifest with their server.
BROWSER_FOLDERS = re.compile(r"(?:^|/)(?:static|public|wwwroot|client|frontend)/")


def _runs_in_browser(path: str, family: Family) -> bool:
    packaging = packaging_of(family)
    return bool(packaging and packaging.runs_in_pages and BROWSER_FOLDERS.search(path))


def modules_of(project: Codebase) -> dict[str, str]:
    """By each source file and each folder of them, the module, crate, workspace package or project that it is in."""

    @cache
    def build_units(family: Family) -> set[str] | None:
        find = languages.load(family).build_units
        return find(project.layout) if find else None

    modules = {}
    for path, family in sorted(project.family.items()):
        if (units := build_units(family)) is None:
            folder = project.home(path)
        else:
            folder = next(filter(units.__contains__, upwards(path.rpartition("/")[0])), "")
        side = "browser" if _runs_in_browser(path[len(folder) :], family) else ""
        modules[path] = f"{family}:{side}:{folder}"
        if project.is_in_folder_module(path):
            modules[package_of(path)] = modules[path]
    return modules


def usable_modules(project: Codebase, modules: dict[str, str], wanted: set[str]) -> dict[str, set[str]]:
    """Each of the wanted modules with those that it depends on, itself and the indirect ones too.

    The imports tell, so that no build tool's own language needs to be read.
    """
    direct: dict[str, set[str]] = defaultdict(set)
    for path in project.production:
        targets = (item.target for item in project.usage[path].imports)
        direct[modules[path]].update(modules[target] for target in targets if target in modules)
    return {module: reached_from([module], direct.__getitem__) for module in wanted}
