"""ERB templates. The code of all the tags is one program, so a block may span them.

The template is the definition with the empty name, so rendering it is a call of its file.
"""

import re
from functools import cache

import tree_sitter_ruby
from tree_sitter import Language, Node, Parser

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import Definition
from graphkeep.languages.language import Embedded
from graphkeep.languages.ruby import views
from graphkeep.languages.ruby.definitions import finish

# One that is never closed takes the rest of the file, so no text is searched twice.
TAG = re.compile(rb"<%(?P<kind>=+|[-#%])?(?P<code>.*?)(?:[-=]?(?P<end>%>)|\Z)", re.DOTALL)
NOT_LINE_END = re.compile(rb"[^\n]")
MAY_BE_COMMENT = re.compile(rb"#(?!\{)")


def unpack(source: bytes) -> Embedded:
    code = bytearray(NOT_LINE_END.sub(b" ", source))
    for tag in TAG.finditer(source):
        if tag["end"] and tag["kind"] not in (b"#", b"%") and (statements := _uncommented(tag["code"])).strip():
            code[tag.start("code") : tag.start("code") + len(statements)] = statements
            code[tag.start("end")] = ord(";")
    return Embedded(bytes(code), "rb", _walk)


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_ruby.language()))


def _uncommented(code: bytes) -> bytes:
    """A comment on the last line would swallow the tags after it."""
    if not MAY_BE_COMMENT.search(code, code.rfind(b"\n") + 1):
        return code
    last = _parser().parse(code + b"\n").root_node.descendant_for_byte_range(len(code) - 1, len(code))
    return code[: last.start_byte] if last is not None and last.type == "comment" else code


def _walk(b: Builder, nodes: list[Node], _grammar: Language) -> None:
    if view := views.view_at(b.path):
        b.state(views.Walked).view = view
        b.facts.definitions[""] = Definition("", SymbolKind.CLASS)
        for name in (view.name, f"{view.name}.{view.format}"):
            b.share(views.VIEWS, name, b.add(f.Defined("")))
        if not view.is_sidecar and "/_" not in view.name:
            # An action needs no method, and may inherit one.
            implicit = b.anonymous(SymbolKind.OBJECT)
            implicit.bases.append(b.add(f.Named(views.STATE, view.folder + "/")))
            b.share(views.STATE, view.name, b.defined(implicit))
    for node in nodes:
        b.visit(node)
    finish(b)
