"""Languages whose files declare namespaces. There a package is a namespace, and no manifest says who publishes it."""

from collections.abc import Iterator

from graphkeep import languages
from graphkeep.debt.analysis.project import Codebase
from graphkeep.languages import facts as f
from graphkeep.languages.registry import NamespaceRegistry, registry_of_family


def has_namespaces(path: str) -> bool:
    return isinstance(registry_of_family(languages.family_of(path)), NamespaceRegistry)


def declarations(project: Codebase) -> Iterator[tuple[str, str]]:
    """Each package, with a file that declares something in it."""
    reader = project.graph.facts_reader()
    for path in filter(has_namespaces, project.files):
        if encoded := reader.encoded_facts(path):
            namespaces = {namespace for found in f.decode_facts(encoded).published.values() for namespace, _ in found}
            yield from ((package, path) for namespace in sorted(namespaces) if (package := _package(path, namespace)))


def outside_namespaces(path: str, facts: f.FileFacts, own: set[str]) -> dict[str, str]:
    """Those that a file names and its repository does not declare, each with its package."""
    packages = {node.name: _package(path, node.name) for node in facts.nodes if isinstance(node, f.Namespace)}
    return {namespace: package for namespace, package in packages.items() if package and package not in own}


def _package(path: str, namespace: str) -> str:
    """A file's private namespace starts with a slash."""
    registry = registry_of_family(languages.family_of(path))
    standard = registry.standard if isinstance(registry, NamespaceRegistry) else ()
    is_shared = namespace[:1].isidentifier() and namespace.partition(".")[0] not in standard
    return f"{languages.platform_of(path)}:{namespace}" if is_shared else ""
