"""What `value.name` is: inheritance order, type arguments, and the edge of the project."""

import re

from graphkeep.core.kinds import TYPE_KINDS, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.facts import Definition
from graphkeep.link.added_members import added_member
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import GROUP_MARK, Unit
from graphkeep.link.engine.values import (
    LIBRARY_MEMBER,
    MAY_BE_HIDDEN,
    NOTHING,
    PRIMITIVE,
    SEALED,
    SELF,
    UNDECLARED,
    UNKNOWN,
    Bound,
    ClassValue,
    Def,
    Deferred,
    External,
    Given,
    Instance,
    Module,
    Special,
    SuperValue,
    Tuple,
    TypeVar,
    Union,
    Value,
    deferred,
    definitions_in,
    is_library_type,
    is_prelude,
    library_name,
    on_receiver,
    options,
    substitute,
    union,
    union_of_found,
)
from graphkeep.link.modules.imports import described, exported, shared_methods, shared_name, whole_module
from graphkeep.link.published import published

READ_KINDS = frozenset({SymbolKind.VARIABLE, SymbolKind.FIELD, SymbolKind.PROPERTY, SymbolKind.GETTER})
READABLE = frozenset({Def, Bound, Union})
RECEIVING_KINDS = frozenset({SymbolKind.METHOD, SymbolKind.CONSTRUCTOR, SymbolKind.PROPERTY, SymbolKind.FIELD})
# These name a type and have no value, though a value may share their name.
TYPE_ONLY_KINDS = frozenset({SymbolKind.INTERFACE, SymbolKind.TYPE})
# Ancestors whose members are not known.
MEMBERLESS = (External, Special)
MAX_LINEAGE = 64


def as_def(u: Unit, definition: Definition) -> Def:
    return Def(u.path, definition.key, definition.kind, definition.type_parameters, bool(definition.decorators))


def own_instance(u: Unit, definition: Definition) -> Instance:
    """An instance as the type's own members see it, with its type parameters left open."""
    if not definition.type_parameters:
        return Instance(as_def(u, definition))
    return Instance(as_def(u, definition), tuple([TypeVar(name, UNKNOWN) for name in definition.type_parameters]))


def read(u: Unit, value: Value) -> Value:
    """The value in a variable or behind a property. Anything else is its own value."""
    if type(value) is Def and value.kind in READ_KINDS:
        return u.ask(value.path, held_value, value.key)
    if type(value) is Bound and value.definition.kind in READ_KINDS:
        held = u.ask(value.definition.path, held_value, value.definition.key)
        return substitute(held, dict(value.substitution))
    if type(value) is Union:
        return union([read(u, option) for option in value.options])
    return value


def value_of(u: Unit, node: int) -> Value:
    value = u.denote(node)
    return read(u, value) if type(value) in READABLE else value


def followed_value(u: Unit, node: int) -> Value:
    return union([u.guarded(("value", option), value_of, u, option) for option in u.alternatives(node)])


@Question
def held_value(u: Unit, key: str) -> Value:
    definition = u.facts.definitions.get(key)
    held = followed_value(u, definition.value) if definition else UNKNOWN
    if held is NOTHING and definition and definition.owner:
        # A field that only starts empty here may have its type in a base class.
        members, own = u.facts.definitions[definition.owner].members, f.Defined(key)
        # A language may put a mark before the name of the member.
        name = next((name for name, node in members.items() if u.facts.nodes[node] == own), "")
        inherited = u.ask(u.path, inherited_member, definition.owner, name)
        if inherited is None:
            return deferred(Given(u.path, key, f.BY_KEYWORD, f.ASSIGNED)) if u.facts.is_untyped else UNKNOWN
        return u.guarded(("inherited", key), read, u, inherited)
    return held


def member(u: Unit, owner: Value, name: str, receiver: Value | None = None) -> Value | None:
    """None if the owner is known and has no such member."""
    while type(owner) is TypeVar:
        owner, receiver = owner.bound, receiver or owner
    if type(owner) is Instance:
        return _of_instance(u, owner, name, receiver or owner, _own_or_inherited)
    if type(owner) is External:
        return _of_external(u, owner, name)
    if type(owner) is Module:
        return _of_module(u, owner, name)
    if type(owner) is Special:
        return None if owner is NOTHING else UNKNOWN
    if type(owner) is Deferred:
        return owner.then(name)
    if type(owner) is Union:
        return union_of_found([member(u, option, name, receiver) for option in owner.options])
    if name in f.RESERVED_MEMBERS and name != f.CONSTRUCT:
        return _operator_of(owner, name)
    return _of_class_or_function(u, owner, name)


def item_at(u: Unit, owner: Value, index: int) -> Value | None:
    """One item of a tuple, or else any element."""
    if type(owner) is Deferred:
        return owner.then(index)
    if isinstance(owner, Instance):
        owner = member(u, owner, f.FIELDS) or owner
    if isinstance(owner, Tuple):
        return owner.items[index] if index < len(owner.items) else None
    return member(u, owner, f.ITEM) or member(u, owner, f.ELEMENT)


def _of_class_or_function(u: Unit, owner: Value, name: str) -> Value | None:
    if type(owner) is Def:
        if owner.kind in TYPE_ONLY_KINDS and not u.language.structural:
            return None
        return member(u, Instance(owner), name) or (LIBRARY_MEMBER if owner.kind == SymbolKind.FUNCTION else None)
    if type(owner) is ClassValue:
        return member(u, owner.instance, name)
    if type(owner) is SuperValue and isinstance(owner.receiver.bound, Instance):
        return _of_instance(u, owner.receiver.bound, name, owner.receiver, inherited_member) or UNKNOWN
    return LIBRARY_MEMBER


def _operator_of(owner: Value, name: str) -> Value | None:
    if isinstance(owner, Tuple) and name in (f.ELEMENT, f.ITEM):
        return union(owner.items)
    # Subscripting a generic class or function only gives it its type arguments.
    return owner if isinstance(owner, Def) and name == f.ITEM and owner.parameters else None


def _of_instance(
    u: Unit, owner: Instance, name: str, receiver: Value, question: Question[Value | None, str, str]
) -> Value | None:
    found = u.ask(owner.definition.path, question, owner.definition.key, name)
    if type(found) in MEMBERLESS and _is_open(u, owner.definition):
        return added_member(u, lineage(u, owner.definition.key, owner.definition.path), name) or found
    if found is None or type(found) in (External, Special, Def):
        return found
    return on_receiver(found, owner, receiver)


def _is_open(u: Unit, named: Def) -> bool:
    return u.ask(named.path, _own_or_inherited, named.key, f.OPEN) == PRIMITIVE


def _of_external(u: Unit, owner: External, name: str) -> Value | None:
    is_sealed = owner.reach == SEALED
    if name == f.CONSTRUCT:
        return LIBRARY_MEMBER
    if name in f.RESERVED_MEMBERS:
        return External("", SEALED) if is_sealed and u.language.libraries_are_typed else UNKNOWN
    if found := described(u, owner, name):
        return found
    if owner.reach == 0 or name in u.language.library_interfaces.get(owner.name, ()):
        return UNKNOWN
    # What is named in lower case may be a further module.
    reach, description = SEALED if is_sealed else owner.reach - 1, owner.description if name.islower() else ""
    return External(f"{owner.name.rpartition('.')[2]}.{name}", reach, description=description)


def _of_module(u: Unit, module: Module, name: str) -> Value | None:
    found = None if name in f.RESERVED_MEMBERS else exported(u, module, name)
    if found is None and (whole := whole_module(u, module)) != module:
        return whole if name == "default" else member(u, read(u, whole), name)
    return found or (module if name == "default" else None)


@Question
def _own_or_inherited(u: Unit, key: str, name: str) -> Value | None:
    return _first_in(u, key, name, 0)


@Question
def inherited_member(u: Unit, key: str, name: str) -> Value | None:
    return _first_in(u, key, name, len(parts_of(u, key)))


def _first_in(u: Unit, key: str, name: str, start: int) -> Value | None:
    """Searches a type's lineage, from a position in it."""
    ancestors, is_declared = u.ask(u.path, _lineage, key)[start:], False
    for index, ancestor in enumerate(ancestors):
        found: Value | None = None
        if type(ancestor) is Instance:
            if ancestor.definition.path == u.path and _surely_lacks(u, ancestor.definition.key, name):
                continue
            found = u.ask(ancestor.definition.path, own_member, ancestor.definition.key, name)
            if found is not None and ancestor.definition.parameters:
                found = substitute(found, ancestor.substitution())
        elif type(ancestor) not in MEMBERLESS:
            found = u.guarded(("through", key, name, ancestor), member, u, ancestor, name)
        if found is not None and found is not NOTHING:
            return _unless_hidden(u, found, name, ancestors[:index]) if index and type(found) is Bound else found
        is_declared = is_declared or found is NOTHING
    if is_declared:
        return UNKNOWN
    return None if name in f.RESERVED_MEMBERS else u.ask(u.path, _undeclared_member, key, start)


def _surely_lacks(u: Unit, key: str, name: str) -> bool:
    """Most lookups miss, and within one file that needs no question."""
    definition = u.facts.definitions.get(key)
    return definition is None or not (name in definition.members or u.facts.namespace)


@Question
def _undeclared_member(u: Unit, key: str, start: int) -> Value | None:
    """What may stand behind a name that none of a type's ancestors declares. Only the type's own file asks."""
    if (anything := _first_in(u, key, f.ANY_MEMBER, start)) is not None:
        return anything
    ancestors = lineage(u, key)[start:]
    if UNKNOWN in ancestors:
        return UNKNOWN
    if not any(map(is_library_type, ancestors)):
        return None
    return External(UNDECLARED, SEALED if u.language.libraries_are_typed else 0)


def _unless_hidden(u: Unit, found: Bound, name: str, earlier: tuple[Value, ...]) -> Value:
    """A library's class that comes first in the order of lookup may have a member of the same name."""
    if is_prelude(found.definition.path) or name in f.RESERVED_MEMBERS:
        return found
    libraries = [library_name(base) for base in earlier if type(base) is not Instance or is_library_type(base)]
    answers = {u.language.library_has(library, name) for library in libraries}
    if True in answers:
        return External(UNDECLARED, 0)
    return Bound(found.definition, (*found.substitution, MAY_BE_HIDDEN)) if None in answers else found


@Question
def own_member(u: Unit, key: str, name: str) -> Value | None:
    definition = u.facts.definitions.get(key)
    if definition is None:
        return None
    node = definition.members.get(name)
    found: Value | None = None
    if node is not None:
        found = u.follow(node)
    elif u.facts.namespace and name not in f.RESERVED_MEMBERS:
        found = shared_name(u, u.facts.namespace, f"{key}.{name}")
    if found is None:
        return None
    instance = own_instance(u, definition)
    if type(found) is not Union:
        return _bound(found, instance, renames=node is None)
    return union([_bound(option, instance, renames=node is None) for option in found.options])


def _bound(found: Value, owner: Instance, *, renames: bool) -> Value:
    """A member declared away from its type has its own names for the type's parameters."""
    if type(found) is not Def or found.kind not in RECEIVING_KINDS:
        return found
    receiver = (SELF, TypeVar(SELF, owner))
    if not owner.arguments:
        return Bound(found, (receiver,))
    names = found.parameters if renames else owner.definition.parameters
    return Bound(found, (*zip(names, owner.arguments, strict=False), receiver))


def member_after(u: Unit, heir: Def, base: Def, name: str) -> Value | None:
    """What `super` finds in a method of the base, for an instance of the heir."""
    return u.ask(heir.path, _member_after, heir.key, base.path, base.key, name)


@Question
def _member_after(u: Unit, key: str, base_path: str, base_key: str, name: str) -> Value | None:
    for index, ancestor in enumerate(lineage(u, key)):
        if type(ancestor) is Instance and (ancestor.definition.path, ancestor.definition.key) == (base_path, base_key):
            return _first_in(u, key, name, index + 1)
    return None


def lineage(u: Unit, key: str, path: str = "") -> tuple[Value, ...]:
    """A type and its ancestors in the order of lookup, in terms of the type's own parameters."""
    return u.ask(path or u.path, _lineage, key)


def direct_bases(u: Unit, key: str, path: str = "") -> tuple[Value, ...]:
    return u.ask(path or u.path, _bases, key)


@Question
def _bases(u: Unit, key: str) -> tuple[Value, ...]:
    definition = u.facts.definitions.get(key)
    values = [followed_value(u, node) for node in definition.bases] if definition else []
    bases = [option for value in values for option in options(value) if option is not NOTHING]
    return tuple([UNKNOWN if type(base) is Deferred else base for base in bases])


@Question
def _lineage(u: Unit, key: str) -> tuple[Value, ...]:
    definition = u.facts.definitions.get(key)
    if definition is None:
        return ()
    own = own_instance(u, definition)
    if u.language.structural:
        return _nearest_first(u, own)
    parts: tuple[Instance, ...] = (own,)
    bases = direct_bases(u, key)
    if definition.open_as or definition.extends != f.NOTHING:
        parts = parts_of(u, key)
        bases = tuple([base for part in parts for base in _bases_of_part(u, part)])
    chains = [u.guarded(("above", key, base), _chain_of, u, base) for base in bases]
    return (*parts, *_linearise([chain for chain in chains if isinstance(chain, list)])[: MAX_LINEAGE - 1])


def _bases_of_part(u: Unit, part: Instance) -> list[Value]:
    return [
        substitute(base, part.substitution()) for base in direct_bases(u, part.definition.key, part.definition.path)
    ]


def parts_of(u: Unit, key: str, path: str = "") -> tuple[Instance, ...]:
    """The declarations that make up a type. What is added from outside comes first, as a body before its prototype."""
    return u.ask(path or u.path, _parts, key)


@Question
def _parts(u: Unit, key: str) -> tuple[Instance, ...]:
    definition = u.facts.definitions.get(key)
    if definition is None:
        return ()
    own = own_instance(u, definition)
    if definition.extends != f.NOTHING:
        whole = u.ask(u.path, whole_type, key)
        return tuple(dict.fromkeys([*(parts_of(u, whole.key, whole.path) if whole else ()), own]))
    found = published(u, f.PART + f.plain_key(key)) if definition.open_as else {}
    added = [part for part, _ in found.get("", ()) if u.ask(part.path, whole_type, part.key) == own.definition]
    partial = [part for part, _ in found.get(definition.open_as, ()) if part != own.definition]
    return tuple([Instance(part, own.arguments) for part in (*added, own.definition, *partial)])


@Question
def whole_type(u: Unit, key: str) -> Def | None:
    definition = u.facts.definitions.get(key)
    found = u.guarded(("whole type", key), u.denote, definition.extends) if definition else None
    found = found.definition if isinstance(found, Instance) else found
    if isinstance(found, Def) and found.kind in TYPE_KINDS and (found.path, found.key) != (u.path, key):
        return found
    return None


def _chain_of(u: Unit, base: Value) -> list[Value]:
    if not isinstance(base, Instance):
        return [base]
    return [substitute(above, base.substitution()) for above in lineage(u, base.definition.key, base.definition.path)]


def _identity(ancestor: Value) -> Value:
    return ancestor.definition if isinstance(ancestor, Instance) else ancestor


def _linearise(chains: list[list[Value]]) -> list[Value]:
    """Left to right, with a shared ancestor after every type that inherits from it."""
    merged = [ancestor for chain in chains for ancestor in chain]
    last = {_identity(ancestor): index for index, ancestor in enumerate(merged)}
    return [ancestor for index, ancestor in enumerate(merged) if last[_identity(ancestor)] == index]


def _nearest_first(u: Unit, own: Instance) -> tuple[Value, ...]:
    found: dict[Value, Value] = {own.definition: own}
    waiting = [own]
    while waiting and len(found) < MAX_LINEAGE:
        current = waiting.pop(0)
        for base in direct_bases(u, current.definition.key, current.definition.path):
            if _identity(base) not in found:
                base = found[_identity(base)] = substitute(base, current.substitution())
                if isinstance(base, Instance):
                    waiting.append(base)
    return tuple(found.values())


@Question
def members_among(u: Unit, key: str, *names: str) -> list[str]:
    """Those of the names under which `member` may find a definition. It is one question, since few of them do."""
    missing = list(names)
    for ancestor in lineage(u, key):
        if type(ancestor) is Instance:
            declared = u.ask(ancestor.definition.path, _declared_among, ancestor.definition.key, *missing)
            missing = sorted(set(missing).difference(declared))
        elif type(ancestor) not in MEMBERLESS:
            return list(names)
        if not missing:
            return list(names)
    if definitions_in(u.ask(u.path, _undeclared_member, key, 0)):
        return list(names)
    return sorted(set(names).difference(missing))


@Question
def _declared_among(u: Unit, key: str, *names: str) -> list[str]:
    definition = u.facts.definitions.get(key)
    return sorted(definition.members.keys() & names) if definition else []


@Question
def method_names(u: Unit, key: str) -> list[str]:
    definition = u.facts.definitions.get(key)
    members = definition.members.items() if definition else ()
    named = [(name, u.facts.nodes[node]) for name, node in members]
    own = [name for name, node in named if isinstance(node, f.Defined) and not u.facts.definitions[node.key].owner]
    shared = u.ask(GROUP_MARK + u.facts.namespace, shared_methods, key) if u.facts.namespace else []
    return sorted({*own, *shared})


@Question
def _methods_like(u: Unit, key: str, pattern: str) -> list[str]:
    """Whoever asks this is not relinked when the type gains some other method."""
    return list(filter(re.compile(pattern).fullmatch, u.ask(u.path, method_names, key)))


def all_method_names(u: Unit, definition: Def, pattern: str = "(?s).*") -> list[str]:
    """Those of a type and of its ancestors."""
    ancestors = [a.definition for a in lineage(u, definition.key, definition.path) if isinstance(a, Instance)]
    if u.language.structural and definition.kind == SymbolKind.TYPE:
        # A type defined from another takes its fields, not its methods.
        ancestors = [a for a in ancestors if a == definition or a.kind == SymbolKind.INTERFACE]
    return sorted({name for a in ancestors for name in u.ask(a.path, _methods_like, a.key, pattern)})
