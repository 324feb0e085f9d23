"""The commands that `flow init` finds for each part of a repository, and where they run."""

import json

import pytest
from flow_helpers import FLOW

from graphkeep.flow import actions
from graphkeep.flow.definition.parts import survey
from graphkeep.flow.definition.reading import read_flow
from graphkeep.flow.definition.templates import template_text
from graphkeep.flow.run.transaction import load_flow
from graphkeep.flow.work.trust import is_trusted


def package(test=None, lint=None, **fields):
    scripts = {name: text for name, text in (("test", test), ("lint", lint)) if text} | fields.pop("scripts", {})
    return json.dumps({"scripts": scripts, **fields})


def composer(*packages, **scripts):
    return json.dumps({"require-dev": dict.fromkeys(packages, "*"), "scripts": scripts})


PLACEHOLDER = 'echo "Error: no test specified" && exit 1'
COMPILE = "python3 -m py_compile {files}"
# The files, and the linters and then the tests of the `checks` template, each after its folder.
PROJECTS = {
    "laravel with a front end": (
        {"composer.json": composer("laravel/pint"), "artisan": "", "phpstan.neon": "", "package.json": package("jest")},
        ["vendor/bin/pint --test {files}", "vendor/bin/phpstan analyse --no-progress", "php artisan test", "npm test"],
    ),
    "pest": ({"composer.json": composer("pestphp/pest", "phpunit/phpunit", lint="pint")}, ["vendor/bin/pest"]),
    "composer scripts": ({"composer.json": composer(test="phpunit", lint="phpcs")}, ["composer lint", "composer test"]),
    "maven modules": (
        {"pom.xml": "<module>core</module>", "mvnw": "", "core/pom.xml": "", "build.gradle": ""},
        ["sh mvnw -B -q test"],
    ),
    "gradle subprojects": (
        {"settings.gradle.kts": "", "app/build.gradle.kts": 'plugins {\n  id("com.diffplug.spotless")\n}'},
        ["gradle --quiet spotlessCheck", "gradle --quiet test"],
    ),
    "rails": (
        {"Gemfile": 'gem "rails"\n# gem "rspec"', "test/a_test.rb": "", ".rubocop.yml": ""},
        ["bundle exec rubocop --force-exclusion {files}", "bundle exec rails test"],
    ),
    "rspec": ({"api/Gemfile": "gem 'rails'", "api/spec/a_spec.rb": ""}, ["api: bundle exec rspec"]),
    "a solution": (
        {"Tools.sln": "", "My Shop.sln": '"tests\\Shop.Tests.csproj"', "src/Shop.csproj": ""},
        ["dotnet test './My Shop.sln'"],
    ),
    "projects with no solution": (
        {"src/A/A.csproj": "", "tests/A.Tests/A.Tests.csproj": '<PackageReference Include="xunit"/>'},
        ["dotnet test ./tests/A.Tests/A.Tests.csproj"],
    ),
    "a cargo workspace": (
        {"Cargo.toml": "[workspace]", "crates/a/Cargo.toml": "", ".gitlab-ci.yml": "cargo clippy -- -D warnings"},
        ["cargo clippy --workspace --quiet -- -D warnings", "cargo test --workspace --quiet"],
    ),
    "a go workspace": (
        {"go.work": "use (\n\t./a // first\n\t./b\n)", "a/go.mod": "", "b/go.mod": "", "a/a.go": ""},
        ["go vet ./a/... ./b/...", "go test ./a/... ./b/..."],
    ),
    "poetry and pnpm": (
        {"backend/pyproject.toml": '[tool.poetry.group.dev.dependencies]\npytest = "*"\nruff = "*"'}
        | {"frontend/package.json": package("vitest", "eslint ."), "frontend/pnpm-lock.yaml": ""},
        [
            "backend: poetry run python -m ruff check --force-exclude {files}",
            "frontend: pnpm run lint",
            "backend: poetry run python -m pytest -q",
            "frontend: CI=true pnpm test",
        ],
    ),
    "uv with an extra": (
        {"pyproject.toml": '[project.optional-dependencies]\ntest = ["pytest>=8"]', "uv.lock": ""},
        ["uv run python -m py_compile {files}", "uv run --extra test python -m pytest -q"],
    ),
    "django below its requirements": (
        {"requirements.txt": "Django", "site/manage.py": "import django", "site/shop/tests.py": ""},
        [COMPILE, f"site: {COMPILE}", "site: python3 manage.py test"],
    ),
    "unittest": (
        {"setup.py": "", "tests/test_a.py": "class A(unittest.TestCase): ..."},
        [COMPILE, "python3 -m unittest discover -s tests"],
    ),
    "the named manager": (
        {"package.json": package("mocha", packageManager="bun@1.2.0"), "yarn.lock": ""},
        ["bun run test"],
    ),
    "a workspace with a script": (
        {"package.json": package("turbo test", workspaces=["apps/*"]), "yarn.lock": ""}
        | {"apps/a/package.json": package("jest"), "apps/b/package.json": package("jest")},
        ["yarn test"],
    ),
    "a workspace with none": (
        {"package.json": "{}", "pnpm-workspace.yaml": "packages:\n  - 'apps/*' # ours\nother: [x]"}
        | {"apps/a/package.json": package("jest"), "apps/b/package.json": package(lint="eslint .")},
        ["pnpm -r run lint", "pnpm -r run test"],
    ),
    "a member with a placeholder": (
        {"package.json": package(workspaces=["*"]), "a/package.json": package("jest")}
        | {"b/package.json": package(PLACEHOLDER)},
        ["a: npm test"],
    ),
    "jest that watches": ({"package.json": package("jest --watchAll")}, ["npm test -- --watchAll=false"]),
    "the script that CI runs": (
        {"package.json": package("jest", scripts={"test:ci": "jest --ci"})}
        | {".github/workflows/ci.yml": "- name: npm test\n  run: npm run test:ci"},
        ["npm run test:ci"],
    ),
    "angular": ({"package.json": package("ng test", "eslint --fix .")}, ["npm test -- --watch=false"]),
    "tests in a browser": (
        {"package.json": package("npm run e2e", scripts={"e2e": "playwright test", "test:unit": "vitest run"})},
        ["npm run test:unit"],
    ),
    "a manifest saved on Windows": ({"package.json": b"\xef\xbb\xbf" + package("jest").encode()}, ["npm test"]),
    "only a Makefile": ({"Makefile": "check: all\n", "package.json": package(PLACEHOLDER)}, ["make check"]),
    "no parts": (
        {f"{name}/package.json": package("jest") for name in ("examples/a", "docs", "test/fixtures/b", ".github/c")},
        [],
    ),
}


def flow_of(repo, template):
    return read_flow(template_text(template, survey(repo.root).parts), template)


@pytest.mark.parametrize("name", PROJECTS)
def test_the_commands_of_a_project(repo, name):
    files, expected = PROJECTS[name]
    repo.write(files)
    checks, lifecycle = (
        [f"{node.folder}: {node.command}".removeprefix(": ") for node in flow_of(repo, template).nodes.values()]
        for template in ("checks", "lifecycle")
    )
    assert list(filter(None, checks)) == expected
    assert set(expected[-1:]) <= set(lifecycle)


@pytest.mark.parametrize(
    ("path", "nodes"),
    [
        ("app/A.php", ["tests-php"]),
        ("resources/a.ts", ["tests-js"]),
        ("config.yml", ["tests-php", "tests-js"]),
        ("admin/a.ts", ["tests-admin"]),
        ("admin/package.json", ["tests-admin"]),
        ("admin/index.php", ["tests-php", "tests-admin"]),
    ],
)
def test_a_parts_tests_are_for_its_own_files(repo, path, nodes):
    repo.write({"composer.json": composer(test="x"), "package.json": package("x"), "admin/package.json": package("x")})
    flow = flow_of(repo, "lifecycle")
    assert [name for name in flow.nodes["tests"].branches if flow.nodes[name].matching([path])] == nodes


@pytest.mark.slow
@pytest.mark.parametrize("place", ["back end", "-a'; touch hacked #", ' [x]*: "$HOME" {files} ', "ü/no"])
def test_a_command_runs_in_its_folder_whatever_that_is_called(team, place):
    failing = "import unittest\nclass A(unittest.TestCase):\n    def test(self): self.fail(open('a.py').read())\n"
    for name in (place, "other"):
        team.repo.write({f"{name}/setup.py": "", f"{name}/test_a.py": failing})
    team.use(template_text("checks", survey(team.repo.root).parts))
    assert "SyntaxError" in team.write(f"{place}/a.py", "def (").context
    assert "exited" not in team.write(f"{place}/a.py", "the_mark = 1").context
    block = team.hook("stop").block
    assert f"in {place} exited" in block and "the_mark" in block and "in other" not in block
    assert list(team.repo.root.rglob("hacked")) == []


def test_another_folder_needs_trust_anew_and_lies_in_the_repository(team):
    team.use("nodes: {test: {command: make, folder: ours, next: end}}").repo.replace(FLOW, "ours", "theirs")
    assert not is_trusted(team.repo.root, load_flow(team.repo.root))
    assert "cd theirs" in team.user(actions.trust, "yes")
    assert "there is no folder 'theirs'" in team.cli("flow", "check")
    team.repo.replace(FLOW, "theirs", "../out")
    assert f"{FLOW}:1: the folder must be" in team.cli("flow", "check")


@pytest.mark.parametrize("template", ["checks", "lifecycle"])
def test_with_no_test_command_nothing_fails(team, template):
    team.use(template_text(template, []))
    if template == "checks":
        team.write("a.txt")
        assert "Run the tests" in team.hook("stop").block
        assert (team.hook("stop").block, team.run["status"]) == ("", "done")
    else:
        team.to_implement().write("a.txt")
        assert "Run the tests" in team.flow("next")
        assert "now at commit" in team.flow("next")


def test_init_says_what_it_found_and_what_it_did_not(team):
    team.repo.write({"composer.json": composer(test="phpunit"), "web/package.json": package(PLACEHOLDER)})
    team.repo.write({"app/pubspec.yaml": "", "examples/go.mod": "", "cli/Cargo.toml": "[package"})
    said = " ".join(team.cli("flow", "init", "checks").split())
    assert "The root (Composer): tests composer test lint none found" in said
    assert "web (npm): tests none found lint none found left out its test script is a placeholder" in said
    assert "Could not read cli/Cargo.toml" in said and "no commands for app/pubspec.yaml" in said
    assert "others' code: examples." in said
