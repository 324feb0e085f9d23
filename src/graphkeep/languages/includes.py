"""How a path that a script puts together finds its file, as after `source` in Bash and `require` in PHP."""

import posixpath

from graphkeep.languages.language import FILE, UNRESOLVED, Layout, Location, join, upwards

# Stand in a path for the repository's root, and for a part that only the running script knows.
ROOT, DYNAMIC = "<root>", "<?>"


class IncludeResolver:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout

    def resolve(self, importer: str, specifier: str) -> Location:
        found = self._candidates(importer, specifier)
        return Location(FILE, found[0]) if len(found) == 1 else Location(UNRESOLVED)

    def submodule(self, package: str, name: str) -> Location | None:
        return None

    def _candidates(self, importer: str, specifier: str) -> list[str]:
        _, dynamic, tail = specifier.rpartition(DYNAMIC)
        above = upwards(posixpath.dirname(importer))
        if not dynamic:
            # A relative path starts where the script is run, which is beside it or above.
            bases = [""] if tail.startswith(ROOT) else above
            paths = [join(base, tail.removeprefix(ROOT + "/")) for base in bases]
            return [path for path in paths if path in self._layout.sources][:1]
        if not tail.startswith("/"):
            return []
        ending = posixpath.normpath(tail).lstrip("/")
        fitting = [path for path in self._layout.ending_in(ending) if path != importer]
        return fitting if len(fitting) < 2 else [p for p in fitting if any(p == join(base, ending) for base in above)]


def folder_of(path: str) -> str:
    if DYNAMIC in path:
        return DYNAMIC
    return f"{path}/.." if path.startswith(ROOT) else posixpath.dirname(path) or "."
