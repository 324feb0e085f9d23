"""Lua's files."""

from graphkeep.languages.entry import Entry, Installed, Lexical
from graphkeep.languages.names import Family, LanguageName

ENTRIES = (
    Entry(
        LanguageName.LUA,
        Family.LUA,
        ("lua",),
        highlighting="lua",
        manifests=r".+\.rockspec",
        projects=((r".+\.rockspec", ""),),
        installed=Installed(("lua_modules",)),
        folder_stems=("init",),
        test_blocks="it",
        test_files=r"_spec\.lua$",
        lexical=Lexical(dash_comments="lua", settings="lua", interpreters=(("lua", "lua"), ("luajit", "lua"))),
    ),
)
