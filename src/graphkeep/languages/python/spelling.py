"""The rules for names in Python."""

import ast
import keyword
import warnings

from graphkeep.languages.spelling import BY_TEST_RUNNER, Spelling


def _rejected_line(text: str) -> int:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text)
    except SyntaxError as error:
        return error.lineno or 1
    return 0


SPELLING = Spelling(
    " ".join(keyword.kwlist),
    fixed=r"__\w+__|pytest_\w+|pytestmark|(?:setUp|tearDown)(?:Class|Module)?|(?:setup|teardown)_"
    r"(?:module|function|class|method)",
    marks=(("test|Test", BY_TEST_RUNNER), ("__", "whether Python mangles it")),
    named_by_decorator=r"@[\w.]*fixture\b(?![^@]*\bname ?=)",
    mangled_lead=r"_[^\W_]\w*(?=__)",
    small_bases={"NamedTuple": "count index _asdict _field_defaults _fields _make _replace", "TypedDict": ""},
    knows_libraries=True,
    rejected_line=_rejected_line,
)
