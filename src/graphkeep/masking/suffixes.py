"""How files are written, by their suffixes: what the languages state, and the same for files of no language.

A file's whole name stands for the suffix that it lacks.
"""

from collections.abc import Callable

from graphkeep import languages
from graphkeep.core.text import word_set
from graphkeep.languages.entry import Lexical

OTHER_FILES = Lexical(
    other_code="""groovy gradle pl pm r jl ps1 clj erl hs ml fs vb nix tf hcl bicep sql proto graphql prisma html htm
    twig css scss jenkinsfile""",
    shell="zsh ksh fish bat cmd mk dockerfile containerfile makefile justfile procfile",
    hash_comments="pl pm r jl ps1 nix tf hcl",
    dash_comments="sql hs",
    slash_comments_too="tf hcl",
    dollar_holes="groovy gradle jenkinsfile pl pm ps1 tf hcl nix",
    bound_attributes="html",
    settings="zsh",
    pages="html css less svg twig sql haml slim jinja hbs liquid njk ejs pug",
    interpreters=(("perl", "pl"),),
)
_ALL = [*(entry.lexical for entry in languages.TABLE), OTHER_FILES]


def _stated(field: Callable[[Lexical], str]) -> frozenset[str]:
    return word_set(" ".join(map(field, _ALL)))


_INDEXED = {suffix for entry in languages.TABLE for suffix in entry.suffixes}
SHELL = _stated(lambda rules: rules.shell)
CODE = (_stated(lambda rules: rules.other_code) | _INDEXED) - SHELL
JSON = word_set("json jsonc json5 jsonl ipynb tfstate")
SETTINGS = word_set(
    """yml yaml toml ini cfg conf cnf config properties env tfvars xml plist xcconfig service neon csproj props pubxml
    resx targets"""
)
INTERPRETERS = {program: suffix for rules in _ALL for program, suffix in rules.interpreters}

HASH_COMMENTS = _stated(lambda rules: rules.hash_comments)
DASH_COMMENTS = _stated(lambda rules: rules.dash_comments)
NO_SLASH_COMMENTS = (HASH_COMMENTS | DASH_COMMENTS) - _stated(lambda rules: rules.slash_comments_too)
DOLLAR_HOLES = _stated(lambda rules: rules.dollar_holes)
HASH_HOLES = _stated(lambda rules: rules.hash_holes)
BACKSLASH_HOLES = _stated(lambda rules: rules.backslash_holes)
HOLES_IN_SINGLE_QUOTES = _stated(lambda rules: rules.holes_in_single_quotes)
LOWER_CASE_VARIABLES = _stated(lambda rules: rules.lower_case_variables)
ANNOTATIONS = _stated(lambda rules: rules.annotations)
BOUND_ATTRIBUTES = _stated(lambda rules: rules.bound_attributes)

SETTINGS_AS_CODE = _stated(lambda rules: rules.settings)
DATA_AS_CODE = SETTINGS_AS_CODE | _stated(lambda rules: rules.data)
DECLARATION_ENDINGS = tuple(f".{suffix}" for suffix in _stated(lambda rules: rules.declarations))
WRAPPERS = _stated(lambda rules: rules.wrappers)
PAGE_ENDINGS = tuple(f".{suffix}" for suffix in _stated(lambda rules: rules.pages))
