"""Which lines of a file are imports. Patterns find them, so that no tool under test has a say in its own score."""

import re
from enum import Enum, auto

STATEMENTS = (
    # Python, Go, Java, JavaScript and Elixir, where a list in brackets may take several lines.
    r"[ \t]*(?:from [\w.]+ import|import|alias(?= [A-Z])) [^\n({]*(?:\([^)]*\)|\{[^}]*\})?",
    # PHP and Rust. In PHP an indented `use` takes in a trait.
    r"(?:[ \t]+(?=use \w+::))?(?:pub(?:\(\w+\))? )?use [\w\\:{},*\s]+;",
    # CommonJS
    r"[ \t]*(?:const|let|var) (?:[\w$]+|\{[^}]*\}) = require\(",
    # Ruby, PHP and Elixir
    r"[ \t]*require(?:_relative|_once)?[ (]['\"A-Z(]",
    # C# and C
    r"using (?:static )?[\w.]+;|#include\b",
)
IMPORTS = re.compile(rf"(?m)^(?:{'|'.join(STATEMENTS)}).*")


class LineKind(Enum):
    IMPORT = auto()
    OTHER = auto()


def line_kinds(source: str) -> dict[int, LineKind]:
    """By line number, without the blank lines."""
    imports: set[int] = set()
    for match in IMPORTS.finditer(source):
        first = source.count("\n", 0, match.start()) + 1
        imports.update(range(first, first + match[0].count("\n") + 1))
    numbers = [number for number, line in enumerate(source.split("\n"), 1) if line.strip()]
    return {number: LineKind.IMPORT if number in imports else LineKind.OTHER for number in numbers}
