"""Print the oracle of a Rust project from rust-analyzer's index: `rust-analyzer lsif ROOT > INDEX`.

The grammar only says which names stand before an argument list. What each one means is rust-analyzer's answer.
"""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from urllib.request import url2pathname

import tree_sitter_rust
from oracle import COLUMNS, Span
from tree_sitter import Language, Node, Parser

Place = tuple[Path, int, int]  # the row and the UTF-16 column count from 0

ARGUMENTS_FOLLOW = re.compile(rb"\s*(?:::\s*<[^;{}]*?>\s*)?\(")
FUNCTIONS = ("function_item", "function_signature_item")
# The status of a call of the name that each declares. A variant is built much as a Go composite literal is.
DECLARATIONS = dict.fromkeys((*FUNCTIONS, "struct_item"), "internal") | dict.fromkeys(
    ("enum_variant", "enum_item", "union_item", "macro_definition", "type_item"), "optional"
)
NOT_CODE = ("attribute_item", "inner_attribute_item", "use_declaration", "function_type", "token_tree_pattern")


def read_definitions(index: Path) -> dict[Place, list[Place]]:
    documents, starts, owners, following, results = {}, {}, {}, {}, {}
    items = defaultdict(list)
    with index.open(encoding="utf-8") as lines:
        for entry in map(json.loads, lines):
            match entry["label"]:
                case "document":
                    documents[entry["id"]] = Path(url2pathname(entry["uri"].removeprefix("file://")))
                case "range":
                    starts[entry["id"]] = entry["start"]["line"], entry["start"]["character"]
                case "contains":
                    owners.update(dict.fromkeys(entry["inVs"], entry["outV"]))
                case "next":
                    following[entry["outV"]] = entry["inV"]
                case "textDocument/definition":
                    results[entry["outV"]] = entry["inV"]
                case "item":
                    items[entry["outV"]] += [(entry["document"], target) for target in entry["inVs"]]
    definitions = defaultdict(list)
    for token, meaning in following.items():
        found = [(documents[home], *starts[target]) for home, target in items.get(results.get(meaning), ())]
        definitions[documents[owners[token]], *starts[token]] += found
    return definitions


class Source:
    def __init__(self, path: str, code: bytes) -> None:
        self.path, self._code = path, code
        self.called: list[tuple[Node, str, bool]] = []  # the name, its caller, and whether an edge is optional
        self.declared: dict[tuple[int, int], tuple[str, str]] = {}  # the status and the name
        self.spans: dict[str, Span] = {}  # impls of one type that share a method's name count as overloads
        self._walk(Parser(Language(tree_sitter_rust.language())).parse(code).root_node, "", "")

    def text(self, node: Node | None) -> str:
        return self._code[node.start_byte : node.end_byte].decode() if node else ""

    def place(self, node: Node) -> tuple[int, int]:
        row, column = node.start_point
        return row, len(self._code[node.start_byte - column : node.start_byte].decode().encode("utf-16-le")) // 2

    def _walk(self, node: Node, prefix: str, caller: str) -> None:
        name = node.child_by_field_name("name")
        if node.type in DECLARATIONS and name:
            key, line, end = prefix + self.text(name), node.start_point[0] + 1, node.end_point[0] + 1
            self.spans[key] = Span(self.path, self.spans[key].line if key in self.spans else line, end, key)
            self.declared[self.place(name)] = DECLARATIONS[node.type], key
            prefix, caller = key + ".", caller or key * (node.type in FUNCTIONS)
        elif node.type in ("impl_item", "trait_item", "mod_item"):
            owner = self.text(name or node.child_by_field_name("type")).partition("<")[0]
            prefix += re.split(r"\W", owner.rstrip("])"))[-1] + "."
        elif node.type == "parameter" and (pattern := node.child_by_field_name("pattern")):
            self.declared[self.place(pattern)] = "parameter", ""
        elif node.type == "struct_expression" and name:
            head = name.child_by_field_name("type") or name
            self.called.append((head.child_by_field_name("name") or head, caller, True))
        elif node.type.endswith(("identifier", "default")) and not node.child_count:
            self._name(node, caller)
        for child in node.children:
            if child.type not in NOT_CODE and not (node.type == "tuple_struct_pattern" and child == node.child(0)):
                self._walk(child, prefix, caller)

    def _name(self, node: Node, caller: str) -> None:
        before = self._code[max(node.start_byte - 3, 0) : node.start_byte]
        if self.place(node) in self.declared or before == b"fn ":
            return
        is_in_macro = node.parent is not None and node.parent.type.startswith("token_")
        if ARGUMENTS_FOLLOW.match(self._code, node.end_byte):
            self.called.append((node, caller, False))
        elif self._code.startswith((b"!(", b"![", b"!{", b"! {", *[b" {"] * is_in_macro), node.end_byte):
            self.called.append((node, caller, True))


def rows(file: Path, sources: dict[Path, Source], definitions: dict[Place, list[Place]]) -> Iterator[list[object]]:
    source = sources[file]
    for node, caller, is_optional in source.called:
        row, column = source.place(node)
        statuses, targets = set(), set()
        for home, *place in definitions.get((file, row, column), ()):
            declared = sources[home].declared if home in sources else None
            status, key = ("external", "") if declared is None else declared.get((place[0], place[1]), ("unknown", ""))
            statuses.add("optional" if is_optional and status == "internal" else status)
            targets |= {sources[home].spans[key]} if key else set()
        status = next((s for s in ("internal", "optional", "parameter", "external") if s in statuses), "unknown")
        around = source.spans[caller] if caller else None
        shown = [caller, around.line, around.end] if around else ["", "", ""]
        for target in sorted(targets) or [("", "", "", "")]:
            yield [source.path, row + 1, column + 1, source.text(node), *shown, "", status, *target]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("index", type=Path)
    arguments = parser.parse_args()
    root, definitions = arguments.root.resolve(), read_definitions(arguments.index)
    files = sorted({file for file, _, _ in definitions if file.is_relative_to(root)})
    paths = {file: file.relative_to(root).as_posix() for file in files}
    sources = {file: Source(path, file.read_bytes()) for file, path in paths.items() if not path.startswith("target/")}
    print(*COLUMNS, sep="\t")
    for file in sources:
        for row in rows(file, sources, definitions):
            print(*row, sep="\t")


if __name__ == "__main__":
    main()
