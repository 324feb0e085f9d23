"""The dependencies of a Cargo.toml, and which of those that no path starts with are needed all the same."""

import json
import re
import tomllib
from collections.abc import Iterator

from graphkeep.languages.dependencies import (
    Companions,
    Declared,
    Lines,
    Manifest,
    Packaging,
    Standing,
    Unimported,
    is_among,
    read_package_list,
    table_at,
)
from graphkeep.languages.rust.crates import STANDARD_CRATES

TABLES = ("dependencies", "build-dependencies", "dev-dependencies", "build_dependencies", "dev_dependencies")
# Comments count, since they hold the doc tests. The first is searched in the reversed text, where it starts plainly.
REVERSED_PATH_START = re.compile(r"::(\w+)(?!\w|::\w)")
IMPORTS = [re.compile(r"use +(?:::)?(\w+)"), re.compile(r"extern crate +(\w+)"), re.compile(r"use +\{([^;]*)")]
# These bring in code that is not read: what a build script writes, and the doc tests of a Markdown file.
GENERATED, MARKDOWN = "include!", "include_str!"
UNSEEN = {GENERATED: r'env!\("OUT_DIR|include_proto!', MARKDOWN: r'(?:include_str|doctest)!\("[^"]*\.md"'}

# Only a path uses one of these, so a string that happens to be its name shows nothing.
LIBRARIES = """
    anyhow base64 bitflags chrono clap color-eyre colored criterion crossbeam csv dashmap dirs dotenv dotenvy either
    env_logger eyre futures glob hex indexmap indicatif itertools lazy_static log maplit mockall num_cpus once_cell
    parking_lot pretty_assertions proptest rand rayon regex reqwest rstest semver serde_json serde_yaml sha2 smallvec
    tempfile thiserror tokio toml url uuid walkdir
"""
# These act by being linked, or by the features that they turn on.
LINKED = "*-sys *_sys *-src *workspace-hack getrandom openssl compiler_builtins panic-* panic_*"
# What macros expand to.
COMPANIONS = Companions(
    """
    serde serde_json: tauri* serde_* serde-* schemars utoipa* async-graphql* sqlx diesel* graphql_client progenitor*
    prost prost-types tonic-prost bytes: tonic* prost*
    wasm-bindgen wasm-bindgen-futures js-sys: wasm-bindgen* leptos* yew* tsify*
    num-traits: num-derive enum-primitive-derive
    strum: strum_macros
    pest: pest_derive
    phf: phf_*
    lalrpop-util regex: lalrpop
    napi: napi-derive
    log: logging_timer log-derive
    tracing: tracing-attributes test-log
    bitflags: wayland-scanner
    """
)
LIBRARY_NAMES = {"redox_syscall": "syscall", "new_debug_unreachable": "debug_unreachable", "rust-crypto": "crypto"}


def _read_manifest(path: str, text: str) -> Manifest:
    data, lines = tomllib.loads(text), Lines(text, "#")
    workspace, package = table_at(data, "workspace"), table_at(data, "package")
    declared = []
    for holder in (data, *map(table_at, table_at(data, "target").values()), workspace):
        for key in TABLES:
            header = rf"^\s*\[\s*{'' if holder is data else 'workspace.' if holder is workspace else 'target.*'}{key}"
            start = lines.find(key, pattern=header)
            for name, spec in table_at(holder, key).items():
                line = lines.find(name, start, rf"""(?:^|dependencies\.)\s*["']?{re.escape(name)}["']?\s*[=.\]]""")
                options = table_at(spec)
                is_pin = str(options.get("version", spec)).startswith(("=", "<")) or lines.gives_reason(line)
                is_configured = not options.keys().isdisjoint(("features", "workspace", "optional"))
                declared.append(Declared(name, line, key.startswith("dev"), is_pin, is_configured, holder is workspace))
    features = [item for listed in table_at(data, "features").values() if isinstance(listed, list) for item in listed]
    # Code that uses this crate spells the library's name, and not the package's.
    renamed = package.get("name") if "name" in table_at(data, "lib") else ""
    uses = [
        features,
        renamed,
        package.get("metadata"),
        workspace.get("metadata"),
        list(table_at(data, "patch").values()),
    ]
    return Manifest(declared, json.dumps(uses, default=str))


def _loaded_in(text: str) -> Iterator[str]:
    if "::" in text or "use " in text or "extern crate" in text:
        yield from (name[::-1] for name in set(REVERSED_PATH_START.findall(text[::-1])) if name.islower())
        yield from (name for found in IMPORTS for listed in found.findall(text) for name in re.findall(r"\w+", listed))
    yield from (sign for sign, pattern in UNSEEN.items() if "include" in text and re.search(pattern, text))


def _import_names(name: str) -> set[str]:
    """A library's name is its package's, but for a few that drop a word for the language."""
    return {name, re.sub(r"^(?:rust[-_]|lib)|[-_](?:rs|rust|lib)$", "", name), LIBRARY_NAMES.get(name, name)}


def _standing(found: Unimported) -> Standing:
    dependency, lock = found.dependency, found.lock
    name, is_library = dependency.name, is_among(dependency.name, LIBRARIES)
    if is_among(name, LINKED) or COMPANIONS.serves(name, found.others) or (found.is_named and not is_library):
        return Standing.NEEDED
    # Cargo joins the features of all who depend on a crate.
    if dependency.is_configured and (name in lock.required if lock else not is_library):
        return Standing.DOUBTFUL
    if dependency.is_dev and found.is_loaded(MARKDOWN):
        return Standing.DOUBTFUL
    is_sure = is_library or not (found.is_loaded(GENERATED) or found.has_unexplained_import())
    return Standing.UNUSED if is_sure else Standing.DOUBTFUL


def _providers(specifier: str) -> list[str]:
    name = re.split(r"::|\.", specifier)[0]
    return [name] if name.islower() and name not in (*STANDARD_CRATES, "crate", "self", "super") else []


PACKAGING = Packaging(
    r"(?:^|/)Cargo\.toml$",
    _read_manifest,
    _loaded_in,
    _standing,
    _import_names,
    providers=_providers,
    locks=r"(?:^|/)Cargo\.lock$",
    read_lock=read_package_list,
)
