"""The secrets that only their place gives away: in a URL, a command line, SQL, or a well-known call."""

import re
from collections.abc import Iterator

from graphkeep.masking.document import Document, Span
from graphkeep.masking.expressions import argument_literal, literal_secrets, value_secrets
from graphkeep.masking.names import Evidence

_VALUE = (
    r"""(?:"(?P<double>[^"\n]{1,200})"|'(?P<single>[^'\n]{1,200})'|(?P<bare>[^\s"'`;|&\\<>-][^\s"'`;|&\\<>]{0,200}))"""
)
_READS_PASSWORD = r"(?:-stdin|--with-token|passwd|sudo -S|secret (?:create|set))"
_OPTIONS = r"(?:[^\n|;]|(?<=\\)\n){0,200}?\s"

# For each word, what follows from where it starts. A pattern is compiled only for a text that has its word.
AFTER_WORD = {
    "://": r"""://[^\s/:"'`]{0,100}:(?!\d{1,5}[/?])(?P<bare>[^\s"'`]{1,200})@(?=[\w${%\[#<])"""
    r"""|://(?P<user>[^\s/:@"'`]{6,200})@""",
    "jdbc:": r"""jdbc:oracle:\w+:\w+/(?P<bare>[^\s@"']{1,100})@""",
    "mysql": rf"mysql\w*(?= ){_OPTIONS}-p{_VALUE}",
    "mariadb": rf"mariadb[\w-]*(?= ){_OPTIONS}-p{_VALUE}",
    "mongo": rf"mongo\w*(?= ){_OPTIONS}-p ?{_VALUE}",
    "sshpass": rf"sshpass -p ?{_VALUE}",
    "redis-cli": rf"redis-cli{_OPTIONS}-a {_VALUE}",
    "sqlcmd": rf"sqlcmd{_OPTIONS}-P ?{_VALUE}",
    "login ": rf"login(?= ){_OPTIONS}-p {_VALUE}",
    "curl ": rf"""curl{_OPTIONS}(?:-u ?|--user[ =])["']?[^\s:"']{{0,100}}:(?P<bare>[^\s"'`\\]{{1,200}})""",
    "htpasswd -b": rf"htpasswd -b\w* \S+ \S+ {_VALUE}",
    "echo ": rf"echo (?:-\w )?{_VALUE} *\|(?=[^\n|]{{0,200}}{_READS_PASSWORD})",
    "identified ": r"(?i)identified (?:with \w+ )?by (?:\\?'(?P<single>[^'\\\n]{1,200})\\?'|(?P<user>\w+))",
    "password for ": r"(?i)password for \S+ ?= ?(?:\w+\()?'(?P<single>[^'\n]{1,200})'",
    "-securestring": rf"(?i)-SecureString (?:-\w+ )*{_VALUE}",
    "hooks.slack": r"hooks\.slack\.com/\w+/(?P<user>[\w/]{20,})",
    "key=": r"(?<=[?&])key=(?P<user>[\w.~%+/=-]{6,})",
    "&sig": r"&sig(?:nature)?=(?P<user>[\w.~%+/=-]{6,})",
    "bearer ": r"(?i)bearer (?P<user>[\w.~+/=-]{8,})",
    "basic ": r"Basic (?P<user>[A-Za-z\d+/]{6,}+={0,2})(?![\w-])",
}
# Go's address of a database has no scheme.
NETWORKS = ("@tcp(", "@unix(")
BEFORE_NETWORK = re.compile(r"""\w:([^\s:"'`][^\s"'`]{0,100})$""")

# For each word, the calls whose name has it, and which of their arguments is the secret.
CALLS = {
    "login": {r"log_?in": 1},
    "auth": {
        r"authenticate|\w*Basic_?Auth\w*|\w*DigestAuth|basic_auth|\w*PasswordAuthentication\w*|OAuth1?Handler": 1,
        "PlainAuth": 2,
    },
    "credential": {r"(?:Network|UsernamePassword|BasicAWS|AwsBasic|Plain)Credentials?(?:\.create)?": 1},
    "connect": {r"getConnection|mysqli?_p?connect|(?:\w*sql|MySQLdb)\.connect": 2},
    "pdo(": {"PDO": 2},
    "mysqli": {"mysqli": 2},
    "jwt": {r"(?i:jwt)(?:\.|::)(?:sign|verify|encode|decode)": 1},
    "hmac": {r"createHmac|hmac\.New": 1, r"hmac\.new|HMAC\d+": 0, "hash_hmac": 2},
    "create_": {r"create_(?:super)?user": 2},
    "wifi.": {r"WiFi\.begin": 1},
}
REST_OF_CALLEE = re.compile(r"[\w .:]{0,40}+(?=\()")


def positional_secrets(document: Document) -> Iterator[Span]:
    text = document.text
    for place, word in document.places_of(*AFTER_WORD, *NETWORKS, *CALLS):
        if word in AFTER_WORD and (match := re.compile(AFTER_WORD[word]).match(text, place)):
            yield from _value_of(document, match)
        elif word in NETWORKS and (password := BEFORE_NETWORK.search(document.before(place))):
            span = (place - len(password[1]), place)
            yield from value_secrets(document, span, document.opening_around(place), Evidence.SURE)
        elif word in CALLS and document.is_code and (callee := REST_OF_CALLEE.match(text, place)):
            yield from _argument_of(document, callee.end(), CALLS[word])


def _value_of(document: Document, match: re.Match[str]) -> Iterator[Span]:
    """A lone word before `@` is mostly a user's name, and one after `Bearer` mostly prose."""
    form = match.lastgroup or "bare"
    if document.suffix == "sql" or document.is_text(match.start()):
        opening = document.opening_around(match.start(form))
        evidence = Evidence.LIKELY if form == "user" else Evidence.SURE
        yield from value_secrets(document, match.span(form), opening, evidence, "password")


def _argument_of(document: Document, bracket: int, calls: dict[str, int]) -> Iterator[Span]:
    callee = document.before(bracket, 40)
    for pattern, position in calls.items():
        if re.search(rf"\b(?:{pattern})$", callee) and (literal := argument_literal(document, bracket, position)):
            # After a user object, the argument is more often the way of logging in.
            is_doubtful = "log" in pattern and argument_literal(document, bracket, 0) is None
            yield from literal_secrets(document, literal, Evidence.LIKELY if is_doubtful else Evidence.SURE, "password")
