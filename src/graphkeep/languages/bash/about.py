"""Bash's files."""

from graphkeep.languages.entry import Entry, Lexical
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.BASH,
        Family.BASH,
        ("sh", "bash", "bats"),
        highlighting="bash",
        sign_suffixes=("sh", "bash"),
        test_blocks="@test",
        test_files=r"\.bats$",
        lexical=Lexical(
            shell="sh bash bats",
            lower_case_variables="sh bash",
            settings="sh bash",
            interpreters=(("bash", "sh"), ("sh", "sh"), ("dash", "sh")),
        ),
    ),
)
