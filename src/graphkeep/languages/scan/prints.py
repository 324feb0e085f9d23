"""What is stored of a function to find its copies: digests alone, so that it holds no secret."""

import zlib
from enum import IntEnum

from msgspec import Struct


class StepKind(IntEnum):
    """A step is one thing that a function does. Local names, punctuation and types are none."""

    CALL = 0
    ELEMENT = 1  # of markup
    NAME = 2  # a member, a label, a constant or a class
    OPERATOR = 3
    CONTROL = 4
    QUERY = 5  # a word of SQL or of markup in a string, or a regular expression
    KEY = 6  # a string of one word
    TEXT = 7
    NUMBER = 8  # or a truth value


# The bits of a step that hold its kind.
KIND_BITS = 0b1111


def step_of(kind: StepKind, text: bytes) -> int:
    return zlib.crc32(text) & ~KIND_BITS | kind


LOOP, BRANCH = (step_of(StepKind.CONTROL, word) for word in (b"for", b"if"))
NOT, AND, OR, SUBSCRIPT = (step_of(StepKind.OPERATOR, mark) for mark in (b"!", b"&&", b"||", b"[]"))
CALLBACK = step_of(StepKind.CALL, b"")  # the call of a local name


class Form(IntEnum):
    """What ties a function to its place. The more does, the more a merge with its copy takes."""

    FUNCTION = 0
    STATIC = 1  # a method that names no `self` or `this`
    METHOD = 2
    NESTED = 3
    CONSTRUCTOR = 4


class FunctionPrint(Struct, array_like=True, gc=False):
    """Of a function that does enough to count as a copy."""

    name: str
    line: int
    end_line: int
    tokens: int
    fingerprints: bytes  # a set of 32-bit numbers, one for each two steps in a row, with literals masked
    steps: bytes  # 32-bit numbers, in the order in which they run
    types: bytes  # a set of 32-bit numbers, for its annotations and what else its signature names
    wording: int  # a digest of its tokens that only a change of local names, comments or layout keeps
    flow: int  # a digest of which local name stands where in its body
    returns: int
    is_async: bool
    form: Form
