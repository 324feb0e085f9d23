"""Where each engine keeps its templates and components, and which of them a framework finds by their places alone."""

import re
from enum import Enum, auto
from typing import NamedTuple

from graphkeep.core.text import word_set

ROOT = re.compile(r"(?:^|(?<=/))(?:(?:[\w.-]*[_.-])?templates?|views?|jinja2|WEB-INF|Pages(?=/.*\.cshtml$))/", re.I)
ERROR_PAGES = r"(?i:(?:^|/)(?:[45][\dx]{2}(?:[_.]|$)|error\.))|^errors?/"
# A project puts its own version of a library's template under the library's folder.
PYTHON_OVERRIDES = (
    r"^(?:admin\w*|registration|account|socialaccount|allauth|mfa|usersessions|openid|django\w*|rest_framework\w*|drf\w+"
    r"|flatpages|comments|search/indexes|security|flask_\w+|wagtail\w*|oauth2_provider|two_factor|bootstrap\d?|cms|menu"
    r"|oscar|cotton|crispy\w*|tailwind|uni_form|templated_email|captcha|hijack|import_export|reversion|unfold|sqladmin"
    r"|appbuilder|pinax|notifications|invitations|email_confirmation|feeds|graphene|pipeline|compressor)/"
    r"|^(?:base|site_base|layout|index|sitemap\w*|robots|offline|maintenance)\."
)
RAILS_OVERRIDES = (
    r"^(?:devise|kaminari|doorkeeper|active_storage|active_admin|action_text|rails_admin|administrate|admin/application"
    r"|fields|avo|blazer|spree|madmin|rodauth\w*|clearance_mailer|passwordless|pwa|pagy|catalog|thredded)/"
    r"|^layouts/(?:.*/)?[^_/][^/]*$|(?:^|/)(?:index|show|new|edit|create|update|destroy)\.[^/]+$|(?:^|/)mailer/"
)
LARAVEL_OVERRIDES = (
    r"^(?:vendor|auth|api|profile|teams|flux|statamic)/|^(?:components/)?layouts/(?:app|guest)\."
    r"|^(?:app|navigation-menu|policy|terms)\."
)
RAZOR_CONVENTIONS = (
    r"(?:^|/)(?:_View(?:Start|Imports)|_Layout|_LoginPartial|_ValidationScriptsPartial|_ManageNav|_StatusMessage)\."
    r"|(?:^|/)(?:(?:Editor|Display)Templates|Components)/"
)
# No library looks for its templates there.
OWN_FOLDERS = word_set("components emails fragments includes layouts mail mails partials shared snippets")
# Such a file lies in the folder of a project whose framework finds all templates by their places.
HOSTS = ("ember-cli-build.js", "Chart.yaml", "cookiecutter.json", "copier.yml", "pelicanconf.py")
COMPONENT_FOLDERS = ("components", "livewire")
# With one of these libraries, each view in this folder is a page.
ROUTED_FOLDER, ROUTING_LIBRARIES = "pages", ("high_voltage", "Folio", "folio")
SERVED_FOLDER = r"(?:.*/)?(?:public|static|www|wwwroot)/"
# A web server runs any script of its kind that lies beside it.
SERVED_INDEX = "index.php"

COMPONENT_SUFFIXES = (".vue", ".svelte", ".astro")
# A router or a host finds these by their places, or Markdown may use them.
FOUND_BY_PLACE = re.compile(
    r"(?:^|/)(?:[pP]ages|layouts|content|global|islands|runtime|registry|theme|OgImage|storyblok|entrypoints)/"
    r"|(?:^|/)(?:[aA]pp|error)\.vue$|(?:^|/)(?:\+|__|\[)[^/]*$|\.(?:global|island|server|story|page|takumi)\.\w+$"
)
# Before SvelteKit marked its routes with a plus, each component there was one.
ROUTES = re.compile(r"(?:^|/)routes/(?:.*/)?[a-z_][^/]*$")
COMPONENT_MANIFEST = "package.json"
# The package offers files that it does not list, or its Markdown may use any component.
OPEN_PACKAGE = re.compile(r'"\./[^"]*\*[^"]*"\s*:|"(?:@slidev/cli|vitepress|unplugin-vue-markdown|mdsvex)"\s*:')


class Derived(Enum):
    """What a framework makes a template's name of."""

    ACTION_OR_RECORD = auto()
    COMPONENT_CLASS = auto()
    ANNOTATED_ACTION = auto()
    ACTION_OR_PAGE = auto()
    MODEL = auto()


class Engine(NamedTuple):
    files: str  # a pattern that is searched in a path
    implied: str = "(?!)"  # the same for its path from a root, where a framework or a library renders it
    derived_from: Derived | None = None
    drops_suffix: bool = True  # otherwise that depends on what renders it
    names_from_root: bool = False  # no name is relative to another template
    is_self_evident: bool = False  # its place shows that an application renders it


class Template(NamedTuple):
    path: str
    engine: Engine
    root: str  # the outermost folder from which it may be named, with its slash
    rooted: list[str]  # its path from each such folder

    @property
    def stem(self) -> str:
        return self.path.rpartition("/")[2].partition(".")[0]

    @property
    def suffix(self) -> str:
        return "." + self.path.rpartition("/")[2].partition(".")[2]

    @property
    def top(self) -> str:
        """The folder under the root that it lies in, if any."""
        top, slash, _ = self.rooted[0].partition("/")
        return top if slash else ""


ENGINES = (
    Engine(
        r"(?:^|/)app/views/.*\.(?:erb|haml|slim|jbuilder|jb|builder|rabl)$",
        RAILS_OVERRIDES,
        Derived.ACTION_OR_RECORD,
        is_self_evident=True,
    ),
    Engine(r"\.blade\.php$", LARAVEL_OVERRIDES, Derived.COMPONENT_CLASS, names_from_root=True),
    Engine(r"\.html\.twig$", r"^bundles/", Derived.ANNOTATED_ACTION, drops_suffix=False),
    Engine(r"\.cshtml$", RAZOR_CONVENTIONS, Derived.ACTION_OR_PAGE),
    Engine(
        rf"^(?!{SERVED_FOLDER}).*\.(?:html?|txt|j2|jinja2?|mako)$", PYTHON_OVERRIDES, Derived.MODEL, drops_suffix=False
    ),
    Engine(
        r"\.(?:twig|erb|haml|slim|hbs|handlebars|mustache|ejs|eta|pug|jade|njk|tera"
        r"|gohtml|gotmpl|tmpl|jsp|jspf|ftlh?|vm)$",
        r"(?:^|/)(?:layouts?\.|layouts/(?:main|default|application)\.)|^(?:index|bundles/.*)\.",
    ),
)
_ENGINE = re.compile("|".join(f"(?=.*?({engine.files}))" for engine in ENGINES))


def template_at(path: str) -> Template | None:
    roots = list(ROOT.finditer(path))
    if not roots or not (match := _ENGINE.match(path)) or not match.lastindex:
        return None
    return Template(path, ENGINES[match.lastindex - 1], path[: roots[0].end()], [path[root.end() :] for root in roots])


def is_implied(template: Template) -> bool:
    return any(re.search(f"{ERROR_PAGES}|{template.engine.implied}", name) for name in template.rooted)
