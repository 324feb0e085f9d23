"""The types that doc comments state, in the notation that PHPDoc, YARD and LuaLS roughly share."""

import re
from collections.abc import Callable

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN

# Gives the node for a type's name and its type arguments.
Namer = Callable[[str, tuple[int, ...]], int]

NAMED = re.compile(r"(\$?[\w\\.:-]+)(?:<(.*)>)?", re.DOTALL)
OPENERS, CLOSERS = "<({[", ">)}]"


def split_outside_brackets(text: str, marks: str) -> list[str]:
    pieces, depth = [""], 0
    for char in text:
        if char in OPENERS:
            depth += 1
        elif char in CLOSERS:
            depth -= 1
        if char in marks and not depth:
            pieces.append("")
        else:
            pieces[-1] += char
    return pieces


def leading_type(text: str) -> tuple[str, str]:
    """The type that a tag's text starts with, and the word after it."""
    words = split_outside_brackets(re.sub(r"\s*\|\s*", "|", " ".join(text.split())), " ")
    return words[0], words[1] if len(words) > 1 else ""


def sequence_of(b: Builder, element: int) -> int:
    """A list in a language whose lists have no methods."""
    return b.add(f.TupleOf((element,)))


def doc_type(b: Builder, text: str, named: Namer) -> int:
    choices = split_outside_brackets(text, "|&,")
    if len(choices) > 1:
        return b.either([doc_type(b, choice, named) for choice in choices])
    text = text.strip(" ?")
    if text.endswith("[]"):
        return sequence_of(b, doc_type(b, text[:-2], named))
    if text.startswith("(") and text.endswith(")"):
        return doc_type(b, text[1:-1], named)
    match = NAMED.fullmatch(text)
    if match is None:
        return UNKNOWN
    arguments = split_outside_brackets(match[2], ",") if match[2] else []
    return named(match[1], tuple([doc_type(b, argument, named) for argument in arguments]))
