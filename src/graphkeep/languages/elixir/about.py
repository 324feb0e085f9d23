"""Elixir's files."""

from graphkeep.languages.entry import Entry, Installed, Lexical
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.ELIXIR,
        Family.ELIXIR,
        ("ex", "exs"),
        highlighting="elixir",
        other_builds=r"mix\.exs",
        projects=((r"mix\.exs", r"mix\.exs"),),
        installed=Installed(marks=("hex_metadata.config",)),
        test_blocks="test property",
        lexical=Lexical(
            other_code="heex",
            hash_comments="ex exs",
            hash_holes="ex exs",
            settings="exs",
            interpreters=(("elixir", "exs"),),
        ),
    ),
)
