"""Collects one file's facts and symbols while a language's handlers walk its syntax tree.

It knows no language and no node type: handlers say what they found, in the order in which the code runs.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from tree_sitter import Node

from graphkeep.core.ids import plain_name
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.languages import facts as f
from graphkeep.languages.facts import NOTHING, UNKNOWN, Definition
from graphkeep.languages.scopes import MAX_REACHING, MODULE, Binding, Branch, Scope

if TYPE_CHECKING:
    from graphkeep.languages.places import Level

Handler = Callable[["Builder", Node], int]
State = TypeVar("State")

MAX_SIGNATURE_CHARS = 300
MAX_DOC_CHARS = 1000
NAMING_ACTIONS = (f.CALLS, f.PASSES)


class Frame(Struct):
    """Where the walk is."""

    source: str = ""  # the symbol that edges from here start at
    prefix: str = ""  # the qualified name that new symbols hang under
    holder: str = ""  # the variable being initialised, which owns the anonymous functions in its value
    local: bool = False
    owner: Definition | None = None  # the type whose member this is
    receiver: int = UNKNOWN
    returns: list[int] = []
    yields: list[int] = []
    expected_return: int = UNKNOWN
    expected: int = UNKNOWN  # the type that the expression being visited is to have
    names_results: bool = False  # the functions in an object that is returned from here are symbols


class Builder:
    may_assume_globals = True

    def __init__(self, path: str, source: bytes, handlers: dict[int, Handler], declares_in_order: bool) -> None:
        self.path = path
        self.source = source
        self.facts = f.FileFacts(nodes=[f.Constant(), f.Constant(), f.Constant()])
        self.nodes = self.facts.nodes
        self.symbols: list[Symbol] = []
        self.module = self.scope = Scope(MODULE, None)
        self.frame = Frame()
        self.at_end: list[Callable[[], None]] = []  # work that needs every declaration of the file
        self.open_overloads: Definition | None = None  # the last function, if it was only a signature
        self.assumed_wrongly = False  # a function bound a name that it had taken for the module's
        self.dialect = ""  # where the suffix does not tell which language of a family this is
        self.levels: list[Level] = []  # outermost first
        # For the scan. A read is the node of a name, or of the last member in a row after it.
        self.reads = [UNKNOWN]
        self.spelled: set[str] = set()  # the names and members that are read or called
        self.strings: list[Node] = []  # the literals, where the language's scanner wants them
        self._states: dict[type, Any] = {}
        self._mentioned: dict[bytes, bool] = {}
        self._expected: dict[int, int] = {}
        self._expecting: list[Node] = []  # keeps a fragment's tree, or a later one would get its ids
        self._handlers = handlers
        self._indexes: dict[f.AnyNode, int] = {}
        self._declares_in_order = declares_in_order
        self._scopes = [self.module]
        self._name_sites: list[f.Site] = []
        self._key_counts: dict[str, int] = {}
        self._declared_members: set[tuple[str, str]] = set()

    def state(self, kind: type[State]) -> State:
        """What a language's handlers remember about this file. It is made on first use."""
        if kind not in self._states:
            self._states[kind] = kind()
        found: State = self._states[kind]
        return found

    def visit(self, node: Node | None) -> int:
        """Record the sites in a node, and return the node of its value."""
        if node is None:
            return UNKNOWN
        handler = self._handlers.get(node.kind_id)
        return handler(self, node) if handler else self.visit_children(node)

    def visit_children(self, node: Node) -> int:
        count = node.named_child_count
        # Most have one or none, and a list of children is slow to make.
        if count > 1:
            handlers = self._handlers
            for child in node.named_children:
                handlers.get(child.kind_id, Builder.visit_children)(self, child)
        elif count and (only := node.named_child(0)) is not None:
            self._handlers.get(only.kind_id, Builder.visit_children)(self, only)
        return UNKNOWN

    def visit_field(self, node: Node, name: str) -> int:
        child = node.child_by_field_name(name)
        return UNKNOWN if child is None else self._handlers.get(child.kind_id, Builder.visit_children)(self, child)

    def visit_expecting(self, node: Node | None, expected: int) -> int:
        """Visit an expression that takes its type from where it stands, as a lambda does."""
        if node is None:
            return UNKNOWN
        if expected != UNKNOWN:
            self._expected[node.id] = expected
            self._expecting.append(node)
        return self._handlers.get(node.kind_id, Builder.visit_children)(self, node)

    def expected(self, node: Node) -> int:
        return self._expected.get(node.id, UNKNOWN)

    def text(self, node: Node | None) -> str:
        return self.source[node.start_byte : node.end_byte].decode() if node is not None else ""

    def mentions(self, text: bytes) -> bool:
        """Whether it stands anywhere in the file, which is searched once however many nodes ask."""
        if text not in self._mentioned:
            self._mentioned[text] = text in self.source
        return self._mentioned[text]

    def add(self, node: f.AnyNode) -> int:
        """Equal nodes are one, so that the linker evaluates them once."""
        index = self._indexes.setdefault(node, fresh := len(self.nodes))
        if index == fresh:
            self.nodes.append(node)
        return index

    def either(self, options: Iterable[int]) -> int:
        distinct = dict.fromkeys(options)
        distinct.pop(NOTHING, None)
        if len(distinct) > 1:
            return self.add(f.Either(tuple(distinct)))
        return next(iter(distinct), NOTHING)

    def member(self, owner: int, name: str) -> int:
        return UNKNOWN if owner == UNKNOWN else self.add(f.Member(owner, name))

    def position(self, owner: int, index: int) -> int:
        return UNKNOWN if owner == UNKNOWN else self.add(f.Position(owner, index))

    def parameter_of(self, function: int, index: int) -> int:
        return UNKNOWN if function == UNKNOWN else self.add(f.ParameterOf(function, index))

    def fallback(self, first: int, second: int) -> int:
        if first in (UNKNOWN, NOTHING) or second in (UNKNOWN, NOTHING):
            return second if first in (UNKNOWN, NOTHING) else first
        return self.add(f.Fallback(first, second))

    def builtin(self, name: str, *arguments: int) -> int:
        """An instance of a type from the language's prelude."""
        return self.add(f.InstanceOf(self.add(f.Free(name)), arguments))

    def site(self, action: int, node: int, at: Node, name: str = "") -> f.Site:
        row, column = at.start_point
        site = f.Site(action, node, self.frame.source, row + 1, column, name)
        self.facts.sites.append(site)
        return site

    def use_member(self, owner: int, at: Node, action: int = f.REFERENCES, name: str = "") -> int:
        """Read, set, call or pass the member that `at` names. A caller that has its text may give it.

        One that is passed as an argument may get called, so like a called one it keeps its name.
        """
        name = name or self.source[at.start_byte : at.end_byte].decode()
        node = UNKNOWN if owner == UNKNOWN else self.add(f.Member(owner, name))
        if action in NAMING_ACTIONS:
            self.site(action, node, at, "." + name)
        elif owner != UNKNOWN:
            self.site(action, node, at)
        else:
            if action in (f.REFERENCES, f.WRITES):
                self.site(action, UNKNOWN, at, "." + name)
            return UNKNOWN
        self.spelled.add(name)
        if self.reads[-1] == owner:
            self.reads[-1] = node
        return node

    def mark_wrapped(self, at: Node, since: int) -> None:
        """Say that what `at` names, among the sites from this index on, goes to a wrapper whose result is called."""
        row, column = at.start_point
        for site in self.facts.sites[since:]:
            if (site.line, site.column) == (row + 1, column) and site.action in (f.REFERENCES, f.PASSES):
                site.action = f.WRAPS

    def use_name(self, at: Node, action: int = f.REFERENCES) -> int:
        """Read or call the name that `at` spells."""
        name = self.source[at.start_byte : at.end_byte].decode()
        self.spelled.add(name)
        found = self.scope.bound_so_far(name, self._declares_in_order)
        if not found:
            self.reads.append(node := self._pending(name))
            self._name_sites.append(self.site(action, node, at, name))
            return node
        if len(found) == 1:
            node, is_variable = found[0].node, found[0].is_variable
        else:
            node, is_variable = self._merge(found), all(binding.is_variable for binding in found)
        self.reads.append(node)
        if not is_variable:
            self.site(action, node, at, name if action == f.CALLS else "")
        elif found[0].field:
            self.site(action, found[0].field, at)
        elif action == f.CALLS and node != UNKNOWN:
            self.site(f.CALLS_VARIABLE, node, at)
        return node

    def lookup(self, name: str) -> int:
        found = self.scope.bound_so_far(name, self._declares_in_order)
        return self._merge(found) if found else self._pending(name)

    def bind(self, name: str, node: int, *, variable: bool, merges: bool = False, scope: Scope | None = None) -> None:
        scope = scope or self.scope
        scope.bindings.setdefault(name, []).append(Binding(node, None if merges else scope.branch, variable))

    def typed_parameter(self, function: str, name: str, declared: int) -> int:
        """Its value. A framework may know better than the annotation what is passed."""
        return declared

    def narrow(self, name: str, node: int) -> None:
        """Give a variable a tested type until the current branch ends."""
        self.scope.bindings.setdefault(name, []).append(Binding(node, self.scope.branch, True, True))

    def reassign(self, name: str, node: int) -> None:
        """Add a possible value to a variable that some scope around here declares without a type."""
        scope = self.scope

        def add_value() -> None:
            holder = scope.holder(name)
            if holder is None or name in holder.declared:
                return
            if definition := self.definition_at(holder.reaching(name)[0].node, SymbolKind.VARIABLE):
                definition.value = self.either([definition.value, node])
            else:
                self.bind(name, node, variable=True, merges=True, scope=holder)

        if scope.holder(name):
            add_value()
        else:
            self.at_end.append(add_value)

    def push_scope(self, kind: int) -> Scope:
        self.scope = Scope(kind, self.scope)
        self._scopes.append(self.scope)
        return self.scope

    def pop_scope(self) -> None:
        self.scope = self.scope.parent or self.module

    def branch(self) -> "_Branching":
        return _Branching(self.scope, self.scope.branch)

    def within(self, frame: Frame, scope_kind: int | None = None) -> "_Within":
        return _Within(self, frame, scope_kind, self.frame, self.scope)

    def frame_of(self, definition: Definition, *, local: bool) -> Frame:
        """The frame for a definition's body. Code in an anonymous one belongs to the nearest named symbol."""
        outer = self.frame
        name = f.qualified_name(definition.key)
        source, prefix = name or outer.holder or outer.source, name or outer.prefix
        return Frame(source, prefix, "", local or outer.local, outer.owner, outer.receiver)

    def under(self, name: str, *, holds: bool = False) -> Frame:
        """The frame for the value of a variable or property, whose named parts hang under its name."""
        qualified = self.qualify(name)
        return replace(self.frame, prefix=qualified, holder=qualified if holds else self.frame.holder)

    def qualify(self, name: str) -> str:
        return f"{self.frame.prefix}.{name}" if self.frame.prefix else name

    def anonymous(self, kind: SymbolKind) -> Definition:
        return self._definition(f"{f.KEY_SEPARATOR}{self.frame.prefix}", kind)

    def twin(self, qualified_name: str, kind: SymbolKind) -> Definition:
        """A further definition behind a symbol's id, with no symbol of its own."""
        return self._definition(qualified_name, kind)

    def define(
        self,
        name: str,
        kind: SymbolKind,
        node: Node,
        *,
        body: Node | None,
        first: Node,
        doc: str,
        start: Node | None = None,
    ) -> Definition:
        """Declare a symbol that spans `node`, from `start` on. `first` is where its decorators or comment begin."""
        start = start or node
        qualified_name = self.qualify(name)
        definition = self._definition(qualified_name, kind)
        line = definition.line = start.start_point[0] + 1
        head = self.source[start.start_byte : body.start_byte if body is not None else node.end_byte]
        signature = " ".join(head[: 4 * MAX_SIGNATURE_CHARS].decode(errors="ignore").split())
        last_row, last_column = node.end_point
        last_line = last_row + 1 if last_column else last_row
        self.symbols.append(
            Symbol(
                self.path,
                qualified_name,
                plain_name(name),
                kind,
                line,
                last_line if last_line > line else line,
                line if first is start else min(line, first.start_point[0] + 1),
                signature.removesuffix("=>").rstrip(" :;={")[:MAX_SIGNATURE_CHARS],
                doc[:MAX_DOC_CHARS],
                self.frame.local,
            )
        )
        return definition

    def overloads_of(self, name: str) -> Definition | None:
        """The signatures of this name that stand just before, waiting for more or for their body."""
        previous = self.open_overloads
        if previous and f.qualified_name(previous.key) == self.qualify(name) == self.symbols[-1].qualified_name:
            return previous
        return None

    def join_overload(self, previous: Definition, latest: Definition) -> Definition:
        """Make the symbol just defined a further part of the one before it."""
        added, before = self.symbols.pop(), self.symbols.pop()
        del self.facts.definitions[latest.key]
        self.symbols.append(added._replace(first_line=before.first_line, doc=added.doc or before.doc))
        return previous

    def defined(self, definition: Definition) -> int:
        return self.add(f.Defined(definition.key))

    def definition_at(self, node: int, kind: SymbolKind | None = None) -> Definition | None:
        found = self.nodes[node]
        definition = self.facts.definitions.get(found.key) if isinstance(found, f.Defined) else None
        return definition if definition and kind in (None, definition.kind) else None

    def add_member(self, owner: Definition, name: str, node: int, *, declared: bool = False) -> None:
        """A declared type settles a member; without one, every assigned value is a possibility."""
        if declared:
            self._declared_members.add((owner.key, name))
            owner.members[name] = node
        elif (owner.key, name) not in self._declared_members:
            known = owner.members.get(name)
            owner.members[name] = node if known is None else self.either([known, node])

    def share(self, space: str, name: str, node: int) -> None:
        """Let a `Named` node in any file find this one."""
        group = f.shared_group(space, name)
        self.facts.shared.setdefault(group, []).append(node)
        self.facts.groups.append(group)

    def names_of(self, scope: Scope) -> dict[str, int]:
        return {name: self._merge(found) for name in scope.bindings if (found := scope.reaching(name))}

    def finish(self) -> None:
        """Settle the names that were used before, or away from, their bindings."""
        for work in self.at_end:
            work()
        variables = self._settle_pending()
        dropped = set()
        for site in self._name_sites:
            if site.node in variables and site.action == f.CALLS:
                site.action, site.name = f.CALLS_VARIABLE, ""
            elif site.node in variables:
                dropped.add(id(site))
            elif site.action != f.CALLS:
                site.name = ""
        if dropped:
            self.facts.sites = [site for site in self.facts.sites if id(site) not in dropped]

    def _settle_pending(self) -> set[int]:
        """Returns the nodes that turn out to be variables."""
        variables = set()
        for scope in self._scopes:
            if scope.assumes_globals:
                if any(scope.holder(name) is scope for name in scope.pending.keys() & scope.bindings):
                    self.assumed_wrongly = True
                continue
            for name, node in scope.pending.items():
                holder = (self.module if self._declares_in_order else scope).holder(name)
                if holder is not None:
                    found = holder.reaching(name)
                    self.nodes[node] = f.Either((self._merge(found),))
                    if all(binding.is_variable for binding in found):
                        variables.add(node)
        return variables

    def _pending(self, name: str) -> int:
        scope = self.scope
        waiting = self.module.pending if scope.assumes_globals else scope.pending
        node = waiting.get(name)
        if node is None:
            # A node of its own, since `finish` may replace it.
            node = waiting[name] = len(self.nodes)
            self.nodes.append(f.Free(name))
        scope.pending[name] = node
        return node

    def _merge(self, found: list[Binding]) -> int:
        if len(found) == 1:
            return found[0].node
        return UNKNOWN if len(found) > MAX_REACHING else self.either(binding.node for binding in reversed(found))

    def _definition(self, name: str, kind: SymbolKind) -> Definition:
        count = self._key_counts.get(name, 0)
        self._key_counts[name] = count + 1
        key = f"{name}{f.KEY_SEPARATOR}{count}" if count else name
        definition = self.facts.definitions[key] = Definition(key, kind)
        return definition


# A walk enters these two so often that generators would slow a build down.
class _Branching(Struct):
    scope: Scope
    outer: Branch

    def __enter__(self) -> None:
        self.scope.branch = Branch()

    def __exit__(self, *_: object) -> None:
        self.scope.branch.is_open = False
        self.scope.branch = self.outer


class _Within(Struct):
    builder: Builder
    frame: Frame
    scope_kind: int | None
    outer_frame: Frame
    outer_scope: Scope

    def __enter__(self) -> Frame:
        self.builder.frame = self.frame
        if self.scope_kind is not None:
            self.builder.push_scope(self.scope_kind)
        return self.frame

    def __exit__(self, *_: object) -> None:
        self.builder.frame, self.builder.scope = self.outer_frame, self.outer_scope
