"""Part of the table of frameworks."""

from graphkeep.frameworks import PYTHON, Entry

ROWS: tuple[Entry, ...] = (
    Entry(
        "clients.python",
        PYTHON,
        (r"lient\w*(?:\(\w*\))?\.(?:get|post|put|patch|delete|head|options)\(",),
        reads_tests=True,
    ),
    Entry("routes.constants", PYTHON, (r"""= ["'](?:/[\w:{<]|api\b)""",), reads_tests=True),
)
