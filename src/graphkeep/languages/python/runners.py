"""pytest, Django's runner and unittest."""

import re
from functools import lru_cache

from graphkeep.core.arguments import as_argument
from graphkeep.languages.ecosystems import Folder
from graphkeep.languages.python.ecosystems import ECOSYSTEMS
from graphkeep.languages.runners import Runner, Selection

[_PROJECTS] = ECOSYSTEMS
# pytest's own settings mark a project too.
ECOSYSTEM = _PROJECTS._replace(
    manifest=rf"{_PROJECTS.manifest}|pytest\.ini",
    covers=lambda outer, inner: not inner.has("pytest.ini") and _PROJECTS.covers(outer, inner),
)


@lru_cache(1)
def _whole_suite(folder: Folder) -> str:
    return ECOSYSTEM.commands(folder).test


def _pytest(folder: Folder, file: Selection) -> str:
    """It takes a bracket for the start of a test's parameters, also in a path."""
    command = _whole_suite(folder)
    return command if "-m pytest" in command and "[" not in file.path else ""


def _node_ids(folder: Folder, files: list[Selection]) -> list[str]:
    ids = []
    for file in files:
        outermost = [name for name in file.names if name[:-1] not in file.classes]
        ids += [file.path] if file.is_whole else ["::".join([file.path, *name]) for name in outermost]
    return list(map(as_argument, ids))


def _unittest(folder: Folder, file: Selection) -> str:
    """It runs only classes, in modules that can be imported by name. Django's tests need a project's settings."""
    command, discovers, options = _whole_suite(folder).partition(" discover")
    if "." in file.path.removesuffix(".py") or not any(len(name) > 1 or name in file.classes for name in file.names):
        return ""
    if not discovers:
        return command if command.endswith("manage.py test") else ""
    if re.search(r"(?m)^from (?:django|rest_framework)\b", folder.text(file.path)):
        return ""
    start = options.removeprefix(" -s ")
    return f'PYTHONPATH="{start}${{PYTHONPATH:+:$PYTHONPATH}}" {command}' if start else command


def _labels(folder: Folder, files: list[Selection]) -> list[str]:
    sources = "" if folder.has("src/__init__.py") else "src/"
    labels = []
    for file in files:
        module = file.path.removeprefix(sources).removesuffix(".py").replace("/", ".")
        names = [name for name in file.names if len(name) > 1 or name in file.classes]
        labels += [module] if file.is_whole else [".".join([module, *name]) for name in names]
    return ["--", *labels] if any(label.startswith("-") for label in labels) else labels


RUNNERS = [
    Runner(ECOSYSTEM, _pytest, _node_ids, runs_outermost=True),
    Runner(ECOSYSTEM, _unittest, _labels, runs_outermost=True),
]
