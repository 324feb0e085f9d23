"""A case is a tiny repository, after the facts that must hold for it. docs/development.md has the format."""

import re
from pathlib import Path

CASES = sorted(Path(__file__).parents[1].glob("cases/*.txt"))
DEBT_CASES = sorted(Path(__file__).parents[1].glob("cases/debt/*.txt"))


def read_case(path):
    header, *rest = re.split(r"^-- (.+) --\n", path.read_text("utf-8"), flags=re.MULTILINE)
    facts = [line for line in header.splitlines() if line and not line.startswith("#")]
    return facts, {name: text.encode() for name, text in zip(rest[::2], rest[1::2], strict=True)}
