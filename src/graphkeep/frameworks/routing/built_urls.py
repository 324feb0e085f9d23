"""The calls by which frameworks build a URL, most of them from a route's name."""

import re
from collections.abc import Callable
from typing import Protocol

from graphkeep import languages
from graphkeep.core.urls import HOLE, by_name
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.routing.variables import Variables
from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages.names import Family

DJANGO = r"django\.(?:urls(?:\.base)?|core\.urlresolvers|shortcuts)|rest_framework\.reverse|django_hosts[.\w]*"
RAILS_HELPER = re.compile(r"(\w+)_(?:path|url)")


class Strings(Protocol):
    """What is needed of a file's code, which asks here about each piece of a string."""

    file: TracedFile
    variables: Variables

    def string(self, term: Term) -> str: ...

    def is_library(self, term: Term, pattern: str) -> bool: ...


def built_url(code: Strings, term: Term) -> str:
    """Empty unless the term builds one."""
    builder = _BUILDERS.get(languages.family_of(code.file.path)) if term.kind in (t.CALL, t.NAME) else None
    return builder(code, term) if builder else ""


def named_url(name: str) -> str:
    return by_name(name) if name and HOLE not in name else ""


def _python(code: Strings, call: Term) -> str:
    if call.kind != t.CALL:
        return ""
    if call.name in ("url_for", "url_path_for"):
        return named_url(code.string(call.item(0, "endpoint", "name")))
    if code.is_library(call, rf"(?:{DJANGO})\.(?:reverse(?:_lazy)?|resolve_url)"):
        return named_url(code.string(call.item(0, "viewname", "to")))
    return ""


def _ruby(code: Strings, term: Term) -> str:
    helper = RAILS_HELPER.fullmatch(term.name)
    is_variable = term.kind == t.NAME and code.variables.bindings(term)
    is_routes = term.receiver.name in ("", "url_helpers", "helpers", "main_app", "routes", "Routes")
    return by_name(helper[1]) if helper and is_routes and not is_variable else ""


_BUILDERS: dict[str, Callable[[Strings, Term], str]] = {Family.PYTHON: _python, Family.RUBY: _ruby}
