"""How strings, manifests and commands name a language's files, modules and libraries, and what a path tells of a file.

A language states that as `NAMING` in its `naming.py`. Any text may name any language's code, so all of them apply.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from graphkeep import languages
from graphkeep.languages.names import Family

if TYPE_CHECKING:
    from graphkeep.languages.pointers import Pointers
    from graphkeep.languages.scan.record import Mentions

# Of the engines whose templates are no language's source.
TEMPLATE_SUFFIXES = frozenset(
    """
    arb builder dtl eex ejs eta ftl ftlh ftlx gohtml gotmpl gsp haml handlebars hbs heex htm html j2 jade jb jbuilder
    jinja jinja2 jsp jspf jspx jte kte latte leex liquid mako mjml mustache njk nunjucks peb prawn pt pug qtpl rabl rsb
    scriban slim tag tagx tera tmpl tpl twig vm vtl xhtml
    """.split()
)
# Such a file is a template where it lies among them, as the text of a mail does.
TEXT_SUFFIXES = frozenset("atom csv email eml ics md rss rst sql subject tex text txt".split())
TEMPLATE_FOLDER = r"(?i)(?:^|/)(?:[\w.-]*templates?|views?|jinja2|e?mails?)/"
# Manifests, settings, schemas, layouts of windows, and what deploys or runs things.
SIGN_SUFFIXES = """
    appxmanifest asax ascx ashx asmx aspx axaml bat bazel bicep bpmn bzl cfg cmake cmd conf config cron cypher desktop
    dockerfile drl factories feature fsproj fxml gql gradle graphql graphqls groovy hcl hocon imports in ini json json5
    jsonc just master mk neon nix nomad plist pro properties props proto ps1 psm1 robot service spec targets tf tld toml
    ui vbproj wsdl wsgi xaml xib xml xsl xslt yaml yml zsh
"""
# These follow the suffix that tells what a file is, as in `phpunit.xml.dist`.
EXAMPLE_SUFFIXES = frozenset("dist example sample template".split())
SIGN_NAMES = (
    r"(?:Docker|Container|Proc|[Mm]ake|GNUmake|[Jj]ust|Jenkins|Earth|Tilt|Snake|Caddy)file.*|BUILD"
    r"|crontab|artisan|\.htaccess|\.?env(?:\.\w+)?\.(?:dist|example|sample|template)|(?:example|sample)\.env"
)
COMMAND_FOLDERS = ("bin", "exe", "libexec", "scripts", "script", ".husky", ".githooks")
# Each file there is named for an interface, and lists the classes that provide it.
PROVIDER_FOLDER = "META-INF/services"
SCRIPT_SUFFIXES = frozenset("bash cjs js jsx mjs mts php ps1 py rb sh ts tsx".split())
# Where a project tells people of its scripts.
GUIDE_NAMES = r"(?:README|CONTRIBUTING|DEVELOP\w+|HACKING|INSTALL|AGENTS|CLAUDE)(?:\.(?:md|rst|adoc|txt))?"
BACKUP_ENDINGS = (".bak", ".backup", ".old", ".orig", ".rej", ".save", ".tmp", "~")
# Data, which names no code and can be large.
DATA = (
    r"(?:^|/)(?:fixtures|testdata|__snapshots__|\.graphkeep|\.claude|\.vscode|\.idea)/"
    r"|[-.]lock\.\w+$|(?:^|/)tests?/.*\.(?:json|xml|html)$|[._-]baseline\.json$|(?:^|/)POTFILES\.in$"
)
TRANSLATIONS = r"(?:^|/)(?:locales?|i18n|translations)/|[mM]essages_\w+\.properties$"
# These name no code, and the words of a scan are stored.
SECRETS = (
    r"(?i)^\.?secrets/|(?<!workflows)(?:^|[/.])(?:secrets?|credentials)(?:\.\w+)?"
    r"\.(?:ya?ml|toml|ini|cfg|conf|xml|config|neon|properties|plist)$"
    r"|(?:^|/)(?:key|keystore|signing|local)\.properties$|(?:^|/)(?:nuget|connectionstrings)\.config$"
    r"|(?:^|/)(?:auth|token|key|[^/]*(?:secret|credential|service[-_]?account|adminsdk|keyfile|\.tfvars)[^/]*)\.json$"
)
GENERATED_PATHS = (
    r"(?:^|/)(?:_*[gG]enerated_*|generated-sources|_?vendor(?:ed)?|third[_-]?party|[tT]hirdParty)/"
    r"|\.(?:gen|generated|pb|pb\.gw|g|g\.i|freezed|[dD]esigner)\.\w+$|_pb\.(?:[jt]s|rb)$"
)
SUPPORT_PATHS = (
    r"(?:^|/)(?:__fixtures__|__testfixtures__|fixtures|_*mocks_*|cypress|\w+-tests?|tests?[_-]\w+|testutils?"
    r"|[\w.]+\.Benchmarks?|test[_-](?:utils|helpers))/"
    r"|\.(?:stories|story|bench|cy|e2e|e2e-spec|mock|fixture)\.\w+$"
)
MIGRATION_PATHS = (
    r"(?:^|/)(?:(?:\w+[_.-])?[Mm]igrations?|\w+Migrations|migrate|db/changelog)/"
    # Each tool puts a date, a time or a version at the start of the name.
    r"|(?:^|/)(?:(?:Version|m_?)?(?:20\d\d[-_]?[01]\d[-_]?[0-3]\d|1\d{12}[-_])|[VU]\d[\d_.]*__)[^/]*$"
)

_EMBEDDING = frozenset(suffix for entry in languages.TABLE for suffix in entry.embedding_suffixes)
_SIGNS = _EMBEDDING.union(TEMPLATE_SUFFIXES, SIGN_SUFFIXES.split(), *(entry.sign_suffixes for entry in languages.TABLE))
_NAMED_SOURCES = frozenset(name for entry in languages.TABLE for name in entry.names)


class Naming(NamedTuple):
    """A field whose comment starts with "pattern" is a regular expression. An empty one matches nothing."""

    # The files that are read as text.
    code_suffixes: str = ""  # a source with one of them still uses code if it is not indexed
    interpreters: str = ""  # pattern for the program in a `#!` line
    runners: str = ""  # pattern for the word of a command that stands before the module that it runs
    # Each adds what it finds: in any text, in code that is not parsed, and in a manifest or script.
    read_text: Callable[[str, "Mentions"], None] = lambda text, mentions: None
    read_code: Callable[[str, "Mentions"], None] = lambda text, mentions: None
    read_commands: Callable[[str, "Mentions"], str] = lambda text, mentions: text  # returns what it has not read
    # Whether the imports in a text with this path are the language's. The first language to say so has them.
    claims: Callable[[str], bool] = lambda path: False

    # What a path tells. Each is a pattern that is searched in it.
    generated_paths: str = ""
    support_paths: str = ""  # of what serves the tests
    migration_paths: str = ""

    # The rest is for a language whose modules are named by their paths.
    suffixes: str = ""  # pattern, without the dot
    declaration_suffixes: str = ""  # pattern for those of files that only describe a module
    index_stem: str = ""  # the name, without a suffix, of the file that stands for its folder
    quotes_bare_paths: bool = True  # its own strings may name a file without its suffix
    # The source that a path means from a folder, when it is not spelled in full.
    file_at: Callable[["Pointers", str, str], str | None] = lambda pointers, folder, path: None
    # The files that a dotted name means from some file, each with the members that follow the module's name.
    dotted: Callable[["Pointers", str, str], list[tuple[str, str]]] = lambda pointers, origin, name: []
    # What a specifier may mean that the resolver could not place.
    guess: Callable[["Pointers", str], list[str]] = lambda pointers, specifier: []
    loaded_with: Callable[[str], list[str]] = lambda path: []  # the files that loading this one loads too
    run_with: Callable[[str], list[str]] = lambda path: []  # those that running it does
    passes_on_imports: Callable[[str], bool] = lambda path: True  # whether a file offers what it imports on purpose
    is_package: Callable[[str], bool] = lambda path: False  # whether the modules beside a file are its members
    module_export: str = ""  # the name under which a module that has no such export is imported whole
    place_attributes: tuple[str, ...] = ()  # those of a package by which code finds the modules in it

    # Libraries.
    library_separators: tuple[str, ...] = ("/", ".", "::")  # between a library's name and a part of it
    standard_prefix: str = ""  # may stand before the name of a standard module
    distribution_prefix: str = ""  # pattern for what a distribution's name has before the name that is imported


@cache
def naming_of(family: Family) -> Naming:
    module = languages.optional_module(family, "naming")
    naming: Naming = module.NAMING if module else Naming()
    return naming


@cache
def namings() -> list[Naming]:
    return [naming_of(family) for family in languages.FAMILIES if languages.optional_module(family, "naming")]


def any_of(patterns: Iterable[str]) -> str:
    return f"(?:{'|'.join(filter(None, patterns)) or '(?!)'})"


@cache
def _code_suffixes() -> frozenset[str]:
    return _EMBEDDING.union(*(naming.code_suffixes.split() for naming in namings()))


@cache
def _pattern(shared: str, field: str) -> re.Pattern[str]:
    return re.compile(any_of([shared, *(getattr(naming, field) for naming in namings())]))


def embeds_code(path: str) -> bool:
    return path.rpartition(".")[2] in _EMBEDDING


def is_code(path: str) -> bool:
    """In a language whose dead code is found, or able to import from one."""
    return path.rpartition(".")[2] in _code_suffixes()


def is_template(path: str) -> bool:
    """Of an engine that is no language here. A plain page counts too."""
    suffix = path.rpartition(".")[2]
    return suffix in TEMPLATE_SUFFIXES or (suffix in TEXT_SUFFIXES and re.search(TEMPLATE_FOLDER, path) is not None)


def is_guide(path: str) -> bool:
    """It may show that a script or a template is meant to be there, and keeps no code alive."""
    return re.fullmatch(GUIDE_NAMES, path.rpartition("/")[2]) is not None


def original_of(path: str) -> str:
    """What a file is a backup of, if it is one."""
    if not path.endswith(BACKUP_ENDINGS):
        return ""
    return path[:-1] if path.endswith("~") else path.rpartition(".")[0]


def is_sign(path: str) -> bool:
    """Whether a file tells what is used without being source. A hook asks, so this loads no language."""
    if original := original_of(path):
        return languages.is_indexed(original) or is_sign(original)
    if not _is_of_sign_kind(path) or re.search(DATA, path) or re.search(SECRETS, path):
        return False
    return not re.search(TRANSLATIONS, path) or (is_template(path) and re.search(TEMPLATE_FOLDER, path) is not None)


def _is_of_sign_kind(path: str) -> bool:
    folder, _, name = path.rpartition("/")
    stem, dot, suffix = name.rpartition(".")
    if suffix in EXAMPLE_SUFFIXES and "." in stem:
        suffix = stem.rpartition(".")[2]
    if dot and (suffix in _SIGNS or is_template(path)):
        return True
    if not dot and (name in _NAMED_SOURCES or folder.rpartition("/")[2] in COMMAND_FOLDERS):
        return True
    return folder.endswith(PROVIDER_FOLDER) or _sign_name().fullmatch(name) is not None


@cache
def _sign_name() -> re.Pattern[str]:
    projects = [project for entry in languages.TABLE for project, _ in entry.projects]
    return re.compile(any_of([SIGN_NAMES, GUIDE_NAMES, *projects, *(entry.sign_names for entry in languages.TABLE)]))


def is_generated_path(path: str) -> bool:
    """Also of other people's code."""
    return _pattern(GENERATED_PATHS, "generated_paths").search(path) is not None


def is_support_path(path: str) -> bool:
    return _pattern(SUPPORT_PATHS, "support_paths").search(path) is not None


def is_migration(path: str) -> bool:
    return _pattern(MIGRATION_PATHS, "migration_paths").search(path) is not None


def is_declaration(path: str) -> bool:
    """Such a file is never run."""
    suffixes = naming_of(languages.family_of(path)).declaration_suffixes
    return bool(suffixes) and re.search(rf"\.(?:{suffixes})$", path) is not None


def family_importing_in(path: str) -> Family:
    """The one by whose rules the imports in an unparsed text are followed."""
    return next((family for family in languages.FAMILIES if naming_of(family).claims(path)), Family.NONE)


def plain_library_name(written: str) -> str:
    """As the graph spells a library that the config names."""
    for naming in namings():
        written = written.removeprefix(naming.standard_prefix)
    return written.replace("\\", ".")
