"""The types that JavaScript states in JSDoc comments."""

import re

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.doc_types import split_outside_brackets
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN
from graphkeep.languages.syntax import COMMENT_MARKS, Handlers
from graphkeep.languages.typescript import GLOBAL_NAMES

HANDLERS = Handlers()

# A type with braces of its own, which is an object's, is not read.
TAG = re.compile(r"@(param|returns?|type|typedef|this)\s*\{([^{}]*)\}[ \t]*\[?([\w$.]*)")
IMPORT = re.compile(r"""@import\s+(?:([\w$]+)|\{([^{}]*)\})\s+from\s+["']([^"']+)""")
NAMED = re.compile(r"""(typeof )?(?:import\(["']([^"']+)["']\)\.?)?([\w$.]*?)(?:\.?<(.*)>)?""", re.DOTALL)
FIXED = {
    **dict.fromkeys("string number boolean bigint String Number Boolean".split(), PRIMITIVE),
    **dict.fromkeys(("null", "undefined", "void"), NOTHING),
    **dict.fromkeys(("", "any", "unknown", "object", "Object", "Function", "function"), UNKNOWN),
}
RESULT, RECEIVER, VALUE = "@returns", "@this", "@type"
KEYS = {"return": RESULT, "returns": RESULT, "this": RECEIVER, "type": VALUE}


class Docs(dict[str, str]):
    """The whole comment of each definition, by its key."""


def reads_jsdoc(b: Builder) -> bool:
    return b.path.endswith(("js", "jsx"))


def stated_types(b: Builder, doc: str) -> dict[str, int]:
    """By a parameter's name, or by RESULT, RECEIVER or VALUE."""
    tags = [(tag, text, name) for tag, text, name in TAG.findall(doc) if tag != "typedef"]
    return {KEYS.get(tag, name): _type(b, text) for tag, text, name in tags}


def type_before(b: Builder, node: Node | None) -> int:
    """The `@type` in the comment just before a statement, a field or a parenthesis."""
    comment = node.prev_named_sibling if node is not None and reads_jsdoc(b) else None
    if comment is None or comment.type != "comment" or "@type" not in (text := b.text(comment)):
        return UNKNOWN
    return stated_types(b, COMMENT_MARKS.sub("", text)).get(VALUE, UNKNOWN)


@HANDLERS.on("comment")
def _declarations(b: Builder, node: Node) -> int:
    if b.scope is not b.module or not reads_jsdoc(b) or "@" not in (text := b.text(node)):
        return UNKNOWN
    text = COMMENT_MARKS.sub("", text)
    for default, listed, specifier in IMPORT.findall(text):
        pairs = [["default", default]] if default else [entry.split() for entry in listed.split(",")]
        for words in filter(None, pairs):
            b.bind(words[-1], b.add(f.Imported(specifier, words[0])), variable=True, merges=True)
    for tag, typed, name in TAG.findall(text):
        if tag == "typedef" and name:
            b.bind(name, _type(b, typed), variable=True, merges=True)
    return UNKNOWN


def _type(b: Builder, text: str) -> int:
    choices = split_outside_brackets(text, "|&")
    if len(choices) > 1:
        return b.either([_type(b, choice) for choice in choices])
    text = text.strip(" \t\r\n?!=").removeprefix("readonly ")
    if text in FIXED or text.startswith("..."):
        return FIXED.get(text, UNKNOWN)
    if text.endswith("[]"):
        return b.builtin("Array", _type(b, text[:-2]))
    if text.startswith("(") and text.endswith(")") and "=>" not in text:
        return _type(b, text[1:-1])
    match = NAMED.fullmatch(text)
    return _named_type(b, match) if match else UNKNOWN


def _named_type(b: Builder, match: re.Match[str]) -> int:
    is_value, specifier, dotted, listed = match.groups()
    names = dotted.split(".") if dotted else []
    if specifier:
        named = b.add(f.Imported(specifier))
    elif not names or (names[0] in GLOBAL_NAMES and not b.scope.holder(names[0])):
        # Nothing checks these comments, so `Request` may well mean the project's class.
        return UNKNOWN
    else:
        named = b.lookup(names.pop(0))
    for name in names:
        named = b.member(named, name)
    arguments = tuple([_type(b, argument) for argument in split_outside_brackets(listed, ",")]) if listed else ()
    return named if is_value else b.add(f.InstanceOf(named, arguments))
