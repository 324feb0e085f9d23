"""Join selected fields to their resolvers, through the names of types and fields alone.

Each file shares what it knows of a type as an object whose members lead to a field's resolver and to its result's
type. So a schema may be spread over documents and code, in any languages.
"""

import re

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.documents.graphql.syntax import ROOTS, Block, Selected, read_blocks
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder

CARRIER = "GraphQL"
RESOLVERS, RESULTS, TYPES, BLOCKS = "GraphQL resolver", "GraphQL result", "GraphQL type", "GraphQL block"
DOCUMENT = "document"  # in place of a keyword, for a whole file
OTHER_ROOT_NAME = re.compile("(?:root)?(query|mutation|subscription)(?:root)?(?:type)?")


class Schema:
    def __init__(self, b: Builder) -> None:
        self._b = b
        self._types: dict[str, f.Definition] = {}

    def field(self, owner: str, name: str, *, result: str = "", resolver: int = f.UNKNOWN) -> None:
        b, key = self._b, _key(owner, name)
        if not owner or not name or not (result or resolver):
            return
        if resolver != f.UNKNOWN:
            b.share(RESOLVERS, key, resolver)
        if result:
            b.share(RESULTS, key, b.add(f.Named(TYPES, _type_name(result), takes_all=True)))
        if owner not in self._types:
            self._types[owner] = b.anonymous(SymbolKind.OBJECT)
            b.share(TYPES, _type_name(owner), b.defined(self._types[owner]))
        for space in (RESOLVERS, RESULTS):
            self._types[owner].members[_member(space, name)] = b.add(f.Named(space, key))

    def declare(self, block: Block, holder: int) -> None:
        """`holder` is the symbol that stands for an operation or a fragment in other files."""
        for owner, name, result in block.declared:
            self.field(owner, name, result=result)
        if block.name and (block.selected or block.spreads) and holder != f.UNKNOWN:
            self._b.share(BLOCKS, _block_key(block.keyword, block.name), holder)

    def run(self, blocks: list[tuple[Block, str]]) -> None:
        """Takes all of a file's, each with the symbol around it.

        Where most of their root fields have no resolver, the file speaks to another's API, whose types and fields
        only happen to have the project's names.
        """
        b = self._b
        operations = [block for block, _ in blocks if block.keyword in ROOTS]
        roots = [each for block in operations for each in block.selected if each.type == ROOTS[block.keyword]]
        resolvers = [self._resolver(each) for each in roots if len(each.path) == 1 and each.path[0][:2] != "__"]
        witnesses = b.add(f.TupleOf(tuple(dict.fromkeys(resolvers))))
        for block, source in blocks:
            for selected in block.selected:
                self.carry(b.add(f.Vouched(self._resolver(selected), witnesses)), source, selected.line)
            for name, line in block.spreads:
                self.carry(self.block("fragment", name), source, line)

    def block(self, keyword: str, name: str) -> int:
        return self._b.add(f.Named(BLOCKS, _block_key(keyword, name)))

    def carry(self, target: int, source: str, line: int) -> None:
        self._b.facts.sites.append(f.Site(f.CARRIES, target, source, line, 0, CARRIER))

    def _resolver(self, selected: Selected) -> int:
        first, *rest = selected.path
        node = self._b.add(f.Named(RESULTS if rest else RESOLVERS, _key(selected.type, first)))
        for position, name in enumerate(rest, 1):
            node = self._b.member(node, _member(RESOLVERS if position == len(rest) else RESULTS, name))
        return node


def document_facts(path: str, parts: list[Symbol], lines: list[str]) -> f.FileFacts:
    b = Builder(path, b"", {}, False)
    schema, symbols = Schema(b), {part.qualified_name for part in parts}
    blocks = [
        (block, block.name if block.name in symbols and not block.declared else "")
        for block in read_blocks("\n".join(lines))
    ]
    for block, source in blocks:
        schema.declare(block, b.defined(b.twin(source, SymbolKind.FUNCTION)) if source else f.UNKNOWN)
    schema.run(blocks)
    b.share(BLOCKS, _block_key(DOCUMENT, f.file_name(path)), b.defined(b.twin("", SymbolKind.FUNCTION)))
    return b.facts


def _plain(name: str) -> str:
    """Servers spell `userName` as `user_name` or `UserName`."""
    return name.replace("_", "").lower()


def _type_name(name: str) -> str:
    root = OTHER_ROOT_NAME.fullmatch(_plain(name))
    return root[1] if root else _plain(name)


def _key(owner: str, field: str) -> str:
    return f"{_type_name(owner)}.{_plain(field)}"


def _member(space: str, field: str) -> str:
    return f"<{space} {_plain(field)}>"


def _block_key(keyword: str, name: str) -> str:
    return f"{keyword} {_plain(name)}"
