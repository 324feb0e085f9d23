"""PHPUnit, also through Laravel's and Symfony's own commands, and Pest."""

import posixpath
import re

from graphkeep.core.arguments import as_argument
from graphkeep.languages.ecosystems import Folder
from graphkeep.languages.php.ecosystems import ECOSYSTEMS, MANIFEST
from graphkeep.languages.runners import Runner, Selection, paths

[ECOSYSTEM] = ECOSYSTEMS


def _program(folder: Folder) -> str:
    """A script of Composer's may do more than test, and gives its arguments to each of its commands."""
    command = ECOSYSTEM.commands(folder).test
    if not command.startswith("composer "):
        return "" if "codecept" in command else command
    return "vendor/bin/pest" if "pestphp/pest" in folder.data(MANIFEST, "require-dev") else "vendor/bin/phpunit"


def _filtered(folder: Folder, files: list[Selection]) -> list[str]:
    """Before version 10 it takes only one path."""
    place = as_argument(posixpath.commonpath([file.path for file in files]) or ".")
    if len(files) == 1 and files[0].is_whole:
        return [place]
    tests = []
    for file in files:
        tests += [f"{re.escape(name[-1])}::" for name in file.classes]
        for owner in dict.fromkeys(name[0] for name in file.tests):
            methods = "|".join(re.escape(name[-1]) for name in file.tests if name[0] == owner)
            tests.append(rf"{re.escape(owner)}::({methods})\b")
    return ["--filter", rf"/\b({'|'.join(tests)})/", place]


RUNNERS = [
    Runner(ECOSYSTEM, lambda folder, file: _program(folder) if file.names else "", _filtered, runs_outermost=True),
    Runner(ECOSYSTEM, lambda folder, _: _program(folder), paths, runs_outermost=True),
]
