"""The path that a word spells, as far as the script itself tells."""

from tree_sitter import Node

from graphkeep.languages.builder import Builder
from graphkeep.languages.includes import DYNAMIC, ROOT, folder_of
from graphkeep.languages.syntax import first_part, parts

OWN_PATH = ("0", "BASH_SOURCE", "BATS_TEST_FILENAME")
# What follows one of these is outside the repository, however much it looks like one of its files.
OUTSIDE = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "VIRTUAL_ENV", "CONDA_PREFIX", "NVM_DIR", "CARGO_HOME")


class Paths(dict[str, str]):
    """The last value that each variable was given."""


def path_in(b: Builder, node: Node | None) -> str:
    if node is None:
        return DYNAMIC
    match node.type:
        case "word" | "string_content" | "number":
            return b.text(node)
        case "raw_string":
            return b.text(node)[1:-1]
        case "string" | "concatenation" | "command_name":
            return "".join([path_in(b, part) for part in parts(node)])
        case "simple_expansion" | "expansion":
            return _expansion(b, node)
        case "command_substitution":
            return _output_of(b, node)
    return DYNAMIC


def _expansion(b: Builder, node: Node) -> str:
    name = b.text(first_part(node)).removesuffix("[0]")
    own = f"{ROOT}/{b.path}"
    given = {**dict.fromkeys(OWN_PATH, own), **dict.fromkeys(OUTSIDE, "/"), "BATS_TEST_DIRNAME": folder_of(own)}
    value = b.state(Paths).get(name) or given.get(name, DYNAMIC)
    operator, rest = b.text(node.child_by_field_name("operator")), parts(node)[1:]
    if operator == "%" and [b.text(part) for part in rest] == ["/*"]:
        return folder_of(value)
    if operator in (":-", "-", ":=") and value == DYNAMIC and rest:
        return "".join([path_in(b, part) for part in rest])
    return value if operator in ("", ":-", "-", ":=", ":?", "?") else DYNAMIC


def _output_of(b: Builder, node: Node) -> str:
    """Of `cd there && pwd`, the first command tells it all."""
    command: Node | None = node
    while command is not None and command.type != "command":
        command = first_part(command)
    if command is None:
        return DYNAMIC
    arguments = command.children_by_field_name("argument")
    last = path_in(b, arguments[-1]) if arguments else DYNAMIC
    match b.text(command.child_by_field_name("name")):
        case "dirname":
            return folder_of(last)
        case "cd" | "realpath" | "readlink" if b.text(node).count("cd ") < 2:
            return last
        case "git" if last == "--show-toplevel":
            return ROOT
    return DYNAMIC
