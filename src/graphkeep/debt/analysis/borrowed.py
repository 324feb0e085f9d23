"""Code that only the files around it show to be other people's."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping

from graphkeep.core.text import word_set
from graphkeep.debt.analysis.watched import is_attributes, is_library_licence
from graphkeep.languages.language import Layout, join, upwards
from graphkeep.languages.scan.record import Scan
from graphkeep.worktree.ignore_spec import ignore_spec

# shadcn/ui and its ports write these into a project, beside this file of settings.
KIT_SETTINGS = "components.json"
KIT_PATH = re.compile(r"(?:^|/)ui/(?:src/)?(?:components/)?([a-z-]+)(?:\.[jt]sx?|/[\w.-]+)$")
KIT_COMPONENTS = word_set(
    """
    accordion alert alert-dialog aspect-ratio avatar badge breadcrumb button button-group calendar card carousel chart
    checkbox collapsible combobox command context-menu dialog drawer dropdown-menu empty field form hover-card input
    input-group input-otp item kbd label menubar native-select navigation-menu pagination popover progress radio-group
    resizable scroll-area select separator sheet sidebar skeleton slider sonner spinner switch table tabs textarea toast
    toaster toggle toggle-group tooltip use-mobile use-toast
    """
)


def borrowed(sources: Collection[str], paths: Collection[str], layout: Layout) -> set[str]:
    """The components of a generated UI kit, and the libraries that came with their licences but are no packages."""
    packages = {posixpath.dirname(path) for path in layout.manifests}
    folders = {posixpath.dirname(path) for path in paths if is_library_licence(path)} - packages
    libraries = tuple(f"{folder}/" for folder in folders)
    return {path for path in sources if path.startswith(libraries) or _is_of_kit(path, paths)}


def disowned(sources: Collection[str], scans: Mapping[str, Scan]) -> Iterator[str]:
    """Those that a `.gitattributes` calls generated or vendored."""
    for path, scan in scans.items():
        if scan.signs and is_attributes(path):
            folder, spec = path[: path.rfind("/") + 1], ignore_spec(scan.signs)
            yield from (file for file in sources if file.startswith(folder) and spec.match_file(file[len(folder) :]))


def _is_of_kit(path: str, paths: Collection[str]) -> bool:
    named = KIT_PATH.search(path) if "ui/" in path else None
    if named is None or named[1] not in KIT_COMPONENTS:
        return False
    return any(join(folder, KIT_SETTINGS) in paths for folder in upwards(path)[1:])
