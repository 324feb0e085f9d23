"""Functions, variables and commands. A variable's name is bound with its `$`, since functions have their own names."""

import re

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.bash.paths import Paths, path_in
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import PRIMITIVE, UNKNOWN
from graphkeep.languages.includes import DYNAMIC, ROOT
from graphkeep.languages.scopes import FUNCTION
from graphkeep.languages.syntax import Handlers, comment_above, first_part, parts

HANDLERS = Handlers()

FUNCTION_NAME = re.compile(r"[^\W\d][\w:.-]*")
SHELLCHECK_SOURCE = re.compile(r"shellcheck .*\bsource=(\S+)")
# These run their first argument, and unlike `sudo` or `exec` they find functions. `run` is from Bats.
RUNNERS = ("time", "eval", "coproc", "run")


@HANDLERS.on("function_definition")
def _function(b: Builder, node: Node) -> int:
    name, body = b.text(node.child_by_field_name("name")), node.child_by_field_name("body")
    first, doc = comment_above(b, node)
    definition = b.define(name, SymbolKind.FUNCTION, node, body=body, first=first, doc=doc)
    # A function is global wherever it is defined, and a dot in its name means nothing.
    b.symbols[-1] = b.symbols[-1]._replace(name=name)
    b.bind(name, b.defined(definition), variable=False, merges=True, scope=b.module)
    with b.within(b.frame_of(definition, local=True), FUNCTION):
        b.visit(body)
    return UNKNOWN


@HANDLERS.on("declaration_command")
def _declaration(b: Builder, node: Node) -> int:
    keyword, options = b.text(node.child(0)), "".join(b.text(part) for part in parts(node) if part.type == "word")
    is_local = b.scope is not b.module and keyword in ("local", "declare", "typeset") and "g" not in options
    for part in parts(node):
        name = part.child_by_field_name("name") if part.type == "variable_assignment" else part
        if part.type == "variable_name" and "f" in options.lower():
            b.use_name(part)
            continue
        b.visit(part)
        if is_local and name is not None and name.type == "variable_name":
            b.bind("$" + b.text(name), UNKNOWN, variable=True)
    return UNKNOWN


@HANDLERS.on("variable_assignment")
def _assignment(b: Builder, node: Node) -> int:
    target, value = node.child_by_field_name("name"), node.child_by_field_name("value")
    b.visit_children(node)
    statement = node.parent
    if target is None or target.type != "variable_name" or statement is None or statement.type == "command":
        return UNKNOWN
    name, paths = b.text(target), b.state(Paths)
    path = path_in(b, value)
    # The folder of the script is often found in steps, by a loop that follows links.
    paths[name] = paths[name] if DYNAMIC in path and paths.get(name, "").startswith(ROOT) else path
    statement = statement if statement.type == "declaration_command" else node
    # The grammar does not know Bats, and takes the body of a test for the top of the file.
    is_at_top = statement.parent is not None and statement.parent.type == "program" and not b.path.endswith(".bats")
    if is_at_top and "$" + name not in b.module.bindings:
        first, doc = comment_above(b, statement)
        body = value if node.end_point[0] > node.start_point[0] else None
        definition = b.define(name, SymbolKind.VARIABLE, node, body=body, first=first, doc=doc)
        definition.value = PRIMITIVE
        b.bind("$" + name, b.defined(definition), variable=False)
    return UNKNOWN


@HANDLERS.on("simple_expansion", "expansion")
def _expansion(b: Builder, node: Node) -> int:
    name = first_part(node)
    name = name.child_by_field_name("name") if name is not None and name.type == "subscript" else name
    if name is not None and name.type == "variable_name" and (value := b.lookup("$" + b.text(name))) != UNKNOWN:
        b.site(f.REFERENCES, value, name)
    return b.visit_children(node)


@HANDLERS.on("command")
def _command(b: Builder, node: Node) -> int:
    b.visit_children(node)
    at, arguments = node.child_by_field_name("name"), node.children_by_field_name("argument")
    name = path_in(b, at)
    if at is None:
        return UNKNOWN
    if name in ("source", ".") and arguments:
        _source(b, node, _sourced_path(b, node, arguments[0]))
    elif name == "load" and arguments and b.path.endswith(".bats"):
        path = path_in(b, arguments[0])
        _source(b, node, path if path.endswith((".bash", ".sh")) else f"{path}.bash")
    elif name == "trap" and arguments:
        _trap(b, arguments[0])
    else:
        _call(b, at)
        if name in RUNNERS and (name != "run" or b.path.endswith(".bats")):
            _call_first_operand(b, arguments)
    return UNKNOWN


def _trap(b: Builder, commands: Node) -> None:
    for handler in re.split(r"[;&|\n]+", b.text(commands).strip("'\"")):
        if word := FUNCTION_NAME.match(handler.strip()):
            b.site(f.REFERENCES, b.lookup(word[0]), commands)


def _call_first_operand(b: Builder, arguments: list[Node]) -> None:
    if operands := [argument for argument in arguments if not b.text(argument).startswith(("-", "!"))]:
        _call(b, operands[0])


def _call(b: Builder, at: Node) -> None:
    name = b.text(at).strip("'\"")
    if FUNCTION_NAME.fullmatch(name):
        b.site(f.CALLS, b.lookup(name), at, name)


def _sourced_path(b: Builder, command: Node, word: Node) -> str:
    path = path_in(b, word)
    hint = SHELLCHECK_SOURCE.search(comment_above(b, command)[1]) if DYNAMIC in path else None
    return hint[1].removeprefix("SCRIPTDIR/") if hint and not hint[1].startswith("/") else path


def _source(b: Builder, node: Node, path: str) -> None:
    module = b.add(f.Imported(path))
    b.site(f.IMPORTS, module, node)
    b.facts.opened.append(module)
    b.facts.reexported.append(module)


def finish(b: Builder) -> None:
    b.finish()
    b.facts.exports = b.names_of(b.module)
