"""Naming the clusters, and keeping them as they were: a new division would outdate every summary of one."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import count

from graphkeep.core.model import SUBSYSTEM_PREFIX, folders_of
from graphkeep.deep.clusters import clusters, ties

Uses = Mapping[tuple[str, str], int]

# With a larger share of files in no subsystem, the code is divided anew.
NEWCOMER_SHARE = 0.25
# Stems that name no subject.
BLAND = frozenset("init index main mod lib src app utils util types base common".split())


def divided(
    paths: set[str], uses: Uses, before: Mapping[str, list[str]], taken: Collection[str]
) -> dict[str, list[str]]:
    """The files of each subsystem, the most used first. No new one gets an id that is `taken`."""
    home = {path: key for key, files in before.items() for path in files if path in paths}
    is_outgrown = len(paths) - len(home) > NEWCOMER_SHARE * len(paths)
    groups = _with_newcomers(paths, ties(paths, uses), _clustered(paths, uses) if is_outgrown else dict(home))
    used = Counter(target for user, target in uses if user in paths)
    for files in groups:
        files.sort(key=lambda path: (-used[path], path))
    groups.sort(key=lambda files: (-len(files), files))
    names = _inherited_ids(groups, home)
    for place, files in enumerate(groups):
        if place not in names:
            names[place] = next(key for key in _ids(files, paths) if key not in taken and key not in names.values())
    return {names[place]: files for place, files in enumerate(groups)}


def _clustered(paths: set[str], uses: Uses) -> dict[str, str]:
    """Each file's cluster. One file is no subsystem, unless nothing has any more."""
    found = [files for files in clusters(paths, uses) if len(files) > 1] or [sorted(paths)]
    return {path: files[0] for files in found for path in files}


def _inherited_ids(groups: list[list[str]], home: Mapping[str, str]) -> dict[int, str]:
    """An id, and so its notes, stays with the group that has most of its files."""
    names: dict[int, str] = {}
    shared = Counter((place, home[path]) for place, files in enumerate(groups) for path in files if path in home)
    for (place, key), _ in shared.most_common():
        if place not in names and key not in names.values():
            names[place] = key
    return names


def _with_newcomers(
    paths: set[str], weights: Mapping[str, Mapping[str, float]], home: dict[str, str]
) -> list[list[str]]:
    """Each joins the subsystem that it is tied to most, or else that of the nearest path."""
    for path in sorted(paths - home.keys()):
        pull: dict[str, float] = {}
        for other in sorted(weights[path].keys() & home.keys()):
            pull[home[other]] = pull.get(home[other], 0) + weights[path][other]
        nearest = max(sorted(home), key=lambda other: len(posixpath.commonprefix([path, other])))
        home[path] = max(pull, key=pull.__getitem__, default=home[nearest])
    return [[path for path in home if home[path] == key] for key in set(home.values())]


def _ids(files: list[str], paths: set[str]) -> Iterator[str]:
    names = [name.strip("-") for name in _names(files, paths)]
    yield from (SUBSYSTEM_PREFIX + name for name in names if name)
    yield from (f"{SUBSYSTEM_PREFIX}{names[0] or 'part'}-{number}" for number in count(2))


def _names(files: list[str], paths: set[str]) -> list[str]:
    """After its folder if it is most of one, else after its most used file."""
    held = Counter(folder for path in files for folder in folders_of(path))
    folder = max((folder for folder in held if 2 * held[folder] > len(files)), key=len)
    parent, name = map(_slug, f"//{folder}".split("/")[-3:-1])
    if name and 2 * held[folder] > sum(path.startswith(folder) for path in paths):
        return [name, f"{parent}-{name}"]
    stems = [_slug(posixpath.splitext(posixpath.basename(path))[0]) for path in files if path.startswith(folder)]
    stem = next((stem for stem in stems if stem not in BLAND), stems[0])
    return [stem if name in (*BLAND, stem) else f"{name}-{stem}"]


def _slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")
