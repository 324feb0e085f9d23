"""What a function does, as a sequence of steps that its style and its local names do not change.

A call comes after its arguments, as it runs, so a temporary variable changes nothing. `return`, `else` and `await`
are no steps, and the ways to write a branch, a loop or a test for null each give one and the same.
"""

import re
from functools import cache, lru_cache
from itertools import compress, count
from typing import NamedTuple

from graphkeep.languages.scan import roles as r
from graphkeep.languages.scan.prints import BRANCH, CALLBACK, LOOP, NOT, SUBSCRIPT, StepKind, step_of
from graphkeep.languages.scan.tokens import HOLE

REMEMBERED_LITERALS = 2000

SYNONYMS = {
    b"if": b"elif elsif elseif unless guard ? when case",
    b"for": b"foreach while until loop",
    b"throw": b"raise",
    b"catch": b"except rescue",
    b"==": b"=== is",
    b"!": b"not",
    b"&&": b"and",
    b"||": b"or ?? ?: ||= ??=",
    b"+": b"+= ++",
    b"-": b"-= --",
    b"*": b"*=",
    b"/": b"/=",
}
USUAL_SPELLING = {other: usual for usual, others in SYNONYMS.items() for other in others.split()}
# The methods that stand for a loop, or that a loop needs to fill what a comprehension gives.
LOOP_METHODS: dict[bytes, tuple[int, ...]] = {
    **dict.fromkeys(b"map forEach each for_each Select".split(), (LOOP,)),
    **dict.fromkeys(b"filter Where".split(), (LOOP, BRANCH)),
    **dict.fromkeys(b"append push".split(), ()),
}
EQUAL, JOIN = step_of(StepKind.OPERATOR, b"=="), step_of(StepKind.OPERATOR, b"+")

QUOTES = re.compile(rb"""\A[a-zA-Z@$]{0,2}#*["'`]+|["'`]+#*\Z""")
QUERY = re.compile(
    rb"(?s)\b(?:SELECT|INSERT|UPDATE|DELETE|WHERE|JOIN|CREATE|ALTER|DROP|(?:ORDER|GROUP) BY)\s"
    rb"|[=<>] ?(?:\?|\$(?:\d|\Z)|[:@]\w)"
    rb"|\A\s*(?:select\s.*\sfrom|insert\s+into|update\s+\S+\s+set|delete\s+from)\s|\A\s*(?:query|mutation)\b[^.]*\{"
    rb"|</\w+>|<\w+ [\w-]+="
)
PATTERN = re.compile(rb"\\[dwsDWS]|\[\^|\w-\w\][+*{]|\(\?[:P<!=i]|\.[*+][?)$]")
QUERY_WORD = re.compile(rb"\w+|[<>=!]+")

NAMES = bytes((r.VARIABLE, r.PARAMETER, r.GLOBAL, r.MEMBER, r.SHORTHAND))
OPERANDS = NAMES + bytes((r.RECEIVER, r.STRING, r.VALUE, r.CLOSE, r.END_INDEX))
OPERATIONS = (r.OPERATOR, r.EQUALS, r.DIFFERS, r.POINTER, r.PLUS, r.QUESTION, r.CONTROL, r.FOR, r.IN, r.CATCH, r.INDEX)
OPENERS, LITERALS = bytes((r.OPEN, r.TAG)), bytes((r.STRING, r.PROSE, r.REGEX, r.VALUE))
ACTIVE = NAMES + OPENERS + LITERALS + bytes((*OPERATIONS, r.CLOSE))
MAY_BE_STEP = bytes(role in ACTIVE for role in range(256))
# What follows the `?` of an optional chain or of a result, which starts no branch.
AFTER_POSTFIX = bytes((r.DOT, r.SEMICOLON, r.CLOSE, r.COMMA, r.ASSIGN))
# Over roles: `for a, b in`. It starts a statement, and no clause of a comprehension, if a body follows.
CLAUSE = re.compile(rb"f[pn,]+i")
BEFORE_BODY = bytes((r.COLON, r.BRACE, r.SEMICOLON))
NESTING = dict.fromkeys((r.OPEN, r.INDEX, r.BRACE), 1) | dict.fromkeys((r.CLOSE, r.END_INDEX, r.END_BRACE), -1)


class Code(NamedTuple):
    """A body without its annotations. A local name has the role of a parameter."""

    roles: bytes
    texts: list[bytes]


def steps_of(code: Code) -> list[int]:
    steps: list[int] = []
    waiting: list[int] = []  # for each open bracket or tag, the step that its end takes, or 0
    code = _in_running_order(code)
    roles, callee = code.roles, 0
    befores, afters = bytes((r.OTHER,)) + roles, roles[1:] + bytes((r.OTHER,))
    tokens = zip(count(), roles, code.texts, befores, afters, strict=False)
    for at, role, text, before, after in compress(tokens, roles.translate(MAY_BE_STEP)):
        if role in OPENERS:
            waiting.append(callee)
            callee = 0
        elif role == r.CLOSE:
            if waiting and (step := waiting.pop()):
                steps.append(step)
        elif role not in NAMES:
            steps += _literal(role, text) if role in LITERALS else _operation(role, text, before, after)
        elif before == r.TAG:
            waiting[-1] = step_of(StepKind.ELEMENT, b"" if role == r.PARAMETER else text)
        elif role == r.PARAMETER:
            callee = CALLBACK if after == r.OPEN else 0
        elif text in LOOP_METHODS and _is_loop(text, roles[at + 1 : at + 3]):
            steps += LOOP_METHODS[text]
        elif after == r.OPEN:
            callee = step_of(StepKind.CALL, text)
        else:
            steps.append(step_of(StepKind.NAME, text))
    return steps


def _in_running_order(code: Code) -> Code:
    """The element of a comprehension comes after its clauses, as the body of a loop does."""
    (roles, texts), at = code, 0
    while clause := CLAUSE.search(roles, at):
        first, at = clause.start(), clause.end()
        stop = _bracket_around(roles, range(first, len(roles)), 1, BEFORE_BODY)
        opener = stop and _bracket_around(roles, range(first - 1, -1, -1), -1, b"")
        if opener is not None and stop and roles[start := opener + 1] != r.FOR:
            roles = roles[:start] + roles[first:stop] + bytes((r.OTHER,)) + roles[start:first] + roles[stop:]
            texts = [*texts[:start], *texts[first:stop], b"", *texts[start:first], *texts[stop:]]
            at = start + 1
    return Code(roles, texts)


def _bracket_around(roles: bytes, places: range, direction: int, barriers: bytes) -> int | None:
    """The first bracket with no partner among some places, unless a barrier outside all brackets precedes it."""
    depth = 0
    for at in places:
        if not depth and roles[at] in barriers:
            return None
        depth += direction * NESTING.get(roles[at], 0)
        if depth < 0:
            return at
    return None


def _is_loop(method: bytes, following: bytes) -> bool:
    """A query has a `filter` too, which is given a column or a keyword and no function."""
    if following[:1] != bytes((r.OPEN,)):
        return following[:1] == bytes((r.BRACE,))
    return BRANCH not in LOOP_METHODS[method] or following[1:] in bytes((r.PARAMETER, r.OPEN, r.OTHER))


def unquoted(string: bytes) -> bytes:
    return QUOTES.sub(b"", string)


@cache
def _operation(role: int, text: bytes, before: int, after: int) -> tuple[int, ...]:
    """The steps of an operator or a keyword between tokens of two roles."""
    if role == r.INDEX:
        return (SUBSCRIPT,) if before in OPERANDS and after != r.END_INDEX else ()
    if role in (r.EQUALS, r.DIFFERS) and r.NULL in (before, after):
        return (NOT,) if role == r.EQUALS else ()
    if role == r.DIFFERS:
        return EQUAL, NOT
    is_style = (
        (role == r.POINTER and before not in OPERANDS)
        or (role == r.PLUS and r.STRING in (before, after))
        or (role == r.QUESTION and after in AFTER_POSTFIX)
        or (role == r.IN and before == r.PARAMETER)
        # The two words of `is not None`.
        or (text == b"is" and after == r.OPERATOR)
        or (before == r.EQUALS and after == r.NULL)
    )
    if is_style:
        return ()
    kind = StepKind.CONTROL if role in (r.CONTROL, r.FOR, r.CATCH, r.QUESTION) else StepKind.OPERATOR
    return (step_of(kind, USUAL_SPELLING.get(text, text)),)


@lru_cache(REMEMBERED_LITERALS)
def _literal(role: int, literal: bytes) -> list[int]:
    if role == r.VALUE:
        return [step_of(StepKind.NUMBER, literal.replace(b"_", b""))]
    if role == r.REGEX:
        return [step_of(StepKind.QUERY, literal)]
    is_prose = role == r.PROSE
    text = literal if is_prose else unquoted(literal)
    if not is_prose and QUERY.search(text):
        return [step_of(StepKind.QUERY, word) for word in QUERY_WORD.findall(text.lower())]
    if not is_prose and PATTERN.search(text):
        return [step_of(StepKind.QUERY, text)]
    pieces = filter(None, map(bytes.split, text.split(HOLE)))
    kind = StepKind.TEXT if is_prose or b" " in text.strip() else StepKind.KEY
    return [step_of(kind, b" ".join(words)) for words in pieces] + [JOIN] * text.count(HOLE * 2)
