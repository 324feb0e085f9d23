"""The language server for C, C++ and Objective-C."""

from graphkeep.languages.server import Server, for_suffixes

SERVER = Server(
    "clangd",
    # Its index would be written into the repository.
    ("clangd", "--background-index=false", "--clang-tidy=false", "--pch-storage=memory"),
    {"c": "c"}
    | for_suffixes("h cpp cc cxx hpp hh hxx inl ipp tpp", "cpp")
    | {"m": "objective-c", "mm": "objective-cpp"},
    "your system's package `clangd`",
    # Where the compiler is lost it matches names.
    proof="textDocument/symbolInfo",
    names_prototypes=True,
    concrete=r"^(?!.*\b(?:virtual|override)\b)",
)
