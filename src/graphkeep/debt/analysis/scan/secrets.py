"""Keep a file's secrets out of its scan, which is stored."""

import re

from graphkeep.debt.analysis.scan.record import Scan
from graphkeep.masking import masked_text


def without_secrets(path: str, text: str, scan: Scan) -> Scan:
    """A word without a digit stays: after a wrong mask it could be all that keeps a symbol alive."""
    shown = masked_text(path, text)
    if shown == text:
        return scan
    gone = set(re.findall(r"\w+", text)).difference(re.findall(r"\w+", shown))
    secret = {word for word in gone if re.search(r"\d", word)}

    def kept(texts: list[str]) -> list[str]:
        return [one for one in texts if secret.isdisjoint(re.findall(r"\w+", one))]

    scan.names, scan.words = " ".join(kept(scan.names.split())), " ".join(kept(scan.words.split()))
    scan.pointers = kept(scan.pointers)
    return scan
