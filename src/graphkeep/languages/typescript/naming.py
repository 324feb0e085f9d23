"""How strings, pages, manifests and commands name the modules of TypeScript and JavaScript."""

import re
from typing import TYPE_CHECKING

from graphkeep.languages.language import join
from graphkeep.languages.names import Family
from graphkeep.languages.naming import Naming

if TYPE_CHECKING:
    from graphkeep.languages.pointers import Pointers
    from graphkeep.languages.scan.record import Mentions

SPECIFIER = r"""\b(?:from|import|require)\s*\(?\s*\\?["']([^"'\\\n]+)\\?["']"""
GLOB_IMPORT = r"""import\.meta\.glob\w*(?:<.*?>)?\(\s*["']([^"']+)|import\(\s*`([^`]+)`"""
# Netlify runs each file in the folder that its settings name.
FUNCTIONS_FOLDER = r"""(?m)^[ \t]*(?:(?:edge_)?functions|\[functions\][^[]*?\bdirectory)\s*=\s*["'][./]*([\w/-]*\w)"""


def _read_commands(text: str, mentions: "Mentions") -> str:
    if "functions" in text:
        mentions.patterns += [f"**/{folder}/**" for folder in re.findall(FUNCTIONS_FOLDER, text)]
    return text


def _read_text(text: str, mentions: "Mentions") -> None:
    # A hook may load this module, and has no need of the records.
    from graphkeep.languages.scan.record import ONLY_NAMED

    mentions.patterns += [glob or re.sub(r"\$\{.*?\}", "*", name) for glob, name in re.findall(GLOB_IMPORT, text)]
    mentions.text_uses += [(name, f"default.{ONLY_NAMED}") for name in sorted(set(re.findall(SPECIFIER, text)))]


def _file_at(pointers: "Pointers", folder: str, path: str) -> str | None:
    file = pointers.resolver(Family.TYPESCRIPT).resolve(join(folder, "package.json"), "./" + path).path
    return file if file in pointers.layout.sources else None


def _guess(pointers: "Pointers", specifier: str) -> list[str]:
    """An alias from a bundler's configuration stands for some folder."""
    specifier = specifier.rpartition("!")[2].partition("?")[0]
    return pointers.ending_in(specifier) or pointers.ending_in(specifier.partition("/")[2])


NAMING = Naming(
    code_suffixes="ts tsx mts cts js jsx mjs cjs",
    interpreters="node|bun|deno",
    runners="node|nodemon|tsx|ts-node|bun(?: run)?|babel-node|vite-node|start",
    read_text=_read_text,
    read_commands=_read_commands,
    # Any page or template may hold a script.
    claims=lambda path: True,
    # Where the registries of components install them.
    generated_paths=r"(?:^|/)components/(?:ai-elements|(?:aceternity|animate|kibo|magic|re)-?ui|tiptap-ui[\w-]*)/",
    support_paths=r"(?:(?:^|/)mocks/.*|(?:^|[/.-])test-?(?:[uU]til|[hH]elper|sample)s?)\.[jt]sx?$",
    suffixes="[cm]?[jt]sx?",
    declaration_suffixes=r"d\.[cm]?ts",
    index_stem="index",
    file_at=_file_at,
    guess=_guess,
    # The default import of a CommonJS module is the module.
    module_export="default",
    # A dot is part of a package's name, as in `lodash.debounce`.
    library_separators=("/",),
    standard_prefix="node:",
)
