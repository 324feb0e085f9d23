"""Lexical scopes: which bindings of a name reach a use of it.

The walker binds and looks up names in the order in which the code runs. A binding hides earlier ones while
its branch is open; once the branch has closed it is only one possibility among them.
"""

import msgspec
from msgspec import Struct

MODULE, CLASS, FUNCTION, BLOCK = range(4)

# Past this many possible values, a variable says nothing useful about its type.
MAX_REACHING = 8


class Branch(Struct, eq=False, gc=False):
    """Code that may or may not run."""

    is_open: bool = True


class Binding(Struct, gc=False):
    node: int
    branch: Branch | None  # None: it hides nothing, like a declaration that merges with its namesakes
    is_variable: bool  # reading it refers to no symbol
    is_narrowing: bool = False  # a type test, which ends with its branch
    field: int = 0  # the node of the member that a variable of a class's body is


class Scope(Struct, eq=False):
    kind: int
    parent: "Scope | None"
    branch: Branch = msgspec.field(default_factory=Branch)
    bindings: dict[str, list[Binding]] = {}
    declared: dict[str, int] = {}  # the annotated type of a name
    outer_names: set[str] = set()  # assigned here, but owned by an outer scope
    pending: dict[str, int] = {}  # names used here that wait for the end of the file
    assumes_globals: bool = False  # such a name is taken for the module's, so that all functions have one node for it

    def reaching(self, name: str) -> list[Binding]:
        bindings = self.bindings.get(name, ())
        if len(bindings) == 1 and not bindings[0].is_narrowing:
            return [bindings[0]]
        found = []
        for binding in reversed(bindings):
            dominates = binding.branch is not None and binding.branch.is_open
            if dominates or not binding.is_narrowing:
                found.append(binding)
            if dominates or len(found) > MAX_REACHING:
                break
        return found

    def bound_so_far(self, name: str, through_functions: bool) -> list[Binding]:
        """The bindings that have run by now. Code in a function runs later, so it cannot tell for outer names."""
        scope: Scope | None = self
        while scope is not None:
            if bindings := scope.bindings.get(name):
                last = bindings[-1]
                # Nearly always, the last one hides the others.
                if last.branch is not None and last.branch.is_open:
                    return [last]
                if found := scope.reaching(name):
                    return found
            if scope.kind == FUNCTION and not through_functions:
                break
            scope = scope.parent
        return []

    def holder(self, name: str) -> "Scope | None":
        """The scope that owns a name once the whole file is known. A class body is no scope for its methods."""
        scope: Scope | None = self
        while scope is not None:
            if (
                scope.kind != CLASS
                and name in scope.bindings
                and name not in scope.outer_names
                and scope.reaching(name)
            ):
                return scope
            scope = scope.parent
        return None

    def function_scope(self) -> "Scope":
        scope = self
        while scope.kind == BLOCK and scope.parent is not None:
            scope = scope.parent
        return scope
