"""The package that a deleted file was in. If it was the last one there, nothing publishes that package any more."""

import posixpath

from graphkeep import languages
from graphkeep.debt.analysis.project import Codebase
from graphkeep.neo4j.across.namespaces import has_namespaces
from graphkeep.neo4j.across.packages import package_registry


def may_have_held(project: Codebase, package: str, path: str) -> bool:
    """Its declarations and perhaps its manifest went with it, so this goes by the names of its folders."""
    prefix, _, name = package.partition(":")
    if has_namespaces(path):
        last = posixpath.dirname(path).replace("/", ".").rpartition(".")[2]
        return prefix == languages.platform_of(path) and name.rpartition(".")[2] == last
    registry = package_registry(languages.family_of(path))
    return registry is not None and prefix == registry.name and registry.may_have_held(project, name, path)
