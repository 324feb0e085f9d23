"""The calls that declare something: mixins, accessors and requires, and those of Rails and RSpec."""

import posixpath
import re
from collections.abc import Callable

from inflection import singularize
from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.ruby.constants import CONSTANT_PATH, constant, stated_return, use_constant
from graphkeep.languages.ruby.context import (
    CLASS_METHODS,
    context,
    entering,
    main_object,
    object_of,
    self_in,
    singleton_of,
)
from graphkeep.languages.ruby.definitions import add_alias, add_method, declare, method_body, method_context
from graphkeep.languages.ruby.expressions import literal_name, method_named, option, own_self
from graphkeep.languages.ruby.factories import define_factory
from graphkeep.languages.ruby.fields import declare_variable, field_name
from graphkeep.languages.scopes import BLOCK
from graphkeep.languages.syntax import parts
from graphkeep.languages.undeclared import method_giving

# Each is given the call, its name and its arguments, and says whether it has dealt with the whole call.
Macro = Callable[[Builder, Node, str, list[Node]], bool]

CALLBACK = re.compile(r"(?:skip_|prepend_)?(?:before|after|around)_\w+|validates?|helper_method|rescue_from")


def _require(b: Builder, call: Node, name: str, arguments: list[Node]) -> bool:
    path = literal_name(b, arguments[0]) if arguments else ""
    inner = parts(arguments[0].child_by_field_name("arguments")) if arguments else []
    if len(inner) == 2 and b.text(arguments[0]).startswith("File.expand_path") and (tail := literal_name(b, inner[0])):
        base = {"__dir__": ".", "__FILE__": "./file"}.get(b.text(inner[1]))
        path = "./" + posixpath.normpath(f"{base}/{tail}") if base else ""
    if path:
        module = b.add(f.Imported("./" + path if name == "require_relative" else path))
        b.site(f.IMPORTS, module, call)
        b.facts.opened.append(module)
    return bool(path)


def _mix_in(b: Builder, call: Node, name: str, arguments: list[Node]) -> bool:
    """A prepended module comes before its class, which a list of bases cannot say. Its methods stay unresolved."""
    around = context(b)
    owner, target = around.owner, around.target or main_object(b)
    # RSpec's `expect(list).to include(item)` mixes nothing in.
    if around.method or (call.parent is not None and call.parent.type in ("argument_list", "call")):
        return False
    for argument in reversed(arguments):
        is_named = owner is not None and bool(owner.open_as)
        mixin = b.add(f.InstanceOf(use_constant(b, argument, f.EXTENDS if is_named else f.REFERENCES)))
        mixin = object_of(b, owner) if owner and argument.type == "self" else mixin
        if name == "include":
            target.bases.insert(0, mixin)
        if owner and name != "prepend":
            singleton_of(b, owner).bases.insert(0, mixin if name == "extend" else b.member(mixin, CLASS_METHODS))
    return True


def _made_method(b: Builder, name: str, call: Node, returns: int, target: Definition | None = None) -> Definition:
    definition, doc = declare(b, name, SymbolKind.METHOD, call, None)
    definition.signatures.append(b.add(f.Signature((), b.fallback(returns, stated_return(b, doc)))))
    add_method(b, name, definition, target)
    return definition


def _accessors(b: Builder, call: Node, macro: str, arguments: list[Node]) -> bool:
    """A reader, its writer and their variable are one symbol."""
    owner, target = context(b).owner, context(b).target
    for name in filter(None, [literal_name(b, argument) for argument in arguments]) if target else ():
        with entering(b, method_context(b, name, target)):
            held = b.member(own_self(b), variable := field_name(b, "@" + name))
        if owner:
            declare_variable(b, owner, variable, None)
        # Anyone may store anything through a writer.
        definition = _made_method(b, name, call, held if macro == "attr_reader" else b.either([held, UNKNOWN]))
        b.symbols[-1] = b.symbols[-1]._replace(kind=SymbolKind.PROPERTY)
        if macro != "attr_reader":
            add_method(b, name + "=", definition)
    return False


def _define_method(b: Builder, call: Node, _macro: str, arguments: list[Node]) -> bool:
    name, block = literal_name(b, arguments[0]) if arguments else "", call.child_by_field_name("block")
    if not name or block is None or context(b).method or context(b).target is None:
        return False
    definition, doc = declare(b, name, SymbolKind.METHOD, call, block)
    add_method(b, name, definition)
    with entering(b, method_context(b, name, context(b).target)):
        method_body(b, definition, block, doc, BLOCK)
    return True


def _alias_method(b: Builder, _call: Node, _macro: str, arguments: list[Node]) -> bool:
    if len(arguments) == 2:
        add_alias(b, literal_name(b, arguments[0]), literal_name(b, arguments[1]))
    return False


def _module_function(b: Builder, _call: Node, _macro: str, arguments: list[Node]) -> bool:
    owner = context(b).owner
    for argument in arguments:
        b.visit(argument)
        name = literal_name(b, argument) or b.text(argument.child_by_field_name("name"))
        if owner and name in owner.members:
            singleton_of(b, owner).members[name] = owner.members[name]
    return True


def _delegate(b: Builder, call: Node, _macro: str, arguments: list[Node]) -> bool:
    around, to = context(b), literal_name(b, option(b, arguments, "to"))
    if not to or around.target is None or option(b, arguments, "prefix") is not None:
        return False
    for at in (argument for argument in arguments if argument.type == "simple_symbol"):
        name = literal_name(b, at)
        with entering(b, method_context(b, name, around.target)):
            own = own_self(b)
            holder = b.member(own, field_name(b, to)) if to[0] == "@" else b.add(f.Call(method_named(b, to, own)))
        callee = method_named(b, name, holder)
        definition = _made_method(b, name, call, b.add(f.Call(callee)))
        b.site(f.CALLS, callee, at, "." + name).source = f.qualified_name(definition.key)
    return False


def _association(b: Builder, call: Node, macro: str, arguments: list[Node]) -> bool:
    name = literal_name(b, arguments[0]) if arguments else ""
    if not name or (target := context(b).target) is None:
        return False
    is_many = macro.endswith("many")
    one = singularize(name) if is_many else name
    stated = option(b, arguments, "class_name")
    written = literal_name(b, stated) if stated is not None else one.title().replace("_", "")
    is_open = any(option(b, arguments, key) is not None for key in ("polymorphic", "source")) and stated is None
    record = UNKNOWN
    if CONSTANT_PATH.fullmatch(written) and not is_open:
        b.site(f.REFERENCES, named := constant(b, written), arguments[0])
        record = b.add(f.InstanceOf(named))
    # A class that the name does not lead to is taken for a library's, which must not hide the calls on it.
    record = b.add(f.Fallback(UNKNOWN, record))
    _made_method(b, name, call, b.builtin("ActiveRecordRelation", record) if is_many else record)
    for maker in () if is_many else (f"build_{name}", f"create_{name}", f"create_{name}!"):
        target.members.setdefault(maker, method_giving(b, record))
    return False


def _scope(b: Builder, call: Node, _macro: str, arguments: list[Node]) -> bool:
    owner, name = context(b).owner, literal_name(b, arguments[0]) if len(arguments) > 1 else ""
    if not name or owner is None or arguments[1].type not in ("lambda", "call"):
        return False
    relation = b.builtin("ActiveRecordRelation", self_in(b, owner, False))
    definition = _made_method(b, name, call, relation, singleton_of(b, owner))
    with b.within(b.frame_of(definition, local=True)), entering(b, context(b)._replace(method=name)):
        b.visit(arguments[1])
    return True


def _class_methods(b: Builder, call: Node, _macro: str, _arguments: list[Node]) -> bool:
    around, block = context(b), call.child_by_field_name("block")
    if around.owner is None or block is None:
        return False
    holder = b.anonymous(SymbolKind.CLASS)
    around.owner.members[CLASS_METHODS] = object_of(b, holder)
    with entering(b, around._replace(owner=holder, target=holder)):
        b.visit_field(block, "body")
    return True


def refer_to_callbacks(b: Builder, macro: str, arguments: list[Node]) -> None:
    """`before_action :sign_in, if: :guest?` names two methods. `validates` names attributes."""
    owner = context(b).owner
    if owner is None or context(b).method or not CALLBACK.fullmatch(macro):
        return
    options = [option(b, arguments, key) for key in ("if", "unless", "with")]
    for at in [*(arguments if macro != "validates" else ()), *options]:
        if at is not None and at.type == "simple_symbol":
            b.site(f.REFERENCES, method_named(b, literal_name(b, at), self_in(b, owner, False)), at)


MACROS: dict[str, Macro] = {
    **dict.fromkeys(["require", "require_relative", "require_dependency", "load"], _require),
    **dict.fromkeys(["include", "extend", "prepend"], _mix_in),
    **dict.fromkeys(["attr_reader", "attr_writer", "attr_accessor"], _accessors),
    **dict.fromkeys(["belongs_to", "has_one", "has_many", "has_and_belongs_to_many"], _association),
    "alias_method": _alias_method,
    "class_methods": _class_methods,
    "define_method": _define_method,
    "delegate": _delegate,
    "factory": define_factory,
    "module_function": _module_function,
    "scope": _scope,
}
