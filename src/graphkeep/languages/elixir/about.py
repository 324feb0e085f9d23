"""Elixir's files."""

from graphkeep.languages.entry import Entry, Lexical
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.ELIXIR,
        Family.ELIXIR,
        ("ex", "exs"),
        highlighting="elixir",
        other_builds=r"mix\.exs",
        lexical=Lexical(other_code="heex", hash_comments="ex exs", hash_holes="ex exs", settings="exs"),
    ),
)
