"""The keys under which a view is shared, and those that a name stands for in ASP.NET's order of search.

A key is an end of the view's path, or all of it after a slash, in lower case and without the suffix.
"""

import posixpath
import re

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.csharp.razor import VIEWS
from graphkeep.languages.language import join, upwards

SUFFIX = ".cshtml"
VIEW_NAME = re.compile(r"[\w./~-]+")
AREA = re.compile(r"(?i)(?:^|/)Areas/([^/]+)/")


def _key(path: str) -> str:
    return path.lower().removesuffix(SUFFIX)


def share_view(b: Builder, file: int) -> None:
    """One in an area does not answer for its namesake outside."""
    steps = _key(b.path).split("/")
    first_of_area = steps.index("areas") if "areas" in steps else len(steps)
    for key in ["/" + _key(b.path), *("/".join(steps[at:]) for at in range(min(first_of_area + 1, len(steps) - 1)))]:
        b.share(VIEWS, key, file)


def view_at(b: Builder, path: str) -> int:
    return b.add(f.Named(VIEWS, "/" + _key(path)))


def area_of(path: str) -> str:
    return found[1] if (found := AREA.search(path)) else ""


def view_named(b: Builder, name: str, *, controller: str = "", area: str = "") -> int:
    """As a controller finds it, or else as a view or page beside this file does."""
    if not VIEW_NAME.fullmatch(name):
        return f.UNKNOWN
    if name.startswith(("~/", "/")):
        return b.add(f.Named(VIEWS, _key(name.lstrip("~/"))))
    folder, prefix = posixpath.dirname(b.path), f"Areas/{area}/" if area else ""
    if controller:
        own = [join(prefix, "Views", controller, name)]
    else:
        above = [inner for inner in upwards(folder)[1:] if "Pages" in inner.split("/")]
        own = ["/" + join(inner, name) for inner in (folder, *above)]
    roots = ("Pages", "Views") if "/Pages/" in "/" + b.path else ("Views", "Pages")
    shared = [join(start, root, "Shared", name) for start in dict.fromkeys((prefix, "")) for root in roots]
    found = f.UNKNOWN
    for key in reversed([*own, *shared]):
        found = b.fallback(b.add(f.Named(VIEWS, _key(key))), found)
    return found
