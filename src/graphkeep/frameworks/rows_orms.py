"""Part of the table of frameworks."""

from graphkeep.frameworks import PYTHON, Entry

ROWS: tuple[Entry, ...] = (
    Entry("wiring.django", PYTHON, (r"@receiver\(", r"\.connect\(", r"\.send(?:_robust)?\("), "", True, True),
)
