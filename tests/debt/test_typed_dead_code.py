"""Dead code in Java, Kotlin and C#."""

import pytest
from case_files import DEBT_CASES, read_case

import graphkeep

pytestmark = pytest.mark.slow

CASES = [case for case in DEBT_CASES if case.stem in ("jvm-dead-code", "csharp-dead-code")]
MAIN = "public class Main {\n    public static void main(String[] args) {}\n}\n"
BOOT = MAIN.replace("{}", "{ SpringApplication.run(); }")
EXE = "<Project><OutputType>Exe</OutputType><ProjectReference Include='../Core/Core.csproj'/></Project>"
ANDROID = 'android { applicationId "shop" }'
# In each folder, a build and whether it shows that nobody else can use the public class in its `core`.
JVM_BUILDS = {
    "launcher": ({"core/pom.xml": "<project/>", "core/Main.java": MAIN}, True),
    "stray": ({"core/pom.xml": "<project/>", "core/Try.java": MAIN.replace("Main", "Try")}, False),
    "released": ({"pom.xml": "<distributionManagement/>", "core/pom.xml": "<project/>", "core/Main.java": MAIN}, False),
    "boot": ({"core/build.gradle": "publishing {}", "core/Main.java": BOOT}, True),
    "war": ({"core/pom.xml": "<packaging>war</packaging>"}, True),
    "android": ({"core/build.gradle": ANDROID}, True),
    "quarkus": ({"core/pom.xml": "quarkus-bom", "core/src/main/resources/application.properties": "a=b"}, True),
    "extension": ({"core/pom.xml": "quarkus-extension-maven-plugin"}, False),
    "conventions": (
        {
            "buildSrc/build.gradle": "gradlePlugin { core }",
            "buildSrc/Rules.java": "public class Rules {}",
            "core/pom.xml": "<project/>",
            "core/Main.java": MAIN,
        },
        True,
    ),
    "fakes": (
        {
            "core/build.gradle": "publishing {}",
            "app/build.gradle": f"{ANDROID}; testImplementation projects.testing",
            "app/Main.java": MAIN,
            "testing/build.gradle": "plugins {}",
            "testing/Fake.java": "public class Fake {}",
        },
        False,
    ),
    "rest": ({"core/build.gradle": "'spring-boot-starter-data-rest'", "core/Main.java": BOOT}, False),
}
DOTNET_BUILDS = {
    "referenced": ({"App/App.csproj": EXE, "App/Program.cs": "Run();"}, True),
    "alone": ({}, False),
    "shown": ({"Demo/Demo.csproj": EXE, "Demo/Program.cs": "Run();"}, False),
    "packed": (
        {"App/App.csproj": EXE, "App/Program.cs": "Run();", "Directory.Build.props": "<PackageTags>a</PackageTags>"},
        False,
    ),
    "extended": (
        {
            "App/App.csproj": EXE,
            "App/Program.cs": "Run();",
            "Extra/Extra.csproj": EXE.replace("Exe", "Library"),
            "Extra/Extra.cs": "public class Extra { }",
        },
        False,
    ),
}


def unused(repository, files):
    findings = graphkeep.open(repository.write(files).root).check().findings
    return {finding.subject: finding.severity for finding in findings if finding.rule == "unused-export"}


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_nothing_else_is_reported(in_process, case):
    facts, files = read_case(case)
    assert set(unused(in_process, files)) == {fact.split()[-1] for fact in facts}


@pytest.mark.parametrize(
    ("builds", "shared"),
    [
        (JVM_BUILDS, {"core/Old.java": "public class Old {}"}),
        (DOTNET_BUILDS, {"Core/Core.csproj": "<Project/>", "Core/Old.cs": "public class Old { }"}),
    ],
    ids=["jvm", "dotnet"],
)
def test_a_public_class_is_judged_only_in_an_application(in_process, builds, shared):
    files = {
        f"{name}/{path}": text.replace("Old", f"Old{name}").encode()
        for name, (own, _) in builds.items()
        for path, text in (own | shared).items()
    }
    judged = {subject.partition("/")[0] for subject in unused(in_process, files)}
    assert judged == {name for name, (_, is_closed) in builds.items() if is_closed}


def test_many_unused_members_of_one_type_are_info(in_process):
    def holder(name, count):
        methods = "".join(f"    static void step{name}{number}() {{}}\n" for number in range(count))
        return f"class {name} {{\n    public static void main(String[] args) {{}}\n{methods}}}\n".encode()

    found = unused(in_process, {"Few.java": holder("Few", 8), "Many.java": holder("Many", 9)})
    assert {(subject.partition(".")[0], level) for subject, level in found.items()} == {
        ("Few", "warn"),
        ("Many", "info"),
    }
