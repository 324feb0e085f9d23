"""The rules for names in Zig."""

from graphkeep.languages.spelling import Spelling

SPELLING = Spelling(
    """align and anyerror anytype asm bool break catch comptime const continue defer else enum errdefer error export
    extern false fn for if inline null opaque or orelse packed pub resume return struct suspend switch test
    threadlocal true try type undefined union unreachable var void volatile while""",
    word=r"[A-Za-z_][A-Za-z0-9_]*",
    fixed="main|build|format",
)
