"""The entry points of Java and Kotlin, which share the modules of a Maven or Gradle build."""

import re
from collections import defaultdict
from posixpath import basename, dirname

from graphkeep import languages
from graphkeep.languages.entry_points import EntryPoints, ScannedProject, Starts
from graphkeep.languages.language import upwards
from graphkeep.languages.scan.words import digest_of
from graphkeep.languages.typed.dead_code.callers import may_call, reflected_symbols
from graphkeep.languages.typed.dead_code.jvm_scanning import FRAMEWORK_START, MAIN
from graphkeep.languages.typed.dead_code.modules import Module, Words, by_module, starts_in

BUILD_FILES = frozenset("pom.xml build.gradle build.gradle.kts build.xml BUILD BUILD.bazel".split())
SHARED_BUILD_LOGIC = re.compile(r"(?:^|/)(?:(?:buildSrc|build-logic|gradle)/.*\.(?:gradle|kts?|groovy)|jitpack\.yml)$")
PUBLISHING = (
    *"distributionManagement mavenPublish mavenPublishing nexusPublishing publications publishing".split(),
    *("maven-publish", "nexus-staging", "gpg", "vanniktech"),
)
# Nothing can depend on what these build.
DEPLOYED = ("applicationId", "bootWar")
RUNNABLE = ("mainClass", "mainClassName", "Main-Class", "packaging war")
# These need no main method, so their settings tell an application from an extension.
CONTAINERS = ("quarkus", "micronaut")
SETTINGS = re.compile(r"src/main/resources/application\.\w+$")
# A library may have a main method to try something out, but not in a file of such a name.
LAUNCHER = re.compile(r"(?:Main|App|Application|Launcher|Server)\.\w+$")
# Spring Data REST serves every query of a repository.
SERVES_REPOSITORIES = "spring-boot-starter-data-rest"


def _starts(project: ScannedProject, home: str, paths: list[str]) -> Starts:
    scans, builds = project.scans, defaultdict(list)
    for path in scans:
        if basename(path) in BUILD_FILES:
            builds[dirname(path)].append(scans[path])
    own = defaultdict(lambda: Words([]), {folder: Words(found) for folder, found in builds.items()})
    logic = Words(scans[path] for path in scans if SHARED_BUILD_LOGIC.search(path))
    jvm = languages.platform_of(".java")
    code = (p for p, scan in scans.items() if scan.has_code and languages.platform_of(p) == jvm)
    sources = by_module(code, builds)
    deployed = by_module((path for path in scans if path.endswith("WEB-INF/web.xml")), builds)
    set_up = by_module(filter(SETTINGS.search, scans), builds)
    named = defaultdict(list)
    for folder in filter(None, sources):
        for name in _names_of(folder):
            named[digest_of(name)].append((folder, name))

    def module(folder: str) -> Module:
        words = own[folder]
        signs = {sign for path in sources[folder] for sign in scans[path].signs}
        is_deployed = FRAMEWORK_START in signs or folder in deployed or words.has(*DEPLOYED)
        has_launcher = any(MAIN in scans[path].signs and LAUNCHER.search(path) for path in sources[folder])
        is_program = (
            is_deployed or has_launcher or words.has(*RUNNABLE) or (folder in set_up and words.has(*CONTAINERS))
        )
        is_published = any(build.has(*PUBLISHING) for build in (logic, *(own[above] for above in upwards(folder))))
        needs = {other for word in words.digests & named.keys() for other, name in named[word] if words.has(name)}
        # The last word may be that of REST Assured instead.
        is_served = words.has(SERVES_REPOSITORIES) and not words.has("assured")
        return Module(is_program, (is_published and not is_deployed) or is_served, needs)

    return starts_in(paths, {folder: module(folder) for folder in sources})


def _names_of(folder: str) -> tuple[str, str]:
    """As a build spells a dependency on the module there. Gradle's accessors are in camel case."""
    name = basename(folder)
    return name, re.sub(r"[-_](\w)", lambda found: found[1].upper(), name)


# A module's kind depends on the others, so the whole repository is one project.
ENTRY_POINTS = EntryPoints((), _starts, reflected_symbols, may_call=may_call)
