"""Signs of use in a file that is not parsed: a manifest, a page, a CI file, or code in a language of its own."""

import re

from graphkeep.debt.analysis.scan.record import ONLY_NAMED, Scan
from graphkeep.debt.analysis.watched import is_foreign_code, is_sign

SOURCE_SUFFIX = r"\.(?:py|[cm]?[jt]sx?)"
PATH = re.compile(rf"(?<![\w@~.*/\[\]+-])[\w@~.*/\[\]+-]+{SOURCE_SUFFIX}(?!\w|\.\w)")
# A module, or something in one, as in `shop.wsgi:app` and `src/handlers/user.create`.
DOTTED = re.compile(r"(?<![\w./-])(?:[\w.-]+/)*[^\W\d][\w-]*(?:[.:][^\W\d]\w*)+(?![\w/-])")
# What a command runs needs neither a dot nor a suffix.
RUN = re.compile(
    r"""(?:(?<![\w-])(?:-m|-A|-p|--app|FLASK_APP|node|nodemon|tsx|ts-node|bun(?: run)?|babel-node|vite-node|start)"""
    r"""["',\s=:]+(?:-[\w=./-]+["',\s]+)*)([\w./][\w./-]*)"""
)
RELATIVE = re.compile(r"""(?<![\w./])\.\.?/[\w./@-]*[\w-](?![\w./*])""")
SPECIFIER = re.compile(r"""\b(?:from|import|require)\s*\(?\s*\\?["']([^"'\\\n]+)\\?["']""")
PYTHON_IMPORT = re.compile(r"""(?:^|")[ \t]*(?:from +([\w.]+) +)?import +(\([^)]*\)|[\w., *]+)""", re.MULTILINE)
INLINE_IMPORT = re.compile(r"\bfrom +(\w[\w.]*) +import +(\w+(?:, *\w+)*)(?= *(?:[;\"']|$))", re.MULTILINE)
GLOB_IMPORT = re.compile(r"""import\.meta\.glob\w*(?:<.*?>)?\(\s*["']([^"']+)|import\(\s*`([^`]+)`""")
COMPOUND_NAME = re.compile(r"(?<![\w$-])[A-Za-z][a-z\d]*(?:[A-Z_][\w$]*)(?![\w$-])")
# Comments, and the lines of a Dockerfile that copy no source file by name.
INERT = re.compile(rf"^[ \t]*(?:#(?!!)|(?:COPY|ADD) (?!.*{SOURCE_SUFFIX}\b)).*|<!--.*?(?:-->|$)", re.MULTILINE)
# Dynamic loading that is set up in alembic.ini or pyproject.toml.
MIGRATIONS = re.compile(r"""^(?:script_location|version_locations)\s*=\s*["'\[\s]*(?:%\(here\)s/)?([\w./:-]+)""", re.M)
MAX_LINE_CHARS = 2000


def read_as_text(path: str, text: str, scan: Scan) -> None:
    text = INERT.sub("", "\n".join(line[:MAX_LINE_CHARS] for line in text.split("\n")))
    pointers = {*scan.pointers, *PATH.findall(text), *RUN.findall(text)}
    scan.patterns += [f"{folder.replace(':', '/')}/**" for folder in MIGRATIONS.findall(text)]
    scan.patterns += [glob or re.sub(r"\$\{.*?\}", "*", name) for glob, name in GLOB_IMPORT.findall(text)]
    scan.uses += [(specifier, f"default.{ONLY_NAMED}") for specifier in sorted(set(SPECIFIER.findall(text)))]
    if is_foreign_code(path) or re.match(r"#!.*\b(?:python|node|bun|deno)", text):
        scan.is_opaque = True
        scan.words = " ".join(sorted(set(re.findall(r"[\w$]+", text))))
        for module, names in PYTHON_IMPORT.findall(text):
            for name in re.findall(r"(?:^|[,(])\s*([\w.]+|\*)", names):
                scan.uses.append((module, name.strip("*")) if module else (name, ""))
    elif is_sign(path):
        # A command's inline import uses the names that it lists, not its whole module.
        imported = [
            f"{module}.{name}" for module, names in INLINE_IMPORT.findall(text) for name in re.split(", *", names)
        ]
        pointers.update(imported, DOTTED.findall(INLINE_IMPORT.sub("", text)), RELATIVE.findall(text))
        scan.names = " ".join(sorted(set(COMPOUND_NAME.findall(text))))
    scan.pointers = sorted(pointers)
