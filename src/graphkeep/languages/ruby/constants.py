"""Constants. They are found by their full names wherever they are declared, which is also what autoloading gives."""

import re

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.doc_types import doc_type
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.ruby.context import CONSTANTS, context
from graphkeep.languages.syntax import Handlers

HANDLERS = Handlers()

CONSTANT_PATH = re.compile(r"(?:::)?[A-Z]\w*(?:::[A-Z]\w*)*")
DESCRIBED = {"ActiveRecord::Base": "ActiveRecordBase"}
YARD_RETURN = re.compile(r"^@return +\[(.+?)\]", re.MULTILINE)
YARD_PARAMETER = re.compile(r"^@param +(?:(\w+):? +)?\[(.+?)\](?: +(\w+))?", re.MULTILINE)


def constant(b: Builder, written: str, but: str = "") -> int:
    """The modules around the code come first, then its class's ancestors, then the top. `but` is passed over."""
    if described := DESCRIBED.get(written.removeprefix("::")):
        return b.add(f.Free(described))
    *path, name = written.removeprefix("::").split("::")
    around = context(b)
    nesting = () if written.startswith("::") else around.nesting
    lexical = [".".join([outer, *path]) for outer in nesting]
    searched = [places.namespace(b, namespace) for namespace in lexical if f"{namespace}.{name}" != but]
    if nesting and around.owner and not path:
        searched += [b.member(base, CONSTANTS) for base in around.owner.bases]
    searched.append(places.namespace(b, ".".join(path)))
    if path:
        searched.append(b.member(b.add(f.InstanceOf(constant(b, written.rpartition("::")[0]))), CONSTANTS))
    return places.look_in(b, name, f.TYPES | f.VALUES, searched)


def use_constant(b: Builder, at: Node, action: int = f.REFERENCES, but: str = "") -> int:
    """For any expression that may be a class."""
    written = b.text(at)
    if at.type not in ("constant", "scope_resolution") or not CONSTANT_PATH.fullmatch(written):
        value = b.visit_children(at) if at.type in ("constant", "scope_resolution") else b.visit(at)
        if action == f.CALLS and value != UNKNOWN:
            b.site(f.CALLS_VARIABLE, value, at)
        return value
    value = constant(b, written, but)
    b.site(action, value, at, written.rpartition(":")[2] if action == f.CALLS else "")
    return value


HANDLERS.on("constant", "scope_resolution")(use_constant)


def stated_return(b: Builder, doc: str) -> int:
    return b.either([_yard_type(b, text) for text in YARD_RETURN.findall(doc)] or [UNKNOWN])


def stated_parameters(b: Builder, doc: str) -> dict[str, int]:
    return {before or after: _yard_type(b, text) for before, text, after in YARD_PARAMETER.findall(doc)}


def _yard_type(b: Builder, text: str) -> int:
    owner = context(b).owner

    def named(name: str, arguments: tuple[int, ...]) -> int:
        if owner and name in owner.type_parameters:
            return b.add(f.TypeParameter(name))
        if owner and name == "self":
            return b.add(f.Receiver(owner.key))
        if name in ("Object", "Class", "Module") or not CONSTANT_PATH.fullmatch(name):
            return NOTHING if name in ("nil", "false") else UNKNOWN
        return b.add(f.InstanceOf(constant(b, name), arguments))

    return doc_type(b, text, named)
