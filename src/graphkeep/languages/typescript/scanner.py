"""What a TypeScript or JavaScript file offers and uses."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.naming import is_declaration
from graphkeep.languages.scan.offers import offered_nodes, origins_of
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.scan.uses import chains_in, uses_of
from graphkeep.languages.syntax import child_of_type, parts
from graphkeep.languages.typescript.ambient import SCRIPTS
from graphkeep.languages.typescript.auto_imports import AUTO_IMPORTED, IMPORTED_FOLDERS
from graphkeep.languages.typescript.declarations import declare_all
from graphkeep.languages.typescript.handing import read_handing
from graphkeep.languages.typescript.load_order import defer_forward_imports
from graphkeep.languages.typescript.loading import loaded_modules, read_loadings
from graphkeep.languages.typescript.signs import Signs
from graphkeep.languages.typescript.workspaces import note_packages

# A universal module is written for a page or a loader outside the repository.
PROGRAM_SIGNS = (b"require.main", b"import.meta.main", b"define.amd")
AMBIENT_STATEMENTS = (b"declare global", b"declare module", b"export declare const")
# SVGR writes a component for each picture in a folder.
SVGR_ICON = re.compile(rb"(?m)^const Svg\w+ = \(?props\b.*=> \(?\s*<svg\b")
BUILD_OUTPUT = re.compile(rb"""\n(?://# sourceMappingURL=|Object\.defineProperty\(exports, ["']__esModule|/\*{6}/ )""")
# How Supabase's types start, and the components that ReUI's registry installs.
UNMARKED_OUTPUT = re.compile(rb"\W*export type Json =[^{]*\{ \[key: string\]: Json|// Title: .*\n// Description: ")
TYPE_STATEMENT = re.compile(r"(?:import|export)\s+type\b(?!\s*(?:,|from\b))")


def _scan(file: Parsed) -> None:
    scan, facts, signs = file.scan, file.facts, file.walk.state(Signs)
    offered = offered_nodes(facts)
    origins = {origin: name for name, node in offered.items() for origin in origins_of(facts, node)}
    aliases = loaded_modules(facts)
    as_values, as_types = (chains_in(facts.nodes, reads, aliases) for reads in (file.walk.reads, signs.type_reads))
    uses = uses_of(facts, as_values | as_types, lambda node: (node.specifier, node.name) in origins)
    # The walk takes `exports` for an import of the file itself.
    itself = "./" + file.path.rpartition("/")[2]
    file.mentions.uses = sorted(use for use in uses if use[0] != itself)
    declare_all(file, {name: alias for (specifier, name), alias in origins.items() if not specifier})
    scan.has_code = any(not is_comment for _, is_comment in file.leading())
    scan.is_program = file.source.startswith(b"#!") or file.has_in_code(*PROGRAM_SIGNS) or _declares_globals(file)
    scan.is_generated |= _is_built(file)
    scan.is_script = not offered and not facts.reexported
    is_plain = not facts.reexported and origins == {("", name): name for name in offered} and "default" not in offered
    if is_plain and IMPORTED_FOLDERS.match(file.path):
        scan.signs.append(AUTO_IMPORTED)
    _mark_imports(file, {start for start, _ in as_types} - {start for start, _ in as_values}, offered)
    defer_forward_imports(file)
    read_loadings(file, signs.loadings)
    read_handing(file)
    note_packages(file)


def _is_built(file: Parsed) -> bool:
    """By a tool that writes no header."""
    if b"export default Svg" in file.source and SVGR_ICON.search(file.source):
        return True
    if UNMARKED_OUTPUT.match(file.source):
        return True
    return file.path.endswith("js") and BUILD_OUTPUT.search(file.source) is not None


def _declares_globals(file: Parsed) -> bool:
    """The compiler shows every file the types of one that is no module."""
    has_types = any(symbol.kind in (SymbolKind.INTERFACE, SymbolKind.TYPE) for symbol in file.symbols)
    if has_types and SCRIPTS in file.facts.sees_globals:
        return True
    tokens = (token for spelling in AMBIENT_STATEMENTS for token in file.tokens_at(spelling))
    return any(token.start_point[1] == 0 for token in tokens)


def _mark_imports(file: Parsed, only_types: set[f.Imported | f.Free], offered: dict[str, int]) -> None:
    is_all_types = is_declaration(file.path)
    for item in file.mentions.imports:
        around = file.around(item.line, item.column)
        call = next((node for node in around if "call" in node.type), None)
        item.deferred |= call is not None and file.field(call, "function") == "import"
        statement = next((node for node in around[:3] if node.child_by_field_name("source") is not None), None)
        if is_all_types or statement is None or not statement.type.endswith("statement"):
            item.type_only = is_all_types
            continue
        # The compiler also drops an import whose names only ever stand for types.
        erased = [
            is_marked or (f.Imported(item.specifier, name) in only_types and local not in offered)
            for name, local, is_marked in _names_in(file, statement)
        ]
        item.type_only = TYPE_STATEMENT.match(file.text(statement)) is not None or (bool(erased) and all(erased))


def _names_in(file: Parsed, statement: Node) -> Iterator[tuple[str, str, bool]]:
    """What an import or a re-export takes: the name there, the name here, and whether it is marked as a type."""
    listed = parts(child_of_type(statement, "export_clause"))
    for part in parts(child_of_type(statement, "import_clause")):
        if part.type == "named_imports":
            listed += parts(part)
        else:
            yield "default" if part.type == "identifier" else "", file.text(part), False
    for part in listed:
        name = file.field(part, "name").strip("'\"")
        yield name, file.field(part, "alias") or name, child_of_type(part, "type") is not None


SCANNER = _scan
