"""A Makefile's usual targets, for a project in which no ecosystem finds tests."""

import re

from graphkeep.languages.ecosystems import Commands, CoverageRun, Ecosystem, Folder, Linter

USUAL = Commands(
    "make", "make test", (Linter("make lint", is_quick=True),), CoverageRun("make coverage", "coverage.xml")
)


def _commands(folder: Folder) -> Commands:
    rules = re.findall(r"(?m)^([\w -]+):(?!=)", folder.text("GNUmakefile", "Makefile", "makefile"))
    targets = " ".join(rules).split()
    return Commands(
        "make",
        next((f"make {target}" for target in ("test", "tests", "check") if target in targets), ""),
        USUAL.linters if "lint" in targets else (),
        USUAL.coverage if "coverage" in targets else None,
    )


ECOSYSTEM = Ecosystem("make", "Makefile", ("*",), _commands)
