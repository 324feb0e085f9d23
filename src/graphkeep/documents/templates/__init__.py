"""Templates whose engine their text tells, since their suffix does not. This module is the table of those engines."""

import re
from importlib import import_module
from typing import NamedTuple

from graphkeep.core.document_kinds import Format
from graphkeep.core.model import Symbol
from graphkeep.languages.facts import FileFacts


class Template(NamedTuple):
    format: Format
    symbols: list[Symbol]
    facts: FileFacts


class Engine(NamedTuple):
    module: str  # in this package; it defines `read(path: str, text: str) -> Template`
    path_sign: str  # a pattern to find in the path, which has a slash put before it
    text_sign: str = ""  # and one to find in the text


_IN_TEMPLATES = r"/(?:[\w.-]*[tT]emplates?|jinja2)/"
_TOLD_BY_TAGS = rf"\.(?:html?|tmpl|tpl)$|{_IN_TEMPLATES}"
# A manual quotes templates, and may have a folder about them.
_PROSE = rf"/docs?(?:/.*)?{_IN_TEMPLATES}.*\.(?:txt|rst)$|{_IN_TEMPLATES}.*\.mdx?$"
_GO_ACTION = r"""\{\{-?\s*(?:(?:\w+ +){0,3}\$?\.[A-Za-z]|(?:define|template|block|include) +")"""
_ANGULAR_SYNTAX = r"""\s(?:\*ng\w+|\([a-z][\w.]*\)|\[\(?[a-z][\w.-]*\)?\])="|@(?:if|for|switch) ?\(|@let \w+ ="""

# The first that fits reads the file.
TABLE: tuple[Engine, ...] = (
    Engine("angular", r"\.(?:component|page|ng)\.html$"),
    Engine("twig", r"\.twig$"),
    Engine("handlebars", r"\.(?:hbs|handlebars|mustache)$"),
    Engine("jsp", r"\.(?:jsp[fx]?)$|/WEB-INF/.*\.tagx?$"),
    Engine("heex", r"\.[hl]?eex$"),
    Engine("jinja", r"\.(?:j2|jinja2?|njk|nunjucks|tera|djhtml)$"),
    Engine("go", r"\.(?:gohtml|gotmpl|gotpl)$"),
    Engine("plain", _PROSE),
    Engine("thymeleaf", r"\.html$", r"""th[:-](?<=[\s-]th.)[a-z]+=["']|xmlns:th=|layout:decorate"""),
    Engine("go", _TOLD_BY_TAGS, _GO_ACTION),
    # A page that is served as it is only quotes tags.
    Engine("plain", rf"/(?:public|static|vendor)(?!.*{_IN_TEMPLATES})/.*\.html$", r"\{%|\{\{#"),
    Engine("jinja", _TOLD_BY_TAGS, r"\{%[-+]?\s*[a-z]"),
    Engine("handlebars", _TOLD_BY_TAGS, r"\{\{~?(?:#(?:each|if|with|unless) |> ?\w|/[\w.]+\}\})"),
    Engine("angular", r"\.html$", _ANGULAR_SYNTAX),
    Engine(
        "angular",
        r"/(?:src|webapp)/(?:app|lib)/(?!(?:.*/)?(?:templates|static|views)/).*\.html$",
        r"\A(?![\s\S]*(?:\{%|<html|<!DOCTYPE|<!doctype))",
    ),
    # Anywhere else, moustaches alone are those of a script in the page.
    Engine("jinja", _IN_TEMPLATES + r"(?!.*\.ya?ml$)", r"\{\{-?\s*[a-zA-Z_]"),
    Engine("jinja", _IN_TEMPLATES, r"\{\{(?<!\$\{\{)-?\s*[a-zA-Z_]"),
    Engine(
        "plain", _IN_TEMPLATES + r"|/(?:views?|WEB-INF|partials|layouts)/.*\.html?$|\.(?:ejs|pug|ftlh?|vm|tmpl|tpl)$"
    ),
)


def read_template(path: str, text: str) -> Template | None:
    for engine in TABLE:
        if re.search(engine.path_sign, "/" + path) and re.search(engine.text_sign, text):
            template: Template = import_module(f"{__name__}.{engine.module}").read(path, text)
            return template
    return None
