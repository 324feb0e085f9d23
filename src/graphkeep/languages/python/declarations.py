"""Which of a Python file's symbols can be dead code, and what their decorators and bases say of them."""

import re
from collections import Counter, defaultdict

from tree_sitter import Node

from graphkeep.core.kinds import CLASS_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.text import word_set
from graphkeep.languages.facts import Imported
from graphkeep.languages.python.overriding import qualified_base
from graphkeep.languages.scan.parsed import EXPORTED_KINDS, Parsed
from graphkeep.languages.scan.record import Declaration, Scope

# Any other decorator may hand its function to a framework.
INERT_DECORATORS = word_set("""
    abstractmethod asynccontextmanager atomic cache cached contextmanager csrf_exempt dataclass dataclass_transform
    define deprecated final frozen login_required lru_cache mutable no_type_check overload permission_required
    require_GET require_POST require_http_methods retry runtime_checkable s singledispatch total_ordering unique wraps
    cached_property classmethod classproperty deleter getter hybrid_property property setter staticmethod
""")
MAIN_GUARD = r"""__name__\s*(?:==|in)\s*[(\[]?["']__main__|__main__["']\s*==\s*__name__"""
# A library may read any name of such a module.
SETTINGS_PATH = re.compile(r"(?i)settings|conf(?:ig\w*)?(?:\.py|/)|defaults\.py|version\w*\.py|(?:^|/)__about__")
CONSTANT = re.compile(r"_?[A-Z][A-Z\d_]+")
CALLED = re.compile(r"\b(\w++)\(")
QUOTED = re.compile(r"\"[^\"\n]*+\"|'[^'\n]*+'|#.*")
WITHOUT_EFFECT = word_set("""
    _ Decimal Path TypeVar abspath bool compile date datetime dedent dict dirname float format frozenset get getenv
    gettext_lazy int join list lower range resolve set sorted split str strip timedelta tuple
""")
ONE_ASSIGNMENT = re.compile(r"\s*\w+\s*(?::[^=]*)?=(?!\s*[\w.]+\s*=[^=])")
NUMBERED = re.compile(r"[^=]*= *(?:1 *<< *)?\d\b")
TABLE_SIZE = 4
LOOSE_PREFIXES = ("", "DEFAULT", "MAX", "MIN", "OLD")
HOLDS_DEFINITIONS = ("if_statement", "try_statement", "clause", "block")
MEMBERS = (SymbolKind.METHOD, SymbolKind.PROPERTY)


def declare(file: Parsed) -> None:
    has_settings = SETTINGS_PATH.search(file.path) is not None
    guarded = [node for node in file.root.named_children if is_main_block(file, node)]
    classes, assignments = set(), Counter(symbol.qualified_name for symbol in file.declarable)
    for symbol in file.declarable:
        # What is defined under the guard does not exist for an importer.
        if symbol.name.endswith("_") or any(n.start_point[0] < symbol.line <= n.end_point[0] + 1 for n in guarded):
            continue
        owner, is_private = symbol.qualified_name.rpartition(".")[0], symbol.name.startswith("_")
        if owner in classes and symbol.kind in MEMBERS:
            member = file.declare(symbol, Scope.PROJECT, is_private=is_private)
            # Other people's plugins may call it.
            member.is_minor = not is_private and "plugin" in member.name.lower()
        elif not owner and (symbol.kind in EXPORTED_KINDS or (not has_settings and _is_constant(file, symbol))):
            declaration = file.declare(symbol, Scope.MODULE, is_private=is_private)
            declaration.is_export = symbol.kind in EXPORTED_KINDS and not is_private
            if symbol.kind == SymbolKind.VARIABLE and assignments[symbol.name] == 1:
                file.inert.add(symbol.name)
            if symbol.kind in CLASS_KINDS | {SymbolKind.ENUM, SymbolKind.INTERFACE}:
                classes.add(symbol.name)
    _mark_tables(file)
    if file.declared:
        _describe_all(file, file.root, "")


def is_main_block(file: Parsed, node: Node) -> bool:
    return node.type == "if_statement" and re.search(MAIN_GUARD, file.field(node, "condition")) is not None


def _is_constant(file: Parsed, symbol: Symbol) -> bool:
    """Unless it is there for what its value does."""
    if symbol.kind != SymbolKind.VARIABLE or not CONSTANT.fullmatch(symbol.name) or file.tokens is None:
        return False
    code = QUOTED.sub("", _code_of(file, symbol))
    return ONE_ASSIGNMENT.match(code) is not None and WITHOUT_EFFECT.issuperset(CALLED.findall(code))


def _code_of(file: Parsed, symbol: Symbol) -> str:
    start, end = file.tokens.offsets(symbol.line, symbol.end_line) if file.tokens else (0, 0)
    return file.source[start:end].decode(errors="replace")


def _mark_tables(file: Parsed) -> None:
    """Constants that start with one word are a complete list, of which not each need be used."""
    tables = defaultdict(list)
    for symbol in file.declarable:
        if symbol.qualified_name in file.declared and CONSTANT.fullmatch(symbol.qualified_name):
            tables[symbol.name.partition("_")[0]].append(symbol)
    for word, table in tables.items():
        is_enumeration = len(table) > 1 and all(NUMBERED.match(_code_of(file, symbol)) for symbol in table)
        if (is_enumeration or len(table) >= TABLE_SIZE) and word not in LOOSE_PREFIXES:
            for symbol in table:
                file.declared[symbol.name].is_minor = True


def _describe_all(file: Parsed, block: Node, owner: str) -> None:
    for node in block.named_children:
        kind = node.type
        if kind.endswith(HOLDS_DEFINITIONS):
            _describe_all(file, node, owner)
        elif kind == "decorated_definition" or kind == "class_definition":
            definition = node.child_by_field_name("definition") or node
            if declaration := file.declared.get(owner + file.field(definition, "name")):
                _describe(file, declaration, node, definition.child_by_field_name("superclasses"))
                if definition.type == "class_definition" and (body := definition.child_by_field_name("body")):
                    _describe_all(file, body, declaration.name + ".")


def _describe(file: Parsed, declaration: Declaration, node: Node, bases: Node | None) -> None:
    decorators = {_last_name(file.text(child)) for child in node.named_children if child.type == "decorator"}
    declaration.decorators = sorted(decorators.union(declaration.decorators) - INERT_DECORATORS)
    declaration.is_registered = bool(declaration.decorators)
    listed = bases.named_children if bases is not None else []
    declaration.bases = [_base_name(file, file.text(base)) for base in listed if base.type != "comment"]


def _base_name(file: Parsed, expression: str) -> str:
    name, start = _last_name(expression), re.split(r"\W", expression)[0]
    bound = file.facts.nodes[file.facts.exports[start]] if start in file.facts.exports else None
    # `db` is the custom for the object of an ORM's extension.
    return qualified_base(name, bound.specifier) if isinstance(bound, Imported) and start != "db" else name


def _last_name(expression: str) -> str:
    return re.split(r"[.@=]", re.split(r"[(\[#]", expression)[0])[-1].strip()
