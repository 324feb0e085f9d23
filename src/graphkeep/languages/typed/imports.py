"""Packages and imports on the JVM."""

from collections.abc import Sequence

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.typed.declarations import file_namespace


def start_in_default_package(b: Builder) -> None:
    places.open_level(b, places.namespace(b, ""), namespace="")
    b.levels[0].places.insert(0, places.namespace(b, file_namespace(b)))


def set_package(b: Builder, names: Sequence[Node]) -> None:
    name = ".".join(b.text(word).strip("`") for word in names)
    b.levels[0].namespace, b.levels[0].places[1] = name, places.namespace(b, name)


def imported_owner(b: Builder, names: Sequence[Node]) -> int:
    """What a full name stands for. Packages are in lower case, so no type is looked for among those."""
    words = [b.text(name).strip("`") for name in names]
    split = next((index for index, word in enumerate(words) if word[:1].isupper()), len(words))
    owner = places.namespace(b, ".".join(words[:split]))
    for word in words[split:]:
        owner = places.look_up(b, word, f.TYPES, owner=owner)
    return owner


def import_all(b: Builder, owner: int, at: Node) -> None:
    b.levels[-1].places.append(owner)
    b.site(f.IMPORTS, owner, at)


def import_one(b: Builder, owner: int, at: Node, alias: str = "") -> None:
    name = b.text(at).strip("`")
    places.import_name(b, owner, name, alias)
    for spelled in (name, f.EXTENSION + name):
        named = b.add(f.Lookup(spelled, b.add(f.TupleOf(())), f.ANYTHING, owner))
        b.site(f.BINDS, named, at)
        b.site(f.IMPORTS, named, at)
    b.site(f.IMPORTS, owner, at)
