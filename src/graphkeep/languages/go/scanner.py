"""What a Go file exports and mentions."""

import re

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.scan.record import Scope

# Through these, C, assembly, WebAssembly hosts and code generators reach a name. Swagger's annotations name the types
# that its generator reads.
DIRECTIVES = (b"//export ", b"//go:linkname ", b"//go:wasmexport ", b"//go:generate ", b"// @")
GENERATOR_MARK = re.compile(r"^\s*(?:\+\w+[:=]|swagger:|@(?:Router|Summary)\b)", re.MULTILINE)


def _scan(file: Parsed) -> None:
    scan = file.scan
    comments = [node for node in file.comments_with(*DIRECTIVES) if file.source.startswith(DIRECTIVES, node.start_byte)]
    directed = {word for comment in comments for word in re.findall(r"\w+", file.text(comment))}
    exports = file.exports(name for name in file.facts.exports if name[0].isupper())
    for symbol in file.symbols:
        if symbol.qualified_name in exports and (symbol.name in directed or GENERATOR_MARK.search(symbol.doc)):
            exports[symbol.qualified_name].is_registered = True
    for symbol in file.declarable:
        if symbol.kind == SymbolKind.METHOD:
            file.declare(symbol, Scope.PROJECT).is_registered = True
    scan.names = " ".join(sorted(word for word in directed if word[0].isupper()))
    scan.has_code = bool(file.symbols)
    scan.is_program = file.facts.package == "main"
    # With no main function it is a plugin, or a file of targets for a task runner.
    scan.is_script = scan.is_program and "main" in file.facts.exports


SCANNER = _scan
