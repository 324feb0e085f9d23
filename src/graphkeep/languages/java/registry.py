"""Other repositories use Java's packages by their names."""

from graphkeep.languages.registry import NamespaceRegistry

REGISTRY = NamespaceRegistry(standard=("java", "javax", "kotlin", "scala"))
