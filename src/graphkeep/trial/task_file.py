"""The text of `graphkeep-trial.yml`: checking it, with the line of each mistake, and writing a draft of it."""

import json
import re
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

import yaml

from graphkeep.core.config.loading import read_project_text
from graphkeep.core.config.yaml_reader import Fields, Reader, compose, is_null, items
from graphkeep.core.errors import ConfigError, GraphkeepError
from graphkeep.trial.grading import is_mentioned
from graphkeep.trial.model import TASK_TYPES, TASKS_NAME, Task, Tasks

HEADER = f"""\
# The tasks of `graphkeep trial run`. The agent never gets this file.
#
# Those marked `drafted` were made from graphkeep's own graph: they name symbols exactly, and expect what the graph
# knows. That favours graphkeep. Check their answers, and add questions from your real work, in your own words.
#
#   type:      {", ".join(TASK_TYPES)}; the report keeps them apart
#   mentions:  words that a correct answer has; [a, b] inside the list takes either
#   at_least:  how many of the mentions are enough (default: all)
#   check:     a shell command that exits 0 in the agent's copy if the work is right; it needs `graphkeep trust`
#
# A copy has no file that git ignores. A line such as `setup: npm ci`, above `tasks:`, installs what it needs.
"""
PROMPT_WIDTH = 100
# As in `Fix bug #12` or `the colour #fff`, which nobody means as a comment.
CUT_OFF = re.compile(r" #\w")


def load_tasks(root: Path) -> Tasks:
    file = root / TASKS_NAME
    if not file.is_file():
        raise GraphkeepError(f"There is no {TASKS_NAME} here. `graphkeep trial init` drafts one.")
    return _TaskReader(TASKS_NAME).work(compose(read_project_text(root, TASKS_NAME), TASKS_NAME))


class _TaskReader(Reader):
    def work(self, top: yaml.Node | None) -> Tasks:
        self._names: set[str] = set()
        found = self.mapping(top, {"setup": self.text, "tasks": lambda node: tuple(map(self.task, items(node)))})
        if not found.get("tasks"):
            raise ConfigError(f"{TASKS_NAME} has no task. List some under `tasks:`, each with name, type and prompt.")
        return Tasks(**found)

    def task(self, node: yaml.Node) -> Task:
        fields: Fields = {
            "name": self.task_name,
            "type": self.task_type,
            "prompt": self.text,
            "mentions": lambda value: tuple(dict.fromkeys(map(self.mention, items(value)))),
            "at_least": lambda value: int(self.number(value, 1, 1000)),
            "check": self.text,
            "drafted": self.switch,
        }
        found = self.mapping(node, fields)
        if missing := [key for key in ("name", "type", "prompt") if key not in found]:
            self.fail(node, f"this task needs `{missing[0]}:`.")
        task = Task(**found)
        if not task.mentions and not task.check:
            self.fail(node, f"{task.name} cannot be graded. Give it `mentions:` or `check:`.")
        if task.at_least > len(task.mentions):
            self.fail(node, f"{task.name} asks for {task.at_least} mentions, and lists {len(task.mentions)}.")
        given_away = [words[0] for words in task.mentions if is_mentioned(words, task.prompt)]
        if not task.check and len(given_away) >= (task.at_least or len(task.mentions)):
            self.fail(node, f"the prompt of {task.name} has {given_away[0]!r}, so to repeat it would count as correct.")
        return task

    def text(self, node: yaml.Node) -> str:
        # YAML takes it for a tag, which would turn a check such as `! grep old` round.
        if (node.start_mark.buffer or "").startswith("!", node.start_mark.pointer):
            self.fail(node, "YAML drops a ! at the start. Put the whole value in quotes.")
        if not isinstance(node, yaml.ScalarNode) or is_null(node) or not node.value.strip():
            self.fail(node, "expected text. Put it in quotes if it starts with a bracket, or has a colon or a #.")
        if not node.style and CUT_OFF.match(node.end_mark.buffer or "", node.end_mark.pointer or 0):
            self.fail(node, "YAML drops the rest from the # on. Put the whole value in quotes, or a space after the #.")
        return str(node.value).strip()

    def task_name(self, node: yaml.Node) -> str:
        if (name := self.text(node)) in self._names:
            self.fail(node, f"two tasks are named {name!r}.")
        self._names.add(name)
        return name

    def task_type(self, node: yaml.Node) -> str:
        word = self.text(node).lower()
        return word if word in TASK_TYPES else self.fail(node, f"expected one of {', '.join(TASK_TYPES)}.")

    def mention(self, node: yaml.Node) -> tuple[str, ...]:
        spellings = tuple(map(self.text, items(node) or [node]))
        if any(mark in word for word in spellings for mark in "“”‘’"):
            self.fail(node, "curly quotes would be part of the word. Use straight ones, or none.")
        if isinstance(node, yaml.ScalarNode) and not node.style and ", " in node.value:
            self.fail(node, "write several mentions as a list, [a, b], and one that has a comma in quotes.")
        return spellings


def tasks_text(tasks: Sequence[Task]) -> str:
    return "\n".join([HEADER + "tasks:", *(line for task in tasks for line in _task_lines(task))]).rstrip() + "\n"


def _task_lines(task: Task) -> Iterator[str]:
    yield from (f"  - name: {task.name}", f"    type: {task.type}", "    drafted: true", "    prompt: >-")
    wrapped = textwrap.wrap(task.prompt, PROMPT_WIDTH, break_long_words=False, break_on_hyphens=False)
    yield from (f"      {line}" for line in wrapped)
    if task.mentions:
        listed = [words[0] if len(words) == 1 else words for words in task.mentions]
        yield f"    mentions: {json.dumps(listed, ensure_ascii=False)}"
    if task.at_least:
        yield f"    at_least: {task.at_least}"
    if task.check:
        yield from ("    check: |", textwrap.indent(task.check, " " * 6))
    yield ""
