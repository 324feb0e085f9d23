"""The places that spell a symbol's name, and that no edge or possible site accounts for."""

import re
from collections.abc import Collection, Iterable

from graphkeep import languages
from graphkeep.core.document_kinds import Role
from graphkeep.core.ids import last_name_of, plain_name
from graphkeep.core.kinds import CALLABLE_KINDS, PART_KINDS, SCHEMA_KINDS, EdgeKind, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.name_words import folded, is_common, is_compound, is_constant, other_spellings
from graphkeep.core.words import ASCII_PART
from graphkeep.masking.suffixes import PAGE_ENDINGS
from graphkeep.query.lookup import SPECIAL_METHOD, owner_name
from graphkeep.query.names.fields import is_of_settings
from graphkeep.query.names.hits import Hit
from graphkeep.query.names.places import Place, Spelled, places_of
from graphkeep.query.names.routes import is_linked_name
from graphkeep.query.names.rules import NameKind, Usage
from graphkeep.query.names.search import files_with_words, hidden_spellers, search, search_the_rest, unread_files
from graphkeep.query.names.templates import is_template, template_names
from graphkeep.query.names.usage import is_key, is_member
from graphkeep.store.graph import File, Graph

DATA_KINDS = frozenset({SymbolKind.FIELD, SymbolKind.PROPERTY, SymbolKind.VARIABLE})
# For a single word, the files that also have its owner's name are read first.
FILES_FOR_ONE_WORD, FILES_FOR_COMPOUND = 80, 300
MAX_QUERY_METHODS = 200
# As in `"{total}"` and `"$total"`, where it is a local variable.
OPENS_HOLE = re.compile(r"(?:\$|\{|\\\()\Z")
RECEIVER = re.compile(r"(\w+)(?:\(\))?(?:[?!&]?\.|->|::|__|[#@])\Z")

Line = tuple[str, int]


def unlinked(graph: Graph, symbol: Symbol, listed: Collection[Line], *, is_thorough: bool = False) -> Spelled:
    """The likeliest come first. `listed` are the lines that the answer has anyway.

    Where the answer would be an all-clear, `is_thorough` also looks into the files that answers leave out.
    """
    names = _names_of(graph, symbol)
    if not names:
        return Spelled(symbol.name, [])
    name, owner = names[0], owner_name(symbol)
    names += [*other_spellings(symbol), *_queries_by(graph, symbol)] if is_thorough else []
    first = files_with_words(graph, owner) if owner and not is_compound(name) else ()
    found = search(graph, names, FILES_FOR_COMPOUND if is_compound(name) else FILES_FOR_ONE_WORD, first)
    hits = _unaccounted(graph, symbol, found.hits, listed)
    if not hits and is_thorough:
        # Any single word is in some lock file or data.
        is_rare = is_compound(name)
        rest = search_the_rest(graph, names, lambda file: _may_use_code(file, is_rare=is_rare))
        hits = _unaccounted(graph, symbol, rest.hits, listed)
    places = [p for p in places_of(graph, hits) if not (p.kind is NameKind.ROUTE and is_linked_name(graph, p.hit))]
    places.sort(key=lambda place: _rank(place, symbol, first))
    if not is_thorough:
        return Spelled(name, places, found.is_cut)
    return Spelled(name, places, found.is_cut, tuple(unread_files(graph, name)), hidden_spellers(graph, name))


def _may_use_code(file: File, *, is_rare: bool) -> bool:
    if file.role is Role.TRANSLATION:
        return file.path.endswith(PAGE_ENDINGS)
    return is_rare or bool(file.language)


def used_in_text(graph: Graph, symbol: Symbol) -> Spelled:
    """Only the places that define, read or set the name, and as something that joins files."""
    found = unlinked(graph, symbol, ())
    used = [place for place in found.places if place.kind and place.usage is not Usage.MENTIONED and place.hit.is_whole]
    return Spelled(found.name, used)


def is_on_owner(hit: Hit, owner: str) -> bool:
    """As in `order.total` for a member of `Order`."""
    receiver = RECEIVER.search(hit.head)
    return bool(owner and receiver and folded(receiver[1]).endswith(folded(owner)))


def is_likely(place: Place, owner: str) -> bool:
    """Whether the line looks like one that breaks with the name, and not like one that only shares a word."""
    hit = place.hit
    if hit.text.is_prose or hit.text.is_history or hit.is_comment:
        return False
    if is_on_owner(hit, owner):
        return True
    if _is_other_name(place):
        return False
    is_used = hit.is_whole and (place.usage in (Usage.READ, Usage.SET) or hit.literal is not None)
    return is_compound(hit.name) or (is_used and not is_common(hit.name))


def _is_other_name(place: Place) -> bool:
    """It is a step of a path, or the name of a route or a translation."""
    before, after = place.hit.token
    is_in_path = not place.hit.is_whole and (before.endswith("/") or after.startswith("/"))
    return is_in_path or place.kind in (NameKind.TRANSLATION, NameKind.ROUTE)


def _names_of(graph: Graph, symbol: Symbol) -> list[str]:
    if symbol.kind is SymbolKind.FILE:
        file = graph.file_at(symbol.path)
        if file and is_template(file):
            return template_names(symbol.path)
        *folders, _ = symbol.path.split("/")
        module = languages.module_name(symbol.path)
        package = [folder for folder in folders if folder != module][-1:]
        return [symbol.name, *(f"{folder}.{module}" for folder in package if file and file.language)]
    if symbol.kind is SymbolKind.CONSTRUCTOR and not symbol.local:
        return list(filter(None, [owner_name(symbol)]))
    if symbol.local or SPECIAL_METHOD.fullmatch(symbol.name):
        return []
    if symbol.kind not in DATA_KINDS or not is_compound(symbol.name) or not is_of_settings(graph, symbol):
        return [symbol.name]
    parts = ASCII_PART.findall(symbol.name)
    return list(dict.fromkeys([symbol.name, "_".join(parts).upper(), "-".join(parts).lower()]))


def _queries_by(graph: Graph, field: Symbol) -> list[str]:
    """The methods whose names are queries by several fields, as `findByNameAndCity` is."""
    if field.kind not in (SymbolKind.FIELD, SymbolKind.PROPERTY) or not is_compound(field.name):
        return []
    capitalised = field.name[:1].upper() + field.name[1:]
    others = graph.symbols_by_key(graph.structure.keys_spelling(capitalised, MAX_QUERY_METHODS)).values()
    query = re.compile(rf"[a-z]\w*By(?:\w*[a-z])?{re.escape(capitalised)}(?![a-z])")
    return sorted({other.name for other in others if query.match(other.name)})


def _unaccounted(graph: Graph, symbol: Symbol, hits: Iterable[Hit], listed: Collection[Line]) -> list[Hit]:
    """The edges are asked first, since telling a hit's strings and comments takes a pass over its file."""
    by_line: dict[Line, list[Hit]] = {}
    for hit in hits:
        is_declaration = symbol.kind in SCHEMA_KINDS and (hit.path, hit.line) == (symbol.path, symbol.line)
        if (hit.path, hit.line) not in listed and not is_declaration:
            by_line.setdefault((hit.path, hit.line), []).append(hit)
    beyond = (hit for line, own in by_line.items() if len(own) > _linked_sites(graph, line, symbol) for hit in own)
    return [hit for hit in beyond if _may_mean(hit, symbol) and not _is_parameter(graph, hit)]


def _linked_sites(graph: Graph, place: Line, symbol: Symbol) -> int:
    """How many on a line lead to a namesake."""
    path, line = place
    edges = graph.edges_in(path, line, line)
    if symbol.kind is SymbolKind.FILE:
        return len({edge.column for edge in edges if edge.target.endswith(f"/{symbol.name}")})
    name = owner_name(symbol) if symbol.kind is SymbolKind.CONSTRUCTOR else symbol.name
    return len({edge.column for edge in edges if plain_name(last_name_of(edge.target)) == name})


def _may_mean(hit: Hit, symbol: Symbol) -> bool:
    text, is_telling = hit.text, is_compound(hit.name)
    if symbol.kind is SymbolKind.FILE:
        return _may_mean_file(hit, symbol)
    if hit.name not in (symbol.name, owner_name(symbol)) and not hit.name.isupper() and not hit.is_comment:
        return _may_be_derived(hit, symbol)
    # A variable's own line may read the environment's variable of that name.
    if hit.declared and hit.declared.kind not in PART_KINDS and not (hit.literal and is_constant(hit.name)):
        return False
    if (hit.is_comment and text.is_code) or (text.is_translation and not is_telling and not hit.is_in_tag):
        return False
    if not text.is_code:
        # A script's own variables are no uses of other code.
        return is_telling or not text.file.language or not (OPENS_HOLE.search(hit.head) or hit.tail.startswith("="))
    return _may_mean_in_code(hit, symbol)


def _may_mean_in_code(hit: Hit, symbol: Symbol) -> bool:
    text, is_telling = hit.text, is_compound(hit.name)
    if hit.is_sql:
        return symbol.kind in DATA_KINDS or is_telling
    if is_key(hit) or (not hit.region and (hit.tail.startswith("__") or hit.head.endswith("__"))):
        return symbol.kind in DATA_KINDS or (hit.literal is not None and is_telling)
    if hit.literal:
        return True
    if hit.region:
        return is_on_owner(hit, owner_name(symbol)) or (is_telling and not OPENS_HOLE.search(hit.head))
    # The parser may have passed over the code after an error.
    if 0 < text.file.error_line <= hit.line and (is_telling or hit.tail.startswith("(")):
        return True
    # No link crosses to another language, or through a library's object such as `settings`.
    return is_member(hit) and (is_telling or is_on_owner(hit, owner_name(symbol)))


def _may_be_derived(hit: Hit, symbol: Symbol) -> bool:
    if hit.text.is_prose and not is_compound(hit.name):
        return False
    if "-" in hit.name:
        # As a key or an attribute, and not as a style's class.
        return hit.tail.lstrip().startswith(("=", ":")) or hit.is_in_tag or hit.text.is_prose
    if symbol.kind is SymbolKind.METHOD:
        return hit.is_in_tag if hit.text.is_template else hit.literal is not None and not hit.text.is_code
    return True


def _may_mean_file(hit: Hit, file: Symbol) -> bool:
    if hit.is_comment or hit.path == file.path or (hit.text.is_code and not hit.region):
        return False
    before, after = hit.token
    if hit.name == file.name:
        written = (before + hit.name).rpartition(":")[2].lstrip("./~@")
        return f"/{file.path}".endswith(f"/{written}") or written.endswith(f"/{file.path}")
    return (hit.literal is not None and not before and not after) or ("." in hit.name and not before.endswith("."))


def _is_parameter(graph: Graph, hit: Hit) -> bool:
    """Whether a keyword belongs to a function of the project, where it is declared or where it is called."""
    if hit.region or hit.opener != "(" or not is_key(hit):
        return False
    opened = hit.line - hit.lead.count("\n", hit.bracket)
    callee = re.split(r"\W", hit.callee)[-1]
    if hit.symbol.kind in CALLABLE_KINDS and (hit.symbol.name, hit.symbol.line) == (callee, opened):
        return True
    called = [edge.target for edge in graph.edges_in(hit.path, opened, opened) if edge.kind is EdgeKind.CALLS]
    functions = [s for target in called if last_name_of(target) == callee for s in graph.symbols_with_id(target)]
    parameter = re.compile(rf"[(, $]{re.escape(hit.name)}\b")
    return any(s.kind in CALLABLE_KINDS and parameter.search(s.signature) for s in functions)


def _rank(place: Place, symbol: Symbol, with_owner: Collection[int]) -> tuple[object, ...]:
    hit, owner = place.hit, owner_name(symbol)
    is_plain = not is_compound(hit.name)
    return (
        hit.text.is_history,
        hit.text.file.is_test,
        hit.text.is_prose,
        not is_on_owner(hit, owner) and _is_other_name(place),
        is_plain and not is_on_owner(hit, owner),
        is_plain and not _is_near(hit, owner),
        is_plain and not (hit.text.is_code or hit.is_in_tag),
        is_plain and hit.text.file.key not in with_owner,
        place.path,
        place.line,
    )


def _is_near(hit: Hit, owner: str) -> bool:
    """As in `Order.objects.filter(total=0)`, and in a form or serializer that is named after it."""
    return bool(owner) and (owner in hit.head or owner in hit.symbol.qualified_name)
