"""What the names and the place of a Ruby class tell of who owns it and who finds it."""

import re

from inflection import pluralize, singularize, underscore

from graphkeep.core.name_words import folded
from graphkeep.languages.late_binding import base_name, is_listed, within
from graphkeep.languages.ruby import hooks

# Tools load these and read what they like. Patches of libraries lie there too.
NOT_JUDGED = re.compile(
    r"(?:^|/)(?:config|db|generators|templates|core_ext\w*|(?:\w*_|monkey)?patch(?:es)?|overrides|ext)/"
    r"|(?:file|\.gemspec)$"
)
LIBRARY_TYPES = """
    Array BasicObject Class Date DateTime Enumerable FalseClass File Float Hash Integer IO Kernel Module NilClass
    Numeric Object Pathname Proc Range Regexp Set String Symbol Time TrueClass URI Net Rack Rails Rake Gem Mail I18n
    Arel Acti(?:ve|on)(?:Cable|Controller|Dispatch|Job|Mailer|Model|Record|Storage|Support|Text|View)
"""
# Gems find a class with such an ending by the rest of its name.
ROLE = re.compile("(?<=.)(?:Policy|Serializer|Decorator|Presenter|Validator|Drop|Dashboard|Resource|Input|Observer)$")
FOUND_BY_NAME = r"ClassMethods Ability Scope \w*Helpers? Application\w+ VERSION"
# People run such a class, or a method of a class itself, from the console.
MAINTENANCE = r"""
    \w+! (?:backfill|migrate|re(?:build|calculate|compute|fresh|generate|index|render|pair))(?:_\w+)?
    \w*(?:Backfill|OneOff|Migrat(?:e|ion|or))\w*
"""


def is_autoloaded(path: str, nesting: tuple[str, ...]) -> bool:
    """Whether an autoloader looks in this file for the type, or for a namespace of it."""
    ends = tuple("/" + "/".join(map(folded, nesting[: count + 1])) for count in range(len(nesting)))
    return not is_listed(nesting[0], LIBRARY_TYPES) and folded("/" + path.removesuffix(".rb")).endswith(ends)


def base_of(written: str) -> str:
    """Also of a class that a call makes, such as `Struct.new(:x)` and `Migration[7.1]`."""
    return base_name(re.split(r"[(\[]|\.(?:new|define)\b", written.removeprefix("::"))[0], hooks.BY_BASE)


def aliases_of(nesting: tuple[str, ...]) -> list[str]:
    """Associations, routes, validations and `constantize` name a class in lower case."""
    *outer, name = nesting
    if resource := underscore(name.removesuffix("Controller")) if name.endswith("Controller") else "":
        words = {resource, singularize(resource)}
    else:
        stem = ROLE.sub("", name)
        words = {stem, underscore(name), underscore(stem), pluralize(underscore(stem))}
    return [*sorted(words - {name}), *(within(namespace, name) for namespace in outer)]
