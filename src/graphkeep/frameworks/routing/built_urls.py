"""The calls by which frameworks build a URL, most of them from a route's name."""

import re
from collections.abc import Callable
from typing import Protocol

from graphkeep import languages
from graphkeep.core.urls import HOLE, NAME_MARK, by_name
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.aspnet_names import action_name, page_name
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.routing.texts import Parts
from graphkeep.frameworks.routing.variables import Variables
from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages.names import Family
from graphkeep.worktree.sources import is_test

DJANGO = r"django\.(?:urls(?:\.base)?|core\.urlresolvers|shortcuts)|rest_framework\.reverse|django_hosts[.\w]*"
DECLARES_ROUTES = (b".route(", b"add_url_rule(", b"Blueprint(", b"@app.", b"@router.", b"urlpatterns =")
_GENERATORS = ("URL", "url", "redirect", "Redirect")
# Laravel's and Symfony's, each with what it may be called on. `$request->route("id")` reads a parameter.
PHP_BUILDERS = {
    **dict.fromkeys(("route", "action"), ("", *_GENERATORS)),
    **dict.fromkeys(("signedRoute", "temporarySignedRoute"), _GENERATORS),
    **dict.fromkeys(("redirectToRoute", "generateUrl", "redirectRoute"), ("$this", "response")),
    "to_route": ("",),
    "generate": (),
}
RAILS_HELPER = re.compile(r"(\w+)_(?:path|url)")
RAILS_ROUTES = ("url_helpers", "helpers", "main_app", "view_context", "Routes")
# Elsewhere, as in a model, `avatar_url` is a method of its own.
HAS_RAILS_HELPERS = re.compile(r"/(?:views|controllers|helpers|mailers|components|test|spec|features)/")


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


def path_given(code: Strings, call: Term) -> Term:
    """The path from which Laravel's `url()` makes a URL."""
    if call.kind != t.CALL or call.name not in ("url", "secure_url", "to"):
        return t.ABSENT
    is_builder = call.receiver.name.rpartition("\\")[2] in _GENERATORS if call.name == "to" else not call.receiver
    return call.item(0, "path") if is_builder and languages.family_of(code.file.path) == Family.PHP else t.ABSENT


def rooted(path: Parts) -> Parts:
    """For a framework that starts each path at the root, with or without its slash."""
    is_bare = isinstance(path[0], str) and re.match(r"[\w.-]+(?:[/?]|$)", path[0])
    return ("/", *path) if is_bare else path


def named_url(name: str) -> str:
    return by_name(name) if name and HOLE not in name else ""


def _python(code: Strings, call: Term) -> str:
    if call.kind != t.CALL:
        return ""
    if call.name in ("url_for", "url_path_for"):
        return "" if _has_own_routes(code.file) else named_url(code.string(call.item(0, "endpoint", "name")))
    if call.name.startswith("re") and code.is_library(
        call, rf"(?:{DJANGO})\.(?:reverse(?:_lazy)?|resolve_url|redirect)"
    ):
        name = code.string(call.item(0, "viewname", "to"))
        return "" if "/" in name or NAME_MARK in name or _has_own_routes(code.file) else named_url(name)
    return ""


def _has_own_routes(file: TracedFile) -> bool:
    """A test's own little application has names that are not the product's."""
    return is_test(file.path) and any(file.mentions(sign) for sign in DECLARES_ROUTES)


def _php(code: Strings, call: Term) -> str:
    if call.kind != t.CALL or call.name not in PHP_BUILDERS:
        return ""
    owner, name, first = call.receiver.name.rpartition("\\")[2], call.name, call.item(0, "name", "route", "path")
    if owner not in PHP_BUILDERS[name] and not (name == "generate" and re.search("(?i)rout|url", owner)):
        return ""
    if name == "action":
        return named_url(laravel_action(code, first))
    return named_url(code.string(first))


def laravel_action(code: Strings, given: Term, method: str = "__invoke") -> str:
    """`UserController@show`, from that or from a class and its method."""
    action = code.variables.literal(given.get("uses") or given)
    if action.kind == t.LIST:
        action, method = action.item(0), code.string(action.item(1)) or method
    spelled = action.head.name if action.name == "class" else action.name if action.kind == t.TEXT else ""
    name = spelled.rpartition("\\")[2]
    return name if "@" in name or not name else f"{name}@{method}"


def _script(code: Strings, call: Term) -> str:
    """Ziggy gives scripts the routes of Laravel."""
    is_ziggy = call.kind == t.CALL and call.name == "route" and not call.receiver and call.item(1).kind != t.TEXT
    return named_url(code.string(call.item(0))) if is_ziggy else ""


def _csharp(code: Strings, call: Term) -> str:
    owner, path = call.receiver.name, code.file.path
    if call.kind != t.CALL or not (owner == "Url" or (owner in ("", "this") and call.name.startswith("RedirectTo"))):
        return ""
    first, second = (_spelled(code, call.item(index)) for index in range(2))
    if call.name.endswith("Action") and first:
        return named_url(action_name(path, first, second.removesuffix("Controller")))
    return named_url(page_name(path, first, second)) if call.name.endswith("Page") else ""


def _spelled(code: Strings, term: Term) -> str:
    """A string or `nameof(...)`. An object of a route's values is neither."""
    if term.kind == t.CALL and term.name == "nameof":
        return term.item(0).name
    return code.string(term) if term.kind in (t.TEXT, t.SUM, t.NAME, t.MEMBER) else ""


def _ruby(code: Strings, term: Term) -> str:
    helper = RAILS_HELPER.fullmatch(term.name)
    if not helper or code.variables.bindings(term):
        return ""
    has_helpers = HAS_RAILS_HELPERS.search("/" + code.file.path) or code.file.mentions(b"url_helpers\n")
    is_route = term.receiver.name in RAILS_ROUTES if term.receiver else has_helpers
    return by_name(helper[1]) if is_route else ""


_BUILDERS: dict[str, Callable[[Strings, Term], str]] = {
    Family.PYTHON: _python,
    Family.PHP: _php,
    Family.RUBY: _ruby,
    Family.TYPESCRIPT: _script,
    Family.CSHARP: _csharp,
}
