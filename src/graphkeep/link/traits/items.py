"""Names in a tree of modules whose files declare each other, with imports that are themselves items.

A scope is a definition whose members are its items, each after the mark of its kind (`facts.IN_TYPES` and the like).
"""

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import (
    NOTHING,
    SEALED,
    UNKNOWN,
    Def,
    External,
    Module,
    Value,
    options,
    prelude_path,
    union,
)
from graphkeep.link.modules.imports import imported_module
from graphkeep.link.published import nearest, published

MAX_NESTING = 32


def is_scope(value: Value | None) -> bool:
    return type(value) is Def and value.kind == SymbolKind.SCOPE


def _scope(path: str, key: str = f.FILE_SCOPE) -> Def:
    return Def(path, key, SymbolKind.SCOPE)


def _as_item(value: Value) -> Value:
    return _scope(value.path) if type(value) is Module else value


@Question
def in_scope(u: Unit, key: str, space: str, name: str) -> Value:
    """What a name means where it is used. NOTHING if no declaration of it can be seen."""
    here = _scope(u.path, key)
    if space == f.ROOT:
        return _modules_around(u, here)[-1]
    if space == f.PARENT:
        return in_module(u, here, space, name)
    if space == f.OUTSIDE:
        return _package(u, name) or _at_root(u, here, name) or UNKNOWN
    own, _ = u.ask(u.path, own_item, key, space + name)
    around = u.denote(u.facts.definitions[key].value)
    if isinstance(around, Def):
        # A block sees the names of the scope around it, which a module does not.
        return own or _through_globs(u, here, space + name) or u.ask(u.path, in_scope, around.key, space, name)
    return own or _from_outside(u, here, space, name)


def _from_outside(u: Unit, module: Def, space: str, name: str) -> Value:
    """A name that a module uses, and neither declares nor imports by name."""
    may_be_package = space == f.IN_TYPES and name[:1].islower() and not u.is_prelude
    if may_be_package and (package := _package(u, name)):
        return package
    if imported := _through_globs(u, module, space + name):
        return imported
    if found := _macro(u, module, name) if space == f.IN_MACROS else in_prelude(u, space + name):
        return found
    if name in (u.language.global_names or ()):
        return External(name, SEALED)
    return (_at_root(u, module, name) if may_be_package else None) or NOTHING


def in_prelude(u: Unit, name: str) -> Value | None:
    return u.ask(prelude_path(u.family), own_item, f.FILE_SCOPE, name)[0]


def _package(u: Unit, name: str) -> Value | None:
    found = imported_module(u, name)
    return None if found is UNKNOWN else _as_item(found)


def _at_root(u: Unit, scope: Def, name: str) -> Value | None:
    """The root's names for other packages hold everywhere, and old code imports from the root unasked."""
    root = _modules_around(u, scope)[-1]
    return None if root == scope else u.ask(root.path, own_item, root.key, f.IN_TYPES + name)[0]


def in_module(u: Unit, module: Def, space: str, name: str) -> Value:
    if space == f.PARENT:
        return next(iter(_modules_around(u, module)[1:]), UNKNOWN)
    return u.ask(module.path, _in_module, module.key, space + name)


@Question
def _in_module(u: Unit, key: str, name: str) -> Value:
    here = _scope(u.path, key)
    found = u.ask(u.path, own_item, key, name)[0] or _through_globs(u, here, name)
    if found is None and name.startswith(f.IN_MACROS):
        found = _macro(u, here, name.removeprefix(f.IN_MACROS))
    if found is None and any(type(glob) is External for glob, _ in u.ask(u.path, _globs, key)):
        found = in_prelude(u, name)
    return found or NOTHING


@Question
def own_item(u: Unit, key: str, name: str) -> tuple[Value | None, bool]:
    """Also says whether it is private. An import from a library may bring no item of this kind, so it comes last."""
    built, unbuilt = _members(u, key, name), _members(u, key, name, f.UNBUILT)
    ours = [pair for pair in built + unbuilt if type(pair[0]) is not External and pair[0] is not UNKNOWN]
    if not ours:
        return next(iter(built + unbuilt), (None, False))
    ours = ours if not built or ours[0] in built else [built[0], *ours]
    return preferred([value for value, _ in ours]), ours[0][1]


def _members(u: Unit, key: str, name: str, build: str = "") -> list[tuple[Value, bool]]:
    scope = u.facts.definitions.get(key)
    found = []
    for mark in ("", f.PRIVATE):
        node = scope.members.get(build + mark + name) if scope else None
        for option in u.alternatives(node) if node is not None else ():
            if (value := u.guarded(option, u.denote, option)) is not NOTHING:
                found.append((_as_item(value), bool(mark)))
    return found


def preferred(builds: list[Value]) -> Value:
    """Of several builds' declarations the first is taken, and the others stay possible."""
    names = {(v.path, v.key if is_scope(v) else f.qualified_name(v.key)) if type(v) is Def else v for v in builds}
    return union([builds[0], UNKNOWN]) if len(names) > 1 else builds[0]


@Question
def _globs(u: Unit, key: str) -> list[tuple[Value, bool]]:
    globs = _members(u, key, f.GLOB) + _members(u, key, f.GLOB, f.UNBUILT)
    return [(option, is_private) for value, is_private in globs for option in options(value)]


@Question
def _opened_scopes(u: Unit, key: str) -> list[tuple[Def, Def]]:
    """Each scope that globs lead to from this one, after the scope that has the glob. Nearer ones come first."""
    start = _scope(u.path, key)
    pairs, seen = [(start, start)], {start}
    for importer, scope in pairs:
        for opened, is_private in u.ask(scope.path, _globs, scope.key):
            if type(opened) is Def and opened not in seen and (not is_private or _sees_into(u, importer, scope)):
                seen.add(opened)
                pairs.append((scope, opened))
    return pairs[1:]


def _through_globs(u: Unit, start: Def, name: str) -> Value | None:
    found: list[Value] = []
    hidden: set[Def] = set()
    for importer, scope in u.ask(start.path, _opened_scopes, start.key):
        own, is_private = (None, False) if importer in hidden else u.ask(scope.path, own_item, scope.key, name)
        if own is not None and (not is_private or _sees_into(u, importer, scope)):
            found.append(own)
        if own is not None or importer in hidden:
            hidden.add(scope)
    ours = [value for value in found if type(value) is not External and value is not UNKNOWN]
    return preferred(ours) if ours else next(iter(found), None)


def _sees_into(u: Unit, inner: Def, outer: Def) -> bool:
    return inner == outer or outer in _modules_around(u, inner)


def _modules_around(u: Unit, scope: Def) -> list[Def]:
    """The module that a scope is or lies in, and those above it up to the root."""
    return u.ask(scope.path, _enclosing_modules, scope.key)


@Question
def _enclosing_modules(u: Unit, key: str) -> list[Def]:
    scope = u.facts.definitions.get(key)
    while scope is not None and isinstance(around := u.denote(scope.value), Def):
        scope = u.facts.definitions[key := around.key]
    chain = [_scope(u.path, key)]
    while isinstance(above := u.ask(chain[-1].path, _parent_module, chain[-1].key), Def) and above not in chain:
        chain.append(above)
    return chain[:MAX_NESTING]


@Question
def _parent_module(u: Unit, key: str) -> Value | None:
    """A file's parent is the module that declares it, or else the one that its path suggests."""
    scope = u.facts.definitions.get(key)
    if scope is None or u.is_prelude:
        return None
    declarations = [found for found, _ in published(u, scope.open_as).get("", ())] if scope.open_as else []
    parents = [u.ask(found.path, _declarer_of, found.key, u.path) for found in declarations]
    suggested = _as_item(u.denote(scope.extends))
    declarers = [parent for parent in parents if parent]
    if declarers and suggested not in declarers:
        return declarers[0]
    return suggested if is_scope(suggested) else None


@Question
def _declarer_of(u: Unit, key: str, path: str) -> Value | None:
    declaration = u.facts.definitions.get(key)
    return u.denote(declaration.extends) if declaration and u.denote(declaration.value) == Module(path) else None


def _macro(u: Unit, scope: Def, name: str) -> Value | None:
    """A macro is in scope in the text after it, which takes in other files of its package."""
    macros = [macro for macro, _ in published(u, f.IN_MACROS + name).get("", ())]
    around = _modules_around(u, scope) if macros else []
    ours = [macro for macro in macros if _modules_around(u, _scope(macro.path))[-1] == around[-1]]
    if name in (u.language.global_names or ()):
        ours = [macro for macro in ours if _scope(macro.path) in around]
    return preferred([*nearest(u, ours)]) if ours else None
