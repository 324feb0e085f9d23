"""Python's files."""

from graphkeep.languages.entry import Entry, Installed, Lexical
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.PYTHON,
        Family.PYTHON,
        ("py", "pyi"),
        highlighting="python",
        names=("SConstruct", "SConscript"),
        manifests=r"pyproject\.toml",
        projects=((r"pyproject\.toml|setup\.py", ""),),
        installed=Installed(
            ("site-packages", "dist-packages"),
            ("pyvenv.cfg",),
            r"/[lL]ib/python[\d.]+|/site-packages|/dist-packages|\.egg",
        ),
        embedding_suffixes=("ipynb", "pyx"),
        sign_suffixes=("typed",),
        sign_names=r"\.flaskenv",
        folder_stems=("__init__",),
        outermost_first=r'^[ \t]*File "|most recent call last|^[\w./\\-]+\.py:\d+:(?: in | ?\w*\s?$)',
        test_helpers=("/__init__.py", "conftest.py"),
        test_files=r"(?:^|/)(?:test_[^/]*|tests|conftest)\.py$",
        protocol_head=r"[(,] ?(?:\w+\.)?Protocol\b",
        has_coding_line=True,
        lexical=Lexical(
            hash_comments="py pyi",
            annotations="py pyi",
            settings="py",
            interpreters=(("python", "py"), ("pypy", "py"), ("uv", "py")),
        ),
    ),
)
