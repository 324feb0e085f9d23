"""What Eloquent makes of a model: its scopes, and the methods that are read as properties."""

import re

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.php.described import COLLECTION, QUERY
from graphkeep.languages.php.fields import PROPERTY
from graphkeep.languages.php.names import class_named
from graphkeep.languages.syntax import first_part

RELATION = re.compile(
    rb"return\s+\$this\s*->(?:(?P<one>belongsTo|hasOne(?:Through)?|morphOne|morphTo)"
    rb"|belongsToMany|hasMany(?:Through)?|morph(?:To|edBy)?Many)\(\s*(?:(?P<related>[\w\\]+)::class)?"
)
ACCESSOR = re.compile(r"get([A-Z]\w*)Attribute")
SCOPE_METHOD = re.compile(r"scope([A-Z])(\w*)")
SCOPE_ATTRIBUTE = re.compile(r"[\[,\\]\s*Scope\s*[\],]")
SCOPE = "<scope>"  # stands before the name by which a query calls one


def scope_name(b: Builder, method: Node) -> str:
    """`visible` for `scopeVisible($query)`, and for a method of that name with `#[Scope]`. Else empty."""
    name = b.text(method.child_by_field_name("name"))
    if (named := SCOPE_METHOD.fullmatch(name)) and first_part(method.child_by_field_name("parameters")):
        return named[1].lower() + named[2]
    return name if SCOPE_ATTRIBUTE.search(b.text(method.child_by_field_name("attributes"))) else ""


def own_query(b: Builder) -> int:
    return b.builtin(QUERY, b.frame.receiver)


def add_scope(b: Builder, owner: Definition, name: str, method: Definition) -> None:
    """Called on the model, it starts a query. A plain method of that name goes first."""
    owner.members[SCOPE + name] = b.defined(method)
    starts = b.add(f.Signature((UNKNOWN,), own_query(b), True))
    if name == f.plain_key(method.key):
        method.signatures = [starts]
    elif name not in owner.members:
        called = b.twin(f.qualified_name(method.key), SymbolKind.METHOD)
        called.signatures, called.line = [starts], method.line
        owner.members[name] = b.defined(called)


def add_computed_property(b: Builder, owner: Definition, method: Definition, node: Node) -> None:
    """Reading `$book->author` refers to `author()`, and `$book->short_name` to `getShortNameAttribute()`."""
    name = f.plain_key(method.key)
    if accessor := ACCESSOR.fullmatch(name):
        name, value = _snake_case(accessor[1]), b.add(f.Call(b.defined(method)))
    elif b.text(node.child_by_field_name("return_type")) == "Attribute":
        name, value = _snake_case(name), UNKNOWN
    elif relation := RELATION.search(b.source, node.start_byte, node.end_byte):
        related = relation["related"]
        record = b.add(f.InstanceOf(class_named(b, related.decode()))) if related else UNKNOWN
        value = record if relation["one"] else b.builtin(COLLECTION, record)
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
