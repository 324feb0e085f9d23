"""Kotlin shares its packages with Java."""

from graphkeep.languages.java import registry

REGISTRY = registry.REGISTRY
