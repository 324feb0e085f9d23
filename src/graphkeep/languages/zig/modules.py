"""Where `@import` leads. A module's name is looked up among those that the build scripts publish."""

import posixpath
import re
from collections.abc import Iterator

from graphkeep.languages.language import FILE, PRELUDE, STANDARD, UNRESOLVED, Layout, Location, join

THIS = "<this>"  # the export for the file as a struct
MODULE_MARK = "@"
BUILD_SCRIPT = "build.zig"

SOURCE = r"""[^;]*?\.(?:root_)?source_file\s*=[^;"]*?"(?P<path>[^"]+)\""""
CREATED = re.compile(
    rf"(?:const\s+(?P<variable>\w+)\s*=\s*)?\w+\.(?:createModule\(|addModule\(\s*\"(?P<name>[^\"]+)\"){SOURCE}"
)
ANONYMOUS = re.compile(rf"addAnonymousImport\(\s*\"(?P<name>[^\"]+)\"{SOURCE}")
DEPENDENCY = re.compile(r"const\s+(\w+)\s*=[^;]*\.module\(")
ATTACHED = re.compile(r"""(?:addImport\(|\.name\s*=)\s*"(?P<name>[^"]+)",\s*(?:\.module\s*=\s*)?(?P<module>[^;,]+)""")


def named_modules(script: str) -> Iterator[tuple[str, str]]:
    """Each name that a build script gives a module, with its root file. A dependency's has none."""
    script = re.sub(r"(?m)^\s*//.*", "", script)
    created = list(CREATED.finditer(script))
    by_variable = {match["variable"]: match["path"] for match in created}
    by_variable |= dict.fromkeys(DEPENDENCY.findall(script), "")
    for match in ATTACHED.finditer(script):
        variable = match["module"].strip(" )}\n")
        if variable in by_variable or ".module(" in variable:
            yield match["name"], by_variable.get(variable, "")
    yield from ((match["name"], match["path"]) for match in (*created, *ANONYMOUS.finditer(script)) if match["name"])


class ZigResolver:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout

    def resolve(self, importer: str, specifier: str) -> Location:
        if specifier in ("std", "builtin"):
            return Location(PRELUDE if specifier == "std" else STANDARD)
        path = join(posixpath.dirname(importer), specifier)
        return (
            Location(FILE, path)
            if specifier.endswith(".zig") and path in self._layout.sources
            else Location(UNRESOLVED)
        )

    def submodule(self, package: str, name: str) -> Location | None:
        return None
