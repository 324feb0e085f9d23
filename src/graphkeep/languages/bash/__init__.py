"""Bash, and the POSIX shell that it contains."""

from functools import cache

from graphkeep.languages.includes import IncludeResolver
from graphkeep.languages.language import Language, Syntax

# Builtins and everyday programs. Any other command may be a function from a file that the running script sourced.
COMMANDS = frozenset(
    """
    : [ alias apt apt-get awk base64 basename bash bc bg break builtin bzip2 caller cargo cat cd chgrp chmod chown cmake
    cmp comm command compgen complete compopt continue cp curl cut date dd df diff dirname dirs disown docker du echo
    egrep enable env eval exec exit expr false fg file find flock gawk getopt getopts git go grep gzip hash head
    hostname id install java jobs jq kill kubectl let ln ls make mapfile md5sum mkdir mkfifo mktemp mv node nohup npm
    nproc npx openssl paste patch perl pgrep pip pip3 pkill popd printf ps pushd pwd python python3 read readarray
    readlink realpath return rm rmdir rsync ruby scp sed seq set sh sha256sum shift shopt sleep sort ssh stat stty sudo
    systemctl tail tar tee test time timeout touch tput tr trap true type ulimit umask unalias uname uniq unzip wait wc
    wget which whoami xargs yarn yes zip
    """.split()
)


@cache
def _syntax() -> Syntax:
    import tree_sitter_bash

    from graphkeep.languages.bash import commands

    return Syntax(
        grammar=lambda _suffix: tree_sitter_bash.language(),
        handlers=commands.HANDLERS,
        finish=commands.finish,
        top_level_start=rb"^(?:function |[\w:.-]+ ?\(\))",
    )


LANGUAGE = Language(syntax=_syntax, resolver=IncludeResolver, prelude="", sequence_type="", global_names=COMMANDS)
