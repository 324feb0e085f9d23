"""Settings that can find nothing: a pattern that fits no file, a misspelt library, a file under a near name.

The config opens all the same, so that queries, hooks and the gate go on with the rest of it.
"""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from graphkeep import languages
from graphkeep.core.config.loading import config_from_texts
from graphkeep.core.config.model import Config, Pattern, matcher
from graphkeep.core.own_files import CONFIG_NAME
from graphkeep.debt.analysis.imports import EXTERNAL
from graphkeep.debt.near_names import misspelt_library
from graphkeep.languages.language import upwards
from graphkeep.workspace.scope import select
from graphkeep.worktree.git import GitError, starts_work_tree
from graphkeep.worktree.git_index import SUBMODULE_MODE, index_entries
from graphkeep.worktree.listing import listing_of

if TYPE_CHECKING:
    from graphkeep.core.config.parsing import Written

IGNORE_MARK = re.compile(r"#.*graphkeep:ignore")


def config_mistakes(
    root: Path,
    text: str,
    paths: list[str],
    libraries: Callable[[], Collection[str]],
    is_hidden: Callable[[str], bool] | None,
) -> list[str]:
    """In the project's own file: the user's defaults are for many repositories. `libraries` gives those imported."""
    if not text:
        return []
    # Most repositories have no config, and YAML is slow to load.
    from graphkeep.core.config.parsing import written_settings

    config, lines = config_from_texts({"": "", CONFIG_NAME: text}), text.split("\n")
    settings = list(written_settings(text))
    project = _Project(root, config, paths, libraries, is_hidden)
    found = {
        f"{CONFIG_NAME}:{setting.line}: {mistake}": None
        for setting in settings
        if not IGNORE_MARK.search(lines[setting.line - 1]) and not any(map(project.fits, _twins(setting, settings)))
        for mistake in project.mistakes_in(setting)
    }
    return list(found)


def _twins(setting: "Written", settings: list["Written"]) -> list["Written"]:
    """The patterns that differ from it only in the suffix. People write `*.tsx` beside `*.ts` before there is one."""
    stem = setting.text.rpartition("*.")[0]
    beside = (other for other in settings if (other.key, other.layer) == (setting.key, setting.layer))
    return [other for other in beside if other.text.startswith(f"{stem}*.")] if "*." in setting.text else []


class _Project:
    def __init__(
        self,
        root: Path,
        config: Config,
        paths: list[str],
        libraries: Callable[[], Collection[str]],
        is_hidden: Callable[[str], bool] | None,
    ) -> None:
        self._root, self._config, self._libraries, self._is_hidden = root, config, libraries, is_hidden
        self._paths = paths
        self._sources = [path for path in listing_of(paths).paths if languages.entry_for(path)]

    def mistakes_in(self, setting: "Written") -> Iterator[str]:
        if setting.key == "layer":
            yield from self._of_layer(setting.text)
        elif setting.key == "forbidden":
            yield "this rule forbids nothing. Name a layer after `from`, and another or a library after `to`."
        elif setting.key == "to":
            yield from self._of_target(setting.text)
        elif not self.fits(setting) and not self._is_in_submodule(setting.text):
            yield f"{setting.text!r} under `{setting.key}` matches no source file.{self._nearest(setting.text)}"

    def fits(self, setting: "Written") -> bool:
        """A scope may name a folder for its manifests, and an entry may be a notebook or a page."""
        return _matches_any(setting.patterns, self._sources if setting.key == "layers" else self._paths)

    def _of_layer(self, name: str) -> Iterator[str]:
        patterns = dict(self._config.layers)[name]
        selecting = tuple(pattern for pattern in patterns if pattern[1])
        if not selecting:
            yield f"the layer {name} has no files. Give it a folder or a pattern."
        elif _matches_any(selecting, self._sources) and not _matches_any(patterns, self._sources):
            yield f"the layer {name} has no files, since its patterns with ! take them all out."

    def _of_target(self, name: str) -> Iterator[str]:
        layers = dict(self._config.layers)
        if name.startswith(EXTERNAL):
            library = name.removeprefix(EXTERNAL)
            if meant := misspelt_library(library, self._libraries()):
                yield f"nothing imports {name!r}. Did you mean '{EXTERNAL}{meant}'?"
            return
        sources = [source for source, target in self._config.forbidden if target == name]
        is_left_out = _matches_any(layers[name], self._sources) and not _matches_any(layers[name], self._indexed)
        if is_left_out and any(_matches_any(layers[source], self._indexed) for source in sources):
            yield f"`scope` or `exclude` leaves out all of the layer {name}, so no import of it is seen. Take it in."

    @cached_property
    def _indexed(self) -> list[str]:
        return select(self._sources, self._config)

    def _is_in_submodule(self, glob: str) -> bool:
        """In one that is not checked out, as is usual in CI."""
        start = _fixed_start(glob) + "/"
        return any(start.startswith(folder) or folder.startswith(start) for folder in self._empty_submodules)

    @cached_property
    def _empty_submodules(self) -> list[str]:
        with suppress(GitError):
            modules = [path for path, entry in index_entries(self._root).items() if entry.mode == SUBMODULE_MODE]
            return [f"{path}/" for path in modules if not starts_work_tree(self._root / path)]
        return []

    def _nearest(self, glob: str) -> str:
        shown = [path for path in self._sources if not (self._is_hidden and self._is_hidden(path))]
        real = {name.lower(): name for path in shown for name in upwards(path) if name}
        start = (_fixed_start(glob) or glob.strip("*/")).lower()
        # As a module is written, or from a folder further down, or with the folders above the root.
        endings = [
            name
            for name in real
            for written in (start, start.replace(".", "/"))
            if f"/{name}".endswith(f"/{written}") or written.endswith(f"/{name}")
        ]
        nearest = sorted(endings, key=len) or get_close_matches(start, real, 1, 0)
        return f" The nearest path is {real[nearest[0]]!r}." if nearest else ""


def _matches_any(patterns: tuple[Pattern, ...], paths: list[str]) -> bool:
    return any(map(matcher(patterns), paths))


def _fixed_start(glob: str) -> str:
    return re.split(r"[*?\[]", glob.replace("\\", "/").removeprefix("./"))[0].strip("/")
