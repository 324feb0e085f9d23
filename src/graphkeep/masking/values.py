"""Whether a value is a secret, given what its name says."""

import re

from graphkeep.core.text import word_set
from graphkeep.masking.mark import MASK
from graphkeep.masking.names import Evidence, words_in

# The start of a longer value tells enough.
JUDGED_CHARS = 300
MIN_CHARS = 3
MIN_MIXED_CHARS = 6
MIN_RANDOM_CHARS = 16
# A name is made of words, and seldom changes between letters, digits and capitals.
WORD_SHARE = 0.7
# Fewer words do where its pieces are this long on average, as in `PBKDF2SHA1PasswordHasher`.
LONG_PIECE_CHARS = 3.3
WORD_SHARE_OF_LONG_PIECES = 0.5
MIN_CHANGES = 4
CHARS_PER_CHANGE = 7
# Some generators draw from the space too.
CHARS_PER_SPACE = 20

# JSON and properties spell other scripts so.
ESCAPED_LETTER = re.compile(r"\\u(?!00[0-7])[\da-fA-F]{4}")
CHANGE = re.compile(r"\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z])")
DIGITS_INSIDE = re.compile(r"[A-Za-z]\d++(?=[A-Za-z])")
PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
SPOKEN = re.compile(
    r"(?i:(?=.*[aeiouy])(?!.*[^aeiouy]{5}))[A-Za-z][a-z]{2,}|[A-Z]{5,}|To|I[dfns]|O[fnr]|A[st]|By|No|Up"
)
ALPHABET = re.compile(r"(?i)abcdefgh|jklmn|stuvw|aabb?cc?d")
# Checksums, publishable keys, and images in base64.
PUBLIC_STARTS = ("sha1-", "sha256-", "sha384-", "sha512-", "pk_", "iVBOR", "/9j/", "R0lGOD", "UklGR", "PHN2Zy")
PLACEHOLDER = re.compile(
    r"<[^<>]*>|\[[\w ]*\]|.*(?:\{\{.*\}\}|\{%.*%\}|<%.*%>)[^{}]*|[$#%@]?\{[\w.:!\[\] -]*\}"
    r"|\$\(.*\)|[#$]\{.*\}|\$[A-Z_][A-Z_\d]*|\$\d|%(?:\(\w+\))?[a-z]|%[\w():]+%|:[a-z_]+|@[a-z_]*p[aw][a-z_]*|@\w+@|__\w+__"
    r"|(?i:(?:your|insert|enter)[-_ ].*|.*[-_ ]here|x+)|.*\.\.\."
)
LOCATION = re.compile(
    r"(?:~|\.{1,2}|[A-Z]:)?[/\\][\w./\\{}:<>*@ -]*|(?:https?|file|classpath|op|arn|env|vault|workspace|npm):\S*"
    r"|[\w./-]+\.(?:pem|key|p8|p12|jks|json|ya?ml|txt|html?|php|py|[jt]sx?|png|svg)|[a-z_-]+(?:/[a-z_-]*)+"
)
DOTTED_NAME = re.compile(r"[a-z_]+\.[a-z_]+(?:\.[A-Za-z_]\w*)+")
VERSION = re.compile(r"[\^~>=<v ]*\d+(?:\.[\dx*]+)+(?:[-+, ][\w.<>= -]+)?")
# Selectors, patterns and rules of validation.
NOTATION = re.compile(
    r"[#.][a-z_-]*(?:pass|pw|secret|key|token)[a-z_-]*|[a-z]*\[[a-z-]+=.*\]|\^.*\$|.*\b(?:required|nullable|sometimes)\b.*|(?:min|max):\d+"
)
KEYWORDS = word_set(
    """true false yes no on off none null nil undefined string str text bytes int integer number bool boolean any object
    optional hashed hidden encrypted redacted masked filtered bearer basic digest auto inherit write read todo unset
    token key"""
)
TECHNICAL = re.compile(
    r"(?i)(?:sha|md|utf|base|oauth|[hrep]s|x|u?int|float|argon|pbkdf|ed|ipv|aes|rsa|ecdsa|http|tls|ssl|ec|s|v|i|auth|latin"
    r"|password|pass|token|key|secret|field|user|u|fido)[-_]?\d{1,3}(?:id)?(?!\d)|x509|ed25519|2fa"
)
SENTENCE_WORDS = word_set(
    "the a an is are be not no must should to of for or and in with your you was has cannot password passwords token"
)
# What a name and the label that spells it may differ by, as in `API_KEY = "X-Api-Key"`.
LABEL_WORDS = word_set("x key field param header attr name pref extra prop user http auth self this cls")
SECRET_WORDS = word_set("password passwords passwd pass pwd secret secrets token key apikey")


def is_random(value: str) -> bool:
    value = value[:JUDGED_CHARS]
    if len(value) < MIN_RANDOM_CHARS or len(CHANGE.findall(value)) < max(MIN_CHANGES, len(value) / CHARS_PER_CHANGE):
        return False
    if len(DIGITS_INSIDE.findall(value)) >= max(MIN_CHANGES - 1, len(value) / CHARS_PER_SPACE):
        return not ALPHABET.search(value)
    pieces = PIECE.findall(value)
    chars = sum(map(len, pieces))
    share = WORD_SHARE_OF_LONG_PIECES if chars >= LONG_PIECE_CHARS * len(pieces) else WORD_SHARE
    return sum(map(len, filter(SPOKEN.fullmatch, pieces))) < share * chars and not ALPHABET.search(value)


def is_secret(value: str, evidence: Evidence, name: str = "") -> bool:
    if MASK in value or len(value := value.strip()[:JUDGED_CHARS]) < MIN_CHARS:
        return False
    if "\\u" in value:
        value = ESCAPED_LETTER.sub("é", value)
    is_spaced = " " in value
    if (
        value.count(" ") <= len(value) // CHARS_PER_SPACE
        and "://" not in value
        and value.isascii()
        and is_random(value)
    ):
        return not value.startswith(("{{", "${", "^", *PUBLIC_STARTS))
    if evidence is Evidence.FAINT or _is_no_value(value):
        return False
    if is_spaced:
        return evidence is Evidence.SURE and not _is_sentence(value, name)
    return _is_mixed(value) or (evidence is Evidence.SURE and not _is_label(value, name))


def _is_no_value(value: str) -> bool:
    if value.lower() in KEYWORDS or not re.search(r"[A-Za-z\d]", value):
        return True
    return any(form.fullmatch(value) for form in (PLACEHOLDER, LOCATION, VERSION, NOTATION))


def _is_mixed(value: str) -> bool:
    """Digits count unless they belong to a term such as `sha256`."""
    if DOTTED_NAME.fullmatch(value) or not value.isascii() or _names_variable(value):
        return False
    rest = "-".join(part for part in re.split(r"[-_./:]", value) if not TECHNICAL.fullmatch(part))
    has_both = re.search(r"\d", rest) and re.search(r"[A-Za-z]", value)
    return len(value) >= MIN_MIXED_CHARS and bool(has_both) and not re.search(r"[(\[{<].*[)\]}>]", value)


def _is_sentence(value: str, name: str) -> bool:
    """People do choose a few plain words as a signing secret or a passphrase."""
    if re.fullmatch(r"[A-Za-z]+ \d+\W?", value) or (name.lower().endswith("secret_key") and value.count(" ") > 1):
        return False
    if not value.isascii() or value[0].isupper() or value[-1] in ".:?…" or re.search(r"[=(<{%]", value):
        return True
    return not re.search(r"(?i)secret|phrase", name) and not SENTENCE_WORDS.isdisjoint(value.split())


def _is_label(value: str, name: str) -> bool:
    """The name once more, or the name of a setting, a header or a translation."""
    words = words_in(value)
    if not value.isascii():
        return not words
    own, named = ([word for word in each if word not in LABEL_WORDS] for each in (words, words_in(name)))
    if "".join(own) == "".join(named) or (len(words) > 1 and set(own) <= set(named)):
        return not re.search(r"[\d!@#$%]", value)
    is_name = re.fullmatch(r"[\w-]+(?:(?:\.|::?)[\w-]+)+|[Xx]-[\w-]+|--[a-z-]+", value)
    return _names_variable(value) or (bool(is_name) and not SECRET_WORDS.isdisjoint(words))


def _names_variable(value: str) -> bool:
    return bool(re.fullmatch(r"[A-Z][A-Z\d]*(?:_[A-Z][A-Z\d]*)+", value)) and not SECRET_WORDS.isdisjoint(
        words_in(value)
    )
