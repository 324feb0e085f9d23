"""Names that cross files: imports, exports, wildcards, and packages whose files share one scope."""

from collections import defaultdict

from graphkeep.languages import facts as f
from graphkeep.languages import language as where
from graphkeep.languages.language import Location
from graphkeep.languages.libraries import DEFAULT, REPLACED, described_libraries, library_imported
from graphkeep.languages.names import Family
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import GROUP_MARK, LAYOUT, Unit, files_of
from graphkeep.link.engine.values import (
    NOTHING,
    SEALED,
    UNKNOWN,
    Def,
    External,
    Module,
    Value,
    described_by,
    is_prelude,
    prelude_path,
    union,
)
from graphkeep.link.published import shared_value


def imported_module(u: Unit, specifier: str) -> Value:
    if u.is_prelude and (library := library_imported(u.family, specifier)):
        return Module(prelude_path(u.family, library))
    location = u.ask(LAYOUT, import_location, u.path, specifier)
    name = specifier.rpartition("/")[2]
    match location.kind:
        case where.PRELUDE:
            return Module(prelude_path(u.family))
        case where.STANDARD:
            return External(name, SEALED)
        case where.LIBRARY:
            library = library_imported(u.family, specifier)
            description = prelude_path(u.family, library) if library else ""
            return External(name, SEALED if u.language.libraries_are_typed else 2, description=description)
        case where.UNRESOLVED:
            return UNKNOWN
    return Module(location.path, location.namespace)


@Question
def import_location(layout: Unit, importer: str, specifier: str) -> Location:
    return layout.world.resolver(layout.world.family_of(importer)).resolve(importer, specifier)


@Question
def inner_module(layout: Unit, package: str, family: str, name: str) -> Module | None:
    location = layout.world.resolver(Family(family)).submodule(package, name)
    return Module(location.path) if location else None


def exported(u: Unit, module: Module, name: str) -> Value | None:
    """A module's member, or None if it has none of that name."""
    if module.namespace:
        return shared_name(u, module.namespace, name)
    if is_prelude(module.path):
        return u.ask(module.path, _export, name) or External(name, SEALED)
    # A package that imports its own submodule means the file, not the name that this very import binds.
    if module.path == u.path and (own := submodule(u, module, name)):
        return own
    return u.ask(module.path, _export, name) or submodule(u, module, name)


def described(u: Unit, module: External, name: str) -> Value | None:
    return _in_description(u, module.description, name) if module.description else None


def _in_description(u: Unit, path: str, name: str) -> Value | None:
    if (found := u.ask(path, _export, name)) is not None or (found := u.ask(path, _export, DEFAULT + name)) is None:
        return found
    own = shared_value(u, f.Named(REPLACED, f"{described_by(path)[1]}.{name}"))
    return found if own is UNKNOWN else own


def submodule(u: Unit, module: Module, name: str) -> Value | None:
    return u.ask(LAYOUT, inner_module, module.path, u.family, name)


@Question
def _export(u: Unit, name: str) -> Value | None:
    node = u.facts.exports.get(name)
    found = u.guarded(("export", name), _through_wildcards, u, "reexported", name) if node is None else u.follow(node)
    return None if found is NOTHING else found


def _through_wildcards(u: Unit, direction: str, name: str) -> Value | None:
    if not getattr(u.facts, direction):
        return None
    module = u.ask(u.path, _wildcard_names, direction).get(name)
    if module is not None:
        return exported(u, module, name)
    packages = [u.denote(node) for node in getattr(u.facts, direction)]
    found = [shared_name(u, p.namespace, name) for p in packages if isinstance(p, Module) and p.namespace]
    return next(filter(None, found), None)


@Question
def _wildcard_names(u: Unit, direction: str) -> dict[str, Module]:
    """The module that provides each name that the file's wildcards bring."""
    providers: dict[str, Module] = {}
    seen = {u.path}
    waiting = [u.denote(node) for node in reversed(getattr(u.facts, direction))]
    while waiting:
        module = waiting.pop()
        if isinstance(module, Module) and not module.namespace and module.path not in seen:
            seen.add(module.path)
            names, passed_on = u.ask(module.path, _offered)
            for name in names:
                providers.setdefault(name, module)
            waiting += reversed(passed_on)
    return providers


@Question
def _offered(u: Unit) -> tuple[list[str], list[Value]]:
    """What a wildcard takes from this file: names, and further modules to take them from."""
    if u.facts.public is not None:
        return u.facts.public, []
    names = sorted(name for name in u.facts.exports if u.language.is_public(name))
    return names, [u.denote(node) for node in u.facts.reexported]


def whole_module(u: Unit, module: Module) -> Value:
    """What stands for the module when it is called or extended. Most stand for themselves."""
    found = None if module.namespace else u.ask(module.path, _whole)
    return found or module


@Question
def _whole(u: Unit) -> Value | None:
    def evaluate(node: int) -> Value:
        found = u.denote(node)
        return whole_module(u, found) if isinstance(found, Module) else found

    node = u.facts.exports.get(f.WHOLE_MODULE)
    found = NOTHING if node is None else u.guarded("whole", evaluate, node)
    return None if found is NOTHING else found


def free_name(u: Unit, name: str) -> Value:
    """A name that nothing in the file binds. One such as `django.Manager` is from a library's description."""
    library, dot, inner = name.partition(".")
    if dot and library in described_libraries(u.family):
        return _in_description(u, prelude_path(u.family, library), inner) or UNKNOWN
    found: Value | None = u.ask(u.path, _package_names).get(name) if u.facts.self_named else None
    if found is None and u.facts.namespace and not is_prelude(u.path):
        found = shared_name(u, u.facts.namespace, name)
    if found is None and u.facts.part_of != f.NOTHING and isinstance(whole := u.denote(u.facts.part_of), Def):
        found = u.ask(whole.path, _opened_name, name)
    found = found or _through_wildcards(u, "opened", name) or u.ask(prelude_path(u.family), _export, name)
    if found is not None:
        return found
    known = u.language.global_names
    is_hidden = any(u.denote(node) is UNKNOWN for node in u.facts.opened)
    return External(name, SEALED) if (name in known if known is not None else not is_hidden) else UNKNOWN


@Question
def _opened_name(u: Unit, name: str) -> Value | None:
    return _through_wildcards(u, "opened", name)


@Question
def _package_names(u: Unit) -> dict[str, Module]:
    modules = [u.denote(node) for node in u.facts.self_named]
    return {u.ask(GROUP_MARK + m.namespace, _package_name): m for m in modules if isinstance(m, Module)}


@Question
def _package_name(group: Unit) -> str:
    names = [unit.facts.package for unit in sorted(files_of(group), key=lambda unit: bool(unit.facts.variant))]
    return next(filter(None, names), "")


@Question
def _declarers(group: Unit) -> dict[str, list[tuple[str, str]]]:
    """The files that declare each name, with their build conditions."""
    declarers = defaultdict(list)
    for unit in files_of(group):
        for name in unit.facts.exports:
            declarers[name].append((unit.path, unit.facts.variant))
    return declarers


def shared_name(u: Unit, namespace: str, name: str) -> Value | None:
    return u.ask(GROUP_MARK + namespace, _shared, name, u.facts.variant)


@Question
def _shared(group: Unit, name: str, variant: str) -> Value | None:
    """Of several builds' declarations, the asker's own build wins, then the default one. The rest stay possible."""
    files = group.ask(group.path, _declarers).get(name)
    if not files:
        return None
    chosen = (
        [path for path, v in files if v == variant] or [path for path, v in files if not v] or [p for p, _ in files]
    )
    return union([*[group.ask(path, _export, name) for path in chosen], UNKNOWN if len(chosen) < len(files) else None])


@Question
def _methods_by_owner(group: Unit) -> dict[str, list[str]]:
    methods = defaultdict(list)
    for name in group.ask(group.path, _declarers):
        owner, _, method = name.rpartition(".")
        methods[owner].append(method)
    return methods


@Question
def shared_methods(group: Unit, owner: str) -> list[str]:
    """The names of the members declared away from their type."""
    return sorted(group.ask(group.path, _methods_by_owner).get(owner, ()))
