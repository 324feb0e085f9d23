"""From Cypher to what KGLite answers rightly. A form that it misreads is rewritten or refused.

tests/on_neo4j compares the result with Neo4j. A rewriting adds no line, so an error keeps its line number.
"""

from graphkeep.cypher.dialect.functions import with_known_functions
from graphkeep.cypher.dialect.joins import with_anchored_paths, with_lookups_in_subqueries
from graphkeep.cypher.dialect.literals import with_plain_spelling
from graphkeep.cypher.dialect.matching import with_joins_in_where, with_plain_patterns, with_safe_subqueries
from graphkeep.cypher.dialect.projections import with_named_columns, with_plain_aggregates, with_sorting_by_alias
from graphkeep.cypher.tokens import QueryTokens

# Columns are named first, while the query is still as it was written.
REWRITINGS = (
    with_named_columns,
    with_sorting_by_alias,
    with_plain_aggregates,
    with_known_functions,
    with_plain_spelling,
    with_plain_patterns,
    with_safe_subqueries,
    with_joins_in_where,
    with_anchored_paths,
    with_lookups_in_subqueries,
)


def for_kglite(query: QueryTokens) -> QueryTokens:
    for rewrite in REWRITINGS:
        if (text := rewrite(query)) != query.text:
            query = QueryTokens(text, query.origin)
    return query
