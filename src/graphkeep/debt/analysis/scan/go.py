"""What a Go file exports and mentions."""

import re

from graphkeep.debt.analysis.scan.parsed import WORD, Parsed
from graphkeep.debt.analysis.scan.record import Scan

NODE_TYPES: frozenset[str] = frozenset()

# Through these, C, assembly, WebAssembly hosts and code generators reach a name.
DIRECTIVE = re.compile(r"//(?:export|go:(?:linkname|wasmexport|generate)) .*")
GENERATOR_MARK = re.compile(r"^\s*(?:\+\w+[:=]|swagger:|@(?:Router|Summary)\b)", re.MULTILINE)
RECEIVER = re.compile(r"^func\s*\([^)]*\)", re.MULTILINE)


def read(file: Parsed, scan: Scan) -> None:
    code = file.code(file.tokens.strings)
    comments = [file.text(comment) for comment in file.tokens.comments]
    # Swagger's annotations name the types that its generator reads.
    directed = {
        word for text in comments if DIRECTIVE.match(text) or text.startswith("// @") for word in WORD.findall(text)
    }
    exports = file.exports((name for name in file.facts.exports if name[0].isupper()), code)
    for symbol in file.symbols:
        if symbol.qualified_name in exports and (symbol.name in directed or GENERATOR_MARK.search(symbol.doc)):
            exports[symbol.qualified_name].is_registered = True
    scan.exports = list(exports.values())
    mentioned = set(WORD.findall(RECEIVER.sub("", code))) - exports.keys()
    scan.words = " ".join(sorted(word for word in mentioned if word[0].isupper()))
    scan.names = " ".join(sorted(word for word in directed if word[0].isupper()))
    scan.has_code = bool(file.symbols)
    scan.is_program = file.facts.package == "main"
    # With no main function it is a plugin, or a file of targets for a task runner.
    scan.is_script = scan.is_program and "main" in file.facts.exports
