"""The files of C# and Razor."""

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
        sign_suffixes=("fs", "nuspec", "tscn", "tt", "vb"),
        test_files=class_named(r"Tests?\.cs"),
        test_places=r"\.\w*(?:Tests?|Specs)/",
        grammars="c-sharp",
    ),
    Entry(
        LanguageName.RAZOR,
        Family.CSHARP,
        ("razor", "cshtml"),
        highlighting="xml",
        manifests=r"_Imports\.razor|_ViewImports\.cshtml",
        grammars="c-sharp",
        is_template=True,
        lexical=Lexical(pages="razor cshtml"),
    ),
)
