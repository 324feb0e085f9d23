"""The package that a deleted file was in. If it was the last one there, nothing publishes that package any more."""

import posixpath

from graphkeep import languages
from graphkeep.debt.analysis.project import MANIFESTS, Codebase
from graphkeep.languages.language import join, upwards
from graphkeep.neo4j.across.namespaces import has_namespaces
from graphkeep.neo4j.across.packages import REGISTRIES, go_package, top_name


def may_have_held(project: Codebase, package: str, path: str) -> bool:
    """Its declarations and perhaps its manifest went with it, so this goes by the names of its folders."""
    registry, _, name = package.partition(":")
    family, folder = languages.family_of(path), posixpath.dirname(path)
    if has_namespaces(path):
        last = folder.replace("/", ".").rpartition(".")[2]
        return registry == languages.platform_of(path) and name.rpartition(".")[2] == last
    if family not in REGISTRIES or registry != REGISTRIES[family].name:
        return False
    if family == "typescript":
        named = (above for above in upwards(folder) if posixpath.basename(above) == posixpath.basename(name))
        return any(not any(other.startswith(f"{above}/") for other in project.paths) for above in named)
    homes = (above for above in upwards(folder) if any(join(above, m) in project.paths for m in MANIFESTS[family]))
    if (home := next(homes, None)) is None:
        return False
    return name == (go_package(project, home, path) if family == "go" else top_name(home, path))
