"""The names under which templates and code find each other, for `Builder.share` and `Named`."""

import posixpath
import re

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.text import word_set
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.libraries import RELATION

ROOTED = "template"  # a path from a folder that engines search by default
TAIL = "template tail"  # any end of a path, for a loader that is set to some other folder
DEFINED = "template define"  # a part that every template of its engine can call
FILTER, TAG, TEST, GLOBAL = "template filter", "template tag", "template test", "template global"
FUNCTION, HELPER = "template function", "template helper"  # of Go, and of Handlebars
GLOB = "template glob"  # a pattern from the root of the repository
# What templates of one stem are given, and macros of one name: see `link/contexts.py`.
CONTEXT, ARGUMENTS = "template context", "template arguments"

ROOT_FOLDER = re.compile(r"/(?:[\w.-]*templates?|views?|jinja2|partials|layouts|jsps?|WEB-INF|webapp)(?=/)", re.I)
# Renderers leave these out of a name.
IMPLIED_SUFFIXES = word_set(
    """html htm hbs handlebars mustache ejs pug jade njk nunjucks liquid twig tera jsp jspx ftl ftlh vm
    tmpl tpl gohtml gotmpl eex heex leex"""
)
MAX_NAME_CHARS = 200
_LEADING_STEPS = re.compile(r"^(?:\.{0,2}/)+")
_NAME = re.compile(r"[\w@./+:-]+")


def rooted_names(path: str) -> list[str]:
    return _with_stems([path[root.end() :] for root in ROOT_FOLDER.finditer("/" + path)])


def tails_of(path: str) -> list[str]:
    """The path from each of its folders on, the longest first."""
    steps = path.split("/")
    return ["/".join(steps[start:]) for start in range(len(steps))]


def tail_names(path: str) -> list[str]:
    return _with_stems(tails_of(path))


def glob_names(path: str) -> list[str]:
    """The patterns that take in whole folders, one or two deep."""
    folder, suffix = posixpath.dirname(path), posixpath.splitext(path)[1]
    folders = (folder, posixpath.join(posixpath.dirname(folder), "*"))
    return [posixpath.join(start, end) for start in folders for end in ("*", "*" + suffix)]


def _with_stems(names: list[str]) -> list[str]:
    found = list(names)
    for name in names:
        while "." in name and name.rpartition(".")[2] in IMPLIED_SUFFIXES:
            found.append(name := name.rpartition(".")[0])
    return found


def stem_of(name: str) -> str:
    """What all the names of one template have in common."""
    return f.file_name(name)


def is_name(text: str) -> bool:
    """Any other string is some other text, which is not to be stored."""
    return len(text) <= MAX_NAME_CHARS and "://" not in text and _NAME.fullmatch(text) is not None


def template_named(b: Builder, name: str, *spaces: str) -> int:
    """The template of that name in the first of the spaces that has one."""
    found = UNKNOWN
    for space in reversed(spaces) if is_name(name) else ():
        found = b.fallback(b.add(f.Named(space, _LEADING_STEPS.sub("", posixpath.normpath(name)))), found)
    return found


def related(b: Builder, manager: str) -> int:
    return b.add(f.Named(RELATION, manager, takes_all=True))


def argument(b: Builder, callee: str, position: int, parameter: str) -> int:
    """What templates pass to a macro or a tag of this file, by position or by name."""
    by_position, by_name = (b.add(f.Named(ARGUMENTS, callee, member=label)) for label in (str(position), parameter))
    return b.fallback(by_position, by_name)


def new_context(b: Builder) -> Definition:
    """Its members are variables. Its bases are other contexts, or values whose members count as variables."""
    return b.anonymous(SymbolKind.OBJECT)


def set_variable(b: Builder, context: Definition, name: str, value: int) -> None:
    if name.isidentifier() or name.isdigit():
        # A `Fallback` reads its node: the template gets the value, and does not name the field that held it.
        b.add_member(context, name, value and b.add(f.Fallback(value, UNKNOWN)))


def give(b: Builder, context: Definition, name: str, template: int, space: str = CONTEXT) -> None:
    """Say that a template, or a part of one, is rendered under that name with this context."""
    if template != UNKNOWN and (context.members or context.bases):
        gift = new_context(b)
        gift.value, gift.members, gift.bases = template, context.members, context.bases
        b.share(space, stem_of(name), b.defined(gift))


def without_namespace(name: str) -> str:
    """Twig's `@Shop/cart.twig` and `ShopBundle:Cart:show.twig` lie in a folder that only the settings name."""
    if name.startswith("@"):
        return name.partition("/")[2]
    return name.partition(":")[2].replace(":", "/") if ":" in name and "://" not in name else name


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()
