"""What the compiler does not warn of in a Rust file: its public items, and the modules that it declares."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from graphkeep.core.text import word_set
from graphkeep.languages.facts import is_among
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.scan.record import Scope

# Starts a sign of a module that only the tests have. Any other sign is a module's name, or a path that ends in `.rs`.
FOR_TESTS = "test "
ANY_MODULE = "*"

# A pattern also finds those inside a macro's call.
MODULE = re.compile(rb"mod\s+(?:r#)?(\w+|\$[^;]*)\s*;")
NAMED_FILE = re.compile(rb"""([\w-]+\.rs)\"""")
# Any other attribute may hand its item to a framework or to another language.
INERT_ATTRIBUTES = word_set(
    "allow cfg cold deprecated doc inline instrument must_use non_exhaustive repr serde track_caller"
)
# Any other derive may register its type, or write a builder or a table that is used in its place.
INERT_DERIVES = word_set("""
    Clone Copy Debug Default Deserialize Display Eq Error Hash Ord PartialEq PartialOrd Serialize derive serde thiserror
""")
SILENCED = re.compile(r"(?:allow|expect)\([^)]*\b(?:dead_code|unused)\b")
ITEMS = word_set("function_item struct_item enum_item type_item const_item static_item")


def _scan(file: Parsed) -> None:
    scan = file.scan
    scan.has_code = bool(file.root.named_child_count)
    scan.signs = sorted({*_modules(file), *(name.decode() for name in NAMED_FILE.findall(file.source))})
    if file.has_in_code(b"paste!", b"paste::", b"pastey", b"concat_idents", b"format_ident"):
        scan.computed_names = ["*"]
    public = set(_public_items(file, file.root))
    for symbol in file.declarable:
        if (symbol.name, symbol.end_line) in public and symbol.qualified_name != "main":
            file.declare(symbol, Scope.PROJECT)


def _modules(file: Parsed) -> Iterator[str]:
    if file.has_in_code(b"automod"):
        yield ANY_MODULE
    for match in MODULE.finditer(file.source):
        leaf = file.root.descendant_for_byte_range(match.start(), match.start() + 1) or file.root
        if "comment" not in leaf.type:
            line = leaf.start_point[0] + 1
            name = ANY_MODULE if match[1].startswith(b"$") else match[1].decode()
            yield FOR_TESTS + name if is_among(line, file.facts.test_lines) else name


def _public_items(file: Parsed, block: Node) -> Iterator[tuple[str, int]]:
    """The name and last line of each, unless an attribute hands it over or silences the compiler."""
    attributes: list[str] = []
    for node in block.named_children:
        if node.type == "inner_attribute_item" and SILENCED.search(file.text(node)):
            return
        if node.type == "attribute_item":
            attributes.append(file.text(node))
        elif "comment" not in node.type:
            if all(map(_is_inert, attributes)):
                yield from _read_item(file, node)
            attributes = []


def _read_item(file: Parsed, node: Node) -> Iterator[tuple[str, int]]:
    if node.type == "use_declaration" and " as " not in file.text(node):
        file.listings.append(node)
    elif node.type in ITEMS and file.source.startswith(b"pub ", node.start_byte):
        if not file.source.startswith((b"pub extern", b"pub unsafe extern"), node.start_byte):
            yield file.field(node, "name"), node.end_point[0] + 1
    elif node.type in ("impl_item", "mod_item") and (body := node.child_by_field_name("body")):
        if (
            (own := node.child_by_field_name("type"))
            and own.type == "type_identifier"
            and not file.field(node, "trait")
        ):
            file.listings.append(own)
        yield from _public_items(file, body)


def _is_inert(attribute: str) -> bool:
    name = re.split(r"[^\w:]", attribute[2:].strip())[0].rpartition(":")[2]
    if name == "derive":
        return INERT_DERIVES.issuperset(re.findall(r"\w+", attribute))
    return name in INERT_ATTRIBUTES and not SILENCED.search(attribute)


SCANNER = _scan
