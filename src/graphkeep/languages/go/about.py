"""Go's files."""

from graphkeep.languages.entry import Entry
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.GO,
        Family.GO,
        ("go",),
        highlighting="go",
        manifests=r"go\.(?:mod|work)",
    ),
)
