"""What may be dead at the top of a module: functions, types and constants, exported or not."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.contracts import note_table
from graphkeep.languages.naming import is_declaration
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.scan.record import Declaration, Scope
from graphkeep.languages.syntax import first_part, parts
from graphkeep.languages.typescript.ambient import SCRIPTS
from graphkeep.languages.typescript.effects import is_inert
from graphkeep.languages.typescript.members import Members, on_own_lines
from graphkeep.languages.typescript.names import unwrapped
from graphkeep.languages.typescript.signs import Signs

VARIABLES = ("lexical_declaration", "variable_declaration")
ROW_KINDS = (SymbolKind.VARIABLE, SymbolKind.TYPE)
# The compiler reads these for JSX. A name without a letter is no word.
IMPLICIT_NAMES = re.compile(r"React|h|Fragment|\W+")
# It is there for the compiler to check.
TYPE_CHECK = re.compile(r"(?:type|const|let) _.*|_\w* ?:.*|type \w+ = (?:Assert|Expect)\w*<.*")
# By custom each schema, table or store has one beside it.
DERIVED_TYPE = re.compile(r"type \w+ =[^{|]*\btypeof ")
DESCRIPTION = re.compile(rb"([\w$]+)\.(displayName|propTypes|defaultProps)\s*=")
DOC_TYPE = re.compile(rb"@(?:type|typedef|param|returns?|prop|property|extends|implements|satisfies|jsx\w*)\b.*")
# The generator of shadcn/ui and its ports writes each component with all its parts.
KIT_PATH = re.compile(r"(?:^|/)ui/(?:src/(?:components/)?)?[a-z-]+(?:\.[jt]sx|/index\.ts)$")
MIN_PARTS = 4
ICON_SET = re.compile(r"(?i)(?:^|[/-])(?:icons|logos|svgs)(?:/index)?\.[jt]sx$")
KIT_SIGN = re.compile(rb"radix-ui|class-variance-authority|data-slot=|import \{ cn \}|\.(?:vue|svelte)['\"]")


def declare_all(file: Parsed, aliases: dict[str, str]) -> None:
    """`aliases` has the name under which each export is offered."""
    file.listings += file.walk.state(Signs).listings
    file.exports(aliases)
    if file.tokens is not None and _is_module(file) and not is_declaration(file.path):
        _declare_top_level(file, aliases)
    is_kit = bool(KIT_PATH.search(file.path) and KIT_SIGN.search(file.source))
    is_set = bool(ICON_SET.search(file.path)) or _has_many_parts(file, aliases)
    for symbol in file.declarable:
        if declaration := file.declared.get(symbol.qualified_name):
            declaration.is_minor |= is_set and declaration.name[0].isupper()
            declaration.is_default = aliases.get(declaration.name) in ("default", f.WHOLE_MODULE)
            declaration.is_registered |= is_kit or "@public" in symbol.doc
    rows = (symbol for symbol in file.declarable if symbol.kind in ROW_KINDS and symbol.end_line <= symbol.line + 2)
    note_table(file.scan, [symbol.qualified_name for symbol in rows if symbol.qualified_name in aliases])
    if file.path.endswith(("js", "jsx")):
        file.also_spelled += DOC_TYPE.findall(file.source)


def _has_many_parts(file: Parsed, aliases: dict[str, str]) -> bool:
    """A component in the style of a kit, which offers each of its parts."""
    names = [name for name in aliases if name[:1].isupper()]
    return file.path.endswith("sx") and len(names) >= MIN_PARTS and KIT_SIGN.search(file.source) is not None


def _is_module(file: Parsed) -> bool:
    """The names of a classic script are globals, for any page, plugin or host to call."""
    is_universal = b"typeof module" in file.source or b"typeof exports" in file.source
    return SCRIPTS not in file.facts.sees_globals and not is_universal


def _declare_top_level(file: Parsed, aliases: dict[str, str]) -> None:
    symbols = {symbol.qualified_name: symbol for symbol in file.declarable}
    members = Members(file, symbols)
    # A page may load a script that offers nothing, and call its functions from an attribute.
    own_scope = Scope.FILE if aliases or file.path.endswith(("ts", "tsx")) else Scope.PROJECT
    is_evaluated = "eval" in file.walk.spelled
    for node, is_alone in _declaring_nodes(file):
        name = file.field(node, "name")
        if not (symbol := symbols.get(name)) or IMPLICIT_NAMES.fullmatch(name):
            continue
        is_private = name not in aliases
        declaration = file.declare(symbol, own_scope if is_private else Scope.MODULE, is_private=is_private)
        declaration.is_used_here |= is_evaluated or (is_private and not is_alone)
        declaration.is_used_here |= is_private and TYPE_CHECK.fullmatch(symbol.signature) is not None
        declaration.is_minor |= node.type == "type_alias_declaration" and bool(DERIVED_TYPE.match(file.text(node)))
        if node.type == "enum_declaration" and aliases.get(name, name) == name:
            members.of_enum(node, name)
        elif node.type == "variable_declarator" and _is_value(file, node):
            _declare_value(file, declaration, node, is_alone=is_alone)
            if name in file.inert and aliases.get(name, name) == name:
                members.of_object(node, name)
    for name, node in file.walk.state(Signs).classes:
        if name in file.declared and symbols[name].kind == SymbolKind.CLASS:
            members.of_class(node, name)


def _declaring_nodes(file: Parsed) -> Iterator[tuple[Node, bool]]:
    """Each with whether its lines hold nothing else."""
    for statement, is_alone in on_own_lines(file.root):
        node = statement.child_by_field_name("declaration") or statement
        if node.type in VARIABLES:
            declarators = parts(node)
            yield from ((declarator, is_alone and len(declarators) == 1) for declarator in declarators)
        elif node.type.endswith("declaration"):
            yield node, is_alone
        elif description := DESCRIPTION.match(file.source, node.start_byte):
            _list_description(file, node, description[2])


def _list_description(file: Parsed, statement: Node, attribute: bytes) -> None:
    """`Card.displayName = "Card"` is a part of the component, and no use of it."""
    assignment = first_part(statement) or statement
    value = assignment.child_by_field_name("right")
    file.listings.append(assignment.child_by_field_name("left") or assignment)
    if attribute == b"displayName" and value in file.walk.strings:
        file.listings.append(value)
        file.walk.strings.remove(value)


def _is_value(file: Parsed, declarator: Node) -> bool:
    value = unwrapped(declarator.child_by_field_name("value"))
    return value is None or value.child_by_field_name("body") is None


def _declare_value(file: Parsed, declaration: Declaration, declarator: Node, *, is_alone: bool) -> None:
    if not is_inert(file, declarator.child_by_field_name("value")):
        declaration.is_used_here = True
    elif is_alone:
        file.inert.add(declaration.name)
