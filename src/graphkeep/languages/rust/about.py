"""Rust's files."""

from graphkeep.languages.entry import Entry
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.RUST,
        Family.RUST,
        ("rs",),
        highlighting="rust",
        manifests=r"Cargo\.toml",
        test_files=r"(?:^|/)benches/.*\.rs$|(?:^|[/_])tests?\.rs$",
    ),
)
