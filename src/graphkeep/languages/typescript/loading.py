"""The signs in a TypeScript or JavaScript file of modules that are loaded by a call or by name."""

import re
from itertools import islice, takewhile

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.scan.parsed import MAX_POINTER_CHARS, Parsed
from graphkeep.languages.scan.record import ONLY_NAMED
from graphkeep.languages.scan.text import DOTTED, paths_in
from graphkeep.languages.syntax import first_part, nodes_around, parts
from graphkeep.languages.typescript.naming import SPECIFIER
from graphkeep.languages.typescript.signs import GLOB_LOADERS, takes_only_named_members

LOADING_LISTER = re.compile(r"[aA]uto[lL]oad|require(?:Dir|All)\w*")
FOLDER_LISTER = re.compile(rf"readdir(?:Sync)?|{LOADING_LISTER.pattern}")
LOADING_SIGNS = (b"require", b"import(", b"import.meta", b"load", b"Load")
FOLDER_SIGN = r"[aA]uto[lL]oad|dir|Dir|DIR|[fF]older|import\.meta|join\(|resolve\("
# A library that is given a folder, and loads what is in it.
FOLDER_LOADER = (
    r"[aA]uto[lL]oad|\bload[A-Z]\w*s\(|\b(?:directory|(?:routes|models|commands|plugins|tasks)(?:Dir|Folder))\s*:"
)
LAZY_LOADER = r"(?:React\.)?(?:lazy|dynamic|defineAsyncComponent)"
SCRIPT_GLOB = r"[\w./*-]*\*[\w./*-]*(?:[jt]sx?|\{[\w.,]+\})"
ALL_SOURCE = r"[./]*(?:src/)?\*\*/\*\.?[^.]*"
LOADED_BY_GLOB = (
    r"(?i)(?!ignore|exclude).*(?:entit|migration|subscriber|controller|resolver|seed|route|command|entry|input)"
)
# These read the sources that their settings match, and run none.
READING_TOOLS = r"(?:i18n|lingui|eslint|typedoc|codegen)[^/]*$"
SUBSTITUTION = r"\$\{[^}]*\}"
# The second group is the member that it takes, if any.
DOC_IMPORT = rf"{SPECIFIER}(?:\)\.([\w$]+))?"
WORD = re.compile(r"[\w$]+")
CASTS = frozenset({"as_expression", "non_null_expression"})
WRAPPERS = CASTS | {"await_expression", "parenthesized_expression"}
JOINING = ("string", "template_string", "template_substitution", "binary_expression", "parenthesized_expression")
# A variable, an alias, or the folder that the sources are built into.
UNKNOWN_START = r"^(?:[*./]*\b(?:dist|build|out)/(?=\w)|\*+/|[@~]/)"
OWN_FOLDER = ("__dirname", "import.meta.dirname")
# How many constants in a row may stand for each other.
MAX_CONSTANTS = 3
# Another file may import what is in it by a computed name.
FOLDER_CONSTANT = r"export const \w*(?i:dir|folder|path|prefix|root)\w* = .\.\.?/"
PROMISE_METHODS = ("then", "catch", "finally")


def loaded_modules(facts: f.FileFacts) -> dict[int, f.Imported]:
    """The nodes for what `import("x")` gives: when it is awaited, and in the callback of its `then`."""
    promises: dict[int, f.Imported] = {}
    callers: dict[int, tuple[int, f.Imported]] = {}  # each with how many parameters further in the module is
    for index, node in enumerate(facts.nodes):
        if type(node) is f.InstanceOf and node.arguments:
            if type(module := facts.nodes[node.arguments[0]]) is f.Imported and not module.name:
                promises[index] = module
        elif type(node) is f.Member and node.owner in promises and node.name in (f.AWAITED, "then"):
            callers[index] = (0 if node.name == f.AWAITED else 2, promises[node.owner])
        elif type(node) is f.ParameterOf and node.function in callers and node.index == 0:
            callers[index] = (callers[node.function][0] - 1, callers[node.function][1])
    return {index: module for index, (depth, module) in callers.items() if depth == 0}


def read_loadings(file: Parsed, calls: list[Node]) -> None:
    mentions, computed = file.mentions, []
    for call in calls:
        name, first = file.field(call, "function"), first_part(call.child_by_field_name("arguments"))
        if first is None:
            continue
        if name.encode() in GLOB_LOADERS:
            globs = [_unquoted(file, node) for node in (first.named_children if first.type == "array" else [first])]
            mentions.patterns += [glob for glob in globs if "*" in glob and not glob.startswith("!")]
        elif name == "require.context":
            mentions.patterns.append(_unquoted(file, first).rstrip("/") + "/**")
        elif first.type.endswith("string") and "${" not in file.text(first):
            mentions.uses += [(_unquoted(file, first), members) for members in _taken_from(file, call)]
        else:
            computed.append(_computed_files(file, first))
            mentions.patterns += computed[-1]
    # Where each computed name shows its folder, the file's other folders hold data.
    listers = LOADING_LISTER if computed and all(computed) else FOLDER_LISTER
    lists_folders = any(map(listers.fullmatch, file.walk.spelled)) and file.has_in_code(*LOADING_SIGNS)
    _read_strings(file, lists_folders=lists_folders)


def _unquoted(file: Parsed, node: Node | None) -> str:
    return file.text(node).strip("'\"`")


def _taken_from(file: Parsed, call: Node) -> list[str]:
    """What becomes of the module that `require("x")` or `import("x")` gives. An empty name is all of it."""
    # Each step up searches from the root, so only the nearest are taken.
    around = list(islice((node for node in nodes_around(call) if node.type not in WRAPPERS), 3))
    outer, wrappers = around[0], set(takewhile(WRAPPERS.__contains__, (node.type for node in nodes_around(call))))
    member = file.field(outer, "property") if outer.type == "member_expression" else ""
    if outer.type == "variable_declarator":
        is_module = file.field(call, "function") == "require" or "await_expression" in wrappers
        return _bound_by(file, outer, is_followed=is_module and wrappers.isdisjoint(CASTS))
    if member == "then" and (callback := first_part(around[1].child_by_field_name("arguments"))) is not None:
        parameter = callback.child_by_field_name("parameter") or first_part(callback.child_by_field_name("parameters"))
        return _bound_by(file, parameter, is_followed=not wrappers) if parameter is not None else [""]
    if member and member not in PROMISE_METHODS:
        return [member]
    if outer.type == "arrow_function" and re.fullmatch(LAZY_LOADER, file.field(around[-1], "function")):
        return ["default"]
    return [ONLY_NAMED if outer.type == "expression_statement" else ""]


def _bound_by(file: Parsed, declaration: Node, *, is_followed: bool) -> list[str]:
    """`is_followed` says that the walk knows a variable to be the module, and so has seen what is read from it."""
    target = declaration.child_by_field_name("name") or declaration.child_by_field_name("pattern") or declaration
    if takes_only_named_members(target):
        return [key[0] for part in parts(target) if (key := WORD.search(file.text(part)))]
    is_plain = target.type == "identifier" and declaration.child_by_field_name("type") is None
    return [ONLY_NAMED if is_followed and is_plain else ""]


def _computed_files(file: Parsed, argument: Node) -> list[str]:
    """The files that a name such as `./locales/${language}.ts` may mean."""
    glob = re.sub(r"(?<=[^/])/(?:\./|/)+", "/", _spelled_path(file, argument, MAX_CONSTANTS))
    if not re.search(r"\w|^\./", glob):
        return []
    return [re.sub(UNKNOWN_START, "**/", re.sub(r"(?:\.[cm]?[jt]sx?)?$", "{.*,/index.*}", glob, count=1))]


def _spelled_path(file: Parsed, node: Node, depth: int) -> str:
    """With a `*` for each part that the file's constants do not give."""

    def joined(nodes: list[Node], separator: str = "") -> str:
        return separator.join([_spelled_path(file, part, depth) for part in nodes])

    if node.type == "string_fragment":
        return file.text(node)
    if node.type in JOINING:
        return joined(parts(node))
    if node.type == "call_expression":
        return joined(parts(node.child_by_field_name("arguments")), "/") or "*"
    if file.text(node) in OWN_FOLDER:
        return "."
    value = _constant(file, node) if node.type == "identifier" and depth else None
    return "*" if value is None else _spelled_path(file, value, depth - 1)


def _constant(file: Parsed, name: Node) -> Node | None:
    """The value of the nearest constant of that name before it."""
    declared = file.source.rfind(b"const %s =" % file.text(name).encode(), 0, name.start_byte)
    statement = file.root.named_descendant_for_byte_range(declared, declared + 5) if declared >= 0 else None
    declarator = first_part(statement) if statement is not None and statement.type == "lexical_declaration" else None
    return declarator.child_by_field_name("value") if declarator is not None else None


def _is_config(file: Parsed) -> bool:
    return "config" in file.path.rpartition("/")[2].lower()


def _read_strings(file: Parsed, *, lists_folders: bool) -> None:
    mentions, is_config = file.mentions, _is_config(file)
    imported = {"", *(item.specifier for item in mentions.imports)}
    short = (node for node in file.walk.strings if node.end_byte - node.start_byte <= MAX_POINTER_CHARS)
    strings = [(text, node) for node in short if (text := _unquoted(file, node)) not in imported]
    texts = {text for text, _ in strings}
    file.scan.names = " ".join(sorted(filter(WORD.fullmatch, texts)))
    pointers = {text for text in texts if _may_be_path(text) or (is_config and "/" in text)}
    pointers.update(paths_in("\n".join(texts)))
    mentions.patterns += [glob for text, node in strings if (glob := _loaded_files(file, text, node, lists_folders))]
    _read_comments(file, pointers)
    mentions.pointers = sorted(pointers)


def _read_comments(file: Parsed, pointers: set[str]) -> None:
    """JSDoc types and triple-slash directives."""
    for text in map(file.text, file.comments_with(b"import(", b"@import", b"<reference", b"* import ")):
        if text.startswith("/**") and "import" in text:
            file.mentions.uses += re.findall(DOC_IMPORT, text)
        elif "<reference" in text:
            pointers.update(paths_in(text))


def _may_be_path(text: str) -> bool:
    return text.startswith(("./", "../", "@/", "~/")) or (
        ("." in text or ":" in text) and bool(re.fullmatch(DOTTED, text))
    )


def _key_of(file: Parsed, string: Node) -> str:
    holder = next((node for node in nodes_around(string) if node.type in ("pair", "variable_declarator")), None)
    return "" if holder is None else file.text(holder.named_children[0])[:40]


def _is_auto_imported(file: Parsed, string: Node) -> bool:
    """A plugin of the bundler offers the exports in such a folder to every file."""
    takers = (file.field(node, "function") or file.field(node, "key") for node in nodes_around(string))
    return _key_of(file, string) == "dirs" and any("import" in taker.lower() for taker in takers)


def _loaded_files(file: Parsed, text: str, string: Node, lists_folders: bool) -> str:
    """The glob that a string is, or that of the folder which it names, if something seems to load those files."""
    if _is_config(file) and _is_auto_imported(file, string) and (folder := text.partition("*")[0].strip("./")):
        return f"**/{folder}/**"
    glob = re.search(SCRIPT_GLOB, re.sub(SUBSTITUTION, "", text)) if "*" in text else None
    if glob and not re.fullmatch(ALL_SOURCE, glob[0]):
        is_entry = re.match(LOADED_BY_GLOB, _key_of(file, string)) and not re.search(READING_TOOLS, file.path)
        return "**/" + re.sub(r"^(?:[./]+|dist/|build/|src/)*", "", glob[0]) if is_entry else ""
    is_folder = (lists_folders or "/" in text) and re.fullmatch(r"[\w./-]*\w/?", text)
    if _is_config(file) and text.strip("./") == "src":
        return ""
    sign = f"{FOLDER_CONSTANT}|{FOLDER_SIGN if lists_folders else FOLDER_LOADER}"
    is_loaded = is_folder and re.search(sign, file.line_of(string))
    return f"**/{text.strip('./')}/**" if is_loaded else ""
