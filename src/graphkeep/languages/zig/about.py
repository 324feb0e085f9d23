"""Zig's files."""

from graphkeep.languages.entry import Entry
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.ZIG,
        Family.ZIG,
        ("zig",),
        # highlight.js does not know Zig, which shares most of its words with Rust.
        highlighting="rust",
        other_builds=r"build\.zig",
        projects=((r"build\.zig", ""),),
        test_files=r"(?:^|[/_])tests?\.zig$",
    ),
)
