"""Conditions are data. One that rests on what cannot be known now neither holds nor fails: it is None."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple

from graphkeep.core.config.model import matcher
from graphkeep.flow.definition.model import Condition, is_set

FILES_SECTION = re.compile(r"(?ims)^(#+) *files\b[^\n]*\n(.*?)(?=^(?!\1#)#+ |\Z)")


class RunFacts(NamedTuple):
    state: Mapping[str, str]
    passed: Collection[str]
    changed: list[str]
    is_planned: Callable[[str], bool] | None  # None while no plan is approved
    lines: Callable[[], int]
    impact: Callable[[], int | None]


def holds(condition: Condition, facts: RunFacts) -> bool | None:
    return _all(_test(name, value, facts) for name, value in condition.items())


def _all(results: Iterable[bool | None]) -> bool | None:
    verdict: bool | None = True
    for result in results:
        if result is False:
            return False
        verdict = verdict and result
    return verdict


def _not(result: bool | None) -> bool | None:
    return None if result is None else not result


def _test(name: str, value: Any, facts: RunFacts) -> bool | None:
    match name:
        case "all":
            return _all(holds(part, facts) for part in value)
        case "any":
            return _not(_all(_not(holds(part, facts)) for part in value))
        case "not":
            return _not(holds(value, facts))
        case "state":
            return all(_has(facts.state.get(key, ""), wanted) for key, wanted in value.items())
        case "passed":
            return value in facts.passed
        case "within_plan":
            return (facts.is_planned is not None and all(map(facts.is_planned, facts.changed))) is value
        case "changed":
            return any(map(matcher(value["patterns"]), facts.changed))
        case "only_changed":
            return all(map(matcher(value["patterns"]), facts.changed))
    amount = {"files_under": lambda: len(facts.changed), "lines_under": facts.lines, "impact_under": facts.impact}
    found = amount[name]()
    return None if found is None else bool(found < value)


def _has(value: str, wanted: str | None) -> bool:
    if wanted is None or wanted.lower() in ("true", "false"):
        return is_set(value) == is_set(wanted or "true")
    return value == wanted


def names_file(plan: str, root: str, path: str) -> bool:
    """By its whole path. A plan with a Files heading names only what is under it."""
    section = FILES_SECTION.search(plan)
    spelled = rf"(?<![\w./-])(?:\./|{re.escape(root)}/)?{re.escape(path)}(?![\w/-]|\.\w)"
    return re.search(spelled, (section[2] if section else plan).replace("\\", "/")) is not None


def in_words(condition: Condition) -> str:
    return " and ".join(_test_in_words(name, value) for name, value in condition.items())


def _test_in_words(name: str, value: Any) -> str:
    match name:
        case "all":
            return " and ".join(map(in_words, value))
        case "any":
            return f"({' or '.join(map(in_words, value))})"
        case "not":
            return f"not ({in_words(value)})"
        case "state":
            return " and ".join(f"{key} is {'set' if wanted is None else wanted}" for key, wanted in value.items())
        case "passed":
            return f"{value} passed"
        case "within_plan":
            return f"the diff is {'within' if value else 'outside'} the plan"
        case "changed":
            return f"{', '.join(value['globs'])} changed"
        case "only_changed":
            return f"only {', '.join(value['globs'])} changed"
        case "impact_under":
            return f"the impact is under {value} symbols"
    return f"under {value} {name.removesuffix('_under')} changed"
