"""Scala's files."""

from graphkeep.languages.entry import Entry, Lexical, class_named
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.SCALA,
        Family.SCALA,
        ("scala",),
        highlighting="scala",
        other_builds=r"build\.sbt",
        projects=((r"build\.sbt", r"build\.sbt"),),
        test_blocks="it test",
        test_files=class_named(r"(?:Tests?|Spec|Suite)\.scala"),
        platform="jvm",
        lexical=Lexical(other_code="sbt", dollar_holes="scala"),
    ),
)
