"""The names that the handlers of Rust pass over."""

import re

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.mention import Mention
from graphkeep.languages.rust.context import item
from graphkeep.languages.syntax import enclosing
from graphkeep.languages.unread import Readers

FORMATTING = re.compile(
    rb"(?:\w+::)*(?:format(?:_args)?|e?print(?:ln)?|write(?:ln)?|panic|todo|unimplemented|unreachable|anyhow|bail"
    rb"|trace|debug|info|warn|error)!"
)


def _captured(b: Builder, node: Node, mention: Mention) -> None:
    """A constant in `format!("{LIMIT}")`."""
    call = enclosing(node, "macro_invocation")
    if call is None or not FORMATTING.match(call.text or b"") or b.scope.bound_so_far(mention.name, False):
        return
    name, line = re.escape(mention.name).encode(), b.source.split(b"\n")[mention.line - 1]
    is_open = re.search(rb"(?<!\{)(?:\{\{)*\{\Z", line[: mention.column])
    is_closed = re.match(rb"%s[:}]" % name, line[mention.column :])
    is_argument = re.search(rb",\s*%s\s*=(?!=)" % name, call.text or b"")
    # The walk is over, so the name is looked up at the top of the file, past any block or module with its own.
    is_single = len(re.findall(rb"\b(?:const +|static +|use [^;]*\b)%s\b" % name, b.source)) <= 1
    if is_open and is_closed and is_single and not is_argument:
        mention.nodes.append(item(b, f.IN_VALUES, mention.name))


def _variable(b: Builder, node: Node, mention: Mention) -> None:
    """Reading a local variable leaves no site, and one often has the name of a field."""
    mention.is_local = bool(b.scope.bound_so_far(mention.name, False))


UNREAD: Readers = {
    r"\w*string_literal\. string_content": _captured,
    r"(?!token_)\w+\.\w* identifier": _variable,
}
