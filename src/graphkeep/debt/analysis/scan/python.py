"""What a Python file offers and uses, and the signs in it of code that is reached without an import."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from graphkeep.debt.analysis.scan.parsed import MAX_POINTER_CHARS, Binding, Parsed, ancestors, uses_of
from graphkeep.debt.analysis.scan.record import Export, Scan
from graphkeep.debt.analysis.scan.text import PATH, RUN

NODE_TYPES = frozenset({"import_statement", "import_from_statement", "class_definition"})

# Any other decorator may hand its function to a framework.
INERT_DECORATORS = frozenset(
    """
    abstractmethod asynccontextmanager atomic cache cached contextmanager csrf_exempt dataclass dataclass_transform
    define deprecated final frozen login_required lru_cache mutable no_type_check overload permission_required
    require_GET require_POST require_http_methods retry runtime_checkable s singledispatch total_ordering unique wraps
    """.split()
)
MAIN_GUARD = re.compile(r"""__name__\s*(?:==|in)\s*[(\[]?["']__main__|__main__["']\s*==\s*__name__""")
ACTIONS = frozenset({"for_statement", "while_statement", "with_statement"})
LOADER = re.compile(r"\b(?:import_module|__import__|import_string|import_object|resolve_name|find_spec|run_module)\b")
DISCOVERY = re.compile(r"\b(?:iter_modules|walk_packages|spec_from_file_location|SourceFileLoader)\b")
FOLDER_LISTING = re.compile(r"\b(?:listdir|scandir|iterdir|r?glob|os\.walk)\(")
OWN_FOLDER = re.compile(r"(?<!\.)__(?:path|file|package)__")
# In code whose strings are blanked: a path that goes on from the file's folder to another, named one.
OTHER_FOLDER = re.compile(r"__file__\)(?:\.resolve\(\)|\.parent)+ */ {4,}\)\.(?:r?glob|iterdir)")
FOLDER_SIGN = re.compile(r"__file__|[pP]ath|dir|DIR|glob|_modules|_packages| / ")
REFLECTION = re.compile(r"\b(?:globals|vars|dir)\(\)|modules\[__name__\]|\beval\(|\bgetattr\((?:this|module)\b")
KNOWN_HEIRS = re.compile(r"(\w+)\.__subclasses__\b")
DOTTED = re.compile(r"\.*[^\W\d]\w*(?:[.:]\w+)*")
ENTRY_POINT = re.compile(r"^\s*[\w.-]+\s*=\s*(\w+[.:][\w.:]+)", re.MULTILINE)
HOLE = re.compile(r"\{[^{}]*\}|%(?:\(\w+\))?s")
COMPUTED_MODULE = re.compile(r"[\w.*]*\.[\w.*]*")


def read(file: Parsed, scan: Scan) -> None:
    statements = [*file.tokens.nodes["import_statement"], *file.tokens.nodes["import_from_statement"]]
    strings = [part for node in file.tokens.strings for part in _single_strings(node)]
    holes = [child for string in strings for child in string.children if child.type == "interpolation"]
    code = file.code([*statements, *file.tokens.strings], holes)
    bindings = [binding for statement in statements for binding in _bindings(file, statement)]
    is_front = file.path.endswith(("__init__.py", "__init__.pyi"))
    scan.uses = uses_of(bindings, code, [binding.local for binding in bindings] * is_front)
    scan.offers, scan.wildcards = file.offers(), file.wildcards()
    # Whatever a wildcard brings may be what a name means.
    if scan.wildcards:
        free = sorted(set(re.findall(r"(?<![\w.])[^\W\d]\w*", code)) - scan.offers.keys())
        scan.uses += [(specifier, name) for specifier in scan.wildcards for name in free]
    exports = file.exports((name for name in file.facts.exports if not name.startswith("_")), code)
    for node in file.root.named_children:
        _read_statement(file, node, scan, exports)
    scan.exports = list(exports.values())
    scan.is_program = scan.is_program or file.source.startswith(b"#!")
    scan.lists_names = bool(file.facts.public)
    scan.is_reflective = REFLECTION.search(code) is not None
    scan.registries = sorted({*KNOWN_HEIRS.findall(code), *_registries(file)})
    _mark_conditional_imports(file, scan)
    _read_strings(file, strings, code, scan)


def _single_strings(node: Node) -> list[Node]:
    return [child for child in node.children if child.type == "string"] if node.type != "string" else [node]


def _bindings(file: Parsed, statement: Node) -> Iterator[Binding]:
    module = "".join(file.field(statement, "module_name").split())
    for part in statement.children_by_field_name("name"):
        name, alias = file.field(part, "name") or file.text(part), file.field(part, "alias")
        if module:
            yield Binding(alias or name, module, name)
        else:
            top = name.partition(".")[0]
            yield Binding(alias, name, "") if alias else Binding(top, top, "")


def _read_statement(file: Parsed, node: Node, scan: Scan, exports: dict[str, Export]) -> None:
    first = node.named_child(0) if node.named_child_count else None
    kind = first.type if first is not None and node.type == "expression_statement" else node.type
    scan.has_code = scan.has_code or kind not in ("comment", "string")
    scan.is_script = scan.is_script or kind in ACTIONS or kind in ("call", "await")
    if kind == "if_statement" and MAIN_GUARD.search(file.field(node, "condition")):
        scan.is_program = True
        # What is defined here does not exist for an importer.
        for symbol in file.symbols:
            if node.start_point[0] < symbol.line <= node.end_point[0] + 1:
                exports.pop(symbol.qualified_name, None)
    definition = node.child_by_field_name("definition") or node
    if definition.type not in ("function_definition", "class_definition"):
        # Definitions under `if` and `try` are at the top of the file too.
        for child in node.named_children if kind.endswith(("if_statement", "try_statement", "clause", "block")) else ():
            _read_statement(file, child, Scan(), exports)
    elif export := exports.get(file.field(definition, "name")):
        decorators = [file.text(child) for child in node.named_children if child.type == "decorator"]
        export.is_registered = export.is_registered or not INERT_DECORATORS.issuperset(map(_last_name, decorators))
        bases = definition.child_by_field_name("superclasses")
        listed = bases.named_children if bases is not None else []
        export.bases = [_last_name(file.text(base)) for base in listed if base.type != "comment"]


def _last_name(expression: str) -> str:
    return re.split(r"[.@=]", re.split(r"[(\[#]", expression)[0])[-1].strip()


def _registries(file: Parsed) -> Iterator[str]:
    for node in file.tokens.nodes["class_definition"]:
        has_metaclass = re.search(r"metaclass\s*=\s*(?!(?:abc\.)?ABCMeta\b)\w", file.field(node, "superclasses"))
        if has_metaclass or re.search(r"def __init_subclass__|cls\.__subclasses__", file.field(node, "body")):
            yield file.field(node, "name")


def _mark_conditional_imports(file: Parsed, scan: Scan) -> None:
    for item in scan.imports:
        for block in file.around(item.line, item.column):
            if block.type == "block" and block.parent is not None:
                condition = file.field(block.parent, "condition")
                item.type_only |= re.fullmatch(r"\(?(?:\w+\.)?(?:TYPE_CHECKING|MYPY|False)\b.*", condition) is not None
                item.deferred |= MAIN_GUARD.search(condition) is not None


def _read_strings(file: Parsed, strings: list[Node], code: str, scan: Scan) -> None:
    loads, pointers, names = LOADER.search(code) is not None, set(), set()
    searches = bool(DISCOVERY.search(code) or (loads and FOLDER_LISTING.search(code)))
    scan.searches_packages = searches and re.search(r"_modules|_packages|\.__(?:path|file)__", code) is not None
    searches_here = searches and OWN_FOLDER.search(OTHER_FOLDER.sub("", code))
    patterns = {"./**" if "walk" in code else "./*{.py,/__init__.py}"} if searches_here else set()
    for string in strings:
        if string.end_byte - string.start_byte > MAX_POINTER_CHARS or string.child_count < 3:
            continue
        text = file.source[string.children[0].end_byte : string.children[-1].start_byte].decode()
        if DOTTED.fullmatch(text) and not _lists_own_names(file, string):
            names.add(re.split("[.:]", text)[-1])
            if "." in text or ":" in text or loads or _is_setting(file, string):
                pointers.add(text)
        pointers.update(ENTRY_POINT.findall(text) if "=" in text else ())
        if "." in text:
            pointers.update(PATH.findall(text), RUN.findall(text) if "-m " in text else ())
        if "." in text and (globs := _computed_modules(text, string, loads)):
            patterns.update(globs)
        elif searches and re.fullmatch(r"[./]*\w[\w./]*", text) and FOLDER_SIGN.search(file.line_of(string)):
            patterns.add(f"**/{text.strip('./').replace('.', '/')}/**")
    scan.pointers, scan.patterns, scan.names = sorted(pointers), sorted(patterns), " ".join(sorted(names))


def _lists_own_names(file: Parsed, string: Node) -> bool:
    around = string.parent.parent if string.parent is not None else None
    return around is not None and file.source.startswith(b"__all__", around.start_byte)


def _is_setting(file: Parsed, string: Node) -> bool:
    """A top-level module's name has no dot to tell it from any word, so only its place can."""
    around = next((node for node in ancestors(string) if node.type not in ("list", "tuple", "argument_list")), None)
    head = file.source[around.start_byte : string.start_byte][:80] if around is not None else b""
    return (
        re.match(rb"[\w.]*(?:URLCONF|plugins|include|imports|extensions|modules|from_object|environ)", head) is not None
    )


def _computed_modules(text: str, string: Node, loads: bool) -> list[str]:
    """The files that a name such as f"shop.formats.{kind}" may mean. Its end may also be a function's name."""
    name = HOLE.sub("*", re.sub(r"^\{__(?:name|package)__\}", "", text))
    if "*" not in name and string.parent is not None and string.parent.type == "binary_operator":
        name = name + "*" if string.next_sibling is not None else "*" + name
    if "*" not in name or not COMPUTED_MODULE.fullmatch(name):
        return []
    path = name.replace(".", "/").removeprefix("*/")
    if name.startswith(".") or not path.strip("*/"):
        return ["./**"] if loads and name.startswith(".") else []
    module = [f"**/{path.removesuffix('/*')}.py"] if re.fullmatch(r"[\w/]+/\*", path) else []
    # With no loader in sight, the name may go to a task queue. One word before the dot is too little for that.
    return [f"**/{path}{{.py,/**}}", *module] if loads or name.partition("*")[0].count(".") > 1 else module
