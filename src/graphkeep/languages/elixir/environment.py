"""What `alias`, `import` and `use` bring into scope, and how the names of modules and functions are looked up."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.syntax import Handlers, child_of_type, parts

HANDLERS = Handlers()

# Before a function's name, the members that hold what its `quote` defines, and what that imports and aliases.
DEFINES, OPENS = "<defines>", "<opens>"


@dataclass
class Environment:
    name: str = ""  # the module's full one
    module: Definition | None = None
    target: Definition | None = None  # takes the functions: the module, or what a `quote` defines
    function: str = ""
    quoted: Definition | None = None  # takes the imports and aliases of a `quote`
    aliases: dict[str, str] = field(default_factory=dict)
    attributes: dict[str, int] = field(default_factory=dict)
    imported: tuple[int, ...] = ()
    by_name: tuple[tuple[str, int], ...] = ()  # what `only:` lists
    used: tuple[int, ...] = ()
    structs: dict[str, int] = field(default_factory=dict)  # by variable
    in_pattern: bool = False


class File:
    def __init__(self) -> None:
        self.environment = Environment()


def environment(b: Builder) -> Environment:
    return b.state(File).environment


@contextmanager
def nested(b: Builder) -> Iterator[Environment]:
    file = b.state(File)
    outer = file.environment
    file.environment = replace(outer, aliases=dict(outer.aliases), structs=dict(outer.structs))
    yield file.environment
    file.environment = outer


def arguments_of(call: Node) -> list[Node]:
    return parts(child_of_type(call, "arguments"))


def option(b: Builder, arguments: list[Node], key: str) -> Node | None:
    pairs = parts(arguments[-1]) if arguments and arguments[-1].type == "keywords" else []
    fitting = (pair for pair in pairs if b.text(pair.child_by_field_name("key")).rstrip(": \n") == key)
    return next((pair.child_by_field_name("value") for pair in fitting), None)


def full_name(b: Builder, node: Node | None) -> str:
    """Empty unless the node spells a module."""
    head, dot, rest = b.text(node).partition(".")
    if head == "unquote(__MODULE__)":
        return environment(b).name + dot + rest if rest[:1].isupper() or not dot else ""
    if not all(part[:1].isupper() and part.isidentifier() for part in rest.split(".") if dot):
        return ""
    if head == "__MODULE__":
        return environment(b).name + dot + rest if environment(b).name and not environment(b).quoted else ""
    if not head[:1].isupper() or not head.isidentifier():
        return ""
    return (environment(b).aliases.get(head, head) + dot + rest).removeprefix("Elixir.")


def module_named(b: Builder, full: str) -> int:
    namespace, _, name = full.rpartition(".")
    if not full:
        return UNKNOWN
    if not namespace:
        return places.look_in(b, name, f.TYPES, [*environment(b).used, places.namespace(b, "")])
    return places.look_up(b, name, f.TYPES, owner=places.namespace(b, namespace))


@HANDLERS.on("alias", "dot", "identifier")
def use_module(b: Builder, node: Node, action: int = f.REFERENCES) -> int:
    full = full_name(b, node) if node.type != "identifier" or b.source.startswith(b"__", node.start_byte) else ""
    if not full:
        if (around := environment(b)).in_pattern and around.structs:
            around.structs.pop(b.text(node), None)
        return b.visit_children(node)
    module = module_named(b, full)
    if node.type != "identifier":
        b.site(action, module, node)
    return module


def function_named(b: Builder, name: str, arity: int | None, module: int | None = None) -> int:
    """Quoted code runs in some other module, whose functions are not known."""
    around, arguments = environment(b), None if arity is None else (UNKNOWN,) * arity
    if module is not None:
        return places.look_up(b, name, f.FUNCTIONS, owner=module, arguments=arguments)
    own = [b.add(f.InstanceOf(b.defined(around.target)))] if around.target else []
    listed = [place for listed_name, place in around.by_name if listed_name == name]
    searched = [*own, *listed, *around.imported, *around.used]
    if around.quoted:
        searched.append(UNKNOWN)
    return places.look_in(b, name, f.FUNCTIONS, searched, arguments)


def _modules_in(b: Builder, node: Node) -> list[tuple[str, int]]:
    """The modules that a directive names, as in `Shop.{Cart, Order}`. Each is imported."""
    right = node.child_by_field_name("right")
    if right is not None and right.type == "tuple":
        named = [(f"{full_name(b, node.child_by_field_name('left'))}.{b.text(part)}", part) for part in parts(right)]
    else:
        named = [(full_name(b, node), node)]
    modules = [(full, module_named(b, full), at) for full, at in named if full]
    for _, module, at in modules:
        b.site(f.IMPORTS, module, at)
        b.site(f.BINDS, module, at)
    return [(full, module) for full, module, _ in modules]


def directive(b: Builder, name: str, arguments: list[Node]) -> None:
    modules = _modules_in(b, arguments[0])
    if name == "use":
        _use(b, [module for _, module in modules], arguments)
    elif name == "import":
        if not modules and arguments[0].type != "atom":
            _import(b, UNKNOWN, None)
        for _, module in modules:
            _import(b, module, option(b, arguments, "only"))
    elif (renamed := b.text(option(b, arguments, "as"))) or name == "alias":
        for full, module in modules:
            _alias(b, renamed or full.rpartition(".")[2], full, module)


def _alias(b: Builder, short: str, full: str, module: int) -> None:
    around = environment(b)
    around.aliases[short] = full
    if around.quoted:
        around.quoted.members[short] = module


def _use(b: Builder, modules: list[int], arguments: list[Node]) -> None:
    # `use ShopWeb, :controller` is the convention for the code that `ShopWeb.controller` quotes.
    chosen = [b.text(argument)[1:] for argument in arguments[1:2] if argument.type == "atom"]
    for module in modules:
        b.site(f.REFERENCES, module, arguments[0])
        for function in ["__using__", *chosen]:
            inject(b, module, function)
    for argument in arguments[1:]:
        b.visit(argument)


def _import(b: Builder, module: int, only: Node | None) -> None:
    around, instance = environment(b), b.add(f.InstanceOf(module))
    if around.quoted:
        around.quoted.bases.append(instance)
    # Seen as a base, a module keeps its private functions to itself.
    scope = b.anonymous(SymbolKind.SCOPE)
    scope.bases.append(instance)
    place = b.add(f.InstanceOf(b.defined(scope)))
    if only is None or only.type != "list":
        around.imported = (place, *around.imported)
    for pair in (pair for keywords in parts(only) for pair in parts(keywords)):
        around.by_name += ((b.text(pair.child_by_field_name("key")).rstrip(": \n"), place),)


def inject(b: Builder, module: int, function: str) -> None:
    """Bring in the code that one of a module's functions quotes."""
    around, opens = environment(b), b.member(module, OPENS + function)
    around.used = (opens, *around.used)
    if around.target:
        around.target.bases.append(b.member(module, DEFINES + function))
    if around.quoted:
        around.quoted.bases.append(opens)


def holder(b: Builder, module: Definition, member: str, kind: SymbolKind) -> Definition:
    """The definition behind one of a module's reserved members, which is made on first use."""
    node = b.nodes[module.members.get(member, UNKNOWN)]
    found = b.definition_at(node.named) if isinstance(node, f.InstanceOf) else None
    if found is None:
        found = b.anonymous(kind)
        module.members[member] = b.add(f.InstanceOf(b.defined(found)))
    return found
