"""The files of C#."""

from graphkeep.languages.entry import Entry, Lexical, class_named
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.CSHARP,
        Family.CSHARP,
        ("cs",),
        highlighting="csharp",
        manifests=r".+\.csproj|Directory\.Build\.props",
        projects=((r".+\.csproj", r".+\.slnx?"),),
        test_files=class_named(r"Tests?\.cs"),
        test_places=r"\.\w*(?:Tests?|Specs)/",
        grammars="c-sharp",
        lexical=Lexical(other_code="cshtml razor", pages="cshtml"),
    ),
)
