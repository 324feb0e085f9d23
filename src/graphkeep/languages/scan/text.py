"""Signs of use in text that is not parsed: a string, a manifest, a page, a CI file, or code that is not indexed."""

import re
from collections.abc import Iterator
from functools import cache

from graphkeep.languages.naming import any_of, is_code, is_sign, namings
from graphkeep.languages.scan.record import Mentions, Scan
from graphkeep.languages.scan.words import packed_words

# A module, or something in one, as in `shop.wsgi:app` and `src/handlers/user.create`.
DOTTED = r"(?<![\w./-])(?:[\w.-]+/)*[^\W\d][\w-]*(?:[.:][^\W\d]\w*)+(?![\w/-])"
RELATIVE = r"""(?<![\w./])\.\.?/[\w./@-]*[\w-](?![\w./*])"""
COMPOUND_NAME = r"(?<![\w$-])[A-Za-z][a-z\d]*(?:[A-Z_][\w$]*)(?![\w$-])"
MAX_LINE_CHARS = 2000


@cache
def _source_suffix() -> re.Pattern[str]:
    return re.compile(rf"\.{any_of(naming.suffixes for naming in namings())}(?!\w|\.\w)")


def paths_in(text: str) -> Iterator[str]:
    """The search for a whole path is slow, and few lines need it."""
    suffix = _source_suffix()
    for line in filter(suffix.search, text.split("\n")):
        yield from re.findall(rf"(?<![\w@~.*/\[\]+-])[\w@~.*/\[\]+-]+{suffix.pattern}", line)


def run_by_commands(text: str) -> list[str]:
    """What a command runs needs neither a dot nor a suffix."""
    runner = any_of(naming.runners for naming in namings())
    return re.findall(rf"""(?<![\w-]){runner}["',\s=:]+(?:-[\w=./-]+["',\s]+)*([\w./][\w./-]*)""", text)


def read_as_text(path: str, text: str, scan: Scan, mentions: Mentions) -> None:
    scan.words = packed_words(text.encode(errors="replace"))
    text = _without_inert_lines(text)
    mentions.pointers += [*paths_in(text), *run_by_commands(text)]
    for naming in namings():
        naming.read_text(text, mentions)
    if is_code(path) or re.match(rf"#!.*\b{any_of(naming.interpreters for naming in namings())}", text):
        scan.is_opaque = True
        for naming in namings():
            naming.read_code(text, mentions)
    elif is_sign(path):
        scan.names = " ".join(sorted(set(re.findall(COMPOUND_NAME, text))))
        mentions.pointers += re.findall(RELATIVE, text)
        for naming in namings():
            text = naming.read_commands(text, mentions)
        mentions.pointers += re.findall(DOTTED, text)
    mentions.pointers = sorted(set(mentions.pointers))


def _without_inert_lines(text: str) -> str:
    """Comments, and the lines of a Dockerfile that copy no source file by name."""
    suffix = any_of(naming.suffixes for naming in namings())
    inert = rf"(?m)^[ \t]*(?:#(?!!)|(?:COPY|ADD) (?!.*\.{suffix}\b)).*|<!--.*?(?:-->|$)"
    return re.sub(inert, "", "\n".join([line[:MAX_LINE_CHARS] for line in text.split("\n")]))
