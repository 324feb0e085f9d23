"""`go test`."""

import posixpath
import re

from graphkeep.core.text import word_set
from graphkeep.languages.ecosystems import Folder
from graphkeep.languages.go.ecosystems import ECOSYSTEMS
from graphkeep.languages.runners import Runner, Selection

[ECOSYSTEM] = ECOSYSTEMS
# The toolchain sets these itself.
OWN_TAGS = word_set(
    """aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris wasip1 windows unix
    386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm cgo gc gccgo race ignore"""
)


def _start(folder: Folder, file: Selection) -> str:
    """A file with a build tag is left out unless that is given."""
    if not file.names or "/testdata/" in f"/{file.path}":
        return ""
    constraint = re.search(r"(?m)^//go:build (.*)", folder.text(file.path))
    tags = set(re.findall(r"(?<![!\w.])\w+(?![\w.])", constraint[1] if constraint else "", re.ASCII)) - OWN_TAGS
    return f"go test -tags={','.join(sorted(tags))}" if tags else "go test"


def _with_suite(folder: Folder, file: Selection) -> str:
    """A suite's methods are subtests of some function, which its package runs."""
    return _start(folder, file) if file.classes or any(len(name) > 1 for name in file.tests) else ""


def _packages(folder: Folder, files: list[Selection]) -> list[str]:
    return sorted({f"./{posixpath.dirname(file.path)}".rstrip("/") for file in files})


def _functions(folder: Folder, files: list[Selection]) -> list[str]:
    names = sorted({name for file in files for (name,) in file.tests})
    benchmarks = [name for name in names if name.startswith("Benchmark")]
    once = ["-bench", f"^({'|'.join(benchmarks)})$", "-benchtime=1x"] if benchmarks else []
    return [*_packages(folder, files), "-run", f"^({'|'.join(names)})$", *once]


RUNNERS = [Runner(ECOSYSTEM, _with_suite, _packages), Runner(ECOSYSTEM, _start, _functions)]
