"""The text of `.graphkeep.yml`: checking it, with the line of each mistake, and adding a scope to it."""

import json
import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from typing import Any, NamedTuple

import yaml

from graphkeep.core.config.model import OFF, SEVERITIES, Pattern
from graphkeep.core.config.yaml_reader import Fields, Reader, compose, is_null, items
from graphkeep.core.own_files import CONFIG_NAME

# Claude Code replaces longer context with a short preview.
MAX_BUDGET = 9500
MIN_BUDGET = 500
# The agent ends a hook that takes much longer.
MAX_DEADLINE = 20


def parse_config(text: str, name: str) -> dict[str, Any]:
    return _ConfigReader(name).config(compose(text, name))


class _ConfigReader(Reader):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._layers_named: list[yaml.Node] = []

    def config(self, top: yaml.Node | None) -> dict[str, Any]:
        fields: Fields = {
            "scope": lambda node: self.globs(node, anchored=True),
            "exclude": self.globs,
            "hooks": self.hooks,
            "cards": self.switch,
            "deep": lambda node: self.mapping(node, {"language": self.language}),
            "store": lambda node: self.mapping(node, {"persist": self.switch}),
            "entries": self.globs,
            "layers": lambda node: self.named(node, self.globs, 'domain: ["src/domain/**"]'),
            "forbidden": self.forbidden,
            "rules": lambda node: self.named(node, self.rule, "god-package: off"),
            "gate": lambda node: self.mapping(node, {"fail_on": lambda value: self.choice(value, SEVERITIES)}),
            "findings_block": self.switch,
        }
        settings = self.mapping(top, fields)
        layers = settings.get("layers", {})
        for node in self._layers_named:
            if node.value not in layers:
                nearest = get_close_matches(node.value.lower(), layers, 1, 0)
                hint = f"Did you mean {nearest[0]!r}?" if nearest else "Declare it under `layers`."
                self.fail(node, f'no layer {node.value!r}. {hint} A library is written "ext:NAME", after `to`.')
        return settings

    def hooks(self, node: yaml.Node) -> dict[str, Any]:
        fields: Fields = {
            "prompt": self.switch,
            "post_tool": self.switch,
            "search": self.switch,
            "gate": self.switch,
            "budget": lambda value: int(self.number(value, MIN_BUDGET, MAX_BUDGET)),
            "deadline": lambda value: self.number(value, 0, MAX_DEADLINE),
        }
        return self.mapping(node, fields)

    def language(self, node: yaml.Node) -> str:
        """It goes into a model's instructions, so it may be no sentence."""
        name = str(node.value).strip().lower().replace("_", "-")
        if is_null(node) or not re.fullmatch(r"[^\W\d][^\s!-,./:-@\[-`{-~]{1,15}(?: \w{2,12})?", name):
            self.fail(node, "expected a language's code or name, such as ko, pt-BR or German.")
        return name

    def named(self, node: yaml.Node, read: Callable[[yaml.Node], object], example: str) -> dict[str, Any]:
        """A mapping whose keys are the user's to choose."""
        if not is_null(node) and not isinstance(node, yaml.MappingNode):
            self.fail(node, f"expected `name: value` lines, such as `{example}`.")
        return self.mapping(node, {self.word(key): read for key, _ in node.value} if not is_null(node) else {})

    def word(self, node: yaml.Node) -> str:
        if not isinstance(node, yaml.ScalarNode) or is_null(node):
            self.fail(node, 'expected a name. Write a library in quotes and without a space: "ext:NAME".')
        return str(node.value)

    def choice(self, node: yaml.Node, choices: tuple[str, ...]) -> str:
        word = str(node.value).lower().replace("warning", "warn").replace("false", OFF)
        return word if word in choices else self.fail(node, f"expected one of {', '.join(choices)}.")

    def rule(self, node: yaml.Node) -> tuple[str, str, dict[str, Any]]:
        place, severities = f"{self._name}:{node.start_mark.line + 1}", (*SEVERITIES, OFF)
        if not isinstance(node, yaml.MappingNode):
            return place, "" if str(node.value).lower() in ("on", "true") else self.choice(node, severities), {}
        # With a word for its value, a key can only be a slip for `severity`.
        fields = {self.word(key): self.parameter for key, value in node.value if not str(value.value).isalpha()}
        settings = self.mapping(node, fields | {"severity": lambda value: self.choice(value, severities)})
        return place, settings.pop("severity", ""), settings

    def parameter(self, node: yaml.Node) -> float:
        number = self.number(node, 0, 1_000_000)
        return number if "." in node.value else int(number)

    def forbidden(self, node: yaml.Node) -> list[tuple[str, str]]:
        pairs = []
        for item in items(node):
            ends = self.mapping(item, {"from": items, "to": items})
            if len(ends) < 2:
                self.fail(item, "expected `from` and `to`, as in {from: domain, to: services}.")
            pairs += [(self.word(source), self.word(target)) for source in ends["from"] for target in ends["to"]]
            self._layers_named += [*ends["from"], *(end for end in ends["to"] if not re.match(r"ext:\S", end.value))]
        return pairs


class Written(NamedTuple):
    """A setting that names something in the repository."""

    key: str  # "scope", "entries" or "layers" for a pattern; "layer", "to" or "forbidden" for a name or an empty rule
    line: int
    text: str
    patterns: tuple[Pattern, ...] = ()
    layer: str = ""


def written_settings(text: str) -> Iterator[Written]:
    """Of a project's config that has been read without an error."""
    reader = Reader(CONFIG_NAME)

    def written(key: str, node: yaml.Node) -> Written:
        return Written(key, node.start_mark.line + 1, str(node.value))

    def globs(key: str, node: yaml.Node) -> Iterator[Written]:
        for item in items(node):
            patterns = tuple(reader.globs(item, anchored=key == "scope"))
            if all(selects for _, selects in patterns):
                yield written(key, item)._replace(patterns=patterns)

    for key, value in _pairs(compose(text, CONFIG_NAME)):
        if key.value in ("scope", "entries"):
            yield from globs(key.value, value)
        for name, patterns in _pairs(value) if key.value == "layers" else ():
            yield written("layer", name)
            yield from (glob._replace(layer=name.value) for glob in globs("layers", patterns))
        for rule in items(value) if key.value == "forbidden" else ():
            ends = {end.value: items(names) for end, names in _pairs(rule)}
            yield from (written("to", target) for target in ends["to"])
            if all(source.value == target.value for source in ends["from"] for target in ends["to"]):
                yield written("forbidden", rule)


def _pairs(node: yaml.Node | None) -> list[tuple[yaml.Node, yaml.Node]]:
    return node.value if isinstance(node, yaml.MappingNode) else []


def with_scope(text: str, name: str, folders: list[str]) -> str:
    """The file's text with `scope` set. All else in it stays as it is."""
    parse_config(text, name)
    setting = f"scope: {json.dumps(folders, ensure_ascii=False)}"
    root = compose(text, name)
    pairs = _pairs(root)
    for key, value in pairs:
        if key.value == "scope":
            listed = value.value if isinstance(value, yaml.SequenceNode) else [value]
            if [item.value for item in listed] == folders:
                return text
            last = value if not isinstance(value, yaml.SequenceNode) or value.flow_style else listed[-1]
            return text[: key.start_mark.index] + setting + text[last.end_mark.index :]
    newline = "\r\n" if "\r\n" in text else "\n"
    if not pairs:
        return text + (newline if text and not text.endswith("\n") else "") + setting + newline
    first = pairs[0][0].start_mark
    separator = ", " if isinstance(root, yaml.MappingNode) and root.flow_style else newline + " " * first.column
    return text[: first.index] + setting + separator + text[first.index :]
