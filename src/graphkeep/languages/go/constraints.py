"""Which Go files a default build takes in: linux on amd64 with no extra tags, on every machine alike."""

import re

SYSTEMS = frozenset(
    "aix android darwin dragonfly freebsd hurd illumos ios js linux "
    "netbsd openbsd plan9 solaris wasip1 windows zos".split()
)
ARCHITECTURES = frozenset(
    "386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm".split()
)
DEFAULT_TAGS = frozenset({"linux", "unix", "amd64", "gc", "cgo"})
BUILD_LINE = re.compile(r"^//go:build (.+)$", re.MULTILINE)
OLD_BUILD_LINE = re.compile(r"^// \+build (.+)$", re.MULTILINE)


def variant_of(path: str, header: str) -> str:
    """The condition that keeps a file out of the default build, or nothing."""
    words = path.rpartition("/")[2].removesuffix(".go").removesuffix("_test").split("_")[1:]
    named = [words.pop() for known in (ARCHITECTURES, SYSTEMS) if words and words[-1] in known]
    if not DEFAULT_TAGS.issuperset(named):
        return " && ".join(reversed(named))
    old_style = [" || ".join(line.replace(",", "&&").split()) for line in OLD_BUILD_LINE.findall(header)]
    failing = [line.strip() for line in BUILD_LINE.findall(header) or old_style if not _holds(line)]
    return failing[0] if failing else ""


def _holds(condition: str) -> bool:
    tokens = re.findall(r"[\w.]+|&&|\|\||[!()]", condition)[::-1]

    def any_of() -> bool:
        results = [all_of()]
        while tokens[-1:] == ["||"] and tokens.pop():
            results.append(all_of())
        return any(results)

    def all_of() -> bool:
        results = [single()]
        while tokens[-1:] == ["&&"] and tokens.pop():
            results.append(single())
        return all(results)

    def single() -> bool:
        token = tokens.pop() if tokens else ""
        if token == "(":
            result = any_of()
            del tokens[-1:]
            return result
        return not single() if token == "!" else token in DEFAULT_TAGS or token.startswith("go1.")

    return any_of()
