"""One state of the repository with all that the rules' facts are made from."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property

from graphkeep import languages
from graphkeep.core.config.model import Config
from graphkeep.core.ids import SymbolId, is_file_id, parent_of, symbol_id
from graphkeep.debt.analysis.borrowed import borrowed, disowned
from graphkeep.index.project import StoredProject
from graphkeep.languages.entry_points import entry_points_of
from graphkeep.languages.language import Resolver, join, upwards
from graphkeep.languages.names import Family
from graphkeep.languages.naming import is_generated_path, is_support_path
from graphkeep.languages.scan.record import IGNORE, Scanned, decode_scan
from graphkeep.link.engine.units import Evaluators, World
from graphkeep.link.usage.linking import text_usage
from graphkeep.link.usage.model import Usage, decode_usage
from graphkeep.store.whole_graph import WholeGraph

SAMPLE_FOLDERS = frozenset("bench benchmark benchmarks demos doc docs docs_src example examples samples".split())


def package_of(path: str) -> str:
    return path.rpartition("/")[0] or "."


class Codebase:
    def __init__(self, graph: WholeGraph, config: Config, paths: Collection[str], texts: Mapping[str, Scanned]) -> None:
        """`texts` are the watched files that the graph has not parsed."""
        self.graph = graph
        self.config = config
        self.paths = paths  # all that are watched
        self._texts = texts
        self.scans = {path: decode_scan(scan) for path, scan in graph.encoded_scans().items() if path in paths}
        self.scans |= {path: text.scan for path, text in texts.items()}
        sources = (file for file in graph.files.values() if languages.entry_for(file.path))
        self.files = {file.path: file for file in sources if file.path in self.scans}
        self.family = {path: languages.family_of(path) for path in self.files}
        # Texts ask only where names lead, and need no types.
        self._world = World(StoredProject(graph.facts_reader()), Evaluators())
        self.layout = self._world.project.layout()
        self._homes: dict[tuple[str, Family], str] = {}

    def resolver(self, family: Family) -> Resolver:
        return self._world.resolver(family)

    @cached_property
    def usage(self) -> dict[str, Usage]:
        """The graph has that of the parsed files, and the linker is asked for the others'."""
        stored = {path: decode_usage(row) for path, row in self.graph.encoded_usage().items() if path in self.scans}
        return stored | {path: text_usage(self._world, path, text.mentions) for path, text in self._texts.items()}

    def is_in_folder_module(self, path: str) -> bool:
        return languages.load(self.family[path]).folders_are_modules

    def home(self, path: str) -> str:
        """The folder of the nearest manifest of a file's language."""
        key = folder, family = path.rpartition("/")[0], self.family[path]
        if key not in self._homes:
            names = language.manifests if (language := entry_points_of(family)) else ()
            homes = (above for above in upwards(folder) if any(join(above, name) in self.paths for name in names))
            self._homes[key] = next(homes, "")
        return self._homes[key]

    def by_home(self, family: Family) -> dict[str, list[str]]:
        homes = defaultdict(list)
        for path in self.files:
            if self.family[path] == family:
                homes[self.home(path)].append(path)
        return homes

    @cached_property
    def generated(self) -> set[str]:
        """Also other people's code. Nobody here is asked to change it."""
        marked = {path for path in self.files if self.scans[path].is_generated or is_generated_path(path)}
        return marked.union(borrowed(self.files, self.paths, self.layout), disowned(self.files, self.scans))

    @cached_property
    def tests(self) -> set[str]:
        """Also examples and benchmarks, which stand alone and repeat themselves on purpose."""
        homes = {""} | {posixpath.dirname(path) for path in self.layout.manifests}
        samples = tuple({join(home, name) + "/" for home in homes for name in SAMPLE_FOLDERS})
        return {p for p, file in self.files.items() if file.is_test or p.startswith(samples) or is_support_path(p)}

    @cached_property
    def production(self) -> set[str]:
        return self.files.keys() - self.generated - self.tests

    @cached_property
    def ignored(self) -> set[tuple[str, str]]:
        """Each rule with an id that a mark silences it for. An import's id is its path and line."""
        ignored = set()
        for path, scan in self.scans.items():
            for mark in scan.marks:
                if mark.kind == IGNORE:
                    marked = f"{path}:{mark.import_line}" if mark.import_line else symbol_id(path, mark.symbol)
                    # A finding about a whole file or package has no place of its own for a mark.
                    ignored |= {(mark.rule, marked), (mark.rule, f"in {path}"), (mark.rule, f"in {package_of(path)}")}
        return ignored

    def is_marked(self, rule: str, subject: SymbolId) -> bool:
        """A mark on a class covers its members."""
        if is_file_id(subject):
            return (rule, f"in {subject}") in self.ignored
        while self.ignored and not is_file_id(subject):
            if (rule, subject) in self.ignored:
                return True
            subject = parent_of(subject)
        return False
