"""Blade templates. The template is the definition with the empty name, so rendering it is a call of its file."""

from functools import partial

from graphkeep.languages.language import Embedded
from graphkeep.languages.php.blade.markup import Translation
from graphkeep.languages.php.blade.template import walk

SUFFIX = "blade.php"


def unpack(source: bytes) -> Embedded:
    translation = Translation(source)
    return Embedded(translation.code, SUFFIX, partial(walk, translation))
