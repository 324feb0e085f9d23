"""A piece of a question that may stand in the repository letter for letter, and how it is written there."""

from enum import Enum, auto
from typing import NamedTuple


class Form(Enum):
    NAME = auto()  # written as only code is, or in backticks
    WORD = auto()  # as prose has it too: `Cart`, `DEBUG`, `pause`
    FLAG = auto()  # of a command line, or a style sheet's variable
    SELECTOR = auto()  # `.card-title` or `#login`
    MESSAGE = auto()  # any other text in quotes


class Term(NamedTuple):
    text: str
    typed: str  # with its quotes
    form: Form
    is_marked: bool  # by quotes, by brackets or by a word such as "function"
    is_subject: bool = False  # the question is about it, and does not only name it in passing


def spellings_of(term: Term) -> list[str]:
    text = term.text
    if term.form is Form.MESSAGE:
        plain = text.replace("’", "'").rstrip(".!…: ")
        cased = [plain, plain[:1].upper() + plain[1:], plain.capitalize(), plain.title(), plain.lower()]
        cased = cased if " " in plain else [plain]
        escaped = (form.replace("'", mark) for form in cased for mark in ("'", "\\'", "’", "''"))
        return list(dict.fromkeys(escaped))
    if term.form is Form.SELECTOR:
        return [text[1:]]
    first, *rest = words = text.removeprefix("--").split("-")
    if term.form is Form.FLAG:
        # A parser is given the flag without its dashes, and hands its value on under a name of code.
        return list(dict.fromkeys([text, "-".join(words), "_".join(words), first + "".join(map(str.title, rest))]))
    if is_header(text):
        return list(dict.fromkeys([text, text.lower(), text.title(), f"HTTP_{'_'.join(words).upper()}"]))
    return [text]


def is_header(text: str) -> bool:
    words = text.split("-")
    return len(words) > 1 and all(map(str.isalnum, words)) and (words[0] == "x" or all(w[0].isupper() for w in words))
