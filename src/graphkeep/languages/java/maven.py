"""Maven's projects and their modules."""

import re

from graphkeep.languages.ecosystems import Commands, CoverageRun, Ecosystem, Folder, Linter

JVM_SOURCES = ("*.java", "*.kt", "*.kts", "*.groovy", "*.scala")
LINTING_PLUGINS = {
    "spotless-maven-plugin": "spotless:check",
    "spring-javaformat-maven-plugin": "spring-javaformat:validate",
    "ktlint-maven-plugin": "ktlint:check",
}


def _pom(folder: Folder) -> str:
    return re.sub(r"(?s)<!--.*?-->", "", folder.text("pom.xml"))


def _commands(folder: Folder) -> Commands:
    pom = _pom(folder)
    maven = f"{folder.script('mvnw') if folder.has('mvnw') else 'mvn'} -B -q"
    goals = [goal for plugin, goal in LINTING_PLUGINS.items() if plugin in pom]
    # Checkstyle's settings often lie in an execution, which its own goal would not read.
    if "maven-checkstyle-plugin" in pom and "<phase>validate</phase>" in pom:
        goals.insert(0, "validate")
    linters = (Linter(f"{maven} {' '.join(goals)}"),) if goals else ()
    coverage = CoverageRun(f"{maven} test jacoco:report", f"{folder.prefix}target/site/jacoco/jacoco.xml")
    has_one_report = "prepare-agent" in pom and "<module>" not in pom
    return Commands("Maven", f"{maven} test", linters, coverage if has_one_report else None)


def _covers(outer: Folder, inner: Folder) -> bool:
    modules = (name.strip().removeprefix("./").rstrip("/") for name in re.findall(r"<module>([^<]+)", _pom(outer)))
    return any(inner.prefix.startswith(f"{outer.prefix}{name}/") for name in modules)


ECOSYSTEM = Ecosystem("jvm", r"pom\.xml", JVM_SOURCES, _commands, _covers)
