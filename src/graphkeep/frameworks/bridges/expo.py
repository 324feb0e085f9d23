"""Expo modules: each function in a module's definition is a method of its class, and JavaScript's calls reach it."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from graphkeep import languages
from graphkeep.core.kinds import SymbolKind
from graphkeep.frameworks.bridges.native_modules import Script, classes_in, constant, register
from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Frame
from graphkeep.languages.facts import Definition
from graphkeep.languages.names import Family
from graphkeep.languages.native import define

PACKAGES = ("expo", "expo-modules-core")
LOADERS = ("requireNativeModule", "requireOptionalNativeModule")

NAME = re.compile(rb'\b(Name)\s*\(\s*("[^"]*"|[\w.]+)\s*\)')
MEMBER = re.compile(rb'\b((?:Async)?Function|Property)\s*(?:<[^("]*>)?\(\s*"(\w+)"')
# What is declared inside these belongs to a view or a shared object, not to the module.
INNER_DEFINITION = re.compile(rb"(?:View|Class)\s*[(<]")
BLOCKS = frozenset({"statements", "lambda_literal", "block"})


def read(file: TracedFile) -> None:
    if languages.platform_of(file.path) == Family.TYPESCRIPT:
        _script(file)
        return
    for owner, node in classes_in(file):
        if "ModuleDefinition" in file.text(node):
            names = (constant(file, match[2].decode()) for match, _ in _statements(file, node, NAME))
            name = next(names, f.qualified_name(owner.key))
            register(file, filter(None, [name]), _members(file, owner, node))


def _script(file: TracedFile) -> None:
    script = Script(file)
    script.members_of(PACKAGES, "NativeModulesProxy")
    for call, function, name in script.calls():
        callee = file.value_at(function.child_by_field_name("property") or function)
        if any(script.is_imported(callee, PACKAGES, loader) for loader in LOADERS):
            script.result_of(call, [name])
    script.finish()


def _members(file: TracedFile, owner: Definition, declaration: Node) -> dict[str, int]:
    members = {}
    for match, statement in _statements(file, declaration, MEMBER):
        name, brace = match[2].decode(), file.source.find(b"{", match.end(), statement.end_byte)
        body = file.root.descendant_for_byte_range(brace, brace + 1) if brace > 0 else None
        with file.within(Frame(prefix=f.qualified_name(owner.key))):
            member = define(
                file, name, SymbolKind.PROPERTY if match[1] == b"Property" else SymbolKind.METHOD, statement, body
            )
        members[name] = file.defined(member)
        for site in file.facts.sites:
            if statement.start_point <= (site.line - 1, site.column) < statement.end_point:
                site.source = f.qualified_name(member.key)
    return members


def _statements(file: TracedFile, module: Node, pattern: re.Pattern[bytes]) -> Iterator[tuple[re.Match[bytes], Node]]:
    """The module's own statements that start so, and not such text in a comment, a string or an argument."""
    for match in pattern.finditer(file.source, module.start_byte, module.end_byte):
        node = file.root.descendant_for_byte_range(*match.span(1))
        while node is not None and node.start_byte == match.start() and node.parent is not None:
            if node.parent.type in BLOCKS:
                yield from [] if _is_inner(file, node) else [(match, node)]
                break
            node = node.parent


def _is_inner(file: TracedFile, statement: Node) -> bool:
    around = statement.parent
    while around is not None and (around.type in BLOCKS or not INNER_DEFINITION.match(file.source, around.start_byte)):
        around = around.parent
    return around is not None
