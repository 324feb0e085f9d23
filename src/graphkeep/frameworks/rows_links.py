"""Part of the table of frameworks."""

from graphkeep.frameworks import GO, PYTHON, SCRIPT, Entry
from graphkeep.languages.names import Family

_PHP, _RUBY, _CSHARP = (Family.PHP,), (Family.RUBY,), (Family.CSHARP,)
_LINKS_IN_PHP = (
    *(rf"{name}\((?<![\w>]{name}\()" for name in ("url", "action", "redirect")),
    r"""route\(\s*["']""",
    r"""Route\(\s*["']""",
    "Redirect::",
    "URL::",
    r"generateUrl\(",
)
_LINKS_IN_RAZOR = ("asp-(?:action|page|route=)", r"Url\.[AP]", r"Html\.[AB]", "href=", "<form", "hx-[a-z]+=")
_WITH_RAILS_HELPERS = r"/app/(?:views|controllers|helpers|mailers|components)/"

# Readers of links come after those of requests, so that a URL which is requested is no link as well.
ROWS: tuple[Entry, ...] = (
    Entry("routes.symfony", _PHP, (r"Routing\\(?:Attribute|Annotation)\\Route\b",)),
    Entry("routes.razor_pages", _CSHARP, (r"@page\b",), r"/Pages/.*\.cshtml\.cs$"),
    Entry(
        "clients.laravel",
        _PHP,
        (
            r"this->(?:get|post|put|patch|delete|call|json)(?:Json)?\(",
            r"""(?:get|post|put|patch|delete|visit|Json)\((?:route\(|url\(|["']/)""",
            r"lient->\w*[rR]equest\(",
            r"this->(?:actingAs|as[A-Z])",
        ),
        reads_tests=True,
    ),
    Entry(
        "clients.rails",
        _RUBY,
        (r"""(?:get|post|put|patch|delete|visit)(?: |\()(?:["':]|\w+_(?:path|url)\b|path|url)""",),
        reads_tests=True,
    ),
    Entry(
        "links.code",
        PYTHON,
        (r"reverse(?:_lazy)?\((?!\))", r"url_(?:path_)?for\(", r"edirect(?:Response)?\(\s*(?:url=)?f?[\"']"),
        reads_tests=True,
    ),
    Entry("links.code", _PHP, _LINKS_IN_PHP, r"\.blade\.php$", reads_tests=True),
    Entry("links.code", GO, (r"Redirect\(",)),
    Entry("links.code", _CSHARP, (r"Redirect\w*\(", r"Url\.(?:Action|Page)\(")),
    Entry("links.rails", _RUBY, ("url_helpers", r"Routes\.\w+_(?:path|url)"), _WITH_RAILS_HELPERS),
    Entry(
        "links.jsx",
        SCRIPT,
        (
            r"""href=(?:["']/|\{)""",
            r"""to=(?:["']/|\{)""",
            r"""action=(?:["']/|\{[`r])""",
            r"""redirect\((?:\d+, )?["'`]/""",
            r"""(?:navigate|goto|\.push|\.replace)\(["'`]/\w""",
            r"""route\((?<![.\w]route\()["']\w+\.""",
        ),
    ),
    Entry("links.spring", (Family.JAVA, Family.KOTLIN), ('"redirect:/',)),
    Entry("links.templates", _CSHARP, _LINKS_IN_RAZOR),
    Entry("links.templates", SCRIPT, (r"""href=["'{`]+/""", r"""action=["'{`]+/""", r"""="route\(""")),
)
