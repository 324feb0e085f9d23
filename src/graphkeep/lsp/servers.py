"""The language servers: how each is found, and started so that it downloads and runs as little as it allows."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from graphkeep.core.processes.programs import find_program
from graphkeep.workspace.git import environment_without_repository


class Server(NamedTuple):
    name: str
    command: tuple[str, ...]
    language_ids: Mapping[str, str]  # by suffix
    install: str
    options: Callable[[Path], dict[str, Any]] = lambda root: {}  # given at the start, and when it asks for settings
    variables: Mapping[str, str] = {}
    is_told_root: bool = True
    reports_status: bool = False  # it answers at once with nothing, and says when it has really loaded the project
    # A second request that must have an answer too, for a server whose definitions can be a guess.
    proof: str = ""
    # The line of a library's declaration that no code of the project can stand behind.
    concrete: str = ""
    names_prototypes: bool = False  # it points at a method's declaration in the class, where the graph has the body


def _pyright_options(root: Path) -> dict[str, Any]:
    """It would run an environment's Python to learn where the packages are, so it is shown the folders."""
    environments = [Path(os.environ.get("VIRTUAL_ENV") or root / ".venv"), root / "venv"]
    patterns = ("lib/python*/site-packages", "Lib/site-packages")
    packages = [str(found) for home in environments for pattern in patterns for found in sorted(home.glob(pattern))]
    return {"python": {"analysis": {"autoSearchPaths": True, "extraPaths": packages}}}


def _each(suffixes: str, language_id: str) -> dict[str, str]:
    return dict.fromkeys(suffixes.split(), language_id)


SERVERS = (
    Server(
        "pyright",
        ("pyright-langserver", "--stdio"),
        _each("py pyi", "python"),
        "npm install -g pyright",
        _pyright_options,
        # The wrapper from PyPI would look for a newer version.
        {"PYRIGHT_PYTHON_IGNORE_WARNINGS": "1"},
    ),
    Server(
        "typescript-language-server",
        ("typescript-language-server", "--stdio"),
        _each("ts mts cts", "typescript")
        | _each("js mjs cjs", "javascript")
        | {"tsx": "typescriptreact", "jsx": "javascriptreact"},
        "npm install -g typescript-language-server typescript@5",
        lambda root: {"disableAutomaticTypingAcquisition": True, "tsserver": {"useSyntaxServer": "never"}},
        # It would run the compiler in the root's node_modules. Each file leads it to its tsconfig.json anyway.
        is_told_root=False,
        # Of a union's methods with one signature it names the first.
        proof="textDocument/prepareCallHierarchy",
    ),
    Server(
        "gopls",
        ("gopls",),
        {"go": "go"},
        "go install golang.org/x/tools/gopls@latest",
        variables={"GOPROXY": "off", "GOTOOLCHAIN": "local", "CGO_ENABLED": "0", "GOPACKAGESDRIVER": "off"},
        concrete=r"^func ",
    ),
    Server(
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
    ),
    Server(
        "clangd",
        # Its index would be written into the repository.
        ("clangd", "--background-index=false", "--clang-tidy=false", "--pch-storage=memory"),
        _each("c", "c")
        | _each("h cpp cc cxx hpp hh hxx inl ipp tpp", "cpp")
        | {"m": "objective-c", "mm": "objective-cpp"},
        "your system's package `clangd`",
        # Where the compiler is lost it matches names.
        proof="textDocument/symbolInfo",
        names_prototypes=True,
        concrete=r"^(?!.*\b(?:virtual|override)\b)",
    ),
)


def server_for(path: str) -> Server | None:
    suffix = path.rpartition(".")[2]
    return next((server for server in SERVERS if suffix in server.language_ids), None)


def _is_foreign(place: str, root: Path) -> bool:
    return os.path.isabs(place) and not any(Path(p).is_relative_to(root) for p in (place, os.path.realpath(place)))


def _folders(root: Path) -> list[str]:
    return [folder for folder in os.get_exec_path() if _is_foreign(folder, root)]


def program_of(server: Server, root: Path) -> str | None:
    found = (find_program(server.command[0], folder) for folder in _folders(root))
    return next((program for program in found if program and _is_foreign(program, root)), None)


def why_missing(server: Server) -> str:
    name = server.command[0]
    where = "is only in the repository, from which nothing is run" if find_program(name) else "is not on the PATH"
    return f"`{name}` {where}. Get it with: {server.install}"


def environment(server: Server, root: Path) -> dict[str, str]:
    """A server starts `python`, `node` or `go` in turn, and must not find the repository's."""
    return environment_without_repository() | dict(server.variables) | {"PATH": os.pathsep.join(_folders(root))}
