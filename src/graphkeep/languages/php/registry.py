"""Other repositories use PHP's namespaces by their names."""

from graphkeep.languages.registry import NamespaceRegistry

REGISTRY = NamespaceRegistry()
