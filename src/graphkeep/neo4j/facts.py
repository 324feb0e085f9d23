"""The facts in the form that a server keeps. Only a command that was asked for Neo4j loads this."""

from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.hidden import hidden_ids, without
from graphkeep.debt.analysis.schema import tables_for
from graphkeep.neo4j.across.packages import published_packages
from graphkeep.neo4j.across.uses import outside_uses
from graphkeep.neo4j.repository import Repository
from graphkeep.neo4j.snapshot import WITHHELD, Snapshot


def snapshot_of(facts: Facts) -> Snapshot:
    return Snapshot(tables_for(facts, None), list(published_packages(facts.project)), outside_uses(facts.project))


def sync(server: Repository, facts: Facts, snapshot: Snapshot) -> int:
    """Other repositories' agents read what a server keeps, and know no rule of this one. Returns the parts sent."""
    is_withheld = server.withholding()
    hidden = hidden_ids(facts, is_withheld) if is_withheld else set()
    if not hidden:
        return server.sync(snapshot)
    # Without these, `impact --across` would call a symbol unused here.
    unplaced = {use._replace(path=WITHHELD, line=0, user=WITHHELD) for use in snapshot.uses if use.path in hidden}
    uses = [use for use in snapshot.uses if use.path not in hidden] + sorted(unplaced)
    return server.sync(Snapshot([without(hidden, table) for table in snapshot.tables], snapshot.published, uses))
