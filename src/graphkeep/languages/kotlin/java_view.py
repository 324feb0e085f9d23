"""The names under which Java sees what Kotlin declares."""

import posixpath
import re

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, Definition
from graphkeep.languages.typed.declarations import Parameter, generated, sign
from graphkeep.languages.typed.fields import stands_for

JVM_NAME = re.compile(rb'@(file:\s*)?JvmName\("(\w+)"\)')


class _FileClass(list[Definition]):
    """The class that holds the file's top-level functions, once there is one."""


def add_accessors(b: Builder, owner: Definition, name: str, member: Definition, *, is_mutable: bool) -> None:
    """A property's getter is called. Any other accessor is only a use of its member."""
    is_flag = re.match("is[A-Z]", name)
    word = name[2:] if is_flag else name[:1].upper() + name[1:]
    getter, setter = name if is_flag else "get" + word, "set" + word
    if member.kind == SymbolKind.PROPERTY:
        twin = b.twin(f.qualified_name(member.key), SymbolKind.METHOD)
        b.add_member(owner, getter, b.defined(sign(b, twin, [], member.value)))
    else:
        stands_for(generated(b, owner, getter, [], member.value), [(getter, b.defined(member))])
    if is_mutable:
        b.at_end.append(lambda: _add_setter(b, owner, setter, member))


def _add_setter(b: Builder, owner: Definition, name: str, member: Definition) -> None:
    if name not in owner.members:
        stands_for(generated(b, owner, name, [Parameter("", member.value)], f.PRIMITIVE), [(name, b.defined(member))])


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
