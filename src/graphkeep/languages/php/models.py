"""What Eloquent makes of a model: its finders, and the methods that are read as properties."""

import re

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.doc_types import sequence_of
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.php.fields import PROPERTY
from graphkeep.languages.php.names import class_named

# The static methods that a library's base gives a class, and that return one of its objects.
MODEL_FINDERS = (
    "create",
    "find",
    "findOrFail",
    "first",
    "firstOrCreate",
    "firstOrFail",
    "firstOrNew",
    "updateOrCreate",
)
MODEL_BASES = ("Illuminate.Database.Eloquent.Model", "Illuminate.Foundation.Auth.User")

RELATION = re.compile(
    rb"return\s+\$this\s*->(?:(?P<one>belongsTo|hasOne(?:Through)?|morphOne|morphTo)"
    rb"|belongsToMany|hasMany(?:Through)?|morph(?:To|edBy)?Many)\(\s*(?:(?P<related>[\w\\]+)::class)?"
)
ACCESSOR = re.compile(r"get([A-Z]\w*)Attribute")


def add_computed_property(b: Builder, owner: Definition, method: Definition, node: Node) -> None:
    """Reading `$book->author` refers to `author()`, and `$book->short_name` to `getShortNameAttribute()`."""
    name = f.qualified_name(method.key).rpartition(".")[2]
    if accessor := ACCESSOR.fullmatch(name):
        name, value = _snake_case(accessor[1]), b.add(f.Call(b.defined(method)))
    elif b.text(node.child_by_field_name("return_type")) == "Attribute":
        name, value = _snake_case(name), UNKNOWN
    elif relation := RELATION.search(b.source, node.start_byte, node.end_byte):
        related = relation["related"]
        record = b.add(f.InstanceOf(class_named(b, related.decode()))) if related else UNKNOWN
        value = record if relation["one"] else sequence_of(b, record)
    else:
        return
    if PROPERTY + name in owner.members:
        b.add_member(owner, PROPERTY + name, b.fallback(owner.members[PROPERTY + name], value), declared=True)
    else:
        computed = b.twin(f.qualified_name(method.key), SymbolKind.FIELD)
        computed.value, computed.line = value, method.line
        b.add_member(owner, PROPERTY + name, b.defined(computed), declared=True)


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()
