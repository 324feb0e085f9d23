"""The templates that a string may mean."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from graphkeep.documents.templates.names import tails_of, without_namespace
from graphkeep.frameworks.views.places import COMPONENT_FOLDERS, Template
from graphkeep.languages.scan.file_names import ANY_OF_A_KIND, ANYTHING, SOME_WORD

# A pattern with less that is fixed, such as `a*`, is some other string.
MIN_FIXED_CHARS = 3
# Each one multiplies the time that a match can take.
MAX_WILDCARDS = 4
WILDCARDS = re.compile(r"[*?]+(?:/[*?]+)*")
LEADING_STEPS = re.compile(r"^(?:[.~@]*/)+")


def is_pattern(string: str) -> bool:
    return ANYTHING in string or SOME_WORD in string


def _plain(name: str) -> str:
    """Some engines join folders with dots, and some with colons."""
    return name.replace(".", "/").replace(":", "/")


def _without_suffixes(path: str) -> Iterator[str]:
    """Also without the underscore of a partial, and as the folder that a component's main file stands for."""
    folder, slash, name = path.rpartition("/")
    while "." in name:
        name = name.rpartition(".")[0]
        yield from (folder + slash + name, folder + slash + name.removeprefix("_"))
    if folder and name in ("index", folder.rpartition("/")[2]):
        yield folder


class Lookup:
    def __init__(
        self,
        templates: Iterable[Template],
        drops_suffix: Callable[[Template], bool] = lambda template: False,
        is_spelled: Callable[[str], bool] = lambda word: True,
    ) -> None:
        self._is_spelled = is_spelled
        self._in_full: dict[str, list[str]] = defaultdict(list)  # by each end of a path
        self._from_root: dict[str, list[str]] = defaultdict(list)  # a loader may put more before such a name
        self._named: dict[str, list[str]] = defaultdict(list)  # by each name that needs no namespace
        self._in_namespace: dict[str, list[str]] = defaultdict(list)  # by any name, since a namespace may be any folder
        self._short: dict[str, list[str]] = defaultdict(list)  # by those of them that lack a suffix
        self._folders: dict[str, list[str]] = defaultdict(list)  # by the path of each one under its root
        for template in templates:
            self._add(template, drops_suffix=drops_suffix(template))
        self._listed = "\n".join(self._in_namespace)
        self.meant_by = cache(self._meant_by)

    def _add(self, template: Template, *, drops_suffix: bool) -> None:
        path, tails = template.path, tails_of(template.path)
        short = {_plain(name) for tail in tails for name in _without_suffixes(tail)} if drops_suffix else set()
        named = short
        if template.engine.names_from_root:
            starts = [*template.rooted, *(tails if template.top in COMPONENT_FOLDERS else ())]
            named = {_plain(name) for start in starts for name in _without_suffixes(start)}
        full = set(map(_plain, tails))
        below_root = [
            f"{template.root}{template.rooted[0][: slash.start()]}" for slash in re.finditer("/", template.rooted[0])
        ]
        folders = {tail for folder in below_root for tail in tails_of(folder)[: template.root.count("/")]}
        for index, names in (
            (self._in_full, tails),
            (self._from_root, template.rooted),
            (self._named, full | named),
            (self._in_namespace, full | short),
            (self._short, short),
            (self._folders, folders),
        ):
            for name in names:
                index[name].append(path)

    def named_in_full(self, string: str) -> list[str]:
        """With the suffix."""
        name = LEADING_STEPS.sub("", without_namespace(string))
        return self._in_full.get(name) or [path for tail in tails_of(name) for path in self._from_root.get(tail, ())]

    def _meant_by(self, string: str) -> list[str]:
        if string.isidentifier():
            return self._named.get(string, [])
        is_in_namespace = ":" in string or string.startswith("@")
        names = {LEADING_STEPS.sub("", name) for name in (string, without_namespace(string), string.rpartition(":")[2])}
        if kind := ANY_OF_A_KIND.fullmatch(string):
            return [path for name, paths in self._in_full.items() if name.endswith(kind[1]) for path in paths]
        if is_pattern(string):
            return [path for name in names for path in self._matching(_plain(name))]
        index = self._in_namespace if is_in_namespace else self._named
        found = [
            path for name in names for path in (*index.get(_plain(name), ()), *self._folders.get(name.rstrip("/"), ()))
        ]
        return [*found, *self.named_in_full(string)] if "." in string else found

    def _matching(self, pattern: str) -> list[str]:
        parts = WILDCARDS.split(pattern, MAX_WILDCARDS)
        if len("".join(parts).replace("/", "")) < MIN_FIXED_CHARS or not all(part in self._listed for part in parts):
            return []
        # A wildcard between two slashes may stand for no folder, and one before the first for the root itself.
        regex = "(.*)".join(map(re.escape, parts)).replace("(.*)/", "(.*/|)")
        matches = list(re.finditer(f"(?m)^{regex}$", self._listed))
        if SOME_WORD not in pattern:
            return [path for match in matches for path in self._in_namespace[match[0]]]
        spelled = (m[0] for m in matches if all(map(self._is_spelled, re.findall(r"\w+", " ".join(m.groups())))))
        # What follows a mere prefix with its suffix is a name of its own.
        index = self._short if parts[1:] == [""] else self._in_namespace
        return [path for name in spelled for path in index.get(name, ())]
