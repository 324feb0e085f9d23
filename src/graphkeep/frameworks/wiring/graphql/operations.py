"""GraphQL in a string of any language, and the hooks and documents that are generated from an operation."""

import re

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.documents.graphql.facts import DOCUMENT, Schema
from graphkeep.documents.graphql.syntax import ROOTS, Block, read_blocks
from graphkeep.frameworks.routing.dialect import spelled
from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages import facts as f
from graphkeep.worktree.sources import is_test

STRINGS = """
    string template_string string_literal raw_string_literal interpreted_string_literal verbatim_string_literal
    multiline_string_literal heredoc_body
    """.split()
OPENING = re.compile(r"""([A-Za-z@$]{0,2})#*+(?:\"\"\"|'''|["'`])""")
_SKIPPED = r"""(?>\s++|\$\{[^{}]*+\}|\#.*+|\"\"\"(?s:.*?)\"\"\"|"[^"\n]*+"(?=[ \t\r]*+\n)|(?:scalar|directive) .*+)*+"""
STARTS_AS_GRAPHQL = re.compile(
    rf"{_SKIPPED}(?:(?:query|mutation|subscription)\b\s*+\w*+\s*+(?:\{{|\(\s*+\$|@)|fragment\s++\w++\s++on\s"
    r"|(?:extend\s++)?(?:type|interface|input|enum|schema)\b[\w\s&]*+[{@]|(?P<bare>\{\s++\w|\{\w++\s*+[({]))"
)
# A query without its keyword looks like much else, so it counts only in a file that has to do with GraphQL.
ABOUT_GRAPHQL = re.compile(rb"(?i)graphql|gql|graphene|schema\.execute")
F_STRING_BRACE = re.compile(r"\{(\{)|\}(\})|\{[^{}]*+\}")
GENERATED_MODULE = re.compile("(?i)generated|graphql|gql")
GENERATED_NAME = re.compile(r"use(\w+?)(?:Lazy|Suspense)?(Query|Mutation|Subscription)|(\w+)(?:Document|GQL)")
ON_CACHE = re.compile(r"(?:[rR]ead|[wW]rite|[uU]pdate)(?:Query|Fragment)$")
WITHIN_ARGUMENTS = ("call_expression", "arguments", "object", "pair", "member_expression", "as_expression")


def read(file: TracedFile) -> None:
    schema, takes_bare = Schema(file), ABOUT_GRAPHQL.search(file.source) is not None
    _generated_names(file, schema)
    blocks = []
    for string in file.nodes_of_type(*STRINGS):
        text = _content(string)
        start = STARTS_AS_GRAPHQL.match(text)
        is_docstring = string.parent is not None and string.parent.type == "expression_statement"
        if start and (takes_bare or not start["bare"]) and not is_docstring and not _is_for_cache(string):
            blocks += _blocks_in(file, schema, string, text)
        elif file.source.endswith(b".documentName(", 0, string.start_byte):
            document = schema.block(DOCUMENT, text.removesuffix('"'))
            schema.carry(document, file.symbol_around(string), string.start_point[0] + 1)
    schema.run(blocks)


def _blocks_in(file: TracedFile, schema: Schema, string: Node, text: str) -> list[tuple[Block, str]]:
    source, blocks = file.symbol_around(string), list(read_blocks(text, string.start_point[0] + 1))
    fragments = {block.name for block in blocks if block.keyword == "fragment"}
    has_operation = any(block.keyword in ROOTS for block in blocks)
    for block in blocks:
        block.spreads[:] = [spread for spread in block.spreads if spread.text not in fragments]
        # What is generated from a block does not stand for it, nor does an operation for its own fragments.
        is_copy = source.lower() in (f"{block.name}Document".lower(), f"{block.name}FragmentDoc".lower())
        is_held = source and not is_copy and (block.keyword in ROOTS or not (has_operation or block.declared))
        if not is_test(file.path):
            schema.declare(block, file.defined(file.twin(source, SymbolKind.FUNCTION)) if is_held else f.UNKNOWN)
    return [(block, source) for block in blocks]


def _content(string: Node) -> str:
    """Its closing quote stays, since it comes after all that is read."""
    text = spelled(string)
    if opening := OPENING.match(text):
        text = text[opening.end() :]
        if "f" in opening[1].lower():
            text = F_STRING_BRACE.sub(lambda brace: brace[1] or brace[2] or "", text)
    return text.replace('\\"', '"').replace("\\n", " ")


def _is_for_cache(node: Node | None) -> bool:
    """Whether it is given to a call that only reads or writes what the client holds."""
    while node is not None and (node := node.parent) is not None and node.type in WITHIN_ARGUMENTS:
        if ON_CACHE.search(spelled(node.child_by_field_name("function"))):
            return True
    return False


def _generated_names(file: TracedFile, schema: Schema) -> None:
    for site in [site for site in file.facts.sites if site.source and site.action not in (f.IMPORTS, f.CARRIES)]:
        named, at = GENERATED_NAME.fullmatch(_generated_import(file, site.node)), (site.line - 1, site.column)
        if named and not _is_for_cache(file.root.descendant_for_point_range(at, at)):
            for keyword in [named[2].lower()] if named[2] else ROOTS:
                # The generator can be told not to repeat a name's own ending.
                for name in (named[1], named[1] + named[2]) if named[2] else (named[3],):
                    schema.carry(schema.block(keyword, name), site.source, site.line)


def _generated_import(file: TracedFile, index: int) -> str:
    """The name that is imported from a module of generated code, or read on one."""
    used = file.nodes[f.alternatives(file.nodes, index)[0]]
    owner, name = (used.owner, used.name) if type(used) is f.Member else (index, "")
    node = file.nodes[f.alternatives(file.nodes, owner)[0]]
    return (node.name or name) if type(node) is f.Imported and GENERATED_MODULE.search(node.specifier) else ""
