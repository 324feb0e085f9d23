"""The names under which Java sees what Kotlin declares."""

import posixpath
import re

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, Definition
from graphkeep.languages.typed.declarations import Parameter, sign

JVM_NAME = re.compile(rb'@(file:\s*)?JvmName\("(\w+)"\)')


class _FileClass(list[Definition]):
    """The class that holds the file's top-level functions, once there is one."""


def add_getter(b: Builder, owner: Definition, name: str, held: int, symbol: Definition | None) -> None:
    getter = b.twin(f.qualified_name(symbol.key), SymbolKind.METHOD) if symbol else b.anonymous(SymbolKind.METHOD)
    spelled = name if re.match("is[A-Z]", name) else "get" + name[:1].upper() + name[1:]
    b.add_member(owner, spelled, b.defined(sign(b, getter, [], held)))


def add_static(b: Builder, function: Definition, taken: list[Parameter], returns: int, modifiers: str) -> None:
    holder, name = b.state(_FileClass), f.qualified_name(function.key)
    if not holder:
        holder.append(b.anonymous(SymbolKind.CLASS))
        stem, renamed = posixpath.basename(b.path).partition(".")[0], JVM_NAME.search(b.source)
        class_name = renamed[2].decode() if renamed and renamed[1] else stem[:1].upper() + stem[1:] + "Kt"
        places.publish(b, class_name, holder[0])
    if function.extends != NOTHING:
        function = sign(b, b.twin(name, SymbolKind.FUNCTION), [Parameter("", function.extends), *taken], returns)
    renamed = JVM_NAME.search(modifiers.encode())
    b.add_member(holder[0], renamed[2].decode() if renamed else name, b.defined(function))
