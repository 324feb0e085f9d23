"""The project as it is, or as it was: another state is a copy of the graph with the files that differ replaced."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from graphkeep import languages
from graphkeep.core.config.model import Config
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.model import Progress
from graphkeep.debt.analysis.absent import absent_files
from graphkeep.debt.analysis.project import Codebase
from graphkeep.debt.analysis.scan.record import Scan, decode_scan, encode_scan
from graphkeep.debt.analysis.scan.secrets import without_secrets
from graphkeep.debt.analysis.scan.text import read_as_text
from graphkeep.debt.analysis.watched import is_foreign_code, watched_paths
from graphkeep.index import refresh
from graphkeep.index.altered import altered, written
from graphkeep.index.pool import index_files
from graphkeep.store import database
from graphkeep.store.debt_cache import DebtCache
from graphkeep.store.whole_graph import WholeGraph
from graphkeep.workspace.contents import (
    UNREAD,
    MissingTextError,
    Tree,
    checked_out,
    held_by_git,
    look_again,
    read_content,
)
from graphkeep.workspace.filters import filtered
from graphkeep.workspace.listing import select
from graphkeep.workspace.sources import MAX_FILE_BYTES, MINIFIED, read_source
from graphkeep.workspace.workspace import Workspace, open_workspace

# A larger manifest or page is data.
MAX_SIGN_CHARS = 300_000
MAX_SKIPPED_BYTES = 100_000_000
ATTEMPTS = 5


def _scan_key(path: str, content: str, *, is_parsed: bool) -> str:
    return f"{content} {is_parsed:d} {path}"


def _text_of(root: Path, path: str) -> str:
    """Source that the graph skips as UTF-16 or as too large still shows what it uses. A bundle has its own copies."""
    source = read_source(root, path)
    if source.skipped in ("", MINIFIED) or not is_foreign_code(path):
        return source.text
    content = read_content(root, path, MAX_SKIPPED_BYTES) or b""
    return content[:MAX_FILE_BYTES].replace(b"\0", b"").decode("ascii", "ignore").replace("\r\n", "\n")


class Trees:
    def __init__(
        self, workspace: Workspace, cache: DebtCache, progress: Progress, kept: Callable[[str], bytes | None]
    ) -> None:
        """`kept` gives a content that git does not have."""
        self.workspace = workspace
        self._cache, self._progress, self._kept = cache, progress, kept
        self.unread: dict[str, int] = {}
        self.now = self._look()
        self.absent = absent_files(workspace)
        self._is_encoded: dict[tuple[str, str], bool] = {}

    def encoded(self, tree: Tree) -> set[str]:
        """The files of which git has this version only as a filter stored it."""
        if self.workspace.listing.git_failure:
            return set()
        root, others = self.workspace.root, tree.items() - self.now.items()
        new = {p: name for p, name in others - self._is_encoded.keys() if p not in self.absent.paths}
        paths = filtered(root, [path for path, name in new.items() if name != UNREAD and self._kept(name) is None])
        held = held_by_git(root, map(new.__getitem__, paths)) if paths else set()
        self._is_encoded |= {(path, name): path in paths and name in held for path, name in new.items()}
        return {path for path, name in others if self._is_encoded.get((path, name))}

    def readable(self, tree: Tree) -> Tree:
        """With what a sparse checkout leaves out. Where a version cannot be read, today's stands in for it."""
        today = self.now | self.absent.readable
        earlier = {p: tree[p] for p in self.absent.readable if tree.get(p, today[p]) != today[p]}
        held = held_by_git(self.workspace.root, earlier.values()) if earlier else set()
        replaced = (self.encoded(tree) | self.absent.paths) - {path for path, name in earlier.items() if name in held}
        kept = {path: name for path, name in tree.items() if path not in replaced}
        return kept | {path: today[path] for path in replaced & today.keys()}

    def _look(self) -> Tree:
        seen = self._cache.stamps()
        stamps = {path: stamp for path, (stamp, _) in seen.items()}
        found, removed = look_again(self.workspace.root, watched_paths(self.workspace), stamps)
        if found or removed:
            self._cache.restamp(found, removed)
        gone = set(removed)
        present = {path: known for path, known in (seen | found).items() if path not in gone}
        # Files that are too large share one id, so their stamps tell what is cached of them apart.
        self.unread = {
            path: stamp or time.time_ns()
            for path, (stamp, name) in present.items()
            if name == UNREAD and is_foreign_code(path)
        }
        return {path: content for path, (_, content) in present.items()}

    def served_mark(self) -> str:
        """Of the stored graph, fresh or not."""
        try:
            if built := database.open_built(self.workspace.store):
                with closing(WholeGraph(built, self.workspace.root)) as graph:
                    return graph.served_mark()
        except database.StoreError as error:
            if not database.is_damage(error):
                raise
        return ""

    def has_scan(self, path: str, content: str) -> bool:
        """Of a file that is not parsed."""
        return self._cache.has_scan(_scan_key(path, content, is_parsed=False))

    def contents(self, tree: Tree, paths: Collection[str]) -> dict[str, bytes]:
        root = self.workspace.root
        found = {tree[path]: self._kept(tree[path]) if tree[path] != UNREAD else b"" for path in paths}
        stored = checked_out(root, {path: tree[path] for path in paths if found[tree[path]] is None})
        contents = {}
        for path in paths:
            content = stored.get(path, found[tree[path]])
            if content is None and (self.now.get(path) == tree[path] or self.encoded({path: tree[path]})):
                content = read_content(root, path) or b""
            if content is None:
                raise MissingTextError(f"the earlier text of {path}")
            contents[path] = content
        return contents

    @contextmanager
    def project(self, wanted: Tree | None, config: Config) -> Iterator[tuple[Tree, Codebase]]:
        """With no tree, the present one. Files may change at any moment, so each step is checked after it is done."""
        for _ in range(ATTEMPTS):
            refresh.build(self.workspace, self._progress)
            built = database.open_built(self.workspace.store)
            if built is None:
                continue
            with closing(WholeGraph(built, self.workspace.root)) as graph:
                tree, as_text = (
                    self.readable(self.now if wanted is None else wanted),
                    self.absent.paths - self.absent.steering,
                )
                indexed = select([path for path in tree if languages.is_indexed(path) and path not in as_text], config)
                scans, fresh = self._scans(tree, set(indexed))
                before, self.workspace = self.now, open_workspace(self.workspace.root)
                self.now = self._look()
                moved = {path for path in before.keys() | self.now.keys() if before.get(path) != self.now.get(path)}
                self._cache.put_scans({key: scan for (path, key), scan in fresh.items() if path not in moved})
                if moved and (wanted is None or not moved.isdisjoint(path for path, _ in fresh)):
                    continue
                current = {file.path for file in graph.files.values()} & (before.keys() | moved)
                changed = [p for p in indexed if p in moved or p not in current or tree[p] != before.get(p)]
                contents, removed = self.contents(tree, changed), sorted(current.difference(indexed))
                with altered(self.workspace, graph, contents, removed, self._progress) as state:
                    yield tree, Codebase(state, config, tree, scans)
                    return
        raise GraphkeepError("The files keep changing. Try again when they are still.")

    def _scans(self, tree: Tree, indexed: set[str]) -> tuple[dict[str, Scan], dict[tuple[str, str], bytes]]:
        """The scan of each file, and those that were not in the cache."""
        parsed = {path for path in indexed if languages.entry_for(path)}
        stamped = {path: f"{UNREAD}{stamp}" for path, stamp in self.unread.items() if tree.get(path) == UNREAD}
        keys = {path: _scan_key(path, content, is_parsed=path in parsed) for path, content in (tree | stamped).items()}
        stored = self._cache.scans(set(keys.values()))
        missing = [path for path, key in keys.items() if key not in stored]
        past = {path for path in missing if tree[path] != self.now.get(path)}
        made = dict(self._scan(self.workspace.root, [path for path in missing if path not in past], parsed))
        if past:
            with written(self.contents(tree, past)) as root:
                made.update(self._scan(root, sorted(past), parsed))
        scans = {path: decode_scan(made.get(path) or stored[key]) for path, key in keys.items()}
        return scans, {(path, keys[path]): scan for path, scan in made.items()}

    def _scan(self, root: Path, paths: list[str], parsed: set[str]) -> Iterator[tuple[str, bytes]]:
        sources, texts = [path for path in paths if path in parsed], [path for path in paths if path not in parsed]
        for done, record in enumerate(index_files(root, sources, "graphkeep.debt.analysis.scan.worker"), 1):
            self._progress("Scanning", done, len(sources))
            if record.facts:
                yield record.path, record.facts
            else:
                texts.append(record.path)
        for path in texts:
            scan, text = Scan(), _text_of(root, path)
            if len(text) <= MAX_SIGN_CHARS or is_foreign_code(path):
                read_as_text(path, text, scan)
                scan = without_secrets(path, text, scan)
            yield path, encode_scan(scan)
