"""What a run would send. Only what lacks a current summary is in it, and nothing that is private."""

from collections import Counter, defaultdict
from collections.abc import Container
from typing import NamedTuple

from graphkeep.core.model import SUBSYSTEM, Progress
from graphkeep.deep.subjects import Subject, file_rows
from graphkeep.deep.subsystems import divided
from graphkeep.masking import is_secret_file, masked
from graphkeep.query.notes.annotations import annotations_of, joint_digest
from graphkeep.store.annotations import StoredSummary
from graphkeep.store.graph import File, Graph
from graphkeep.worktree.git import ignored

OUTLINE_NAMES = 20


class Plan(NamedTuple):
    subjects: list[Subject]  # a subsystem comes after its files, and tests come last. A subsystem has no rows yet.
    outlines: dict[str, str]  # the names that each file of those subsystems declares
    summaries: dict[str, StoredSummary]  # the current ones of those files
    subsystems: dict[str, dict[str, str]]  # to be stored
    private: list[str]  # files that git ignores, or that are named like a secret
    masked_lines: int


def plan(graph: Graph, language: str, progress: Progress, *, only_model: str = "") -> Plan:
    """The caller has hidden the files that an agent may not read. With `only_model`, no other's summaries count."""
    files, private = _files_to_summarise(graph)
    uses = _uses_among(graph, files)
    production = {path for path, file in files.items() if not file.is_test} or set(files)
    subsystems, to_store = _subsystems(graph, production, uses)
    home = {path: key for key, paths in subsystems.items() for path in paths}
    links = _links(uses, {path: path for path in files}) | _links(uses, home)
    order = [key for subsystem, paths in subsystems.items() for key in (*paths, subsystem)]
    order += sorted(files.keys() - production)

    written = _summarised_digests(graph, language, only_model)
    subjects = []
    for done, key in enumerate(order):
        progress("Reading", done, len(order))
        sources = {path: graph.digests[path] for path in subsystems.get(key, [key])}
        digest = joint_digest(sources) if key in subsystems else sources[key]
        if digest in written:
            continue
        # Copies of a file share its summary.
        written.add(digest)
        if key in subsystems:
            subjects.append(Subject(key, SUBSYSTEM, digest, sources, links.get(key, []), []))
        elif (lines := graph.read_lines(key)) is not None:
            rows = file_rows(key, lines, _declaring_lines(graph, key))
            subjects.append(Subject(key, "file", digest, sources, links.get(key, []), rows))
    return _completed(graph, subjects, to_store, private)


def _completed(graph: Graph, subjects: list[Subject], subsystems: dict[str, dict[str, str]], private: set[str]) -> Plan:
    members = [path for subject in subjects if subject.kind == SUBSYSTEM for path in subject.sources]
    annotations = annotations_of(graph)
    current = {
        path: found.summary for path in members if (found := annotations.summary_of(path)) and not found.is_stale
    }
    outlines = {path: _outline(graph, path) for path in members}
    masked_lines = sum(len(graph.masked_lines(subject.id)) for subject in subjects if subject.kind != SUBSYSTEM)
    return Plan(subjects, outlines, current, subsystems, sorted(private), masked_lines)


def _files_to_summarise(graph: Graph) -> tuple[dict[str, File], set[str]]:
    """Those with code, and the paths of the private ones that are left out."""
    files = {file.path: file for file in graph.files.values() if file.language and not file.skipped}
    # Git lists a tracked file even where a rule ignores it.
    private = ignored(graph.root, list(files)).intersection(files) | set(filter(is_secret_file, files))
    return {path: file for path, file in files.items() if path not in private and _has_code(graph, file)}, private


def _uses_among(graph: Graph, paths: Container[str]) -> Counter[tuple[str, str]]:
    uses: Counter[tuple[str, str]] = Counter()
    for user, used, _, sites in graph.structure.file_uses("", tests=True):
        if user != used and user in paths and used in paths:
            uses[user, used] += sites
    return uses


def _subsystems(
    graph: Graph, production: set[str], uses: Counter[tuple[str, str]]
) -> tuple[dict[str, list[str]], dict[str, dict[str, str]]]:
    """The files of each one here, and the digests to store for all of them."""
    stored = graph.annotations.subsystems() if graph.annotations else {}
    before = {key: one.files for key, one in annotations_of(graph).subsystems.items()}
    subsystems = divided(production, uses, before, stored) if production else {}
    # Files that are not here may be on another branch.
    here = graph.digests.keys() | graph.hidden_digests().keys()
    to_store = {key: old for key, old in stored.items() if key not in before}
    for key, paths in subsystems.items():
        elsewhere = {path: digest for path, digest in stored.get(key, {}).items() if path not in here}
        to_store[key] = elsewhere | {path: graph.digests[path] for path in paths}
    return subsystems, to_store


def _declaring_lines(graph: Graph, path: str) -> set[int]:
    return {symbol.line for symbol in graph.symbols_in(path) if not symbol.local}


def _summarised_digests(graph: Graph, language: str, only_model: str) -> set[str]:
    if (store := graph.annotations) is None:
        return set()
    latest = {digest: key for key, _, digest, spoken in store.versions() if spoken == language}
    return {digest for digest, key in latest.items() if not only_model or store.summary(key).model == only_model}


def _has_code(graph: Graph, file: File) -> bool:
    return file.symbol_count > 1 or any(map(str.strip, graph.read_lines(file.path) or ()))


def _links(uses: Counter[tuple[str, str]], node_of: dict[str, str]) -> dict[str, list[str]]:
    """For each node, what it uses and then what uses it, each by the number of sites."""
    sites: Counter[tuple[str, str]] = Counter()
    for (user, used), number in sorted(uses.items()):
        if user in node_of and used in node_of and node_of[user] != node_of[used]:
            sites[node_of[user], node_of[used]] += number
    pairs = [pair for pair, _ in sites.most_common()]
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for one, other in pairs + [(used, user) for user, used in pairs]:
        found[one][other] = None
    return {node: list(others) for node, others in found.items()}


def _outline(graph: Graph, path: str) -> str:
    names = [symbol.name for symbol in graph.symbols_in(path)[1:] if symbol.name == symbol.qualified_name]
    # Some languages let any text be a name.
    return "declares " + ", ".join(masked(path, names[:OUTLINE_NAMES]))
