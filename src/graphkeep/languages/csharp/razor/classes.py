"""The classes in a file of C# that are components, or parts of one."""

import posixpath
import re

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages.builder import Builder
from graphkeep.languages.csharp import razor

SIGN_OF_COMPONENTS = re.compile(rb"AspNetCore\.Components|ComponentBase|RenderTreeBuilder|\[Parameter\b")


def offer_components(b: Builder) -> None:
    """`Basket.razor.cs` or `Basket.cs` may have a part of the class of `Basket.razor`."""
    stem = b.path.removesuffix(".cs").removesuffix(razor.COMPONENT_SUFFIX)
    behind = b.facts.definitions.get(posixpath.basename(stem))
    if behind is not None and behind.open_as:
        b.share(razor.CODE_BEHIND, stem + razor.COMPONENT_SUFFIX, b.defined(behind))
    for definition in b.facts.definitions.values() if SIGN_OF_COMPONENTS.search(b.source) else ():
        if definition.kind == SymbolKind.CLASS and definition.bases:
            definition.members |= dict.fromkeys((razor.COMPONENT, razor.MARKUP), b.defined(definition))
