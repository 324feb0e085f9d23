"""What a Go file declares that may be dead, and what it mentions."""

import re

from tree_sitter import Node

from graphkeep.core.kinds import TYPE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.languages.go.applications import signs_of_use
from graphkeep.languages.go.callers import FOREIGN_CODE, OUTSIDE_BASE, REFLECTS
from graphkeep.languages.go.values import declare_values
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.scan.record import Declaration, Scope
from graphkeep.languages.syntax import parts

# Through these, C, assembly, WebAssembly hosts and code generators reach a name. Swagger's annotations name the types
# that its generator reads.
DIRECTIVES = (b"//export ", b"//go:linkname ", b"//go:wasmexport ", b"//go:generate ", b"// @", b"//\t@")
GENERATOR_MARK = re.compile(r"^\s*(?:\+\w+[:=]|swagger:|@(?:Router|Summary|title)\b)", re.MULTILINE)
KEPT_ON_PURPOSE = re.compile(rb"nolint:[\w, ]*(?:unused|deadcode)|lint:ignore U1000")
FOR_AN_INTERFACE = re.compile(
    r"(?i)adapt|implement|satisf|interface|conform|compl[iy]|\bhook|(?:called|required|used) by"
)
# net/rpc and its like serve each method of this shape.
REMOTE_METHOD = re.compile(r"func \(.*?\) [A-Z]\w*\(.*\b(?:reply|resp?|response|result|out|_) \*[\w.\[\]]+\) error")
PLUGIN_SYMBOL = re.compile(rb'\.Lookup\("(\w+)"\)')
IDLE_MAIN = re.compile(rb'func main\(\) \{\s*(?:panic\(".*"\)\s*)?\}')
EMBEDDED = re.compile(rb"(?m)(?:^|\{)\s*\*?(\w+)\.(\w+)")
ASSERTION = re.compile(rb"(?m)^(?:var |\t)_ +(\w+\.)?[\w\[\].*, ]+ += (?:\(\*|&|new\()?(\w+)")


def _scan(file: Parsed) -> None:
    scan = file.scan
    comments = [node for node in file.comments_with(*DIRECTIVES) if file.source.startswith(DIRECTIVES, node.start_byte)]
    directed = {word for comment in comments for word in re.findall(r"\w+", file.text(comment))}
    file.exports(name for name in file.facts.exports if name[0].isupper())
    if file.tokens is not None:
        _declare_rest(file)
    for symbol in file.declarable:
        if declaration := file.declared.get(symbol.qualified_name):
            declaration.is_registered |= symbol.name in directed or _is_marked(file, symbol)
    looked_up = (name.decode() for name in PLUGIN_SYMBOL.findall(file.source))
    scan.names = " ".join(sorted(word for word in directed.union(looked_up) if word[0].isupper()))
    scan.has_code = bool(file.symbols)
    scan.is_program = file.facts.package == "main"
    # With no main function, or an idle one, it is a plugin, or a file of targets for a task runner.
    scan.is_script = scan.is_program and "main" in file.facts.exports and not IDLE_MAIN.search(file.source)
    scan.signs += signs_of_use(file)
    if not file.is_test and not file.walk.spelled.isdisjoint(("MethodByName", "NumMethod")):
        scan.signs.append(REFLECTS)


def _declare_rest(file: Parsed) -> None:
    # A method of an interface has no entry there. It is a demand on others, and alive with its interface.
    symbols = {
        symbol.qualified_name: symbol for symbol in file.declarable if symbol.qualified_name in file.facts.exports
    }
    for symbol in symbols.values():
        is_private = not symbol.name[0].isupper()
        if symbol.kind == SymbolKind.METHOD:
            method = file.declare(symbol, Scope.MODULE if is_private else Scope.PROJECT)
            _describe_method(method, symbol, is_private)
            method.is_registered |= not is_private and _ignores_a_parameter(file, symbol)
        elif (symbol.kind == SymbolKind.FUNCTION and symbol.name != "main") or symbol.kind in TYPE_KINDS:
            file.declare(symbol, Scope.MODULE, is_private=is_private)
        if symbol.kind in TYPE_KINDS and FOR_AN_INTERFACE.search(f"{symbol.name} {symbol.doc}"):
            file.scan.signs.append(OUTSIDE_BASE + symbol.name)
    for node in file.root.named_children:
        if node.type in ("const_declaration", "var_declaration"):
            declare_values(file, node, symbols)
            _note_assertions(file, node)
        elif node.type == "type_declaration":
            _note_embedded(file, node)
        elif node.type == "function_declaration" and node.child_by_field_name("body") is None:
            file.scan.signs.append(FOREIGN_CODE)


def _describe_method(method: Declaration, symbol: Symbol, is_private: bool) -> None:
    method.is_private = is_private
    if not is_private:
        # A schema of GraphQL and a script's bindings spell it so.
        method.aliases = [symbol.name[0].lower() + symbol.name[1:]] if not symbol.name[1:].islower() else []
        method.is_registered = bool(FOR_AN_INTERFACE.search(symbol.doc) or REMOTE_METHOD.fullmatch(symbol.signature))


def _ignores_a_parameter(file: Parsed, method: Symbol) -> bool:
    """Then an interface has dictated its signature. A context is taken by custom."""
    node = next((node for node in file.around(method.line, 0) if node.type == "method_declaration"), None)
    if node is None:
        return False
    body = node.child_by_field_name("body") or node
    for parameter in parts(node.child_by_field_name("parameters")):
        names = [file.text(name) for name in parameter.children_by_field_name("name")] or ["_"]
        for name in names if file.field(parameter, "type") != "context.Context" else ():
            if name == "_" or not re.search(rf"\b{name}\b", file.text(body)):
                return True
    return False


def _note_embedded(file: Parsed, node: Node) -> None:
    """A method may override that of a library's type which the struct embeds."""
    for spec in parts(node):
        if declaration := file.declared.get(file.field(spec, "name")):
            embedded = EMBEDDED.findall(file.source, spec.start_byte, spec.end_byte)
            declaration.bases = [name.decode() for package, name in embedded if package != b"sync"]


def _note_assertions(file: Parsed, node: Node) -> None:
    """`var _ io.Reader = (*Pipe)(nil)` says whose methods the type has."""
    for package, name in ASSERTION.findall(file.source, node.start_byte, node.end_byte):
        if package:
            file.scan.signs.append(OUTSIDE_BASE + name.decode())


def _is_marked(file: Parsed, symbol: Symbol) -> bool:
    if GENERATOR_MARK.search(symbol.doc):
        return True
    head = file.tokens.offsets(symbol.first_line, symbol.line) if file.tokens else (0, 0)
    return KEPT_ON_PURPOSE.search(file.source, *head) is not None


SCANNER = _scan
