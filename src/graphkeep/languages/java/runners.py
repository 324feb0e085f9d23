"""Maven's Surefire, and Gradle."""

import posixpath
import re
import shlex
from collections import defaultdict
from functools import lru_cache

from graphkeep.languages.ecosystems import Folder
from graphkeep.languages.java import gradle, maven
from graphkeep.languages.runners import Runner, Selection

SOURCE_SET = re.compile(r"(?:(.*?)/)??src/(test|\w+Test)/.*")
# The modules that are only built for it have none of the named tests.
IN_MODULE = "-am -Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false"


def _methods_by_class(folder: Folder, files: list[Selection]) -> dict[str, list[str]]:
    """With none where all are to run, or where a name has characters that a filter would read as its own."""
    methods: dict[str, list[str]] = defaultdict(list)
    for file in files:
        declared = re.search(r"(?m)^package\s+([\w.]+)", folder.text(file.path))
        package = f"{declared[1]}." if declared else ""
        for *owners, name in [*((*owners, "") for owners in file.classes), *file.tests]:
            methods[package + "$".join(owners)].append(name)
    return {owner: names if all(name.isidentifier() for name in names) else [] for owner, names in methods.items()}


@lru_cache(1)
def _maven_command(folder: Folder) -> str:
    return maven.ECOSYSTEM.commands(folder).test if folder.has("pom.xml") else ""


def _maven(folder: Folder, file: Selection) -> str:
    if not _maven_command(folder) or not file.names:
        return ""
    module = next(above for above in folder.at(posixpath.dirname(file.path)).upwards() if above.has("pom.xml"))
    if module.path == folder.path:
        return _maven_command(folder)
    return f"{_maven_command(folder)} -pl {shlex.quote('./' + module.path.removeprefix(folder.prefix))} {IN_MODULE}"


def _surefire_filter(folder: Folder, files: list[Selection]) -> list[str]:
    classes = _methods_by_class(folder, files).items()
    return ["-Dtest=" + ",".join(f"{owner}#{'+'.join(names)}" if names else owner for owner, names in classes)]


def _gradle(folder: Folder, file: Selection) -> str:
    """Android's tests on a device have no filter of this kind."""
    place = SOURCE_SET.fullmatch(file.path)
    if not place or place[2] == "androidTest" or not file.names or not folder.matching(gradle.ECOSYSTEM.manifest):
        return ""
    module, task = place[1] or "", "jvmTest" if place[2] == "commonTest" else place[2]
    if task == "test" and re.search(r"(?m)^android\s*\{", folder.at(module).text("build.gradle", "build.gradle.kts")):
        task = "testDebugUnitTest"
    program = folder.script("gradlew") if folder.has("gradlew") else "gradle"
    project = "".join(f":{name}" for name in module.split("/") if name)
    settings = folder.text("settings.gradle", "settings.gradle.kts")
    # A project need not be named after its folder.
    if module and not re.search(rf"""["']:?{re.escape(project[1:])}["']""", settings):
        return f"{program} --quiet {shlex.quote(f'--project-dir={module}')} {task}"
    return f"{program} --quiet {shlex.quote(f'{project}:{task}')}"


def _gradle_filters(folder: Folder, files: list[Selection]) -> list[str]:
    classes = _methods_by_class(folder, files).items()
    return [f"--tests={owner}.{name}".rstrip(".") for owner, names in classes for name in names or [""]]


RUNNERS = [
    Runner(maven.ECOSYSTEM, _maven, _surefire_filter, runs_outermost=True),
    Runner(gradle.ECOSYSTEM, _gradle, _gradle_filters, runs_outermost=True),
]
