"""The readers of routes, and of the constants that paths are made of."""

from graphkeep.frameworks import CSHARP, GO, JVM, PHP, PYTHON, RUBY, RUST, SCRIPT, Entry
from graphkeep.languages.names import Family

_DECORATED_VERB = r"@[\w.]+\.(?:get|post|put|patch|delete|head|options|route|api_route|websocket)\("
# `get`, `delete`, `all` and `use` are everywhere, so they count only before a path or after a name like `router`.
_A_PATH = r"""(?:<[^(\n]*>)?\(\s*\[?['"`](?:[/*]|\$\{\w*(?i:url|api|base|path|prefix)|[\w-]+/)"""
_ON_A_ROUTER = "|".join(rf"(?<={name}\.)" for name in ("outer", "outes", "[aA]pp", "[aA]pi", "erver", "lient", "http"))
_COMMON_NAME = "(?:get|delete|all|use)"
CALLED_VERB = rf"\.(?:(?:post|put|patch|route)[(<]|(?={_COMMON_NAME}[(<])(?:\w+{_A_PATH}|{_ON_A_ROUTER}))"
_CAPITAL_VERB = r'\.(?:(?:GET|POST|PUT|PATCH|DELETE)\(|(?:Any|Group)\("/)'
_PASSED_ROUTER = r"\((?:app|router|server)(?:, ?\w+)*\);?\r?\n"
_ROUTE_OBJECT = r"path: [^{}]{0,200}\b(?:element|Component|lazy|children):"
_BUILDS_URL_IN_SCRIPT = (
    r""": ["'`]/[\w:]""",
    r"(?:URL|Url)\b[^\n]*http",
    r"\}/[\w$`]",
    r"""=> ["'`]/\w""",
    r"""return ["'`]/\w""",
    r"Url\w{0,20}(?:\(|(?:: string)? =)",
    r"URL\w{0,20}(?:\(| =)",
    r"ndpoint\w{0,20}(?:\(| =)",
    r"""esource\w{0,20}(?:: string)? = ["'`]""",
)
_BUILDS_URL_IN_PYTHON = (r"""= ["']/(?:api|v\d)\b""", r"""return f?["'](?:/\w|\{[\w.]+\}/)""")

ROWS = (
    Entry(
        "routes.constants",
        (*PYTHON, *SCRIPT, *GO, *JVM, Family.CSHARP, Family.SWIFT, Family.RUST),
        (r"""= ["'`](?:/[\w:{<]|api\b|v\d\b)""",),
    ),
    Entry("routes.constants", SCRIPT, _BUILDS_URL_IN_SCRIPT),
    Entry("routes.constants", PYTHON, _BUILDS_URL_IN_PYTHON, reads_tests=True),
    Entry(
        "routes.django", PYTHON, (r"urlpatterns(?: *\+?=|\.|:)", "ROOT_URLCONF *=", r"urls import [^\n]*(?:path|url)\b")
    ),
    Entry("routes.django_rest", PYTHON, ("rest_framework", r"outer\.register\(", "lookup_field =")),
    Entry(
        "routes.flask", PYTHON, (_DECORATED_VERB, r"Flask\b", r"Quart\(", "lueprint", "add_url_rule", "add_resource")
    ),
    Entry("routes.fastapi", PYTHON, (_DECORATED_VERB, "FastAPI", "APIRouter", "include_router", "add_api_route")),
    Entry("routes.express", SCRIPT, ("express[\"'-]", CALLED_VERB, _PASSED_ROUTER)),
    Entry("routes.hono", SCRIPT, ("Hono", CALLED_VERB, r"\.(?:basePath|openapi)\(")),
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
    Entry("routes.gin", GO, ("gin-gonic/", _CAPITAL_VERB)),
    Entry("routes.echo", GO, ("labstack/echo", _CAPITAL_VERB)),
    Entry("routes.chi", GO, ("go-chi/", r'\.(?:Get|Post|Put|Patch|Delete|Route|Mount)\("/')),
    Entry("routes.gorilla", GO, ("gorilla/mux", r"\.(?:Handle(?:Func)?\(\"|Subrouter\(|Methods\()")),
    Entry("routes.net_http", GO, ("ServeMux", r"\.Handle(?:Func)?\(")),
    Entry("routes.spring", JVM, (r"@(?:Get|Post|Put|Patch|Delete|Request)Mapping", r"@(?:Rest)?Controller\b")),
    Entry("routes.laravel", PHP, ("Route::", "withRouting", r"\$router->"), r"/routes/.*\.php$"),
    Entry("routes.drupal", PHP, (), r"\.routing\.yml$"),
    Entry("routes.axum", RUST, ("Router", r"\.(?:nest|merge|route)\(")),
    Entry("routes.actix", RUST, ("actix_web",)),
    Entry(
        "routes.rocket",
        RUST,
        (r"#\[(?:rocket::)?(?:get|post|put|patch|delete|head|options|route)\(", r"routes!", r"\.mount\("),
    ),
    Entry("routes.rails", RUBY, (), r"/config/routes(?:/.*)?\.rb$"),
    Entry(
        "routes.aspnet",
        CSHARP,
        (r"Controller\b", r"\[(?:Http|Route)", r"\.Map[A-Z(]", "WebApplication", "RouteBuilder"),
    ),
    Entry("routes.vapor", (Family.SWIFT,), ("import Vapor",)),
    Entry("routes.symfony", PHP, (r"Routing\\(?:Attribute|Annotation)\\Route\b",)),
    Entry("routes.razor_pages", CSHARP, (r"@page\b",), r"/Pages/.*\.cshtml\.cs$"),
    Entry("routes.fastify", SCRIPT, ("astify", CALLED_VERB, r"\.register\([^\n]{0,200}prefix")),
    Entry("routes.koa", SCRIPT, ("koa[\"'/-]", CALLED_VERB, _PASSED_ROUTER, r"\.routes\(\)")),
    Entry("routes.jax_rs", JVM, (r"ws\.rs\.", r"implements \w+(?:Resource|Api|API|Endpoint)\b")),
    Entry("routes.ktor", (Family.KOTLIN,), (r"io\.ktor\.(?:server\.)?(?:routing|resources|locations)",)),
)
