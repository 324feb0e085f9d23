"""Dart's files."""

from graphkeep.languages.entry import Entry, Lexical
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.DART,
        Family.DART,
        ("dart",),
        highlighting="dart",
        manifests=r"pubspec\.yaml",
        other_builds=r"pubspec\.yaml",
        projects=((r"pubspec\.yaml", ""),),
        test_blocks="test testWidgets",
        test_places=r"(?:^|/)(?:integration_test|test_driver)/",
        lexical=Lexical(dollar_holes="dart", holes_in_single_quotes="dart"),
    ),
)
