"""A Cypher query's rows as text."""

import json

from graphkeep.results.debt import CypherResult


def cypher_text(result: CypherResult) -> str:
    """With tabs between the columns."""
    lines = ["\t".join(map(_cell, row)) for row in (result.columns, *result.rows)]
    if result.truncated:
        lines.append(f"… only the first {len(result.rows):,} rows are shown.")
    return "\n".join(lines)


def _cell(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
