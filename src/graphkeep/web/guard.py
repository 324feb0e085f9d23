"""Which requests are answered, and what a browser may do with the answers."""

import re
from email.message import Message
from hmac import compare_digest

# Any port, since a tunnel may have another at its near end. A foreign name that resolves to loopback is refused.
OWN_HOST = re.compile(r"(?:127\.0\.0\.1|localhost)(?::\d+)?")
LOCKED_DOWN = (
    "default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
HEADERS = {
    "Content-Security-Policy": (
        f"{LOCKED_DOWN}; script-src 'self'; style-src 'self'; connect-src 'self'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def refusal(headers: Message, given_token: str, token: str) -> str:
    """The reason not to answer, if there is one."""
    hosts = headers.get_all("Host", [])
    if len(hosts) != 1 or not OWN_HOST.fullmatch(hosts[0]):
        return "This page is served to 127.0.0.1 and localhost only."
    is_link = headers["Sec-Fetch-Dest"] == "document"
    is_foreign = headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin") and not is_link
    if is_foreign or headers["Origin"] not in (None, f"http://{hosts[0]}"):
        return "Requests from other sites are refused."
    if not compare_digest(given_token.encode(), token.encode()):
        return "Open the whole address that `graphkeep watch` printed. It changes each time the command starts."
    return ""
