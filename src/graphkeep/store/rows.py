"""Inserting many rows. A statement costs more than a row does, so each takes several."""

import sqlite3
from functools import cache

ROWS_PER_STATEMENT = 32


def insert_rows(db: sqlite3.Connection, table: str, width: int, values: list[object]) -> None:
    """`values` has the rows one after another, each of `width` values."""
    step = width * ROWS_PER_STATEMENT
    for start in range(0, len(values), step):
        some = values[start : start + step]
        db.execute(_statement(table, width, len(some) // width), some)


@cache
def _statement(table: str, width: int, count: int) -> str:
    # To be able to undo just this statement, SQLite would write out the word index's buffer before it.
    return f"INSERT OR FAIL INTO {table} VALUES " + ",".join([f"({','.join('?' * width)})"] * count)
