"""How Laravel's views are named and given their data, for the templates and for the code that renders them."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.php.expressions import string_in
from graphkeep.languages.syntax import first_part, parts

# The spaces of shared names. A package's or a theme's view is meant only where the application has none of its name.
VIEWS, PACKAGE_VIEWS, NAMESPACES = "blade view", "blade package view", "blade namespace"
COMPONENTS, LIVEWIRE, CONTEXTS = "blade component", "livewire component", "blade context"
EVERY_VIEW = "*"

VIEW_NAME = re.compile(r"(?:[\w-]+::)?[\w./-]+")


class Data(NamedTuple):
    variables: dict[str, int]  # by name, with the `$`
    others: list[int]  # what may have further ones


class Compacted(dict[int, dict[str, int]]):
    """The variables that each call of `compact` packs, by the id of its node."""


def folder_group(folder: str) -> str:
    """The views under a folder, which are its exports."""
    return f"blade folder:{folder}"


def view_named(b: Builder, name: str) -> int:
    namespace, _, path = name.replace("/", ".").rpartition("::")
    if not namespace:
        return b.fallback(b.add(f.Named(VIEWS, path)), b.add(f.Named(PACKAGE_VIEWS, path)))
    registered = b.member(b.add(f.Named(NAMESPACES, namespace, True)), path)
    # An application may override a package's view. A namespace that no provider spells out is its folder's name.
    by_folder = b.add(f.Named(PACKAGE_VIEWS, f"{namespace.replace('-', '').replace('_', '').lower()}::{path}"))
    return b.fallback(b.add(f.Named(VIEWS, f"vendor.{namespace}.{path}")), b.fallback(registered, by_folder))


def context_name(view: str) -> str:
    """One for all the names by which a template can be rendered."""
    path = view.replace("/", ".").rpartition("::")[2]
    return re.sub(r"^vendor\.[^.]+\.", "", path).removesuffix(".index")


def give(b: Builder, view: str, template: int, data: Data) -> Definition:
    """Share variables with a view. More may be added to the members of the result."""
    given = b.anonymous(SymbolKind.OBJECT)
    given.value, given.members, given.bases = template, dict(data.variables), list(data.others)
    b.share(CONTEXTS, context_name(view), b.defined(given))
    return given


def render(b: Builder, at: Node, view: str, data: Data) -> Definition:
    template = view_named(b, view)
    b.site(f.CALLS, template, at)
    return give(b, view, template, data)


def argument_values(call: Node) -> list[Node]:
    """Without the names before them."""
    arguments = [parts(argument) for argument in parts(call.child_by_field_name("arguments"))]
    return [pieces[-1] for pieces in arguments if pieces]


def names_in(b: Builder, node: Node | None) -> list[tuple[Node, str]]:
    """The strings that an expression may be or list, if they can name views."""
    if node is None:
        return []
    if node.type == "conditional_expression":
        return [found for side in ("body", "alternative") for found in names_in(b, node.child_by_field_name(side))]
    if node.type == "match_expression":
        arms = parts(node.child_by_field_name("body"))
        return [found for arm in arms for found in names_in(b, arm.child_by_field_name("return_expression"))]
    is_choice = b.text(node.child_by_field_name("operator")) == "??"
    if is_choice or node.type in ("parenthesized_expression", "array_creation_expression", "array_element_initializer"):
        return [found for part in parts(node) for found in names_in(b, part)]
    return [(node, name)] if VIEW_NAME.fullmatch(name := string_in(b, node)) else []


def data_in(b: Builder, node: Node | None, value_of: Callable[[Node], int], of_other: Callable[[Node], Data]) -> Data:
    """What an array gives a view. Each part of the expression goes to one of the functions once."""
    if node is None:
        return Data({}, [])
    function = b.text(node.child_by_field_name("function")).lstrip("\\")
    if function == "compact":
        value_of(node)
        return Data(dict(b.state(Compacted).get(node.id, {})), [])
    if function == "array_merge":
        return merged([data_in(b, part, value_of, of_other) for part in argument_values(node)])
    if b.text(node.child_by_field_name("operator")) == "+":
        return merged([data_in(b, part, value_of, of_other) for part in reversed(parts(node))])
    if node.type != "array_creation_expression":
        return of_other(node)
    found = []
    for *keys, value in filter(None, map(parts, parts(node))):
        if value.type == "variadic_unpacking":
            found.append(data_in(b, first_part(value), value_of, of_other))
        elif keys and (name := string_in(b, keys[0])):
            found.append(Data({"$" + name: value_of(value)}, []))
        else:
            for part in (*keys, value):
                value_of(part)
            found.append(Data({}, [UNKNOWN] if keys else []))
    return merged(found)


def merged(pieces: list[Data]) -> Data:
    """A later one overrides."""
    variables = {name: value for piece in pieces for name, value in piece.variables.items()}
    return Data(variables, [other for piece in pieces for other in piece.others])
