"""The signs in a Python file of modules that are loaded by name: its strings, and the loaders that it calls."""

import re
from collections import defaultdict
from collections.abc import Iterator

from tree_sitter import Node

from graphkeep.core.text import word_set
from graphkeep.languages.scan.parsed import MAX_POINTER_CHARS, Parsed
from graphkeep.languages.scan.text import paths_in, run_by_commands

LOADERS = word_set("""
    __import__ find_spec import_from_string import_module import_object import_string load_extension load_object
    resolve_name run_module symbol_by_name
""")
# A loader that is given anything but one plain string, or that is handed on.
COMPUTED_LOAD = re.compile(
    rf"""(?m)^(?!\s*from ).*\b(?:{"|".join(sorted(LOADERS))})\b(?!\(["'][\w.:]+["']\))""".encode()
)
DISCOVERERS = word_set("iter_modules walk_packages spec_from_file_location SourceFileLoader load_module load_source")
# A library's function that imports all modules of the package that it is given.
PACKAGE_LOADERS = (b".scan(", b".wire(", b"load_extensions(", b"import_submodules(")
FOLDER_LISTERS = frozenset("listdir scandir iterdir glob rglob".split())
OWN_FOLDER = (b"__path__", b"__file__", b"__package__")
# In the name of a variable or function whose strings are modules.
SETTINGS = (b"URLCONF", b"plugins", b"include", b"imports", b"extensions", b"modules", b"from_object", b"environ")
NAME_BYTES = bytes(byte for byte in range(128) if chr(byte).isalnum()) + b"_."
MAX_SETTING_CHARS = 80
LISTS = ("list", "tuple", "argument_list")

FOLDER_SIGN = r"__file__|[pP]ath|dir|DIR|glob|_modules|_packages| / "
ENTRY_POINT = re.compile(r"(?m)^\s*[\w.-]+\s*=\s*(\w+[.:][\w.:]+)")
DOTTED = re.compile(r"\.*[^\W\d]\w*(?:[.:]\w+)*")
HOLE = r"\{[^{}]*\}|%(?:\(\w+\))?s"
_NAME_VALUE = rb"""(?:: *[\w\[\]]+)? *= *["']([a-z_][\w.]{1,60})["']"""
CONSTANT_NAME = re.compile(rb"\n([A-Z_]++)" + _NAME_VALUE)
ASSIGNED_NAME = re.compile(rb"\b(\w++)" + _NAME_VALUE)
COMPUTED_MODULE = re.compile(r"[\w.*]*\.[\w.*]*")


def read_strings(file: Parsed, strings: dict[str, list[Node]]) -> None:
    spelled, mentions = file.walk.spelled, file.mentions
    loads = not LOADERS.isdisjoint(spelled)
    computes = loads and COMPUTED_LOAD.search(file.source) is not None
    searches = not DISCOVERERS.isdisjoint(spelled) or (computes and _lists_folders(file))
    own = {name for name in file.facts.exports.keys() & strings if all(_is_listed(file, at) for at in strings[name])}
    names = [text for text in filter(DOTTED.fullmatch, strings) if text not in own]
    file.scan.names = " ".join(sorted({name.replace(":", ".").rpartition(".")[2] for name in names}))
    pointers = {name for name in names if "." in name or ":" in name}
    pointers.update(name for name in names if loads and not all(_leads_on(file, at) for at in strings[name]))
    dotted = [text for text in strings if "." in text]
    pointers.update(set(_settings(file) if names else ()).intersection(names), _named_inside(dotted))
    pointers.update(*(ENTRY_POINT.findall(text) for text in strings if "=" in text))
    patterns = {glob for text in dotted for glob in _computed_modules(text, strings[text], loads)}
    if searches:
        file.scan.searches_packages = file.has_in_code(b"_modules", b"_packages", b".__path__", b".__file__")
        patterns.update(_searched_folders(file, strings))
    file.scan.searches_packages |= file.has_in_code(*PACKAGE_LOADERS)
    mentions.pointers, mentions.patterns = sorted(pointers), sorted(patterns)
    file.scan.signs = sorted({*_constants(file, computes), *(_prefixes(file) if computes else ())})


def _constants(file: Parsed, computes: bool) -> Iterator[str]:
    """Each `NAME=value` that may hold a package's name. The loader that reads one may be in another file."""
    pattern = ASSIGNED_NAME if computes else CONSTANT_NAME
    return (b"=".join(match).decode() for match in pattern.findall(b"\n" + file.source))


def _prefixes(file: Parsed) -> Iterator[str]:
    """The names from which a loader's argument may be put together."""
    for token in (token for loader in LOADERS & file.walk.spelled for token in file.tokens_at(loader.encode() + b"(")):
        around = file.ancestors(token)
        call = next((file.text(node) for node in around if node.type == "call"), "")
        function = next((file.text(node) for node in around if node.type in ("function_definition", "module")), "")
        names = set(re.findall(r"\w+", call))
        values = (value for name, value in re.findall(r"(\w+) *= *(.*)", function) if name in names)
        yield from names.union(*(re.findall(r"\w+", value) for value in values))


def strings_of(file: Parsed) -> dict[str, list[Node]]:
    """By their contents."""
    by_spelling: dict[bytes, list[Node]] = defaultdict(list)
    found: dict[str, list[Node]] = defaultdict(list)
    for node in file.walk.strings:
        by_spelling[file.source[node.start_byte : node.end_byte]].append(node)
    for spelling, nodes in by_spelling.items():
        if len(spelling) <= MAX_POINTER_CHARS and (content := _content(spelling)):
            found[content] += nodes
    return found


def _content(literal: bytes) -> str:
    quoted = literal.lstrip(b"bBfFrRtTuU")
    quotes = 3 if quoted.startswith((b'"""', b"'''")) else 1
    return quoted[quotes:-quotes].decode(errors="replace")


def _is_listed(file: Parsed, string: Node) -> bool:
    """In `__all__`, which names without using."""
    around = file.ancestors(string)
    return len(around) > 1 and file.source.startswith(b"__all__", around[1].start_byte)


def _named_inside(texts: list[str]) -> list[str]:
    return [*paths_in("\n".join(texts)), *(run for text in texts if "-m " in text for run in run_by_commands(text))]


def _settings(file: Parsed) -> Iterator[str]:
    """A top-level module's name has no dot to tell it from any word, so only its place can."""
    for leaf, at in (place for word in SETTINGS for place in file.leaves_at(word)):
        if leaf.type != "identifier":
            continue
        before = file.source[max(at - MAX_SETTING_CHARS, 0) : at]
        start = at - len(before) + len(before.rstrip(NAME_BYTES))
        waiting = [node for node in file.ancestors(leaf) if node.start_byte == start and node.type != "module"]
        while waiting:
            for child in waiting.pop().named_children:
                if child.type in LISTS:
                    waiting.append(child)
                elif child.type == "string":
                    yield _content(file.source[child.start_byte : child.end_byte])


def _lists_folders(file: Parsed) -> bool:
    return not FOLDER_LISTERS.isdisjoint(file.walk.spelled) or any(file.tokens_at(b"os.walk("))


def _searched_folders(file: Parsed, strings: dict[str, list[Node]]) -> Iterator[str]:
    if any(_is_own_folder(file, token) for name in OWN_FOLDER for token in file.tokens_at(name)):
        yield "./**" if file.has_in_code(b"walk") else "./*{.py,/__init__.py}"
    for text, nodes in strings.items():
        if re.fullmatch(r"[./]*\w[\w./]*", text):
            whole = (node for node in nodes if ("." not in text or not _is_operand(node)) and not _leads_on(file, node))
            if any(re.search(FOLDER_SIGN, file.line_of(node)) for node in whole):
                yield f"**/{text.strip('./').replace('.', '/')}/**"


def _leads_on(file: Parsed, string: Node) -> bool:
    """To a folder below, as the first in `join(root, "shop", "formats")` does."""
    after, (arguments, call, *_) = string.next_named_sibling, [*file.ancestors(string), file.root]
    is_joined = arguments.type == "argument_list" and file.field(call, "function").endswith(
        ("join", "joinpath", "Path")
    )
    return is_joined and re.fullmatch(r"""["']\w+["']""", file.text(after)) is not None


def _is_operand(string: Node) -> bool:
    return (parent := string.parent) is not None and parent.type == "binary_operator"


def _is_own_folder(file: Parsed, token: Node) -> bool:
    """Neither another module's, nor the start of a path to another folder that is listed at once."""
    if file.source[token.start_byte - 1] == ord("."):
        return False
    around = file.ancestors(token)
    while around[0].type in ("argument_list", "call", "attribute"):
        del around[0]
    if [node.type for node in around[:3]] != ["binary_operator", "parenthesized_expression", "attribute"]:
        return True
    return around[0].children[-1].type != "string" or file.field(around[2], "attribute") not in FOLDER_LISTERS


def _computed_modules(text: str, strings: list[Node], loads: bool) -> list[str]:
    """The files that a name such as f"shop.formats.{kind}" may mean. Its end may also be a function's name."""
    if "{" in text or "%" in text:
        text = re.sub(HOLE, "*", re.sub(r"^\{__(?:name|package)__\}", "", text))
    if not COMPUTED_MODULE.fullmatch(text):
        return []
    if "*" in text:
        return _globs_of(text, loads)
    if not (loads or text.endswith(".") or text.count(".") > 1):
        return []
    joined = {text + "*" if node.next_sibling is not None else "*" + text for node in filter(_is_operand, strings)}
    return [glob for name in joined for glob in _globs_of(name, loads)]


def _globs_of(name: str, loads: bool) -> list[str]:
    path = name.replace(".", "/").removeprefix("*/")
    if loads and re.match(r"\.+\w+\.", name):
        # The package that it starts from is another argument.
        return [f"**/{path.lstrip('/')}{{.py,/**}}"]
    if name.startswith(".") or not path.strip("*/"):
        return ["./**"] if loads and name.startswith(".") else []
    module = [f"**/{path.removesuffix('/*')}.py"] if re.fullmatch(r"[\w/]+/\*", path) else []
    # With no loader to be seen, the name may go to a task queue. One word before the dot is too little for that.
    return [f"**/{path}{{.py,/**}}", *module] if loads or name.partition("*")[0].count(".") > 1 else module
