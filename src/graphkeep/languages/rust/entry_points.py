"""Rust's entry points: the files in each target's tree of modules, and a library's public items."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator

from graphkeep.core.reach import reached_from
from graphkeep.languages.entry_points import EntryPoints, ScannedProject, Starts
from graphkeep.languages.language import join, upwards
from graphkeep.languages.names import Family
from graphkeep.languages.rust.crates import TARGET_PATH, CrateResolver
from graphkeep.languages.rust.scanner import ANY_MODULE, FOR_TESTS


def _starts(project: ScannedProject, home: str, paths: list[str]) -> Starts:
    crates = project.resolver(Family.RUST)
    if not isinstance(crates, CrateResolver) or not crates.is_crate(home):
        return Starts()
    everything = [path for path in project.scans if path.endswith(".rs")]
    sources = [path for path in everything if not home or path.startswith(home + "/")]
    named = {sign for path in everything for sign in project.scans[path].signs if sign.endswith(".rs")}
    roots = [p for p in sources if TARGET_PATH.search(p) or p in crates.stated_roots or posixpath.basename(p) in named]
    compiled, with_tests = _tree(project, sources, roots, ("",)), _tree(project, sources, roots, ("", FOR_TESTS))
    own = [path for path in paths if path in compiled]
    tools = [path for path in paths if path in with_tests and path not in compiled]
    return Starts(public=own, tools=tools) if crates.is_library(home) else Starts(run=own, tools=tools)


def _tree(project: ScannedProject, sources: list[str], roots: list[str], marks: tuple[str, ...]) -> set[str]:
    """A `mod` may stand in an inline module, so it may mean a file of its name in any folder below."""
    below = defaultdict(list)
    for path in sources:
        folder, name = posixpath.split(path.removesuffix("/mod.rs").removesuffix(".rs"))
        for above in upwards(folder):
            below[join(above, name)].append(path)
            below[join(above, ANY_MODULE)].append(path)

    def declared_in(path: str) -> Iterator[str]:
        names = {sign.removeprefix(mark) for sign in project.scans[path].signs for mark in marks}
        return (file for name in names for file in below.pop(join(posixpath.dirname(path), name), ()))

    return reached_from(roots, declared_in)


ENTRY_POINTS = EntryPoints(("Cargo.toml",), _starts, may_call=lambda lineage, member: False)
