"""What a TypeScript or JavaScript file offers and uses, and the signs in it of files that are loaded by name."""

import re
from collections import Counter
from collections.abc import Iterator

from tree_sitter import Node

from graphkeep.debt.analysis.scan.parsed import MAX_POINTER_CHARS, WORD, Binding, Parsed, ancestors, uses_of
from graphkeep.debt.analysis.scan.record import ONLY_NAMED, Export, Scan
from graphkeep.debt.analysis.scan.text import DOTTED, PATH, SPECIFIER
from graphkeep.languages.facts import WHOLE_MODULE

NODE_TYPES = frozenset({"import_statement", "export_statement", "call_expression", "type_identifier"})

# These only describe a class. Any other decorator may hand it to a framework.
INERT_DECORATORS = frozenset({"Component", "Directive", "Injectable", "Pipe", "observer", "sealed"})
# `module.exports = { a, b: c }` and `exports.a = a` offer names without using them.
PLAIN_EXPORT = re.compile(r"^(?:module\.)?exports(?:\.[\w$]+)?\s*=\s*(?:\{[\w$\s,:]*\}|[\w$]+(?=\s*(?:;|$)))", re.M)
UNPACKING = re.compile(r"\{([\w$\s,:]*)\}\s*=\s*([\w$]+)(?=\s*(?:;|$))", re.MULTILINE)
GLOBAL_DECLARATION = re.compile(r"^declare (?:global|module)\b", re.MULTILINE)
FOLDER_LISTING = re.compile(r"\b(?:readdir(?:Sync)?|[aA]uto[lL]oad|require(?:Dir|All)\w*)\b")
FOLDER_SIGN = re.compile(r"[aA]uto[lL]oad|dir|Dir|DIR|[fF]older|import\.meta|join\(|resolve\(")
# A library that is given a folder, and loads what is in it.
FOLDER_LOADER = re.compile(
    r"[aA]uto[lL]oad|\bload[A-Z]\w*s\(|\b(?:directory|(?:routes|models|commands|plugins|tasks)(?:Dir|Folder))\s*:"
)
GLOB_LOADER = re.compile(r"import\.meta\.glob\w*|(?:fg|glob|globby|globSync)(?:\.sync)?")
LAZY_LOADER = re.compile(r"(?:React\.)?(?:lazy|dynamic|defineAsyncComponent)")
SCRIPT_GLOB = re.compile(r"[\w./*-]*\*[\w./*-]*(?:[jt]sx?|\{[\w.,]+\})")
ALL_SOURCE = re.compile(r"[./]*(?:src/)?\*\*/\*\.?[^.]*")
LOADED_BY_GLOB = re.compile(r"entit|migration|subscriber|controller|resolver|seed|route|command|entry|input", re.I)
SUBSTITUTION = re.compile(r"\$\{[^}]*\}")
WRAPPERS = frozenset({"await_expression", "parenthesized_expression", "as_expression", "non_null_expression"})


def read(file: Parsed, scan: Scan) -> None:
    nodes = file.tokens.nodes
    bindings = [binding for statement in nodes["import_statement"] for binding in _bindings(file, statement)]
    listings = [node for node in nodes["export_statement"] if _only_lists_names(node)]
    hidden = [*nodes["import_statement"], *listings, *file.tokens.strings]
    for call in nodes["call_expression"]:
        _read_call(file, call, scan, bindings, hidden)
    holes = [child for node in file.tokens.strings for child in node.children if child.type == "template_substitution"]
    whole_code = file.code(hidden, holes)
    code = PLAIN_EXPORT.sub(lambda match: "\n" * match[0].count("\n"), whole_code)
    passed_on = WORD.findall(" ".join([*map(file.text, listings), *PLAIN_EXPORT.findall(whole_code)]))
    scan.uses += uses_of(bindings, UNPACKING.sub(_as_members, code), passed_on)
    scan.offers, scan.wildcards = file.offers(), file.wildcards()
    scan.exports = _exports(file, scan, code)
    scan.has_code = bool(file.tokens.first_line_from(1))
    scan.is_program = file.source.startswith(b"#!") or "require.main" in code or "import.meta.main" in code
    # A universal module is written for a page or a loader outside the repository.
    scan.is_program |= GLOBAL_DECLARATION.search(code) is not None or "define.amd" in code
    scan.is_script = not scan.offers and not scan.wildcards
    _mark_type_imports(file, scan, code)
    _read_strings(file, scan, code)


def _as_members(unpacking: re.Match[str]) -> str:
    return " ".join(
        f"{unpacking[2]}.{part.partition(':')[0].strip()}" for part in unpacking[1].split(",") if part.strip()
    )


def _unquoted(file: Parsed, node: Node | None) -> str:
    return file.text(node).strip("'\"`")


def _only_lists_names(statement: Node) -> bool:
    value = statement.child_by_field_name("value")
    if value is not None:
        return value.type == "identifier"
    return any(child.type in ("export_clause", "from") for child in statement.children)


def _bindings(file: Parsed, statement: Node) -> Iterator[Binding]:
    for clause in statement.named_children:
        specifier = _unquoted(file, clause.child_by_field_name("source") or statement.child_by_field_name("source"))
        for part in clause.named_children if clause.type.endswith("_clause") else ():
            if part.type == "identifier":
                yield Binding(file.text(part), specifier, "default" if clause.type == "import_clause" else "")
            elif part.type == "namespace_import":
                yield Binding(file.text(part.named_children[-1]), specifier, "")
            for item in part.named_children if part.type == "named_imports" else ():
                if name := _unquoted(file, item.child_by_field_name("name")):
                    yield Binding(file.field(item, "alias") or name, specifier, name)


def _read_call(file: Parsed, call: Node, scan: Scan, bindings: list[Binding], hidden: list[Node]) -> None:
    function, listed = call.child_by_field_name("function"), call.child_by_field_name("arguments")
    if function is None or listed is None or function.end_byte - function.start_byte > 30:
        return
    arguments = [node for node in listed.named_children if node.type != "comment"]
    name, first = file.text(function), arguments[0] if arguments else None
    if first is None:
        return
    if GLOB_LOADER.fullmatch(name):
        globs = [_unquoted(file, node) for node in (first.named_children if first.type == "array" else [first])]
        scan.patterns += [glob for glob in globs if "*" in glob and not glob.startswith("!")]
    elif name == "require.context":
        scan.patterns.append(_unquoted(file, first).rstrip("/") + "/**")
    elif name in ("import", "require") and first.type.endswith("string") and "${" not in file.text(first):
        hidden.append(first)
        _read_loading(file, call, _unquoted(file, first), scan, bindings, hidden)
    elif name in ("import", "require"):
        scan.patterns += _computed_files(file, first)


def _read_loading(file: Parsed, call: Node, name: str, scan: Scan, bindings: list[Binding], hidden: list[Node]) -> None:
    """What becomes of the module that `require("x")` or `import("x")` gives."""
    around = [node for node in ancestors(call) if node.type not in WRAPPERS]
    outer, target = around[0], None
    member = file.field(outer, "property") if outer.type == "member_expression" else ""
    if outer.type == "variable_declarator":
        target = outer.child_by_field_name("name")
    elif member == "then" and (listed := around[1].child_by_field_name("arguments")) and listed.named_child_count:
        callback = listed.named_children[0]
        target = callback.child_by_field_name("parameter") or callback.child_by_field_name("parameters")
        while target is not None and target.type in ("formal_parameters", "required_parameter"):
            target = next(iter(target.named_children), None)
    if target is not None and target.type == "identifier":
        bindings.append(Binding(file.text(target), name, ""))
        hidden.append(target)
    elif target is not None and target.type == "object_pattern" and "..." not in file.text(target):
        scan.uses += [(name, key[0]) for part in target.named_children if (key := WORD.search(file.text(part)))]
    elif member and member not in ("then", "catch", "finally"):
        scan.uses.append((name, member))
    elif outer.type == "arrow_function" and LAZY_LOADER.fullmatch(
        file.field(around[min(2, len(around) - 1)], "function")
    ):
        scan.uses.append((name, "default"))
    else:
        scan.uses.append((name, ONLY_NAMED if outer.type == "expression_statement" else ""))


def _computed_files(file: Parsed, argument: Node) -> list[str]:
    """The files that a name such as `./locales/${language}.ts` may mean."""
    pieces, waiting = [], [argument]
    while waiting:
        node = waiting.pop()
        if node.type == "binary_expression":
            waiting += reversed(node.named_children)
        elif node.type == "call_expression" and (listed := node.child_by_field_name("arguments")) is not None:
            inner = [_unquoted(file, part) if part.type == "string" else "*" for part in listed.named_children]
            pieces.append("/".join(inner).replace("*", ".", file.text(listed).startswith("(__dirname")))
        else:
            pieces.append(_unquoted(file, node) if node.type.endswith("string") else "*")
    glob = SUBSTITUTION.sub("*", "".join(pieces).replace("${__dirname}", "."))
    if not re.search(r"\w|^\./", glob):
        return []
    return [re.sub(r"^(?:\*+/|[@~]/)", "**/", re.sub(r"(?:\.[cm]?[jt]sx?)?$", "{.*,/index.*}", glob, count=1))]


def _exports(file: Parsed, scan: Scan, code: str) -> list[Export]:
    local = {name: offered for offered, origins in scan.offers.items() for specifier, name in origins if not specifier}
    exports = file.exports(local, code)
    lines = code.split("\n")
    for symbol in file.symbols:
        if export := exports.get(symbol.qualified_name):
            export.is_default = local[export.name] in ("default", WHOLE_MODULE)
            head = "\n".join(lines[symbol.first_line - 1 : symbol.line])
            decorators = re.findall(r"^(?:export )?@(?:[\w$]+\.)*([\w$]+)", head, re.MULTILINE)
            export.is_registered = not INERT_DECORATORS.issuperset(decorators) or "@public" in symbol.doc
    return list(exports.values())


def _mark_type_imports(file: Parsed, scan: Scan, code: str) -> None:
    """The compiler also drops an import whose names only ever stand for types."""
    as_type = Counter(map(file.text, file.tokens.nodes["type_identifier"]))
    mentions = Counter(WORD.findall(code)) if as_type else as_type
    erased: set[int] = set()
    for statement in [*file.tokens.nodes["import_statement"], *file.tokens.nodes["export_statement"]]:
        source = statement.child_by_field_name("source")
        if source is None:
            continue
        text = file.text(statement)
        marked = set(re.findall(r"[{,]\s*type\s+(?:[\w$]+\s+as\s+)?([\w$]+)", text))
        names = [binding.local for binding in _bindings(file, statement)]
        if statement.type == "export_statement":
            names = re.findall(r"([\w$]+)\s*[,}]", text)
        is_erased = [
            name in marked or (0 < as_type[name] >= mentions[name] and name not in scan.offers) for name in names
        ]
        if re.match(r"(?:import|export)\s+type\b(?!\s*(?:,|from\b))", text) or (names and all(is_erased)):
            erased.add(source.start_point[0] + 1)
    for item in scan.imports:
        outer = next((node for node in file.around(item.line, item.column) if "call" in node.type), None)
        item.deferred |= outer is not None and file.field(outer, "function") == "import"
        item.type_only = item.line in erased or file.path.endswith((".d.ts", ".d.mts", ".d.cts"))


def _read_strings(file: Parsed, scan: Scan, code: str) -> None:
    lists_folders = FOLDER_LISTING.search(code) is not None and re.search(r"\b(?:require|import)\b|[lL]oad", code)
    is_config = "config" in file.path.rpartition("/")[2].lower()
    imported = {item.specifier for item in scan.imports}
    pointers, names = set(), set()
    for string in file.tokens.strings:
        text = _unquoted(file, string) if string.end_byte - string.start_byte <= MAX_POINTER_CHARS else ""
        if string.type == "jsx_text" or not text or text in imported:
            continue
        if WORD.fullmatch(text):
            names.add(text)
        pointers.update(PATH.findall(text))
        if text.startswith(("./", "../", "@/", "~/")) or DOTTED.fullmatch(text) or (is_config and "/" in text):
            pointers.add(text)
        if (glob := SCRIPT_GLOB.search(SUBSTITUTION.sub("", text))) and not ALL_SOURCE.fullmatch(glob[0]):
            holder = next((node for node in ancestors(string) if node.type in ("pair", "variable_declarator")), None)
            if holder is not None and LOADED_BY_GLOB.search(file.text(holder.named_children[0])[:40]):
                scan.patterns.append("**/" + re.sub(r"^(?:[./]+|dist/|build/|src/)*", "", glob[0]))
        elif re.fullmatch(r"[\w./-]*\w/?", text) and (lists_folders or "/" in text):
            sign = FOLDER_SIGN if lists_folders else FOLDER_LOADER
            scan.patterns += [f"**/{text.strip('./')}/**"] if sign.search(file.line_of(string)) else []
    for comment in file.tokens.comments:
        text = file.text(comment)
        # JSDoc types and triple-slash directives.
        if text.startswith("/**") and "import" in text:
            scan.uses += [(specifier, "") for specifier in SPECIFIER.findall(text)]
        elif "<reference" in text:
            pointers.update(PATH.findall(text))
    scan.pointers, scan.names = sorted(pointers), " ".join(sorted(names))
