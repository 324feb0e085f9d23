"""Kotlin's entry points are those of its build."""

from graphkeep.languages.typed.dead_code import jvm_builds

ENTRY_POINTS = jvm_builds.ENTRY_POINTS
