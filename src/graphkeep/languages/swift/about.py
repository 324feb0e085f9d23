"""Swift's files."""

from graphkeep.languages.entry import Entry, Lexical
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.SWIFT,
        Family.SWIFT,
        ("swift",),
        highlighting="swift",
        manifests=r"Package\.swift",
        other_builds=r"Package\.swift",
        test_files=r"(?:(?:^|/)\w+Tests/[^.]*|[a-z\dI]Tests?)\.swift$",
        platform="native",
        lexical=Lexical(backslash_holes="swift"),
    ),
)
