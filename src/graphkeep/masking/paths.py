"""What a file's path says: how its text is written, and whether it is there to hold secrets."""

import re
from enum import Enum, auto

from graphkeep.core.text import word_set
from graphkeep.masking import suffixes
from graphkeep.masking.locales import TRANSLATION_FOLDERS


class Format(Enum):
    CODE = auto()  # a value stands in quotes, and a bare word is a name
    SHELL = auto()  # a bare value ends at a space
    SETTINGS = auto()  # a bare value ends with its line
    PROSE = auto()


# These follow the suffix that tells the format, as in `app.ini.j2`.
TEMPLATE_SUFFIXES = word_set("j2 jinja tpl tmpl in local bak orig old")
EXAMPLE_WORDS = word_set("example examples sample template dist schema")

SECRET_NAMES = word_set(
    """.envrc .flaskenv .npmrc .yarnrc .netrc _netrc .pypirc .pgpass .my.cnf .htpasswd htpasswd .git-credentials
    .dockercfg .s3cfg .boto .vault-token .vault_pass .dev.vars auth.json kubeconfig key.properties keystore.properties
    token.json local.settings.json shadow .htdigest .authinfo .terraformrc .sentryclirc .databrickscfg rclone.conf
    cookies.txt .bash_history .zsh_history .psql_history .mysql_history"""
)
SECRET_ENDINGS = ("/.docker/config.json", "/.kube/config", ".tfvars.json", ".tfstate.backup")
SECRET_SUFFIXES = word_set(
    """pem key p8 p12 pkcs12 pfx jks jwk keystore ppk kdbx keytab ovpn tfvars tfstate env secret secrets kubeconfig
    enc gpg pgp age"""
)
KEY_FILE_STARTS = ("id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "ssh_host_")
# A file that holds one value, and is named for it. Or the settings of one environment, without the usual dot.
SECRET_NAME = re.compile(
    r"(?:(?:db|root|admin|mysql|postgres|redis|smtp|api|access|auth|github|bot)[-_])*(?:password|token)\.txt"
    r"|.*deploy[-_]key|env\.(?:prod(?:uction)?|staging|dev(?:elopment)?|local)"
    r"|.*service[-_]?account(?:[-_]?key)?\.json"
)
SECRET_WORDS = ("secret", "secrets", "credentials", "creds", "passwords", "apikey", "apikeys", "privatekey")
SECRET_FOLDERS = word_set("secret secrets .secret .secrets .ssh")
# These say where a secret is kept, or what is done with it.
HANDLING_NAME = re.compile(r"action\.ya?ml|.*external[-_]?secrets?\.ya?ml")
PROSE_SUFFIXES = word_set("md mdx rst adoc")
TRANSLATION_NAME = re.compile(r"(?:\.(?:po|arb|xlf|resx|strings)|/strings\.xml|[mM]essages\w*\.properties)$")


def holds_secrets(path: str) -> bool:
    name = _name(path)
    stem, _, suffix = name.rpartition(".")
    if not EXAMPLE_WORDS.isdisjoint(_name_words(name)) or suffix == "pub" or suffix in PROSE_SUFFIXES:
        return False
    if is_manual_page(path):
        return False
    if name.startswith((".env.", ".env-", ".env_")) and not name.endswith(suffixes.DECLARATION_ENDINGS):
        return True
    if name in SECRET_NAMES or name.startswith(KEY_FILE_STARTS) or f"/{path}".endswith(SECRET_ENDINGS):
        return True
    if suffix in suffixes.CODE or suffix in suffixes.SHELL:
        is_named = stem.lstrip("._") in ("secret", "secrets", "local_secrets") or stem.endswith((".secret", ".secrets"))
        return is_named and suffix in suffixes.SETTINGS_AS_CODE
    is_of_rails = "/config/credentials/" in f"/{path}"
    has_secret_name = ("." in name and suffix in SECRET_SUFFIXES) or SECRET_NAME.fullmatch(name) is not None
    return is_of_rails or has_secret_name or is_named_for_secrets(path)


def is_manual_page(path: str) -> bool:
    """It may be about passwords or a list of them, which only its text tells."""
    return path.endswith(".txt") and ("/docs/" in f"/{path}" or "/doc/" in f"/{path}")


def is_named_for_secrets(path: str) -> bool:
    """By its own name or its folder's. Source of such a name may hold secrets or only handle them."""
    name, folder = _name(path), _name(path.rpartition("/")[0])
    is_about_them = (
        is_translation(path) or folder in ("workflows", "migrations", "migrate") or name.endswith(suffixes.PAGE_ENDINGS)
    )
    if is_about_them or HANDLING_NAME.fullmatch(name) or not EXAMPLE_WORDS.isdisjoint(_name_words(name)):
        return False
    if folder in SECRET_FOLDERS or name.startswith("client_secret") or "-adminsdk-" in name:
        return True
    return any(part.replace("-", "").replace("_", "").endswith(SECRET_WORDS) for part in name.split("."))


def is_translation(path: str) -> bool:
    return not TRANSLATION_FOLDERS.isdisjoint(path.lower().split("/")[:-1]) or bool(TRANSLATION_NAME.search(path))


def syntax_of(path: str, first_line: str) -> tuple[Format, str]:
    """The format, and the suffix that such a file usually has."""
    stem, *endings = _name(path).lstrip(".").split(".")
    endings = [ending for ending in endings if ending not in TEMPLATE_SUFFIXES and ending not in EXAMPLE_WORDS]
    if not endings and first_line.startswith("#!"):
        endings = [next((suffix for name, suffix in suffixes.INTERPRETERS.items() if name in first_line), "sh")]
    for suffix in (*endings[-1:], stem):
        if suffix in suffixes.CODE or suffix in suffixes.JSON:
            return Format.CODE, suffix
        if suffix in suffixes.SHELL:
            return Format.SHELL, suffix
        if suffix in suffixes.SETTINGS:
            return Format.SETTINGS, suffix
    return (Format.PROSE, endings[-1]) if endings else (Format.SETTINGS, "")


def _name(path: str) -> str:
    """A template that writes settings is as secret as they are, and is masked like them."""
    name = path.rpartition("/")[2].lower()
    written, _, wrapper = name.rpartition(".")
    if wrapper not in suffixes.WRAPPERS:
        return name
    suffix = written.rpartition(".")[2]
    return name if suffix in suffixes.CODE or suffix in ("text", "turbo_stream") else written


def _name_words(name: str) -> list[str]:
    return name.replace("-", ".").replace("_", ".").split(".")
