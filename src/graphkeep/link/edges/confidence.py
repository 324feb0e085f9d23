"""Whether scopes and imports alone lead to what a node names. An edge is `exact` only then."""

from graphkeep.core.kinds import TYPE_KINDS
from graphkeep.languages import facts as f
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import UNKNOWN, Bound, Def, External, Module, SuperValue, Value, options
from graphkeep.link.modules.imports import free_name

MAX_PROOF_STEPS = 8
NAMES = frozenset({f.Defined, f.Imported, f.Free})
OWNED = (f.Member, f.Lookup, f.Label)


def is_proven(u: Unit, index: int, steps: int = 0) -> bool:
    node = u.facts.nodes[index]
    if type(node) is f.Free and u.facts.sees_globals:
        # Nothing shows that the file which declares a global is loaded.
        return free_name(u, node.name) is not UNKNOWN
    if type(node) in NAMES:
        return True
    if steps > MAX_PROOF_STEPS:
        return False
    if type(node) is f.Either:
        if len(node.options) == 1:
            return is_proven(u, node.options[0], steps + 1)
        return all(is_proven(u, option, steps + 1) for option in node.options)
    if type(node) is f.Evaluated:
        return is_proven(u, node.named, steps + 1)
    if type(node) is f.Item:
        return node.space not in (f.AS_METHOD, f.AS_FIELD)
    if not isinstance(node, OWNED):
        return type(node) is f.Namespace
    if node.owner is None:
        return not any(type(option) is Bound for option in options(u.denote(index)))
    owner = u.denote(node.owner)
    return type(owner) is SuperValue or (_is_static(owner) and is_proven(u, node.owner, steps + 1))


def _is_static(owner: Value) -> bool:
    """Whether it is a module, a type or a namespace, whose members no object's type decides."""
    if type(owner) is Def:
        return owner.kind in TYPE_KINDS
    return type(owner) is Module or (type(owner) is External and bool(owner.within))
