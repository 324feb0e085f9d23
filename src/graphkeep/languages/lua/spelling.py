"""The rules for names in Lua."""

from graphkeep.languages.spelling import Spelling

SPELLING = Spelling(
    """and break do else elseif end false for function goto if in local nil not or repeat return then true until
    while""",
    word=r"[A-Za-z_][A-Za-z0-9_]*",
    fixed=r"__\w+",
)
