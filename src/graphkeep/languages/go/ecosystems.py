"""Go's modules and workspaces."""

import posixpath
import re
import shlex

from graphkeep.languages.ecosystems import Commands, CoverageRun, Ecosystem, Folder, Linter, is_member

GOLANGCI = (".golangci.yml", ".golangci.yaml", ".golangci.toml", ".golangci.json")


def _used(folder: Folder) -> list[str]:
    text = re.sub(r"//.*", "", folder.text("go.work"))
    lists = re.findall(r"(?m)^use\s*(?:\(([^)]*)\)|(.+))", text)
    lines = (line.strip().strip('"') for found in lists for line in "".join(found).splitlines())
    return [posixpath.normpath(line) for line in lines if line]


def _commands(folder: Folder) -> Commands:
    if not folder.matching(r".*\.go"):
        return Commands("Go")
    # `./...` stops at the edge of a module.
    packages = shlex.join("./..." if path == "." else f"./{path}/..." for path in _used(folder) or ["."])
    linters = [Linter(f"go vet {packages}", is_quick=True)]
    if any(above.has(*GOLANGCI) for above in folder.upwards()):
        linters.append(Linter(f"golangci-lint run {packages}"))
    place, report = folder.report("cover.out")
    coverage = CoverageRun(f"go test -coverprofile={place} {packages}", report)
    return Commands("Go", f"go test {packages}", tuple(linters), coverage)


ECOSYSTEMS = [
    Ecosystem(
        "go", r"go\.mod|go\.work", ("*.go",), _commands, lambda outer, inner: is_member(outer, inner, _used(outer))
    )
]
