"""Joins. KGLite starts a path at its left, and matches each path of a MATCH anew for every row of the one before.

On a large graph that takes minutes, where the same joins in another order take a fraction of a second.
"""

from collections.abc import Iterator
from itertools import combinations, pairwise, product, starmap

from graphkeep.cypher.dialect.conditions import (
    add_condition,
    condition_of,
    has_star_column,
    unreadable_in_maps,
    variable_for,
)
from graphkeep.cypher.patterns import SEARCHES, Element, Pattern, Position, read_patterns
from graphkeep.cypher.tokens import QueryTokens

# Its nodes, with a relationship between each two.
Path = list[Element]


def with_anchored_paths(query: QueryTokens) -> str:
    """Each path starts at a node that is known by then, and has a MATCH of its own where that means the same."""
    texts = query.texts()
    # An inner pattern comes first, since an outer one is written anew from the texts.
    for pattern in reversed(read_patterns(query)):
        if not _is_searched_or_named(query, pattern):
            _Rearrangement(query, pattern, texts).apply()
    return query.with_tokens(texts)


def _is_searched_or_named(query: QueryTokens, pattern: Pattern) -> bool:
    """Or has any other part besides nodes and arrows."""
    starts = {element.start for element in pattern.elements}
    parts = query.outermost(pattern.span)
    if any(at not in starts and query.word(at) not in ("-", "<", ">", ",") for at in parts):
        return True
    return query.word(pattern.span.start - 1) == "=" or query.is_call(pattern.span.start - 2, SEARCHES)


class _Rearrangement:
    def __init__(self, query: QueryTokens, pattern: Pattern, texts: list[str]) -> None:
        self._query, self._pattern, self._texts = query, pattern, texts
        # A name that has left its scope passes for known, which costs only time.
        self._known = set(filter(None, map(query.name, range(pattern.span.start))))
        self._written = [
            [element for element in pattern.elements if element.start in span] for span in query.split(pattern.span)
        ]

    def apply(self) -> None:
        if not all(map(_is_whole, self._written)):
            return
        paths = list(self._anchored())
        if len(paths) > 1 and self._can_split(paths):
            differences = [f"{self._variable(a)} <> {self._variable(b)}" for a, b in self._rivals(paths)]
            self._write(" MATCH ".join(map(self._text, paths)))
            if differences:
                add_condition(self._query, self._pattern, " AND ".join(differences), self._texts)
        elif self._pattern.position == Position.CLAUSE or len(paths) == 1:
            self._write(self._text(paths[0]) + "".join(starmap(self._continuation, pairwise(paths))))

    def _write(self, text: str) -> None:
        span = self._pattern.span
        self._texts[span.start : span.stop] = [*[""] * (len(span) - 1), f" {text} "]

    def _continuation(self, before: Path, path: Path) -> str:
        """A path that starts where the one before it ends goes on with that one."""
        start = path[0]
        is_bare = self._query.word(start.start + 2) == ")"
        if start.variable and is_bare and start.variable == before[-1].variable:
            return self._text(path).removeprefix(self._text(path[:1]))
        return f", {self._text(path)}"

    def _anchored(self) -> Iterator[Path]:
        left, known = list(self._written), set(self._known)
        while left:
            path = next((path for path in left if any(node.variable in known for node in path[::2])), left[0])
            left.remove(path)
            anchors = [at for at in range(0, len(path), 2) if path[at].variable in known]
            known.update(element.variable for element in path if element.variable)
            # The variable of a range is a list in the order of the path.
            if not anchors or anchors[0] == 0 or any(element.steps and element.variable for element in path):
                yield path
            elif anchors[-1] == len(path) - 1:
                yield path[::-1]
            else:
                yield from (path[anchors[0] :: -1], path[anchors[0] :])

    def _can_split(self, paths: list[Path]) -> bool:
        """The paths of an OPTIONAL MATCH stand or fall together, and in a subquery nothing would be gained."""
        start = self._pattern.span.start
        is_clause = self._query.word(start - 1) == "MATCH" and start - 1 in self._query.outermost(range(start))
        if not is_clause or self._query.word(start - 2) == "OPTIONAL":
            return False
        rivals = [relationship for pair in self._rivals(paths) for relationship in pair]
        return not any(rival.steps or (not rival.variable and has_star_column(self._query)) for rival in rivals)

    def _rivals(self, paths: list[Path]) -> Iterator[tuple[Element, Element]]:
        """The parts of two paths that could match the same relationship, which one MATCH uses only once."""
        for one, other in combinations(paths, 2):
            for pair in product(one[1::2], other[1::2]):
                first, second = ({*filter(None, map(self._query.name, part.labels))} for part in pair)
                if first & second or not (first and second):
                    yield pair

    def _variable(self, relationship: Element) -> str:
        return variable_for(self._query, relationship, self._texts)

    def _text(self, path: Path) -> str:
        parts = [self._joined(path[0].start, self._query.end(path[0].start))]
        for before, after in zip(path[::2], path[2::2], strict=False):
            left, right = sorted((before.start, after.start))
            arrow = self._joined(self._query.end(left), right)
            parts += [arrow if before.start == left else _turned(arrow)]
            parts += [self._joined(after.start, self._query.end(after.start))]
        return "".join(parts)

    def _joined(self, start: int, stop: int) -> str:
        return self._query.inline(range(start, stop), self._texts).strip()


def _is_whole(path: Path) -> bool:
    return len(path) % 2 == 1 and all(element.is_node == (at % 2 == 0) for at, element in enumerate(path))


def _turned(arrow: str) -> str:
    left, right = "<" if arrow.endswith(">") else "", ">" if arrow.startswith("<") else ""
    return f"{left}{arrow.strip('<>')}{right}"


def with_lookups_in_subqueries(query: QueryTokens) -> str:
    """Only a map lets a subquery use an index, so `(b) WHERE b.name = a.name` also gets `{name: a.name}`."""
    texts = query.texts()
    patterns = read_patterns(query)
    for pattern in patterns:
        condition = condition_of(query, pattern)
        if not condition or query.word(condition.stop) != "}":
            continue
        unreadable = unreadable_in_maps(query, pattern, patterns)
        nodes = {node.variable: node for node in pattern.elements if node.is_node and query.word(node.body) == ")"}
        for inner, outer in _equalities(query, condition):
            if query.name(outer) not in unreadable and (node := nodes.pop(query.name(inner), None)):
                texts[node.body] = f" {{{texts[inner + 2]}: {query.inline(range(outer, outer + 3))}}})"
    return query.with_tokens(texts)


def _equalities(query: QueryTokens, condition: range) -> Iterator[tuple[int, int]]:
    """The variables of each `a.x = b.y` that the condition requires, in both orders."""
    outermost = list(query.outermost(condition))
    if any(query.is_keyword(at, ("OR", "XOR", "CASE")) for at in outermost):
        return
    for at in outermost:
        is_alone = query.word(at - 1) in ("WHERE", "AND") and query.word(at + 7) in ("AND", "}")
        if is_alone and _is_equality(query, at):
            yield from ((at, at + 4), (at + 4, at))


def _is_equality(query: QueryTokens, at: int) -> bool:
    has_names = all(query.name(at + offset) for offset in (0, 2, 4, 6))
    return has_names and [query.word(at + offset) for offset in (1, 3, 5)] == [".", "=", "."]


def joined_properties(query: QueryTokens) -> Iterator[str]:
    """Those that are compared with another node's, as in `a.name = b.name` or `{name: a.name}`. Each needs an index."""
    for at in range(len(query.all)):
        if _is_equality(query, at):
            yield from (query.name(at + 2), query.name(at + 6))
        elif query.word(at - 1) in ("{", ",") and query.word(at + 1) == ":" and query.name(at + 2):
            yield query.name(at)
