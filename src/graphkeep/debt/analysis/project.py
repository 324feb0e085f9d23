"""One state of the repository with all that the rules' facts are made from."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property

from graphkeep import languages
from graphkeep.core.config.model import Config
from graphkeep.core.ids import symbol_id
from graphkeep.debt.analysis.scan.record import IGNORE, Scan
from graphkeep.languages.language import Layout, Location, Resolver, join, upwards
from graphkeep.languages.names import Family
from graphkeep.store.whole_graph import WholeGraph

GENERATED_PATH = re.compile(
    r"(?:^|/)(?:_*generated_*|_?vendor(?:ed)?|third[_-]?party)/|\.(?:gen|generated|pb)\.\w+$|_pb2(?:_grpc)?\.pyi?$"
)
SAMPLE_FOLDERS = frozenset("bench benchmark benchmarks demos doc docs docs_src example examples samples".split())
SUPPORT_PATH = re.compile(
    r"(?:^|/)(?:__fixtures__|__testfixtures__|fixtures|cypress|\w+-tests?|tests?[_-]\w+|testutils?|test[_-](?:utils|helpers))/"
    r"|\.(?:stories|story|bench|cy|e2e|e2e-spec|mock|fixture)\.\w+$|[/_]test_[^/]*\.py$"
)
MANIFESTS = {"python": ("pyproject.toml", "setup.py", "setup.cfg"), "typescript": ("package.json",), "go": ("go.mod",)}


def package_of(path: str) -> str:
    return path.rpartition("/")[0] or "."


class Codebase:
    def __init__(self, graph: WholeGraph, config: Config, paths: Collection[str], scans: dict[str, Scan]) -> None:
        self.graph = graph
        self.config = config
        self.paths = paths  # all that are watched
        self.scans = scans
        self.files = {file.path: file for file in graph.files.values() if file.language and file.path in scans}
        self.layout = Layout([file.path for file in graph.files.values() if file.language], graph.manifests())
        self.family = {path: languages.family_of(path) for path in self.files}
        self._resolvers: dict[str, Resolver] = {}
        self._homes: dict[tuple[str, str], str] = {}
        self._locations: dict[tuple[str, str, str], Location] = {}

    def resolver(self, family: Family) -> Resolver:
        if family not in self._resolvers:
            self._resolvers[family] = languages.load(family).resolver(self.layout)
        return self._resolvers[family]

    def resolve(self, family: Family, importer: str, specifier: str) -> Location:
        """Files of one folder nearly always agree on what a specifier means, and asking is slow."""
        folder, _, name = importer.rpartition("/")
        is_own_name = name.partition(".")[0] in specifier
        key = (family, importer if is_own_name or family not in MANIFESTS else folder, specifier)
        if key not in self._locations:
            self._locations[key] = self.resolver(family).resolve(importer, specifier)
        return self._locations[key]

    def is_in_folder_module(self, path: str) -> bool:
        return languages.load(self.family[path]).folders_are_modules

    def home(self, path: str) -> str:
        """The folder of the nearest manifest of a file's language."""
        key = folder, family = path.rpartition("/")[0], self.family[path]
        if key not in self._homes:
            names = MANIFESTS.get(family, ())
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
        return {path for path in self.files if self.scans[path].is_generated or GENERATED_PATH.search(path)}

    @cached_property
    def tests(self) -> set[str]:
        """Also examples and benchmarks, which stand alone and repeat themselves on purpose."""
        homes = {""} | {posixpath.dirname(path) for path in self.layout.manifests}
        samples = tuple({join(home, name) + "/" for home in homes for name in SAMPLE_FOLDERS})
        return {p for p, file in self.files.items() if file.is_test or p.startswith(samples) or SUPPORT_PATH.search(p)}

    @cached_property
    def production(self) -> set[str]:
        return self.files.keys() - self.generated - self.tests

    @cached_property
    def ignored(self) -> set[tuple[str, str]]:
        """Each rule with an id that a mark silences it for. An import's id is its path and line."""
        ignored = set()
        for path in self.files:
            for mark in self.scans[path].marks:
                if mark.kind == IGNORE:
                    marked = f"{path}:{mark.import_line}" if mark.import_line else symbol_id(path, mark.symbol)
                    # A finding about a whole file or package has no place of its own for a mark.
                    ignored |= {(mark.rule, marked), (mark.rule, f"in {path}"), (mark.rule, f"in {package_of(path)}")}
        return ignored
