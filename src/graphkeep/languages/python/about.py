"""Python's files."""

from graphkeep.languages.entry import Entry, Lexical
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.PYTHON,
        Family.PYTHON,
        ("py", "pyi"),
        highlighting="python",
        manifests=r"pyproject\.toml",
        test_files=r"(?:^|/)(?:test_[^/]*|tests|conftest)\.py$",
        protocol_head=r"[(,] ?(?:\w+\.)?Protocol\b",
        has_coding_line=True,
        lexical=Lexical(hash_comments="py pyi", annotations="py pyi", settings="py", interpreters=(("python", "py"),)),
    ),
)
