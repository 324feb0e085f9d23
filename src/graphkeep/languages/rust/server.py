"""The language server for Rust."""

from graphkeep.languages.server import Server

SERVER = Server(
    "rust-analyzer",
    ("rust-analyzer",),
    {"rs": "rust"},
    "rustup component add rust-analyzer rust-src",
    lambda root: {
        "cargo": {"buildScripts": {"enable": False}},
        "procMacro": {"enable": False},
        "checkOnSave": False,
        "cachePriming": {"enable": False},
    },
    {"CARGO_NET_OFFLINE": "true", "RUSTUP_AUTO_INSTALL": "0", "RUSTC_WRAPPER": "", "RUSTC_WORKSPACE_WRAPPER": ""},
    reports_status=True,
    concrete=r"\b(?:pub|macro_rules)\b",
)
