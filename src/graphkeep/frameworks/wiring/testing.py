"""How a query tells a test from the code that serves it, with no syntax tree. Queries import this: it is plain data."""

from typing import NamedTuple

from graphkeep.frameworks.wiring.suites import RUNNERS
from graphkeep.languages.names import Family


class Convention(NamedTuple):
    """All but the last are patterns. A mark is searched in a function's head, its annotations and the comment above."""

    name: str = ""  # of a test
    mark: str = ""  # of a test, whatever its name
    other_mark: str = ""  # of what is no test, whatever its name
    function_files: str = ""  # the paths in which a test may stand outside a class
    concrete: str = ""  # in the head of a class or of a base, if not every class's tests are run
    # Tests that are blocks have no symbol. Their file is known by its path, or by a line.
    block_files: str = ""
    block: str = ""
    marks_replace_names: bool = False


def _by_runner(family: Family) -> Convention:
    """A project's own mark usually ends in the runner's, as `SkippableFact` does."""
    runner = RUNNERS[family]
    mark = rf"(?m)(?:@|\[|^[ \t]*\[.*, ?)[\w.\\]*(?:{'|'.join(runner.test_marks.split())})\b"
    others = runner.set_up_marks and rf"[@\[](?:{'|'.join(runner.set_up_marks.split())})\b"
    return Convention(runner.tests, runner.test_marks and mark, others, marks_replace_names=runner.marks_replace_names)


# In any other language, all code in a test file counts as a test.
CONVENTIONS = {
    Family.PYTHON: _by_runner(Family.PYTHON)._replace(
        other_mark=r"(?m)^[ \t]*@[\w.]*fixture\b",
        function_files=r"(?:^|/)(?:test[^/]*|[^/]*_tests?)\.py$",
        concrete=r"^class Test|Case\b",
    ),
    Family.TYPESCRIPT: Convention(
        block_files=r"\.(?:test|spec|cy)\.\w+$",
        block=r"""(?m)^[ \t]*(?:describe|it|test|suite|Deno\.test)(?:\.each|(?:\.\w+)?\(\s*['"`])""",
    ),
    Family.GO: _by_runner(Family.GO)._replace(function_files=r"_test\.go$"),
    Family.RUST: Convention(mark=r"#\[(?:\w+::)*(?:\w*test|test_case)\b", function_files="."),
    Family.JAVA: _by_runner(Family.JAVA),
    Family.KOTLIN: _by_runner(Family.KOTLIN)._replace(
        block=r"(?m)^import (?:io\.kotest\.core\.spec|org\.spekframework)"
    ),
    Family.CSHARP: _by_runner(Family.CSHARP),
    Family.PHP: _by_runner(Family.PHP)._replace(block=r"(?m)^(?:it|test|describe)\("),
    Family.RUBY: _by_runner(Family.RUBY)._replace(block_files=r"_(?:spec|test)\.rb$|(?:^|/)test_(?!helper)[^/]*\.rb$"),
}
