"""The WHERE of a pattern, and the variables that an added condition needs."""

from graphkeep.cypher.patterns import Element, Pattern
from graphkeep.cypher.tokens import AFTER_CLAUSE, QueryTokens


def condition_of(query: QueryTokens, pattern: Pattern) -> range:
    start = pattern.span.stop + 1
    return range(start, query.next_keyword(start, AFTER_CLAUSE)) if query.word(start - 1) == "WHERE" else range(0)


def add_condition(query: QueryTokens, pattern: Pattern, added: str, texts: list[str]) -> None:
    if condition := condition_of(query, pattern):
        texts[condition.start - 1] += f" {added} AND (true AND "
        texts[condition.stop - 1] += ") "
    else:
        texts[pattern.span.stop - 1] += f" WHERE {added} "


def variable_for(query: QueryTokens, element: Element, texts: list[str]) -> str:
    """Gives it one if it has none."""
    if element.variable:
        return f"`{element.variable}`"
    name, opener = f"graphkeep_element_{element.start}", query.word(element.start)
    texts[element.start] = f"-[{name}]" if opener == "-" else f"{opener}{name}"
    return name


def has_star_column(query: QueryTokens) -> bool:
    """It would show a variable that was added."""
    return any(
        query.word(at) == "*" and query.word(at - 1) in ("WITH", "RETURN", "DISTINCT") for at in range(len(query.all))
    )


def unreadable_in_maps(query: QueryTokens, pattern: Pattern, patterns: list[Pattern]) -> set[str]:
    """The variables that KGLite takes for null in a map of this pattern: its own, a subquery's and a relationship's."""
    outermost = set(query.outermost(range(pattern.span.start)))
    elements = [element for other in patterns for element in other.elements]
    of_clauses = {element.variable for element in elements if element.is_node and element.start in outermost}
    others = {element.variable for element in elements if not element.is_node or element.variable not in of_clauses}
    return (others | {element.variable for element in pattern.elements}) - {""}
