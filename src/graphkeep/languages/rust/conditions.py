"""Which of several `cfg` alternatives the default build takes: 64-bit Linux, with every feature and without tests."""

import re
from collections.abc import Iterator

TOKEN = re.compile(r'\w+(?:\s*=\s*"[^"]*")?|[()]')
HOLDS = re.compile(r'unix|debug_assertions|feature\b.*|\w+\s*=\s*"(?:linux|unix|gnu|x86_64|64|little|ptr|unwind)"')


def is_built(attributes: list[str]) -> bool:
    return all(all(_values(iter(TOKEN.findall(text[4:])))) for text in attributes if text.startswith("cfg("))


def _values(tokens: Iterator[str]) -> list[bool]:
    """Those of the conditions up to the closing parenthesis."""
    values = []
    for token in tokens:
        if token == ")":
            break
        if token in ("all", "any", "not"):
            inner = _values(tokens)
            values.append(any(inner) if token == "any" else all(inner) == (token == "all"))
        elif token != "(":
            values.append(HOLDS.fullmatch(token) is not None)
    return values
