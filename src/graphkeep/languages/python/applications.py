"""Tell a Python package that is only run from one that others may import. When in doubt, it is a library."""

import posixpath
import re
from collections import defaultdict
from functools import cached_property

from graphkeep.core.text import word_set
from graphkeep.languages.entry_points import ScannedProject
from graphkeep.languages.language import join, upwards
from graphkeep.languages.names import Family
from graphkeep.languages.naming import is_migration, is_template
from graphkeep.languages.scan.packages import shows_import
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.scan.words import digest_of, unpacked

RELEASED = "is released"  # a sign of a scan

SETUP_FILES = ("setup.py", "setup.cfg")
BUILT = re.compile(r"^\[(?:build-system|tool\.(?:poetry|setuptools|flit|hatch)\b.*)\]", re.MULTILINE)
NOT_SHARED = re.compile(r"Private :: Do Not Upload|^package(?:-mode)? *= *false", re.MULTILINE)
HAS_COMMANDS = re.compile(r"^\[(?:project\.(?:gui-)?scripts|tool\.poetry\.scripts)\]|^scripts\b", re.MULTILINE)
SAYS_LIBRARY = re.compile(r"Software Development :: Libraries|Typing :: Typed")
DEPLOYMENT_FILES = ("Dockerfile", "Procfile", "manage.py", "fly.toml", "app.yaml")
SERVER_MODULES = ("wsgi.py", "asgi.py", "manage.py")
# Nobody offers a package under one of these names, which every other project has too.
LOCAL_NAMES = word_set("api app backend bot common config core data helpers lib models scripts server tools utils")
RUN_NAMES = ("app", "backend", "bot", "scripts", "server")
READMES = ("README.md", "README.rst", "README.txt", "README")
# The settings of the documentation, and the extensions that make an API reference from the code.
DOCS_SETTINGS = ("mkdocs.yml", "docs/conf.py", "doc/conf.py", "docs/source/conf.py", "doc/source/conf.py")
API_REFERENCES = "autodoc autosummary autoapi mkdocstrings"


def signs_of_release(file: Parsed) -> list[str]:
    is_released = b"__version__" in file.source and (file.scan.lists_names or b"\n__license__" in file.source)
    return [RELEASED] if is_released else []


def copied_libraries(project: ScannedProject, paths: list[str]) -> list[str]:
    """The modules and packages inside a package that have a version of their own."""
    released = (path.removesuffix("__init__.py") for path in paths if RELEASED in project.scans[path].signs)
    inner = tuple(part for part in released if join(part, "..", "__init__.py") in project.layout.sources)
    return [path for path in paths if path.startswith(inner)]


def public_modules(project: ScannedProject, home: str, paths: list[str]) -> list[str]:
    by_top: dict[str, list[str]] = defaultdict(list)
    for path in paths:
        above = [folder for folder in upwards(posixpath.dirname(path)) if len(folder) > len(home)]
        packages = [
            f for f in above if join(f, "__init__.py") in project.layout.sources and posixpath.basename(f) != "src"
        ]
        top = packages[-1] if packages else path
        if not any(part[0] == "_" and part[:2] != "__" for part in path[len(top) :].split("/") if part):
            by_top[top].append(path)
    distribution = _Distribution(project, home)
    return [path for top, members in by_top.items() if distribution.offers(top, members) for path in members]


class _Distribution:
    """What the manifests and the files beside them say of a project."""

    def __init__(self, project: ScannedProject, home: str) -> None:
        self._project, self._home = project, home
        self._manifest = manifest = project.layout.manifests.get(join(home, "pyproject.toml"), "")
        self._is_built = self._has(home, SETUP_FILES) or BUILT.search(manifest) is not None
        self._is_deployed = self._has(home, DEPLOYMENT_FILES)
        self._has_windows = "gui-scripts" in manifest or self._spells(SETUP_FILES, "gui_scripts")
        self._has_commands = bool(HAS_COMMANDS.search(manifest)) or self._spells(SETUP_FILES, "console_scripts")
        self._says_library = bool(SAYS_LIBRARY.search(manifest)) or self._spells(SETUP_FILES, "Libraries")
        self._says_framework = "Framework ::" in manifest or self._spells(SETUP_FILES, "Framework")

    def offers(self, top: str, modules: list[str]) -> bool:
        """A package that is built for others to install is a library, unless it shows that it is an application."""
        if self._has(top, ("py.typed",)) and not self._has_windows:
            return True
        if NOT_SHARED.search(self._manifest) or not (self._is_built or "[project]" in self._manifest):
            return False
        if self._shows_import_of(top):
            return True
        if self._has_local_name(top) or self._is_product(top, modules):
            return False
        front = self._project.scans.get(join(top, "__init__.py"))
        offers_names = front is not None and front.offers_names
        if not self._is_built:
            return offers_names and not self._is_deployed
        if offers_names or self._says_library or self._says_framework or self._spells(DOCS_SETTINGS, API_REFERENCES):
            return True
        return not (self._is_deployed or self._has_commands or self._has_windows)

    def _has_local_name(self, top: str) -> bool:
        """Unless the project itself has that name, and nothing runs it: a team's other projects install it."""
        name = posixpath.basename(top)
        if name not in LOCAL_NAMES:
            return False
        is_own = re.search(rf"""(?m)^name *= *["']{name}["']""", self._manifest) is not None
        return not is_own or name in RUN_NAMES or self._is_deployed or self._has_commands

    def _is_product(self, top: str, modules: list[str]) -> bool:
        """A site or a program, whatever its `__init__.py` has."""
        front = self._project.scans.get(join(top, "__init__.py"))
        is_for_programmers = self._says_library and ":: End Users" not in self._manifest
        if self._is_deployed and not is_for_programmers and self._has(top, SERVER_MODULES):
            return True
        if front is None or front.lists_names:
            return False
        # The classifiers are often copied from another project. A schema of its own is not.
        if self._is_deployed and self._has_commands and any(map(is_migration, modules)):
            return not self._says_framework
        if is_for_programmers:
            return False
        has_main = any(item.name == "main" for item in front.declarations)
        has_pages = self._has_commands and not self._says_framework and top in self._sites
        return self._has_windows or has_pages or (self._is_deployed and has_main)

    @cached_property
    def _sites(self) -> set[str]:
        """The packages that have both pages and the scripts or styles for those."""
        paths = self._project.paths
        with_pages = {path.partition("/templates/")[0] for path in paths if "/templates/" in path and is_template(path)}
        return with_pages.intersection(path.partition("/static/")[0] for path in paths if "/static/" in path)

    def _shows_import_of(self, top: str) -> bool:
        scans, name = self._project.scans, posixpath.basename(top).removesuffix(".py")
        guides = (scans.get(join(self._home, readme)) for readme in READMES)
        return any(guide and shows_import(guide, Family.PYTHON, name) for guide in guides)

    def _has(self, folder: str, names: tuple[str, ...]) -> bool:
        return any(join(folder, name) in self._project.paths for name in names)

    def _spells(self, names: tuple[str, ...], words: str) -> bool:
        scans = filter(None, (self._project.scans.get(join(self._home, name)) for name in names))
        return any(digest_of(word) in unpacked(scan.words) for scan in scans for word in words.split())
