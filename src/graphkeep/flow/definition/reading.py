"""The text of `graphkeep-flow.yml`: checking it, with the line of each mistake."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import PurePosixPath
from typing import Any

import yaml

from graphkeep.core.config.model import FLOW_SECONDS, SEVERITIES
from graphkeep.core.config.yaml_reader import Fields, Reader, compose, is_null, items
from graphkeep.core.errors import ConfigError
from graphkeep.core.structs import from_plain, to_plain
from graphkeep.flow.definition import model
from graphkeep.flow.definition.model import (
    COMMAND,
    DEBT,
    END,
    HUMAN,
    KINDS,
    PARALLEL,
    PLAN,
    REVIEW,
    STEP,
    Condition,
    Flow,
)
from graphkeep.flow.definition.soundness import faults
from graphkeep.shell.model import GIT_ACTIONS

FORMAT_VERSION = 1
# The rest of the hook's time is for the work around a command.
MAX_TIMEOUT = FLOW_SECONDS - 600
NAME = r"[^\W_][\w-]*"
STATE_NAME = r"[a-z][a-z0-9_]*"
# What the shell reads as one piece: an escape, a comment, or text in quotes.
SHELL_PIECE = r"""\\.|(?<!\S)#.*|('[^']*'|"(?:\\.|[^"\\])*")"""


def read_flow(text: str, name: str) -> Flow:
    top = compose(text, name)
    if top is None:
        raise ConfigError(f"{name}:1: the file is empty. Delete it, and run `graphkeep flow init`.")
    flow = from_plain(Flow, to_plain(_FlowReader(name).flow(top)))
    if found := faults(flow):
        raise ConfigError("\n".join(f"{name}:{line}: {problem}" for line, problem in found))
    return flow


def _line(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1


def _under(node: yaml.Node, key: str) -> yaml.Node | None:
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    return next((value for name, value in pairs if name.value == key), None)


class _FlowReader(Reader):
    def flow(self, top: yaml.Node) -> dict[str, Any]:
        # Before all else, since a later format may have keys that are unknown here.
        if (version := _under(top, "version")) and self.whole(version) > FORMAT_VERSION:
            self.fail(version, "this flow is for a newer graphkeep. Upgrade graphkeep.")
        self._nodes = self.declared(_under(top, "nodes"), NAME, "letters, digits, - and _")
        self._state = self.declared(_under(top, "state"), STATE_NAME, "small letters, digits and _")
        found = self.mapping(
            top,
            {
                "version": self.whole,
                "start": self.node_name,
                "state": lambda node: self.mapping(node, dict.fromkeys(self._state, self.value)),
                "trivial": self.condition,
                "human_only": lambda node: self.among(node, GIT_ACTIONS, "action"),
                "max_blocks": lambda node: self.whole(node, 8),
                "reviewer": self.value,
                "nodes": lambda node: self.mapping(node, dict.fromkeys(self._nodes, self.node)),
            },
        )
        if not self._nodes:
            self.fail(top, "expected `nodes:`, with at least one node under it.")
        reviewer = found.pop("reviewer", "")
        found.pop("version", None)
        for name, node in found["nodes"].items():
            node |= {"name": name, "line": self._nodes[name]}
            if node["kind"] == REVIEW:
                node.setdefault("command", reviewer)
        return {"start": next(iter(self._nodes)), "state": {}} | found

    def declared(self, node: yaml.Node | None, pattern: str, spelling: str) -> dict[str, int]:
        if node is None or is_null(node):
            return {}
        if not isinstance(node, yaml.MappingNode):
            self.fail(node, "expected `name: value` lines.")
        for key, _ in node.value:
            if not re.fullmatch(pattern, self.text(key)):
                self.fail(key, f"{key.value!r} cannot be a name. Use {spelling}.")
            if key.value == (END if pattern == NAME else PLAN):
                self.fail(key, f"{key.value!r} has a meaning of its own here. Choose another name.")
        return {key.value: _line(key) for key, _ in node.value}

    def node(self, node: yaml.Node) -> dict[str, Any]:
        kinds = [kind for kind in KINDS if _under(node, kind)]
        if len(kinds) != 1:
            self.fail(node, f"a node has exactly one of: {', '.join(KINDS)}.")
        kind = kinds[0]
        if kind == HUMAN and (skip := _under(node, "skip_if")):
            self.fail(skip, "a human gate cannot be skipped. Lead around it with an edge that has an `if`.")
        shared: Fields = {
            "next": lambda value: [self.edge(item, kind) for item in items(value)],
            "skip_if": self.condition,
            "opens": lambda value: self.among(value, (model.EDITS, *GIT_ACTIONS), "action"),
        }
        found = self.mapping(node, self._fields_of(kind) | shared)
        if found.get("affected") and "coverage" in found:
            self.fail(node, "`affected` runs other commands, which write no coverage report. Leave one of them out.")
        found |= found.pop("coverage", {})
        names = {STEP: "text", HUMAN: "text", DEBT: "text", "focus": "text", REVIEW: "subject", "approves": "subject"}
        names |= {PARALLEL: "branches", "next": "edges", "reviewer": "command", "until": "until_stop"}
        return {"kind": kind, "edges": []} | {names.get(key, key): value for key, value in found.items()}

    def _fields_of(self, kind: str) -> Fields:
        def timeout(node: yaml.Node) -> int:
            return self.whole(node, MAX_TIMEOUT)

        every: dict[str, Fields] = {
            STEP: {
                STEP: self.text,
                "needs": lambda node: self.among(node, (PLAN, *self._state), "state"),
                "sets": lambda node: self.among(node, self._state, "state"),
                "writes": self.globs,
                "until": lambda node: self.one_of(node, ("next", "stop"), "ending") == "stop",
            },
            COMMAND: {
                COMMAND: self.command,
                "folder": self.folder,
                "files": self.globs,
                "after_edit": self.switch,
                "once": self.switch,
                "affected": self.switch,
                "timeout": timeout,
                "broken": lambda node: [self.whole(item, 255) for item in items(node)],
                "coverage": self.coverage,
            },
            DEBT: {DEBT: lambda node: self.one_of(node, SEVERITIES, "severity"), "timeout": timeout},
            REVIEW: {
                REVIEW: lambda node: self.one_of(node, (PLAN, model.CHANGES), "subject"),
                "focus": self.text,
                "reviewer": self.value,
                "rounds": lambda node: self.whole(node, 20),
                "timeout": timeout,
            },
            HUMAN: {HUMAN: self.text, "approves": lambda node: self.one_of(node, (PLAN, model.COMMIT), "subject")},
            PARALLEL: {PARALLEL: lambda node: self.among(node, self._nodes, "node") or self.fail(node, "name a node.")},
        }
        return every[kind]

    def command(self, node: yaml.Node) -> str:
        text = self.text(node)
        if "{files}" in text and "{paths}" in text:
            self.fail(node, "a command takes {files} or {paths}, not both.")
        # An inner shell would get no names at all, or would read one as code.
        for quoted in re.findall(SHELL_PIECE, text):
            if (found := re.search(r"\{(?:files|paths)\}", quoted)) and found[0] != quoted[1:-1]:
                self.fail(node, f"""{found[0]} must be a word of its own, as in sh -c 'lint "$@"' sh {found[0]}.""")
        return text

    def folder(self, node: yaml.Node) -> str:
        path = PurePosixPath(self.text(node).replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts:
            self.fail(node, "the folder must be a path from the repository's root.")
        return "/".join(path.parts)

    def coverage(self, node: yaml.Node) -> dict[str, Any]:
        found = self.mapping(node, {"report": self.text, "threshold": lambda value: self.number(value, 0, 100)})
        if len(found) < 2:
            self.fail(node, "expected `report` and `threshold`, as in {report: coverage.xml, threshold: 80}.")
        report = PurePosixPath(found["report"].replace("\\", "/"))
        if report.is_absolute() or ".." in report.parts:
            self.fail(node, "the report must be a path from the repository's root.")
        return found | {"report": str(report)}

    def edge(self, node: yaml.Node, kind: str) -> dict[str, Any]:
        def target(value: yaml.Node) -> str:
            return self.one_of(value, (*self._nodes, END), "node")

        if not isinstance(node, yaml.MappingNode):
            return {"to": target(node), "line": _line(node)}
        fields: Fields = {
            "to": target,
            "on": lambda value: self.among(value, model.OUTCOMES[kind], f"outcome of a {kind} node called"),
            "if": self.condition,
            "max": lambda value: self.whole(value, 1000),
        }
        found = self.mapping(node, fields)
        if "to" not in found:
            self.fail(node, "an edge needs `to`, as in {on: failed, to: fix, max: 3}.")
        names = {"if": "condition", "max": "most"}
        return {"line": _line(node)} | {names.get(key, key): value for key, value in found.items()}

    def condition(self, node: yaml.Node) -> Condition:
        def globs(value: yaml.Node) -> dict[str, Any]:
            return {"globs": [self.text(item) for item in items(value)], "patterns": self.globs(value)}

        def state(value: yaml.Node) -> dict[str, str | None]:
            if not isinstance(value, yaml.MappingNode):
                return dict.fromkeys(self.among(value, self._state, "state"))
            return {self.one_of(key, self._state, "state"): self.value(wanted) for key, wanted in value.value}

        fields: Fields = {
            "all": lambda value: list(map(self.condition, items(value))),
            "any": lambda value: list(map(self.condition, items(value))),
            "not": self.condition,
            "state": state,
            "passed": self.node_name,
            "within_plan": self.switch,
            "changed": globs,
            "only_changed": globs,
            "files_under": self.whole,
            "lines_under": self.whole,
            "impact_under": self.whole,
        }
        found = self.mapping(node, fields)
        if not found or [] in found.values() or {} in found.values():
            self.fail(node, "expected a condition, such as {files_under: 3}.")
        return found

    def whole(self, node: yaml.Node, most: int = 1_000_000) -> int:
        number = self.number(node, 1, most)
        return int(number) if number.is_integer() else self.fail(node, "expected a whole number.")

    def value(self, node: yaml.Node) -> str:
        if not isinstance(node, yaml.ScalarNode) or not node.tag.startswith("tag:"):
            self.fail(node, "expected text. Put it in quotes if it starts with [, { or !.")
        return "" if is_null(node) else str(node.value).strip()

    def text(self, node: yaml.Node) -> str:
        return self.value(node) or self.fail(node, "expected text here.")

    def node_name(self, node: yaml.Node) -> str:
        return self.one_of(node, self._nodes, "node")

    def among(self, node: yaml.Node, names: Iterable[str], noun: str) -> list[str]:
        return list(dict.fromkeys(self.one_of(item, names, noun) for item in items(node)))

    def one_of(self, node: yaml.Node, names: Iterable[str], noun: str) -> str:
        word, names = self.text(node), list(names)
        if word not in names:
            nearest = get_close_matches(word.lower(), names, 1, 0)
            hint = f"Did you mean {nearest[0]!r}?" if nearest else f"Declare it under `{noun}`."
            self.fail(node, f"no {noun} {word!r}. {hint}")
        return word
