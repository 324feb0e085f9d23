"""How a Dart URI finds its file, through the repository's pubspec.yaml files."""

import posixpath
import re
from collections import defaultdict

from graphkeep.languages.language import FILE, LIBRARY, STANDARD, Layout, Location, join, upwards

NAME = re.compile(r"""^name\s*:\s*["']?(\w+)""", re.MULTILINE)


class DartResolver:
    def __init__(self, layout: Layout) -> None:
        self._sources = layout.sources
        self._homes: dict[str, list[str]] = defaultdict(list)
        for path, text in sorted(layout.manifests.items()):
            if posixpath.basename(path) == "pubspec.yaml" and (name := NAME.search(text)):
                self._homes[name[1]].append(posixpath.dirname(path))

    def resolve(self, importer: str, specifier: str) -> Location:
        scheme, _, rest = specifier.rpartition(":")
        if scheme not in ("", "package"):
            return Location(STANDARD)
        above = upwards(posixpath.dirname(importer))
        if scheme:
            package, _, inside = rest.partition("/")
            # Several examples in one repository may have the same name.
            homes = sorted(self._homes.get(package, ()), key=lambda home: home not in above)
            paths = [join(home, "lib", inside) for home in homes]
        elif rest.startswith("/"):
            paths = [join(folder, rest[1:]) for folder in above if posixpath.basename(folder) == "lib"]
        else:
            paths = [join(above[0], rest)]
        found = next((path for path in paths if path in self._sources), None)
        # A file that is missing has yet to be generated, so its names are no more the project's than a library's.
        return Location(FILE, found) if found else Location(LIBRARY)

    def submodule(self, package: str, name: str) -> Location | None:
        return None
