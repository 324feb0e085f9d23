"""What a term of a question stands for in the repository, as far as the index tells without reading a file."""

from typing import NamedTuple

from graphkeep.core.kinds import PART_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.name_words import ends_of, is_compound
from graphkeep.core.words import searchable
from graphkeep.query.lookup import SEPARATOR, symbols_meant
from graphkeep.query.search.mentions import data_named, files_named
from graphkeep.query.search.terms import Form, Term, is_header, spellings_of
from graphkeep.store.graph import Graph
from graphkeep.worktree.sources import is_test

# A plain word with more symbols means none of them.
MAX_NAMESAKES = 3
# In passing, what nothing here declares and more files have is not worth reading them.
COMMON_FILES, COMMON_FILES_FOR_WORD = 80, 40
VALUE_KINDS = (SymbolKind.VARIABLE, SymbolKind.FIELD, SymbolKind.KEY)


class Meant(NamedTuple):
    term: Term
    sought: str  # what its lines spell
    declared: list[Symbol]  # in production, if it has any there
    by_edges: bool = False  # others have that name too, so only the graph can tell its lines
    is_file: bool = False

    @property
    def may_be_key(self) -> bool:
        is_code = any(symbol.kind not in PART_KINDS | set(VALUE_KINDS) for symbol in self.declared)
        is_library_call = not self.term.is_subject and self.sought.partition(".")[2][:1].isupper()
        return self.term.form is Form.NAME and not (is_code or is_library_call or self.is_file)


def meant_by(graph: Graph, term: Term) -> Meant | None:
    """None if it is not worth a search."""
    if term.form is Form.WORD:
        return _of_word(graph, term)
    if term.form is not Form.MESSAGE and "." in term.text and files_named(graph, term.text):
        return Meant(term, term.text, [], is_file=True) if term.is_subject else None
    if term.form is Form.NAME and (meant := _of_symbols(graph, term)):
        return meant
    if term.is_subject or not term.text.isascii():
        return Meant(term, term.text, [])
    if _is_hyphenated(term) and not _is_class_or_route(graph, term.text):
        return None
    holders = _holders(graph, term)
    if term.form is Form.MESSAGE and not holders:
        holders = sum(_holders(graph, term._replace(text=end)) for end in ends_of(term.text))
    is_key = term.form is Form.NAME and is_compound(term.text) and not term.text.replace("-", "").isalpha()
    parts = _parts(graph, term.text) if is_key else []
    is_derived = term.form is Form.NAME and not holders and _may_be_derived(graph, term.text)
    return Meant(term, term.text, parts) if parts or is_derived or 0 < holders <= _most_files(term) else None


def _holders(graph: Graph, term: Term) -> int:
    """The number of files that may have it."""
    phrases = {words for name in spellings_of(term) if (words := searchable(name))}
    return len({key for phrase in phrases for key in graph.words.files_with_phrases([phrase])})


def _is_hyphenated(term: Term) -> bool:
    """As prose is too, in "non-empty"."""
    is_plain = term.form is Form.NAME and not term.is_marked and term.text.replace("-", "").isalnum()
    return is_plain and "-" in term.text and not is_header(term.text)


def _is_class_or_route(graph: Graph, text: str) -> bool:
    return any(kind is SymbolKind.RULE for _, _, kind in graph.structure.keys_named(text)) or bool(graph.routes(text))


def _most_files(term: Term) -> int:
    return COMMON_FILES if is_compound(term.text) else COMMON_FILES_FOR_WORD


def _of_word(graph: Graph, term: Term) -> Meant | None:
    declared = _declared(graph, term.text)
    if term.text.isupper() and not term.is_subject:
        # Most words in capitals are abbreviations.
        values = [symbol for symbol in declared + _parts(graph, term.text) if symbol.kind in VALUE_KINDS]
        is_constant = any(symbol.kind is not SymbolKind.FIELD for symbol in values) or (values and term.is_marked)
        return Meant(term, term.text, values) if is_constant and _holders(graph, term) <= COMMON_FILES else None
    if term.is_subject:
        is_known = declared or term.text.isupper() or _parts(graph, term.text)
        return Meant(term, term.text, declared) if is_known else None
    code = [symbol for symbol in declared if symbol.kind is not SymbolKind.FIELD and not is_test(symbol.path)]
    return Meant(term, term.text, code, by_edges=True) if 0 < len(code) <= MAX_NAMESAKES else None


def _of_symbols(graph: Graph, term: Term) -> Meant | None:
    if not (declared := _declared(graph, term.text)):
        return None
    name = declared[0].name
    if name == term.text and (term.is_subject or is_compound(name)):
        return Meant(term, name, declared)
    if name != term.text and declared[0].kind is SymbolKind.FIELD and term.text.islower() and _holders(graph, term):
        # `user.email` is more likely a key, or a variable's member, than `User.email`.
        return None
    if name == term.text:
        declared = [symbol for symbol in declared if symbol.kind is not SymbolKind.FIELD] or declared
    if len(declared) > MAX_NAMESAKES:
        return None
    is_only = is_compound(name) and declared[0].kind is not SymbolKind.FIELD and _declared(graph, name) == declared
    return Meant(term, name, declared, by_edges=not is_only)


def _declared(graph: Graph, text: str) -> list[Symbol]:
    if not graph.structure.keys_named(text) and not graph.structure.keys_named(_last_step(text)):
        return []
    found = [parts[0] for parts in symbols_meant(graph, text, graph.root)]
    found = [symbol for symbol in found if symbol.kind is not SymbolKind.FILE and not symbol.local]
    return [symbol for symbol in found if not is_test(symbol.path)] or found


def _parts(graph: Graph, text: str) -> list[Symbol]:
    """The keys, columns and rules of documents that have the name."""
    named = graph.symbols_by_key(data_named(graph, text)).values()
    return [symbol for symbol in named if symbol.kind in PART_KINDS and not is_test(symbol.path)]


def _may_be_derived(graph: Graph, text: str) -> bool:
    """A route's group gives it a name that no line spells, and a file of settings gives its keys their first step."""
    return bool(graph.routes(text)) or ("." in text and text.partition(".")[0] in graph.structure.keys_by_stem)


def _last_step(text: str) -> str:
    return SEPARATOR.sub(".", text).rpartition(".")[2]
