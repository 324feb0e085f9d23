"""The signs in a file that an object is passed on whole, or that its members are looked up by computed names."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.typescript import GLOBAL_NAMES
from graphkeep.languages.typescript.callers import CLASS, DATA, HANDED, INDEXED, INSTANCE
from graphkeep.languages.typescript.signs import Signs

# What follows a name that is not passed on: a member, an index, or an assignment to it.
FOLLOWER = re.compile(rb"""\s*!?(?:(?:\?\.| as any\))?(\[(?!["'\d]))|\??\.|=(?!=)|\[)""")
# What is done under a new name is not told by the old one.
RENAMED = re.compile(r"([\w$]+) as ")
# A cast, or the type of a field: an enum in such a place has values that come from outside.
DATA_TYPE = re.compile(rb"(?m) as ([A-Z]\w*)|: ([A-Z]\w*)(?:\[\])?(?: \| null)?;?\r?$")
PROVIDED = re.compile(rb"use(?:Class|Existing): *(\w+)")
# In an index, or kept in a variable whose name says what it is for.
COMPUTED_PLACE = re.compile(rb"(?:[\w)\].]\[|(?i:method|handler|action|fn|func|getter|setter)\w* *= *)$")
COMPUTED_NAME = re.compile(rb"""`(\w*)\$\{[^`\n]*\}(\w*)`|["'](\w+)["'] *\+|(?<=\[)[\w.]+ *\+ *["'](\w+)["']""")
TAKING_METHOD = re.compile(r"(?!this\.\w+$)[\w$.?]+\.(?!(?:push|unshift|set|add)$)\w+")
HOLDERS = {
    "variable_declarator": "name",
    "public_field_definition": "name",
    "field_definition": "property",
    "assignment_expression": "left",
}


def read_handing(file: Parsed) -> None:
    signs = file.walk.state(Signs)
    handed, indexed = _passed_names(file, signs)
    found = {CLASS + name for name, _ in signs.classes if name in file.declared}
    for variable, made in _instances(file, signs):
        found.add(f"{INSTANCE}{variable}={made}" if variable else HANDED + made)
        # A local variable or a field is known by no other sign.
        found.update(kind + made for kind, names in ((HANDED, handed), (INDEXED, indexed)) if variable in names)
    found.update(INDEXED + made for node in signs.constructions if (made := _given_to_method(file, node)))
    shared = {*file.walk.module.bindings, *(members.rpartition(".")[2] for _, members in file.mentions.uses)}
    found.update(HANDED + name for name in handed if name in shared or name[0].isupper())
    found.update(INDEXED + name for name in indexed if name in shared or name[0].isupper())
    # An injected field is named for its class.
    found.update(INDEXED + name[0].upper() + name[1:] for name in indexed if not name.islower())
    found.update(INDEXED + name.decode() for name in PROVIDED.findall(file.source))
    found.update(DATA + (cast or field).decode() for cast, field in DATA_TYPE.findall(file.source))
    found.update(HANDED + old for node in signs.listings for old in RENAMED.findall(file.text(node)))
    file.scan.signs += sorted(found)
    file.scan.computed_names = sorted(set(_computed_names(file.source)))


def _passed_names(file: Parsed, signs: Signs) -> tuple[set[str], set[str]]:
    handed, indexed, source = set(), set(), file.source
    for node in signs.values:
        start, end = node.byte_range
        if (follower := FOLLOWER.match(source, end)) is None:
            handed.add(source[start:end])
        elif follower[1]:
            indexed.add(source[start:end])
    return _decoded(handed), _decoded(indexed)


def _decoded(names: set[bytes]) -> set[str]:
    return {name.decode(errors="replace") for name in names if name}


def _instances(file: Parsed, signs: Signs) -> Iterator[tuple[str, str]]:
    """The variable or field that takes each new object, which is empty if it is passed on at once, and its class."""
    for node in signs.constructions:
        made = file.field(node, "constructor").rpartition(".")[2]
        around = node.parent if made.isidentifier() and made not in GLOBAL_NAMES else None
        if around is not None and around.type not in ("member_expression", "throw_statement", "expression_statement"):
            yield _holder(file, around, made), made


def _given_to_method(file: Parsed, construction: Node) -> str:
    """The class of a new object that goes straight to another's method, which may be a plugin's."""
    made = file.field(construction, "constructor").rpartition(".")[2]
    around = construction.parent if made.isidentifier() and made not in GLOBAL_NAMES else None
    call = around.parent if around is not None and around.type == "arguments" else None
    return made if call is not None and TAKING_METHOD.fullmatch(file.field(call, "function")) else ""


def _holder(file: Parsed, around: Node, made: str) -> str:
    name = file.field(around, HOLDERS[around.type]).rpartition(".")[2] if around.type in HOLDERS else ""
    if around.type == "export_statement" or name == "exports":
        # Importers choose the name, and mostly this one.
        return made[0].lower() + made[1:]
    return name if name.isidentifier() else ""


def _computed_names(source: bytes) -> Iterator[str]:
    for match in COMPUTED_NAME.finditer(source) if b"[" in source else ():
        start, end = match[1] or match[3] or b"", match[2] or match[4] or b""
        if len(start + end) > 1 and COMPUTED_PLACE.search(source, max(match.start() - 40, 0), match.start()):
            yield f"{start.decode()}*{end.decode()}"
