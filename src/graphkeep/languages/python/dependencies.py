"""The dependencies of a pyproject.toml or a requirements file, and the names by which they are imported."""

import json
import re
import sys
import tomllib
from collections.abc import Iterator
from typing import Any

from graphkeep.languages.dependencies import (
    Declared,
    Lines,
    Manifest,
    Packaging,
    Standing,
    Unimported,
    as_loaded,
    computed_forms,
    is_among,
    read_package_list,
    table_at,
)
from graphkeep.languages.python import known_packages as known

REQUIREMENTS = r"(?:^|/)(?:[\w.-]*requirements[\w.-]*|requirements/[\w.-]+)\.(?:txt|in)$"
# PEP 508: a name, its extras, and then a version, an address or a marker.
REQUIREMENT = re.compile(r"\s*([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*((?:[<>=!~@;(].*)?)$")
# A limit from above alone, a version that is ruled out, and a choice of platforms.
PIN = r"^\(?\s*(?:<|!=)[^>]*$|;"
COMPILED = r"(?im)^\s*# +via\b|--hash=|^#.*(?:generated|pip-compile|pip freeze|(?:uv|poetry|pdm) export)"
DEV_FILES = r"(?i)dev|test|lint|local|ci\b|typ|optional|extra"
DOCS = r"(?i)(?<![a-z])(?:docs?|documentation|examples?|notebooks?)(?![a-z])"
IMPORTED = re.compile(r"import +([\w., ]*)")
IMPORT_START = re.compile(r"""(?:^|[;:>"'])\s*(?:from +([\w.]+) +c?)?$""")
LOADS = [
    re.compile(pattern)
    for pattern in (r"""import\w*\(\s*f?["'](\w[\w.]*)""", r"""find_spec\(["'](\w[\w.]*)""", r"""-m["', ]+(\w[\w.]*)""")
]
# One library's module for another imports that one, as `sentry_sdk.integrations.aiohttp` does.
INTEGRATION = re.compile(r"\.(?:integrations?|instrumentation|transports?|adapters?|backends?|ext)\.([a-z\d]+)")
# What a distribution's name may have around the name that is imported.
PREFIX = r"^(?:python\d?|py|django|flask)-?"
SUFFIX = r"(?:-(?:python|py|binary|headless|sdk|client|api|lib|ng|cpu|gpu|lite)|py|-?\d+)+$"
NAMESPACE_DEPTH = 3
FROZEN_SIGNS = 2


def _normal(name: str) -> str:
    """As PEP 503 compares names."""
    return re.sub(r"[-_.]+", "-", name).lower()


def _declared(requirement: str, line: int, lines: Lines, *, is_dev: bool) -> Iterator[Declared]:
    if found := REQUIREMENT.match(requirement):
        is_pin = re.search(PIN, found[2]) is not None or lines.gives_reason(line)
        yield Declared(_normal(found[1]), line, is_dev, is_pin)


def _read_requirements(path: str, text: str) -> Manifest:
    lines, is_dev = Lines(text, "#"), re.search(DEV_FILES, path.rpartition("/")[2]) is not None
    written = [re.sub(r"(?:^|\s)#.*|\s--.*|\\$", "", line).strip() for line in text.split("\n")]
    declared = [item for at, line in enumerate(written, 1) for item in _declared(line, at, lines, is_dev=is_dev)]
    is_frozen = all("==" in written[item.line - 1] or "@" in written[item.line - 1] for item in declared) and (
        sum(is_among(item.name, known.BROUGHT_ALONG) for item in declared) >= FROZEN_SIGNS
    )
    if is_frozen or re.search(COMPILED, text) or re.search(DOCS, path):
        for item in declared:
            item.is_pin = True
    return Manifest(declared)


def _take_lists(data: dict[str, Any]) -> Iterator[tuple[str, str, object]]:
    """Each list of requirements, with a word of its table's header and its key. They are taken out of the data."""
    project, tool = table_at(data.pop("project", None)), table_at(data, "tool")
    data["entry-points"] = [project.get(key) for key in ("scripts", "gui-scripts", "entry-points")]
    yield "project", "dependencies", project.get("dependencies")
    yield "uv", "dev-dependencies", table_at(tool, "uv").pop("dev-dependencies", None)
    groups = {
        "optional-dependencies": project.get("optional-dependencies"),
        "dependency-groups": data.pop("dependency-groups", None),
        "dev-dependencies": table_at(tool, "pdm").pop("dev-dependencies", None),
    }
    yield from ((header, key, listed) for header, table in groups.items() for key, listed in table_at(table).items())


def _poetry(poetry: dict[str, Any], lines: Lines) -> Iterator[Declared]:
    tables = {f"poetry.{key}": poetry.get(key) for key in ("dependencies", "dev-dependencies")}
    for group in table_at(poetry, "group"):
        if not re.search(DOCS, group):
            tables[f"{group}.dependencies"] = table_at(poetry, "group", group, "dependencies")
    for header, table in tables.items():
        start = lines.find(header)
        for name, spec in table_at(table).items():
            line = lines.find(name, start, rf"""(?:^|[.{{,])\s*["']?{re.escape(name)}["']?\s*[=.\]]""")
            options = table_at(spec)
            is_pin = isinstance(spec, list) or not options.keys().isdisjoint(("markers", "platform", "python"))
            is_pin = is_pin or re.search(PIN, str(options.get("version", spec))) is not None or lines.gives_reason(line)
            if name != "python":
                yield Declared(_normal(name), line, header != "poetry.dependencies" or "optional" in options, is_pin)


def _read_manifest(path: str, text: str) -> Manifest:
    if not path.endswith(".toml"):
        return _read_requirements(path, text)
    data, lines = tomllib.loads(text), Lines(text, "#")
    poetry = table_at(table_at(data, "tool").pop("poetry", None))
    own_name, declared = _normal(str(table_at(data, "project").get("name"))), list(_poetry(poetry, lines))
    for header, key, listed in _take_lists(data):
        start = lines.find(key, lines.find(header), rf"""(?<![\w-]){re.escape(key)}["']?\s*=""")
        for requirement in listed if isinstance(listed, list) and not re.search(DOCS, key) else ():
            head = re.split(r"""[;"']""", str(requirement))[0]
            line = lines.find(head, start, rf"""["']{re.escape(head)}[;"']""")
            declared += _declared(str(requirement), line, lines, is_dev=header != "project")
    settings = [data, poetry.get("scripts"), poetry.get("plugins")]
    return Manifest([item for item in declared if item.name != own_name], settings=json.dumps(settings, default=str))


def _modules(dotted: str) -> list[str]:
    """A distribution may fill a namespace, as `google.cloud.storage` does."""
    parts = dotted.split(".")
    return [".".join(parts[:length]) for length in range(1, min(len(parts), NAMESPACE_DEPTH) + 1)]


def _loaded_in(text: str) -> Iterator[str]:
    modules = {module for pattern in LOADS for module in pattern.findall(text)}
    for found in IMPORTED.finditer(text):
        before = text[max(found.start() - 200, 0) : found.start()].rpartition("\n")[2]
        if not before.lstrip().startswith("#") and (start := IMPORT_START.search(before)):
            names = [name.split()[0] for name in found[1].split(",") if name.strip()]
            modules.update([start[1], *(f"{start[1]}.{name}" for name in names[:1])] if start[1] else names)
    modules.update([name for module in modules for name in INTEGRATION.findall(module)])
    return (as_loaded(name) for module in modules if not module.startswith(".") for name in _modules(module))


def _import_names(name: str) -> set[str]:
    """The known ones, or else those that the usual ways of naming a distribution allow."""
    if name in known.IMPORT_NAMES:
        return {name, *known.IMPORT_NAMES[name].split()}
    if is_among(name, known.LIBRARIES):
        return {name}
    rest = re.sub(PREFIX, "", name)
    # After a prefix, further words only tell one distribution from another, as in `python-geoip-city`.
    names = {name, rest, rest.partition("-")[0] if rest != name else ""}
    if name.count("-") > 1:
        names.add(name.partition("-")[2])
    names |= {re.sub(SUFFIX, "", one) for one in names}
    return {form for one in names if one for form in (one, f"{one}s", f"py{one}")}.union(computed_forms(name))


def _providers(specifier: str) -> list[str]:
    top = specifier.partition(".")[0]
    is_explained = not top or top in sys.stdlib_module_names or is_among(_normal(top), known.KNOWN_MODULES)
    return [] if is_explained else _modules(specifier)


def _lists_indirect_ones(found: Unimported) -> bool:
    indirect = [name for name in found.others if is_among(name, known.BROUGHT_ALONG)]
    return sum(not any(map(found.is_loaded, _import_names(name))) for name in indirect) >= FROZEN_SIGNS


def _standing(found: Unimported) -> Standing:
    dependency, lock = found.dependency, found.lock
    name = dependency.name
    if known.COMPANIONS.serves(name, found.others):
        return Standing.NEEDED
    if is_among(name, known.LIBRARIES):
        is_interactive = any(is_among(other, known.INTERACTIVE) for other in found.others)
        is_pin = is_among(name, known.OFTEN_BROUGHT_ALONG) and _lists_indirect_ones(found)
        return Standing.DOUBTFUL if is_pin or (is_interactive and dependency.is_dev) else Standing.UNUSED
    words = name.split("-")
    is_plugin = not known.PLUGIN_WORDS.isdisjoint(words)
    is_host = any(other.startswith(f"{name}-") for other in found.others)
    if found.is_named or is_plugin or is_host or is_among(name, known.TOOLS) or is_among(name, known.BROUGHT_ALONG):
        return Standing.NEEDED
    is_extension = any(name.startswith(f"{other}-") for other in found.others)
    # It may be imported by its first word, or be one part of a namespace.
    if len(words) > 1 and not is_extension and words[0] not in sys.stdlib_module_names and found.is_loaded(words[0]):
        return Standing.NEEDED
    if found.has_unexplained_import() or is_extension or dependency.is_dev or (lock and name in lock.required):
        return Standing.DOUBTFUL
    return Standing.UNUSED


PACKAGING = Packaging(
    rf"(?:^|/)pyproject\.toml$|{REQUIREMENTS}",
    _read_manifest,
    _loaded_in,
    _standing,
    _import_names,
    short_names=lambda name: known.SHORT_NAMES.get(name, "").split(),
    providers=_providers,
    locks=r"(?:^|/)(?:uv|poetry|pdm)\.lock$",
    read_lock=read_package_list,
    home=lambda path: re.sub(r"(?:^|/)(?:requirements/)?[^/]*$", "", path),
    shares_installs=True,
)
