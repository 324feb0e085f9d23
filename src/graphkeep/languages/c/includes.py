"""How an include finds its file without the build's search path: beside the includer, else by the end of its path."""

import posixpath

from graphkeep.languages.language import FILE, LIBRARY, UNRESOLVED, Layout, Location, join, upwards

# Folders that a build names in its search path. A header elsewhere that is called `time.h` is not the system's.
SEARCHED_FOLDERS = frozenset({"include", "includes", "inc", "public", "Public", "Headers"})
SYSTEM_HEADERS = frozenset(
    f"{name}.h"
    for name in """assert complex ctype dirent endian err errno error fcntl features float getopt glob inttypes io
    limits link locale math memory net poll process pthread regex sched search semaphore setjmp signal stdarg stdatomic
    malloc stdbool stddef stdint stdio stdlib string strings syslog termios threads time unistd wchar windows""".split()
)
SYSTEM_FOLDERS = frozenset({"sys", "arpa", "netinet"})


class HeaderResolver:
    """A specifier keeps its opening quote or bracket."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout

    def resolve(self, importer: str, specifier: str) -> Location:
        is_quoted, name = specifier[0] == '"', specifier[1:].replace("\\", "/")
        folder = posixpath.dirname(importer)
        if is_quoted and (beside := join(folder, name)) in self._layout.sources:
            return Location(FILE, beside)
        tail = "/" + posixpath.normpath(name).lstrip("./")
        namesakes = [path for path in self._layout.ending_in(posixpath.basename(name)) if path != importer]
        found = _fitting(namesakes, name, tail, is_quoted=is_quoted)
        for above in upwards(folder):
            if near := [path for path in found if not above or path.startswith(above + "/")]:
                return _one_of(near, above, tail)
        return Location(LIBRARY)

    def submodule(self, package: str, name: str) -> Location | None:
        return None


def _fitting(namesakes: list[str], name: str, tail: str, *, is_quoted: bool) -> list[str]:
    """Those of the files with an include's last name that its folders may lead to."""
    found, top = [path for path in namesakes if f"/{path}".endswith(tail)], name.partition("/")[0]
    if not is_quoted and (name in SYSTEM_HEADERS or top in SYSTEM_FOLDERS):
        return _in_search_path(found, tail)
    if not found and name.count("/") == 1:
        # A framework's headers are named by the framework, wherever in its folder they lie.
        return [path for path in namesakes if top in path.split("/")]
    return found


def _in_search_path(paths: list[str], tail: str) -> list[str]:
    return [path for path in paths if posixpath.basename(path.removesuffix(tail)) in SEARCHED_FOLDERS]


def _one_of(paths: list[str], above: str, tail: str) -> Location:
    chosen = [path for path in paths if path == join(above, tail[1:])] or _in_search_path(paths, tail) or paths
    return Location(FILE, chosen[0]) if len(chosen) == 1 else Location(UNRESOLVED)
