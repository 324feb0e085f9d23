"""The rules for names in Go."""

from graphkeep.languages.spelling import BY_TEST_RUNNER, Spelling

SPELLING = Spelling(
    """_ break case chan const continue default defer else fallthrough for func go goto if import interface map
    package range return select struct switch type var""",
    fixed="main|init|TestMain",
    marks=(("(?:Test|Benchmark|Example|Fuzz)(?![a-z])", BY_TEST_RUNNER),),
    is_exported=lambda name: name[0].isupper(),
)
