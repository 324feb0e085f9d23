"""Which project a C# file belongs to, and the namespaces that its build files open."""

import posixpath
import re
from collections import defaultdict

from graphkeep.languages.language import FOLDER, UNRESOLVED, Layout, Location, upwards

USING = re.compile(r"""<Using\s+Include\s*=\s*["']([\w.]+)["']\s*/?>""")
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


class ProjectResolver:
    def __init__(self, layout: Layout) -> None:
        self._projects = layout.folders_with(".csproj")
        self._usings: dict[str, list[str]] = defaultdict(list)
        for path, text in sorted(layout.manifests.items()):
            if path.endswith((".csproj", ".props")):
                self._usings[posixpath.dirname(path)] += USING.findall(COMMENT.sub("", text))

    def resolve(self, importer: str, specifier: str) -> Location:
        """The importer's project, with those namespaces between spaces."""
        above = upwards(posixpath.dirname(importer))
        home = next((folder for folder in above if folder in self._projects), None)
        opened = " ".join(name for folder in above for name in self._usings.get(folder, ()))
        return Location(UNRESOLVED if home is None else FOLDER, home or "", opened)

    def submodule(self, package: str, name: str) -> Location | None:
        return None
