"""Whether an answer, and the copy that the agent left, are right."""

import re
from collections.abc import Iterable
from pathlib import Path

from graphkeep.flow.work.processes import Ended, run_limited, shell_words
from graphkeep.trial.model import Task

SHOWN_OUTPUT = 300
NOT_MENTIONED = "The answer does not mention"


def is_mentioned(spellings: Iterable[str], text: str) -> bool:
    """As a whole word, in any case. Markdown's escapes and line breaks do not matter, nor does Korean's suffix."""
    plain = " ".join(text.replace("\\_", "_").split())
    patterns = (re.escape(" ".join(word.split())) for word in spellings)
    edge = "[A-Za-z0-9_]"
    start, end = f"(?:(?<!{edge})|(?!{edge}))", f"(?:(?!{edge})|(?<!{edge}))"
    return re.search(f"{start}(?:{'|'.join(patterns)}){end}", plain, re.IGNORECASE) is not None


def run_command(command: str, copy: Path, seconds: int, variables: dict[str, str], answer: str = "") -> Ended:
    words = shell_words(f"exec 2>&1\n{command}")
    return run_limited(words, copy, seconds, variables, answer.encode(errors="replace"), inherits=False)


def failure_of(ended: Ended) -> str:
    return f"{ended.how}. {ended.output[-SHOWN_OUTPUT:]}".strip()


def fault_in(task: Task, answer: str, copy: Path, seconds: int, variables: dict[str, str]) -> str:
    """Empty if there is none."""
    missing = [words[0] for words in task.mentions if not is_mentioned(words, answer)]
    if len(task.mentions) - len(missing) < (task.at_least or len(task.mentions)):
        return f"{NOT_MENTIONED} {', '.join(missing)}."
    if task.check and (ended := run_command(task.check, copy, seconds, variables, answer)).status != 0:
        return f"The check {failure_of(ended)}"
    return ""
