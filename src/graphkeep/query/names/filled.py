"""The lines that a message comes from, where values were filled into it."""

import re

from graphkeep.core.name_words import ends_of
from graphkeep.query.names.hits import Hit
from graphkeep.query.names.search import Found, search
from graphkeep.store.graph import Graph

# `%s`, `%(name)s`, `%{name}`, `{name}`, `${name}`, `{{ name }}`, `:name` and `$name`.
HOLE = re.compile(r"%(?:\(\w+\))?[\d.]*[a-z]|[%$#]?\{+[^{}]*\}+|(?<!\w)[:$][a-z_]\w*")
# What ends the text of a literal, or one of its plural forms.
BOUND = re.compile(r"""["`<>|]|(?<![\w\\])'|(?<!\\)'(?!\w)""")
# Of the message, so much must be in the line.
FIXED_SHARE = 0.4


def with_holes(graph: Graph, message: str, max_files: int) -> Found:
    ends = ends_of(message)
    found = search(graph, ends, max_files) if ends else Found([])
    return Found([hit for hit in found.hits if not hit.is_comment and _gives(hit, message)])


def _gives(hit: Hit, message: str) -> bool:
    text = BOUND.split(hit.head)[-1] + hit.name + BOUND.split(hit.tail)[0]
    pieces = [piece.strip(" .!:") for piece in HOLE.split(text)]
    start = 0
    for piece in pieces:
        if (start := message.find(piece, start)) < 0:
            return False
        start += len(piece)
    # Without a hole, a value can only be joined on after a space.
    has_room = len(pieces) > 1 or text != text.strip()
    return has_room and sum(map(len, pieces)) >= FIXED_SHARE * len(message)
