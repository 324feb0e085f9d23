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
    weights = ties(paths, uses)
    if len(paths) - len(home) > NEWCOMER_SHARE * len(paths):
        # One file is no subsystem, unless nothing has any more.
        found = [files for files in clusters(paths, uses) if len(files) > 1] or [sorted(paths)]
        groups = _with_newcomers(paths, weights, {path: files[0] for files in found for path in files})
    else:
        groups = _with_newcomers(paths, weights, dict(home))
    used = Counter(target for user, target in uses if user in paths)
    groups = sorted(
        (sorted(files, key=lambda path: (-used[path], path)) for files in groups), key=lambda g: (-len(g), g)
    )
    # An id, and so its notes, stays with the group that has most of its files.
    names: dict[int, str] = {}
    shared = Counter((place, home[path]) for place, files in enumerate(groups) for path in files if path in home)
    for (place, key), _ in shared.most_common():
        if place not in names and key not in names.values():
            names[place] = key
    for place, files in enumerate(groups):
        if place not in names:
            names[place] = next(key for key in _ids(files, paths) if key not in taken and key not in names.values())
    return {names[place]: files for place, files in enumerate(groups)}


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
    """After its folder if it is most of one, else after its most used file."""
    held = Counter(folder for path in files for folder in folders_of(path))
    folder = max((folder for folder in held if 2 * held[folder] > len(files)), key=len)
    stems = [_slug(posixpath.splitext(posixpath.basename(path))[0]) for path in files if path.startswith(folder)]
    stem = next((stem for stem in stems if stem not in BLAND), stems[0])
    parent, name = (_slug(part) for part in f"//{folder}".split("/")[-3:-1])
    is_folder = name and 2 * held[folder] > sum(path.startswith(folder) for path in paths)
    choices = [name, f"{parent}-{name}"] if is_folder else [stem if name in (*BLAND, stem) else f"{name}-{stem}"]
    yield from (SUBSYSTEM_PREFIX + choice.strip("-") for choice in choices if choice.strip("-"))
    yield from (f"{SUBSYSTEM_PREFIX}{choices[0].strip('-') or 'part'}-{number}" for number in count(2))


def _slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")
