"""One file's edges that a framework carries."""

from graphkeep.core.ids import SymbolId, symbol_id
from graphkeep.core.kinds import CLASS_KINDS, Confidence, EdgeKind
from graphkeep.core.model import NO_COLUMN, Links
from graphkeep.frameworks.wiring.rules import Hooks
from graphkeep.languages import facts as f
from graphkeep.link.library_hooks import ANY_USE, hooked, hooks_by_trigger
from graphkeep.link.members import as_def, value_of
from graphkeep.link.units import Unit
from graphkeep.link.values import Def, definitions_in, id_of

CARRIED = {f.CARRIES: EdgeKind.CALLS, f.INJECTS: EdgeKind.REFERENCES}
MEMBERS = (f.Member, f.Lookup)


def add_carried(u: Unit, sites: list[f.Site], links: Links) -> None:
    hooks = hooks_by_trigger(u.family)
    triggers = _triggers(u, hooks) if hooks else {}
    for site in sites:
        if site.action in CARRIED:
            for target in definitions_in(u.denote(site.node)):
                _add(links, CARRIED[site.action], site.name, symbol_id(u.path, site.source), site.line, target)
        elif site.node in triggers:
            for carrier, heir, target in triggers[site.node]:
                _add(links, EdgeKind.CALLS, carrier, symbol_id(u.path, site.source), site.line, target, heir)
    for rule in hooks.get(ANY_USE, ()):
        for own in [own for own in u.facts.definitions.values() if own.bases and own.kind in CLASS_KINDS]:
            for heir, target in hooked(u, rule, as_def(u, own)):
                _add(links, EdgeKind.CALLS, rule.carrier, id_of(as_def(u, own)), own.line, target, heir)


def _triggers(u: Unit, hooks: dict[str, list[Hooks]]) -> dict[int, list[tuple[str, Def, Def]]]:
    """The nodes for a library's members that run hooks. Where the project overrides one, its `super` call does."""
    found = {}
    for index, node in enumerate(u.facts.nodes):
        if isinstance(node, MEMBERS) and node.name in hooks and node.owner and not definitions_in(u.denote(index)):
            found[index] = _run_by(u, node.owner, hooks[node.name])
    return found


def _run_by(u: Unit, owner: int, rules: list[Hooks]) -> list[tuple[str, Def, Def]]:
    receiver = value_of(u, owner)
    return [(rule.carrier, heir, target) for rule in rules for heir, target in hooked(u, rule, receiver)]


def _add(
    links: Links, kind: EdgeKind, carrier: str, source: SymbolId, line: int, target: Def, heir: Def | None = None
) -> None:
    """A hook that is inherited reaches only the overrides below the heir."""
    if source != id_of(target):
        receiver = id_of(heir) if heir and not target.key.startswith(heir.key + ".") else ""
        end = (kind, id_of(target), Confidence.INFERRED, receiver)
        links.carried.setdefault((end, carrier), {})[source, line, NO_COLUMN] = None
