"""What each tool asks of the API, and how much of the answer it gives. Each loads only its own wording."""

from collections.abc import Callable

from graphkeep.api.repository import Repository
from graphkeep.results.record import CommandResult

LINES_PER_LIST = 30
# Source for more namesakes than this would bury the one that was meant.
MAX_NAMESAKES = 3
FINDINGS_CHARS = 8000
MAX_ROWS = 200

ToolAnswer = tuple[CommandResult, str]


def _explore(repository: Repository, question: str) -> ToolAnswer:
    result = repository.explore(question)
    return result, result.text


def _symbol(repository: Repository, name: str) -> ToolAnswer:
    from graphkeep.render.show import show_text

    result = repository.describe(name, limit=LINES_PER_LIST, namesakes=MAX_NAMESAKES)
    return result, show_text(result)


def _impact(repository: Repository, target: str = "", since: str = "") -> ToolAnswer:
    from graphkeep.render.impact import impact_text

    symbol, diff = (target, None) if target.strip() else (None, since or "HEAD")
    result = repository.impact(symbol, diff=diff, limit=LINES_PER_LIST, namesakes=MAX_NAMESAKES, commands=True)
    return result, impact_text(result)


def _debt(repository: Repository, about: str = "", since: str = "") -> ToolAnswer:
    from graphkeep.debt.report import concerning
    from graphkeep.render.debt.findings import brief_check_text

    result = repository.check(since=since or None, engine="embedded")
    wanted = about.strip().removeprefix(f"{repository.root}/").removeprefix("./")
    return result, brief_check_text(result, concerning(result.findings, wanted), FINDINGS_CHARS)


def _cypher(repository: Repository, query: str) -> ToolAnswer:
    from graphkeep.render.debt.rows import cypher_text

    result = repository.cypher(query, limit=MAX_ROWS, engine="embedded")
    return result, cypher_text(result)


ANSWERERS: dict[str, Callable[..., ToolAnswer]] = {
    "explore": _explore,
    "symbol": _symbol,
    "impact": _impact,
    "debt": _debt,
    "cypher": _cypher,
}
