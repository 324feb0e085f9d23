"""Rust's crates and workspaces."""

import re

from graphkeep.languages.ecosystems import Commands, CoverageRun, Ecosystem, Folder, Linter, is_member

MANIFEST = "Cargo.toml"


def _is_workspace(folder: Folder) -> bool:
    return "workspace" in folder.data(MANIFEST)


def _commands(folder: Folder) -> Commands:
    scope = "--workspace --quiet" if _is_workspace(folder) else "--quiet"
    automation = folder.automation
    # Clippy's warnings fail nothing unless the team says so.
    is_strict = re.search(r"clippy.*(?:-D ?|--deny[ =])warnings", automation)
    lint = f"cargo clippy {scope} -- -D warnings" if is_strict else f"cargo check {scope}"
    place, report = folder.report("lcov.info")
    coverage = CoverageRun(f"cargo llvm-cov {scope} --lcov --output-path {place}", report)
    linters = (Linter(lint, is_quick=True),)
    return Commands("Cargo", f"cargo test {scope}", linters, coverage if "llvm-cov" in automation else None)


def _covers(outer: Folder, inner: Folder) -> bool:
    """A crate below a workspace builds only as its member, unless it is excluded or a workspace itself."""
    excluded = outer.data(MANIFEST, "workspace").get("exclude")
    is_excluded = any(is_member(outer, above, excluded) for above in inner.upwards())
    return _is_workspace(outer) and not is_excluded and not _is_workspace(inner)


ECOSYSTEMS = [Ecosystem("rust", r"Cargo\.toml", ("*.rs",), _commands, _covers)]
