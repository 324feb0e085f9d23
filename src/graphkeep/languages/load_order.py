"""The languages in which an import runs the imported file, so that a ring of imports meets a file half loaded.

Such a language has `LOAD_ORDER` in its `load_order.py`. In the others a compiler or an include guard deals with rings.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import SymbolKind
from graphkeep.languages.names import Family


class LoadOrder(NamedTuple):
    # Whether a file has begun to load before an importer does, whatever that imports. It takes the importer first.
    is_started_before: Callable[[str, str], bool] = lambda importer, path: False
    # Whether it is the custom that an importer loads the file at its end, once it has defined what that one needs.
    may_import_late: Callable[[str, str], bool] = lambda importer, path: True
    # Whether a symbol or file is a component of a user interface, which may show itself inside what it shows.
    is_component: Callable[[SymbolId], bool] = lambda symbol: False
    erased_kinds: tuple[SymbolKind, ...] = ()  # the compiler drops an import that takes only these


@cache
def load_order_of(family: Family) -> LoadOrder | None:
    module = languages.optional_module(family, "load_order")
    return module.LOAD_ORDER if module else None
