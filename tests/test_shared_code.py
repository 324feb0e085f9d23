"""Shared code names no language, spells no kind as a string, and takes no id apart."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

from graphkeep import languages
from graphkeep.core.kinds import Confidence, EdgeKind, SymbolKind
from graphkeep.languages.names import Family, LanguageName

PACKAGE = Path(__file__).parent.parent / "src/graphkeep"
# A framework belongs to a language, and `typed` is what five languages' handlers share.
OF_A_LANGUAGE = (
    "frameworks/",
    "documents/templates/",
    "languages/names.py",
    "languages/typed/",
    *(f"languages/{f}/" for f in languages.FAMILIES),
)
# These speak of something else than a repository's source.
NOT_OF_THE_REPOSITORY = {
    "agents/": "agents' tools and plugins",
    "cli/commands.py": "the shells that it completes in",
    "cli/watch.py": "graphkeep's own files",
    "deep/providers.py": "a command, masked as a script",
    "languages/__init__.py": "graphkeep's own files",
    "masking/values.py": "values that look like a file's name",
    "neo4j/providers/local.py": "the program that runs Neo4j",
    "shell/": "the programs in a command",
    "store/version.py": "graphkeep's own files",
    "web/": "the page's own files",
    "worktree/listing_cache.py": "graphkeep's own files",
}
NAMES = {name.lower() for name in (*LanguageName, *Family) if len(name) > 1}
SUFFIXES = {suffix for entry in languages.TABLE for suffix in entry.suffixes}
PROJECT_FILE = re.compile("|".join(project for entry in languages.TABLE for project, _ in entry.projects))
KINDS = {*SymbolKind, *EdgeKind, *Confidence}


@cache
def modules():
    files = {file.relative_to(PACKAGE).as_posix(): file for file in PACKAGE.rglob("*.py")}
    return {path: list(ast.walk(ast.parse(file.read_bytes()))) for path, file in files.items()}


def text_of(node):
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def names_a_language(node):
    if isinstance(node, ast.Attribute):
        return getattr(node.value, "id", "") in ("Family", "LanguageName") and node.attr != "NONE"
    if isinstance(node, ast.ImportFrom):
        imported = (f"{node.module}.{alias.name}." for alias in node.names)
        folders = tuple(f"graphkeep.languages.{family}." for family in languages.FAMILIES)
        return any(name.startswith(folders) for name in imported)
    # A pattern may list several.
    return any(map(is_of_a_language, text_of(node).replace("\\", "").split("|")))


def is_of_a_language(word):
    file_name = re.fullmatch(r"[\w*/-]*\.([\w.]+)", word)
    return word.lower() in NAMES or bool(file_name and (file_name[1] in SUFFIXES or PROJECT_FILE.fullmatch(word)))


def spells_a_kind(node):
    """As in `symbol.kind == "class"`. mypy lets that pass, since the enums are strings."""
    if not isinstance(node, ast.Compare):
        return False
    is_of_kind = getattr(node.left, "attr", getattr(node.left, "id", "")) in ("kind", "confidence")
    return is_of_kind and any(text_of(part) in KINDS for side in node.comparators for part in ast.walk(side))


def splits_an_id(node):
    if isinstance(node, ast.Compare):
        return text_of(node.left) == "::"
    is_split = isinstance(node, ast.Call) and re.fullmatch("r?(split|partition)", getattr(node.func, "attr", ""))
    return bool(is_split and node.args and text_of(node.args[0]) == "::")


@cache
def found(is_fault, excused):
    return sorted(
        f"{path}:{node.lineno}: {ast.unparse(node)}"
        for path, nodes in modules().items()
        if not path.startswith(excused)
        for node in nodes
        if is_fault(node)
    )


def test_shared_code_names_no_language():
    faults = found(names_a_language, (*OF_A_LANGUAGE, *NOT_OF_THE_REPOSITORY))
    assert faults == [], "state this in the language's folder, and read it through `languages`"


def test_no_rule_names_a_language():
    rules = {file.name: file.read_text("utf-8") for file in PACKAGE.glob("debt/rules/*.cypher")}
    quoted = {name: re.findall(r"""['"]([^'"\s]+)['"]""", text) for name, text in rules.items()}
    assert quoted
    assert [name for name, words in quoted.items() if any(map(is_of_a_language, words))] == []


def test_kinds_are_compared_with_their_enums():
    # There, `kind` is also the type of a syntax node.
    assert found(spells_a_kind, ("languages/typescript/",)) == []


def test_only_one_module_takes_an_id_apart():
    assert found(splits_an_id, (*OF_A_LANGUAGE, "shell/windows.py")) == [], "use core/ids.py"


def test_no_excuse_outlives_its_reason():
    faults = found(names_a_language, OF_A_LANGUAGE)
    assert [path for path in NOT_OF_THE_REPOSITORY if not any(fault.startswith(path) for fault in faults)] == []


@pytest.mark.parametrize(
    ("is_fault", "code"),
    [
        (names_a_language, "family is Family.GO"),
        (names_a_language, "language == 'bash'"),
        (names_a_language, "path.endswith('.py')"),
        (names_a_language, r"re.compile(r'go\.mod|Makefile')"),
        (names_a_language, "from graphkeep.languages import python"),
        (names_a_language, "from graphkeep.languages.go.modules import Resolver"),
        (spells_a_kind, "edge.kind in ('calls', 'imports')"),
        (splits_an_id, "subject.partition('::')"),
        (splits_an_id, "'::' in subject"),
    ],
)
def test_these_checks_see_a_fault(is_fault, code):
    assert any(map(is_fault, ast.walk(ast.parse(code))))
