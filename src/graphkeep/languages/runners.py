"""A language's `runners.py`: how its test runners are told to run some tests and no others."""

from collections.abc import Callable
from typing import NamedTuple

from graphkeep.core.arguments import as_argument
from graphkeep.languages.ecosystems import Ecosystem, Folder

# The classes around a test, and then its own name.
Name = tuple[str, ...]


class Selection(NamedTuple):
    """The tests to run of one file. Those that are blocks have no names."""

    path: str  # from the folder in which the command runs
    is_whole: bool
    classes: tuple[Name, ...]  # those whose tests are all to run, nested ones too
    tests: tuple[Name, ...]  # outside those classes

    @property
    def names(self) -> list[Name]:
        return [*self.classes, *self.tests]


class Runner(NamedTuple):
    ecosystem: Ecosystem  # whose manifests mark the folders in which it may run
    # The start of the command, for a shell. It is empty for a file that this runner does not run there.
    start: Callable[[Folder, Selection], str]
    # For the files with one start. They are quoted later.
    arguments: Callable[[Folder, list[Selection]], list[str]]
    runs_outermost: bool = False  # in the project that covers the nearest one


def paths(folder: Folder, files: list[Selection]) -> list[str]:
    return [as_argument(file.path) for file in files]
