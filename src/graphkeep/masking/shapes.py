"""The secrets that their own shape gives away: issued tokens, private keys and random runs."""

import re
from collections.abc import Iterator

from graphkeep.masking.document import Document, Span
from graphkeep.masking.values import MIN_RANDOM_CHARS, PUBLIC_STARTS, is_random

MIN_UNNAMED_CHARS = 24
MIN_UNBROKEN_CHARS = 12
MAX_DIGIT_SHARE = 0.4
MAX_KEY_CHARS = 20_000

# Runs are sought in a copy of the text that has one letter for each class of character, which is far quicker.
_IN_RUN = bytes(120 if chr(c).isalnum() or chr(c) in "+/_-" else 32 for c in range(256))
_CLASSES = bytes(
    48 if chr(c).isdigit() else 65 if chr(c).isupper() else 97 if chr(c).islower() else 32 for c in range(256)
)
_DIGIT = ord("0")
RUN = re.compile(b"x" * MIN_RANDOM_CHARS + b"x*")
MIN_CAPITALS = 4

# How issuers begin their tokens.
ISSUED = re.compile(
    r"(?<![A-Za-z\d])(?:(?:AKIA|ASIA|ABIA|ACCA|A3T[A-Z\d])[A-Z\d]{16}\b|eyJ[\w-]{8,}+\.[\w.-]{8,}|SK[\da-fA-F]{32}\b|(?:bot)?\d{8,10}:AA[\w-]{30,}"
    r"|(?:[sr]k_(?:live|test|prod)_|gh[pousr]_|github_pat_|whsec_|xox[a-z]-|xapp-\d|GOCSPX-|AIza|ya29\.|AGE-SECRET-KEY-1)"
    r"[\w-]{10,}"
    r"|(?:sk-|gl[a-z]{1,6}[-_]|npm_|pypi-|hf_|do[opr]_v1_|shp(?:at|ca|pa|ss)_|sq0[a-z]{3}-|SG\.|hv[sbr]\.|dapi|dp\.[a-z]{2}\."
    r"|lin_api_|PMAK-|pul-|rubygems_|xkeysib-|sntry[su]_|sgp_|shippo_(?:live|test)_|pscale_|key-|NR[A-Z]{2}-|HRKU-|PMAT-|GR1348941|sha256~|dckr_pat_|akab-|LTAI|p8e-|API-|A3-"
    r"|FLWSECK|dt0c01\.|s-s4t2|rdme_|v1\.0-|sm_[a-z]at_|pat(?=\w{14}\.))(?P<random>[\w.=-]{16,}))"
)
SECRET_NEARBY = re.compile(
    r"(?i)(?:secret|passw|pwd|token|(?<!public)(?<!public[_-])(?<!pub)(?<!pub[_-])key|auth(?!or(?!i[sz]))|credential|salt|hmac"
    r"|api\b|jwt|cookie|session|\bsig(?:nature)?=|(?:client|api|sdk|\.init)\w{0,9}\()"
    r"""[\w.-]{0,30}+(?<!(?-i:[a-z]Id))(?<!_id)(?:[^\w\n#]|\b(?:str|string|String|b|value|new|byte|from)\b){0,24}$"""
)
HOOK_ADDRESS = re.compile(r"(?i)https?://[^\s\"'`]*(?:hook|telegram|/trigger)")
IS_PUBLIC = re.compile(
    r"(?i)base64,|sha\d|integrity|checksum|digest|hash|nonce|fingerprint|public|pub_?key|ssh-\w+ |ecdsa-|\bh1:|\bd="
    r"|(?:\b|_)(?:uu)?id\W+$|(?-i:[a-z]I[dD])\W+$|://\S*$"
)
ESCAPE = re.compile(r"\\(?:x\w\w|u\w{4}|.)")
PREFIXED_HEX = re.compile(r"(?!md5|sha|hash|rev|commit|id_)[A-Za-z]{2,8}_(?:v\d_)?[\da-f]{32,}")
REST_OF_TOKEN = re.compile(r"(?>[.~=%][\w+/-]{6,})*+={0,2}")
PASSWORD_HASH = re.compile(r"\$(?:2[abxy]|[156y]|apr1|argon2\w{1,2}|scrypt|pbkdf2[\w-]{0,10})\$([\w./+=,$-]{20,}+)")
KEY_START = re.compile(r"-----BEGIN ([A-Z\d ]{0,40})-----")
KEY_TEXT = re.compile(r"\\.|([A-Za-z\d+/][A-Za-z\d+/=]*+)")
AROUND_KEY_LINE = re.compile(r"""(?:^[\s#*/]*|\\n|["'`])$""")


def shaped_secrets(document: Document) -> Iterator[Span]:
    text = document.text
    public: list[Span] = []
    for block, is_private in _blocks(document):
        if is_private:
            yield from _key_text(document, block)
        else:
            public.append(block)
    yield from (found.span(1) for found in PASSWORD_HASH.finditer(text) if document.is_text(found.start()))
    done = 0
    for start, end in _jumbled_runs(document):
        if start < done:
            continue
        while public and public[0][1] < start:
            del public[0]
        if not (public and public[0][0] <= start) and (span := _secret_in_run(document, start, end)):
            rest = REST_OF_TOKEN.match(text, span[1])
            done = rest.end() if rest else span[1]
            # A name in code may be as jumbled, but does not start as a token does.
            if document.is_text(span[0]) or (ISSUED.match(text, span[0]) and is_random(text[start:end])):
                yield span[0], done


def _jumbled_runs(document: Document) -> Iterator[Span]:
    """The long runs that are not plainly made of words, nor numbers."""
    classes = document.ascii.translate(_CLASSES)
    for run in RUN.finditer(document.ascii.translate(_IN_RUN)):
        start, end = run.span()
        shape = classes[start:end]
        is_wordy = _DIGIT not in shape and shape.count(b"aA") < MIN_CAPITALS
        if (not is_wordy and shape.strip(b"0 ")) or "_live_" in document.text[start:end]:
            yield start, end


def _issued_token(text: str, start: int, end: int) -> Span | None:
    """One that overlaps a run."""
    near = ISSUED.search(text, max(start - 20, 0), end + 20)
    issued = ISSUED.match(text, near.start()) if near and near.start() < end and near.end() > start else None
    if issued and (not issued["random"] or is_random(issued["random"])):
        return issued.start(), issued.start() + len(issued[0].rstrip("."))
    return None


def _secret_in_run(document: Document, start: int, end: int) -> Span | None:
    text = document.text
    if escape := ESCAPE.match(text, max(start - 1, 0)):
        start = escape.end()
    if issued := _issued_token(text, start, end):
        return issued
    run = text[start:end]
    if not is_random(run):
        return None
    lead = document.before(start, 100)
    if hook := HOOK_ADDRESS.search(lead + run[:60]):
        is_in_address = not re.search(r"""[\s"'`]""", lead[hook.start() :])
        if is_in_address and "/" in run:
            return start + run.index("/") + 1, end
    if SECRET_NEARBY.search(lead) and not re.search(r"://[^?\s]*$", lead):
        return start, end
    is_public = IS_PUBLIC.search(lead) or run.startswith(PUBLIC_STARTS) or document.suffix == "svg"
    return (start, end) if _needs_no_name(run) and not is_public else None


def _needs_no_name(run: str) -> bool:
    """Hashes and ids are hexadecimal, and the path of a drawing is mostly digits."""
    if PREFIXED_HEX.fullmatch(run):
        return True
    if len(run) < MIN_UNNAMED_CHARS or sum(map(str.isdigit, run)) > MAX_DIGIT_SHARE * len(run):
        return False
    longest = max(re.split(r"[/_-]", run), key=len)
    has_both_cases = min(len(re.findall(case, longest)) for case in ("[a-z]", "[A-Z]")) > 1
    is_long = len(longest) >= (MIN_UNBROKEN_CHARS if has_both_cases else MIN_UNNAMED_CHARS)
    return (
        is_long and len(re.findall("[g-zG-Z]", longest)) > MIN_CAPITALS and is_random(longest.ljust(MIN_RANDOM_CHARS))
    )


def _blocks(document: Document) -> Iterator[tuple[Span, bool]]:
    """What stands between the first and last line of each PEM block, and whether that is private."""
    text, done = document.text, 0
    for place, _ in document.places_of("-----begin "):
        if place >= done and (head := KEY_START.match(text, place)):
            end = text.find("-----", head.end(), head.end() + MAX_KEY_CHARS)
            done = end if end >= 0 else min(head.end() + MAX_KEY_CHARS, len(text))
            yield (head.end(), done), "PRIVATE" in head[1] or "SECRET" in head[1]


def _key_text(document: Document, block: Span) -> Iterator[Span]:
    """Code that reads keys names their first and last line too, and has only its own words between them."""
    text, is_in_key = document.text, False
    for piece in KEY_TEXT.finditer(text, *block):
        if not piece[1]:
            continue
        is_whole_line = text[piece.start() - 1] == "\n" and text[piece.end() : piece.end() + 1] in ("\n", "")
        is_last = is_in_key and AROUND_KEY_LINE.search(document.before(piece.start(), 40))
        is_in_key = (len(piece[1]) >= 2 * MIN_RANDOM_CHARS and not piece[1].isalpha()) or is_random(piece[1])
        if is_in_key or is_last or (is_whole_line and document.is_text(piece.start())):
            yield piece.span()
