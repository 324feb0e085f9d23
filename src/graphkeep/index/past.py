"""Which symbols differ from those of a commit. The old files are parsed anew, so no old graph is needed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from graphkeep import languages
from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import ChangeKind
from graphkeep.core.model import Edge, Edited, Symbol
from graphkeep.core.text import some_of
from graphkeep.index.altered import written
from graphkeep.index.lost_uses import lost_uses
from graphkeep.index.pool import index_files
from graphkeep.store.graph import Graph
from graphkeep.store.records import FileRecord
from graphkeep.workspace.scope import select
from graphkeep.workspace.workspace import Workspace
from graphkeep.worktree.commits import branch_point, paths_differing_from, require_commit
from graphkeep.worktree.contents import MissingTextError, checked_out, committed_tree
from graphkeep.worktree.filters import filtered

SCHEMA_ENDINGS = (".prisma", ".proto", ".graphql", ".graphqls", ".gql", ".sql")

Declarations = dict[SymbolId, list[tuple[Symbol, int]]]


def edited_since(workspace: Workspace, graph: Graph, reference: str) -> list[Edited]:
    """What the work tree has changed since it branched off `reference`, committed or not."""
    return _compared(workspace, graph, reference, lambda path: bool(languages.entry_for(path)))[0]


def edited_with_documents(
    workspace: Workspace, graph: Graph, reference: str, is_template: Callable[[str], bool]
) -> tuple[list[Edited], list[Edge]]:
    """Also in templates and schemas, and with the uses that the edits have cut off."""

    def is_linked(path: str) -> bool:
        return bool(languages.entry_for(path)) or path.endswith(SCHEMA_ENDINGS) or is_template(path)

    edits, earlier = _compared(workspace, graph, reference, is_linked)
    return edits, lost_uses(workspace, graph, edits, earlier)


def _compared(
    workspace: Workspace, graph: Graph, reference: str, is_wanted: Callable[[str], bool]
) -> tuple[list[Edited], dict[str, bytes]]:
    """The edits, and the earlier text of their files."""
    require_commit(workspace.root)
    commit = branch_point(workspace.root, reference)
    listed = set(workspace.graph_paths())
    paths = {
        path
        for path in select(paths_differing_from(workspace.root, commit), workspace.config)
        if is_wanted(path) and not graph.is_hidden(path)
        if path in listed or not (workspace.root / path).exists()
    }
    if not paths:
        return [], {}
    earlier = {path: name for path, name in committed_tree(workspace.root, commit).items() if path in paths}
    unknown = filtered(workspace.root, list(earlier))
    contents = checked_out(workspace.root, earlier)
    if missing := sorted(earlier.keys() - contents.keys() - unknown):
        raise MissingTextError(f"the earlier text of {some_of(missing, 3)}", commit)
    before, edits = _symbols_in(contents | dict.fromkeys(unknown, b"")), list[Edited]()
    for path in sorted(paths):
        after = _by_id(graph.symbols_and_digests(path))
        if path in unknown and after:
            edits += [Edited(parts[0][0], ChangeKind.UNKNOWN) for parts in after.values()]
        else:
            edits += _differences(before.get(path, {}), after)
    return edits, contents


def _symbols_in(contents: dict[str, bytes]) -> dict[str, Declarations]:
    return {
        record.path: _by_id((entry.symbol, entry.digest) for entry in record.entries) for record in records_of(contents)
    }


def records_of(contents: dict[str, bytes]) -> list[FileRecord]:
    """What a build would make of these files, each by itself."""
    with written(contents) as folder:
        return list(index_files(folder, list(contents)))


def _by_id(declarations: Iterable[tuple[Symbol, int]]) -> Declarations:
    found = defaultdict(list)
    for symbol, digest in declarations:
        if not symbol.local:
            found[symbol.id].append((symbol, digest))
    return found


def _differences(before: Declarations, after: Declarations) -> Iterator[Edited]:
    for key, new in after.items():
        old, symbol = before.get(key), new[0][0]
        if old is None:
            yield Edited(symbol, ChangeKind.ADDED)
        elif [part.signature for part, _ in old] != [part.signature for part, _ in new]:
            yield Edited(symbol, ChangeKind.SIGNATURE)
        elif [digest for _, digest in old] != [digest for _, digest in new]:
            yield Edited(symbol, ChangeKind.BODY)
    yield from (Edited(old[0][0], ChangeKind.REMOVED) for key, old in before.items() if key not in after)
