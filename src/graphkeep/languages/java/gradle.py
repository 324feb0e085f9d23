"""Gradle's builds and their subprojects."""

import re

from graphkeep.languages.ecosystems import Commands, Ecosystem, Folder, Linter
from graphkeep.languages.java.maven import JVM_SOURCES

LINTING_PLUGINS = {
    "spotless": "spotlessCheck",
    "ktlint": "ktlintCheck",
    "detekt": "detekt",
    "checkstyle": "checkstyleMain",
}


def _commands(folder: Folder) -> Commands:
    gradle = f"{folder.script('gradlew') if folder.has('gradlew') else 'gradle'} --quiet"
    scripts = folder.text(*folder.matching(r"(?:[^/]+/)?build\.gradle(?:\.kts)?"))
    plugins = "\n".join(
        re.findall(r"(?m)^\s*(?:plugins *\{ *)?(?:id\b|alias\b|apply\b|kotlin\(|checkstyle\s*$).*", scripts)
    )
    # The Android shell of a Flutter or React Native app needs an SDK, and has nothing to test.
    if folder.path.endswith("android") and not folder.matching(r"(?:.*/)?src/test/.*"):
        return Commands("Gradle")
    tasks = [task for plugin, task in LINTING_PLUGINS.items() if plugin in plugins]
    linters = (Linter(f"{gradle} {' '.join(tasks)}"),) if tasks else ()
    return Commands("Gradle", f"{gradle} {'allTests' if 'multiplatform' in plugins.lower() else 'test'}", linters)


def _covers(outer: Folder, inner: Folder) -> bool:
    """A build of its own, not one of the outer's plugins, comes with a wrapper."""
    return outer.has("settings.gradle", "settings.gradle.kts") and not inner.has("gradlew")


ECOSYSTEM = Ecosystem("jvm", r"(?:build|settings)\.gradle(?:\.kts)?", JVM_SOURCES, _commands, _covers)
