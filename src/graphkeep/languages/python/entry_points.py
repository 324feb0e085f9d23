"""Python's entry points: programs, a library's public modules, and what frameworks find by place or by base class."""

import builtins
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from graphkeep.core.ids import SymbolId, symbol_id
from graphkeep.core.reach import reached_from
from graphkeep.languages.entry_points import EntryPoints, ScannedProject, Starts, inside
from graphkeep.languages.language import join, upwards
from graphkeep.languages.naming import any_of
from graphkeep.languages.python.applications import READMES, copied_libraries, public_modules
from graphkeep.languages.python.conventions import CONVENTIONS
from graphkeep.languages.python.overriding import may_call
from graphkeep.languages.scan.record import Scan

TOOLS = re.compile(
    r"(?:^|/)(?:setup|noxfile|fabfile|dodo|conanfile|hatch_build|locustfile|sitecustomize|usercustomize|conf|pavement"
    r"|gunicorn[.\w]*|\w+_config|hook-[\w.]+)\.py$|^(?:tasks|build)\.py$|(?:^|/)\.|\.pyi$|(?:^|/)features/(?:steps/|env)"
)
RUN = re.compile(
    r"(?:^|/)(?:__main__|manage|[wa]sgi|passenger_wsgi)\.py$|^(?:src/)?(?:app/)?(?:main|app|server|run)\.py$"
)
LOADED = re.compile(
    r"(?:^|/)(?:lambda_function|function_app|handler)\.py$|^api/index\.py$"
    r"|(?:^|/)(?:migrations|custom_components|(?:action|callback|filter|inventory|lookup|test|vars)_plugins)/"
)
# A host loads such a module where one of its manifests lies beside it.
PLUGIN_MAIN_FILES = ("__init__.py", "main.py", "plugin.py")
PLUGIN_MANIFESTS = ("function.json", "plugin.json", "plugin.yaml", "plugin.yml", "addon.xml", "blender_manifest.toml")
# Frameworks and plugin hosts look these up in a module.
HOOK_NAMES = re.compile(
    r"pytest_\w+|(?:lambda_)?handler|create_app|make_app|includeme|load_(?:tests|ipython_extension)|setUpModule"
    r"|tearDownModule|setup"
)
# Any other base from a library may register its subclasses, as an ORM's does.
INERT_BASES = frozenset(
    """
    ABC APIView BaseModel BaseSettings Enum Flag Form Generic IntEnum IntFlag JSONEncoder Mapping ModelForm
    ModelSerializer MutableMapping NamedTuple OrderedDict Protocol Sequence Serializer StrEnum Thread TypedDict View
    metaclass total
    """.split()
) | frozenset(dir(builtins))


def _finder(patterns: Iterable[str]) -> Callable[[str], re.Match[str] | None]:
    return re.compile(f"(?:^|/){any_of(patterns)}").search


def _starts(project: ScannedProject, home: str, paths: list[str]) -> Starts:
    imported = {library for path in paths for library in project.scans[path].libraries}
    conventions = [patterns for library, patterns in CONVENTIONS.items() if library in imported]
    runs, loads = _finder(run for run, _ in conventions), _finder(loaded for _, loaded in conventions)
    computed = _finder(map(re.escape, _loaded_folders(project, paths)))
    copied = copied_libraries(project, paths)
    return Starts(
        run=[p for p in paths if _is_program(project, p) or RUN.search(inside(home, p)) or runs(p)],
        loaded=[
            path
            for path in paths
            if LOADED.search(inside(home, path)) or loads(path) or computed(path) or _is_plugin(project, path)
        ],
        public=public_modules(project, home, paths),
        tools=[*copied, *(p for p in paths if TOOLS.search(inside(home, p)) or _declares_api(project, p))],
        dispatched=copied,
    )


def _loaded_folders(project: ScannedProject, paths: list[str]) -> set[str]:
    """The packages whose names some constant gives to a loader."""
    signs = [sign.partition("=") for path in paths for sign in project.scans[path].signs]
    prefixes = {name for name, _, value in signs if not value}
    return {value.strip(".").replace(".", "/") + "/" for name, _, value in signs if value and name in prefixes}


def _is_program(project: ScannedProject, path: str) -> bool:
    """A file that acts as it is loaded is a script, unless it lies in a package and no guide tells of it."""
    scan, (folder, name) = project.scans[path], posixpath.split(path)
    if scan.is_program or not scan.is_script or join(folder, "__init__.py") not in project.layout.sources:
        return scan.is_program or scan.is_script
    guides = filter(None, (project.scans.get(join(above, readme)) for above in upwards(folder) for readme in READMES))
    return name != "__init__.py" and any(name in guide.file_names for guide in guides)


def _is_plugin(project: ScannedProject, path: str) -> bool:
    folder, name = posixpath.split(path)
    return name in PLUGIN_MAIN_FILES and any(join(folder, manifest) in project.paths for manifest in PLUGIN_MANIFESTS)


def _declares_api(project: ScannedProject, path: str) -> bool:
    """`__all__` at the top of a package speaks to outsiders, even where nothing shows how the package is shipped."""
    above = join(posixpath.dirname(path), "..", "__init__.py")
    return project.scans[path].lists_names and path.endswith("/__init__.py") and above not in project.layout.sources


def _symbols(scans: Mapping[str, Scan]) -> set[SymbolId]:
    exports = ((path, export.name) for path, scan in scans.items() for export in scan.declarations)
    return _registered_heirs(scans) | {symbol_id(path, name) for path, name in exports if HOOK_NAMES.fullmatch(name)}


def _subclasses_by_base(scans: Mapping[str, Scan], registries: set[str]) -> dict[str, list[tuple[str, str]]]:
    subclasses = defaultdict(list)
    for path, scan in scans.items():
        for export in scan.declarations:
            for base in (written.rpartition(".")[2] for written in export.bases):
                # A base with the class's own name is a library's.
                subclasses[base if base != export.name or base in registries else ""].append((path, export.name))
    return subclasses


def _registered_heirs(scans: Mapping[str, Scan]) -> set[SymbolId]:
    """The classes that a base may know of, and so use without naming them."""
    registries = {name for scan in scans.values() for name in scan.registries}
    own = {export.name for scan in scans.values() for export in scan.declarations}
    subclasses = _subclasses_by_base(scans, registries)
    starts = [
        base
        for base in subclasses
        if base in registries or not (base in own or base in INERT_BASES or base.endswith(("Error", "Exception")))
    ]
    bases = reached_from(starts, lambda base: (name for _, name in subclasses.get(base, ())))
    return {symbol_id(path, name) for base in bases for path, name in subclasses.get(base, ())}


ENTRY_POINTS = EntryPoints(("pyproject.toml", "setup.py", "setup.cfg"), _starts, _symbols, may_call=may_call)
