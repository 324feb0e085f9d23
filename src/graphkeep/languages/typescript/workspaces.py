"""Tell the packages that other projects may import from those whose users are all in the repository."""

import re
from collections.abc import Mapping
from typing import Any

from graphkeep.languages.entry_points import ScannedProject
from graphkeep.languages.language import join
from graphkeep.languages.names import Family
from graphkeep.languages.naming import is_generated_path
from graphkeep.languages.pointers import stem_of
from graphkeep.languages.scan.packages import SUBMODULES
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.scan.text import run_by_commands
from graphkeep.languages.typescript.manifests import Manifests, mapping
from graphkeep.languages.typescript.modules import leaves

IMPORTS = "imports:"
# A private package with one of these is published from its build folder, or installed from its repository.
PUBLISHING_FIELDS = frozenset({"files", "publishConfig", "ng-package", "ngPackage"})
LIBRARY_FIELDS = frozenset({"browser", "exports", "module", "peerDependencies", "types", "typings"})
STARTING_SCRIPT = re.compile(r"(?:dev|start|serve)(?:$|:)")
RUNS_PACKAGE = re.compile(
    r"\b(?:(?:electron|node|nodemon) \.(?!\S)|electron-(?:vite|forge) |expo start|nux[it] dev(?! \S*play))"
)


def note_packages(file: Parsed) -> None:
    specifiers = {item.specifier for item in file.mentions.imports if "://" not in item.specifier}
    file.scan.signs += sorted(IMPORTS + name for name in specifiers if not name.startswith((".", "/", "@/", "~/")))


def is_application(manifest: Mapping[str, Any], *, offers_names: bool) -> bool:
    """Its `main` or `bin` only says where it starts."""
    commands = [str(text) for name, text in mapping(manifest.get("scripts")).items() if STARTING_SCRIPT.match(name)]
    is_started = "bin" in manifest or bool(commands)
    is_program = manifest.get("private") is True or any(_runs_main(manifest, text) for text in commands)
    is_kept_here = is_program and PUBLISHING_FIELDS.isdisjoint(manifest)
    return is_started and LIBRARY_FIELDS.isdisjoint(manifest) and (is_kept_here or not offers_names)


def _runs_main(manifest: Mapping[str, Any], command: str) -> bool:
    """`npm init` writes a `main` and no `private`."""
    main = stem_of(join(str(manifest.get("main", ""))))
    return bool(RUNS_PACKAGE.search(command)) or main in {stem_of(join(path)) for path in run_by_commands(command)}


def absent_sources(project: ScannedProject) -> list[str]:
    """The submodules in a `src` folder that are not read. Such a one is a part of its package, and uses the rest."""
    scan = project.scans.get(SUBMODULES)
    folders = scan.packages.submodules if scan and scan.packages else []
    own = (folder for folder in folders if "/src/" in f"/{folder}" and not is_generated_path(f"{folder}/"))
    return [folder for folder in own if folder not in project.layout.folders]


def shared_entries(project: ScannedProject, manifests: Manifests, home: str) -> set[str]:
    """The files that a private package offers to the rest of the repository alone."""
    manifest = manifests.read(join(home, "package.json"))
    if manifest.get("private") is not True or not PUBLISHING_FIELDS.isdisjoint(manifest):
        return set()
    if join(home, "nx.json") in project.paths:
        # A library of Nx that is not published has an alias and no manifest.
        aliases = mapping(manifests.read(join(home, "tsconfig.base.json")).get("compilerOptions")).get("paths")
        return {join(home, target) for target in leaves(aliases) if target.endswith("/src/index.ts")}
    is_library = home and "name" in manifest and "start" not in _scripts(manifest)
    return _imported_by_name(project, manifest, home) if is_library else set()


def _scripts(manifest: Mapping[str, Any]) -> set[str]:
    return set(mapping(manifest.get("scripts")))


def _imported_by_name(project: ScannedProject, manifest: Mapping[str, Any], home: str) -> set[str]:
    """None unless each such import finds its file."""
    found, name, resolver = set(), f"{IMPORTS}{manifest.get('name')}", project.resolver(Family.TYPESCRIPT)
    for path, scan in project.scans.items():
        for sign in scan.signs if not path.startswith(f"{home}/") else ():
            if sign == name or sign.startswith(f"{name}/"):
                target = resolver.resolve(path, sign.removeprefix(IMPORTS)).path
                if target.startswith(f"{home}/") and ".d." not in target:
                    found.add(target)
                elif not sign.endswith((".css", ".scss", ".json", ".svg", ".png")):
                    return set()
    return found
