"""Which files are templates, and the names by which code and other templates ask for one."""

import re

from graphkeep.core.document_kinds import Format
from graphkeep.masking.suffixes import PAGE_ENDINGS
from graphkeep.store.graph import File, Graph

FORMATS = frozenset(Format[name] for name in "DJANGO GO_TEMPLATE ANGULAR TWIG HANDLEBARS THYMELEAF JSP HEEX".split())
FOLDER = re.compile(r"(?i)(?:^|/)(?:templates?|views|jinja2)(?=/)")


def is_template(file: File) -> bool:
    """A component that code imports is none, wherever it lies."""
    if file.format in FORMATS:
        return True
    return _has_templates_path(file.path) and not (file.language and file.path.count(".") < 2)


def is_or_was_template(graph: Graph, path: str) -> bool:
    file = graph.file_at(path)
    return is_template(file) if file else _has_templates_path(path)


def _has_templates_path(path: str) -> bool:
    is_page = path.endswith(PAGE_ENDINGS) and not path.endswith((".css", ".svg", ".sql"))
    return is_page and FOLDER.search(path) is not None


def is_template_at(graph: Graph, path: str) -> bool:
    file = graph.file_at(path)
    return file is not None and is_template(file)


def template_names(path: str) -> list[str]:
    """Its path below each folder of templates: with and without suffixes, and without a partial's mark.

    The engines whose files have two suffixes also take dots for slashes.
    """
    tails = [path[folder.end() + 1 :] for folder in FOLDER.finditer(path)] or [path.rpartition("/")[2]]
    names = []
    for tail in tails:
        folder, slash, name = tail.rpartition("/")
        stem = folder + slash + name.partition(".")[0].removeprefix("_")
        names += [tail, stem, *([stem.replace("/", ".")] if name.count(".") > 1 else [])]
    return [name for name in dict.fromkeys(names) if name]


def templates_named(graph: Graph, name: str) -> list[File]:
    stem = re.split(r"[./]", name)
    likely = (file for file in graph.files.values() if stem[0] in file.path and is_template(file))
    return [file for file in likely if name in template_names(file.path)]
