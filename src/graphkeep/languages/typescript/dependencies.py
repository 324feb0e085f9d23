"""The dependencies of a package.json, and which of those that nothing imports are needed all the same."""

import json
import re
from collections.abc import Iterator

from graphkeep.core.jsonc import as_strict_json
from graphkeep.languages.dependencies import (
    Declared,
    Lines,
    Lock,
    Manifest,
    Packaging,
    Standing,
    Unimported,
    as_loaded,
    computed_forms,
    is_among,
    table_at,
)
from graphkeep.languages.typescript.known_packages import (
    COMPANIONS,
    LIBRARIES,
    PEERS,
    PLUGIN_WORDS,
    TOOLS,
    UNREAD_PAGES,
)
from graphkeep.languages.typescript.locks import LOCKS, read_lock

JUDGED = ("dependencies", "devDependencies")
# What is also listed in one of these is installed for others.
FOR_OTHERS = ("peerDependencies", "optionalDependencies")
PROSE = ("name", "description", "keywords", "author", "contributors", "repository", "homepage", "bugs", "funding", "//")
PACKAGE = r"(@[\w.-]+/[\w.-]*|\w[\w.-]*)"
# In scripts and in style sheets. Each starts with a plain word, which makes the search quick.
LOADS = [
    re.compile(rf"""{before}\\?["'`](?:npm:|pkg:|~|[^"'\n]*!)?{PACKAGE}""")
    for before in (
        r"from\s*",
        r"import(?:\.meta\.resolve|Actual)?\s*(?:\(\w+\)\s*|url\(|\(\s*(?>/\*.*?\*/\s*|//.*\s*)*+)?",
        r"equire\w*(?:\.resolve)?(?:\([\w.]*\))?\s*\(\s*",
        r"@(?:use|forward|plugin|reference)\s+",
        r"reference types=",
        r"ock\(\s*",
    )
] + [
    re.compile(rf"{before}{PACKAGE}")
    for before in (
        r"node_modules/(?:\.bin/)?",
        "= require ",
        "@jsxImportSource ",
        r"url\(.?~",
        r"npx +",
        r"-(?:r|require|import)[\"', =]+",
    )
]
# Stands for a name that is put together, as by a script that copies each dependency to a public folder.
ANY, COMPUTED = "!any", re.compile(r"""node_modules/(?:[$%{]|["'] *\+)""")
CONFIGS = r"(?i)(?:^|/)(?:[^/]*(?:config|\.conf\.|rc\.|gulp|grunt|webpack|\.mix\.|esbuild)[^/]*$|\.\w+/|build\.\w+$)"
# Nearly every package for these has its name in its own.
PLATFORMS = frozenset({"react", "vue", "svelte", "node", "js", "express"})


def _read_manifest(path: str, text: str) -> Manifest:
    data, lines = table_at(json.loads(as_strict_json(text))), Lines(text, "//")
    for_others = {name for table in FOR_OTHERS for name in table_at(data, table)}
    declared = []
    for table in JUDGED:
        start = lines.find(f'"{table}"', pattern=rf'"{table}"\s*:\s*(?:\{{|$)')
        for name, version in table_at(data, table).items():
            if re.fullmatch(PACKAGE, name):
                # The link to a project of the repository may only be there to order the builds.
                is_local = str(version).startswith(("workspace:", "file:", "link:", "portal:"))
                line = lines.find(f'"{name}"', start)
                declared.append(Declared(name, line, table != JUDGED[0], name in for_others, is_local))
    rest = {key: value for key, value in data.items() if key not in (*JUDGED, *FOR_OTHERS, *PROSE)}
    commands = " ".join(map(str, table_at(rest.pop("scripts", None)).values()))
    return Manifest(declared, f"{commands} {json.dumps(rest)}")


def _loaded_in(text: str) -> Iterator[str]:
    if COMPUTED.search(text):
        yield ANY
    for pattern in LOADS:
        for found in pattern.finditer(text):
            before = text[text.rfind("\n", max(found.start() - 200, 0), found.start()) + 1 : found.start()][-200:]
            if not before.lstrip().startswith("// "):
                yield as_loaded(found[1])


def _words_of(name: str) -> list[str]:
    return re.findall(r"[a-z]+", name.lower())


def _may_be_peer(name: str, hosts: list[str]) -> bool:
    """A peer tends to share a word of the name, as `chart.js` does with `react-chartjs-2`."""
    first = next((word for word in _words_of(name) if word not in PLATFORMS), name)
    kin = (host for host in hosts if not is_among(host, LIBRARIES) and not host.startswith("@types/"))
    return not {first, f"{first}js"}.isdisjoint(word for host in kin for word in _words_of(host))


def _standing(found: Unimported) -> Standing:
    dependency, lock = found.dependency, found.lock or Lock()
    name, is_library = dependency.name, is_among(dependency.name, LIBRARIES)
    unlocked = [other for other in found.others if other != name and not (lock.peers and other in lock.names)]
    if name in lock.peers or COMPANIONS.serves(name, found.others) or PEERS.serves(name, unlocked):
        return Standing.NEEDED
    # Only a plain word can be spelled by chance.
    if found.is_named and not (is_library and name.isalnum()):
        return Standing.NEEDED
    is_tool = is_among(name, TOOLS) or not PLUGIN_WORDS.isdisjoint(_words_of(name))
    may_be_copied = not dependency.is_dev and found.is_loaded(ANY)
    if not is_library and (is_tool or may_be_copied or (dependency.is_dev and name in lock.programs)):
        return Standing.NEEDED
    if may_be_copied or _may_be_peer(name, unlocked) or any(is_among(other, UNREAD_PAGES) for other in found.others):
        return Standing.DOUBTFUL
    may_be_tool = name in lock.programs or (dependency.is_dev and not (lock.programs and name in lock.names))
    # A package may load those of its own scope without listing them as peers.
    scope = name.partition("/")[0]
    has_kin = dependency.is_dev and any(found.is_loaded(o) for o in found.others if o.startswith(f"{scope}/"))
    is_extension = name.startswith("@") and (scope[1:] in found.others or has_kin)
    is_sure = is_library or not (may_be_tool or is_extension or dependency.is_configured or name in lock.required)
    return Standing.UNUSED if is_sure else Standing.DOUBTFUL


PACKAGING = Packaging(
    r"(?:^|/)package\.json$",
    _read_manifest,
    _loaded_in,
    _standing,
    lambda name: [name, *computed_forms(name)],
    locks=LOCKS,
    read_lock=read_lock,
    configs=CONFIGS,
    shares_installs=True,
    runs_in_pages=True,
)
