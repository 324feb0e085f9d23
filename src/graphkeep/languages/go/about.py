"""Go's files."""

from graphkeep.languages.entry import Entry, Installed
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.GO,
        Family.GO,
        ("go",),
        highlighting="go",
        manifests=r"go\.(?:mod|work)",
        projects=((r"go\.mod", r"go\.work"),),
        embedding_suffixes=("templ",),
        sign_suffixes=("gohtml",),
        installed=Installed(
            marks=("vendor/modules.txt",), in_traces="/pkg/mod|/(?:usr/local/go|usr/lib/go[^/]*|libexec)/src"
        ),
    ),
)
