"""CSS, SCSS and Less: rules, custom properties, variables and mixins."""

from graphkeep.core.kinds import SymbolKind
from graphkeep.documents.readers.parts import QUOTED, SLASH_COMMENTS, Page, Part
from graphkeep.documents.readers.statements import ANYWHERE, Grammar, Rule, read_statements

RULE = SymbolKind.RULE
MAX_SELECTOR_CHARS = 300
_INTERPOLATED = r"[#@]\{[^{}\n]*+\}"
CSS = Grammar(
    (
        Rule(r"(--[\w-]++)\s*+:", within=ANYWHERE, is_owned=False),
        Rule(r"([$@][\w-]++)\s*+:(?<!@page :)"),
        Rule(r"@(?:mixin|function|(?:-\w+-)?keyframes)\s++([\w-]++)", RULE, ANYWHERE, "mixin", is_owned=False),
        # What stands in a media query or a layer is named as if it stood outside.
        Rule(r"@", scope=""),
        Rule(r"([.#][\w-]++)\s*+\(", RULE, scope="mixin", needs_block=True),
        Rule(r"((?s:.+))", RULE, scope="rule", needs_block=True),
        Rule(r"@", within="rule", scope="rule"),
        Rule(r"((?s:[^.#]*+[.#][A-Za-z_].*|&[\w-].*))", RULE, "rule", "rule", needs_block=True),
    ),
    comments=SLASH_COMMENTS,
    strings=rf"""{QUOTED}|url\([^()"'\n]*+\)|{_INTERPOLATED}|\\.""",
    end=";",
    brackets="()",
    has_blocks=True,
)


def read(page: Page) -> list[Part]:
    return [part._replace(steps=(_selector(part.steps),)) for part in read_statements(page, CSS)]


def _selector(steps: tuple[str, ...]) -> str:
    """A nested one is spelled out, so that `&__title` in `.card` is found as `.card__title`."""
    whole = steps[0]
    for step in steps[1:]:
        outer = whole.partition(",")[0]
        whole = (step.replace("&", outer) if "&" in step else f"{outer} {step}")[:MAX_SELECTOR_CHARS]
    return whole
