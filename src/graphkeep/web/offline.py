"""The page as one file, with the answers that the server would give recorded in it."""

import gzip
import html
import json
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256

from graphkeep.api.access import Access
from graphkeep.api.annotations import annotations_on
from graphkeep.api.page import file_source, project_of, symbol_details
from graphkeep.context.suggestions import places
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.model import Progress, Route
from graphkeep.debt.board import board
from graphkeep.query.structure.picture import OWN_FILES, Picture, Pictures
from graphkeep.results.data import as_data
from graphkeep.results.record import TextResult
from graphkeep.store.graph import Graph
from graphkeep.web.guard import LOCKED_DOWN
from graphkeep.web.site import BUNDLE
from graphkeep.workspace.workspace import Workspace, open_workspace

# A signature can hold a value, as in `KEY = "..."`, and a doc is a comment.
WITHOUT_SOURCE = {"signature": "", "doc": ""}
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{name} · graphkeep</title>
<style>{style}</style>
<div id="page"></div>
<noscript>This page needs JavaScript.</noscript>
<script type="application/json" id="recorded">{recorded}</script>
{scripts}
<pre id="licences" hidden>{licences}</pre>
"""


def offline_page(access: Access, *, with_source: bool) -> TextResult:
    workspace = open_workspace(access.root)
    return access.answer(
        lambda graph: TextResult(text=_page(workspace, graph, access.progress, with_source)), workspace
    )


def _page(workspace: Workspace, graph: Graph, progress: Progress, with_source: bool) -> str:
    """Each file's answers are packed apart, so that the browser unpacks only what is looked at."""
    recorded = {key: _packed(answers) for key, answers in _records(workspace, graph, progress, with_source)}
    names = ["space.js", "syntax.js", "page.js"] if with_source else ["space.js", "page.js"]
    # Inside a script element, that text could keep the element from ending.
    scripts = [_bundled(name).replace("<script", r"\x3Cscript") for name in names]
    style = _bundled("page.css")
    return PAGE.format(
        policy=f"{LOCKED_DOWN}; script-src {' '.join(map(_hash, scripts))}; style-src {_hash(style)}",
        name=html.escape(workspace.root.name),
        style=style,
        recorded=json.dumps(recorded).replace("<", r"\u003c"),
        scripts="\n".join(f"<script>{script}</script>" for script in scripts),
        licences=html.escape(_bundled("licences.txt")),
    )


def _records(workspace: Workspace, graph: Graph, progress: Progress, with_source: bool) -> Iterator[tuple[str, object]]:
    pictures, routes, found = Pictures(graph, workspace.config), graph.routes(), places(graph, documents=False)
    # A summary retells the source, and a note is a comment.
    has_annotations = with_source and graph.annotations is not None
    yield "pulse", project_of(workspace, has_annotations=has_annotations)
    symbols = [
        (s.id, s.kind) for s in graph.all_symbols() if s.qualified_name and not s.local and s.path in pictures.files
    ]
    yield "names", [*map(tuple, found), *dict.fromkeys(symbols)]
    folders = ["", *(place.id for place in found if place.kind == "folder")]
    homes = {path[: path.rfind("/") + 1] + OWN_FILES for path in pictures.files}
    for scope in [*folders, *sorted(homes)]:
        annotations = {scope: annotations_on(graph, scope)} if has_annotations else {}
        yield f"in {scope}", {"pictures": {scope: _both_pictures(pictures, scope)}, "annotations": annotations}
    for done, path in enumerate(pictures.files):
        progress("Exporting", done, len(pictures.files))
        yield f"in {path}", _file_record(graph, pictures, path, routes, with_source)
    try:
        yield "board", board(workspace, graph.is_hidden, progress)
    except GraphkeepError as error:
        yield "board", {"error": str(error).replace(str(workspace.root), ".")}


def _both_pictures(pictures: Pictures, scope: str) -> list[Picture]:
    """Without tests, and last with them."""
    plain = pictures.of(scope, tests=False)
    return [plain, pictures.of(scope, tests=True)] if plain.hidden_tests else [plain]


def _file_record(graph: Graph, pictures: Pictures, path: str, routes: list[Route], with_source: bool) -> object:
    keys = dict.fromkeys(symbol.id for symbol in graph.symbols_in(path))
    told = {key: symbol_details(graph, key, routes, with_text=False) for key in keys}
    return {
        "pictures": {scope: _both_pictures(pictures, scope) for scope in sorted({d.owner for d in told.values()})},
        "details": told if with_source else {key: one._replace(**WITHOUT_SOURCE) for key, one in told.items()},
        "annotations": {key: annotations_on(graph, key) for key in keys if with_source and graph.annotations},
        "source": file_source(graph, path) if with_source else None,
    }


def _packed(answers: object) -> str:
    return b64encode(gzip.compress(json.dumps(as_data(answers), separators=(",", ":")).encode(), 6, mtime=0)).decode()


def _bundled(name: str) -> str:
    return (BUNDLE / name).read_text("utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
