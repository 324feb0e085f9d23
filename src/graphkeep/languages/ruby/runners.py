"""RSpec, and Minitest with or without Rails. Most of their tests are blocks, so files are run whole."""

import shlex

from graphkeep.core.arguments import as_argument
from graphkeep.languages.ecosystems import Folder
from graphkeep.languages.ruby.ecosystems import ECOSYSTEMS
from graphkeep.languages.runners import Runner, Selection, paths

[ECOSYSTEM] = ECOSYSTEMS


def _bundled(folder: Folder, command: str) -> str:
    return f"bundle exec {command}" if folder.has("Gemfile", "gems.rb") else command


def _rspec_or_rails(folder: Folder, file: Selection) -> str:
    if file.path.endswith("_spec.rb") and "minitest/" not in folder.text(file.path, "spec/spec_helper.rb"):
        return _bundled(folder, "rspec")
    return _bundled(folder, "rails test") if folder.has("bin/rails") else ""


def _minitest(folder: Folder, file: Selection) -> str:
    helpers = "spec" if file.path.startswith("spec/") else "test"
    return _bundled(folder, f"ruby -Ilib -I{helpers} {shlex.quote(as_argument(file.path))}")


RUNNERS = [
    Runner(ECOSYSTEM, _rspec_or_rails, paths, runs_outermost=True),
    Runner(ECOSYSTEM, _minitest, lambda folder, files: [], runs_outermost=True),
]
