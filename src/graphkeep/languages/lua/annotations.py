"""What the `---@` comments of the Lua language server say. Their classes have names of their own, project-wide."""

import re

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.doc_types import doc_type, leading_type, sequence_of
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN, Definition
from graphkeep.languages.lua.fields import Classes, Setting, note_field

CLASS = re.compile(r"^@class +(?:\(\w+\) +)?([\w.]+)(?: *: *([\w.]+))?", re.MULTILINE)
NAMED_TAG = re.compile(r"^@(param|field) +(?:(?:public|private|protected|package) +)?(\w+)\?? +(.+)", re.MULTILINE)
CLASS_MARK = "@"


def _type_in(b: Builder, text: str) -> int:
    def named(name: str, arguments: tuple[int, ...]) -> int:
        if name in ("string", "number", "integer", "boolean", "nil"):
            return NOTHING if name == "nil" else PRIMITIVE
        if name == "table" and arguments:
            return sequence_of(b, arguments[-1])
        if name in ("table", "any", "function", "self"):
            return UNKNOWN
        return b.add(f.InstanceOf(places.look_in(b, CLASS_MARK + name, f.TYPES, [places.namespace(b, "")])))

    return doc_type(b, leading_type(text)[0].rstrip(",:"), named)


def stated_type(b: Builder, doc: str, tag: str) -> int:
    match = re.search(rf"^@{tag} +(.+)", doc, re.MULTILINE) if "@" in doc else None
    return _type_in(b, match[1]) if match else UNKNOWN


def stated_types(b: Builder, doc: str, tag: str) -> dict[str, int]:
    return {name: _type_in(b, text) for found, name, text in NAMED_TAG.findall(doc) if found == tag}


def note_stated_fields(b: Builder, table: Definition, first: Node, statement: Node) -> None:
    """Those of the last `---@class` in the comments from `first` up to the table's statement."""
    stated: list[Setting] = []
    comment: Node | None = first
    while comment is not None and comment.start_byte < statement.start_byte:
        text = b.text(comment).lstrip("- ")
        if CLASS.match(text):
            stated = []
        elif (tag := NAMED_TAG.match(text)) and tag[1] == "field":
            stated.append(Setting(tag[2], comment, comment))
        comment = comment.next_named_sibling
    for setting in stated:
        note_field(b, table, setting)


def describe_class(b: Builder, doc: str, table: Definition) -> None:
    """Of several classes in one comment, the last is the table below it."""
    for match in list(CLASS.finditer(doc))[-1:]:
        places.publish(b, CLASS_MARK + match[1], table, "")
        b.state(Classes).add(table.key)
        if match[2]:
            table.bases.append(_type_in(b, match[2]))
        for name, value in stated_types(b, doc[match.end() :], "field").items():
            if value != UNKNOWN:
                b.add_member(table, name, value)
