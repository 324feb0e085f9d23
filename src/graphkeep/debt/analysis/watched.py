"""The files on which findings depend: the indexed ones, those that may name or use code, and the rules."""

import re

from graphkeep import languages
from graphkeep.core.config.loading import config_texts, read_project_text
from graphkeep.core.config.model import CONFIG_NAME
from graphkeep.workspace.contents import staged_texts
from graphkeep.workspace.git_index import index_entries
from graphkeep.workspace.listing import INSTALLED
from graphkeep.workspace.workspace import Workspace

RULES_FOLDER = "graphkeep-rules"

# Templates and notebooks that import code. Some are indexed as well.
EMBEDDING_SUFFIXES = frozenset("vue svelte astro mdx marko riot ipynb pyx coffee templ".split())
CODE_SUFFIXES = EMBEDDING_SUFFIXES | frozenset("py pyi ts tsx mts cts js jsx mjs cjs go".split())
# Manifests, pages, and what deploys or runs things.
SIGN_SUFFIXES = frozenset(
    """
    bash bat bazel bzl cfg cmd conf cron cypher dockerfile ejs erb gohtml hbs hcl htm html in ini j2 jinja jinja2 json
    json5 jsonc liquid mk nix njk ps1 pug service sh spec tf tmpl toml tpl twig typed xml yaml yml
    """.split()
)
SIGN_NAMES = re.compile(
    r"(?:Docker|Container|Proc|[Mm]ake|GNUmake|[Jj]ust|Jenkins|Earth|Tilt|Snake)file.*|BUILD|crontab|\.flaskenv"
    r"|\.(?:babel|eslint|lintstaged|mocha|nyc|parcel|postcss|prettier|swc|tap)rc"
)
COMMAND_FOLDERS = ("bin", "scripts", "script", ".husky")
# Data, which names no code and can be large.
DATA = re.compile(
    r"(?:^|/)(?:locales?|i18n|translations|fixtures|testdata|__snapshots__|\.graphkeep|\.claude|\.vscode|\.idea)/"
    r"|[-.]lock\.\w+$|(?:^|/)tests?/.*\.(?:json|xml|html)$"
)
# These name no code, and the words of a scan are cached.
SECRETS = (
    r"(?i)^\.?secrets/|(?<!workflows)(?:^|[/.])(?:secrets?|credentials)(?:\.\w+)?\.(?:ya?ml|toml|ini|cfg|conf|xml)$"
    r"|(?:^|/)(?:auth|token|key|[^/]*(?:secret|credential|service[-_]?account|adminsdk|keyfile|\.tfvars)[^/]*)\.json$"
)
# With more source left out by `scope` or `exclude`, reading it would undo the point of leaving it out.
MAX_LEFT_OUT = 5000


def embeds_code(path: str) -> bool:
    return path.rpartition(".")[2] in EMBEDDING_SUFFIXES


def is_foreign_code(path: str) -> bool:
    return path.rpartition(".")[2] in CODE_SUFFIXES


def _is_command(path: str) -> bool:
    folder, _, name = path.rpartition("/")
    return "." not in name and folder.rpartition("/")[2] in COMMAND_FOLDERS


def is_sign(path: str) -> bool:
    name = path[path.rfind("/") + 1 :]
    suffix = name[name.rfind(".") + 1 :]
    is_kind = suffix in SIGN_SUFFIXES or suffix in EMBEDDING_SUFFIXES or SIGN_NAMES.fullmatch(name) or _is_command(path)
    return bool(is_kind) and not (DATA.search(path) or INSTALLED.search(path) or re.search(SECRETS, path))


def sees_all_users(workspace: Workspace) -> bool:
    """Source that the config keeps out of the graph still uses what is in it, and so is read as text."""
    return len(workspace.listing.paths) - len(workspace.paths) <= MAX_LEFT_OUT


def unindexed_paths(workspace: Workspace) -> list[str]:
    listing, indexed = workspace.listing, set(workspace.paths)
    left_out = [path for path in listing.paths if path not in indexed] if sees_all_users(workspace) else []
    others = set(listing.everything).difference(listing.paths)
    return [*left_out, *(path for path in others if is_sign(path) and languages.entry_for(path) is None)]


def watched_paths(workspace: Workspace) -> list[str]:
    return [path for path in (*workspace.paths, *unindexed_paths(workspace)) if path.isprintable()]


def policy_texts(workspace: Workspace) -> dict[str, str]:
    """The config files and the team's rule files, by name, also those that a sparse checkout leaves out."""
    root, texts = workspace.root, config_texts(workspace.root)
    for file in sorted((root / RULES_FOLDER).glob("*.cypher")):
        name = f"{RULES_FOLDER}/{file.name}"
        texts[name] = read_project_text(root, name)
    if "graphkeep" in workspace.listing.joined_absent and (
        absent := list(filter(is_policy_file, workspace.listing.absent))
    ):
        texts |= staged_texts(root, {path: entry.content for path, entry in index_entries(root, absent).items()})
    return texts


def is_policy_file(path: str) -> bool:
    return path == CONFIG_NAME or (path.rpartition("/")[0] == RULES_FOLDER and path.endswith(".cypher"))


def is_setting(path: str) -> bool:
    return path == CONFIG_NAME or path.startswith(RULES_FOLDER + "/")
