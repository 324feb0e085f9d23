"""The readers of links, forms and redirects."""

from graphkeep.frameworks import CSHARP, GO, JVM, PHP, PYTHON, RUBY, SCRIPT, Entry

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

ROWS = (
    Entry(
        "links.code",
        PYTHON,
        (r"reverse(?:_lazy)?\((?!\))", r"url_(?:path_)?for\(", r"edirect(?:Response)?\(\s*(?:url=)?f?[\"']"),
        reads_tests=True,
    ),
    Entry("links.code", PHP, _LINKS_IN_PHP, r"\.blade\.php$", reads_tests=True),
    Entry("links.code", GO, (r"Redirect\(",)),
    Entry("links.code", CSHARP, (r"Redirect\w*\(", r"Url\.(?:Action|Page)\(")),
    Entry("links.rails", RUBY, ("url_helpers", r"Routes\.\w+_(?:path|url)"), _WITH_RAILS_HELPERS),
    Entry(
        "links.jsx",
        SCRIPT,
        (
            r"""href=(?:["']/|\{)""",
            r"""to=(?:["']/|\{)""",
            r"""action=(?:["']/|\{[`r])""",
            r"""redirect\((?:\d+, )?["'`]/""",
            *(name + r"""\(["'`]/\w""" for name in ("navigate", "goto", r"\.push", r"\.replace")),
            r"""route\((?<![.\w]route\()["']\w+\.""",
        ),
    ),
    Entry("links.spring", JVM, ('"redirect:/',)),
    Entry("links.templates", CSHARP, _LINKS_IN_RAZOR),
    Entry("links.templates", SCRIPT, (r"""href=["'{`]+/""", r"""action=["'{`]+/""", r"""="route\(""")),
)
