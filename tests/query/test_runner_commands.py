"""`impact --format tests`: the commands for each runner, and that they run the listed tests and no others."""

import os
import shutil
import subprocess

import pytest

import graphkeep

HOSTILE = "-a (b)+$(touch X)'"
QUOTED = """'./-a (b)+$(touch X)'"'"'"""
TAX = "def vat(): ...\n"
CLASSES = """
    import unittest
    from tax import vat
    class Mixin:
        def test_shared(self): vat()
    class Heir(Mixin, unittest.TestCase): ...
    class Own(unittest.TestCase):
        def test_one(self): vat()
        def test_one_more(self): self.fail()
"""
PYTEST = {
    "pytest.ini": "[pytest]\n",
    "tax.py": TAX,
    "tests/test_a.py": CLASSES,
    f"{HOSTILE}/test_b.py": "from tax import vat\ndef test_b(): vat()\n",
}
UNITTEST = {"setup.py": "", "tax.py": TAX, "tests/test_a.py": CLASSES}
GO = {
    "go.mod": "module example.com/m\n",
    "tax/tax.go": "package tax\nfunc vat() {}\n",
    "tax/tax_test.go": """
        package tax
        import "testing"
        func helper() { vat() }
        func TestA(t *testing.T) { t.Run("x", func(t *testing.T) { helper() }) }
        func TestAB(t *testing.T) { t.Fatal() }
    """,
    "tax/db_test.go": '//go:build db && !plan9\n\npackage tax\nimport "testing"\nfunc TestDB(t *testing.T) { vat() }\n',
}
CARGO = {
    "Cargo.toml": '[package]\nname = "tax"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/lib.rs": """
        pub fn vat() {}
        #[cfg(test)]
        mod tests {
            fn helper() { super::vat() }
            #[test]
            fn inline() { helper() }
            #[test]
            fn fails() { panic!() }
        }
    """,
    "tests/api.rs": "#[test]\nfn outer() { tax::vat() }\n#[test]\nfn fails() { panic!() }\n",
}
JAVA = {
    "core/src/main/java/a/Tax.java": "package a; public class Tax { public static void vat() {} }",
    "app/src/test/java/a/TaxTest.java": """
        package a;
        import org.junit.jupiter.api.*;
        class TaxTest {
          @Test void doubles() { Tax.vat(); }
          @Test void other() {}
          @Nested class Inner {
            @BeforeEach void prepare() { Tax.vat(); }
            @Test void nested() {}
          }
        }
        abstract class BaseTest {
          @Test void shared() { Tax.vat(); }
        }
        class HeirTest extends BaseTest {}
    """,
}
PHP_TEST = """
    <?php
    class TaxTest extends PHPUnit\\Framework\\TestCase {
        /** @test */
        public function it_adds() { vat(); }
        public function testOther() {}
    }
"""


def scripts(manifest, test="import { vat } from './tax'\nit('adds', () => { vat() })\n"):
    files = {"package.json": manifest, "tax.js": "export function vat() {}\n", "other.test.js": "it('not', () => {})\n"}
    return files | {f"{HOSTILE}.test.js": test}


PROJECTS = {
    "pytest": (
        PYTEST,
        f"python3 -m pytest -q {QUOTED}/test_b.py' tests/test_a.py::Heir tests/test_a.py::Own::test_one",
    ),
    "unittest": (
        UNITTEST,
        'PYTHONPATH="tests${PYTHONPATH:+:$PYTHONPATH}" python3 -m unittest tests.test_a.Heir tests.test_a.Own.test_one',
    ),
    "django": (
        {"manage.py": "import django\n", "uv.lock": "", "tax.py": TAX, "shop/tests.py": CLASSES},
        "uv run python manage.py test shop.tests.Heir shop.tests.Own.test_one",
    ),
    "jest": (scripts('{"scripts": {"test": "jest"}}'), f"npx --no-install jest --runTestsByPath {QUOTED}.test.js'"),
    "jest with settings": (
        scripts('{"scripts": {"test": "TZ=UTC jest -c ci.json"}}'),
        f"npm test -- --watchAll=false --runTestsByPath {QUOTED}.test.js'",
    ),
    "jest with coverage": (
        scripts('{"scripts": {"test": "cross-env NODE_ENV=test jest --coverage --config unit.js"}}'),
        f"npm test -- --watchAll=false --coverage=false --runTestsByPath {QUOTED}.test.js'",
    ),
    "vitest": (
        scripts('{"devDependencies": {"vitest": "3"}, "packageManager": "pnpm@9"}'),
        f"pnpm exec vitest run {QUOTED}.test.js'",
    ),
    "go": (GO, "go test -tags=db ./tax -run '^(TestDB)$'\ngo test ./tax -run '^(TestA)$'"),
    "cargo": (CARGO, "cargo test --lib -- inline\ncargo test --test=api -- outer"),
    "maven": (
        JAVA | {"pom.xml": "<module>core</module><module>app</module>", "app/pom.xml": "<project/>", "mvnw": ""},
        "sh mvnw -B -q test -pl ./app -am -Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false"
        " '-Dtest=a.TaxTest$Inner,a.HeirTest,a.TaxTest#doubles'",
    ),
    "gradle": (
        JAVA | {"settings.gradle": "include 'core', 'app'", "app/build.gradle": ""},
        "gradle --quiet :app:test '--tests=a.TaxTest$Inner' --tests=a.HeirTest --tests=a.TaxTest.doubles",
    ),
    "phpunit": (
        {"composer.json": "{}", "phpunit.xml": "", "tax.php": "<?php function vat() {}", "tests/TaxTest.php": PHP_TEST},
        r"vendor/bin/phpunit --filter '/\b(TaxTest::(it_adds)\b)/' tests/TaxTest.php",
    ),
    "rspec and rails": (
        {
            "Gemfile": "",
            "bin/rails": "",
            "lib/tax.rb": "class Tax\n  def self.vat; end\nend\n",
            "spec/tax_spec.rb": "RSpec.describe Tax do\n  it('adds') { Tax.vat }\nend\n",
            "spec/support/helpers.rb": "def unused_helper\n  Tax.vat\nend\n",
            "test/tax_test.rb": "class TaxTest < ActiveSupport::TestCase\n  test('adds') { Tax.vat }\nend\n",
        },
        "bundle exec rspec spec/tax_spec.rb\nbundle exec rails test test/tax_test.rb",
    ),
    "dotnet": (
        {
            "Shop.csproj": "<Project/>",
            "Tax.cs": "class Tax { public static void vat() {} }",
            "TaxTests.cs": "class TaxTests {\n[Fact] void Adds() { Tax.vat(); }\n[Fact] void Other() {}\n}",
        },
        "dotnet test ./Shop.csproj --filter 'FullyQualifiedName~TaxTests.Adds'",
    ),
}


def commands(folder, symbol="vat"):
    return list(graphkeep.open(folder).impact(symbol, commands=True).commands)


@pytest.mark.parametrize("runner", PROJECTS)
def test_each_runner_is_told_by_its_manifests_also_in_a_folder_of_a_larger_repository(repo, runner):
    files, expected = PROJECTS[runner]
    repo.write({f"-my app/{path}": text for path, text in files.items()})
    assert commands(repo.root) == [f"(cd './-my app' && {line})" for line in expected.split("\n")]
    assert commands(repo.root / "-my app") == expected.split("\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("runner", "program", "variables", "ran"),
    [
        ("pytest", "python3", {}, ["3 passed"]),
        ("unittest", "python3", {}, ["Ran 2 tests"]),
        ("go", "go", {"GOFLAGS": "-v"}, ["PASS: TestA ", "PASS: TestDB "]),
        ("cargo", "cargo", {}, ["inline ... ok", "outer ... ok"]),
    ],
)
def test_the_commands_run_the_listed_tests_and_no_failing_neighbour(repo, runner, program, variables, ran):
    if not shutil.which(program):
        pytest.skip(f"needs {program}")
    script = repo.write(PROJECTS[runner][0]).out("impact", "vat", "--format", "tests")
    env = os.environ | variables | {"PATH": os.path.dirname(repo.program) + os.pathsep + os.environ["PATH"]}
    done = subprocess.run(["sh", "-ec", script], cwd=repo.root, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert all(text in done.stdout + done.stderr for text in ran)
    assert not list(repo.root.rglob("X"))


@pytest.mark.slow
def test_nothing_is_printed_where_no_command_is_known_and_a_note_says_why(repo):
    repo.write({"tax.py": TAX, "fee.js": "export function fee() {}\n"})
    repo.write({"fee.test.js": "import { fee } from './fee'\nit('adds', () => fee())\n"})
    untested, unknown = (repo.run("impact", name, "--format", "tests") for name in ("vat", "fee"))
    assert (untested.stdout, untested.stderr) == ("", "No test is seen to reach it, so there is no command.\n")
    assert (unknown.stdout, unknown.stderr) == ("", "No command is known that runs fee.test.js.\n")


def test_a_long_command_names_whole_files_and_is_then_split(repo):
    test = "from tax import vat\ndef test_first(): vat()\ndef test_other(): ...\n"
    paths = [f"tests/{'long_' * 20}/test_{number}.py" for number in range(40)]
    lines = commands(repo.write({"tax.py": TAX} | dict.fromkeys(paths, test)).root)
    assert len(lines) == 2 and max(map(len, lines)) <= 4000
    assert {word.partition("::")[0] for line in lines for word in line.split()[4:]} == set(paths)
