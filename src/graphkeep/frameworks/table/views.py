"""The readers of the code that renders a template."""

from graphkeep.frameworks import CSHARP, GO, JVM, PHP, PYTHON, RUBY, RUST, SCRIPT, Entry
from graphkeep.languages.names import Family

_RENDERS_IN_PYTHON = (
    r"""\.(?:html?|txt|j2|jinja2?|tmpl|tpl)["']""",
    r"""template(?:(?:_name)? = |\()["'][\w/-]+\.""",
    r"""render(?:_to_string\(|_template\(|\(\s*(?:request|f?["']))""",
    r"TemplateResponse\(",
    "get_context_data",
    r"View(?:(?<=ListView)|(?<=DetailView)|(?<=teView))[,)]",
)
_RENDERS_IN_GO = (
    '/template"',
    "FuncMap",
    r"ender\w*\(",
    r"HTML\w*\(",
    r"Template\(",
    r'\.Data\["',
    r'\.(?:html|tmpl|gohtml)"',
    r"pl(?:(?<=[tT]pl)|(?<=[tT]mpl))[A-Z]",
)

ROWS = (
    Entry(
        "views.laravel",
        PHP,
        (
            r"view(?:\(|: )",
            r"View(?:::|\()",
            "Blade::",
            r"markdown(?:\(|: )",
            r"->text\(",
            "loadViewsFrom",
            "Mail::send",
            "Mailables",
            r"function compose\(",
            r"view(?:Factory)?->",
        ),
        r"/View/Components/|/Livewire/",
        True,
    ),
    Entry(
        "views.rails",
        RUBY,
        (r"render(?:_to_string)?\b", r"turbo_stream\.", "broadcast_"),
        r"/app/(?:controllers|mailers|helpers|components)/",
    ),
    Entry(
        "views.aspnet",
        CSHARP,
        (r"View(?:Component)?[(<]", "PageModel", r"Partial\(", "ViewComponent"),
        r"\.cshtml\.cs$",
    ),
    Entry("views.jinja_renderers", PYTHON, _RENDERS_IN_PYTHON),
    Entry(
        "views.jinja_extensions",
        PYTHON,
        (
            r"Library\(\)",
            r"template_(?:filter|global|test)\b",
            r"env\.(?:filters|globals|tests)\b",
            r"context_processor(?<=[._]context_processor)\r?\n",
        ),
        r"/templatetags/|/context_processors\.py$|/jinja\w*\.py$",
    ),
    Entry("views.go_templates", GO, _RENDERS_IN_GO),
    Entry("views.symfony", PHP, (r"""\.twig["']""", r"Twig(?:_Simple)?(?:Filter|Function|Test)")),
    Entry(
        "views.express", SCRIPT, (r"""\.(?:render|view)\w*\(\s*["'`]""", r"@Render\(", "registerHelper", "addFilter")
    ),
    Entry("views.tera", RUST, (r'\.render\(\s*"', "Template::render", r"#\[template\(")),
    Entry(
        "views.spring",
        JVM,
        (r"@Controller", "ModelAndView", "setViewName", "getRequestDispatcher", r"ngine\.process\("),
    ),
    Entry("views.phoenix", (Family.ELIXIR,), (r"render\w*[( ]", "Layout", ":live_view", ":live_component")),
    Entry("views.angular", SCRIPT, ("@angular/",), reads_tests=True),
)
