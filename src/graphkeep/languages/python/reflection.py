"""The signs in a Python file of functions and members that are looked up by a computed name."""

import re
from collections.abc import Iterable

from tree_sitter import Node

from graphkeep.core.text import word_set
from graphkeep.languages.scan.parsed import Parsed

# By a name that the walk must have seen: how the code goes on if it looks the module's own names up.
OF_MODULE = {
    "globals": (b"globals()",),
    "vars": (b"vars()",),
    "dir": (b"dir()",),
    "__name__": (b"modules[__name__]",),
    "eval": (b"eval(",),
    "getattr": (b"getattr(this,", b"getattr(module,", b"getattr(this.", b"getattr(module."),
}
LOOKUPS = word_set("getattr hasattr dir getmembers vars __dict__ methodcaller attrgetter __getattribute__")
LISTS_MEMBERS = (b"dir(self", b"dir(cls", b"getmembers(self", b"getmembers(cls", b"getmembers(type(self")
# These offer every method of what they are given to a user or a client.
PUBLISHERS = word_set("Fire register_instance")
HOLES = re.compile(r"\{.*\}|%.*s(?=_)|%s")
# A part that is shorter, such as a lone underscore, fits too many names.
NAME_PATTERN = re.compile(r"(?=.*[A-Za-z]{2})\w*\*\w*")


def read_reflection(file: Parsed, strings: Iterable[str]) -> None:
    spelled = file.walk.spelled
    spellings = (spelling for name in OF_MODULE.keys() & spelled for spelling in OF_MODULE[name])
    if file.declared and any(any(file.tokens_at(spelling)) for spelling in spellings):
        for declaration in file.declared.values():
            declaration.is_used_here = "." not in declaration.name
    _mark_proxies(file)
    if not PUBLISHERS.isdisjoint(spelled):
        file.scan.computed_names = ["*"]
    elif not LOOKUPS.isdisjoint(spelled):
        file.scan.computed_names = sorted(set(filter(NAME_PATTERN.fullmatch, map(_pattern_of, strings))))
        if file.declared:
            _mark_dispatchers(file)


def _mark_proxies(file: Parsed) -> None:
    """A class with `__getattr__` stands in for another, so its members may override that one's."""
    for symbol in file.declarable:
        if symbol.name == "__getattr__" and (owner := file.declared.get(symbol.qualified_name.rpartition(".")[0])):
            owner.looks_up_members = True


def _pattern_of(text: str) -> str:
    """Of `handle_{kind}`, or of a part that is joined or compared with a name, such as `visit_` or `_url`."""
    if "{" in text or "%" in text:
        return HOLES.sub("*", text)
    if text.endswith("_") and not text.endswith("__"):
        return text + "*"
    return "*" + text if text.startswith("_") and not text.startswith("__") else ""


def _mark_dispatchers(file: Parsed) -> None:
    """Where a member is called by a name that may come from data, no member of that class can be called dead."""
    listings = (token for spelling in LISTS_MEMBERS for token in file.tokens_at(spelling))
    for token in (*listings, *file.tokens_at(b"getattr(")):
        call, *outer = file.ancestors(token)
        arguments = [file.text(node) for node in call.children[-1].named_children]
        if file.text(token) == "getattr" and not (_is_any_name(arguments) and _is_called(file, outer)):
            continue
        own = [file.field(node, "name") for node in outer if node.type == "class_definition"]
        is_own = bool(own and arguments) and re.match(r"self$|cls$|type\(self|self\.__class__", arguments[0])
        for name in own if is_own else file.declared:
            if name in file.declared:
                file.declared[name].looks_up_members = True


def _is_any_name(arguments: list[str]) -> bool:
    return len(arguments) > 1 and not re.search(r"""["'][^{}"']*[A-Za-z]{2}|\}_*[A-Za-z]{2}""", arguments[1])


def _is_called(file: Parsed, outer: list[Node]) -> bool:
    """At once, or through the variable that it is given to."""
    if outer[0].type == "call":
        return True
    variable = file.field(outer[0], "left") or file.field(outer[0], "name")
    function = next((node for node in outer if node.type == "function_definition"), file.root)
    return variable.isidentifier() and re.search(rf"(?<![\w.]){variable}\(", file.text(function)) is not None
