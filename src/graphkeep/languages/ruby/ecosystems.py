"""Ruby's applications and gems."""

import re

from graphkeep.languages.ecosystems import Commands, Ecosystem, Folder, Linter

MANIFEST = r"Gemfile|gems\.rb|[^/]+\.gemspec"
TEST_HELPER = "test/test_helper.rb"


def _commands(folder: Folder) -> Commands:
    gems = re.findall(r"""(?m)^[^#\n]*(?:gem|dependency)[ (]+["']([\w-]+)""", folder.text(*folder.matching(MANIFEST)))
    linter = _linter(folder, gems)
    linters = (Linter(f"bundle exec {linter} --force-exclusion {{files}}", is_quick=True),) if linter else ()
    return Commands("Bundler", " && ".join(_tests(folder, gems)), linters)


def _tests(folder: Folder, gems: list[str]) -> list[str]:
    has_specs, has_tests = folder.matching(r"spec/.*_spec\.rb"), folder.matching(r"test/.*(?:_test|test_\w+)\.rb")
    tests = []
    if has_specs or (not has_tests and (folder.has(".rspec") or {"rspec", "rspec-rails"} & set(gems))):
        tests.append("bundle exec rspec")
    if (folder.has("bin/rails") or "rails" in gems) and (not tests or (has_tests and folder.has(TEST_HELPER))):
        tests.append("bundle exec rails test")
    elif has_tests and not tests and folder.has("Rakefile"):
        tests.append("bundle exec rake test")
    return tests


def _linter(folder: Folder, gems: list[str]) -> str:
    if folder.has(".standard.yml") or ("standard" in gems and not folder.has(".rubocop.yml")):
        return "standardrb"
    return "rubocop" if folder.has(".rubocop.yml") or any(gem.startswith("rubocop") for gem in gems) else ""


# A gem with no Gemfile of its own is a piece of the bundle around it.
ECOSYSTEMS = [Ecosystem("ruby", MANIFEST, ("*.rb", "*.rake"), _commands, lambda outer, inner: not inner.has("Gemfile"))]
