"""An Angular template in a file of its own. Its names are members of the components whose `templateUrl` names it."""

from graphkeep.core.document_kinds import Format
from graphkeep.core.kinds import SymbolKind
from graphkeep.documents.templates import Template
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.extract import extract
from graphkeep.languages.fragments import Span
from graphkeep.languages.names import Family
from graphkeep.languages.typescript.components.angular import COMPONENTS, TEMPLATES
from graphkeep.languages.typescript.components.angular.expressions import Expressions
from graphkeep.languages.typescript.components.angular.walk import seeing_only, walk


def read(path: str, text: str) -> Template:
    source = text.encode()
    # An empty script gives a builder with TypeScript's handlers, and their grammar.
    script = extract("template.ts", "", lambda _path, _source, *handling: Builder(path, source, *handling))
    b, expressions = script.builder, Expressions(script.builder, script.grammar)
    b.facts.family = Family.TYPESCRIPT
    file = b.facts.definitions[""] = f.Definition("", SymbolKind.CLASS)
    b.share(TEMPLATES, path, b.defined(file))
    with seeing_only(expressions, b.add(f.Named(COMPONENTS, path, takes_all=True)), ""):
        walk(expressions, Span(0, len(source)))
    return Template(Format.ANGULAR, [], b.facts)
