"""Namespaces, and the declarations that open them or take names from them."""

import re
from contextlib import ExitStack

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.c.functions import in_type
from graphkeep.languages.c.names import scopes_of, split_name
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.syntax import Handlers, child_of_type, parts

HANDLERS = Handlers()


@HANDLERS.on("namespace_definition")
def _namespace(b: Builder, node: Node) -> int:
    names = re.findall(r"\w+", b.text(node.child_by_field_name("name")))
    with ExitStack() as stack:
        for name in [] if child_of_type(node, "inline") else names:
            full = ".".join(filter(None, (places.current_namespace(b), name)))
            stack.enter_context(places.level(b, places.namespace(b, full), namespace=full))
        if not names:
            stack.enter_context(places.level(b)).is_unnamed = True
        b.visit_field(node, "body")
    return UNKNOWN


@HANDLERS.on("using_declaration")
def _using(b: Builder, node: Node) -> int:
    name = split_name(parts(node)[-1])
    scopes, word = scopes_of(b, name), b.text(name.last)
    if child_of_type(node, "namespace"):
        b.levels[-1].places.append(places.look_up(b, word, f.TYPES, owner=scopes[-1] if scopes else None))
    elif scopes and in_type(b) is None:
        places.import_name(b, scopes[-1], word)
    return UNKNOWN


@HANDLERS.on("namespace_alias_definition")
def _namespace_alias(b: Builder, node: Node) -> int:
    alias, *_ = pieces = parts(node)
    owner = None
    for word in re.findall(r"\w+", b.text(pieces[-1])):
        owner = places.look_up(b, word, f.TYPES, owner=owner)
    b.bind(b.text(alias), owner or UNKNOWN, variable=False)
    return UNKNOWN
