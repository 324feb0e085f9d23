"""Our regular expressions match alike on every Python that we support.

Before 3.11.5, a possessive repeat of a group keeps the text that its last, failed round has read:
`(?:ab?c)*+` takes all of "aca". An atomic group gives that text back, so `(?>ab?c)*+` is right everywhere.
"""

import ast
import re
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "src/graphkeep"
FILLED = "\0"  # where a value goes into an f-string
POSSESSIVE = rf"(?:[*+?]|\{{[\d,{FILLED}]+\}})\+"
TOKEN = re.compile(rf"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\((?:\?>)?|(?:\)|{FILLED}|%[sb])({POSSESSIVE})?", re.DOTALL)
SIGN = re.compile(r"(?:[)}]|%[sb])(?:[*+?]|\{[\w,{}]+\})\+")
# This one is C#.
NO_PATTERNS = {")++;"}


def strings_in(node):
    if isinstance(node, ast.JoinedStr):
        yield "".join(part.value if isinstance(part, ast.Constant) else FILLED for part in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, (str, bytes)):
        yield node.value if isinstance(node.value, str) else node.value.decode("latin-1")
    else:
        for child in ast.iter_child_nodes(node):
            yield from strings_in(child)


def is_faulty(pattern):
    """What is filled in may be a group too."""
    openers = []
    for token in TOKEN.finditer(pattern):
        if token[0].startswith("("):
            openers.append(token[0])
            continue
        opener = openers.pop() if token[0].startswith(")") and openers else ""
        if token[1] and opener != "(?>":
            return True
    return False


def faults_in(source):
    return [text for text in strings_in(ast.parse(source)) if text not in NO_PATTERNS and is_faulty(text)]


def test_a_group_that_is_repeated_possessively_is_atomic():
    sources = {file.relative_to(PACKAGE).as_posix(): file.read_text("utf-8") for file in PACKAGE.rglob("*.py")}
    suspects = {path: source for path, source in sources.items() if SIGN.search(source)}
    assert "masking/named.py" in suspects
    faults = {path: found for path, source in suspects.items() if (found := faults_in(source))}
    assert faults == {}, "write (?>x)*+ for (?:x)*+"


@pytest.mark.parametrize(
    ("source", "is_fault"),
    [
        ("r'(?:ab?c)*+'", True),
        ("rb'(a|b)++'", True),
        ("r'(?>(?:ab){1,3}+)'", True),
        ("r'(?:a[)]' r'b)?+'", True),
        ("rf'(?:ab){{0,{MOST}}}+'", True),
        ("rf'{GROUP}*+'", True),
        ("r'(?>a(b)[(]\\()*+'", False),
        ("r'\\)*+[)]++(?:ab)+'", False),
    ],
)
def test_this_check_sees_a_fault(source, is_fault):
    assert bool(SIGN.search(source) and faults_in(source)) is is_fault
