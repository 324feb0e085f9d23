"""Other repositories use C#'s namespaces by their names."""

from graphkeep.languages.registry import NamespaceRegistry

REGISTRY = NamespaceRegistry(standard=("System",))
