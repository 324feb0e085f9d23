"""What a Python file offers and uses, and the signs in it of code that is reached without an import."""

import re
import sys
from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node

from graphkeep.languages.facts import FileFacts, Imported
from graphkeep.languages.python.applications import signs_of_release
from graphkeep.languages.python.conventions import CONVENTIONS
from graphkeep.languages.python.declarations import MAIN_GUARD, declare, is_main_block
from graphkeep.languages.python.loading import read_strings, strings_of
from graphkeep.languages.python.naming import is_package_file
from graphkeep.languages.python.reflection import read_reflection
from graphkeep.languages.scan.offers import wildcards_of
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.scan.record import Import
from graphkeep.languages.scan.uses import chains_in, free_names, uses_of

NEVER_TRUE = r"\(?(?:\w+\.)?(?:TYPE_CHECKING|MYPY|False)\b.*"
ACTIONS = frozenset({"for_statement", "while_statement", "with_statement", "call", "await"})
START = re.compile(rb"(?:[\w.]+\()?main\(|(?:asyncio|uvicorn|typer)\.run\(")
IMPORTS = ("import_statement", "import_from_statement")


def _scan(file: Parsed) -> None:
    scan, facts, imports = file.scan, file.facts, file.mentions.imports
    file.listings += (node for item in imports for node in file.around(item.line, item.column) if node.type in IMPORTS)
    declare(file)
    for node in file.root.named_children:
        _read_statement(file, node)
    scan.is_program = scan.is_program or file.source.startswith(b"#!")
    facts.is_run = scan.is_program or any(item.is_registered and item.is_export for item in file.declared.values())
    scan.lists_names = bool(facts.public)
    scan.offers_names = bool(facts.reexported) or any(_is_offered(facts, name) for name in facts.exports)
    scan.libraries = sorted(CONVENTIONS.keys() & {item.specifier.partition(".")[0] for item in imports})
    scan.registries = sorted(set(_registries(file)))
    for item in imports:
        _mark_if_conditional(file, item)
    file.mentions.uses = sorted(_uses(file))
    strings = strings_of(file)
    read_strings(file, strings)
    read_reflection(file, strings)
    scan.signs += signs_of_release(file)


def _is_offered(facts: FileFacts, name: str) -> bool:
    """A program's `__init__.py` has its version and some standard imports too."""
    node = facts.nodes[facts.exports[name]]
    is_standard = isinstance(node, Imported) and node.specifier.partition(".")[0] in sys.stdlib_module_names
    return not (name.startswith(("_", "version")) or name.isupper() or is_standard)


def _uses(file: Parsed) -> set[tuple[str, str]]:
    chains, is_package = chains_in(file.facts.nodes, file.walk.reads, {}), is_package_file(file.path)
    # Whatever a wildcard brings may be what a name means.
    opened = {(specifier, name) for specifier in wildcards_of(file.facts) for name in free_names(chains)}
    # A package that passes a private name on has a reason to.
    return opened | uses_of(file.facts, chains, lambda node: is_package and not node.name.startswith("_"))


def _read_statement(file: Parsed, node: Node) -> None:
    scan, kind = file.scan, node.type
    if kind == "expression_statement" and node.named_child_count:
        kind = node.named_children[0].type
        if file.source.startswith(b"__all__", node.start_byte):
            file.listings.append(node)
    scan.has_code = scan.has_code or kind not in ("comment", "string")
    scan.is_script = scan.is_script or kind in ACTIONS
    starts = kind == "call" and START.match(file.source, node.start_byte) is not None
    scan.is_program = scan.is_program or starts or is_main_block(file, node)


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
