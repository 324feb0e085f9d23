"""The project as it is, or as it was: another state is a copy of the graph with the files that differ replaced."""

import time
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from graphkeep import languages
from graphkeep.core.config.model import Config
from graphkeep.core.document_kinds import Role
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.model import Progress
from graphkeep.debt.analysis.absent import absent_files
from graphkeep.debt.analysis.project import Codebase
from graphkeep.debt.analysis.watched import is_about_dependencies, is_attributes, is_library_licence, watched_paths
from graphkeep.documents.roles import role_of
from graphkeep.index import refresh
from graphkeep.index.altered import altered, written
from graphkeep.index.scan_secrets import remove_secrets
from graphkeep.languages.naming import is_code, is_guide, is_sign, original_of
from graphkeep.languages.scan.file_names import file_names_in
from graphkeep.languages.scan.generated import marked_by_attributes
from graphkeep.languages.scan.packages import read_guide, read_packages
from graphkeep.languages.scan.record import Mentions, Scan, Scanned, decode_scanned, encode_scanned
from graphkeep.languages.scan.text import read_as_text
from graphkeep.masking import masked
from graphkeep.store import database
from graphkeep.store.debt_cache import DebtCache
from graphkeep.store.whole_graph import WholeGraph
from graphkeep.workspace.scope import select
from graphkeep.workspace.workspace import Workspace, file_table, open_workspace
from graphkeep.worktree.contents import (
    UNREAD,
    MissingTextError,
    Tree,
    checked_out,
    held_by_git,
    read_content,
)
from graphkeep.worktree.filters import filtered
from graphkeep.worktree.sources import MAX_FILE_BYTES, MINIFIED, read_source

# A larger text is read only if people wrote it.
MAX_SIGN_CHARS = 300_000
MAX_SKIPPED_BYTES = 100_000_000
ATTEMPTS = 5


def _scan_key(path: str, content: str) -> str:
    return f"{content} {path}"


def _text_of(root: Path, path: str) -> str:
    """What the graph skips as UTF-16, and source that is too large, still shows what it uses.

    A bundle has its own copies.
    """
    source = read_source(root, path)
    if source.skipped in ("", MINIFIED):
        return source.text
    content = read_content(root, path, MAX_SKIPPED_BYTES if is_code(path) else MAX_FILE_BYTES) or b""
    if not (is_code(path) or content.startswith((BOM_UTF16_LE, BOM_UTF16_BE))):
        return ""
    return content[:MAX_FILE_BYTES].replace(b"\0", b"").decode("ascii", "ignore").replace("\r\n", "\n")


def _scan_text(root: Path, path: str) -> Scanned:
    scanned, text = (
        Scanned(Scan(), Mentions()),
        "" if original_of(path) or is_library_licence(path) else _text_of(root, path),
    )
    if is_attributes(path):
        scanned.scan.signs = marked_by_attributes(text)
    elif is_about_dependencies(path) and not is_sign(path):
        read_packages(path, text, scanned.scan)
        if scanned.scan.marks:
            remove_secrets(scanned, lines := text.split("\n"), masked(path, lines))
    elif len(text) <= MAX_SIGN_CHARS or is_code(path) or role_of(path, text) is Role.ORDINARY:
        scanned.scan.file_names = file_names_in(path, text)
        if is_guide(path):
            read_guide(text, scanned.scan)
        else:
            read_as_text(path, text, *scanned)
            read_packages(path, text, scanned.scan)
        remove_secrets(scanned, lines := text.split("\n"), masked(path, lines))
    return scanned


def _differences(graph: WholeGraph, built_from: Tree, moved: set[str], wanted: Tree) -> tuple[list[str], list[str]]:
    """The paths to index anew and those to remove. The graph may have any version of one that has moved."""
    current = {file.path for file in graph.files.values() if languages.is_indexed(file.path)}
    current &= built_from.keys() | moved
    changed = [p for p, content in wanted.items() if p in moved or p not in current or content != built_from.get(p)]
    return changed, sorted(current.difference(wanted))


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
        table = file_table(self.workspace)
        now = table.contents(watched_paths(self.workspace))
        # Files that are too large share one id, so their stamps tell what is cached of them apart.
        unread = [path for path, name in now.items() if name == UNREAD and is_code(path)]
        self.unread = {path: table.stamp(path) or time.time_ns() for path in unread}
        return now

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
        return self._cache.has_scan(_scan_key(path, content))

    def contents(self, tree: Tree, paths: Collection[str]) -> dict[str, bytes]:
        contents = self.at_hand(tree, paths)
        if missing := next((path for path in paths if path not in contents), None):
            raise MissingTextError(f"the earlier text of {missing}")
        return contents

    def at_hand(self, tree: Tree, paths: Collection[str]) -> dict[str, bytes]:
        """Of a file that is neither source nor a manifest, an uncommitted version is not kept."""
        root = self.workspace.root
        found = {tree[path]: self._kept(tree[path]) if tree[path] != UNREAD else b"" for path in paths}
        stored = checked_out(root, {path: tree[path] for path in paths if found[tree[path]] is None})
        contents = {}
        for path in paths:
            content = stored.get(path, found[tree[path]])
            if content is None and (self.now.get(path) == tree[path] or self.encoded({path: tree[path]})):
                content = read_content(root, path) or b""
            if content is not None:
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
                tree = self.readable(self.now if wanted is None else wanted)
                indexed = self._indexed(tree, config)
                sources = set(filter(languages.entry_for, indexed))
                skipped = {file.path for file in graph.files.values() if file.skipped}
                texts, fresh = self._scans(tree, tree.keys() - (sources - skipped))
                before, moved = self.now, self._look_for_changes()
                self._cache.put_scans({key: scan for (path, key), scan in fresh.items() if path not in moved})
                if moved and (wanted is None or not moved.isdisjoint(path for path, _ in fresh)):
                    continue
                changed, removed = _differences(graph, before, moved, {path: tree[path] for path in indexed})
                with altered(self.workspace, graph, self.contents(tree, changed), removed, self._progress) as state:
                    yield tree, Codebase(state, config, tree, self._unparsed(state, tree, sources, texts))
                    return
        raise GraphkeepError("The files keep changing. Try again when they are still.")

    def _indexed(self, tree: Tree, config: Config) -> list[str]:
        as_text = self.absent.paths - self.absent.manifests
        return select([path for path in tree if languages.is_indexed(path) and path not in as_text], config)

    def _look_for_changes(self) -> set[str]:
        before, self.workspace = self.now, open_workspace(self.workspace.root)
        self.now = self._look()
        return {path for path, _ in before.items() ^ self.now.items()}

    def _unparsed(
        self, graph: WholeGraph, tree: Tree, sources: set[str], texts: dict[str, Scanned]
    ) -> dict[str, Scanned]:
        """Another version of a source may be skipped where today's is parsed, and the other way round."""
        parsed = {file.path for file in graph.files.values() if languages.entry_for(file.path) and not file.skipped}
        texts = texts | self._scan(tree, sorted(sources - parsed - texts.keys()))
        return {path: text for path, text in texts.items() if path not in parsed}

    def _scans(self, tree: Tree, paths: Collection[str]) -> tuple[dict[str, Scanned], dict[tuple[str, str], bytes]]:
        """The scans of some texts, and those that were not in the cache."""
        stamped = tree | {path: f"{UNREAD}{stamp}" for path, stamp in self.unread.items() if tree.get(path) == UNREAD}
        keys = {path: _scan_key(path, stamped[path]) for path in paths}
        stored = self._cache.scans(set(keys.values()))
        made = self._scan(tree, [path for path, key in keys.items() if key not in stored])
        scans = {path: made.get(path) or decode_scanned(stored[key]) for path, key in keys.items()}
        return scans, {(path, keys[path]): encode_scanned(scanned) for path, scanned in made.items()}

    def _scan(self, tree: Tree, paths: list[str]) -> dict[str, Scanned]:
        past = {path for path in paths if tree[path] != self.now.get(path)}
        made = {}
        for done, path in enumerate(present := [path for path in paths if path not in past], 1):
            self._progress("Scanning", done, len(present))
            made[path] = _scan_text(self.workspace.root, path)
        if past:
            with written(self.contents(tree, past)) as root:
                made |= {path: _scan_text(root, path) for path in past}
        return made
