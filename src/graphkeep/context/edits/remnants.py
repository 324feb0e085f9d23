"""What still spells a name whose last definition or last read an edit has removed."""

import re
from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core import urls
from graphkeep.core.document_kinds import Role
from graphkeep.core.ids import symbol_id
from graphkeep.core.kinds import PART_KINDS, SymbolKind
from graphkeep.core.model import Route, Symbol
from graphkeep.core.name_words import is_common, is_compound, is_constant
from graphkeep.documents.translations import is_main_locale
from graphkeep.query.lookup import by_id, enclosing, owner_name, symbols_meant
from graphkeep.query.names.hits import Hit
from graphkeep.query.names.losses import Loss, losses
from graphkeep.query.names.places import Place, places_of, spelled
from graphkeep.query.names.rules import NameKind, Usage
from graphkeep.query.names.search import search
from graphkeep.query.names.templates import is_template, template_names, templates_named
from graphkeep.query.names.texts import Text
from graphkeep.query.names.unlinked import DATA_KINDS, is_likely, is_on_owner, unlinked
from graphkeep.query.names.usage import is_key, is_member
from graphkeep.query.relations.calls import callers
from graphkeep.store.former import Former
from graphkeep.store.graph import Graph

# Each takes a search. A name that is spelled in more files is a common word.
MAX_NAMES, MAX_FILES = 40, 60
IN_DATABASE = (NameKind.TABLE, NameKind.COLUMN)
URL_START, URL_END = re.compile(r"(?>/[\w.~%-]*+)*+\Z"), re.compile(r"""[^\s"'`?#<>),]*""")
BINDS = re.compile(r"\b(?:as|for|set|let|macro)\b[\w ,(|]*+\Z")
URL_HOLE = re.compile(r"\{\{.*?\}\}|<%.*?%>|[$#]?\{[^{}]*\}|%[sdv]|\$\w+|(?<=/):\w+")


class Remnant(NamedTuple):
    name: str
    noun: str  # what it is
    lost: Usage
    path: str  # of the file that had it
    places: list[Place]
    template: str = ""  # the file that nothing renders any more


def remnants(graph: Graph, formers: list[Former], routes: list[Route], told: Collection[str]) -> Iterator[Remnant]:
    """At most one for each name, and none for those that were `told`."""
    seen = set(told)
    for remnant in filter(None, _candidates(graph, formers, routes, seen)):
        if remnant.name not in seen and (remnant.places or remnant.template):
            seen.add(remnant.name)
            yield remnant


def _candidates(graph: Graph, formers: list[Former], routes: list[Route], seen: set[str]) -> Iterator[Remnant | None]:
    gone: list[Symbol] = []
    lost: dict[Loss, None] = {}
    for former in formers:
        now, after = graph.file_at(former.file.path), _present_text(graph, former.file.path)
        # What does not parse, or has changed again, has not lost its names for good.
        if now and (now.error_line or not after):
            continue
        if not now and is_template(former.file):
            yield _of_template(graph, former.file.path)
        present = {symbol.qualified_name for symbol in after.symbols} if after else set()
        gone += [s for s in former.symbols[1:] if s.qualified_name not in present and s.kind not in PART_KINDS]
        blocks = (s for s in former.symbols if s.kind is SymbolKind.BLOCK and s.qualified_name not in present)
        yield from (_of_block(graph, block) for block in islice(blocks, MAX_NAMES) if after)
        lost |= dict.fromkeys(losses(Text(former.file, former.text, former.symbols), after))
    gone.sort(key=lambda symbol: symbol.kind not in DATA_KINDS)
    for symbol in islice((symbol for symbol in gone if not symbol.local and symbol.name not in seen), MAX_NAMES):
        yield _of_symbol(graph, symbol)
    for loss in sorted(lost, key=lambda loss: (not loss.verdict.kind, loss.verdict.usage is Usage.READ))[:MAX_NAMES]:
        yield None if loss.name in seen else _of_name(graph, loss)
    yield from (_of_route(graph, route) for route in routes[:MAX_NAMES])


def _present_text(graph: Graph, path: str) -> Text | None:
    file, lines = graph.file_at(path), graph.lines(path)
    return Text(file, "\n".join(lines), graph.symbols_in(path)) if file and lines and not file.skipped else None


def _is_live(place: Place) -> bool:
    text = place.hit.text
    return not (text.is_history or text.file.role is Role.GENERATED or place.hit.is_comment)


def _of_symbol(graph: Graph, gone: Symbol) -> Remnant | None:
    """While a namesake is left, only what is read off the owner counts."""
    owner = owner_name(gone)
    named = (s for s in graph.symbols_named(gone.name) if s.name == gone.name and s.kind not in PART_KINDS)
    has_namesake = any(not symbol.local for symbol in named)
    if gone.kind is SymbolKind.CONSTRUCTOR or (has_namesake and not (owner and by_id(graph, enclosing(gone.id)))):
        return None
    if has_namesake and symbols_meant(graph, f"{owner}.{gone.name}", graph.root):
        return None

    places = [place for place in unlinked(graph, gone, ()).places if _is_live(place)]
    on_owner = [place for place in places if is_on_owner(place.hit, owner) and not place.hit.text.is_prose]
    places = on_owner if has_namesake else [place for place in places if place in on_owner or _needs(place, gone)]
    return Remnant(gone.name, gone.kind, Usage.DEFINED, gone.path, places)


def _needs(place: Place, gone: Symbol) -> bool:
    """Whether a line that has only the name breaks without the symbol. A library may have the name too."""
    hit = place.hit
    is_setting = gone.kind in DATA_KINDS and is_constant(hit.name) and is_compound(hit.name)
    if is_setting:
        return hit.text.is_prose or is_likely(place, "")
    if not is_likely(place, "") or (gone.kind is SymbolKind.VARIABLE and not hit.text.is_template):
        return False
    if hit.text.is_template and (hit.is_in_tag or is_member(hit)):
        return True
    if not hit.text.is_code:
        is_qualified = hit.token[0][:-1].endswith(languages.module_name(gone.path))
        return is_qualified or (hit.is_whole and is_compound(hit.name) and not hit.declared) or hit.name != gone.name
    if is_key(hit):
        return owner_name(gone) in hit.text.content or hit.tail.startswith("__")
    if gone.kind in DATA_KINDS:
        return hit.literal is not None or hit.is_sql or not hit.region
    return hit.literal is not None and is_compound(hit.name)


def _of_name(graph: Graph, loss: Loss) -> Remnant | None:
    name, (usage, kind, _), path, *_ = loss
    if kind is NameKind.NONE:
        return _of_unread_field(graph, loss) if usage is Usage.READ else _of_context_key(graph, loss)
    found = spelled(graph, name, MAX_FILES, kind)
    if found.is_cut:
        return None
    if kind is NameKind.TEMPLATE:
        return _of_unrendered(graph, loss, found.places)
    places = [place for place in found.places if place.hit.is_whole]
    if not places and kind in (NameKind.KEY, NameKind.TRANSLATION) and usage is Usage.DEFINED:
        # Those below it.
        places = [place for place in found.places if not place.hit.token[0].endswith(".")]
    places = _after_last_read(loss, places) if usage is Usage.READ else _after_last_definition(loss, places)
    return Remnant(name, kind, Usage.DEFINED if loss.verdict.drops else usage, path, places)


def _after_last_definition(loss: Loss, places: list[Place]) -> list[Place]:
    usage, kind, drops = loss.verdict
    if usage is Usage.SET and kind is not NameKind.VARIABLE:
        return []
    live = [place for place in places if _is_live(place)]
    was_in_history = any(place.path == loss.path for place in places if place.hit.text.is_history)
    production = [place for place in (places if was_in_history else live) if not place.hit.text.file.is_test]
    if not drops and any(place.usage in (Usage.DEFINED, usage) and _takes_over(place, loss) for place in production):
        return []
    uses = [
        place for place in live if place.usage is Usage.READ or (place.usage is Usage.SET and usage is not Usage.SET)
    ]
    if kind in (NameKind.KEY, NameKind.TRANSLATION, NameKind.ROUTE):
        uses = [place for place in uses if _looks_up(place)]
    # A read by a call may have a default, so that only a rename strands it.
    if usage is Usage.SET and not loss.is_replaced and not any(place.hit.opener == "[" for place in uses):
        return []
    if not uses and not (drops and any(place.usage is Usage.DEFINED for place in live)):
        return []
    return [place for place in live if place in uses or place.kind or is_compound(place.hit.name)]


def _looks_up(place: Place) -> bool:
    """Whether it asks for a key or a route by its name."""
    if place.kind:
        return place.kind not in (NameKind.TABLE, NameKind.COLUMN, NameKind.TEMPLATE)
    return place.hit.literal is not None and is_compound(place.hit.name)


def _takes_over(place: Place, loss: Loss) -> bool:
    """A function with a route's name does not define the route, nor does a model make up for a table's SQL."""
    if loss.verdict.kind in (NameKind.TABLE, NameKind.COLUMN, NameKind.ROUTE):
        return place.kind is loss.verdict.kind and (place.hit.is_sql or not loss.is_sql)
    return not place.hit.text.is_translation or is_main_locale(place.path)


def _after_last_read(loss: Loss, places: list[Place]) -> list[Place]:
    kind, live = loss.verdict.kind, [place for place in places if _is_live(place)]
    if kind is NameKind.ROUTE:
        # A route needs no link, unless the link has been given a new name.
        return _after_last_link(live) if loss.is_replaced else []
    # An old migration still runs, and still reads the environment.
    readers = places if kind is NameKind.VARIABLE else live
    if any(_may_read(place, kind) for place in readers if not place.hit.text.file.is_test):
        return []
    is_provided = any(
        place.kind and (place.kind in IN_DATABASE) == (kind in IN_DATABASE)
        for place in live
        if place.usage in (Usage.DEFINED, Usage.SET) and place.path != loss.path
    )
    is_documented = kind in (NameKind.VARIABLE, NameKind.KEY) and is_compound(loss.name)
    if not is_provided and not (is_documented and any(place.hit.text.is_prose for place in live)):
        return []
    return [place for place in live if place.kind or is_compound(place.hit.name)]


def _after_last_link(live: list[Place]) -> list[Place]:
    routed = [place for place in live if place.kind is NameKind.ROUTE]
    return [] if any(place.usage is Usage.READ and not place.hit.text.file.is_test for place in routed) else routed


def _may_read(place: Place, kind: NameKind) -> bool:
    """A library reads the name for a field that has it, and code may read one that it holds in a string."""
    hit = place.hit
    if place.usage is Usage.READ:
        # A variable of the same name is not the environment's.
        return kind is not NameKind.VARIABLE or bool(place.kind) or hit.literal is not None or not hit.text.is_code
    if place.usage is Usage.DEFINED:
        is_in_macro = hit.text.is_code and hit.name.islower() and kind is NameKind.VARIABLE
        return is_in_macro or (hit.declared or place.symbol).kind in (SymbolKind.FIELD, SymbolKind.PROPERTY)
    return place.usage is Usage.MENTIONED and hit.literal is not None and (hit.text.is_code or hit.text.is_template)


def _of_unread_field(graph: Graph, loss: Loss) -> Remnant | None:
    """If text still sets or lists it. Of its declaration alone, the editor knows."""
    fields = [s for s in graph.symbols_named(loss.name) if s.name == loss.name and s.kind is SymbolKind.FIELD]
    if len(fields) != 1:
        return None
    found = callers(graph, fields[0])
    if any(not use.writes for use in (*found.calls, *found.references, *found.possible)):
        return None
    places = [p for p in unlinked(graph, fields[0], ()).places if _is_live(p) and is_likely(p, owner_name(fields[0]))]
    # A form or a serializer that lists it reads it.
    if any(_may_read(place, NameKind.NONE) for place in places):
        return None
    return Remnant(loss.name, SymbolKind.FIELD, Usage.READ, loss.path, [p for p in places if not p.hit.text.is_code])


def _of_context_key(graph: Graph, loss: Loss) -> Remnant | None:
    """A template's variable, which no code passes any more and no template binds."""
    found = search(graph, [loss.name], MAX_FILES)
    hits = [hit for hit in found.hits if not (hit.text.file.is_test or hit.is_comment or hit.text.is_prose)]
    if found.is_cut or any(hit.literal or BINDS.search(hit.head) or re.match(r"\s*[:=]", hit.tail) for hit in hits):
        return None
    reads = [hit for hit in hits if hit.text.is_template and hit.is_in_tag and not hit.token[0].strip("#@")]
    return Remnant(loss.name, "template variable", Usage.SET, loss.path, places_of(graph, reads))


def _of_block(graph: Graph, gone: Symbol) -> Remnant:
    """The templates that extend its file, and whose block of that name now overrides nothing."""
    names = template_names(gone.path)

    def is_stranded(hit: Hit) -> bool:
        block = hit.declared
        is_heir = any(f'"{name}"' in hit.text.content or f"'{name}'" in hit.text.content for name in names)
        return is_heir and block is not None and block.kind is SymbolKind.BLOCK and not graph.above(block.id)

    files = {
        file.key for s in graph.symbols_named(gone.name) if s.kind is gone.kind and (file := graph.file_at(s.path))
    }
    hits = search(graph, [gone.name], first=files, only_first=True).hits
    return Remnant(gone.name, gone.kind, Usage.DEFINED, gone.path, places_of(graph, filter(is_stranded, hits)))


def _of_unrendered(graph: Graph, loss: Loss, places: list[Place]) -> Remnant | None:
    files = templates_named(graph, loss.name)
    if len(files) != 1 or graph.edges_to(symbol_id(files[0].path)):
        return None
    live = [place for place in places if _is_live(place)]
    if any(place.hit.literal and not place.hit.text.file.is_test for place in live):
        return None
    return Remnant(loss.name, NameKind.TEMPLATE, Usage.READ, loss.path, live, files[0].path)


def _of_template(graph: Graph, path: str) -> Remnant | None:
    """Its names are free unless another template has taken them over."""
    folder, _, file_name = path.rpartition("/")
    names = [name for name in template_names(path) if not templates_named(graph, name)]
    if not names:
        return None
    beside = [name for name in (file_name, file_name.partition(".")[0].removeprefix("_")) if name not in names]
    found = search(graph, [*names, *beside], MAX_FILES)

    def means_it(place: Place) -> bool:
        hit = place.hit
        if hit.name in beside:
            is_relative = hit.token[0] in ("", "./") and place.path.rpartition("/")[0] == folder
            return is_relative and place.kind is NameKind.TEMPLATE
        if not hit.is_whole and hit.token[0] != "./":
            return False
        is_bare = hit.literal is not None and not any(hit.token) and is_compound(hit.name)
        return place.kind is NameKind.TEMPLATE or (is_bare and not place.kind)

    places = [place for place in places_of(graph, found.hits) if _is_live(place) and means_it(place)]
    return Remnant(path, NameKind.TEMPLATE, Usage.DEFINED, path, places)


def _of_route(graph: Graph, route: Route) -> Remnant | None:
    """The addresses that fitted it, and that fit no route now."""
    runs = re.split(r"\{[^{}]*\}", route.pattern.removeprefix(urls.UNKNOWN_PREFIX))
    literal = max((run.rstrip("/") for run in runs), key=len)
    # One that takes all that is left was a fallback, and not what an address was meant for.
    if "{*" in route.pattern:
        return None
    if not literal.startswith("/") or (literal.count("/") == 1 and is_common(literal[1:]) and len(runs) == 1):
        return None
    # A route that takes anything at that place does not stand in for it.
    last_word = urls.segments("/".join(runs))[-1]
    present = [other for other in graph.routes() if last_word in other.pattern]

    def is_stranded(hit: Hit) -> bool:
        address = _address_at(hit)
        return bool(address and urls.best_routes([route], "", address)) and not urls.best_routes(present, "", address)

    places = places_of(graph, filter(is_stranded, search(graph, [literal], MAX_FILES).hits))
    return Remnant(urls.shown(route.pattern), NameKind.ROUTE, Usage.DEFINED, route.file, list(filter(_is_live, places)))


def _address_at(hit: Hit) -> str:
    """Its path with a digit for each hole. Empty for another host's, and for a file's path."""
    head, tail = URL_HOLE.sub("0", hit.head), URL_HOLE.sub("0", hit.tail)
    head = re.sub(r"""(?:\w+://(?:localhost|127\.0\.0\.1|0)(?::\d+)?|(?<=["'`])0)(?=[\w/.-]*\Z)""", " ", head)
    start, end = URL_START.search(head), URL_END.match(tail)
    if not start or not end or re.search(r"[\w.:@~]\Z", head[: start.start()]):
        return ""
    is_continued = end[0].endswith("/") and re.match(r"""["'`]\s*[+.]""", tail[end.end() :])
    return start[0] + hit.name + end[0].rstrip(".:;") + ("0" if is_continued else "")
