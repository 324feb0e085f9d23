"""The rules for names in Dart."""

from graphkeep.languages.spelling import OBJECTS, Spelling

SPELLING = Spelling(
    f"{OBJECTS} assert const enum extends final in is rethrow super var void with",
    word=r"(?!\d)[A-Za-z0-9_$]+",
    fixed="main|call|toJson",
)
