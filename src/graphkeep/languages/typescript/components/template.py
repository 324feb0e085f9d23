"""What Vue and Svelte share: the scripts as one piece of code, and the fragments of code in the markup."""

from collections.abc import Callable

from tree_sitter import Language, Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.fragments import FragmentParser, Span, blanked
from graphkeep.languages.language import Embedded
from graphkeep.languages.scopes import Scope
from graphkeep.languages.syntax import first_part, parts
from graphkeep.languages.typescript.components.markup import Opening, Token
from graphkeep.languages.typescript.exports import finish
from graphkeep.languages.typescript.expressions import use
from graphkeep.languages.typescript.names import bind_pattern

DIALECTS = {"": "js", "js": "js", "javascript": "js", "jsx": "js", "ts": "ts", "typescript": "ts", "tsx": "tsx"}
AS_PARAMETERS = b")=>0"


def scripts_in(tokens: list[Token], source: bytes) -> list[Opening]:
    """A script inside another element belongs to the page, not to the component."""
    tags = [token for token in tokens if isinstance(token, Opening) and token.name == "script" and not token.depth]
    return [tag for tag in tags if tag.value_of("lang", source) in DIALECTS]


def embedded(source: bytes, scripts: list[Opening], walk: Callable[["Template", list[Node]], None]) -> Embedded:
    code = bytearray(blanked(source))
    for start, end in (script.text for script in scripts if script.text):
        code[start:end] = source[start:end]
        # Two scripts on one line must not run into each other.
        code[end : end + 1] = b";" if end < len(source) and source[start:end].rpartition(b"\n")[2].strip() else b" "
    dialect = max((DIALECTS[script.value_of("lang", source)] for script in scripts), default="js")
    return Embedded(bytes(code[: len(source)]), dialect, lambda b, nodes, grammar: walk(Template(b, grammar), nodes))


def is_within(node: Node, scripts: list[Opening]) -> bool:
    return any(script.text and script.text.start <= node.start_byte <= script.text.end for script in scripts)


class Template:
    def __init__(self, b: Builder, grammar: Language) -> None:
        self.b = b
        self.component = b.facts.definitions[""] = Definition("", SymbolKind.CLASS)
        self._fragments = FragmentParser(b.source, grammar)
        self._holders: dict[int, int] = {}

    def text(self, span: Span) -> str:
        return self.b.source[span.start : span.end].decode(errors="replace")

    def site(self, action: int, node: int, at: int, name: str = "") -> None:
        self._fragments.site(self.b, action, node, at, name)

    def value(self, span: Span | None, action: int = f.REFERENCES) -> int:
        if span is None:
            return UNKNOWN
        root = self._fragments.parse(b"(", *span, b")")
        wrapped = first_part(first_part(root))
        return self.b.visit_children(root) if root.has_error or wrapped is None else use(self.b, wrapped, action)

    def statements(self, span: Span) -> None:
        self.b.visit_children(self._fragments.parse(b" ", *span, b";"))

    def declare(self, span: Span | None, *values: int) -> None:
        """Bind the names in a list of patterns, such as `{ id }, index`."""
        b = self.b
        function = first_part(first_part(self._fragments.parse(b"(", *span, AS_PARAMETERS))) if span else None
        for index, parameter in enumerate(parts(function and function.child_by_field_name("parameters"))):
            given = values[index] if index < len(values) else UNKNOWN
            value = b.fallback(b.visit_field(parameter, "type"), given)
            b.visit_field(parameter, "value")
            bind_pattern(b, parameter.child_by_field_name("pattern") or parameter, value, b.scope)

    def unwrap(self, name: str, holder: int, value: int, scope: Scope | None = None) -> None:
        """A name that reads the value in a store or a ref is a use of the store or the ref."""
        alias = self.b.add(f.Fallback(value, value))
        self._holders[alias] = holder
        self.b.bind(name, alias, variable=False, scope=scope)

    def finish(self) -> None:
        b = self.b
        finish(b)
        b.facts.exports["default"] = b.defined(self.component)
        for site in b.facts.sites if self._holders else ():
            node = b.nodes[site.node]
            late = node.options[0] if isinstance(node, f.Either) else site.node
            site.node = self._holders.get(late, site.node)
