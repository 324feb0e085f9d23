"""Kotlin's files."""

from graphkeep.languages.entry import Entry, Lexical, class_named
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.KOTLIN,
        Family.KOTLIN,
        ("kt", "kts"),
        highlighting="kotlin",
        test_blocks="it test should",
        test_files=class_named(r"Tests?\.kt"),
        platform="jvm",
        lexical=Lexical(dollar_holes="kt kts"),
    ),
)
