"""The strings of a text that may name a template or a script, with a wildcard for each part that is computed."""

import re
from collections.abc import Iterator
from string import ascii_letters, digits

from graphkeep import languages
from graphkeep.languages.naming import SCRIPT_SUFFIXES, TEMPLATE_SUFFIXES, TEXT_SUFFIXES, embeds_code, is_template

# Starts the name of a tag, which may be a component's.
TAG = "<"
# The wildcards: in what is plainly a template's name, and in a string that may as well be a link or a key.
ANYTHING, SOME_WORD = "*", "?"
MAX_NAME_CHARS = 200
MAX_PARTS = 12
NAME_CHARS = ascii_letters + digits + "_@./-"

# As in `{name}`, `%s` and `$name`, or what is joined in between two strings. A `%s` that starts a longer word, or one
# with a digit, may be part of a password, which masking would not know again without that letter.
HOLE = re.compile(
    r"""[$#]?\{++[^{}\n]{0,80}+\}++|%(?:\(\w+\))?[sdv](?![^\W_]|\w*\d)|\$\w++(?>->\w++)*+|<%=[^%\n]{0,80}+%>"""
    r"""|["']\s*+[+.~][^"'\n,:?]{1,80}(?<![+.~]\s\s)(?:(?<=[+.~])|(?<=[+.~]\s))["']"""
    r"""|["']\|add:[^"'\s]{1,80}(?<=\|add:)["']"""
)
# The second group is there if something is joined to the string's end. A fragment may follow a name after `::`.
STRING = re.compile(
    rf"""["'`]((?>(?:[\w@./:*~-]++|{HOLE.pattern}){{1,{MAX_PARTS}}}))(?=["'`](\s*+(?:[+~]|\.\s*+\$|\|add:|\.concat)|\s+\.\s)?|\s+::)"""
)
JOINERS = ("+", "~", ".", "|add:")
# A constant with such an end may be joined to a name elsewhere.
PREFIX_ENDS = ("/", ".", "_", "-")
LINK = re.compile(r"(?:\w+:|\*)?/")
SUFFIX = re.compile(rf"\.(?:{'|'.join(sorted(TEMPLATE_SUFFIXES | TEXT_SUFFIXES | SCRIPT_SUFFIXES))})(?![\w-]|\.\w)")
ANY_OF_A_KIND = re.compile(r"[*/]+((?:\.\w+)+)\**")
RENDERS = re.compile(r"(?i)render|templ|tmpl|view|include|extends|partial|component|layout|glob|markdown\(")
RENDER_DISTANCE = 100
EMBEDDED = re.compile(r"//go:embed (.*)")
# What stands before a name that a template does not quote.
UNQUOTED = re.compile(
    r"""(?:\{\{~?#?[><]\s*|<(?:x-|livewire:|twig:)|\b(?:include|extends)(?::\w+)? +|~\{\s*"""
    r"""|[:-](?:replace|insert|include|decorate|decorator)=["']\s*)([\w./-]++(?:::?[\w.-]++)*)([${]?)"""
)
TAGS = re.compile(r"<([A-Za-z][\w-]*+)")
INDENTED_TAGS = re.compile(r"(?m)(?:^|: )[ \t]*+([A-Za-z][\w-]*+)")
# Their globs say what is packed, checked or searched for classes, and render nothing.
TOOL_SETTINGS = re.compile(r"(?i)\.(?:config|conf|mix)\.\w+$|(?:^|/)(?:setup\.py|g(?:ulp|runt)file[.\w]+)$|\.gemspec$")


def file_names_in(path: str, text: str) -> str:
    """With spaces between."""
    entry = languages.entry_for(path)
    is_markup = is_template(path) or embeds_code(path) or (entry is not None and entry.is_template)
    has_globs = entry is not None and not TOOL_SETTINGS.search(path)
    names = {*_strings(text, has_globs=has_globs), *_with_suffixes(path, text), *_embedded(text)}
    if is_markup:
        names.update(name.rstrip("_") + ANYTHING if hole else name for name, hole in UNQUOTED.findall(text))
    if embeds_code(path):
        names.update(TAG + tag for tag in (INDENTED_TAGS if 'lang="pug"' in text else TAGS).findall(text))
    return " ".join(sorted(name for name in names if len(name) <= MAX_NAME_CHARS and "://" not in name))


def _strings(text: str, *, has_globs: bool) -> Iterator[str]:
    for string in STRING.finditer(text):
        name, start = string[1], string.start()
        if ANYTHING in name and not has_globs:
            continue
        before = text[max(start - 16, 0) : start].rstrip()
        if not name.isidentifier():
            name = HOLE.sub(ANYTHING, name)
        if before.endswith(JOINERS):
            name = ANYTHING + name
        if string[2]:
            name += ANYTHING
        if ANYTHING in name:
            yield from _computed(name, string, is_returned=before.endswith("return"))
        elif name.endswith(PREFIX_ENDS):
            yield name + SOME_WORD
        else:
            yield name


def _computed(name: str, string: re.Match[str], *, is_returned: bool) -> Iterator[str]:
    """A controller may return a view's name."""
    around = max(string.start() - RENDER_DISTANCE, 0), string.end() + RENDER_DISTANCE
    if kind := ANY_OF_A_KIND.fullmatch(name):
        yield kind[1]
        if RENDERS.search(string.string, *around):
            yield ANYTHING + kind[1]
    elif SUFFIX.search(name) or (not LINK.match(name) and (is_returned or RENDERS.search(string.string, *around))):
        yield name
    else:
        yield name.replace(ANYTHING, SOME_WORD)


def _with_suffixes(path: str, text: str) -> Iterator[str]:
    """Also those outside quotes, but for a heading that gives the file's own name."""
    for suffix in SUFFIX.finditer(text):
        before = text[max(suffix.start() - MAX_NAME_CHARS, 0) : suffix.start()]
        stem = before[len(before.rstrip(NAME_CHARS)) :]
        if stem and not stem.startswith("//") and not path.endswith(stem + suffix[0]):
            yield stem + suffix[0]


def _embedded(text: str) -> Iterator[str]:
    for line in EMBEDDED.findall(text):
        for pattern in line.replace('"', " ").replace("all:", " ").split():
            yield from (pattern, pattern.rstrip("/") + "/*")
