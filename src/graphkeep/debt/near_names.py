"""Names that miss one which graphkeep looks for by so little that it must be a slip."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from graphkeep.core.config.loading import read_config_text
from graphkeep.core.errors import ConfigError
from graphkeep.core.own_files import CONFIG_NAME, FLOW_NAME
from graphkeep.debt.analysis.watched import RULES_FOLDER
from graphkeep.debt.policy import SUFFIX
from graphkeep.languages.naming import any_of, namings, plain_library_name

# Windows hides the last suffix that an editor adds.
SETTINGS_SUFFIX = re.compile(r"(?:rc)?(?:\.(?:y[aml]{1,3}|json|toml))?(?:\.txt)?$")
# A file of such a name may as well be a CI job that runs graphkeep.
CONTENT_SIGNS = {
    CONFIG_NAME: r"""(?m)^\W{0,4}(?:scope|exclude|entries|layers|forbidden|rules|gate|hooks|cards|findings_block)\b""",
    FLOW_NAME: r"(?m)^\W{0,4}nodes\b",
}
RULE_SUFFIX = re.compile(r"(?i)\.(?:c[iy]p\w*|cql|gql)(?:\.txt)?$")
SEPARATOR = r"[./]|::"
# Shorter names that differ in a letter are often both real, as `mysql` and `mssql` are.
SHORTEST_MISSPELT = 6


def misnamed_files(folder: Path, only: Collection[str] | None = None) -> list[str]:
    """Files in the root, or the user's config folder, that are meant for graphkeep and that it does not read."""
    found = dict(_misnamed_rules(folder / RULES_FOLDER))
    for name in sorted(_names_in(folder) - {CONFIG_NAME, FLOW_NAME, RULES_FOLDER}):
        meant = _meant(name)
        if meant and not (folder / meant).exists() and _looks_like(folder / name, meant):
            found[name] = meant
    return [
        f"{name} is not read. Rename it to {meant}."
        for name, meant in found.items()
        if only is None or any(f"{path}/".startswith(f"{name}/") for path in only)
    ]


def _names_in(folder: Path) -> set[str]:
    with suppress(OSError):
        return set(os.listdir(folder))
    return set()


def _bare(name: str) -> str:
    return re.sub(r"[\W_]|config|settings", "", SETTINGS_SUFFIX.sub("", name.lower()))


def _meant(name: str) -> str | None:
    return next(
        (right for right in (CONFIG_NAME, FLOW_NAME, RULES_FOLDER) if _is_slip(_bare(name), _bare(right))), None
    )


def _looks_like(file: Path, meant: str) -> bool:
    if meant == RULES_FOLDER:
        return any(map(RULE_SUFFIX.search, _names_in(file)))
    with suppress(ConfigError):
        text = read_config_text(file)
        return re.search(CONTENT_SIGNS[meant], text) is not None and not re.search(r"(?m)^\s*(?:script|steps):", text)
    return False


def _misnamed_rules(folder: Path) -> Iterator[tuple[str, str]]:
    for name in sorted(_names_in(folder)):
        if name.endswith(SUFFIX) or name.startswith("."):
            continue
        if RULE_SUFFIX.search(name) or (re.fullmatch(r"[^.]+(?:\.(?:txt|sql))?", name) and _is_query(folder / name)):
            yield f"{RULES_FOLDER}/{name}", f"{RULES_FOLDER}/{name.partition('.')[0]}{SUFFIX}"
        for inner in sorted(_names_in(folder / name)):
            # A folder may hold rules that are switched off on purpose, unless there are no others.
            if inner.endswith(SUFFIX) and not any(folder.glob(f"*{SUFFIX}")):
                yield f"{RULES_FOLDER}/{name}/{inner}", f"{RULES_FOLDER}/{inner}"


def _is_query(file: Path) -> bool:
    with suppress(ConfigError):
        return re.search(r"(?ims)^MATCH\b.*\bAS subject\b", read_config_text(file)) is not None
    return False


def misspelt_library(name: str, imported: Collection[str]) -> str | None:
    """The imported library that `name` is a slip for. To forbid one that nothing imports is as it should be."""
    starts = {library[: mark.start()] for library in imported for mark in re.finditer(f"{SEPARATOR}|$", library)}
    name = plain_library_name(name)
    if name in starts:
        return None
    return next((library for library in sorted(starts) if _is_misspelt(_folded(name), _folded(library))), None)


def _folded(library: str) -> str:
    """A distribution's name need not be what is imported."""
    prefix = any_of(naming.distribution_prefix for naming in namings())
    return re.sub(rf"^{prefix}|[-_]", "", library).lower()


def _is_misspelt(written: str, real: str) -> bool:
    """Each part counts by itself, since `crypto/des` is as far from `crypto/aes` as `des` is from `aes`."""
    parts, real_parts = re.split(SEPARATOR, written), re.split(SEPARATOR, real)
    return len(parts) == len(real_parts) and all(map(_is_slip, parts, real_parts))


def _is_slip(written: str, real: str) -> bool:
    """One letter wrong, missing or added, or two swapped. A letter more at an end makes `preact` or `psycopg2`."""
    if written == real:
        return True
    same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(written, real, strict=False))))
    rest, real_rest = written[same:], real[same:]
    is_other_edition = re.search(r"\d", rest[:1] + real_rest[:1]) or real == f"{written}x"
    if len(real) < SHORTEST_MISSPELT or not same or not real_rest or is_other_edition:
        return False
    swapped = real_rest[1:2] + real_rest[:1] + real_rest[2:]
    return rest in (real_rest[1:], swapped) or rest[1:] in (real_rest, real_rest[1:])
