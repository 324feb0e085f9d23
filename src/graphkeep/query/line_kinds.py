"""How a comment and an import start in any language, for ordering lines that are read without their indent."""

import re

COMMENT_STARTS = ("//", "# ", "/*", "* ", "*/", "-- ", "<!--", "{#", '"""')
IMPORT = (
    r"""(?:import|use|using|package|namespace|alias|require\w*|#include)\b(?! ?[(=])|from \S+ import|<\?php"""
    r"""|.{0,80}= require\(|(?:\w+ )?"[\w./-]+"$"""
)


def is_import(text: str) -> bool:
    return re.match(IMPORT, text) is not None


def is_comment_or_import(line: str) -> bool:
    return line.strip().startswith(COMMENT_STARTS) or is_import(line.strip())
