"""What a framework adds to one file's facts: its routes, or a bridge to another language.

Invariant: like a language, it sees one file's path and bytes alone.
This module is the table of frameworks. It loads none of them.
"""

from importlib import import_module
from typing import NamedTuple

from graphkeep.languages.names import Family


class Entry(NamedTuple):
    """A reader runs only on a file that shows one of its signs, so that other files pay nothing for it."""

    module: str  # in this package; it defines `read(file: TracedFile) -> None`, or `RULES`, or both
    families: tuple[Family, ...]
    # Patterns to find in the text. One that starts with plain letters is found many times faster.
    signs: tuple[str, ...] = ()
    path_sign: str = ""  # a pattern to find in the path, which has a slash put before it
    reads_tests: bool = False
    has_hooks: bool = False  # some of its rules are `Hooks`, which the linker applies to every file of the family


PYTHON, SCRIPT, GO = (Family.PYTHON,), (Family.TYPESCRIPT,), (Family.GO,)

_DECORATED_VERB = r"@[\w.]+\.(?:get|post|put|patch|delete|head|options|route|api_route|websocket)\("
# `get`, `delete`, `all` and `use` are everywhere, so they count only before a path or after a name like `router`.
_A_PATH = r"""(?:<[^(\n]*>)?\(\s*\[?['"`](?:[/*]|\$\{\w*(?i:url|api|base|path|prefix)|[\w-]+/)"""
_ON_A_ROUTER = "|".join(rf"(?<={name}\.)" for name in ("outer", "outes", "[aA]pp", "[aA]pi", "erver", "lient", "http"))
_COMMON_NAME = "(?:get|delete|all|use)"
_CALLED_VERB = rf"\.(?:(?:post|put|patch|route)[(<]|(?={_COMMON_NAME}[(<])(?:\w+{_A_PATH}|{_ON_A_ROUTER}))"
_CAPITAL_VERB = r'\.(?:(?:GET|POST|PUT|PATCH|DELETE)\(|(?:Any|Group)\("/)'
_PASSED_ROUTER = r"\((?:app|router|server)(?:, ?\w+)*\);?\r?\n"
_ROUTE_OBJECT = r"path: [^{}]{0,200}\b(?:element|Component|lazy|children):"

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

TABLE: tuple[Entry, ...] = (
    Entry("wiring.vue", SCRIPT, (r"\.component\(",)),
    Entry(
        "routes.constants",
        (*PYTHON, *SCRIPT, *GO, Family.JAVA, Family.KOTLIN, Family.CSHARP, Family.SWIFT, Family.RUST),
        (r"""= ["'`](?:/[\w:{<]|api\b|v\d\b)""",),
    ),
    Entry("routes.constants", SCRIPT, (r""": ["'`]/[\w:]""", r"(?:URL|Url)\b[^\n]*http")),
    Entry(
        "routes.django", PYTHON, (r"urlpatterns(?: \+?=|\.|:)", "ROOT_URLCONF =", r"urls import [^\n]*(?:path|url)\b")
    ),
    Entry("routes.django_rest", PYTHON, ("rest_framework", r"outer\.register\(", "lookup_field =")),
    Entry(
        "routes.flask", PYTHON, (_DECORATED_VERB, r"Flask\b", r"Quart\(", "lueprint", "add_url_rule", "add_resource")
    ),
    Entry("routes.fastapi", PYTHON, (_DECORATED_VERB, "FastAPI", "APIRouter", "include_router", "add_api_route")),
    Entry("routes.express", SCRIPT, ("express[\"'-]", _CALLED_VERB, _PASSED_ROUTER)),
    Entry("routes.hono", SCRIPT, ("Hono", _CALLED_VERB, r"\.(?:basePath|openapi)\(")),
    Entry("routes.nestjs", SCRIPT, ("@nestjs/",)),
    Entry("routes.nextjs", SCRIPT, (), r"/app/(?:.*/)?(?:page|route)\.\w+$|/pages/.*[jt]sx?$|/next\.config\.", True),
    Entry(
        "routes.sveltekit",
        SCRIPT,
        (),
        r"/src/routes/(?:.*/)?\+(?:page(?:@.*)?\.svelte|(?:page\.)?server\.[jt]s)$",
        True,
    ),
    Entry("routes.react_router", SCRIPT, (r"<Route\b", r"create\w+Router\(", "useRoutes", "dev/routes", _ROUTE_OBJECT)),
    Entry("clients.fetch_and_axios", SCRIPT, (r"fetch(?<!\wfetch)[(<]", "axios", _CALLED_VERB, r"""url: ["'`][/$]""")),
    Entry("routes.gin", GO, ("gin-gonic/", _CAPITAL_VERB)),
    Entry("routes.echo", GO, ("labstack/echo", _CAPITAL_VERB)),
    Entry("routes.chi", GO, ("go-chi/", r'\.(?:Get|Post|Put|Patch|Delete|Route|Mount)\("/')),
    Entry("routes.gorilla", GO, ("gorilla/mux", r"\.(?:Handle(?:Func)?\(\"|Subrouter\(|Methods\()")),
    Entry("routes.net_http", GO, ("ServeMux", r"\.Handle(?:Func)?\(")),
    Entry(
        "routes.spring",
        (Family.JAVA, Family.KOTLIN),
        (r"@(?:Get|Post|Put|Patch|Delete|Request)Mapping", r"@(?:Rest)?Controller\b"),
    ),
    Entry("routes.laravel", (Family.PHP,), ("Route::", "withRouting", r"\$router->"), r"/routes/.*\.php$"),
    Entry("routes.drupal", (Family.PHP,), (), r"\.routing\.yml$"),
    Entry("routes.axum", (Family.RUST,), ("Router", r"\.(?:nest|merge|route)\(")),
    Entry("routes.actix", (Family.RUST,), ("actix_web",)),
    Entry(
        "routes.rocket",
        (Family.RUST,),
        (r"#\[(?:rocket::)?(?:get|post|put|patch|delete|head|options|route)\(", r"routes!", r"\.mount\("),
    ),
    Entry("routes.rails", (Family.RUBY,), (), r"/config/routes(?:/.*)?\.rb$"),
    Entry(
        "routes.aspnet",
        (Family.CSHARP,),
        (r"Controller\b", r"\[(?:Http|Route)", r"\.Map[A-Z(]", "WebApplication", "RouteBuilder"),
    ),
    Entry("routes.vapor", (Family.SWIFT,), ("import Vapor",)),
    Entry(
        "views.laravel",
        (Family.PHP,),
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
        (Family.RUBY,),
        (r"render(?:_to_string)?\b", r"turbo_stream\.", "broadcast_"),
        r"/app/(?:controllers|mailers|helpers|components)/",
    ),
    Entry(
        "views.aspnet",
        (Family.CSHARP,),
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
    Entry("views.symfony", (Family.PHP,), (r"""\.twig["']""", r"Twig(?:_Simple)?(?:Filter|Function|Test)")),
    Entry(
        "views.express", SCRIPT, (r"""\.(?:render|view)\w*\(\s*["'`]""", r"@Render\(", "registerHelper", "addFilter")
    ),
    Entry("views.tera", (Family.RUST,), (r'\.render\(\s*"', "Template::render", r"#\[template\(")),
    Entry(
        "views.spring",
        (Family.JAVA, Family.KOTLIN),
        (r"@Controller", "ModelAndView", "setViewName", "getRequestDispatcher", r"ngine\.process\("),
    ),
    Entry("views.phoenix", (Family.ELIXIR,), (r"render\w*[( ]", "Layout", ":live_view", ":live_component")),
    Entry("views.angular", SCRIPT, ("@angular/",), reads_tests=True),
    Entry("bridges.swift_objc", (Family.C,), ("@interface", "@implementation", "@protocol"), reads_tests=True),
    Entry("bridges.swift_objc", (Family.SWIFT,), ("@objc", "@IBAction", "NSObject", ": UI[A-Z]"), reads_tests=True),
    Entry("bridges.react_native", SCRIPT, ("NativeModules", "TurboModuleRegistry"), reads_tests=True),
    Entry("bridges.react_native", (Family.C,), ("RCT_EX", "getTurboModule")),
    Entry("bridges.react_native", (Family.JAVA, Family.KOTLIN), (r"com\.facebook\.react", r"Native\w+Spec")),
    Entry("bridges.expo", SCRIPT, ("NativeModule[(<]", "NativeModulesProxy"), reads_tests=True),
    Entry("bridges.expo", (Family.SWIFT, Family.KOTLIN), ("ModuleDefinition",)),
)

for _part in ("orms", "runners", "clients", "links", "stores", "typed", "rpc", "dynamic"):
    TABLE += import_module(f"graphkeep.frameworks.rows_{_part}").ROWS
