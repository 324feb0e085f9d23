"""How much a name says about its value. The last word decides: `db_password` holds one, `password_field` does not."""

import re
from enum import IntEnum
from functools import lru_cache

from graphkeep.core.text import word_set


class Evidence(IntEnum):
    NONE = 0
    FAINT = 1  # a random value is a secret
    LIKELY = 2  # so is one that mixes letters and digits
    SURE = 3  # so is any that is no label, message, path or placeholder


# Every name that is any evidence has one of these in it.
STEMS = ("pass", "pw", "psw", "secret", "token", "key", "auth", "cred", "salt", "psk", "pepper")

WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
PASSWORD = re.compile(
    r"\w*(?:password|passwd|pswd|passphrase|passcode|secret)|(?:db|my|pg|sql|admin|root|user|smtp|mail|ftp|store|key|require"
    r"|bind|wifi|mqtt)?(?:pass|pwd?|pword|psk)|(?:api|secret|access|private|app|auth)key|(?:auth|access|api)token|masterauth"
)
SECRET_KEYS = word_set(
    """api secret access private priv signing sign encryption encrypt crypto cipher aes hmac jwt master license licence
    auth app application consumer client account subscription shared admin service server write deploy
    stripe openai anthropic gemini aws azure google maps sendgrid mailgun twilio"""
)
WEAKER_HEADS = word_set("token tokens auth authorization credential credentials creds salt pepper passwords secrets")
# These may follow the word that decides, as in `SECRET_KEY_BASE`.
TRAILERS = word_set(
    """value val str string text bytes hex b base prod production dev development test testing staging live local
    default fallback fallbacks old new raw plain confirmation confirm again admin root v"""
)
# With one of these, a name is about a secret: a message, a flag, an action, or a field that takes one.
ABOUT = word_set(
    """forgot forgotten reset change changed update edit show hide toggle invalid wrong incorrect bad enter missing no
    is has use uses need needs require required requires allow enable label labels error errors err msg message messages
    hint title icon field column param header type kind event action route url get read prompt ask find fetch load
    generate create delete remove revoke validate min max existing on pref extra"""
)
# Tokens of a lexer, a language model or a list of pages, and passes of a compiler.
OTHER_SENSES = word_set(
    """start end begin next prev previous first last second current open close left right eof eos bos pad unk mask sep
    cls special stop page continuation cancellation injection design color syntax keyword operator render proxy by"""
)
# Palau, a folder, and the result of a test.
DOUBTFUL_NAMES = ("PW", "PWD", "PASS", "Pass")
PUBLIC = word_set("public pub publishable site cache")


def words_in(text: str) -> list[str]:
    return [word.lower() for word in WORD.findall(text)]


@lru_cache(maxsize=20_000)
def evidence_of(name: str) -> Evidence:
    words = words_in(name)
    while len(words) > 1 and words[-1] in TRAILERS:
        words.pop()
    if not words:
        return Evidence.NONE
    *qualifiers, head = words
    if head in ("token", "pass") and not OTHER_SENSES.isdisjoint(qualifiers[-1:]):
        return Evidence.NONE
    if _names_secret(name, qualifiers, head):
        is_doubtful = head == "keys" or not ABOUT.isdisjoint(qualifiers) or re.sub(r"-\d+$", "", name) in DOUBTFUL_NAMES
        return Evidence.LIKELY if is_doubtful else Evidence.SURE
    return _weaker_evidence(name, qualifiers, head)


def _names_secret(name: str, qualifiers: list[str], head: str) -> bool:
    is_key = head in ("key", "keys") and not SECRET_KEYS.isdisjoint(qualifiers[-1:])
    is_token = head == "token" and (name.isupper() or bool(words_in(name.rpartition(".")[2])[1:]))
    return is_key or is_token or PASSWORD.fullmatch(head) is not None


def _weaker_evidence(name: str, qualifiers: list[str], head: str) -> Evidence:
    is_followed = not {"password", "secret"}.isdisjoint(qualifiers[:1]) and name.isupper() and head not in ABOUT
    if head in WEAKER_HEADS or is_followed:
        return Evidence.LIKELY
    if head == "key" and PUBLIC.isdisjoint(qualifiers):
        return Evidence.LIKELY if name.isupper() else Evidence.FAINT
    return Evidence.NONE
