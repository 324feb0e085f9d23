"""PHP's entry points. All files of an application may be loaded, so only its declarations are judged."""

import re
from collections.abc import Iterator, Mapping

from graphkeep.core.ids import SymbolId, symbol_id
from graphkeep.languages.entry_points import EntryPoints, Lineage, ScannedProject, Starts, inside
from graphkeep.languages.language import join
from graphkeep.languages.late_binding import bases_may_call, is_listed, reflected, signs_with, starts_of
from graphkeep.languages.php import hooks
from graphkeep.languages.php.ecosystems import MANIFEST
from graphkeep.languages.php.lookups import CALLED
from graphkeep.languages.scan.record import Declaration, Scan
from graphkeep.languages.scan.words import digest_of, unpacked

LARAVEL, SYMFONY = "artisan", "bin/console"
WEB_ROOTS = ("public", "public_html", "web", "webroot", "www", "htdocs")
PACKAGE_TYPES = ("library", "plugin", "theme", "module", "bundle")
# Laravel and its admin panels search these.
DISCOVERED = r"(?:^|/)(?:Listeners|Commands|Providers|Livewire|Components|Filament|Nova|Features)/|^(?:database|stubs)/"
# A serializer calls all the getters of such a class.
DATA_FOLDERS = r"(?i)/(?:dto|entity|valueobject|viewmodel|response)s?/"
SERVICE_FILES = r"config/services[^/]*\.(?:ya?ml|xml|php)"


def _starts(project: ScannedProject, home: str, paths: list[str]) -> Starts:
    if join(home, LARAVEL) in project.paths:
        discovered = (path for path in paths if re.search(DISCOVERED, inside(home, path)))
        return starts_of(paths, is_application=True, loaded=discovered)
    if join(home, SYMFONY) in project.paths:
        return starts_of(paths, is_application=True, loaded=_services(project, home, paths))
    manifest = join(home, MANIFEST)
    # A plugin or a library may have an `index.php` at its top too, to keep a server from listing the folder.
    roots = (*WEB_ROOTS, "") if _spells(project, manifest, "project") else WEB_ROOTS
    has_front = any(join(home, root, "index.php") in project.paths for root in roots)
    is_application = has_front and not any(_spells(project, manifest, kind) for kind in PACKAGE_TYPES)
    # With no known framework, anything may turn a request into the name of a class and of its method.
    routed = [path for path in paths if re.search(r"(?i)controller|action|command|handler|page", path)]
    starts = starts_of(paths, is_application=is_application, loaded=[*_with_bases(project, paths), *routed])
    return starts._replace(dispatched=routed)


def _spells(project: ScannedProject, path: str, word: str) -> bool:
    return path in project.scans and digest_of(word) in unpacked(project.scans[path].words)


def _with_bases(project: ScannedProject, paths: list[str]) -> Iterator[str]:
    """A container gives such a class to whatever asks for its interface."""
    return (path for path in paths if any(item.bases for item in project.scans[path].declarations))


def _services(project: ScannedProject, home: str, paths: list[str]) -> Iterator[str]:
    """The settings may tag all the classes of a folder."""
    settings = [path for path in project.paths if re.fullmatch(SERVICE_FILES, inside(home, path))]
    yield from _with_bases(project, paths)
    for path in paths:
        folders = inside(home, path).split("/")[1:-1]
        if any(_spells(project, file, folder) for file in settings for folder in folders):
            yield path


def _symbols(scans: Mapping[str, Scan]) -> set[SymbolId]:
    """PHP also finds a class or a function whose name a call spells in another case."""
    declared = {symbol_id(path, item.name): _last_name(item) for path, s in scans.items() for item in s.declarations}
    called = {name for names in signs_with(CALLED, scans) for name in names.split()}
    misspelled = {name.lower() for name in called.difference(declared.values())}
    found = {symbol for symbol, name in declared.items() if name.lower() in misspelled and name not in called}
    return reflected(scans) | found


def _last_name(declaration: Declaration) -> str:
    return declaration.name.rpartition(".")[2]


def _may_call(lineage: Lineage, member: Declaration) -> bool:
    name, owner = _last_name(member), lineage.own.name
    if member.is_private:
        traits = frozenset(base for base in lineage.bases if hooks.TRAIT + base in lineage.own.decorators)
        return bases_may_call(lineage._replace(bases=traits), name, hooks.BY_BASE)
    is_serialized = hooks.ANNOTATED in lineage.decorators or re.search(DATA_FOLDERS, lineage.path)
    if owner.endswith("Policy") or (is_serialized and re.match("(?:get|set|is|has)[A-Z]", name)):
        return True
    if "/Listeners/" in lineage.path and name.startswith("handle"):
        return True
    is_action = owner.endswith("Controller") and is_listed(name, hooks.OF_CONTROLLERS)
    return is_action or bases_may_call(lineage, name, hooks.BY_BASE)


def _may_find(lineage: Lineage) -> bool:
    return not all(is_listed(base, hooks.NOT_SEARCHED) for base in lineage.bases)


ENTRY_POINTS = EntryPoints((MANIFEST,), _starts, _symbols, may_call=_may_call, may_find=_may_find)
