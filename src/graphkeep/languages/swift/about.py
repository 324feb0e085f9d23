"""Swift's files."""

from graphkeep.languages.entry import Entry, Installed, Lexical
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.SWIFT,
        Family.SWIFT,
        ("swift",),
        highlighting="swift",
        manifests=r"Package\.swift",
        other_builds=r"Package\.swift",
        projects=((r"Package\.swift|.+\.xcodeproj", ""),),
        installed=Installed(("Pods", "Carthage")),
        test_files=r"(?:(?:^|/)\w+Tests/[^.]*|[a-z\dI]Tests?)\.swift$",
        platform="native",
        lexical=Lexical(backslash_holes="swift"),
    ),
)
