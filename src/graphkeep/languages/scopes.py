"""Lexical scopes: which bindings of a name reach a use of it.

The walker binds and looks up names in the order in which the code runs. A binding hides earlier ones while
its branch is open; once the branch has closed it is only one possibility among them.
"""

from msgspec import Struct

MODULE, CLASS, FUNCTION, BLOCK = range(4)

# Past this many possible values, a variable says nothing useful about its type.
MAX_REACHING = 8


class Branch:
    """Code that may or may not run."""

    __slots__ = ("is_open",)

    def __init__(self) -> None:
        self.is_open = True


class Binding(Struct, gc=False):
    node: int
    branch: Branch | None  # None: it hides nothing, like a declaration that merges with its namesakes
    is_variable: bool  # reading it refers to no symbol
    is_narrowing: bool = False  # a type test, which ends with its branch
    field: int = 0  # the node of the member that a variable of a class's body is


class Scope:
    __slots__ = ("bindings", "branch", "declared", "kind", "outer_names", "parent", "pending")

    def __init__(self, kind: int, parent: "Scope | None") -> None:
        self.kind = kind
        self.parent = parent
        self.branch = Branch()
        self.bindings: dict[str, list[Binding]] = {}
        self.declared: dict[str, int] = {}  # the annotated type of a name
        self.outer_names: set[str] = set()  # assigned here, but owned by an outer scope
        self.pending: dict[str, int] = {}  # names used here that wait for the end of the file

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
            if name in scope.bindings and (found := scope.reaching(name)):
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
