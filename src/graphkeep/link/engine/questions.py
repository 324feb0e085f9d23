"""The questions that units put to each other. Each is a function, whose signature types the asking too."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar, TypeVarTuple

if TYPE_CHECKING:
    from graphkeep.link.engine.units import Unit

Answer = TypeVar("Answer")
About = TypeVarTuple("About")

# A question's name and the strings that it is about. This is what is stored, with a digest of the answer.
Inquiry = tuple[str, ...]
# The questions that one unit put to another, each with a digest of the answer.
Answers = dict[Inquiry, int]

# By name, to put a stored question again. Its answer is then only digested.
QUESTIONS: dict[str, "Question[Any, *tuple[Any, ...]]"] = {}


class Question(Generic[Answer, *About]):
    """Decorates the function that answers: it takes the unit that is asked, and then strings.

    An answer to another unit is digested, so it must be plain data that is the same in every process and names no line.
    """

    def __init__(self, answer: Callable[["Unit", *About], Answer]) -> None:
        self.name, self.answer = answer.__name__, answer
        self.stem: Inquiry = (self.name,)
        assert self.name not in QUESTIONS, f"two questions are named {self.name}"
        QUESTIONS[self.name] = self
