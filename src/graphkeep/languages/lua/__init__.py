"""Lua, from 5.1 on."""

from functools import cache

from graphkeep.languages.language import Language, Syntax
from graphkeep.languages.lua.modules import LuaResolver

# The standard library, and what Neovim, LÖVE, OpenResty and busted provide.
GLOBAL_NAMES = frozenset(
    """
    after_each assert before_each bit bit32 collectgarbage coroutine debug describe dofile error getfenv getmetatable io
    ipairs it jit load loadfile loadstring love math module next ngx os package pairs pcall pending print rawequal
    rawget rawlen rawset require select setfenv setmetatable string table tonumber tostring type unpack utf8 vim xpcall
    """.split()
)


@cache
def _syntax() -> Syntax:
    import tree_sitter_lua

    from graphkeep.languages.lua import assignments, expressions, statements

    return Syntax(
        grammar=lambda _suffix: tree_sitter_lua.language(),
        handlers=expressions.HANDLERS | assignments.HANDLERS | statements.HANDLERS,
        finish=statements.finish,
        top_level_start=rb"^(?:local|function|return) ",
        declares_in_order=True,
    )


LANGUAGE = Language(syntax=_syntax, resolver=LuaResolver, prelude="", sequence_type="", global_names=GLOBAL_NAMES)
