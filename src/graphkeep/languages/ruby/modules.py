"""How `require` finds its file, with the load path that Bundler, Rails and the test runners set up."""

import posixpath

from graphkeep.languages.language import FILE, LIBRARY, UNRESOLVED, Layout, Location, join, upwards

LOAD_PATH = ("lib", "spec", "test")


class RubyResolver:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout

    def resolve(self, importer: str, specifier: str) -> Location:
        name = specifier if specifier.endswith((".rb", ".rake")) else f"{specifier}.rb"
        above = upwards(posixpath.dirname(importer))
        if specifier.startswith("."):
            paths = [join(above[0], name)]
        else:
            paths = [join(folder, root, name) for folder in above for root in LOAD_PATH]
            if len(gems := self._layout.ending_in(f"lib/{name}")) == 1:
                paths += gems
        found = next((path for path in paths if path in self._layout.sources), None)
        return Location(FILE, found) if found else Location(UNRESOLVED if specifier.startswith(".") else LIBRARY)

    def submodule(self, package: str, name: str) -> Location | None:
        return None
