"""The reasons not to rename that show before any text is changed."""

import re
from collections.abc import Iterator

from graphkeep import languages
from graphkeep.core.carriers import CALLBACK, DECORATOR
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.ids import split_id
from graphkeep.core.kinds import MEMBER_KINDS, TYPE_KINDS, SymbolKind
from graphkeep.core.model import LINK, REQUEST, Symbol
from graphkeep.edit.leftovers import Leftover
from graphkeep.edit.verdicts import MEANT, PARTLY, POSSIBLE, SERVED, Verdicts
from graphkeep.languages import facts as f
from graphkeep.languages.spelling import Spelling, spelling_of
from graphkeep.link.engine import values as v
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import id_of
from graphkeep.link.members import as_def, lineage, member
from graphkeep.link.modules.interfaces import unknown_bases
from graphkeep.query.lookup import reach
from graphkeep.query.members import owner_id

OVERRIDE_MARK = re.compile(r"@(?:\w+\.)?[oO]verride\b|\boverride\s|@impl\b|#\[\\?Override\]")
PLAIN_DECORATOR = re.compile(
    r"(?:property|[gs]etter|deleter|method|[oO]verr?(?:ide|load)|final|cache|contextmanager|dataclass|wraps|"
    r"[dD]eprecated|Warnings|Null|Nullable|inline|must_use|allow|cfg|doc|spec|impl|derive)$"
)
ASSUME_OWN = "--assume-own"
# These get at their target as a value, whatever it is called.
NAMELESS_CARRIERS = frozenset({"", CALLBACK, DECORATOR, LINK, REQUEST})


def require_fit_name(symbol: Symbol, new: str) -> None:
    spelling, old = spelling_of(symbol.path), symbol.name
    if (entry := languages.entry_for(symbol.path)) is None:
        raise GraphkeepError(
            f"{symbol.id} is in a document, a notebook or a script without a suffix. Rename it by hand."
        )
    language = entry.name
    if not spelling.reserved:
        raise GraphkeepError(f"graphkeep does not know the rules for names in {language}. Rename it by hand.")
    if not symbol.qualified_name or not re.fullmatch(spelling.word, old):
        raise GraphkeepError(f"{symbol.id} has no name that can be changed: give a function, type, field or variable.")
    if symbol.kind == SymbolKind.VARIABLE and spelling.shares_variables:
        raise GraphkeepError(f"A variable in {language} may come from the environment or go to it, so it stays.")
    if new == old:
        raise GraphkeepError(f"{symbol.id} has that name already.")
    if not re.fullmatch(spelling.word, new):
        raise GraphkeepError(f"{new!r} is no name in {language}. Give the new name alone, without its owner.")
    _require_same_role(symbol, new, spelling, language)


def _require_same_role(symbol: Symbol, new: str, spelling: Spelling, language: str) -> None:
    """Neither name may mean something by its spelling that the other does not."""
    old = symbol.name
    is_free = spelling.members_may_be_reserved and symbol.kind in MEMBER_KINDS
    if (new.lower() if spelling.ignores_case else new) in spelling.reserved.split() and not is_free:
        raise GraphkeepError(f"`{new}` is a reserved word in {language}.")
    for name in (old, new):
        if re.fullmatch(spelling.fixed, name):
            raise GraphkeepError(f"`{name}` is called by its name in {language}, so the rename would change what runs.")
    for pattern, matter in spelling.marks:
        if bool(re.match(pattern, old)) != bool(re.match(pattern, new)):
            raise GraphkeepError(f"`{old}` and `{new}` start differently, which in {language} decides {matter}.")


def head_of(judged: Verdicts, symbol: Symbol) -> str:
    """Its decorators and its signature. A field may share its line with others."""
    last = symbol.line - 1 if symbol.kind == SymbolKind.FIELD else symbol.line
    above = (judged.graph.lines(symbol.path) or [])[symbol.first_line - 1 : last]
    return "\n".join([*(line for line in above if not re.match(r"\s*(?:/?\*|//|#(?!\[))", line)), symbol.signature])


def require_own(judged: Verdicts, new: str, *, is_assumed: bool) -> None:
    """Refuse what a library or a framework knows by its name."""
    for symbol in judged.family:
        head = head_of(judged, symbol)
        if re.search(spelling_of(symbol.path).named_by_decorator, head):
            raise GraphkeepError(f"{symbol.id} is handed to parameters of its name, which a rename does not follow.")
        if symbol.kind not in TYPE_KINDS and OVERRIDE_MARK.search(head) and not judged.graph.above(symbol.id):
            raise GraphkeepError(f"{symbol.id} overrides a member from outside the project, and must keep its name.")
    if trait := next(_library_traits(judged), ""):
        raise GraphkeepError(f"{trait} implements a library's trait, and must keep its name.")
    doubts = [doubt for name in (judged.symbol.name, new) for doubt in _doubts(judged, name)]
    if doubts and not is_assumed:
        raise GraphkeepError(
            f"{doubts[0]} If no library knows it as `{judged.symbol.name}` or has a `{new}` there, add {ASSUME_OWN}."
        )


def cautions(judged: Verdicts, left: list[Leftover]) -> Iterator[str]:
    is_used = any(not judged.mention(spot).declares for spot in judged.spots(MEANT, PARTLY, SERVED))
    carriers = {edge.carrier for key in judged.ids for edge in judged.graph.edges_to(key)} - NAMELESS_CARRIERS
    if carriers:
        yield f"It is reached by {', '.join(sorted(carriers))}, which may know it by its name."
    elif not is_used and not any(leftover.kind == POSSIBLE for leftover in left):
        yield "No code here uses it, so a framework or another project may know it by its name."
    if judged.symbol.kind == SymbolKind.FIELD:
        yield "Where the type is saved, sent or filled from settings by its fields' names, that key changes too."
    for symbol in judged.family:
        decorators = re.findall(r"^\s*(@[\w.]+|#\[[\w:]+)", head_of(judged, symbol), re.MULTILINE)
        if marked := [name for name in decorators if not PLAIN_DECORATOR.search(name)]:
            yield f"{symbol.id} is marked {marked[0]}, so a framework may know it by its name."
        owners = (
            judged.graph.symbols_with_id(owner_id(judged.graph, symbol)) if symbol.kind == SymbolKind.METHOD else []
        )
        is_open = judged.linker.unit(symbol.path).language.structural and spelling_of(symbol.path).is_exported(
            symbol.name
        )
        if is_open and any(owner.kind == SymbolKind.INTERFACE for owner in owners):
            yield f"A library's type may implement {owners[0].id}, which only the compiler can tell."


def _library_traits(judged: Verdicts) -> Iterator[str]:
    for symbol in judged.family:
        u = judged.linker.unit(symbol.path)
        for block in u.facts.definitions.values():
            if block.kind == SymbolKind.IMPLEMENTATION and block.bases and not judged.graph.above(symbol.id):
                nodes = [u.facts.nodes[node] for node in block.members.values()]
                if any(isinstance(n, f.Defined) and f.qualified_name(n.key) == symbol.qualified_name for n in nodes):
                    yield symbol.id


def _doubts(judged: Verdicts, name: str) -> Iterator[str]:
    members = [symbol for symbol in judged.family if symbol.kind in MEMBER_KINDS]
    if not members:
        return
    u = judged.linker.unit(members[0].path)
    language, spelling = u.language, spelling_of(u.path)
    if language.is_own_to_class(name) or not spelling.is_exported(name):
        return
    heirs = _holders_and_heirs(judged)
    for interface in _served_interfaces(u, heirs, name):
        yield f"A method `{name}` may serve a library's interface, such as {interface}."
    if spelling.marks_overrides or all(re.search(r"\bprivate\s", symbol.signature) for symbol in members):
        return
    if name in language.root_members and judged.holders and not language.structural:
        yield f"Every object has a `{name}`, which {members[0].id} may override."
    for heir in heirs:
        yield from _inherited_doubts(judged, u, heir, name)


def _served_interfaces(u: Unit, heirs: list[v.Def], name: str) -> Iterator[str]:
    """A library's interfaces with a method of that name, of which some type has all the others."""
    for interface, methods in u.language.library_interfaces.items():
        if name in methods and any(all(member(u, v.Instance(heir), m) for m in methods - {name}) for heir in heirs):
            yield interface


def _inherited_doubts(judged: Verdicts, u: Unit, heir: v.Def, name: str) -> Iterator[str]:
    spelling = spelling_of(u.path)
    for base in _library_bases(judged, heir):
        listed = spelling.small_bases.get(base)
        has = u.language.library_has(base, name) if listed is None else name in listed.split()
        if has:
            raise GraphkeepError(f"{id_of(heir)} inherits `{name}` from {base}, which cannot be renamed with it.")
        if listed is None and (has is None or not spelling.knows_libraries):
            yield f"{id_of(heir)} inherits from {base or 'a library type'}, whose members graphkeep cannot see."


def _holders_and_heirs(judged: Verdicts) -> list[v.Def]:
    """A mixin's member also overrides those of the library's class that an heir names beside it."""
    found = set(judged.holders)
    owners = [owner_id(judged.graph, symbol) for symbol in judged.family if symbol.kind in MEMBER_KINDS]
    for heir in reach(filter(None, owners), judged.graph.below):
        path, name = split_id(heir)
        u = judged.linker.unit(path)
        found.update(as_def(u, d) for d in u.facts.definitions.values() if name and f.qualified_name(d.key) == name)
    return sorted(found, key=lambda definition: (definition not in judged.holders, id_of(definition)))


def _library_bases(judged: Verdicts, heir: v.Def) -> Iterator[str]:
    u = judged.linker.unit(heir.path)
    if u.language.structural:
        yield from unknown_bases(u, heir)
        return
    for base in lineage(u, heir.key):
        if isinstance(base, v.Instance):
            if v.is_prelude(base.definition.path):
                yield base.definition.key
        elif base is not v.PRIMITIVE:
            yield base.name if isinstance(base, v.External) else ""
