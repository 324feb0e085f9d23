"""The language server for Go."""

from graphkeep.languages.server import Server

SERVER = Server(
    "gopls",
    ("gopls",),
    {"go": "go"},
    "go install golang.org/x/tools/gopls@latest",
    variables={"GOPROXY": "off", "GOTOOLCHAIN": "local", "CGO_ENABLED": "0", "GOPACKAGESDRIVER": "off"},
    concrete=r"^func ",
)
