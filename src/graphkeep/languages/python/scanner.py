"""What a Python file offers and uses, and the signs in it of code that is reached without an import."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node

from graphkeep.languages.python.conventions import CONVENTIONS
from graphkeep.languages.python.loading import read_strings
from graphkeep.languages.python.naming import is_package_file
from graphkeep.languages.scan.offers import wildcards_of
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.scan.record import Declaration, Import
from graphkeep.languages.scan.uses import chains_in, free_names, uses_of

# Any other decorator may hand its function to a framework.
INERT_DECORATORS = frozenset(
    """
    abstractmethod asynccontextmanager atomic cache cached contextmanager csrf_exempt dataclass dataclass_transform
    define deprecated final frozen login_required lru_cache mutable no_type_check overload permission_required
    require_GET require_POST require_http_methods retry runtime_checkable s singledispatch total_ordering unique wraps
    """.split()
)
MAIN_GUARD = r"""__name__\s*(?:==|in)\s*[(\[]?["']__main__|__main__["']\s*==\s*__name__"""
NEVER_TRUE = r"\(?(?:\w+\.)?(?:TYPE_CHECKING|MYPY|False)\b.*"
ACTIONS = frozenset({"for_statement", "while_statement", "with_statement", "call", "await"})
IMPORTS = ("import_statement", "import_from_statement")
# By a name that the walk must have seen: how the code goes on if it looks the module's own names up.
REFLECTION = {
    "globals": (b"globals()",),
    "vars": (b"vars()",),
    "dir": (b"dir()",),
    "__name__": (b"modules[__name__]",),
    "eval": (b"eval(",),
    "getattr": (b"getattr(this,", b"getattr(module,", b"getattr(this.", b"getattr(module."),
}


def _scan(file: Parsed) -> None:
    scan, facts, imports = file.scan, file.facts, file.mentions.imports
    statements = (node for item in imports for node in file.around(item.line, item.column) if node.type in IMPORTS)
    file.listings += statements
    file.listings += (node for node in file.root.named_children if file.source.startswith(b"__all__", node.start_byte))
    exports = file.exports(name for name in facts.exports if not name.startswith("_"))
    for node in file.root.named_children:
        _read_statement(file, node, exports)
    if exports and _is_reflective(file):
        for export in exports.values():
            export.is_used_here = True
    scan.is_program = scan.is_program or file.source.startswith(b"#!")
    facts.is_run = scan.is_program or any(export.is_registered for export in exports.values())
    scan.lists_names = bool(facts.public)
    scan.offers_names = bool(facts.reexported) or any(not name.startswith("_") for name in facts.exports)
    scan.libraries = sorted(CONVENTIONS.keys() & {item.specifier.partition(".")[0] for item in imports})
    scan.registries = sorted(set(_registries(file)))
    for item in imports:
        _mark_if_conditional(file, item)
    file.mentions.uses = sorted(_uses(file))
    read_strings(file)


def _uses(file: Parsed) -> set[tuple[str, str]]:
    chains, is_package = chains_in(file.facts.nodes, file.walk.reads, {}), is_package_file(file.path)
    # Whatever a wildcard brings may be what a name means.
    opened = {(specifier, name) for specifier in wildcards_of(file.facts) for name in free_names(chains)}
    return opened | uses_of(file.facts, chains, lambda _: is_package)


def _is_reflective(file: Parsed) -> bool:
    spellings = (spelling for name in REFLECTION.keys() & file.walk.spelled for spelling in REFLECTION[name])
    return any(any(file.tokens_at(spelling)) for spelling in spellings)


def _read_statement(file: Parsed, node: Node, exports: dict[str, Declaration]) -> None:
    scan, kind = file.scan, node.type
    if kind == "expression_statement" and node.named_child_count:
        kind = node.named_children[0].type
    scan.has_code = scan.has_code or kind not in ("comment", "string")
    scan.is_script = scan.is_script or kind in ACTIONS
    scan.is_program = scan.is_program or _is_main_block(file, node)
    if exports:
        _read_definitions(file, node, exports)


def _is_main_block(file: Parsed, node: Node) -> bool:
    return node.type == "if_statement" and re.search(MAIN_GUARD, file.field(node, "condition")) is not None


def _read_definitions(file: Parsed, node: Node, exports: dict[str, Declaration]) -> None:
    if _is_main_block(file, node):
        # What is defined here does not exist for an importer.
        for symbol in file.symbols:
            if node.start_point[0] < symbol.line <= node.end_point[0] + 1:
                exports.pop(symbol.qualified_name, None)
                file.declared.pop(symbol.qualified_name, None)
    definition = node.child_by_field_name("definition") or node
    if node.type.endswith(("if_statement", "try_statement", "clause", "block")):
        # Definitions under `if` and `try` are at the top of the file too.
        for child in node.named_children:
            _read_definitions(file, child, exports)
    elif definition.type.endswith("_definition") and (export := exports.get(file.field(definition, "name"))):
        _describe(file, export, node, definition.child_by_field_name("superclasses"))


def _describe(file: Parsed, export: Declaration, node: Node, bases: Node | None) -> None:
    decorators = [_last_name(file.text(child)) for child in node.named_children if child.type == "decorator"]
    export.is_registered = export.is_registered or not INERT_DECORATORS.issuperset(decorators)
    listed = bases.named_children if bases is not None else []
    export.bases = [_last_name(file.text(base)) for base in listed if base.type != "comment"]


def _last_name(expression: str) -> str:
    return re.split(r"[.@=]", re.split(r"[(\[#]", expression)[0])[-1].strip()


def _registries(file: Parsed) -> Iterator[str]:
    for token in file.tokens_at(b"metaclass"):
        argument, *outer = file.ancestors(token)
        is_base = argument.type == "keyword_argument" and outer[1].type == "class_definition"
        if is_base and file.field(argument, "value") not in ("ABCMeta", "abc.ABCMeta"):
            yield file.field(outer[1], "name")
    # This finds both `__init_subclass__` and `__subclasses__`.
    for token, _ in file.leaves_at(b"_subclass"):
        if token.type == "identifier" and file.text(token) in ("__init_subclass__", "__subclasses__"):
            around = file.ancestors(token)
            owner = file.field(around[0], "object").rpartition(".")[2]
            if owner == "cls" or around[0].type == "function_definition":
                yield from (file.field(node, "name") for node in around if node.type == "class_definition")
            elif owner.isidentifier() and file.text(token) == "__subclasses__":
                yield owner


def _mark_if_conditional(file: Parsed, item: Import) -> None:
    around = file.around(item.line, item.column)
    for block, owner in pairwise(around):
        if block.type == "block" and (condition := file.field(owner, "condition")):
            item.type_only |= re.fullmatch(NEVER_TRUE, condition) is not None
            item.deferred |= re.search(MAIN_GUARD, condition) is not None


SCANNER = _scan
