"""The facts in the form that a server keeps."""

from collections.abc import Callable

from graphkeep.core.ids import symbol_id
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.hidden import hidden_ids, without
from graphkeep.debt.analysis.schema import tables_for
from graphkeep.neo4j.across.packages import published_packages
from graphkeep.neo4j.across.uses import outside_uses
from graphkeep.neo4j.snapshot import WITHHELD, Snapshot


def snapshot_of(facts: Facts) -> Snapshot:
    return Snapshot(tables_for(facts, None), list(published_packages(facts.project)), outside_uses(facts.project))


def shareable(facts: Facts, snapshot: Snapshot, is_withheld: Callable[[str], bool] | None) -> Snapshot:
    """Other repositories' agents read what a server keeps, and know no rule of this one."""
    hidden = hidden_ids(facts, is_withheld) if is_withheld else set()
    if not hidden:
        return snapshot
    # Without these, `impact --across` would call a symbol unused here.
    unplaced = {
        use._replace(path=WITHHELD, line=0, user=symbol_id(WITHHELD)) for use in snapshot.uses if use.path in hidden
    }
    uses = [use for use in snapshot.uses if use.path not in hidden] + sorted(unplaced)
    return Snapshot([without(hidden, table) for table in snapshot.tables], snapshot.published, uses)
