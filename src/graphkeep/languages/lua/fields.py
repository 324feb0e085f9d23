"""The fields of class tables as symbols. Whether a table is a class is known only when the file has ended."""

from typing import NamedTuple

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import Definition
from graphkeep.languages.fields import declare_field


class Setting(NamedTuple):
    name: str
    at: Node  # the name
    node: Node  # spans it
    value: Node | None = None


class Classes(set[str]):
    """The keys of the tables that have methods or a `---@class`."""


class _Settings(dict[str, list[Setting]]):
    """By the key of the table."""


def note_field(b: Builder, table: Definition, setting: Setting) -> None:
    """A metamethod is no field."""
    if not setting.name.startswith("__"):
        b.state(_Settings).setdefault(table.key, []).append(setting)


def adopt_fields(b: Builder, made: Definition, table: Definition) -> None:
    """What a table was given before it got its metatable are fields of the class."""
    for setting in b.state(_Settings).pop(table.key, ()):
        note_field(b, made, setting)
        b.site(f.WRITES, b.member(b.add(f.InstanceOf(b.defined(made))), setting.name), setting.at)


def declare_fields(b: Builder) -> None:
    for key, settings in b.state(_Settings).items():
        for name, _, node, value in settings if key in b.state(Classes) else ():
            declare_field(b, b.facts.definitions[key], name, node, value, is_assignment=True)
