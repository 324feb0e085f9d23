"""Which files are generated, and which are one locale of a text."""

from graphkeep.documents.kinds import Role

MAX_READ_CHARS = 1_000_000


def role_of(path: str, text: str) -> Role:
    if path.endswith(".po"):
        return Role.TRANSLATION
    return Role.GENERATED if len(text) > MAX_READ_CHARS else Role.ORDINARY


def has_words(path: str, role: Role) -> bool:
    return role is Role.ORDINARY
