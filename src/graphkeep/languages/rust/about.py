"""Rust's files."""

from graphkeep.languages.entry import Entry, Installed
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.RUST,
        Family.RUST,
        ("rs",),
        highlighting="rust",
        manifests=r"Cargo\.toml",
        projects=((r"Cargo\.toml", r"Cargo\.lock"),),
        installed=Installed(in_traces="/registry/src|/rustc"),
        folder_stems=("mod",),
        test_files=r"(?:^|/)benches/.*\.rs$|(?:^|[/_])tests?\.rs$",
    ),
)
