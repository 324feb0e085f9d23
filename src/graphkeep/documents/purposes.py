"""What a file's path says that it is for. Queries import this."""

import re

PROSE = re.compile(
    r"(?i:\.(?:md|mdx|markdown|rst|adoc|txt|[1-9]))$|(?:^|/)(?:README|CHANGE(?:LOG|S)|HISTORY|NEWS|AUTHORS|TODO)$"
)
RELEASE_NOTES = re.compile(
    r"(?i)(?:^|/)\.?(?:change[-_]?(?:logs?|s|sets?)|history|news(?:fragments)?|releases?(?:[-_]?notes)?|upgrad(?:e|ing))"
    r"(?:/|\.|$)"
)
MIGRATION = re.compile(
    r"(?i)(?:^|/)(?:(?:\w+_)?migrat(?:e|ions?)/|migrations\.\w+$|alembic/versions/|(?:db|liquibase)/changelog/|[VU]\d[\d._]*__)"
)


def is_prose(path: str) -> bool:
    return PROSE.search(path) is not None


def is_migration(path: str) -> bool:
    return MIGRATION.search(path) is not None


def is_history(path: str) -> bool:
    """It tells what once was, and rightly keeps a name that is gone."""
    return is_migration(path) or (is_prose(path) and RELEASE_NOTES.search(path) is not None)
