"""The scan of a source file: what any language gives, and then what its scanner adds."""

import re
from collections.abc import Callable
from functools import cache

from graphkeep import languages
from graphkeep.languages import facts as f
from graphkeep.languages.extract import Extraction
from graphkeep.languages.naming import embeds_code, is_generated_path, is_support_path, naming_of
from graphkeep.languages.scan.file_names import file_names_in
from graphkeep.languages.scan.fingerprints import function_prints
from graphkeep.languages.scan.generated import header_of, is_generated
from graphkeep.languages.scan.libraries import credit_in, is_library
from graphkeep.languages.scan.marks import marks_in
from graphkeep.languages.scan.packages import read_packages
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.scan.record import Import, Mentions, Scan, Scanned
from graphkeep.languages.scan.speakers import assign_words
from graphkeep.languages.scan.text import paths_in, read_as_text
from graphkeep.languages.scan.tokens import Tokens

# What a language's `scanner.py` has as `SCANNER`. It fills in the file's scan and mentions.
Scanner = Callable[[Parsed], None]

# Qt's translations have TypeScript's suffix, and name each source that has a text to translate.
QT_TRANSLATION = re.compile(r"\W*<\?xml[^>]*>\s*<(?:!DOCTYPE )?TS\b")
FUNCTION_TYPES = r"(?<!builtin_)function(?!_call)|lambda|closure|method(?:_definition|_declaration)?$|^constructor_"


def scan_source(extraction: Extraction, text: str, *, is_test: bool) -> Scanned:
    if QT_TRANSLATION.match(text):
        return Scanned(Scan(is_generated=True), Mentions())
    file = Parsed(extraction, is_test=is_test)
    path, scan, mentions = file.path, file.scan, file.mentions
    mentions.imports = _imports(file)
    header, scan.marks = header_of(file), marks_in(file)
    scan.is_generated = is_generated(file, header, text) or is_library(path, header, text)
    scan.credit = credit_in(header)
    is_template = (entry := languages.entry_for(path)) is not None and entry.is_template
    if not (is_test or is_template or scan.is_generated or is_generated_path(path) or is_support_path(path)):
        file.tokens = Tokens(file.root, file.source, file.kinds)
        # An import inside a function is none of its logic.
        if lines := {item.line for item in mentions.imports if item.deferred and item.specifier}:
            file.tokens.drop_lines(lines)
        scan.functions = list(function_prints(file.symbols, file.tokens))
    module = languages.optional_module(languages.family_of(path), "scanner")
    if module is not None:
        scanner: Scanner = module.SCANNER
        scanner(file)
        assign_words(file)
    if module is None or extraction.error_line or embeds_code(path):
        read_as_text(path, text, scan, mentions)
    elif not naming_of(languages.family_of(path)).suffixes:
        mentions.pointers = sorted({*mentions.pointers, *paths_in(text)})
    scan.file_names = file_names_in(path, text)
    read_packages(path, text, scan)
    return Scanned(scan, mentions)


def _imports(file: Parsed) -> list[Import]:
    found: dict[tuple[str, int, int], Import] = {}
    # Where files are loaded as they are needed, a base class loads one as an import does.
    is_lazy = languages.load(languages.family_of(file.path)).loads_on_use
    actions = (f.IMPORTS, f.EXTENDS, f.IMPLEMENTS) if is_lazy else (f.IMPORTS,)
    for site in [site for site in file.facts.sites if site.action in actions]:
        node = file.facts.nodes[site.node] if site.action == f.IMPORTS else None
        if isinstance(node, f.Imported):
            if (key := (node.specifier, site.line, site.column)) not in found:
                found[key] = Import(*key, any(_is_function(outer.type) for outer in file.around(*key[1:])))
            if node.name:
                found[key].names.append(node.name)
        elif node is None or isinstance(node, f.Lookup | f.Namespace):
            key = (_full_name(file, site.node) if node else "", site.line, site.column)
            found[key] = Import(*key)
    return list(found.values())


@cache
def _is_function(node_type: str) -> bool:
    return re.search(FUNCTION_TYPES, node_type) is not None


def _full_name(file: Parsed, index: int) -> str:
    """What an import of a declared name spells, with dots."""
    node = file.facts.nodes[index]
    if isinstance(node, f.Lookup) and node.owner is not None:
        return f"{_full_name(file, node.owner)}.{node.name}".lstrip(".")
    return node.name if isinstance(node, f.Lookup | f.Namespace) else ""
