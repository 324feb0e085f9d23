"""The rules for names in Kotlin."""

from graphkeep.languages.spelling import Spelling

SPELLING = Spelling(
    """as break class continue do else false for fun if in interface is null object package return super this throw
    true try typealias typeof val var when while""",
    fixed=r"main|invoke|iterator|compareTo|[gs]etValue|component\d+|Companion",
    marks_overrides=True,
    accessors=("get{Name}", "set{Name}"),
)
