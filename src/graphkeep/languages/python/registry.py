"""The packages that a Python project offers to other repositories."""

import posixpath
import re
from collections.abc import Iterator

from graphkeep.languages.entry_points import ScannedProject, inside
from graphkeep.languages.language import FILE, FOLDER, join, upwards
from graphkeep.languages.names import Family
from graphkeep.languages.python.entry_points import TOOLS
from graphkeep.languages.registry import PackageRegistry, published_from


def _top_name(home: str, path: str) -> str:
    return re.sub(r"^(?:src|lib)/", "", inside(home, path)).partition("/")[0].removesuffix(".py")


def _published(project: ScannedProject, home: str, paths: list[str]) -> Iterator[str]:
    names: set[str] = set()
    for path in paths:
        if not TOOLS.search(relative := inside(home, path)):
            packages = [f for f in upwards(relative)[:-1] if join(home, f, "__init__.py") in project.layout.sources]
            names.update(map(posixpath.basename, packages[-1:]))
            names.add(_top_name(home, path))
    importer, resolve = join(home, "setup.py"), project.resolver(Family.PYTHON).resolve
    return (name for name in names if name.isidentifier() and resolve(importer, name).kind in (FILE, FOLDER))


def _may_have_held(project: ScannedProject, package: str, path: str) -> bool:
    return (home := published_from(project, path)) is not None and package == _top_name(home, path)


REGISTRY = PackageRegistry("python", ".py", lambda specifier: specifier.partition(".")[0], _published, _may_have_held)
