"""Next.js, whose routes are the files under `app` and `pages`."""

import re

from graphkeep.core.urls import ANY, METHODS
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.model import APP, Ref
from graphkeep.frameworks.routing.places import named
from graphkeep.frameworks.routing.reader import SERVER, Reader, reads
from graphkeep.languages.facts import WHOLE_MODULE
from graphkeep.languages.language import join

CONFIGS = [f"next.config.{suffix}" for suffix in ("js", "mjs", "cjs", "ts", "mts")]
# Private folders, intercepting routes, the wrappers of all pages, tests and declarations.
UNSERVED_IN_APP = re.compile(r"_.*|\(\.+\).*")
UNSERVED_PAGES = re.compile(r"_(?:app|document|error|middleware)|.*\.(?:test|spec|stories|d)")


@reads("nextjs", "brackets")
def read(r: Reader) -> None:
    *folders, name = r.code.file.path.split("/")
    if name in CONFIGS:
        for options in r.code.all(t.MAP):
            if options.get("basePath").kind == t.TEXT:
                r.mount(SERVER, _project("/".join(folders)), options.get("basePath"))
    stem = name.rpartition(".")[0]
    for index, folder in enumerate(folders):
        above, below = folders[:index], folders[index + 1 :]
        project = "/".join(above[:-1] if above[-1:] == ["src"] else above)
        if folder == "app":
            _app_router(r, project, below, stem)
        elif folder == "pages":
            _pages_router(r, project, below, stem)


def _app_router(r: Reader, project: str, folders: list[str], stem: str) -> None:
    if stem in ("page", "route") and not any(map(UNSERVED_IN_APP.fullmatch, folders)):
        exports = {"default": "GET"} if stem == "page" else {method: method for method in METHODS}
        _serve(r, project, [part for part in folders if not part.startswith("@")], exports, is_page=stem == "page")


def _pages_router(r: Reader, project: str, folders: list[str], stem: str) -> None:
    if not UNSERVED_PAGES.fullmatch(stem):
        is_api = folders[:1] == ["api"]
        exports = dict.fromkeys(("default", WHOLE_MODULE), ANY if is_api else "GET")
        _serve(r, project, folders if stem == "index" else [*folders, stem], exports, is_page=not is_api)


def _project(folder: str) -> Ref:
    return named(f"#nextjs {folder}")


def _serve(r: Reader, project: str, path: list[str], exports: dict[str, str], *, is_page: bool) -> None:
    router = named(f"{r.code.file.path}#nextjs {project}")
    r.router(router, APP)
    r.places.flow(router, _project(project))
    configs = [(join(project, config), "") for config in CONFIGS]
    r.only_with(router, (join(project, "package.json"), r'"next"\s*:'), *configs)
    r.exported_endpoints(router, "/".join(path), exports, is_page=is_page)
