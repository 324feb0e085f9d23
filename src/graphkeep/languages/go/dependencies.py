"""The modules that a go.mod requires directly. An import under any build tag uses one, and so does a `tool` line."""

import re
from collections.abc import Iterator

from graphkeep.languages.dependencies import Declared, Lines, Manifest, Packaging, Standing, Unimported, is_among
from graphkeep.languages.go.manifests import directives

QUOTED_PATH = re.compile(r'"([a-z][\w-]*\.[\w./~-]+)"', re.ASCII)
# As in `go run` and `//go:generate`, but not in a link.
BARE_PATH = re.compile(r"""["`\s=']([a-z][\w-]*(?:\.[\w-]+)+/[\w./~-]+)""", re.ASCII)
# Generated code imports these, and is often not committed.
FOR_GENERATED_CODE = """
    github.com/a-h/templ github.com/golang/protobuf google.golang.org/protobuf google.golang.org/grpc
    google.golang.org/genproto* github.com/grpc-ecosystem/grpc-gateway* github.com/swaggo/swag*
    github.com/oapi-codegen/* github.com/vektah/gqlparser* go.uber.org/mock github.com/golang/mock
"""


def _read_manifest(path: str, text: str) -> Manifest:
    lines, listed = Lines(text, "//"), directives(text)
    declared, line = [], 1
    for name in (words[1] for words in listed if words[0] == "require"):
        line = lines.find(name, line, rf"""{re.escape(name)}["`]?\s+["`]?v[^=]*(?:$|//)""")
        # The go command notes `// indirect` beside what only other modules import.
        declared.append(Declared(name, line, is_pin=lines.gives_reason(line)))
    return Manifest(declared, settings=" ".join(f'"{words[1]}"' for words in listed if words[0] == "tool"))


def _modules(import_path: str) -> list[str]:
    """Any folder above a package may be its module."""
    parts = import_path.split("/")
    return ["/".join(parts[:length]) for length in range(1, len(parts) + 1)] if "." in parts[0] else []


def _loaded_in(text: str) -> Iterator[str]:
    is_source = "package " in text and re.search(r"(?m)^package \w+", text) is not None
    commands = "\n".join(re.findall(r"go:generate .*|import .*", text)) if is_source else text
    paths = {*QUOTED_PATH.findall(text), *BARE_PATH.findall(commands)}
    return (module for path in paths for module in _modules(path))


def _standing(found: Unimported) -> Standing:
    # An import that leads nowhere may be of generated code, whose own imports cannot be seen.
    is_doubtful = is_among(found.dependency.name, FOR_GENERATED_CODE) or found.has_unexplained_import()
    return Standing.DOUBTFUL if is_doubtful else Standing.UNUSED


PACKAGING = Packaging(r"(?:^|/)go\.mod$", _read_manifest, _loaded_in, _standing, providers=_modules)
